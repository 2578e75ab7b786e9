//! The ménage numbers, by binary splitting of Wyman and Moser's sum.
//!
//! U(n) is close to n e^-2 times the sum, for k up to (n - 1) / 2, of (-1)^k (n - k - 1)! / k!. On a bench the factor n
//! becomes n - k + 1, inside the sum. The estimate is within a small multiple of n, and the recurrence gives the last
//! 64 bits exactly, so nothing depends on how it is rounded.

use std::ops::Range;

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::{Layout, recurrence};
use crate::base::budget::{Budget, Halt};
use crate::base::number::approximate::Scaled;
use crate::base::number::combinatorics::{factorial, factorial_bits};
use crate::base::number::fourier;

pub const METHOD: &str = "binary splitting of Wyman and Moser's sum";

/// Fewer terms than this are not worth another thread.
const TERMS_WORTH_SHARING: u64 = 4000;

/// A little more than the number of bits in the answer.
pub fn bits(couples: u64, layout: Layout) -> f64 {
    factorial_bits(couples) * if layout.is_free { 2.0 } else { 1.0 }
}

pub fn menage(couples: u64, layout: Layout, budget: &Budget) -> Result<UBig, Halt> {
    const BYTES_A_BIT: f64 = 6.0;
    if couples == 0 {
        return Ok(UBig::ONE);
    }
    budget.reserve((BYTES_A_BIT * bits(couples, layout)) as usize)?;
    let estimate = estimate(couples, layout.is_straight, budget)?;
    let low_bits = |number: &IBig| u64::try_from(number & IBig::from(u64::MAX)).expect("it is masked");
    let error = recurrence::low_bits(couples, layout.is_straight, budget)?.wrapping_sub(low_bits(&estimate));
    assert!(error.cast_signed().unsigned_abs() < 1 << 40, "the estimate is far nearer than its last word allows");
    let fixed = (estimate + error.cast_signed()).unsigned_abs();
    Ok(if layout.is_free { fixed * factorial(couples - 1, budget)? } else { fixed })
}

pub fn estimate(n: u64, is_straight: bool, budget: &Budget) -> Result<IBig, Halt> {
    let weight = |k: u64| if is_straight { n - k + 1 } else { n };
    let sum = Series { doublings: 0, divisor: |k: u64| (k * (n - k)).max(1), weight };
    let exponential = Series { doublings: 1, divisor: |k: u64| if k == 0 { 2 } else { k }, weight: |_| 1 };
    // Either series starts with -1 in place of 1, which cancels in their product.
    let needed = factorial_bits(n + 1);
    let terms = (n..).find(|&terms| factorial_bits(terms) - terms as f64 > needed).expect("factorials outgrow powers");
    let (above, below) = exponential.part(0..terms + 1, true, budget)?;
    // The division keeps one thread busy for about as long as the other series takes.
    let quotient = || Scaled::new(above).over(&Scaled::new(below), needed as usize, budget);
    let (exponential, (sum, _)) = both(n, budget, quotient, || sum.part(0..n.div_ceil(2), false, budget))?;
    budget.poll()?;
    // The first term is (n - 1)!, which is the denominator of the sum, or for an even n that times n / 2.
    Ok(exponential.times(&Scaled::new(sum * if n.is_multiple_of(2) { n / 2 } else { 1 })).floor())
}

/// Products of many numbers in a row end in long runs of zeros, which need not be multiplied.
fn times(one: &IBig, other: &IBig) -> IBig {
    let [zeros, other_zeros] = [one, other].map(|factor| factor.trailing_zeros().unwrap_or(0));
    fourier::times(&(one >> zeros), &(other >> other_zeros)) << (zeros + other_zeros)
}

/// Does two jobs, at once if they are of enough `terms` and there are threads.
fn both<A: Send, B: Send>(
    terms: u64,
    budget: &Budget,
    first: impl FnOnce() -> Result<A, Halt> + Send,
    second: impl FnOnce() -> Result<B, Halt> + Send,
) -> Result<(A, B), Halt> {
    let (first, second) = budget.threads(terms >= TERMS_WORTH_SHARING).join(first, second);
    Ok((first?, second?))
}

/// The sum of `weight(k)` t(k), where t(k) is t(k - 1) times -2^`doublings` / `divisor(k)`.
struct Series<D, W> {
    doublings: usize,
    divisor: D,
    weight: W,
}

/// A numerator and a denominator, not reduced.
type Fraction = (IBig, IBig);

impl<D: Fn(u64) -> u64 + Sync, W: Fn(u64) -> u64 + Sync> Series<D, W> {
    /// Some of the terms, as if the t before them were 1. The denominator is left as 0 unless it is wanted.
    fn part(&self, terms: Range<u64>, wants_denominator: bool, budget: &Budget) -> Result<Fraction, Halt> {
        const SHORT: u64 = 32;
        let count = terms.end - terms.start;
        if count <= SHORT {
            return Ok(terms.rev().fold((IBig::ZERO, IBig::ONE), |(above, below), k| {
                (-(above + &below * (self.weight)(k)) << self.doublings, below * (self.divisor)(k))
            }));
        }
        // An even number of early terms leaves the sign of the late ones as it is.
        let early_count = (count / 2).next_multiple_of(2);
        let middle = terms.start + early_count;
        let early = || self.part(terms.start..middle, wants_denominator, budget);
        let (early, late) = both(count, budget, early, || self.part(middle..terms.end, true, budget))?;
        budget.poll()?;
        let below = || Ok(if wants_denominator { times(&early.1, &late.1) } else { IBig::ZERO });
        let (above, below) = both(count, budget, || Ok(times(&early.0, &late.1)), below)?;
        Ok((above + (late.0 << (self.doublings * early_count as usize)), below))
    }
}
