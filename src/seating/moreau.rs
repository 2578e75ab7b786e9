//! The rows of Moreau's table, as Dudeney prints it.

use dashu_int::IBig;

use super::Layout;
use super::menage::menage;
use crate::budget::{Budget, Halt};

pub(crate) const FIRST_ROW: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub couples: u64,
    /// The auxiliary numbers of the two rows before, of this one, and of the next.
    pub auxiliary: [IBig; 4],
}

/// What is added to the product for this many couples.
pub(crate) fn correction(couples: u64) -> i8 {
    if couples.is_multiple_of(2) { 2 } else { -2 }
}

fn next_auxiliary(couples: u64, before: &IBig, auxiliary: &IBig) -> IBig {
    auxiliary * couples + before + correction(couples)
}

impl Row {
    /// A row follows from the one before it. Any other is worked back from the ménage numbers, which is quicker.
    pub fn new(couples: u64, previous: Option<&Row>, budget: &Budget) -> Result<Row, Halt> {
        let [first, second, own] = match previous.filter(|previous| previous.couples + 1 == couples) {
            Some(Row { auxiliary: [_, first, second, own], .. }) => [first, second, own].map(IBig::clone),
            None => {
                let of = |n| Ok((IBig::from(menage(n, Layout::default(), budget)?) - correction(n)) / n);
                let (first, second) = (of(couples - 2)?, of(couples - 1)?);
                let own = next_auxiliary(couples - 1, &first, &second);
                [first, second, own]
            }
        };
        let next = next_auxiliary(couples, &second, &own);
        Ok(Row { couples, auxiliary: [first, second, own, next] })
    }

    pub fn seatings(&self) -> IBig {
        &self.auxiliary[3] - &self.auxiliary[1]
    }
}
