//! Finding the name that was meant.

use maze_core::base::wording::nearest;

#[test]
fn the_nearest_name_is_the_first_with_the_fewest_slips() {
    assert_eq!(nearest("chruch", ["crutch", "church", "chrush"]), Some("church"));
    assert_eq!(nearest("ÉGLISE", ["eglise", "église"]), Some("église"));
    assert_eq!(nearest("ab", ["ac", "b"]), None);
}

#[test]
fn a_series_never_ends_with_one_more() {
    use maze_core::base::wording::series;
    assert_eq!(series(1..=9, "or"), "1, 2, 3, 4, 5, 6, 7, 8 or 9");
    assert_eq!(series(1..=10, "or"), "1, 2, 3, 4, 5, 6, 7, 8 or 2 more");
}
