//! What the commonest instructions do with the commonest values, where nothing can go wrong.

use std::sync::OnceLock;

use crate::base::limits;
use crate::base::number::Number::Small;
use crate::runtime::code::{Address, Instruction, Operands, Work};
use crate::runtime::functions::shortcuts::Invocation;
use crate::runtime::operators::of_small;
use crate::runtime::puzzle::Expansion;
use crate::runtime::value::Text::Byte;
use crate::runtime::value::Value::{self, Board, Boolean, List, Number, Pair, Text};
use crate::runtime::value::{Shared, copy};
use crate::syntax::ast::{Comparison, Operator};

/// Takes one shortcut after another. Gives the address of the first instruction that needs its whole step.
///
/// It is a function of its own so that all that it works with stays in the processor's registers.
#[inline(never)]
pub(super) fn run(
    code: &[Instruction],
    mut address: usize,
    registers: &mut [Value],
    constants: &[OnceLock<Value>],
    rounds: &mut usize,
    expansion: &mut Option<&mut Expansion>,
) -> usize {
    while let Some(instruction) = code.get(address)
        && let Some(next) = take(instruction, address + 1, registers, constants, rounds, expansion)
    {
        address = next;
    }
    address
}

/// Gives the address to go on from. With `None` it has done nothing.
#[inline(always)]
fn take(
    instruction: &Instruction,
    next: usize,
    registers: &mut [Value],
    constants: &[OnceLock<Value>],
    rounds: &mut usize,
    expansion: &mut Option<&mut Expansion>,
) -> Option<usize> {
    let operands = Operands { registers, constants };
    let jump_if = |holds: bool, target: Address| {
        if holds {
            return Some(target as usize);
        }
        // With a branch here, the processor guesses what comes next, and need not wait for the test.
        std::hint::cold_path();
        Some(next)
    };
    match *instruction {
        Instruction::Copy { to, from } => copy!(operands.get(from) => registers[to.index()]),
        Instruction::Swap { to, from } => registers.swap(to.index(), from.index()),
        Instruction::Arithmetic { operator, to, left, known: Some(right), .. } => {
            let result = of_small(operator, operands.get(left).as_small()?, right.into())?;
            registers[to.index()].set_small(result);
        }
        Instruction::Arithmetic { operator, to, left, right, .. } => match (operands.get(left), operands.get(right)) {
            (&Number(Small(a)), &Number(Small(b))) => registers[to.index()].set_small(of_small(operator, a, b)?),
            (&Pair(a), &Pair(b)) if matches!(operator, Operator::Add | Operator::Subtract) => {
                registers[to.index()].set_pair([of_small(operator, a[0], b[0])?, of_small(operator, a[1], b[1])?]);
            }
            (&Number(Small(times)), &Pair(pair)) if operator == Operator::Multiply => {
                registers[to.index()].set_pair([pair[0].checked_mul(times)?, pair[1].checked_mul(times)?]);
            }
            _ => return None,
        },
        Instruction::Index { to, whole, index } => match (operands.get(whole), operands.get(index)) {
            (List(list), index) => copy!(list.items.get(index.as_offset())? => registers[to.index()]),
            (Board(board), &Pair(cell)) => {
                let square = u8::try_from(board.squares[board.square(cell)?]).ok().filter(u8::is_ascii)?;
                registers[to.index()].set_byte(square);
            }
            (&Pair(pair), index) => {
                let part = *pair.get(index.as_offset())?;
                registers[to.index()].set_small(part);
            }
            (Text(text), index) if text.is_ascii() => {
                let character = *text.as_bytes().get(index.as_offset())?;
                registers[to.index()].set_byte(character);
            }
            _ => return None,
        },
        Instruction::Negate { to, value } => match *operands.get(value) {
            Number(Small(small)) => registers[to.index()].set_small(small.checked_neg()?),
            Pair([down, right]) => registers[to.index()].set_pair([down.checked_neg()?, right.checked_neg()?]),
            _ => return None,
        },
        Instruction::Compare { comparison, to, left, right } => {
            let truth = compared(comparison, operands.get(left), operands.get(right))?;
            registers[to.index()].set(Boolean(truth));
        }
        Instruction::Among { to, item, whole } => {
            let truth = operands.get(whole).holds_at_hand(operands.get(item))?;
            registers[to.index()].set(Boolean(truth));
        }
        Instruction::Not { to, value } => {
            let Boolean(truth) = *operands.get(value) else { return None };
            registers[to.index()].set(Boolean(!truth));
        }
        Instruction::Join { so_far, next, .. } => {
            let Boolean(truth) = registers[next.index()] else { return None };
            let Boolean(whole) = &mut registers[so_far.index()] else { return None };
            *whole = truth;
        }
        Instruction::Choose { condition, .. } if matches!(registers[condition.index()], Boolean(_)) => {}
        Instruction::Pair { to, first, second } => {
            let pair = [operands.get(first).as_small()?, operands.get(second).as_small()?];
            registers[to.index()].set_pair(pair);
        }
        Instruction::Compute { to, ref computation } => {
            let Work::BuiltIn(function) = computation.work else { return None };
            function.shortcut?(&mut Invocation { inputs: &computation.inputs, to, registers, constants })?;
        }
        Instruction::TakeApart { from, ref parts } => {
            let (&Pair(pair), &[first, second]) = (operands.get(from), &parts[..]) else { return None };
            registers[first.index()].set_small(pair[0]);
            registers[second.index()].set_small(pair[1]);
        }
        Instruction::NewList { to } => registers[to.index()].empty_list(),
        Instruction::Append { list, item } => {
            let small = operands.get(item).as_small()?;
            let List(list) = &mut registers[list.index()] else { return None };
            Shared::get_mut(list)?.push_at_hand(small)?;
        }
        Instruction::LetGo { copy, .. } if !registers[copy.index()].is_shared() => {}

        Instruction::Jump { target } => return Some(target as usize),
        Instruction::JumpIf { condition, is, target } => {
            let Boolean(truth) = *operands.get(condition) else { return None };
            return jump_if(truth == is, target);
        }
        Instruction::JumpIfIs { condition, is, target } => {
            let Boolean(truth) = registers[condition.index()] else { return None };
            return jump_if(truth == is, target);
        }
        Instruction::Branch { condition, target, .. } => {
            let Boolean(truth) = registers[condition.index()] else { return None };
            return jump_if(!truth, target);
        }
        Instruction::JumpIfCompared { comparison, left, known: Some(right), is, target, .. } => {
            return jump_if(comparison.allows(operands.get(left).as_small()?.cmp(&right.into())) == is, target);
        }
        Instruction::JumpIfCompared { comparison, left, right, is, target, .. } => {
            return jump_if(compared(comparison, operands.get(left), operands.get(right))? == is, target);
        }
        Instruction::JumpIfAmong { item, whole, is, target } => {
            return jump_if(operands.get(whole).holds_at_hand(operands.get(item))? == is, target);
        }
        Instruction::JumpIfKnown { constant, target } => {
            return jump_if(constants[constant.constant_index()].get().is_some(), target);
        }

        Instruction::BeginRange { cursor, first, last, is_listed, target } if *rounds > 0 => {
            let first = operands.get(first).as_small()?;
            let last = operands.get(last).as_small()?;
            if is_listed && last.saturating_sub(first) >= limits::LIST_ITEMS as i64 {
                return None;
            }
            registers[cursor.index()].set_small(first);
            registers[cursor.next().index()].set_small(last);
            return Some(target as usize);
        }
        Instruction::NextNumber { item, cursor, target } => {
            let [Number(Small(number)), Number(Small(last)), ..] = &mut registers[cursor.index()..] else {
                return None;
            };
            if number <= last {
                *rounds = rounds.checked_sub(1)?;
                let own = std::mem::replace(number, number.checked_add(1)?);
                registers[item.index()].set_small(own);
                return Some(target as usize);
            }
        }
        Instruction::BeginItems { cursor, items, target } if *rounds > 0 => {
            let List(_) = operands.get(items) else { return None };
            registers[cursor.index()].set_small(0);
            return Some(target as usize);
        }
        Instruction::NextItem { item, items, cursor, target } => {
            let List(list) = operands.get(items) else { return None };
            let done = registers[cursor.index()].as_small()?;
            if let Some(value) = list.items.get(done as usize) {
                *rounds = rounds.checked_sub(1)?;
                copy!(value => registers[item.index()]);
                registers[cursor.index()].set_small(done + 1);
                return Some(target as usize);
            }
        }
        Instruction::Repeat { target } => {
            *rounds = rounds.checked_sub(1)?;
            return Some(target as usize);
        }

        Instruction::Move(ref line) => expansion.as_mut()?.add_move_at_hand(line, registers, constants)?,
        Instruction::Goal => expansion.as_mut()?.mark_goal(),
        _ => return None,
    }
    Some(next)
}

#[inline(always)]
fn compared(comparison: Comparison, left: &Value, right: &Value) -> Option<bool> {
    let order = match (left, right) {
        (Number(Small(a)), Number(Small(b))) => a.cmp(b),
        (Pair(a), Pair(b)) if comparison == Comparison::Equal => return Some(a[0] == b[0] && a[1] == b[1]),
        (Pair(a), Pair(b)) => (a[0], a[1]).cmp(&(b[0], b[1])),
        (Text(Byte(a)), Text(Byte(b))) => a.cmp(b),
        _ if comparison == Comparison::Equal => return left.equals_at_hand(right),
        _ => return None,
    };
    Some(comparison.allows(order))
}
