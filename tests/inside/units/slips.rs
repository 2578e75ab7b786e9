//! Names that are likely to be slips for others.

use maze_lang::runtime::lint::names::is_slip;

#[test]
fn slips_are_told_from_other_names() {
    for [a, b] in [["chruch", "church"], ["mil", "mill"], ["brige", "bridge"], ["garden", "gardan"], ["gaet", "gate"]] {
        assert!(is_slip(a, b) && is_slip(b, a), "{a}");
    }
    let others = [
        "p1 p2",
        "mill hill",
        "room12 room21",
        "roomA roomB",
        "gate gates",
        "door_l door_r",
        "inner dinner",
        "b_bv b_vb",
        "xii xiii",
        "a a",
    ];
    for (a, b) in others.map(|pair| pair.split_once(' ').unwrap()) {
        assert!(!is_slip(a, b) && !is_slip(b, a), "{a}");
    }
}
