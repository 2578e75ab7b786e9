//! A value as the type that is needed, or the error that says what it is instead.

use std::sync::Arc;

use super::{List, MazeValue, Value};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::number::Number;
use crate::base::wording::{abridged, as_string};
use crate::runtime::unknowns::too_soon;

impl Value {
    /// As a message would name it: "the number 3", "a list".
    pub fn described(&self) -> String {
        match self {
            Value::Number(_) => format!("the number {}", self.abridged()),
            Value::Pair(_) => format!("the tuple {self}"),
            Value::Boolean(truth) => format!("`{truth}`"),
            Value::Text(text) => format!("the text {}", as_string(&abridged(text))),
            Value::Formula(_) => self.to_string(),
            _ => format!("a {}", self.type_name()),
        }
    }

    pub fn is_not(&self, wanted: &str) -> Diagnostic {
        Diagnostic::new(Code::WrongType, format!("{wanted} is needed here, not {}", self.described()))
    }

    pub fn as_number(&self) -> Result<&Number, Diagnostic> {
        match self {
            Value::Number(number) => Ok(number),
            Value::Formula(_) => Err(too_soon()),
            Value::Walk(_) => Err(self.is_not("a number").with_help("a walk has a `.length` and `.steps`")),
            Value::Text(_) => Err(self
                .is_not("a number")
                .with_help("`number(t)` is the number in a text, and \"{a}{b}\" puts any values into one")),
            _ => Err(self.is_not("a number")),
        }
    }

    pub fn as_integer(&self) -> Result<dashu_int::IBig, Diagnostic> {
        self.as_number()?.as_integer().ok_or_else(|| {
            let message = format!("a whole number is needed here, not {}", self.abridged());
            Diagnostic::new(Code::BadValue, message).with_help("`floor(x)` rounds down")
        })
    }

    /// A whole number that is `least` or more. `what` names it in the error.
    pub fn as_at_least(&self, least: usize, what: &str) -> Result<dashu_int::UBig, Diagnostic> {
        let whole = self.as_number()?.as_integer().and_then(|whole| dashu_int::UBig::try_from(whole).ok());
        whole.filter(|whole| *whole >= least.into()).ok_or_else(|| {
            Diagnostic::new(
                Code::BadValue,
                format!("{what} must be a whole number, {least} or more, not {}", self.abridged()),
            )
        })
    }

    /// As [`Value::as_at_least`], for a size. One too large for the machine becomes the largest, which is past every
    /// limit.
    pub fn as_size(&self, least: usize, what: &str) -> Result<usize, Diagnostic> {
        Ok(usize::try_from(self.as_at_least(least, what)?).unwrap_or(usize::MAX))
    }

    pub fn as_seed(&self) -> Result<u64, Diagnostic> {
        u64::try_from(self.as_at_least(0, "a seed")?).map_err(|_| {
            Diagnostic::new(Code::BadValue, "a seed must be below 2^64").with_help("any small number will do")
        })
    }

    #[inline]
    pub fn as_boolean(&self) -> Result<bool, Diagnostic> {
        match self {
            Value::Boolean(truth) => Ok(*truth),
            Value::Formula(_) => Err(too_soon()),
            Value::Walk(_) | Value::Routes(_) | Value::Network(_) | Value::Seating(_) | Value::Plan(_) => {
                Err(self.is_not("`true` or `false`").with_help("to ask whether there is one, use `.found`"))
            }
            _ => Err(self.is_not("`true` or `false`").with_help("compare it with something, as in `n > 0`")),
        }
    }

    pub fn as_text(&self) -> Result<&str, Diagnostic> {
        if let Value::Text(text) = self { Ok(text) } else { Err(self.is_not("text in quotes")) }
    }

    #[inline]
    pub fn as_character(&self) -> Result<char, Diagnostic> {
        if let Value::Text(text) = self { text.only() } else { None }
            .ok_or_else(|| self.is_not("a text of one character"))
    }

    /// A row and a column. `None` for two numbers that can be on no board.
    #[inline]
    pub fn as_cell(&self) -> Result<Option<[i64; 2]>, Diagnostic> {
        match self {
            Value::Pair(cell) => Ok(Some(*cell)),
            Value::Tuple(tuple) if matches!(tuple.items[..], [Value::Number(_), Value::Number(_)]) => Ok(None),
            _ => Err(self.is_not("a cell").with_help("a cell is a tuple of row and column, such as `(2, 5)`")),
        }
    }

    pub fn as_board(&self) -> Result<&super::Board, Diagnostic> {
        if let Value::Board(board) = self {
            Ok(board)
        } else {
            Err(self.is_not("a board").with_help("make one from a text: `board(\"ab\\ncd\")`"))
        }
    }

    pub fn as_list(&self) -> Result<&List, Diagnostic> {
        if let Value::List(list) = self.plain() { Ok(list) } else { Err(self.is_not("a list")) }
    }

    pub fn as_maze(&self) -> Result<&Arc<MazeValue>, Diagnostic> {
        match self {
            Value::Maze(maze) => Ok(maze),
            Value::Text(_) => {
                Err(self.is_not("a maze").with_help("write `load(\"file\")`, or `picture \"\"\"…\"\"\"`"))
            }
            Value::Table(_) => {
                Err(self.is_not("a maze").with_help("put `menage` before a table: `count menage dinner`"))
            }
            _ => Err(self.is_not("a maze")),
        }
    }

    /// A number from 0 to 1. `what` names it in the error.
    pub fn as_share(&self, what: &str) -> Result<&Number, Diagnostic> {
        Some(self.as_number()?).filter(|share| !share.is_negative() && **share <= Number::Small(1)).ok_or_else(|| {
            Diagnostic::new(Code::BadValue, format!("{what} is from 0 to 1, not {}", self.abridged()))
                .with_help("for 75%, write `0.75` or `3/4`")
        })
    }

    /// The choice that a text names, in any letter case.
    pub fn as_one_of<T>(
        &self,
        what: &str,
        choices: impl IntoIterator<Item = (&'static str, T)>,
    ) -> Result<T, Diagnostic> {
        let written = self.as_text()?.trim().to_lowercase().replace([' ', '-'], "_");
        let mut names = Vec::new();
        let found = choices.into_iter().inspect(|(name, _)| names.push(*name)).find(|(name, _)| *name == written);
        found.map(|(_, choice)| choice).ok_or_else(|| {
            Diagnostic::new(Code::BadValue, format!("there is no {what} called {}", self.abridged()))
                .with_help(format!("write one of {}", Vec::from_iter(names.into_iter().map(as_string)).join(", ")))
        })
    }
}
