//! The permanent of a board, by Glynn's formula in Gray code order: n 2^(n - 1) steps, and no memory.
//!
//! Give each guest but the last a sign. The product of the signs and of each chair's signed sum of guests, summed over
//! all choices of signs, is 2^(n - 1) times the permanent.

use std::sync::atomic::{AtomicU64, Ordering};

use dashu_int::UBig;

use super::Board;
use crate::base::budget::{Budget, Halt};
use crate::base::number::modular::{Congruence, Prime};

/// The sum for this many couples is below 2^128 times [`PRIME`].
pub const MOST_COUPLES: usize = 38;
/// The sum for this many is below 2^128.
pub const MOST_WITHOUT_PRIME: usize = 28;
pub const PRIME: Prime = Prime((1 << 61) - 1);
/// The product of so many sums fits an `i64`.
const GROUP: usize = 8;
/// The choices of signs in one task.
const TASK: u64 = 1 << 16;

/// One number for each chair. The sums past the last chair are 1.
pub type Sums = [i8; MOST_COUPLES.next_multiple_of(GROUP)];

pub(super) fn effort(couples: usize) -> f64 {
    if couples <= MOST_COUPLES { (couples as f64 - 1.0).exp2() } else { f64::INFINITY }
}

pub fn of(board: &Board, budget: &Budget) -> Result<UBig, Halt> {
    let size = board.size();
    let row = |guest| std::array::from_fn(|chair| i8::from(chair < size && board.allows(guest, chair as u32)));
    let rows: Vec<Sums> = (0..size as u32).map(row).collect();
    let (choices, done) = (1u64 << (size - 1), AtomicU64::new(0));
    let task = |index: u64| {
        budget.report(Some((done.fetch_add(TASK, Ordering::Relaxed) as f64) / choices as f64));
        budget.poll().map(|()| terms(&rows, index * TASK..choices.min((index + 1) * TASK), size > MOST_WITHOUT_PRIME))
    };
    let add = |a: (u128, u64), b: (u128, u64)| (a.0.wrapping_add(b.0), PRIME.plus(a.1, b.1));
    let tasks = usize::try_from(choices.div_ceil(TASK)).unwrap_or(usize::MAX);
    let shares = budget.threads(tasks > 1).fold(tasks, |sum, index| Ok(add(sum, task(index as u64)?)))?;
    let (low, remainder) = shares.into_iter().fold((0, 0), add);
    Ok(if size > MOST_WITHOUT_PRIME { joined(low, remainder) } else { low.into() } >> (size - 1))
}

pub fn joined(low: u128, remainder: u64) -> UBig {
    let known = Congruence { remainder: low.into(), modulus: UBig::ONE << 128 };
    known.and(&remainder.into(), &PRIME.0.into()).expect("the prime is odd").remainder
}

/// Their sum modulo 2^128; and modulo [`PRIME`], if that is wanted.
pub fn terms(rows: &[Sums], choices: std::ops::Range<u64>, wants_prime: bool) -> (u128, u64) {
    let is_negative = |choice: u64, guest: usize| (choice ^ choice >> 1) >> guest & 1 == 1;
    let mut sums: Sums = std::array::from_fn(|chair| i8::from(chair >= rows.len()));
    let add = |sums: &mut Sums, guest: usize, choice: u64, times: i8| {
        let times = if is_negative(choice, guest) { -times } else { times };
        sums.iter_mut().zip(&rows[guest]).for_each(|(sum, allowed)| *sum += times * allowed);
    };
    (0..rows.len()).for_each(|guest| add(&mut sums, guest, choices.start, 1));
    let (mut low, mut remainder) = (0i128, 0);
    for choice in choices {
        if !sums.iter().fold(false, |has_zero, &sum| has_zero | (sum == 0)) {
            let groups = sums.as_chunks::<GROUP>().0[..rows.len().div_ceil(GROUP)].iter();
            let groups = groups.map(|group| group.iter().map(|&sum| i64::from(sum)).product::<i64>());
            let sign = if choice % 2 == 1 { -1 } else { 1 };
            low =
                low.wrapping_add(groups.clone().fold(sign.into(), |term: i128, group| term.wrapping_mul(group.into())));
            if wants_prime {
                let residue = |number: i64| number.rem_euclid(PRIME.0 as i64) as u64;
                let term = groups.fold(residue(sign), |term, group| PRIME.times(term, residue(group)));
                remainder = PRIME.plus(remainder, term);
            }
        }
        add(&mut sums, (choice + 1).trailing_zeros() as usize, choice + 1, 2);
    }
    (low.cast_unsigned(), remainder)
}
