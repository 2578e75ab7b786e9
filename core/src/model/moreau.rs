//! A row of Moreau's table of the ménage numbers, as Dudeney prints it.

use dashu_int::IBig;

pub const FIRST_ROW: usize = 4;

#[derive(Clone, Debug)]
pub struct Row {
    pub couples: u64,
    /// The auxiliary numbers of the two rows before, of this one, and of the next.
    pub auxiliary: [IBig; 4],
}

/// What is added to the product for this many couples.
pub fn correction(couples: u64) -> i8 {
    if couples.is_multiple_of(2) { 2 } else { -2 }
}

impl Row {
    pub fn seatings(&self) -> IBig {
        &self.auxiliary[3] - &self.auxiliary[1]
    }
}
