//! What the counting methods give back, and how particular walks are asked of them.

use dashu_int::UBig;

use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::random::Random;
use crate::model::query::Extreme;

/// How many walks fit. Where the question asks for an extreme, how many tie for it, and their length.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub count: UBig,
    pub length: Length,
}

impl Tally {
    pub fn of(count: impl Into<UBig>) -> Tally {
        Tally { count: count.into(), length: Length::ZERO }
    }

    /// Takes in more walks: all of them, or with an `extreme` only if they are at least as good.
    pub fn add(&mut self, other: Tally, extreme: Option<Extreme>) {
        match extreme {
            _ if other.count.is_zero() => {}
            Some(extreme) if self.count.is_zero() || extreme.prefers(other.length, self.length) => *self = other,
            Some(_) if other.length != self.length => {}
            _ => self.count += other.count,
        }
    }
}

/// Which of the walks that fit are wanted. A method numbers them from 0 in an order of its own, and gives back the
/// walks of some of those ranks, so that the same code lists and samples.
#[derive(Clone, Copy, Debug)]
pub enum Wanted<'a> {
    /// So many different ones, or all if there are fewer.
    Distinct(usize),
    /// So many, each drawn uniformly.
    Drawn {
        quantity: usize,
        seed: u64,
    },
    Ranked(&'a [UBig]),
}

impl Wanted<'_> {
    /// Fewer bytes than any rank and its walk take.
    const BYTES_EACH: usize = 100;

    pub fn ranks(self, total: &UBig, budget: &Budget) -> Result<Vec<UBig>, Halt> {
        let quantity = match self {
            Wanted::Distinct(most) => usize::try_from(total).map_or(most, |total| total.min(most)),
            Wanted::Drawn { .. } if total.is_zero() => 0,
            Wanted::Drawn { quantity, .. } => quantity,
            Wanted::Ranked(ranks) => ranks.len(),
        };
        budget.reserve(quantity.saturating_mul(Wanted::BYTES_EACH + size_of_val(total.as_words())))?;
        Ok(match self {
            Wanted::Distinct(_) => (0..quantity).map(UBig::from).collect(),
            Wanted::Ranked(ranks) => ranks.to_vec(),
            Wanted::Drawn { seed, .. } => {
                let mut random = Random::new(seed);
                (0..quantity).map(|_| random.below_big(total)).collect()
            }
        })
    }
}

/// Finds which of consecutive shares a rank falls in, and makes it a rank within that share.
pub(crate) fn share_of<T, S: std::borrow::Borrow<UBig>>(
    rank: &mut UBig,
    shares: impl IntoIterator<Item = (T, S)>,
) -> T {
    for (item, share) in shares {
        if *rank < *share.borrow() {
            return item;
        }
        *rank -= share.borrow();
    }
    unreachable!("a rank is below the sum of the shares")
}
