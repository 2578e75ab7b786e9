//! The digits of a long number, on several threads. Writing one out can take as long as working it out.

use dashu_base::{BitTest, DivRem};
use dashu_int::UBig;

use crate::base::budget::{Budget, Threads};

/// A number of fewer bits is not worth sharing.
const LONG: usize = 500_000;

pub fn digits(number: &UBig, budget: &Budget) -> String {
    let pool = budget.threads(number.bit_len() >= LONG);
    shared(number, pool, pool.count())
}

pub fn shared(number: &UBig, pool: Threads, threads: usize) -> String {
    if threads < 2 || number.bit_len() < LONG {
        return number.to_string();
    }
    // 10^k is 5^k 2^k, and dividing by the second is only a shift.
    let places = (number.bit_len() as f64 * std::f64::consts::LOG10_2 / 2.0) as usize;
    let (last_bits, rest) = number.clone().split_bits(places);
    let (high, low) = rest.div_rem(UBig::from(5u8).pow(places));
    let low = (low << places) | last_bits;
    let (high, low) = pool.join(|| shared(&high, pool, threads / 2), || shared(&low, pool, threads.div_ceil(2)));
    high + &"0".repeat(places - low.len()) + &low
}
