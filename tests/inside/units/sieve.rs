//! The arithmetic of the sieve for routes through a few stops.

use maze_core::engine::solve::few_stops::sieve::times;

#[test]
fn the_values_form_a_field() {
    let squared = |value, count| (0..count).fold(value, |value, _| times(value, value));
    // So x lies in the field of 2^64 elements and in no smaller one, which shows that the modulus has no factor.
    assert!(squared(2, 64) == 2 && squared(2, 32) != 2);
    assert_eq!(times(1 << 63, 2), 0b11011);
}
