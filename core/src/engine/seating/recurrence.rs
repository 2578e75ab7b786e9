//! Remainders of the ménage numbers in constant memory, by Moreau's recurrence, which has no division.
//!
//! His auxiliary numbers are V(1) = 1, V(2) = -1 and V(n + 1) = n V(n) + V(n - 1) + 2 (-1)^n. For n >= 2, a round table
//! has V(n + 1) - V(n - 1) seatings, and a bench V(n + 1) + V(n).

use std::ops::Range;

use dashu_base::{BitTest, DivRem, RemEuclid};
use dashu_int::fast_div::ConstDivisor;
use dashu_int::{IBig, UBig};

use super::{Layout, menage};
use crate::base::budget::{Budget, Halt};

pub const METHOD: &str = "Moreau's recurrence, on remainders";

/// The number of couples or else the modulus must be no larger, so that the steps can be counted in a word.
pub const MOST_STEPS: u64 = 10u64.pow(18);

/// Arithmetic on the remainders for one modulus.
trait Remainders {
    type Remainder: Clone + Into<UBig>;

    fn of(&self, small: i8) -> Self::Remainder;

    /// `a * factor + b + c`.
    fn combined(&self, a: &Self::Remainder, factor: u64, b: &Self::Remainder, c: &Self::Remainder) -> Self::Remainder;

    /// The steps of a meter that one combination takes.
    fn effort(&self) -> usize {
        1
    }
}

/// Modulo 2^64.
struct Wrapping;

impl Remainders for Wrapping {
    type Remainder = u64;

    fn of(&self, small: i8) -> u64 {
        i64::from(small).cast_unsigned()
    }

    fn combined(&self, a: &u64, factor: u64, b: &u64, c: &u64) -> u64 {
        a.wrapping_mul(factor).wrapping_add(*b).wrapping_add(*c)
    }
}

struct Small(u64);

impl Remainders for Small {
    type Remainder = u64;

    fn of(&self, small: i8) -> u64 {
        i128::from(small).rem_euclid(self.0.into()) as u64
    }

    fn combined(&self, &a: &u64, factor: u64, &b: &u64, &c: &u64) -> u64 {
        ((u128::from(a) * u128::from(factor) + u128::from(b) + u128::from(c)) % u128::from(self.0)) as u64
    }
}

struct Large<'a>(&'a UBig, ConstDivisor);

impl Remainders for Large<'_> {
    type Remainder = UBig;

    fn of(&self, small: i8) -> UBig {
        IBig::from(small).rem_euclid(self.0.as_ibig())
    }

    fn combined(&self, a: &UBig, factor: u64, b: &UBig, c: &UBig) -> UBig {
        (a * factor + b + c) % &self.1
    }

    fn effort(&self) -> usize {
        4 + self.0.as_words().len()
    }
}

/// V(n - 1) and V(n).
type Pair<R> = [<R as Remainders>::Remainder; 2];

fn first_pair<R: Remainders>(ring: &R) -> Pair<R> {
    [ring.of(1), ring.of(-1)]
}

/// From the pair for the start of `steps` to that for its end.
fn advanced<R: Remainders>(ring: &R, mut pair: Pair<R>, steps: Range<u64>, budget: &Budget) -> Result<Pair<R>, Halt> {
    let (mut meter, twos) = (budget.meter(), [ring.of(2), ring.of(-2)]);
    for n in steps {
        meter.tick(ring.effort())?;
        pair[0] = ring.combined(&pair[1], n, &pair[0], &twos[n as usize % 2]);
        pair.swap(0, 1);
    }
    Ok(pair)
}

/// A number congruent to the seatings of `n` couples, given the pair for 2.
fn seatings<R: Remainders>(ring: &R, pair: Pair<R>, n: u64, is_straight: bool, budget: &Budget) -> Result<IBig, Halt> {
    let pair = advanced(ring, pair, 2..n, budget)?;
    let [_, next] = advanced(ring, pair.clone(), n..n + 1, budget)?;
    let [before, last, next] = [&pair[0], &pair[1], &next].map(|value| IBig::from(value.clone().into()));
    Ok(if is_straight { next + last } else { next - before })
}

