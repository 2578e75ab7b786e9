//! Long products, against plain multiplication.

use dashu_int::{IBig, UBig};

use maze_core::base::number::fourier::{DIGIT_BITS, times, transformed_product};
use maze_core::base::random::Random;

#[test]
fn agrees_with_plain_multiplication() {
    let mut random = Random::new(1);
    let near_full = (-200..30).map(|more| (10_000, ((DIGIT_BITS << 11) - 10_000).strict_add_signed(more)));
    for sizes in near_full.chain([(1, 1), (64, 5000), (3_000_000, 1_000_000)]) {
        let [one, other] = [sizes.0, sizes.1].map(|bits| random.below_big(&(UBig::ONE << bits)));
        assert!(transformed_product(&one, &other) == one * other, "{sizes:?}");
    }
}

#[test]
fn a_product_that_rounding_spoils_is_still_right() {
    // Every digit is as large as can be.
    let base = UBig::ONE << DIGIT_BITS;
    let worst = (base.pow(1 << 17) - 1u8) / (&base - 1u8) * (base / 2u8 - 1u8);
    assert!(transformed_product(&worst, &worst) != worst.sqr());
    assert!(times(&-IBig::from(worst.clone()), &worst.clone().into()) == -IBig::from(worst.sqr()));
}
