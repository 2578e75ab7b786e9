//! The puzzles whose pieces move on a board.

use std::sync::Arc;

use super::MOVING;
use crate::base::source::{Span, composed};
use crate::formats::levels::Level;
use crate::runtime::functions::Arguments;
use crate::runtime::puzzle::Appearance;
use crate::runtime::value::{Value, board};
use crate::runtime::{Outcome, Placed, Stop, World};

/// A call of one of them.
pub(in crate::runtime) fn puzzle(world: &mut World, given: &Arguments) -> Outcome<Value> {
    let boards = (0..given.count()).map(|index| as_board(given.value(index), world).at(given.span(index)));
    let boards = boards.collect::<Outcome<_>>()?;
    let span = given.span(0).to(given.span(given.count() - 1));
    made(world, given.function.map_or("", |function| function.name), boards, span)
}

/// One of a file's.
pub(crate) fn level(world: &mut World, Level { rows, span }: &Level) -> Outcome<Value> {
    let board = as_board(&Value::text(rows), world).at(*span)?;
    made(world, "sokoban", vec![board], *span)
}

fn as_board(value: &Value, world: &World) -> Outcome<Value> {
    match value {
        Value::Board(_) => Ok(value.clone()),
        Value::Text(text) => Ok(Value::Board(Arc::new(board::read(&composed(text), world.budget)?))),
        other => Err(other.is_not("a text or a board").into()),
    }
}

fn made(world: &mut World, name: &str, boards: Vec<Value>, span: Span) -> Outcome<Value> {
    let (script, pieces) = MOVING.into_iter().find(|(script, _)| script.name == name).ok_or(Stop::Unknown)?;
    let wanted = if let Some(Value::Board(goal)) = boards.get(1) { Some(goal.clone()) } else { None };
    let Value::Puzzle(puzzle) = script.call(world, name, boards, span)? else { return Err(Stop::Unknown) };
    Ok(puzzle.looking(Appearance { pieces: Some(pieces), wanted, ..Appearance::default() }))
}
