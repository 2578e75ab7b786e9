//! What the functions that a puzzle's rules call most do with the commonest values, where nothing can go wrong.

use std::sync::OnceLock;

use smallvec::SmallVec;

use super::boards::FOUR_HEADINGS;
use crate::runtime::code::{Input, Operands, Register};
use crate::runtime::value::{FEW, Value};

/// Gives what its function would. With `None` it has done nothing.
pub(in crate::runtime) type Shortcut = fn(&mut Invocation) -> Option<()>;

pub(in crate::runtime) struct Invocation<'a> {
    pub inputs: &'a [Input],
    pub to: Register,
    pub registers: &'a mut [Value],
    pub constants: &'a [OnceLock<Value>],
}

impl Invocation<'_> {
    /// The arguments, if there are just so many.
    #[inline(always)]
    fn arguments<const N: usize>(&self) -> Option<[&Value; N]> {
        let operands = Operands { registers: self.registers, constants: self.constants };
        let inputs = <&[Input; N]>::try_from(self.inputs).ok()?;
        Some(std::array::from_fn(|index| operands.get(inputs[index].operand)))
    }

    #[inline(always)]
    fn result(&mut self) -> &mut Value {
        &mut self.registers[self.to.index()]
    }

    #[inline(always)]
    fn give_small(&mut self, number: i64) -> Option<()> {
        self.result().set_small(number);
        Some(())
    }
}

pub(super) fn abs(call: &mut Invocation) -> Option<()> {
    let [number] = call.arguments()?;
    call.give_small(number.as_small()?.checked_abs()?)
}

/// `min` and `max`.
#[inline(always)]
pub(super) fn of_two(call: &mut Invocation, choose: fn(i64, i64) -> i64) -> Option<()> {
    let [first, second] = call.arguments()?;
    call.give_small(choose(first.as_small()?, second.as_small()?))
}

pub(super) fn number(call: &mut Invocation) -> Option<()> {
    let [text] = call.arguments()?;
    call.give_small(char::from(text.as_byte()?).to_digit(10)?.into())
}

pub(super) fn code(call: &mut Invocation) -> Option<()> {
    let [text] = call.arguments()?;
    call.give_small(text.as_byte()?.into())
}

/// `lower` and `upper`.
#[inline(always)]
pub(super) fn recased(call: &mut Invocation, recase: fn(&u8) -> u8) -> Option<()> {
    let [text] = call.arguments()?;
    let character = recase(&text.as_byte()?);
    call.result().set_byte(character);
    Some(())
}

pub(super) fn len(call: &mut Invocation) -> Option<()> {
    let size = match call.arguments()? {
        [Value::List(list)] => list.items.len(),
        [Value::Text(text)] if text.is_ascii() => text.len(),
        _ => return None,
    };
    call.give_small(size as i64)
}

pub(super) fn find(call: &mut Invocation) -> Option<()> {
    match call.arguments()? {
        [Value::List(list), wanted] if list.items.len() <= FEW => {
            let offset = list.find_at_hand(wanted, 0).filter(|&offset| offset < list.items.len())?;
            call.give_small(offset as i64 + 1)
        }
        [Value::Board(board), wanted] if board.squares.len() <= FEW => {
            let wanted = char::from(wanted.as_byte()?);
            let cell = board.cell(board.squares.iter().position(|&square| square == wanted)?);
            call.result().set_pair(cell);
            Some(())
        }
        _ => None,
    }
}

pub(super) fn find_all(call: &mut Invocation) -> Option<()> {
    let [Value::Board(board), wanted] = call.arguments()? else { return None };
    let wanted = char::from(wanted.as_byte().filter(|_| board.squares.len() <= 8 * FEW)?);
    let mut cells = SmallVec::<[[i64; 2]; FEW]>::new();
    for (square, _) in board.squares.iter().enumerate().filter(|&(_, &own)| own == wanted) {
        cells.push(board.cell(square));
    }
    call.result().set_cells(&cells);
    Some(())
}

pub(super) fn around(call: &mut Invocation) -> Option<()> {
    let [Value::Board(board), &Value::Pair([row, column])] = call.arguments()? else { return None };
    let mut cells = [[0; 2]; FOUR_HEADINGS.len()];
    let mut count = 0;
    for [down, right] in FOUR_HEADINGS {
        cells[count] = [row.checked_add(down)?, column.checked_add(right)?];
        count += usize::from(board.square(cells[count]).is_some());
    }
    call.result().set_cells(&cells[..count]);
    Some(())
}

pub(super) fn distance(call: &mut Invocation) -> Option<()> {
    let [&Value::Pair(one), &Value::Pair(other)] = call.arguments()? else { return None };
    call.give_small(one[0].abs_diff(other[0]).checked_add(one[1].abs_diff(other[1]))?.try_into().ok()?)
}
