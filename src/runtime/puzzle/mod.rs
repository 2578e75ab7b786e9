//! Puzzles: their declarations, and how they are unfolded into mazes.

mod expansion;
mod explorer;
mod faults;
#[cfg(feature = "playground")]
pub(crate) mod playing;
mod positions;
mod store;
mod unfold;

use std::fmt;
use std::sync::{Arc, OnceLock};

use compact_str::CompactString;

use super::code::Closure;
use super::places::name_in;
use super::site::{Site, Unfinished};
use super::value::Value;
use super::{Mode, Outcome, Placed, Stop, World, machine};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::source::Span;
use crate::base::wording::quoted_series;
use crate::model::maze::Directory;
use crate::model::maze::positions::{Ground, Packed, hash_of};
use crate::model::query::Extreme;
use crate::syntax::ast::{Question, Verb};
pub(super) use expansion::Expansion;
pub(super) use positions::name_of;
pub(crate) use positions::{record_at, values_at};
use store::Store;

pub(crate) struct Puzzle {
    /// Its parameters are the variables.
    pub(super) rules: Arc<Closure>,
    on: Option<Ground>,
    starts: Packed,
    has_lengths: bool,
    /// As a maze: whole, and with only the positions on the shortest ways.
    whole: OnceLock<Value>,
    best_ways: OnceLock<Value>,
}

/// A puzzle up to its `start`.
pub(super) struct Starts {
    on: Option<Ground>,
    found: Store,
}

/// How much of a puzzle a question needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wants {
    OneBestWay,
    BestWays,
    Everything,
}

impl Wants {
    pub fn of(question: &Question) -> Wants {
        match (&question.verb, question.extreme) {
            _ if !question.clauses.is_empty() || question.kind.is_some_and(|kind| !kind.has_ends()) => {
                Wants::Everything
            }
            (Verb::Solve, None | Some(Extreme::Shortest)) => Wants::OneBestWay,
            (_, Some(Extreme::Shortest)) => Wants::BestWays,
            _ => Wants::Everything,
        }
    }
}

impl Puzzle {
    pub(crate) fn variables(&self) -> &[CompactString] {
        &self.rules.routine.heading.parameters
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a puzzle in which {} can change", quoted_series(self.variables(), "and"))
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

pub(super) fn begin(site: &mut Site, on: Option<Span>, unfinished: &mut Unfinished) -> Outcome<()> {
    let ground = |span| match site.input(span)? {
        Value::Board(board) => Ok(Ground::Board(board)),
        Value::Maze(value) => Ok(Ground::Maze(Arc::new(value.maze.clone()))),
        other => {
            Err(other.is_not("a board or a maze").with_help("`on` says where the puzzle's walks are drawn")).at(span)
        }
    };
    *unfinished = Unfinished::Puzzle(Starts { on: on.map(ground).transpose()?, found: Store::default() }.into());
    Ok(())
}

/// The values of the variables are written at `spans`.
pub(super) fn add_start(site: &mut Site, spans: &[Span], unfinished: &mut Unfinished) -> Outcome<Value> {
    let before = std::mem::take(unfinished);
    let on = if let Unfinished::Puzzle(starts) = &before { starts.on.as_ref() } else { None };
    let mut position = Vec::new();
    for (index, &span) in spans.iter().enumerate() {
        let value = site.input(span)?;
        if let (0, Some(on)) = (index, on) {
            check_pieces(&value, on).at(span)?;
        }
        value.pack(&mut position).at(span)?;
    }
    let Unfinished::Puzzle(mut starts) = before else { return Err(Stop::Unknown) };
    starts.found.add(hash_of(&position), &position, None, site.world.budget)?;
    if starts.found.is_past_limits() {
        return Err(Diagnostic::limit("this puzzle has too many starts", limits::POSITIONS, "").into());
    }
    *unfinished = Unfinished::Puzzle(starts);
    Ok(Value::NOTHING)
}

/// Whether the first variable is a cell or place of what the puzzle is `on`, or a list of them.
fn check_pieces(first: &Value, on: &Ground) -> Result<(), Diagnostic> {
    let check = |piece: &Value| match on {
        Ground::Board(board) => piece.as_square_of(board).map(drop),
        Ground::Maze(maze) => maze.place_called(&name_in(piece, None)?).map(drop),
    };
    let checked = if let Value::List(pieces) = first { pieces.items.iter().try_for_each(check) } else { check(first) };
    checked.map_err(|error| {
        error.with_help("with `on`, the first variable is where the pieces are: a cell or place, or a list of them")
    })
}

/// The closure of its rules is the input at `rules`.
pub(super) fn finish(site: &mut Site, unfinished: Unfinished, rules: Span, has_lengths: bool) -> Outcome<Value> {
    const POSITIONS_CHECKED: usize = 10_000;
    let (Unfinished::Puzzle(starts), Value::Function(rules)) = (unfinished, site.input(rules)?) else {
        return Err(Stop::Unknown);
    };
    let Starts { on, found } = *starts;
    let puzzle =
        Puzzle { rules, on, starts: found.packed, has_lengths, whole: OnceLock::new(), best_ways: OnceLock::new() };
    if site.world.mode == Mode::Check {
        let whole =
            machine::as_endless_loop(site.world, |world| unfold::maze(world, &puzzle, None, POSITIONS_CHECKED))?;
        puzzle.whole.get_or_init(|| whole);
    }
    Ok(Value::Puzzle(Arc::new(puzzle)))
}

pub(super) fn unfolded(world: &mut World, puzzle: &Puzzle, wants: Wants) -> Outcome<Value> {
    if let Some(maze) = puzzle.whole.get().or(puzzle.best_ways.get().filter(|_| wants != Wants::Everything)) {
        return Ok(maze.clone());
    }
    if world.mode.is_rehearsal() {
        return Err(Stop::Unknown);
    }
    if wants == Wants::Everything {
        let maze = unfold::maze(world, puzzle, None, usize::MAX)?;
        return Ok(puzzle.whole.get_or_init(|| maze).clone());
    }
    let (kept, has_all) = unfold::search(world, puzzle, wants)?;
    let maze = unfold::maze(world, puzzle, Some(&kept), usize::MAX)?;
    Ok(if has_all { puzzle.best_ways.get_or_init(|| maze).clone() } else { maze })
}