/// The seatings of one couple or more, modulo 2^64.
pub(super) fn low_bits(couples: u64, is_straight: bool, budget: &Budget) -> Result<u64, Halt> {
    // One couple has as many seatings as two: none.
    let congruent = seatings(&Wrapping, first_pair(&Wrapping), couples.max(2), is_straight, budget)?;
    Ok(i128::try_from(congruent).expect("it is the sum of two words") as u64)
}

/// Whether the modulus is so large that the whole number is quicker, and needs little more memory than a remainder.
pub fn prefers_exact(couples: &UBig, layout: Layout, modulus: &UBig) -> bool {
    const TIMES_AS_LONG: f64 = 64.0;
    u64::try_from(couples).is_ok_and(|n| menage::bits(n, layout) <= TIMES_AS_LONG * modulus.bit_len() as f64)
}

/// One of `couples` and `modulus` is at most [`MOST_STEPS`].
pub fn remainder(couples: &UBig, layout: Layout, modulus: &UBig, budget: &Budget) -> Result<UBig, Halt> {
    if layout.is_free && couples > modulus {
        return Ok(UBig::ZERO);
    }
    let congruent = match (u64::try_from(couples), u64::try_from(modulus)) {
        (_, Ok(word)) if *couples > modulus * 8u8 => by_periods(Small(word), couples, layout.is_straight, budget)?,
        (Ok(n), _) if prefers_exact(couples, layout, modulus) => menage::menage(n, layout, budget)?.into(),
        (Ok(n), Ok(word)) => step_by_step(&Small(word), n, layout, budget)?,
        (Ok(n), Err(_)) => step_by_step(&Large(modulus, ConstDivisor::new(modulus.clone())), n, layout, budget)?,
        (Err(_), _) => unreachable!("the modulus is small if the couples are so many"),
    };
    Ok(congruent.rem_euclid(modulus.as_ibig()))
}

fn step_by_step<R: Remainders>(ring: &R, couples: u64, layout: Layout, budget: &Budget) -> Result<IBig, Halt> {
    let (mut meter, zero, mut orders) = (budget.meter(), ring.of(0), ring.of(1));
    for hosts in (2..couples).take_while(|_| layout.is_free) {
        meter.tick(ring.effort())?;
        orders = ring.combined(&orders, hosts, &zero, &zero);
    }
    Ok(seatings(ring, first_pair(ring), couples, layout.is_straight, budget)? * orders.into())
}

/// The steps repeat after twice the modulus. What one such period does to a pair is an affine map, to raise to a power.
fn by_periods(ring: Small, couples: &UBig, is_straight: bool, budget: &Budget) -> Result<IBig, Halt> {
    let period = 2 * ring.0;
    let (periods, rest) = (couples - 2u8).div_rem(period);
    let image = |pair| advanced(&ring, pair, 2..2 + period, budget);
    let minus = |a: [u64; 2], b: [u64; 2]| [0, 1].map(|row| (a[row] + ring.0 - b[row]) % ring.0);
    let shift = image([0, 0])?;
    // Two columns of a matrix, and what is added.
    let mut map = [minus(image([1, 0])?, shift), minus(image([0, 1])?, shift), shift];
    let applied = |map: &[[u64; 2]; 3], [x, y]: [u64; 2], added: [u64; 2]| {
        [0, 1].map(|row| ring.combined(&map[0][row], x, &ring.combined(&map[1][row], y, &0, &0), &added[row]))
    };
    let (mut meter, mut pair) = (budget.meter(), first_pair(&ring));
    for bit in 0..periods.bit_len() {
        meter.tick(16)?;
        if periods.bit(bit) {
            pair = applied(&map, pair, map[2]);
        }
        map = [applied(&map, map[0], [0, 0]), applied(&map, map[1], [0, 0]), applied(&map, map[2], map[2])];
    }
    seatings(&ring, pair, 2 + rest, is_straight, budget)
}
