//! The ménage numbers, by binary splitting of Wyman and Moser's sum.
//!
//! U(n) is close to n e^-2 times the sum, for k up to (n - 1) / 2, of (-1)^k (n - k - 1)! / k!. On a bench the factor n
//! becomes n - k + 1, inside the sum. The estimate is within a small multiple of n, and the recurrence gives the last 64
//! bits exactly, so nothing depends on how it is rounded.

use std::ops::Range;

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::{Layout, recurrence};
use crate::budget::{Budget, Halt};
use crate::number::combinatorics::{factorial, factorial_bits};

pub(crate) const METHOD: &str = "binary splitting of Wyman and Moser's sum";

/// Fewer terms than this are not worth another thread.
const TERMS_WORTH_SHARING: u64 = 4000;

/// A little more than the number of bits in the answer.
pub(crate) fn bits(couples: u64, layout: Layout) -> f64 {
    factorial_bits(couples) * if layout.is_free { 2.0 } else { 1.0 }
}

pub(crate) fn menage(couples: u64, layout: Layout, budget: &Budget) -> Result<UBig, Halt> {
    const BYTES_A_BIT: f64 = 3.0;
    if couples == 0 {
        return Ok(UBig::ONE);
    }
    budget.reserve((BYTES_A_BIT * bits(couples, layout)) as usize)?;
    let estimate = estimate(couples, layout.is_straight, budget)?;
    let low_bits = |number: &IBig| u64::try_from(number & IBig::from(u64::MAX)).expect("it is masked");
    let error = recurrence::low_bits(couples, layout.is_straight, budget)?.wrapping_sub(low_bits(&estimate));
    let fixed = (estimate + error.cast_signed()).unsigned_abs();
    Ok(if layout.is_free { fixed * factorial(couples - 1, budget)? } else { fixed })
}

fn estimate(n: u64, is_straight: bool, budget: &Budget) -> Result<IBig, Halt> {
    let weight = |k: u64| if is_straight { n - k + 1 } else { n };
    let sum = Series { doublings: 0, divisor: |k: u64| (k * (n - k)).max(1), weight };
    let exponential = Series { doublings: 1, divisor: |k: u64| if k == 0 { 2 } else { k }, weight: |_| 1 };
    // Either series starts with -1 in place of 1, which cancels in their product.
    let needed = factorial_bits(n + 1);
    let terms = (n..).find(|&terms| factorial_bits(terms) - terms as f64 > needed).expect("factorials outgrow powers");
    let (above, below) = exponential.part(0..terms + 1, true, budget)?;
    let product = || {
        // The first term is (n - 1)!, which is the denominator of the sum, or for an even n that times n / 2.
        let (sum, _) = sum.part(0..n.div_ceil(2), false, budget)?;
        budget.poll()?;
        Ok(sum * if n.is_multiple_of(2) { n / 2 } else { 1 } * above)
    };
    let (reciprocal, product) = both(n, budget, || Ok(Reciprocal::new(&below, needed as usize / 2 + 64)), product)?;
    // Karp and Markstein's division: half of the quotient, and then the other half from what is left over.
    let (half, shift) = reciprocal.times(&product);
    budget.poll()?;
    let (rest, rest_shift) = reciprocal.times(&(product - ((&half * &below) << shift)));
    Ok((half << shift) + (rest << rest_shift))
}

/// One over a number: `mantissa` / 2^`shift`, right to about so many `bits`.
struct Reciprocal {
    mantissa: UBig,
    shift: usize,
    bits: usize,
}

impl Reciprocal {
    fn new(number: &UBig, bits: usize) -> Reciprocal {
        let (dropped, shift) = (number.bit_len().saturating_sub(bits), number.bit_len() + bits);
        Reciprocal { mantissa: (UBig::ONE << (shift - dropped)) / (number >> dropped), shift, bits }
    }

