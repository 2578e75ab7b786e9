//! The methods for seatings in which only the first host keeps a chair.

use crate::properties::seatings::{assert_uniform, random_table, small_cases};
use maze_core::base::budget::Budget;
use maze_core::base::random::Random;
use maze_core::engine::seating::free::Ring;
use maze_core::engine::seating::free::forests::Sweep;
use maze_core::model::seating::Layout;

#[test]
fn forests_and_cycles_agree() {
    let (budget, mut possible) = (Budget::default(), 0);
    for seed in 0..120 {
        let table = random_table(seed, 3 + seed as usize % 5);
        let ring = Ring::new(&table, Layout { is_straight: seed % 2 == 0, is_free: true }, &budget).unwrap();
        if ring.obstacle().is_none() {
            let cycles = ring.count_cycles(&budget).unwrap();
            assert_eq!(Sweep::new(&ring, &budget).unwrap().cycles(&budget).unwrap(), cycles, "{table:?}");
            possible += usize::from(!cycles.is_zero());
        }
    }
    assert!(possible > 40);
}

#[test]
fn the_maze_lists_and_draws_the_right_seatings() {
    let budget = Budget::default();
    for (table, layout, all) in small_cases().filter(|(_, layout, _)| layout.is_free).take(40) {
        let ring = Ring::new(&table, layout, &budget).unwrap();
        let mut listed = ring.list_cycles(all.len() + 1, &budget).unwrap();
        listed.sort();
        assert_eq!(listed, all, "{table:?}");
        assert_uniform(&all, |quantity| ring.draw_cycles(quantity, &mut Random::new(1), &budget).unwrap());
    }
}
