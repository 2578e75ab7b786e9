//! Remainders, and joining them again.

use dashu_base::{ExtendedGcd, RemEuclid};
use dashu_int::{IBig, UBig};

/// What is known of a number: its remainder for some modulus.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Congruence {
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
