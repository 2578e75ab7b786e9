//! A board as a value.

use std::fmt;

use super::fields::listed;
use super::{Board, Object, Value, admit_items};
use crate::base::budget::{Budget, Halt};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::wording::counted;

/// The lines of a text, less blank ones at either end and the indent that they share.
pub(in crate::runtime) fn read(text: &str, budget: &Budget) -> Result<Board, Diagnostic> {
    let is_blank = |line: &&str| line.trim().is_empty();
    let mut lines: Vec<&str> = text.lines().skip_while(is_blank).collect();
    while lines.pop_if(|line| is_blank(line)).is_some() {}
    let indents =
        lines.iter().filter(|line| !is_blank(line)).map(|line| line.len() - line.trim_start_matches([' ', '\t']).len());
    let Some(indent) = indents.min() else {
        return Err(Diagnostic::new(Code::BadValue, "a board needs at least one character that is not blank")
            .with_help("write `.` for an empty square"));
    };
    let rows = lines.len();
    let columns = lines.iter().map(|line| line.chars().skip(indent).count()).max().unwrap_or(0);
    admit_items(rows.saturating_mul(columns))
        .map_err(|error| error.with_help("a board has no more squares than a list has items"))?;
    budget.reserve(rows * columns * size_of::<char>()).map_err(Halt::into_diagnostic)?;
    let filled_out =
        lines.iter().flat_map(|line| line.chars().skip(indent).chain(std::iter::repeat(' ')).take(columns));
    Ok(Board { rows, columns, squares: filled_out.collect() })
}

impl Object for Board {
    fn type_name(&self) -> &'static str {
        "board"
    }

    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }

    fn weight(&self) -> usize {
        self.squares.len() / 4
    }

    fn field_names(&self) -> &'static [&'static str] {
        &["rows", "columns", "cells"]
    }

    fn field(&self, name: &str, budget: &Budget) -> Result<Value, Diagnostic> {
        match name {
            "rows" => Ok(Value::small(self.rows as i64)),
            "columns" => Ok(Value::small(self.columns as i64)),
            _ => {
                listed(self.squares.len(), (0..self.squares.len()).map(|square| Value::Pair(self.cell(square))), budget)
            }
        }
    }
}

impl Value {
    /// The number of the square that this cell is.
    #[inline]
    pub fn as_square_of(&self, board: &Board) -> Result<usize, Diagnostic> {
        self.as_cell()?
            .and_then(|cell| board.square(cell))
            .ok_or_else(|| off_the_board(self, board.rows, board.columns))
    }
}

#[cold]
pub(super) fn off_the_board(cell: &Value, rows: usize, columns: usize) -> Diagnostic {
    let rows = counted(rows, "row");
    let columns = counted(columns, "column");
    Diagnostic::new(Code::BadValue, format!("there is no cell {} on a board of {rows} and {columns}", cell.abridged()))
        .with_help("cells are (row, column), counted from 1; `cell in b` asks whether one is on the board `b`")
}
