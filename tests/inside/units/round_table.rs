//! Schedules for the Round Table, and the check that each must pass.

use maze_core::base::budget::Budget;
use maze_core::engine::seating::round_table::{has_method, is_schedule, schedule};

#[test]
fn every_size_with_a_method_gets_a_schedule() {
    let sizes: Vec<usize> = (3..200).filter(|&people| has_method(people)).collect();
    // The prime powers from 2 to 97, and 7, 11 and 13.
    assert_eq!(sizes.len(), 35 + 3);
    for people in sizes {
        assert!(schedule(people, &Budget::default()).unwrap().is_some(), "{people}");
    }
}

#[test]
fn the_check_refuses_a_flawed_schedule() {
    let good = [vec![0, 1, 2, 3], vec![0, 1, 3, 2], vec![0, 2, 1, 3]];
    assert!(is_schedule(&good, 4));
    assert!(!is_schedule(&good[1..], 4));
    for flawed in [vec![3, 2, 1, 0], vec![0, 2, 1, 1], vec![0, 2, 1]] {
        assert!(!is_schedule(&[good[0].clone(), good[1].clone(), flawed], 4));
    }
}
