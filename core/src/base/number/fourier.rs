//! Long products by a Fourier transform, which for millions of digits is some times quicker than `dashu` is without
//! FMA.
//!
//! The digits are the coefficients of a polynomial modulo x^n - i, with the upper half as imaginary parts. A modulus
//! x^2m - w² splits into x^m - w and x^m + w, and so on down. Rounding errors are expected to stay far below a half,
//! but that is not relied on: each product is checked by a remainder, and left to `dashu` if it fails.

use std::sync::LazyLock;

use dashu_base::BitTest;
use dashu_int::{IBig, UBig, Word};

pub const DIGIT_BITS: usize = 18;
/// A shorter factor than this is quicker by other means.
const SHORT_BITS: usize = 30_000;
/// The transform of a longer product would be less exact, and take over 130 MB.
const LONGEST_BITS: usize = DIGIT_BITS << 23;
const CHECKING_PRIME: u64 = u64::MAX - 58;

/// Some coefficients in a row.
#[derive(Clone, Copy)]
struct Run<const LANES: usize> {
    real: [f64; LANES],
    imaginary: [f64; LANES],
}

type Complex = (f64, f64);

fn turned((a, b): Complex, (c, d): Complex) -> Complex {
    (a * c - b * d, a * d + b * c)
}

impl<const LANES: usize> Run<LANES> {
    const ZERO: Self = Run { real: [0.0; LANES], imaginary: [0.0; LANES] };

    #[inline(always)]
    fn from_fn(lane: impl Fn(usize) -> Complex) -> Self {
        let mut run = Run::ZERO;
        for i in 0..LANES {
            (run.real[i], run.imaginary[i]) = lane(i);
        }
        run
    }

    fn lane(&self, lane: usize) -> Complex {
        (self.real[lane], self.imaginary[lane])
    }

    fn times(self, factor: Complex) -> Self {
        Run::from_fn(|i| turned(self.lane(i), factor))
    }

    fn plus(self, other: Self) -> Self {
        Run::from_fn(|i| (self.real[i] + other.real[i], self.imaginary[i] + other.imaginary[i]))
    }

    fn minus(self, other: Self) -> Self {
        Run::from_fn(|i| (self.real[i] - other.real[i], self.imaginary[i] - other.imaginary[i]))
    }
}

/// The w of a modulus, by its number. Number j splits into 2j and 2j + 1, and x^n - i is number 2.
fn root(modulus: usize) -> Complex {
    const PART: usize = 1 << 11;
    static ROOTS: LazyLock<[Vec<Complex>; 2]> = LazyLock::new(|| {
        let angle = |number: usize| std::f64::consts::PI * f64::from((number as u32).reverse_bits()) / 32f64.exp2();
        [1, PART].map(|unit| (0..PART).map(|part| angle(part * unit)).map(|angle| (angle.cos(), angle.sin())).collect())
    });
    turned(ROOTS[0][modulus % PART], ROOTS[1][modulus / PART])
}

/// Leaves in `one` the product modulo x^m - `constant`, times the number of runs.
fn convolve<const LANES: usize>(one: &mut [Run<LANES>], other: &mut [Run<LANES>], modulus: usize, constant: Complex) {
    if let ([one], [other]) = (&mut *one, &*other) {
        let wrapped = other.times(constant);
        let shifted = |by| Run::from_fn(|i| if i < by { wrapped.lane(i + LANES - by) } else { other.lane(i - by) });
        let mut sum = Run::ZERO;
        for by in 0..LANES {
            sum = sum.plus(shifted(by).times(one.lane(by)));
        }
        *one = sum;
        return;
    }
    let root = root(modulus);
    let (low, high) = one.split_at_mut(one.len() / 2);
    let (other_low, other_high) = other.split_at_mut(low.len());
    let split = |(low, high): (&mut Run<LANES>, &mut Run<LANES>)| {
        let turned = high.times(root);
        (*low, *high) = (low.plus(turned), low.minus(turned));
    };
    low.iter_mut().zip(&mut *high).for_each(split);
    other_low.iter_mut().zip(&mut *other_high).for_each(split);
    convolve(low, other_low, 2 * modulus, root);
    convolve(high, other_high, 2 * modulus + 1, (-root.0, -root.1));
    for (low, high) in low.iter_mut().zip(high) {
        (*low, *high) = (low.plus(*high), low.minus(*high).times((root.0, -root.1)));
    }
}

/// Digits are taken between minus and plus half of the base, which keeps the sums small.
fn polynomial<const LANES: usize>(number: &UBig, runs: usize) -> Vec<Run<LANES>> {
    let (mut polynomial, mut words) = (vec![Run::ZERO; runs], number.as_words().iter());
    let (mut pending, mut bits) = (0i128, 0);
    for index in 0..number.bit_len() / DIGIT_BITS + 2 {
        if bits < DIGIT_BITS {
            pending += i128::from(words.next().copied().unwrap_or(0)) << bits;
            bits += Word::BITS as usize;
        }
        let digit = (pending as i64) << (64 - DIGIT_BITS) >> (64 - DIGIT_BITS);
        (pending, bits) = ((pending - i128::from(digit)) >> DIGIT_BITS, bits - DIGIT_BITS);
        let run = &mut polynomial[(index / LANES) & (runs - 1)];
        (if index < runs * LANES { &mut run.real } else { &mut run.imaginary })[index % LANES] = digit as f64;
    }
    polynomial
}

pub fn transformed_product(one: &UBig, other: &UBig) -> UBig {
    let digits = (one.bit_len() + other.bit_len()) / DIGIT_BITS + 8;
    // The runs must be a power of two in number, so their length is chosen to waste little.
    let runs = digits.div_ceil(2 * 6).next_power_of_two();
    match digits.div_ceil(2 * runs) {
        ..=4 => product_in_runs::<4>(one, other, digits, runs),
        5 => product_in_runs::<5>(one, other, digits, runs),
        _ => product_in_runs::<6>(one, other, digits, runs),
    }
}

fn product_in_runs<const LANES: usize>(one: &UBig, other: &UBig, digits: usize, runs: usize) -> UBig {
    let mut product = polynomial::<LANES>(one, runs);
    convolve(&mut product, &mut polynomial(other, runs), 2, (0.0, 1.0));
    let coefficients = product.iter().flat_map(|run| run.real).chain(product.iter().flat_map(|run| run.imaginary));
    let (mut words, scale) = (Vec::with_capacity(digits * DIGIT_BITS / Word::BITS as usize), (runs as f64).recip());
    let (mut pending, mut bits) = (0i128, 0);
    for coefficient in coefficients.take(digits) {
        pending += i128::from((coefficient * scale + 0.5f64.copysign(coefficient)) as i64) << bits;
        bits += DIGIT_BITS;
        if bits >= Word::BITS as usize {
            words.push(pending as Word);
            (pending, bits) = (pending >> Word::BITS, bits - Word::BITS as usize);
        }
    }
    UBig::from_words(&words)
}

pub fn times(one: &IBig, other: &IBig) -> IBig {
    let bits = [one, other].map(BitTest::bit_len);
    if bits[0].min(bits[1]) < SHORT_BITS || bits[0] + bits[1] + 8 * DIGIT_BITS > LONGEST_BITS {
        return one * other;
    }
    let [(sign, one), (other_sign, other)] = [one, other].map(|factor| factor.clone().into_parts());
    let product = transformed_product(&one, &other);
    let [a, b, c] = [&one, &other, &product].map(|number| u128::from(number % CHECKING_PRIME));
    IBig::from_parts(sign * other_sign, if a * b % u128::from(CHECKING_PRIME) == c { product } else { one * other })
}
