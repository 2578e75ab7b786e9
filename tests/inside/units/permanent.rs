//! The sums that give a permanent.

use dashu_base::RemEuclid;
use dashu_int::{IBig, UBig};

use maze_core::base::budget::Budget;
use maze_core::base::number::combinatorics::factorial;
use maze_core::engine::seating::fixed::permanent::{MOST_COUPLES, MOST_WITHOUT_PRIME, PRIME, Sums, joined, terms};

#[test]
fn the_largest_sums_fit() {
    let sum = |n: usize| factorial(n as u64, &Budget::default()).unwrap() << (n - 1);
    assert!(sum(MOST_WITHOUT_PRIME) < UBig::ONE << 128);
    assert!(sum(MOST_COUPLES) < UBig::from(PRIME.0) << 128);
}

#[test]
fn the_terms_of_the_largest_board_are_exact() {
    let n = MOST_COUPLES;
    let rows: Vec<Sums> = vec![std::array::from_fn(|chair| i8::from(chair < n)); n];
    let term = |choice: u64| {
        let negatives = (choice ^ choice >> 1).count_ones() as i64;
        IBig::from(n as i64 - 2 * negatives).pow(n) * (1 - 2 * (negatives % 2))
    };
    let (low, remainder) = terms(&rows, 777..3000, true);
    assert_eq!(joined(low, remainder), (777..3000).map(term).sum::<IBig>().rem_euclid(IBig::from(PRIME.0) << 128));
}
