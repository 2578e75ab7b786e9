//! Mazes to be printed together.

use std::fmt;

use super::{Object, Value};
use crate::base::wording::counted;

#[derive(Debug)]
pub(crate) struct Booklet {
    pub title: String,
    pub entries: Vec<Entry>,
    /// Of the mazes on a page: the columns and the rows.
    pub layout: [usize; 2],
    /// The width and height, in points.
    pub paper: [f64; 2],
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub name: String,
    /// What is drawn for the reader to solve.
    pub puzzle: Value,
    /// A walk, which may say that there is none.
    pub answer: Option<Value>,
}

impl Object for Booklet {
    fn type_name(&self) -> &'static str {
        "booklet"
    }

    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a booklet of {}", counted(self.entries.len(), "maze"))
    }

    fn weight(&self) -> usize {
        self.entries.len()
    }
}

/// In points. The first is the default.
pub(crate) const PAPERS: [(&str, [f64; 2]); 3] =
    [("a4", [595.3, 841.9]), ("letter", [612.0, 792.0]), ("a5", [419.5, 595.3])];
