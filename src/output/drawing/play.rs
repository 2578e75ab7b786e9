//! A puzzle as it is set, and a walk in one.

use rustc_hash::FxHashSet;

use super::key::{self, Swatch};
use super::words::{self, Table};
use super::{Brief, Drawing, board, pieces};
use crate::base::budget::Halt;
use crate::base::number::Number;
use crate::base::wording::abridged;
use crate::model::maze::positions::{Ground, Positions};
use crate::model::maze::{Maze, PlaceId, Walk};
use crate::output::figure::{Figure, Piece};
use crate::output::play::{Frame, Play, Track, place_of};
use crate::output::scene::Role;
use crate::output::tabulated;
use crate::runtime::puzzle::values_at;
use crate::runtime::value::Value;

/// A longer walk is one line with no numbers.
const MOST_NUMBERED: usize = 200;
/// So is one that would need more copies of its ground than this.
const MOST_LEGS: usize = 12;
/// So many positions show well enough which variables are pieces, and where the first one goes.
const MOST_SAMPLED: usize = 2000;

/// What a puzzle is `on`, and what moves there.
struct Setting<'a> {
    puzzle: &'a Positions,
    /// With the puzzle's own start and goals.
    ground: Maze,
    /// The numbers of the variables that are places on the ground, or lists of them.
    pieces: Vec<usize>,
}

/// Where a piece stands, or each of a list of them. `None` for a value that is no such thing.
fn stands(value: &Value, ground: &Maze) -> Option<Vec<PlaceId>> {
    match value {
        Value::List(list) => list.items.iter().map(|item| place_of(item, ground)).collect(),
        _ => Some(vec![place_of(value, ground)?]),
    }
}

