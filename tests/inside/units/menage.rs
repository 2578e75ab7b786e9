//! The estimate from which a ménage number is made exact.

use dashu_base::UnsignedAbs;

use maze_core::base::budget::Budget;
use maze_core::engine::seating::menage::{estimate, menage};
use maze_core::model::seating::Layout;

#[test]
fn the_estimate_is_far_nearer_than_it_need_be() {
    let budget = Budget::default();
    for (n, is_straight) in (1..300).chain([9000, 9001]).flat_map(|n| [(n, false), (n, true)]) {
        let exact = menage(n, Layout { is_straight, is_free: false }, &budget).unwrap();
        assert!((estimate(n, is_straight, &budget).unwrap() - exact).unsigned_abs() <= n.into(), "{n}");
    }
}
