//! Puzzles: their declarations, and how they are searched and unfolded into mazes.

mod expansion;
mod explorer;
mod faults;
#[cfg(feature = "playground")]
pub(crate) mod playing;
mod positions;
pub(super) mod search;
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
use crate::base::source::Span;
use crate::base::wording::quoted_series;
use crate::engine::positions::Store;
use crate::model::board::Board;
use crate::model::maze::Directory;
use crate::model::maze::positions::{Ground, Pieces};
use crate::model::maze::style::Style;
pub(super) use expansion::Expansion;
use explorer::Runner;
pub(super) use positions::{check_types, name_of, packed};
pub(crate) use positions::{record_at, values_at};
use unfold::Part;

/// A check looks at so many positions.
const POSITIONS_CHECKED: usize = 10_000;

pub(crate) struct Puzzle {
    pub(super) rules: Arc<Rules>,
    pub(super) starts: Arc<Store>,
    pub(super) appearance: Appearance,
    /// As a maze: whole, and with only the positions on the shortest ways.
    whole: OnceLock<Value>,
    best_ways: OnceLock<search::Searched>,
    /// Set once it is known to be too large to unfold in a moment.
    is_large: OnceLock<()>,
}

#[derive(Clone, Default)]
pub(super) struct Appearance {
    pub on: Option<Ground>,
    /// Only the library sets these two.
    pub pieces: Option<Pieces>,
    pub wanted: Option<Arc<Board>>,
    pub style: Arc<Style>,
}

/// The lines after `start`. The parameters of each routine are the puzzle's variables.
pub(super) struct Rules {
    pub outline: Outline,
    moves: Arc<Closure>,
    named_moves: Arc<Closure>,
    estimate: Option<Arc<Closure>>,
    alike: Option<Arc<Closure>>,
    /// The position that is the only goal, if it has been named.
    goal: Option<Vec<u8>>,
}

/// What shows in the text of the rules. Each span is also that of an input, which has the routine.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub named_moves: Span,
    pub moves: Span,
    pub estimate: Option<Span>,
    pub alike: Option<Span>,
    pub reversible: Option<Span>,
    pub goal: Option<Span>,
    pub has_lengths: bool,
}

impl Outline {
    /// With no promises.
    pub fn new([named_moves, moves]: [Span; 2], has_lengths: bool) -> Outline {
        Outline { named_moves, moves, estimate: None, alike: None, reversible: None, goal: None, has_lengths }
    }
}

/// A puzzle up to its `start`.
pub(super) struct Starts {
    on: Option<Ground>,
    found: Store,
}

impl Rules {
    fn variables(&self) -> &[CompactString] {
        &self.moves.routine.heading.parameters
    }

    pub fn routines(&self) -> impl Iterator<Item = &Arc<Closure>> {
        [&self.named_moves].into_iter().chain(&self.estimate).chain(&self.alike)
    }
}

impl Puzzle {
    fn new(rules: Arc<Rules>, starts: Arc<Store>, appearance: Appearance) -> Puzzle {
        let (whole, best_ways, is_large) = Default::default();
        Puzzle { rules, starts, appearance, whole, best_ways, is_large }
    }

    pub(super) fn looking(&self, appearance: Appearance) -> Value {
        Value::Puzzle(Arc::new(Puzzle::new(self.rules.clone(), self.starts.clone(), appearance)))
    }

    /// Such a puzzle may be far too large to unfold, so it is not unfolded to be kept in a list, or for a picture.
    pub(super) fn is_of_library(&self) -> bool {
        self.appearance.pieces.is_some()
    }

    pub(crate) fn variables(&self) -> &[CompactString] {
        self.rules.variables()
    }

    fn everything(&self) -> Part<'_> {
        Part { roots: &self.starts, kept: None, named: None }
    }

    pub(super) fn unfolded(&self, world: &mut World) -> Outcome<Value> {
        if let Some(maze) = self.whole.get() {
            return Ok(maze.clone());
        }
        if world.mode.is_rehearsal() {
            return Err(Stop::Unknown);
        }
        let maze = self.maze_of(world, self.everything())?;
        Ok(self.whole.get_or_init(|| maze).clone())
    }

    pub(super) fn is_unfolded(&self) -> bool {
        self.whole.get().is_some()
    }

    /// Unfolds it if that takes only a moment, and says whether it is then unfolded.
    pub(super) fn unfold_if_small(&self, world: &mut World) -> Outcome<bool> {
        const STEPS: u64 = 5_000_000;
        if !self.is_unfolded() && self.is_large.get().is_none() {
            match world.budget.within_steps(STEPS, || self.maze_up_to(world, self.everything(), POSITIONS_CHECKED)) {
                Ok(Some(whole)) => drop(self.whole.set(whole)),
                Err(Stop::Error(error)) if error.is_fatal() => return Err(error.into()),
                // A search may never come to a rule that fails out there.
                _ => drop(self.is_large.set(())),
            }
        }
        Ok(self.is_unfolded())
    }

    /// A maze of its starts alone.
    pub(super) fn at_its_start(&self, world: &mut World) -> Outcome<Value> {
        self.maze_of(world, Part { kept: Some(&self.starts), ..self.everything() })
    }

    /// For one of the library.
    pub(super) fn first_board(&self) -> Option<Value> {
        self.appearance.pieces?;
        positions::values(&self.starts.positions().next()?).next()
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
    starts.found.insert(&position, site.world.budget)?;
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

pub(super) fn finish(site: &mut Site, unfinished: Unfinished, outline: Outline) -> Outcome<Value> {
    let Unfinished::Puzzle(starts) = unfinished else { return Err(Stop::Unknown) };
    let Starts { on, found: starts } = *starts;
    let mut routine = |span| match site.input(span)? {
        Value::Function(routine) => Ok(routine),
        _ => Err(Stop::Unknown),
    };
    let mut rules = Rules {
        outline,
        moves: routine(outline.moves)?,
        named_moves: routine(outline.named_moves)?,
        estimate: outline.estimate.map(&mut routine).transpose()?,
        alike: outline.alike.map(&mut routine).transpose()?,
        goal: None,
    };
    if let Some((span, start)) = outline.goal.zip(starts.positions().next()) {
        rules.goal = Some(only_goal(&routine(span)?, &rules, &start, site.world).at(span)?);
    }
    let puzzle = Puzzle::new(rules.into(), starts.into(), Appearance { on, ..Appearance::default() });
    if site.world.mode == Mode::Check {
        let whole = machine::as_endless_loop(site.world, |world| {
            puzzle.try_all_promises(world, POSITIONS_CHECKED)?;
            puzzle.maze_up_to(world, puzzle.everything(), POSITIONS_CHECKED)
        })?;
        puzzle.whole.get_or_init(|| whole);
    }
    Ok(Value::Puzzle(Arc::new(puzzle)))
}

/// `routine` gives the same list at any position.
fn only_goal(routine: &Arc<Closure>, rules: &Rules, start: &[u8], world: &mut World) -> Outcome<Vec<u8>> {
    let values = Runner::new(routine, rules).run(&mut machine::Machine::new(world), 0, start)?;
    let Some(Value::List(values)) = values else { return Err(Stop::Unknown) };
    if values.items.len() < rules.variables().len() {
        return Err(Stop::Unknown);
    }
    let mut goal = Vec::new();
    values.items.iter().try_for_each(|value| value.pack(&mut goal))?;
    check_types(rules.variables(), &goal, start)?;
    Ok(goal)
}
