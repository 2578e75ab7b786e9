//! Whether two values are equal.

use std::sync::Arc;

use compact_str::CompactString;

use super::{Value, WalkValue};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::model::maze::{Maze, Walk};
use crate::model::query::Kind;

impl Value {
    /// Values of different types are an error, not unequal: `w.places[1] == 7` is a mistake for `"7"`.
    #[inline]
    pub fn equals(&self, other: &Value) -> Result<bool, Diagnostic> {
        match (self, other) {
            (Value::Number(a), Value::Number(b)) => Ok(a == b),
            (Value::Pair(a), Value::Pair(b)) => Ok(a == b),
            (Value::Text(a), Value::Text(b)) => Ok(a.is_same_as(b)),
            _ => self.equals_other(other),
        }
    }

    fn equals_other(&self, other: &Value) -> Result<bool, Diagnostic> {
        let all = |pairs: &mut dyn Iterator<Item = (&Value, Option<&Value>)>| {
            pairs
                .map(|(a, b)| b.map_or(Ok(false), |b| a.equals(b)))
                .find(|same| !matches!(same, Ok(true)))
                .unwrap_or(Ok(true))
        };
        Ok(match (self, other) {
            (Value::Boolean(a), Value::Boolean(b)) => a == b,
            (Value::Board(a), Value::Board(b)) => a == b,
            (Value::List(_), Value::List(_)) | (Value::Pair(_) | Value::Tuple(_), Value::Pair(_) | Value::Tuple(_)) => {
                let (a, b) = (self.as_items()?, other.as_items()?);
                a.len() == b.len() && all(&mut a.iter().zip(b.iter().map(Some)))?
            }
            (Value::Record(a), Value::Record(b)) => {
                a.fields.len() == b.fields.len() && all(&mut a.fields.iter().map(|(name, value)| (value, b.get(name))))?
            }
            (Value::Walk(a), Value::Walk(b)) if let Some(is_same) = a.is_same_as(b) => is_same,
            (Value::Routes(a), Value::Routes(b)) if Arc::ptr_eq(&a.of.maze.graph, &b.of.maze.graph) => {
                a.ways().eq(b.ways())
            }
            (Value::Seating(a), Value::Seating(b)) => a.is_same_as(b),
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
                    (Value::Table(_), _) => "compare its seatings, as in `menage a == menage b`",
                    _ => "only values of one type can be compared",
                };
                let message = format!("cannot compare {} with {}", self.described(), other.described());
                return Err(Diagnostic::new(Code::WrongType, message).with_help(help));
            }
        })
    }
}

impl WalkValue {
    /// `None` for walks in two mazes. A puzzle is unfolded only as far as each question needs, so there they are
    /// compared by their positions.
    fn is_same_as(&self, other: &WalkValue) -> Option<bool> {
        let mazes = [self.maze(), other.maze()];
        let is_one_maze = Arc::ptr_eq(&mazes[0].graph, &mazes[1].graph);
        if !is_one_maze && mazes.iter().any(|maze| maze.positions().is_none()) {
            return None;
        }
        let (Ok(a), Ok(b)) = (&self.outcome, &other.outcome) else {
            return Some(self.outcome.is_ok() == other.outcome.is_ok());
        };
        // A cycle is the same from wherever it is begun, and whichever way round.
        let are_cycles = self.kind == Kind::Cycles && other.kind == Kind::Cycles;
        Some(match (is_one_maze, are_cycles) {
            (true, false) => a == b,
            (true, true) => sorted(a.passages.clone()) == sorted(b.passages.clone()),
            (false, false) => {
                mazes[0].place_name(a.first) == mazes[1].place_name(b.first) && moves(a, mazes[0]) == moves(b, mazes[1])
            }
            (false, true) => sorted(moves(a, mazes[0])) == sorted(moves(b, mazes[1])),
        })
    }
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items
}

/// Each step of a walk in a puzzle: its two positions, and which of the moves between them it is.
fn moves(walk: &Walk, maze: &Maze) -> Vec<([CompactString; 2], usize)> {
    let step = |&id| {
        let passage = maze.graph.passage(id);
        let alike = maze.graph.links(passage.from).filter(|link| link.outward && link.other == passage.to);
        let names = [passage.from, passage.to].map(|place| maze.place_name(place));
        (names, alike.filter(|link| link.passage < id).count())
    };
    walk.passages.iter().map(step).collect()
}
