//! Counts the routes and cycles on a lattice that keep to a bound on their steps.
//!
//! Each passage that is walked up or to the left makes a route two steps longer. So a count is a short polynomial in x,
//! such a passage multiplies it by x, and the powers that are past the bound fall off its end.

use dashu_int::UBig;

use super::arithmetic::Arithmetic;
use super::kernel::Kernel;
use super::layout::Layout;
use crate::base::budget::{Budget, Halt};
use crate::engine::count::residues;

/// So many remainders fill a vector register.
pub(super) const LANES: usize = 8;
pub(super) const MOST_TERMS: usize = 4 * LANES;

#[derive(Clone, Copy)]
struct Truncated<const TERMS: usize> {
    modulus: u32,
}

impl<const TERMS: usize> Arithmetic for Truncated<TERMS>
where
    [u32; TERMS]: Default,
{
    type Count = [u32; TERMS];
    const HEEDS_DIRECTION: bool = true;

    fn one(self) -> [u32; TERMS] {
        std::array::from_fn(|power| u32::from(power == 0))
    }

    #[inline(always)]
    fn plus(self, mut a: [u32; TERMS], b: [u32; TERMS]) -> [u32; TERMS] {
        for power in 0..TERMS {
            a[power] = (a[power] + b[power]).min((a[power] + b[power]).wrapping_sub(self.modulus));
        }
        a
    }

    #[inline(always)]
    fn masked(mut count: [u32; TERMS], mask: u64) -> [u32; TERMS] {
        for term in &mut count {
            *term &= mask as u32;
        }
        count
    }

    #[inline(always)]
    fn turned_back(count: [u32; TERMS]) -> [u32; TERMS] {
        let mut higher = [0; TERMS];
        higher[1..].copy_from_slice(&count[..TERMS - 1]);
        higher
    }
}

pub(super) fn passes(bits: f64) -> usize {
    (bits / 30.99) as usize + 1
}

/// How many go back 0, 1, 2 … times, for at least so many `terms`. Only those counts are right that are below 2^`bits`.
pub(super) fn by_passages_walked_back(
    layout: &Layout,
    terms: usize,
    bits: f64,
    budget: &Budget,
) -> Result<Vec<UBig>, Halt> {
    match terms.div_ceil(LANES) {
        0..=1 => count::<LANES>(layout, bits, budget),
        2 => count::<{ 2 * LANES }>(layout, bits, budget),
        3 => count::<{ 3 * LANES }>(layout, bits, budget),
        _ => count::<MOST_TERMS>(layout, bits, budget),
    }
}

fn count<const TERMS: usize>(layout: &Layout, bits: f64, budget: &Budget) -> Result<Vec<UBig>, Halt>
where
    [u32; TERMS]: Default,
{
    let mut counts = budget.filled([0; TERMS], layout.states())?;
    let kernel = Kernel::new(layout, true, budget)?;
    let moduli: Vec<u64> = residues::moduli_below(1 << 31).take(passes(bits)).collect();
    residues::each_joined(&moduli, budget, |modulus| {
        Ok(kernel.sweep(Truncated::<TERMS> { modulus: modulus as u32 }, &mut counts, budget)?.map(u64::from).to_vec())
    })
}
