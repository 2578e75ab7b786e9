//! Works out the rows of Moreau's table.

use dashu_int::IBig;

use super::menage::menage;
use crate::base::budget::{Budget, Halt};
use crate::model::moreau::{Row, correction};
use crate::model::seating::Layout;

fn next_auxiliary(couples: u64, before: &IBig, auxiliary: &IBig) -> IBig {
    auxiliary * couples + before + correction(couples)
}

/// A row follows from the one before it. Any other is worked back from the ménage numbers, which is quicker.
pub fn row(couples: u64, previous: Option<&Row>, budget: &Budget) -> Result<Row, Halt> {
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
