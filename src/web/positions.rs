//! A position of a puzzle as the page shows it, and its moves as things to point at.

use super::protocol::{self, Move, Position};
use super::warehouse::Warehouse;
use super::{Outcome, alone};
use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::point::Point;
use crate::base::wording::abridged;
use crate::model::maze::positions::{Pieces, Positions};
use crate::model::maze::{Maze, PassageId, PlaceId, Walk};
use crate::output::drawing::{Brief, Destination, Handles, board};
use crate::output::play::{Frame, Play};
use crate::output::save::svg;
use crate::output::{harmless, tabulated};
use crate::runtime::puzzle::playing::HERE;
use crate::runtime::puzzle::values_at;
use crate::runtime::value::{Board, Value};

/// More would not be looked through.
pub(super) const MOST_MOVES: usize = 1000;

pub(super) fn frames(play: &Play, budget: &Budget) -> Outcome<Vec<protocol::Frame>> {
    let positions = play.frames().zip(play.walk.places(&play.maze.graph));
    positions.map(|(frame, place)| Ok(shown(&frame, play.puzzle, place, budget)?.0)).collect()
}

/// The last of those alone.
pub(super) fn finish(play: &Play, budget: &Budget) -> Outcome<protocol::Frame> {
    let last = Walk { first: play.walk.last(&play.maze.graph), passages: Vec::new() };
    Ok(frames(&Play { walk: &last, ..*play }, budget)?.remove(0))
}

/// Each variable that is no board, with its value.
pub(super) fn variables(puzzle: &Positions, place: PlaceId) -> impl Iterator<Item = [String; 2]> {
    let all = puzzle.variables.iter().zip(values_at(puzzle, place));
    all.filter(|(_, value)| !matches!(value, Value::Board(_)))
        .map(|(name, value)| [name.replace('_', " "), harmless(&abridged(&tabulated::in_words(&value))).into()])
}

pub(super) fn in_words(variables: impl Iterator<Item = [String; 2]>) -> String {
    Vec::from_iter(variables.map(|variable| variable.join(": "))).join("; ")
}

fn shown(
    frame: &Frame,
    puzzle: &Positions,
    place: PlaceId,
    budget: &Budget,
) -> Outcome<(protocol::Frame, Option<Handles>)> {
    let brief = Brief::new(Destination::Stage, budget);
    let drawing = frame.board.as_ref().map(|own| board::position(frame, own, brief)).transpose();
    let drawing = drawing.map_err(Halt::into_diagnostic).map_err(alone)?;
    let shown = protocol::Frame {
        caption: harmless(&frame.caption).into(),
        svg: drawing.as_ref().map(|drawing| svg::text(drawing, budget)).transpose().map_err(alone)?,
        notes: variables(puzzle, place).skip(usize::from(!frame.pieces.is_empty())).collect(),
    };
    Ok((shown, drawing.and_then(|drawing| drawing.handles)))
}

/// The frame that some moves lead to, in a maze of the positions round the player's.
fn frame_after(passages: &[PassageId], puzzle: &Positions, around: &Maze) -> Frame {
    let walk = Walk { first: HERE, passages: passages.into() };
    Play { puzzle, maze: around, walk: &walk }.frames().last().expect("a walk has a first position")
}