    /// The leading bits of the product, and how many follow them.
    fn times(&self, factor: &IBig) -> (IBig, usize) {
        let dropped = factor.bit_len().saturating_sub(self.bits);
        let product = (factor >> dropped) * &self.mantissa;
        let unsure = product.bit_len().saturating_sub(self.bits).max(self.shift.saturating_sub(dropped));
        (product >> unsure, dropped + unsure - self.shift)
    }
}

/// Does two jobs, at once if they are of enough `terms` and there are threads.
fn both<A: Send, B: Send>(
    terms: u64,
    budget: &Budget,
    first: impl FnOnce() -> Result<A, Halt> + Send,
    second: impl FnOnce() -> Result<B, Halt> + Send,
) -> Result<(A, B), Halt> {
    let (first, second) = match (terms >= TERMS_WORTH_SHARING).then(|| budget.pool()).flatten() {
        Some(pool) => pool.join(first, second),
        None => (first(), second()),
    };
    Ok((first?, second?))
}

/// The sum of `weight(k)` t(k), where t(k) is t(k - 1) times -2^`doublings` / `divisor(k)`.
struct Series<D, W> {
    doublings: usize,
    divisor: D,
    weight: W,
}

/// A numerator and a denominator, not reduced.
type Fraction = (IBig, UBig);

impl<D: Fn(u64) -> u64 + Sync, W: Fn(u64) -> u64 + Sync> Series<D, W> {
    /// Some of the terms, as if the t before them were 1. The denominator is left as 0 unless it is wanted.
    fn part(&self, terms: Range<u64>, wants_denominator: bool, budget: &Budget) -> Result<Fraction, Halt> {
        const SHORT: u64 = 32;
        let count = terms.end - terms.start;
        if count <= SHORT {
            return Ok(terms.rev().fold((IBig::ZERO, UBig::ONE), |(above, below), k| {
                (-(above + &below * (self.weight)(k)) << self.doublings, below * (self.divisor)(k))
            }));
        }
        // An even number of early terms leaves the sign of the late ones as it is.
        let early_count = (count / 2).next_multiple_of(2);
        let middle = terms.start + early_count;
        let early = || self.part(terms.start..middle, wants_denominator, budget);
        let (early, late) = both(count, budget, early, || self.part(middle..terms.end, true, budget))?;
        budget.poll()?;
        let below = || Ok(if wants_denominator { &early.1 * &late.1 } else { UBig::ZERO });
        let (above, below) = both(count, budget, || Ok(&early.0 * &late.1), below)?;
        Ok((above + (late.0 << (self.doublings * early_count as usize)), below))
    }
}

#[cfg(test)]
mod tests {
    use dashu_base::UnsignedAbs;
    use dashu_int::IBig;

    use super::{estimate, menage};
    use crate::budget::Budget;
    use crate::number::combinatorics::{binomial, factorial};
    use crate::seating::Layout;

    #[test]
    fn agrees_with_touchards_sum() {
        let budget = Budget::default();
        for n in 2..200u64 {
            let term = |k: u64| {
                let ways = binomial(&(2 * n - k).into(), k, &budget).unwrap() * (2 * n) / (2 * n - k);
                IBig::from(ways * factorial(n - k, &budget).unwrap()) * if k.is_multiple_of(2) { 1 } else { -1 }
            };
            assert_eq!(IBig::from(menage(n, Layout::default(), &budget).unwrap()), (0..=n).map(term).sum(), "{n}");
        }
    }

    #[test]
    fn the_estimate_is_far_nearer_than_it_need_be() {
        let budget = Budget::default();
        for (n, is_straight) in (1..300).chain([9000, 9001]).flat_map(|n| [(n, false), (n, true)]) {
            let exact = menage(n, Layout { is_straight, is_free: false }, &budget).unwrap();
            assert!((estimate(n, is_straight, &budget).unwrap() - exact).unsigned_abs() <= n.into(), "{n}");
        }
    }
}
