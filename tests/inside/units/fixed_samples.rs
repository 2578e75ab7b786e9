//! Drawing seatings in which the hosts keep their chairs.

use crate::properties::seatings::{assert_uniform, small_cases};
use maze_core::base::budget::Budget;
use maze_core::base::random::Random;
use maze_core::engine::seating::fixed::Board;
use maze_core::engine::seating::fixed::sampling::Counts;

#[test]
fn draws_by_counting_are_uniform() {
    let budget = Budget::default();
    for (table, layout, all) in small_cases().filter(|(_, layout, _)| !layout.is_free).take(60) {
        let board = Board::new(&table, layout, &budget).unwrap();
        let (counts, random) = (&mut Counts::default(), &mut Random::new(1));
        assert_uniform(&all, |quantity| {
            (0..quantity).map(|_| board.narrowed_draw(2, counts, random, &mut budget.meter()).unwrap()).collect()
        });
    }
}