pub(super) fn position(
    puzzle: &Positions,
    around: &Maze,
    length: Length,
    walked_to: Option<usize>,
    budget: &Budget,
) -> Outcome<Position> {
    let mut now = frame_after(&[], puzzle, around);
    let warehouse = Warehouse::of(&now, walked_to);
    now.board = warehouse.as_ref().map(|warehouse| warehouse.board.clone()).or(now.board);
    let (frame, handles) = shown(&now, puzzle, HERE, budget)?;
    let before = Vec::from_iter(variables(puzzle, HERE));
    let moves = around.graph.exits(HERE).take(MOST_MOVES).map(|link| {
        let next = frame_after(&[link.passage], puzzle, around);
        let shift = Shift::between(&now, &next);
        let drawn = now.board.as_ref().zip(handles.as_ref());
        let centres = |squares: &[usize]| {
            squares.iter().filter_map(|&square| Some(centre(square, drawn?.0, drawn?.1)?.into())).collect()
        };
        let (name, heading) =
            match warehouse.as_ref().and_then(|own| own.push(*shift.left.first()?, *shift.entered.first()?)) {
                Some((name, heading)) => (Some(name), heading),
                None => (
                    around.caption(link.passage).map(|name| harmless(&abridged(name)).into()),
                    now.board.as_ref().and_then(|board| shift.heading(board)),
                ),
            };
        Move {
            name,
            effect: in_words(variables(puzzle, link.other).filter(|variable| !before.contains(variable))),
            squares: centres(&shift.squares),
            piece: centres(&shift.left),
            heading: heading.map(Into::into),
        }
    });
    Ok(Position {
        moves: moves.collect(),
        strides: warehouse.as_ref().map(Warehouse::strides).unwrap_or_default(),
        more: around.graph.exits(HERE).skip(MOST_MOVES).count(),
        frame,
        pitch: handles.as_ref().map_or(0.0, |handles| handles.pitch),
        length: length.to_string(),
        is_goal: around.goals.contains(&HERE),
    })
}

fn column_and_row(square: usize, board: &Board) -> Point {
    Point::new((square % board.columns) as f64, (square / board.columns) as f64)
}

fn centre(square: usize, board: &Board, handles: &Handles) -> Option<Point> {
    let first_floor = board.squares.iter().position(|&character| character != '#')?;
    let offset = column_and_row(square, board) - column_and_row(first_floor, board);
    Some(*handles.places.first()? + offset * handles.pitch)
}

const EMPTY: &str = ". ";

/// What a move does on a board.
#[derive(Default)]
struct Shift {
    squares: Vec<usize>,
    left: Vec<usize>,
    entered: Vec<usize>,
}

impl Shift {
    /// That of the pieces if any has moved, and otherwise that of the characters.
    fn between(old: &Frame, new: &Frame) -> Shift {
        let only_in = |some: &[usize], others: &[usize]| {
            Vec::from_iter(some.iter().copied().filter(|square| !others.contains(square)))
        };
        let left = only_in(&old.pieces, &new.pieces);
        let entered = only_in(&new.pieces, &old.pieces);
        if !entered.is_empty() {
            return Shift { squares: [&left[..], &entered].concat(), left, entered };
        }
        let Some((before, after)) = old.board.as_ref().zip(new.board.as_ref()) else { return Shift::default() };
        let has_boxes = new.look == Some(Pieces::Boxes);
        if !has_boxes && let Some(shift) = new.changed.iter().find_map(|&at| Shift::of_block(before, after, at)) {
            return shift;
        }
        let is_taken = |board: &Board, square: usize| match has_boxes {
            true => "$*".contains(board.squares[square]),
            false => !EMPTY.contains(board.squares[square]),
        };
        let only_on = |one: &Board, other: &Board| {
            Vec::from_iter(new.changed.iter().copied().filter(|&at| is_taken(one, at) && !is_taken(other, at)))
        };
        let (left, entered) = (only_on(before, after), only_on(after, before));
        Shift { squares: if has_boxes { [&left[..], &entered].concat() } else { new.changed.clone() }, left, entered }
    }

    /// If a letter stands on several squares, and the move slides them all alike, they are one piece.
    fn of_block(before: &Board, after: &Board, square: usize) -> Option<Shift> {
        let letter = Some(before.squares[square]).filter(|letter| !EMPTY.contains(*letter))?;
        let [left, entered] = [before, after]
            .map(|board| Vec::from_iter((0..board.squares.len()).filter(|&at| board.squares[at] == letter)));
        let is_slid = left.len() == entered.len()
            && left.iter().zip(&entered).all(|(from, to)| from + entered[0] == to + left[0]);
        (is_slid && left.len() > 1).then(|| Shift { squares: [&left[..], &entered].concat(), left, entered })
    }

    fn heading(&self, board: &Board) -> Option<Point> {
        let middle = |squares: &[usize]| {
            let sum = squares.iter().map(|&square| column_and_row(square, board)).reduce(|sum, next| sum + next)?;
            Some(sum * (1.0 / squares.len() as f64))
        };
        Some(middle(&self.entered)? - middle(&self.left)?).filter(|heading| heading.length() > 0.0)
    }
}
