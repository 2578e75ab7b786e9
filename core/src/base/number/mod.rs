//! Exact numbers: integers of any size, and fractions.

pub(crate) mod approximate;
pub mod combinatorics;
pub mod decimal;
pub mod fourier;
mod length;
pub mod modular;
pub mod series;

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use dashu_base::{Abs, BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

pub use length::Length;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Number {
    Small(i64),
    /// Never one that could be small.
    Large(Arc<RBig>),
}

impl From<RBig> for Number {
    fn from(exact: RBig) -> Number {
        let small = exact.is_int().then(|| i64::try_from(exact.numerator()).ok()).flatten();
        small.map_or_else(|| Number::Large(Arc::new(exact)), Number::Small)
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Number) -> Ordering {
        match (self, other) {
            (Number::Small(a), Number::Small(b)) => a.cmp(b),
            _ => self.exact().cmp(&other.exact()),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Number) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The logarithm of the first number with too many digits, less what rounding may be out by.
const MOST_BITS: f64 = limits::NUMBER_DIGITS as f64 * std::f64::consts::LOG2_10 - 1e-6;

/// Refuses a result whose base 2 logarithm is this, if that is past the limit.
pub fn admit_bits(bits: f64) -> Result<(), Diagnostic> {
    if bits < MOST_BITS {
        return Ok(());
    }
    Err(Diagnostic::limit("this number is too large", limits::NUMBER_DIGITS, "digits")
        .with_help("work with a remainder: `%` after each step, or `modulo` in a count"))
}

fn division_by_zero() -> Diagnostic {
    Diagnostic::new(Code::DivisionByZero, "division by zero")
        .with_help("test the divisor first, as in `if n != 0 { … }`")
}

impl Number {
    pub const ZERO: Number = Number::Small(0);

    fn exact(&self) -> Cow<'_, RBig> {
        match self {
            Number::Small(small) => Cow::Owned(RBig::from(*small)),
            Number::Large(exact) => Cow::Borrowed(exact),
        }
    }

    pub fn integer(value: impl Into<IBig>) -> Number {
        Number::from(RBig::from(value.into()))
    }

    /// Reads digits with at most one decimal point.
    pub fn parse(text: &str) -> Option<Number> {
        let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
        if !whole.bytes().chain(decimals.bytes()).all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        if decimals.is_empty() {
            return whole.parse().map(Number::Small).ok().or_else(|| whole.parse::<UBig>().ok().map(Number::integer));
        }
        let digits: IBig = [whole, decimals].concat().parse().ok()?;
        Some(Number::from(RBig::from_parts(digits, UBig::from(10u8).pow(decimals.len()))))
    }

    pub fn as_integer(&self) -> Option<IBig> {
        match self {
            Number::Small(small) => Some((*small).into()),
            Number::Large(exact) => exact.is_int().then(|| exact.numerator().clone()),
        }
    }

    /// The numerator and the denominator.
    pub fn parts(&self) -> [IBig; 2] {
        [self.exact().numerator().clone(), self.exact().denominator().clone().into()]
    }

    pub fn is_negative(&self) -> bool {
        *self.exact().numerator() < IBig::ZERO
    }

    #[inline]
    pub fn bits(&self) -> usize {
        match self {
            Number::Small(small) => (small.unsigned_abs() | 1).bit_len(),
            Number::Large(exact) => exact.numerator().bit_len().max(exact.denominator().bit_len()),
        }
    }

    /// For drawing, never for answers.
    pub fn to_f64(&self) -> f64 {
        self.exact().to_f64().value()
    }

    pub fn floor(&self) -> IBig {
        self.exact().floor()
    }

    pub fn ceil(&self) -> IBig {
        self.exact().ceil()
    }

    pub fn abs(&self) -> Number {
        Number::from(self.exact().into_owned().abs())
    }

    #[inline]
    pub fn negated(&self) -> Number {
        match self {
            Number::Small(small) if let Some(negated) = small.checked_neg() => Number::Small(negated),
            _ => Number::from(-&*self.exact()),
        }
    }

    pub fn plus(&self, other: &Number) -> Result<Number, Diagnostic> {
        if let (Number::Small(a), Number::Small(b)) = (self, other)
            && let Some(sum) = a.checked_add(*b)
        {
            return Ok(Number::Small(sum));
        }
        if let (Some(a), Some(b)) = (self.as_integer(), other.as_integer()) {
            return Number::integer(a + b).admitted();
        }
        admit_bits((self.bits() + other.bits()) as f64)?;
        Ok(Number::from(&*self.exact() + &*other.exact()))
    }

    pub fn times(&self, other: &Number) -> Result<Number, Diagnostic> {
        admit_bits((self.bits() + other.bits()) as f64 - 2.0)?;
        let product = match (self.as_integer(), other.as_integer()) {
            (Some(a), Some(b)) => Number::integer(a * b),
            _ => Number::from(&*self.exact() * &*other.exact()),
        };
        product.admitted()
    }

    fn admitted(self) -> Result<Number, Diagnostic> {
        if self.bits() as f64 > MOST_BITS {
            admit_bits(log2(&self.exact().numerator().unsigned_abs().max(self.exact().denominator().clone())))?;
        }
        Ok(self)
    }

    pub fn over(&self, divisor: &Number) -> Result<Number, Diagnostic> {
        if divisor.exact().is_zero() {
            return Err(division_by_zero());
        }
        admit_bits((self.bits() + divisor.bits()) as f64)?;
        Ok(Number::from(&*self.exact() / &*divisor.exact()))
    }

    /// The remainder, with the divisor's sign.
    pub fn remainder(&self, divisor: &Number) -> Result<Number, Diagnostic> {
        match (self.as_integer(), divisor.as_integer()) {
            (Some(a), Some(b)) if !b.is_zero() => {
                let remainder = a % &b;
                let wrong_sign = !remainder.is_zero() && remainder.sign() != b.sign();
                Ok(Number::integer(if wrong_sign { remainder + b } else { remainder }))
            }
            _ => self.plus(&divisor.times(&Number::integer(-self.over(divisor)?.floor()))?),
        }
    }

    pub fn power(&self, exponent: &IBig) -> Result<Number, Diagnostic> {
        let magnitude = exponent.unsigned_abs();
        let largest = self.exact().numerator().unsigned_abs().max(self.exact().denominator().clone());
        let magnitude = if largest.is_one() && !magnitude.is_zero() {
            // 0, 1 and -1 have every power, and only its parity matters.
            2 - usize::from(magnitude.bit(0))
        } else {
            let magnitude = usize::try_from(&magnitude).unwrap_or(usize::MAX);
            admit_bits(log2(&largest) * magnitude as f64)?;
            magnitude
        };
        let power = Number::from(self.exact().pow(magnitude as _));
        if *exponent < IBig::ZERO { Number::integer(1).over(&power) } else { Ok(power) }
    }

    /// The numerator over a power of ten, and that power, if the number is a finite decimal.
    fn as_decimal(&self) -> Option<(UBig, usize)> {
        let mut odd = self.exact().denominator().clone();
        let twos = odd.trailing_zeros().unwrap_or(0);
        odd >>= twos;
        let fives = odd.remove(&UBig::from(5u8)).unwrap_or(0);
        let places = twos.max(fives);
        let scaled =
            || (self.exact().numerator().unsigned_abs() * UBig::from(5u8).pow(places - fives)) << (places - twos);
        odd.is_one().then(|| (scaled(), places))
    }
}

/// The base 2 logarithm of a positive number, for estimates.
pub fn log2(value: &UBig) -> f64 {
    let dropped = value.bit_len().saturating_sub(64);
    (value >> dropped).to_f64().value().log2() + dropped as f64
}

impl From<Length> for Number {
    fn from(length: Length) -> Number {
        if let Ok(small) = i64::try_from(length.0)
            && small % Length::ONE.0 as i64 == 0
        {
            return Number::Small(small / Length::ONE.0 as i64);
        }
        Number::from(RBig::from_parts(length.0.into(), Length::ONE.0.into()))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Number::Small(small) = self {
            return write!(f, "{small}");
        }
        if let Some(integer) = self.as_integer() {
            return write!(f, "{integer}");
        }
        let Some((digits, places)) = self.as_decimal() else {
            return write!(f, "{}/{}", self.exact().numerator(), self.exact().denominator());
        };
        let digits = digits.to_string();
        let digits = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
        let (whole, decimals) = digits.split_at(digits.len() - places);
        write!(f, "{}{whole}.{decimals}", if self.is_negative() { "-" } else { "" })
    }
}
