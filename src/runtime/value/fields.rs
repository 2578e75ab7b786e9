//! The fields of records, mazes, walks and seatings.

use std::sync::{Arc, OnceLock};

use compact_str::CompactString;

use super::{MazeValue, SeatingValue, Value, WalkValue, admit_items};
use crate::base::budget::{Budget, Halt};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::wording::quoted_series;
use crate::runtime::puzzle;

pub(crate) const MAZE_FIELDS: [&str; 4] = ["places", "passages", "starts", "goals"];
pub(crate) const WALK_FIELDS: [&str; 6] = ["found", "length", "steps", "places", "passages", "turns"];
pub(crate) const SEATING_FIELDS: [&str; 2] = ["found", "people"];
const BOARD_FIELDS: [&str; 3] = ["rows", "columns", "cells"];
/// What a walk in a puzzle has besides.
const PLAY_FIELDS: [&str; 2] = ["moves", "positions"];

/// The names of a maze's places or passages. Their number is known without them.
#[derive(Clone, Debug)]
pub(crate) enum Names {
    OfPlaces(Arc<MazeValue>),
    OfPassages(Arc<MazeValue>),
}

impl Names {
    pub fn count(&self) -> usize {
        match self {
            Names::OfPlaces(of) => of.maze.graph.place_count(),
            Names::OfPassages(of) => of.maze.graph.passage_count(),
        }
    }
}

fn listed(count: usize, values: impl Iterator<Item = Value>, budget: &Budget) -> Result<Value, Diagnostic> {
    admit_items(count)?;
    budget.reserve(count * 2 * size_of::<Value>()).map_err(Halt::into_diagnostic)?;
    let mut items = Vec::with_capacity(count);
    let mut meter = budget.meter();
    for value in values {
        meter.tick(4 + value.weight()).map_err(Halt::into_diagnostic)?;
        items.push(value);
    }
    Value::list(items)
}

fn names(count: usize, names: impl Iterator<Item = CompactString>, budget: &Budget) -> Result<Value, Diagnostic> {
    listed(count, names.map(|name| Value::text(&name)), budget)
}

fn kept(store: &OnceLock<Value>, make: impl FnOnce() -> Result<Value, Diagnostic>) -> Result<Value, Diagnostic> {
    let value = store.get().map_or_else(make, |value| Ok(value.clone()))?;
    Ok(store.get_or_init(|| value).clone())
}

pub(super) fn none_found(noun: &str, field: &str) -> Diagnostic {
    let message = format!("no {noun} was found, so there is no `.{field}`");
    Diagnostic::new(Code::NoneFound, message).with_help("test `.found` first")
}

impl Value {
    pub fn field_names(&self) -> Vec<&str> {
        match self {
            Value::Record(record) => record.fields.iter().map(|(name, _)| name.as_str()).collect(),
            Value::Maze(_) | Value::Puzzle(_) => MAZE_FIELDS.into(),
            Value::Board(_) => BOARD_FIELDS.into(),
            Value::Walk(walk) if walk.maze().positions().is_some() => [&WALK_FIELDS[..5], &PLAY_FIELDS].concat(),
            Value::Walk(_) => WALK_FIELDS.into(),
            Value::Routes(_) => super::routes::FIELDS.into(),
            Value::Seating(_) => SEATING_FIELDS.into(),
            _ => Vec::new(),
        }
    }

    /// As [`Value::field`], but a list that may be very long is put off.
    #[inline]
    pub fn field_to_be(&self, name: &str, budget: &Budget) -> Result<Value, Diagnostic> {
        match (self, name) {
            (Value::Maze(of), "places") => Ok(Value::Names(Names::OfPlaces(of.clone()))),
            (Value::Maze(of), "passages") => Ok(Value::Names(Names::OfPassages(of.clone()))),
            _ => self.field(name, budget),
        }
    }

    /// Itself, unless it is a list that was put off.
    pub fn made(self, budget: &Budget) -> Result<Value, Diagnostic> {
        match self {
            Value::Names(Names::OfPlaces(of)) => of.field("places", budget),
            Value::Names(Names::OfPassages(of)) => of.field("passages", budget),
            value => Ok(value),
        }
    }

