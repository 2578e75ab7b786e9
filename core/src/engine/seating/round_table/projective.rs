//! A schedule for q + 1 people, where q is a prime power. They are the field of q elements, and infinity.
//!
//! The maps (a x + b) / (c x + d) take any three people to any other three in exactly one way. One of them that moves
//! everybody in a single cycle gives a sitting, and the images of that sitting under the maps a x + b are the schedule.

use super::Sitting;

/// The prime of which a number above 1 is a power.
pub(super) fn prime_of(number: usize) -> Option<usize> {
    let prime = (2..=number).find(|&divisor| number.is_multiple_of(divisor))?;
    (prime.pow(number.ilog(prime)) == number).then_some(prime)
}

/// An element is a polynomial, whose coefficients are its digits in base `prime`.
struct Field {
    prime: usize,
    size: usize,
    /// The powers of x, which are all the elements but 0.
    powers: Vec<usize>,
}

impl Field {
    fn new(size: usize) -> Option<Field> {
        let field = Field { prime: prime_of(size)?, size, powers: Vec::new() };
        let top = size / field.prime;
        // Tries each meaning for the power of x that is one past the digits.
        let powers = (1..size).find_map(|overflow| {
            let times_x = |&a: &usize| Some((0..a / top).fold(a % top * field.prime, |b, _| field.plus(b, overflow)));
            let powers: Vec<usize> = std::iter::successors(Some(1), times_x).take(size).collect();
            (powers.iter().skip(1).position(|&power| power == 1) == Some(size - 2)).then(|| powers[..size - 1].to_vec())
        })?;
        Some(Field { powers, ..field })
    }

    fn plus(&self, a: usize, b: usize) -> usize {
        let units = std::iter::successors(Some(1), |unit| Some(unit * self.prime)).take_while(|&unit| unit < self.size);
        units.map(|unit| (a / unit + b / unit) % self.prime * unit).sum()
    }

    /// `None` for 0.
    fn logarithm(&self, a: usize) -> Option<usize> {
        self.powers.iter().position(|&power| power == a)
    }

    fn power(&self, exponent: usize) -> usize {
        self.powers[exponent % self.powers.len()]
    }

    /// Where x^`exponent` / (y + `shift`) takes 0 again and again, until it comes to infinity, which it takes to 0.
    fn orbit(&self, exponent: usize, shift: usize) -> Vec<usize> {
        let next = |&y: &usize| Some(self.power(exponent + self.size - 1 - self.logarithm(self.plus(y, shift))?));
        std::iter::successors(Some(0), next).collect()
    }
}

pub(super) fn sittings(people: usize) -> Option<Vec<Sitting>> {
    let field = Field::new(people - 1)?;
    let maps = || (0..field.size - 1).flat_map(|exponent| (0..field.size).map(move |shift| (exponent, shift)));
    let orbit = maps().map(|(exponent, shift)| field.orbit(exponent, shift)).find(|orbit| orbit.len() == field.size)?;
    let logarithms: Vec<Option<usize>> = orbit.iter().map(|&y| field.logarithm(y)).collect();
    let image = |(exponent, shift): (usize, usize)| {
        let scaled = logarithms.iter().map(|logarithm| logarithm.map_or(0, |own| field.power(own + exponent)));
        std::iter::once(field.size).chain(scaled.map(|y| field.plus(y, shift))).collect()
    };
    // Each sitting comes once in either direction.
    Some(maps().map(image).filter(|sitting: &Sitting| sitting[1] < sitting[people - 1]).collect())
}
