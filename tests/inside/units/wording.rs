//! Finding the name that was meant.

use maze_core::base::wording::nearest;

#[test]
fn the_nearest_name_is_the_first_with_the_fewest_slips() {
    assert_eq!(nearest("chruch", ["crutch", "church", "chrush"]), Some("church"));
    assert_eq!(nearest("ÉGLISE", ["eglise", "église"]), Some("église"));
    assert_eq!(nearest("ab", ["ac", "b"]), None);
}