    pub fn field(&self, name: &str, budget: &Budget) -> Result<Value, Diagnostic> {
        match (self, name) {
            (Value::Record(record), _) if let Some(value) = record.get(name) => return Ok(value.clone()),
            (Value::Board(board), "rows") => return Ok(Value::small(board.rows as i64)),
            (Value::Board(board), "columns") => return Ok(Value::small(board.columns as i64)),
            (Value::Board(board), "cells") => {
                return listed(
                    board.squares.len(),
                    (0..board.squares.len()).map(|square| Value::Pair(board.cell(square))),
                    budget,
                );
            }
            _ => {}
        }
        let known = self.field_names();
        match self {
            Value::Maze(maze) if known.contains(&name) => return maze.field(name, budget),
            Value::Walk(walk) if known.contains(&name) => return walk.field(name, budget),
            Value::Routes(routes) if known.contains(&name) => return routes.field(name, budget),
            Value::Seating(seating) if known.contains(&name) => return seating.field(name, budget),
            _ => {}
        }
        let help = match self {
            Value::Pair(_) | Value::Tuple(_) => {
                "its items are `t[1]` and `t[2]`; `let (row, column) = t` names them".into()
            }
            Value::List(_) => "`len(xs)` is the size of a list, and `xs[1]` its first item".into(),
            _ if known.is_empty() => "only records, boards, mazes, walks and seatings have fields".into(),
            _ => format!("its fields are {}", quoted_series(&known, "and")),
        };
        let message = format!("{} has no field `{name}`", self.described());
        Err(Diagnostic::new(Code::UnknownField, message).with_help(help).suggesting(name, known))
    }
}

impl MazeValue {
    fn field(&self, name: &str, budget: &Budget) -> Result<Value, Diagnostic> {
        let (maze, graph) = (&self.maze, &self.maze.graph);
        let ends = |places: &[u32]| names(places.len(), places.iter().map(|&place| maze.place_name(place)), budget);
        match name {
            "places" => kept(&self.kept.places, || {
                names(graph.place_count(), graph.places().map(|place| maze.place_name(place)), budget)
            }),
            "passages" => kept(&self.kept.passages, || {
                names(graph.passage_count(), graph.passage_ids().map(|id| maze.passage_name(id)), budget)
            }),
            "starts" => ends(&maze.starts),
            _ => ends(&maze.goals),
        }
    }
}

impl SeatingValue {
    fn field(&self, name: &str, budget: &Budget) -> Result<Value, Diagnostic> {
        match &self.outcome {
            _ if name == "found" => Ok(Value::Boolean(self.outcome.is_ok())),
            Ok(people) => kept(&self.people, || names(people.len(), self.names(), budget)),
            Err(_) => Err(none_found("seating", name)),
        }
    }
}

impl WalkValue {
    fn field(&self, name: &str, budget: &Budget) -> Result<Value, Diagnostic> {
        let maze = self.maze();
        let walk = match &self.outcome {
            _ if name == "found" => return Ok(Value::Boolean(self.is_found())),
            Ok(walk) => walk,
            Err(_) => return Err(none_found(self.kind.noun(), name)),
        };
        let steps = walk.passages.len();
        match name {
            "length" => Ok(Value::Number(walk.length(&maze.graph).into())),
            "steps" => Ok(Value::integer(steps)),
            "turns" => Ok(Value::integer(self.of.headings(budget)?.turns(
                walk,
                maze,
                self.kind == crate::model::query::Kind::Cycles,
            ))),
            "moves" => {
                names(steps, walk.passages.iter().map(|&id| maze.caption(id).unwrap_or_default().into()), budget)
            }
            "positions" if let Some(positions) = maze.positions() => kept(&self.kept.positions, || {
                listed(steps + 1, walk.places(&maze.graph).map(|place| puzzle::record_at(positions, place)), budget)
            }),
            "places" => kept(&self.kept.places, || {
                names(steps + 1, walk.places(&maze.graph).map(|place| maze.place_name(place)), budget)
            }),
            _ => kept(&self.kept.passages, || {
                names(steps, walk.passages.iter().map(|&id| maze.passage_name(id)), budget)
            }),
        }
    }
}
