//! A walk as a value.

use std::fmt;
use std::sync::{Arc, OnceLock};

use compact_str::CompactString;

use super::fields::{kept, listed, names, none_found};
use super::{MazeValue, Object, Value};
use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::model::guided::{Choice, Guide};
use crate::model::maze::style::Style;
use crate::model::maze::{Maze, Walk};
use crate::model::query::Kind;
use crate::model::reason::Reason;
use crate::runtime::puzzle;

pub(crate) const WALK_FIELDS: [&str; 6] = ["found", "length", "steps", "places", "passages", "turns"];
/// Those of a walk in a puzzle.
pub(crate) const PLAY_FIELDS: [&str; 7] = ["found", "length", "steps", "places", "passages", "moves", "positions"];

/// The answer to `solve`, or one item of a `list` or `sample`.
#[derive(Debug)]
pub(crate) struct WalkValue {
    pub of: Arc<MazeValue>,
    pub kind: Kind,
    pub outcome: Result<Walk, Option<Reason>>,
    pub guided: Option<Guided>,
    kept: Kept,
}

/// How a walk was made from inside. There is always a walk, but it may not reach the goal.
#[derive(Clone, Debug)]
pub(crate) struct Guided {
    pub guide: Guide,
    pub choices: Vec<Choice>,
    pub failure: Option<Reason>,
}

/// Its fields that are lists, once they have been made.
#[derive(Debug, Default)]
struct Kept {
    places: OnceLock<Value>,
    passages: OnceLock<Value>,
    positions: OnceLock<Value>,
}

impl Object for WalkValue {
    fn type_name(&self) -> &'static str {
        "walk"
    }

    /// `near --a-- island -> far`: a named passage shows its name, and parallel ones with no name their number.
    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Ok(walk) = &self.outcome else { return write!(f, "no {}", self.kind.noun()) };
        let maze = self.maze();
        let graph = &maze.graph;
        f.write_str(&maze.place_name(walk.first))?;
        for (&id, next) in walk.passages.iter().zip(walk.places(graph).skip(1)) {
            let passage = graph.passage(id);
            let head = if passage.one_way { "->" } else { "--" };
            let parallel =
                || graph.links(next).filter(move |link| link.inward && link.other == passage.other_end(next));
            match maze.caption(id) {
                Some(name) => write!(f, " --{name}{head} ")?,
                None if parallel().nth(1).is_some() => {
                    write!(f, " --#{}{head} ", parallel().take_while(|link| link.passage != id).count() + 1)?
                }
                None => write!(f, " {head} ")?,
            }
            f.write_str(&maze.place_name(next))?;
        }
        Ok(())
    }

    fn weight(&self) -> usize {
        self.outcome.as_ref().map_or(0, |walk| walk.passages.len())
    }

    fn field_names(&self) -> &'static [&'static str] {
        if self.maze().positions().is_some() { &PLAY_FIELDS } else { &WALK_FIELDS }
    }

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
            "turns" => Ok(Value::integer(self.of.headings(budget)?.turns(walk, maze, self.kind == Kind::Cycles))),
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

    fn subject(&self) -> Option<&Maze> {
        Some(self.maze())
    }
}

impl fmt::Display for WalkValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write(f)
    }
}

impl Value {
    pub fn walk(of: Arc<MazeValue>, kind: Kind, outcome: Result<Walk, Option<Reason>>) -> Value {
        Value::Walk(Arc::new(WalkValue { of, kind, outcome, guided: None, kept: Kept::default() }))
    }

    pub fn guided_walk(of: Arc<MazeValue>, walk: Walk, guided: Guided) -> Value {
        let guided = Some(guided);
        Value::Walk(Arc::new(WalkValue { of, kind: Kind::Walks, outcome: Ok(walk), guided, kept: Kept::default() }))
    }
}

impl WalkValue {
    pub fn styled(&self, style: Style) -> Value {
        Value::Walk(Arc::new(WalkValue {
            of: self.of.styled(style),
            kind: self.kind,
            outcome: self.outcome.clone(),
            guided: self.guided.clone(),
            kept: Kept::default(),
        }))
    }

    pub fn is_found(&self) -> bool {
        self.outcome.is_ok() && self.guided.as_ref().is_none_or(|guided| guided.failure.is_none())
    }

    pub fn maze(&self) -> &Maze {
        &self.of.maze
    }

    /// `None` for walks in two mazes. A puzzle is unfolded only as far as each question needs, so there they are
    /// compared by their positions.
    pub(super) fn is_same_as(&self, other: &WalkValue) -> Option<bool> {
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
