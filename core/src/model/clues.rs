//! The clues of a pencil puzzle: a rectangle of words, most of which are blank.

use std::fmt;

use compact_str::{CompactString, ToCompactString};
use unicode_width::UnicodeWidthStr;

use super::board::Board;

pub const BLANK: &str = ".";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clues {
    pub rows: usize,
    pub columns: usize,
    /// In reading order.
    pub words: Vec<CompactString>,
}

impl Clues {
    /// How a word is kept: every way to write a blank is one.
    pub fn word(written: &str) -> CompactString {
        if ["-", "_", "·", " ", ""].contains(&written) { BLANK } else { written }.into()
    }

    /// The square at a row and a column, which count from 1.
    pub fn square(&self, [row, column]: [i64; 2]) -> Option<usize> {
        let is_inside = (1..=self.rows as i64).contains(&row) && (1..=self.columns as i64).contains(&column);
        is_inside.then(|| (row as usize - 1) * self.columns + column as usize - 1)
    }

    pub fn cell(&self, square: usize) -> [i64; 2] {
        [(square / self.columns) as i64 + 1, (square % self.columns) as i64 + 1]
    }

    /// The squares that are not blank.
    pub fn given(&self) -> impl Iterator<Item = usize> {
        (0..self.words.len()).filter(|&square| self.words[square] != BLANK)
    }
}

impl From<&Board> for Clues {
    fn from(board: &Board) -> Clues {
        let words = board.squares.iter().map(|square| Clues::word(&square.to_compact_string())).collect();
        Clues { rows: board.rows, columns: board.columns, words }
    }
}

/// A line for each row, with the words in columns.
impl fmt::Display for Clues {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const WIDEST_ALIGNED: usize = 4;
        let width = self.words.iter().map(|word| word.width()).max().unwrap_or(0).min(WIDEST_ALIGNED);
        for (square, word) in self.words.iter().enumerate() {
            let gap = match square.checked_sub(1) {
                None => String::new(),
                Some(_) if square % self.columns == 0 => "\n".into(),
                Some(last) => " ".repeat(1 + width.saturating_sub(self.words[last].width())),
            };
            write!(f, "{gap}{word}")?;
        }
        Ok(())
    }
}

/// What a function of the library made a maze from.
#[derive(Clone, Debug)]
pub struct Pencil {
    pub kind: &'static str,
    pub clues: std::sync::Arc<Clues>,
    /// Those that differ from their defaults, as they follow the clues in a call: `, fill: true`.
    pub options: String,
}