impl<'a> Setting<'a> {
    fn of(maze: &'a Maze, first: PlaceId) -> Option<Setting<'a>> {
        let puzzle = maze.positions()?;
        let mut ground = match puzzle.on.as_ref()? {
            Ground::Board(own) => board::as_maze(own),
            Ground::Maze(own) => Maze::clone(own),
        };
        let sample = || maze.graph.places().step_by(maze.graph.place_count() / MOST_SAMPLED + 1).chain([first]);
        let value = |place, variable| values_at(puzzle, place).nth(variable).unwrap_or(Value::NOTHING);
        let is_piece = |&variable: &usize| {
            // A count could pass for a place in a maze whose places are numbers.
            let is_count = variable > 0 && matches!(value(first, variable), Value::Number(_));
            let is_placed = |place| stands(&value(place, variable), &ground).is_some();
            let is_seen = stands(&value(first, variable), &ground).is_some_and(|places| !places.is_empty());
            !is_count && is_seen && sample().all(is_placed)
        };
        let pieces = Vec::from_iter((0..puzzle.variables.len()).filter(is_piece));
        let leader = |place| place_of(&value(place, 0), &ground);
        let visited = FxHashSet::from_iter(sample().filter_map(leader));
        let mut goals = Vec::from_iter(maze.goals.iter().filter_map(|&goal| leader(goal)));
        goals.sort_unstable();
        goals.dedup();
        // A puzzle that can end in many places is not won by getting anywhere.
        if goals.len() > (visited.len() / 4).max(1) {
            goals.clear();
        }
        let starts = maze.starts.iter().filter_map(|&start| leader(start)).filter(|_| pieces == [0]).collect();
        ground.starts = starts;
        ground.goals = goals;
        Some(Setting { puzzle, ground, pieces })
    }

    /// With its letter. A piece that moves alone is shown by the start.
    fn tokens(&self) -> impl Iterator<Item = (usize, Role, String)> {
        let names = &self.puzzle.variables;
        let initial = |variable: usize| String::from_iter(names[variable].chars().take(1).flat_map(char::to_uppercase));
        let token = move |(number, &variable): (usize, &usize)| {
            let letter = initial(variable);
            let is_shared =
                letter == "G" || self.pieces.iter().any(|&other| other != variable && initial(other) == letter);
            (variable, Role::Route(number + 1), if is_shared { (number + 1).to_string() } else { letter })
        };
        self.pieces.iter().filter(|_| self.ground.starts.is_empty()).enumerate().map(token)
    }

    fn pieces_at(&self, position: PlaceId, shows_leader: bool) -> Vec<Piece> {
        let values = Vec::from_iter(values_at(self.puzzle, position));
        let mut pieces = Vec::new();
        for (variable, role, letter) in self.tokens().filter(|token| shows_leader || token.0 > 0) {
            let places = stands(&values[variable], &self.ground).unwrap_or_default();
            pieces.extend(places.into_iter().map(|place| Piece { place, role, letter: letter.clone() }));
        }
        pieces
    }

    fn key(&self) -> Vec<(Swatch, String)> {
        let entry = |(variable, role, letter): (usize, Role, String)| {
            (Swatch::Token(role, letter), self.puzzle.variables[variable].replace('_', " "))
        };
        self.tokens().map(entry).collect()
    }
}

/// That a count begins at 0, or a list empty, goes without saying.
fn is_nothing(value: &Value) -> bool {
    match value {
        Value::Boolean(truth) => !truth,
        Value::Number(number) => *number == Number::ZERO,
        Value::Text(text) => text.is_empty(),
        other => other.as_list().is_ok_and(|list| list.items.is_empty()),
    }
}

/// With its start, its goals and every piece where it stands. `None` for a maze that is no puzzle with a board.
pub(in crate::output) fn as_set(maze: &Maze, brief: Brief) -> Result<Option<Drawing>, Halt> {
    let Some((puzzle, &first)) = maze.positions().zip(maze.starts.first()) else { return Ok(None) };
    let play = Play { puzzle, maze, walk: &Walk { first, passages: Vec::new() } };
    if puzzle.pieces.is_some() {
        return pieces::as_set(&play, brief).map(Some);
    }
    if play.has_own_board() {
        // Of several goals, none is the one that it asks for.
        let goal = if let [goal] = maze.goals[..] { Some((goal, "goal")) } else { None };
        let frame = |(first, caption): (PlaceId, &str)| {
            let frame = Play { puzzle, maze, walk: &Walk { first, passages: Vec::new() } }.frames().next()?;
            Some(Frame { caption: if goal.is_some() { caption.into() } else { String::new() }, ..frame })
        };
        return board::strip([(first, "start")].into_iter().chain(goal).filter_map(frame), brief).map(Some);
    }
    let Some(setting) = Setting::of(maze, first) else { return Ok(None) };
    let pieces = setting.pieces_at(first, true);
    let mut drawing = super::figure(&Figure { pieces, ..Figure::bare(&setting.ground) }, brief)?;
    let others = puzzle.variables.iter().zip(values_at(puzzle, first)).enumerate();
    let notes = others.filter(|(variable, (_, value))| !setting.pieces.contains(variable) && !is_nothing(value)).map(
        |(_, (name, value))| {
            (
                Swatch::None,
                abridged(&format!("{} at the start: {}", name.replace('_', " "), tabulated::in_words(&value))),
            )
        },
    );
    key::add(&mut drawing, &Vec::from_iter(setting.key().into_iter().chain(notes)), brief);
    Ok(Some(drawing))
}

/// The way of its first piece; or else each position in turn, as boards or as a table.
pub(in crate::output) fn walk(play: &Play, brief: Brief) -> Result<Drawing, Halt> {
    if play.puzzle.pieces.is_some() {
        return pieces::walk(play, brief);
    }
    let setting = Setting::of(play.maze, play.walk.first).filter(|_| !play.has_own_board());
    let positions = Vec::from_iter(play.walk.places(&play.maze.graph));
    let leader = |setting: &Setting| {
        let place = |&position| place_of(&values_at(play.puzzle, position).next()?, &setting.ground);
        positions.iter().map(place).collect::<Option<Vec<PlaceId>>>()
    };
    let Some((setting, places)) = setting.and_then(|setting| leader(&setting).map(|places| (setting, places))) else {
        if play.has_boards() {
            return board::strip(play.frames(), brief);
        }
        brief.budget.reserve(600 * positions.len() * (2 + play.puzzle.variables.len()))?;
        return Ok(table(&tabulated::of_play(play), brief));
    };
    let legs = legs(&places);
    if places.len() > MOST_NUMBERED || legs.len() > MOST_LEGS {
        return unnumbered(play, &setting, &places, brief);
    }
    let mut panels = Vec::new();
    for &[first, last] in &legs {
        let pieces = setting.pieces_at(positions[first], first == 0);
        let figure = Figure { pieces, track: numbered(&places, first, last), ..Figure::bare(&setting.ground) };
        let mut panel = super::figure(&figure, if legs.len() > 1 { brief.of_part() } else { brief })?;
        if legs.len() > 1 {
            let steps =
                if first + 1 == last { format!("Step {last}") } else { format!("Steps {} to {last}", first + 1) };
            board::caption(&mut panel, &steps, false, brief);
        }
        panels.push(panel);
    }
    let mut drawing = if panels.len() == 1 { panels.remove(0) } else { board::tiled(panels, brief) };
    key::add(&mut drawing, &setting.key(), brief);
    Ok(drawing)
}

/// The first and last position of each part of a walk. A part ends where the next step would come back on itself.
fn legs(places: &[PlaceId]) -> Vec<[usize; 2]> {
    let mut legs = vec![[0, 0]];
    let mut seen = FxHashSet::from_iter([places[0]]);
    for step in 1..places.len() {
        if places[step] != places[step - 1] && !seen.insert(places[step]) {
            seen = FxHashSet::from_iter([places[step - 1], places[step]]);
            legs.push([step - 1; 2]);
        }
        let last = legs.len() - 1;
        legs[last][1] = step;
    }
    legs
}

/// Each place of a leg, with the steps that end there. It has several if the piece waits.
fn numbered(places: &[PlaceId], first: usize, last: usize) -> Vec<(PlaceId, String)> {
    let steps = Vec::from_iter(first..=last);
    let stop = |stay: &[usize]| {
        let numbers = match stay.strip_prefix(&[0]).unwrap_or(stay) {
            [] => String::new(),
            [only] => only.to_string(),
            [from, .., to] => format!("{from}–{to}"),
        };
        (places[stay[0]], numbers)
    };
    steps.chunk_by(|&a, &b| places[a] == places[b]).map(stop).collect()
}

fn unnumbered(play: &Play, setting: &Setting, places: &[PlaceId], brief: Brief) -> Result<Drawing, Halt> {
    // A stencil cannot be scaled to the width of the puzzle's style.
    let brief = if play.maze.style.width.is_some() { brief.of_part() } else { brief };
    if let Some(Track::InMaze(walk)) = play.track()
        && let Some(figure) = Figure::of(&walk)
    {
        return super::figure(&figure, brief);
    }
    brief.budget.reserve(300 * places.len())?;
    let mut track = Vec::from_iter(places.iter().map(|&place| (place, String::new())));
    track.dedup();
    let pieces = setting.pieces_at(play.walk.first, true);
    super::figure(&Figure { pieces, track, ..Figure::bare(&setting.ground) }, brief)
}

fn table(table: &Table, brief: Brief) -> Drawing {
    const LETTERS: f64 = 14.0;
    let lettering = brief.lettering(LETTERS);
    let (scene, _) = words::stacked(table.strips(&lettering, table.width(&lettering) + 1.0).unwrap_or_default());
    Drawing::around(scene, brief).with_letters(LETTERS)
}
