//! What the local search makes as small as it can.

use std::ops::{Add, AddAssign, Mul, Neg, Sub};

use crate::model::party::Rule;

/// Each part counts for more than any amount of the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    pub rules: i64,
    pub wishes: i64,
    /// What a host would mind, though nobody has said so.
    pub looks: i64,
}

impl Cost {
    pub const ZERO: Cost = Cost { rules: 0, wishes: 0, looks: 0 };
    pub const OF_A_RULE: Cost = Cost { rules: 1, ..Cost::ZERO };

    /// For breaking it once.
    pub fn of(rule: &Rule) -> Cost {
        rule.weight.map_or(Cost::OF_A_RULE, |weight| Cost { wishes: weight as i64, ..Cost::ZERO })
    }

    pub fn in_looks(looks: i64) -> Cost {
        Cost { looks, ..Cost::ZERO }
    }
}

impl Add for Cost {
    type Output = Cost;

    fn add(self, other: Cost) -> Cost {
        Cost { rules: self.rules + other.rules, wishes: self.wishes + other.wishes, looks: self.looks + other.looks }
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Cost) {
        *self = *self + other;
    }
}

impl Mul<i64> for Cost {
    type Output = Cost;

    fn mul(self, times: i64) -> Cost {
        Cost { rules: self.rules * times, wishes: self.wishes * times, looks: self.looks * times }
    }
}

impl Neg for Cost {
    type Output = Cost;

    fn neg(self) -> Cost {
        self * -1
    }
}

impl Sub for Cost {
    type Output = Cost;

    fn sub(self, other: Cost) -> Cost {
        self + -other
    }
}

impl std::iter::Sum for Cost {
    fn sum<I: Iterator<Item = Cost>>(costs: I) -> Cost {
        costs.fold(Cost::ZERO, Cost::add)
    }
}
