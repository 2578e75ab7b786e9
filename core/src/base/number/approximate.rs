//! Long binary fractions, for a quotient that need not be exact. That takes half the time of an exact division.

use dashu_base::BitTest;
use dashu_int::IBig;

use super::fourier;
use crate::base::budget::{Budget, Halt};

/// `mantissa` times 2^`exponent`.
#[derive(Clone)]
pub struct Scaled {
    mantissa: IBig,
    exponent: isize,
}

/// Kept beyond what is asked for, to take up the errors of cutting numbers short.
const SPARE_BITS: usize = 16;

impl Scaled {
    pub fn new(whole: IBig) -> Scaled {
        Scaled { mantissa: whole, exponent: 0 }
    }

    pub fn floor(&self) -> IBig {
        self.in_units_of(0)
    }

    fn in_units_of(&self, exponent: isize) -> IBig {
        let shift = self.exponent.abs_diff(exponent);
        if self.exponent < exponent { &self.mantissa >> shift } else { &self.mantissa << shift }
    }

    fn cut_to(&self, bits: usize) -> Scaled {
        let dropped = self.mantissa.bit_len().saturating_sub(bits + SPARE_BITS);
        let dropped = dropped.max(self.mantissa.trailing_zeros().unwrap_or(0));
        Scaled { mantissa: &self.mantissa >> dropped, exponent: self.exponent + dropped as isize }
    }

    pub fn times(&self, other: &Scaled) -> Scaled {
        Scaled { mantissa: fourier::times(&self.mantissa, &other.mantissa), exponent: self.exponent + other.exponent }
    }

    fn minus(&self, other: &Scaled) -> Scaled {
        let exponent = self.exponent.min(other.exponent);
        Scaled { mantissa: self.in_units_of(exponent) - other.in_units_of(exponent), exponent }
    }

    /// The quotient, right to so many bits. By Karp and Markstein's method: a reciprocal of half the length gives half
    /// of it, and then the other half from what is left over.
    pub fn over(&self, divisor: &Scaled, bits: usize, budget: &Budget) -> Result<Scaled, Halt> {
        const SHORT: usize = 200;
        let (dividend, divisor) = (self.cut_to(bits), divisor.cut_to(bits));
        if bits <= SHORT {
            let shift = bits + SPARE_BITS + divisor.mantissa.bit_len();
            let exponent = dividend.exponent - divisor.exponent - shift as isize;
            return Ok(Scaled { mantissa: (dividend.mantissa << shift) / divisor.mantissa, exponent }.cut_to(bits));
        }
        let half = bits / 2 + SPARE_BITS;
        let reciprocal = Scaled::new(IBig::ONE).over(&divisor, half, budget)?;
        let roughly = |number: &Scaled| budget.poll().map(|()| number.cut_to(half).times(&reciprocal).cut_to(half));
        let first = roughly(&dividend)?;
        let excess = roughly(&first.times(&divisor).minus(&dividend))?;
        Ok(first.minus(&excess).cut_to(bits))
    }
}
