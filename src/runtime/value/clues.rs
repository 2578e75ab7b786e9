//! A board of clues as a value; and an unknown, which has nothing to show.

use std::fmt;

use super::fields::listed;
use super::{Object, Value};
use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::model::clues::Clues;
use crate::model::rules::formula::Formula;

impl Object for Clues {
    fn type_name(&self) -> &'static str {
        "clue board"
    }

    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }

    fn weight(&self) -> usize {
        self.words.len()
    }

    fn field_names(&self) -> &'static [&'static str] {
        &["rows", "columns", "cells", "given"]
    }

    fn field(&self, name: &str, budget: &Budget) -> Result<Value, Diagnostic> {
        let cell = |square| Value::Pair(self.cell(square));
        match name {
            "rows" => Ok(Value::small(self.rows as i64)),
            "columns" => Ok(Value::small(self.columns as i64)),
            "cells" => listed(self.words.len(), (0..self.words.len()).map(cell), budget),
            _ => listed(self.given().count(), self.given().map(cell), budget),
        }
    }
}

impl Value {
    pub fn as_clues(&self) -> Result<&Clues, Diagnostic> {
        if let Value::Clues(clues) = self { Ok(clues) } else { Err(self.is_not("what `clue_board` gives")) }
    }

    /// The number of the square that this cell is.
    pub fn as_square_among(&self, clues: &Clues) -> Result<usize, Diagnostic> {
        let square = self.as_cell()?.and_then(|cell| clues.square(cell));
        square.ok_or_else(|| super::board::off_the_board(self, clues.rows, clues.columns))
    }
}

impl Object for Formula {
    fn type_name(&self) -> &'static str {
        "unknown"
    }

    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a {} that depends on the answer", if self.is_condition() { "condition" } else { "number" })
    }

    fn weight(&self) -> usize {
        1
    }
}
