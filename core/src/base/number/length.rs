//! Lengths of passages and walks.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};

use super::Number;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;

/// A length in billionths, so that sums and comparisons are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Length(pub u128);

impl Length {
    pub const ZERO: Length = Length(0);
    pub const ONE: Length = Length(1_000_000_000);
    pub const DIAGONAL: Length = Length(1_414_213_562);
    /// Longer than any walk. Adding to it leaves it as it is.
    pub const ENDLESS: Length = Length(u128::MAX);

    /// Checks that a number can be the length of a passage.
    pub fn of_passage(number: &Number) -> Result<Length, Diagnostic> {
        if let &Number::Small(whole @ 0..1_000_000_000) = number {
            return Ok(Length::ONE.times(whole as u64));
        }
        if number.is_negative() {
            return Err(Diagnostic::new(Code::BadValue, format!("a length must be 0 or more, not {number}")));
        }
        if *number > Number::integer(limits::PASSAGE_LENGTH) {
            return Err(Diagnostic::limit("this passage is too long", "10^18", "")
                .with_help("measure every passage in a larger unit"));
        }
        let billionths = number.times(&Number::integer(Length::ONE.0))?;
        billionths.as_integer().and_then(|whole| u128::try_from(whole).ok()).map(Length).ok_or_else(|| {
            Diagnostic::new(Code::BadValue, format!("a length has at most 9 decimal places, and {number} has more"))
                .with_help("round it, or multiply every length by the same number")
        })
    }

    /// The greatest that is no more than a number, within reason; for a negative one, 0.
    #[inline]
    pub fn at_most(number: &Number) -> Result<Length, Diagnostic> {
        const MOST: u128 = u128::MAX >> 8;
        Ok(match *number {
            Number::Small(whole) => Length::ONE.times(whole.max(0) as u64),
            _ if number.is_negative() => Length::ZERO,
            _ => {
                Length(u128::try_from(number.times(&Number::integer(Length::ONE.0))?.floor()).unwrap_or(MOST).min(MOST))
            }
        })
    }

    #[inline]
    pub fn times(self, count: u64) -> Length {
        Length(self.0.saturating_mul(count.into()))
    }
}

impl Add for Length {
    type Output = Length;

    fn add(self, other: Length) -> Length {
        Length(self.0.saturating_add(other.0))
    }
}

/// Stops at zero.
impl Sub for Length {
    type Output = Length;

    fn sub(self, other: Length) -> Length {
        Length(self.0.saturating_sub(other.0))
    }
}

impl Sum for Length {
    fn sum<I: Iterator<Item = Length>>(lengths: I) -> Length {
        lengths.fold(Length::ZERO, Add::add)
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Number::from(*self).fmt(f)
    }
}
