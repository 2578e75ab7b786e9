//! The functions of boards and headings.

use std::sync::Arc;

use super::Arguments;
use crate::base::budget::Meter;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::runtime::Outcome;
use crate::runtime::value::{self, Value};

// Clockwise from up.
pub(super) const FOUR_HEADINGS: [[i64; 2]; 4] = [[-1, 0], [0, 1], [1, 0], [0, -1]];
const EIGHT_HEADINGS: [[i64; 2]; 8] = [[-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1]];

pub(super) fn board(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let text = crate::base::source::composed(given.read(0, Value::as_text)?);
    meter.tick(text.len())?;
    Ok(Value::Board(Arc::new(value::board::read(&text, meter.budget)?)))
}

#[inline]
fn headings(count: &Value) -> Result<&'static [[i64; 2]], Diagnostic> {
    match count.as_small() {
        Some(4) => Ok(&FOUR_HEADINGS),
        Some(8) => Ok(&EIGHT_HEADINGS),
        _ => Err(Diagnostic::new(Code::BadValue, format!("there are 4 headings or 8, not {}", count.abridged()))
            .with_help("8 takes in the diagonal ones")),
    }
}

pub(super) fn compass(given: &Arguments, _: &mut Meter) -> Outcome<Value> {
    Ok(Value::unchecked_list(given.read(0, headings)?.iter().copied().map(Value::Pair).collect()))
}

pub(super) fn around(given: &Arguments, _: &mut Meter) -> Outcome<Value> {
    let [rows, columns] = given.read(0, |value| match value {
        Value::Clues(clues) => Ok([clues.rows, clues.columns]),
        _ => value.as_board().map(|board| [board.rows, board.columns]),
    })?;
    let cell = given.read(1, Value::as_cell)?;
    let headings = given.read_or_default(2, headings)?;
    let mut cells = Vec::with_capacity(headings.len());
    if let Some([row, column]) = cell {
        for [down, right] in headings {
            let beside = [row.saturating_add(*down), column.saturating_add(*right)];
            if (1..=rows as i64).contains(&beside[0]) && (1..=columns as i64).contains(&beside[1]) {
                cells.push(Value::Pair(beside));
            }
        }
    }
    Ok(Value::unchecked_list(cells))
}

/// A quarter turn.
pub(super) fn turned(given: &Arguments, is_right: bool) -> Outcome<Value> {
    given.read(0, |heading| match heading.members().as_deref() {
        Some([Value::Number(down), Value::Number(along)]) if !matches!(heading, Value::List(_)) => {
            let turned = if is_right { [along.clone(), down.negated()] } else { [along.negated(), down.clone()] };
            Value::tuple(turned.map(Value::Number).into())
        }
        _ => Err(heading
            .is_not("a heading")
            .with_help("a heading is a tuple of rows down and columns right, such as `(-1, 0)` for up")),
    })
}

pub(super) fn distance(given: &Arguments, _: &mut Meter) -> Outcome<Value> {
    let parts = |cell: &Value| match cell.members().as_deref() {
        Some([Value::Number(row), Value::Number(column)]) if !matches!(cell, Value::List(_)) => {
            Ok([row.clone(), column.clone()])
        }
        _ => Err(cell.is_not("a cell").with_help("a cell is a tuple of row and column, such as `(2, 3)`")),
    };
    let [one, other] = [given.read(0, parts)?, given.read(1, parts)?];
    let apart = |part: usize| one[part].plus(&other[part].negated()).map(|difference| difference.abs());
    Ok(Value::Number(apart(0)?.plus(&apart(1)?)?))
}

pub(super) fn flood(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let board = given.read(0, Value::as_board)?;
    let first = given.read(1, |cell| cell.as_square_of(board))?;
    let through = given.read(2, Value::as_text)?;
    let in_ascii = through.bytes().filter(u8::is_ascii).fold(0u128, |bits, byte| bits | 1 << byte);
    let is_open =
        |square: char| if square.is_ascii() { in_ascii >> (square as u8) & 1 == 1 } else { through.contains(square) };
    let ink = given.read(3, Value::as_character)?;
    meter.tick(board.squares.len() * (1 + through.len() / 8))?;
    meter.budget.reserve(board.squares.len() * (1 + size_of::<char>()))?;
    Ok(Value::Board(Arc::new(board.flooded(first, is_open, ink))))
}
