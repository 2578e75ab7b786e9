//! Counts routes and cycles on a lattice by their number of steps.
//!
//! Coloured like a chessboard, the light places that a route leaves out fix its steps. So each count is a polynomial in
//! x, and leaving out a light place multiplies by x. A pass keeps only its remainder on division by x^8 - c, which is
//! eight numbers and fills a vector register. Passes with c = 0, 1, 2 … then give the coefficients, by Newton's
//! interpolation.

use dashu_int::UBig;

use super::arithmetic::{Arithmetic, Modulo};
use super::kernel::Kernel;
use super::layout::{Layout, Step};
use crate::base::budget::{Budget, Halt};
use crate::base::number::modular::Prime;
use crate::engine::count::residues;

const LANES: usize = 8;

#[derive(Clone, Copy)]
struct Polynomials {
    modulus: u64,
    c: u64,
    /// c × 2^64 ÷ modulus, with which a product needs no division (Shoup).
    c_scaled: u64,
}

impl Arithmetic for Polynomials {
    type Count = [u64; LANES];

    fn one(self) -> [u64; LANES] {
        std::array::from_fn(|power| u64::from(power == 0))
    }

    #[inline(always)]
    fn plus(self, a: [u64; LANES], b: [u64; LANES]) -> [u64; LANES] {
        std::array::from_fn(|lane| Modulo::<false>(self.modulus).plus(a[lane], b[lane]))
    }

    #[inline(always)]
    fn masked(count: [u64; LANES], mask: u64) -> [u64; LANES] {
        std::array::from_fn(|lane| count[lane] & mask)
    }

    #[inline(always)]
    fn unvisited(self, step: &Step, mut count: [u64; LANES]) -> [u64; LANES] {
        if step.is_light {
            let top = count[LANES - 1];
            let quotient = ((u128::from(top) * u128::from(self.c_scaled)) >> 64) as u64;
            let product = top.wrapping_mul(self.c).wrapping_sub(quotient.wrapping_mul(self.modulus));
            let wrapped = product.min(product.wrapping_sub(self.modulus));
            count = std::array::from_fn(|lane| if lane == 0 { wrapped } else { count[lane - 1] });
        }
        Self::masked(count, step.unvisited)
    }
}

/// How many passes each prime needs.
pub(super) fn points(layout: &Layout) -> usize {
    layout.steps.iter().filter(|step| step.is_light && step.unvisited != 0).count() / LANES + 1
}

/// How many leave out 0, 1, 2 … light places. Only those counts are right that are below 2^`bits`.
pub(super) fn by_light_places_left_out(kernel: &Kernel, bits: f64, budget: &Budget) -> Result<Vec<UBig>, Halt> {
    let points = points(kernel.layout);
    let mut counts = budget.filled([0; LANES], kernel.layout.states())?;
    residues::each_joined(&residues::primes_for(bits), budget, |modulus| {
        let mut pass = |c: usize| {
            let polynomials =
                Polynomials { modulus, c: c as u64, c_scaled: (((c as u128) << 64) / u128::from(modulus)) as u64 };
            budget.in_pass(c, points, || kernel.sweep(polynomials, &mut counts, budget))
        };
        let values = (0..points).map(&mut pass).collect::<Result<Vec<_>, Halt>>()?;
        let lanes: Vec<_> = (0..LANES)
            .map(|lane| Prime(modulus).interpolate(values.iter().map(|value| value[lane]).collect()))
            .collect();
        Ok((0..points * LANES).map(|power| lanes[power % LANES][power / LANES]).collect())
    })
}
