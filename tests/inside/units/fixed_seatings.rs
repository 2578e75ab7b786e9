//! The methods for seatings in which the hosts keep their chairs.

use crate::properties::seatings::random_table;
use maze_core::base::budget::Budget;
use maze_core::engine::seating::fixed::rooks::Sweep;
use maze_core::engine::seating::fixed::{Board, permanent};
use maze_core::model::seating::Layout;

#[test]
fn rooks_and_the_permanent_agree_on_tables_too_large_for_brute_force() {
    let (budget, mut possible) = (Budget::default(), 0);
    for seed in 0..150 {
        let table = random_table(seed, 1 + seed as usize % 15);
        let board = Board::new(&table, Layout { is_straight: seed % 2 == 0, is_free: false }, &budget).unwrap();
        let count = permanent::of(&board, &budget).unwrap();
        assert_eq!(Sweep::new(&board, 0.0, &budget).unwrap().count(&board, &budget).unwrap(), count, "{table:?}");
        assert_eq!(board.count(&budget).unwrap(), count, "{table:?}");
        possible += usize::from(!count.is_zero());
    }
    assert!(possible > 50);
}
