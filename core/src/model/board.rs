//! A board: a rectangle of characters.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Board {
    pub rows: usize,
    pub columns: usize,
    /// In reading order.
    pub squares: Vec<char>,
}

impl Board {
    /// The square at a row and a column, which count from 1.
    #[inline]
    pub fn square(&self, [row, column]: [i64; 2]) -> Option<usize> {
        let row = row.wrapping_sub(1) as u64;
        let column = column.wrapping_sub(1) as u64;
        (row < self.rows as u64 && column < self.columns as u64).then(|| row as usize * self.columns + column as usize)
    }

    /// The row and the column of a square.
    #[inline]
    pub fn cell(&self, square: usize) -> [i64; 2] {
        [(square / self.columns) as i64 + 1, (square % self.columns) as i64 + 1]
    }

    /// With `ink` on one square, and on each that steps through open ones lead to from there.
    #[inline]
    pub fn flooded(&self, first: usize, is_open: impl Fn(char) -> bool, ink: char) -> Board {
        let (columns, count) = (self.columns, self.squares.len());
        let mut flooded = self.clone();
        let mut is_wet = vec![false; count];
        let mut pending = Vec::with_capacity(32);
        pending.push([first, first % columns]);
        while let Some([square, column]) = pending.pop() {
            flooded.squares[square] = ink;
            let mut spread = |next: usize, column: usize| {
                if next < count && column < columns && !is_wet[next] && is_open(self.squares[next]) {
                    is_wet[next] = true;
                    pending.push([next, column]);
                }
            };
            spread(square.wrapping_sub(columns), column);
            spread(square + columns, column);
            spread(square.wrapping_sub(1), column.wrapping_sub(1));
            spread(square + 1, column + 1);
        }
        flooded
    }
}

/// A line for each row.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, row) in self.squares.chunks(self.columns).enumerate() {
            write!(f, "{}{}", if index > 0 { "\n" } else { "" }, String::from_iter(row))?;
        }
        Ok(())
    }
}
