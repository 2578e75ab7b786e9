//! Remainders, and joining them again.

use dashu_base::{ExtendedGcd, RemEuclid};
use dashu_int::{IBig, UBig};

use crate::base::budget::{Halt, Meter};

/// What is known of a number: its remainder for some modulus.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Congruence {
    pub remainder: UBig,
    pub modulus: UBig,
}

impl Congruence {
    /// True of every number.
    pub const ANY: Congruence = Congruence { remainder: UBig::ZERO, modulus: UBig::ONE };

    /// Both facts as one, by the Chinese remainder theorem; `None` if they contradict each other.
    pub fn and(&self, remainder: &IBig, modulus: &UBig) -> Option<Congruence> {
        let (shared, inverse, _) = (&self.modulus).gcd_ext(modulus);
        let gap = remainder - self.remainder.as_ibig();
        if !(&gap % shared.as_ibig()).is_zero() {
            return None;
        }
        let period = modulus / &shared;
        let turns = (gap / shared.as_ibig() * inverse).rem_euclid(period.as_ibig());
        Some(Congruence { remainder: &self.remainder + turns * &self.modulus, modulus: &self.modulus * period })
    }
}

/// Arithmetic modulo a prime below 2^62, on remainders.
#[derive(Clone, Copy)]
pub struct Prime(pub u64);

impl Prime {
    /// The primes between 2^61 and 2^62 that have roots of unity of this order, the largest first.
    pub fn with_roots_of_unity(order: u64) -> impl Iterator<Item = u64> {
        let multiples = (1 << 61) / (2 * order) + 1..(1 << 62) / (2 * order);
        multiples
            .rev()
            .map(move |multiple| 2 * order * multiple + 1)
            .filter(|&candidate| primal_check::miller_rabin(candidate))
    }

    /// A number whose powers come back to 1 after exactly `order` of them.
    pub fn root_of_unity(self, order: u64) -> u64 {
        let divisors: Vec<u64> = (1..order).filter(|&divisor| order.is_multiple_of(divisor)).collect();
        let mut candidates = (2..self.0).map(|base| self.power(base, (self.0 - 1) / order));
        candidates
            .find(|&root| divisors.iter().all(|&divisor| self.power(root, divisor) != 1))
            .expect("the order divides p - 1")
    }

    pub fn plus(self, a: u64, b: u64) -> u64 {
        (a + b).min((a + b).wrapping_sub(self.0))
    }

    pub fn minus(self, a: u64, b: u64) -> u64 {
        self.plus(a, self.0 - b)
    }

    pub fn times(self, a: u64, b: u64) -> u64 {
        (u128::from(a) * u128::from(b) % u128::from(self.0)) as u64
    }

    pub fn power(self, base: u64, exponent: u64) -> u64 {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(1, |power, bit| {
            let square = self.times(power, power);
            if exponent >> bit & 1 == 1 { self.times(square, base) } else { square }
        })
    }

    pub fn inverse(self, a: u64) -> u64 {
        a.gcd_ext(self.0).1.rem_euclid(self.0 as i64) as u64
    }

    /// The coefficients, lowest first, of the polynomial that has these values at 0, 1, 2 …
    pub fn interpolate(self, mut values: Vec<u64>) -> Vec<u64> {
        let len = values.len();
        for gap in 1..len {
            let inverse = self.inverse(gap as u64);
            (gap..len).rev().for_each(|at| values[at] = self.times(self.minus(values[at], values[at - 1]), inverse));
        }
        for point in (0..len.saturating_sub(1)).rev() {
            (point..len - 1)
                .for_each(|at| values[at] = self.minus(values[at], self.times(values[at + 1], point as u64)));
        }
        values
    }

    /// By elimination, which destroys the matrix and skips its zeros.
    pub fn determinant(self, matrix: &mut [u64], size: usize, meter: &mut Meter) -> Result<u64, Halt> {
        let (mut determinant, mut pivot_row) = (1, Vec::new());
        for column in 0..size {
            let Some(found) = (column..size).find(|&row| matrix[row * size + column] != 0) else { return Ok(0) };
            if found != column {
                (column..size).for_each(|other| matrix.swap(found * size + other, column * size + other));
                determinant = self.minus(0, determinant);
            }
            let pivot = matrix[column * (size + 1)];
            determinant = self.times(determinant, pivot);
            let inverse = self.inverse(pivot);
            let entries =
                (column + 1..size).map(|other| (other, matrix[column * size + other])).filter(|&(_, entry)| entry != 0);
            pivot_row.clear();
            pivot_row.extend(entries.map(|(other, entry)| (other, self.times(entry, inverse))));
            for row in matrix.chunks_exact_mut(size).skip(column + 1).filter(|row| row[column] != 0) {
                meter.tick(pivot_row.len())?;
                pivot_row
                    .iter()
                    .for_each(|&(other, entry)| row[other] = self.minus(row[other], self.times(entry, row[column])));
            }
            meter.tick(size)?;
        }
        Ok(determinant)
    }
}
