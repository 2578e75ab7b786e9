//! Whether two values are equal.

use std::sync::Arc;

use super::{FEW, Record, Value};
use crate::base::diagnostic::{Code, Diagnostic};

impl Value {
    /// Values of different types are an error, not unequal: `w.places[1] == 7` is a mistake for `"7"`.
    #[inline(always)]
    pub fn equals(&self, other: &Value) -> Result<bool, Diagnostic> {
        match (self, other) {
            (Value::Number(a), Value::Number(b)) => Ok(a == b),
            (Value::Pair(a), Value::Pair(b)) => Ok(a == b),
            (Value::Text(a), Value::Text(b)) => Ok(a.is_same_as(b)),
            _ => self.equals_other(other),
        }
    }

    /// As [`Value::equals`], for two small boards or two short lists of small numbers.
    #[inline(never)]
    pub fn equals_at_hand(&self, other: &Value) -> Option<bool> {
        match (self, other) {
            (Value::Board(a), Value::Board(b)) if a.squares.len() <= FEW => {
                Some((a.rows, a.columns) == (b.rows, b.columns) && a.squares.iter().eq(&b.squares))
            }
            (Value::List(a), Value::List(b)) if a.items.len() <= FEW && a.items.len() == b.items.len() => {
                for (one, other) in a.items.iter().zip(&b.items) {
                    if one.as_small()? != other.as_small()? {
                        return Some(false);
                    }
                }
                Some(true)
            }
            _ => None,
        }
    }

    fn equals_other(&self, other: &Value) -> Result<bool, Diagnostic> {
        Ok(match (self.plain(), other.plain()) {
            (Value::Boolean(a), Value::Boolean(b)) => a == b,
            (Value::Board(a), Value::Board(b)) => a == b,
            (Value::List(a), Value::List(b)) => are_equal(&a.items, &b.items)?,
            (Value::Pair(_) | Value::Tuple(_), Value::Pair(_) | Value::Tuple(_)) => {
                are_equal(&self.as_items()?, &other.as_items()?)?
            }
            (Value::Record(a), Value::Record(b)) => have_equal_fields(a, b)?,
            (Value::Walk(a), Value::Walk(b)) if let Some(is_same) = a.is_same_as(b) => is_same,
            (Value::Routes(a), Value::Routes(b)) if Arc::ptr_eq(&a.of.maze.graph, &b.of.maze.graph) => {
                a.ways().eq(b.ways())
            }
            (Value::Network(a), Value::Network(b)) if Arc::ptr_eq(&a.of.maze.graph, &b.of.maze.graph) => {
                a.outcome.as_ref().ok() == b.outcome.as_ref().ok()
            }
            (Value::Clues(a), Value::Clues(b)) => a == b,
            (Value::Formula(_), _) | (_, Value::Formula(_)) => return Err(crate::runtime::unknowns::too_soon()),
            (Value::Seating(a), Value::Seating(b)) => a.is_same_as(b),
            (Value::Plan(a), Value::Plan(b)) if Arc::ptr_eq(&a.party, &b.party) => a.seats() == b.seats(),
            _ => {
                let help = match (self, other) {
                    (Value::Number(_), Value::Text(_)) | (Value::Text(_), Value::Number(_)) => {
                        "a place is text: write \"7\" or \"{n}\""
                    }
                    (Value::Pair(_), Value::Text(_)) | (Value::Text(_), Value::Pair(_)) => {
                        "a place is text: write \"{here}\" for the name of a cell, or `cell(m, place)` for the tuple"
                    }
                    (Value::Maze(_) | Value::Walk(_), _) => "compare a field, such as `.places` or `.passages`",
                    (Value::Seating(_), _) => "compare its `.people`",
                    (Value::Plan(_), _) => "compare its `.seats`",
                    (Value::Table(_), _) => "compare its seatings, as in `menage a == menage b`",
                    _ => "only values of one type can be compared",
                };
                let message = format!("cannot compare {} with {}", self.described(), other.described());
                return Err(Diagnostic::new(Code::WrongType, message).with_help(help));
            }
        })
    }
}

fn are_equal(some: &[Value], others: &[Value]) -> Result<bool, Diagnostic> {
    if some.len() != others.len() {
        return Ok(false);
    }
    for (one, other) in some.iter().zip(others) {
        if !one.equals(other)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn have_equal_fields(record: &Record, other: &Record) -> Result<bool, Diagnostic> {
    if record.fields.len() != other.fields.len() {
        return Ok(false);
    }
    for (name, value) in &record.fields {
        if !other.get(name).map_or(Ok(false), |own| value.equals(own))? {
            return Ok(false);
        }
    }
    Ok(true)
}
