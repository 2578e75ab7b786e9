//! Writing a long number on several threads.

use dashu_int::UBig;

use maze_core::base::number::decimal::shared;

#[test]
fn the_parts_join_up() {
    let round = UBig::from(10u8).pow(320_000);
    for number in [UBig::from(3u8).pow(700_000), &round - 1u8, &round + 7u8, round] {
        assert!(shared(&number, maze_core::base::budget::Budget::default().threads(true), 4) == number.to_string());
    }
}
