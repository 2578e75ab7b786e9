//! Factorials, binomials and other long products.

use dashu_int::UBig;

use crate::base::budget::{Budget, Halt};

/// Multiplies in a balanced tree, so that the large multiplications are few and of equal halves.
pub fn product(factors: impl IntoIterator<Item = UBig>, budget: &Budget) -> Result<UBig, Halt> {
    let mut meter = budget.meter();
    let mut partial: Vec<UBig> = Vec::new();
    for mut factor in factors {
        while let Some(smaller) = partial.pop_if(|last| last.as_words().len() <= factor.as_words().len()) {
            meter.tick(1 + factor.as_words().len())?;
            factor *= smaller;
        }
        partial.push(factor);
    }
    partial.into_iter().rev().try_fold(UBig::ONE, |product, factor| {
        meter.tick(factor.as_words().len())?;
        Ok(product * factor)
    })
}

pub fn factorial(n: u64, budget: &Budget) -> Result<UBig, Halt> {
    product((2..=n).map(UBig::from), budget)
}

/// A little more than the number of bits in `n!`.
pub fn factorial_bits(n: u64) -> f64 {
    let n = n.max(1) as f64;
    (n + 0.5) * n.log2() - (n - 1.0) * std::f64::consts::LOG2_E
}

/// The ways to choose `k` of `n`, where `k <= n`.
pub fn binomial(n: &UBig, k: u64, budget: &Budget) -> Result<UBig, Halt> {
    Ok(product((0..k).map(|taken| n - taken), budget)? / factorial(k, budget)?)
}
