//! What the commonest instructions do with the commonest values, where nothing can go wrong.

use super::Frame;
use crate::base::limits;
use crate::base::number::Number::Small;
use crate::runtime::code::{Address, Instruction};
use crate::runtime::operators::of_small;
use crate::runtime::value::Value::{self, Boolean, List, Number, Pair, Text};
use crate::syntax::ast::{Comparison, Operator};

/// Gives the address to go on from. With `None` it has done nothing, and the instruction needs its whole step.
#[inline(always)]
pub(super) fn take(instruction: &Instruction, address: usize, frame: &mut Frame, rounds: &mut usize) -> Option<usize> {
    let next = address + 1;
    let jump_if = |holds: bool, target: Address| Some(if holds { target as usize } else { next });
    match *instruction {
        Instruction::Copy { to, from } => frame.set(to, frame.get(from).copy()),
        Instruction::Arithmetic { operator, to, left, right } => match (frame.get(left), frame.get(right)) {
            (&Number(Small(a)), &Number(Small(b))) => frame.registers[to.index()].set_small(of_small(operator, a, b)?),
            (&Pair(a), &Pair(b)) if matches!(operator, Operator::Add | Operator::Subtract) => {
                frame.set(to, Pair([of_small(operator, a[0], b[0])?, of_small(operator, a[1], b[1])?]));
            }
            _ => return None,
        },
        Instruction::Index { to, whole, index } => frame.set(to, frame.get(whole).part_at_hand(frame.get(index))?),
        Instruction::Pair { to, first, second } => {
            frame.set(to, Pair([frame.get(first).as_small()?, frame.get(second).as_small()?]));
        }
        Instruction::TakeApart { from, ref parts } => {
            let (&Pair(pair), &[first, second]) = (frame.get(from), &parts[..]) else { return None };
            frame.registers[first.index()].set_small(pair[0]);
            frame.registers[second.index()].set_small(pair[1]);
        }
        Instruction::LetGo { copy, .. } if !frame.registers[copy.index()].is_shared() => {}

        Instruction::Jump { target } => return Some(target as usize),
        Instruction::JumpIf { condition, is, target } => {
            let Boolean(truth) = *frame.get(condition) else { return None };
            return jump_if(truth == is, target);
        }
        Instruction::JumpIfCompared { comparison, left, right, is, target } => {
            return jump_if(compared(comparison, frame.get(left), frame.get(right))? == is, target);
        }
        Instruction::JumpIfAmong { item, whole, is, target } => {
            return jump_if(frame.get(whole).holds_at_hand(frame.get(item))? == is, target);
        }
        Instruction::JumpIfKnown { constant, target } => {
            return jump_if(!matches!(frame.get(constant), Value::Unknown), target);
        }

        Instruction::BeginRange { cursor, first, last, is_listed, target } if *rounds > 0 => {
            let first = frame.get(first).as_small()?;
            let last = frame.get(last).as_small()?;
            if is_listed && last.saturating_sub(first) >= limits::LIST_ITEMS as i64 {
                return None;
            }
            frame.registers[cursor.index()].set_small(first);
            frame.registers[cursor.next().index()].set_small(last);
            return Some(target as usize);
        }
        Instruction::NextNumber { item, cursor, target } => {
            let number = frame.registers[cursor.index()].as_small()?;
            if number <= frame.registers[cursor.next().index()].as_small()? {
                *rounds = rounds.checked_sub(1)?;
                frame.registers[cursor.index()].set_small(number.checked_add(1)?);
                frame.registers[item.index()].set_small(number);
                return Some(target as usize);
            }
        }
        Instruction::BeginItems { cursor, items, target } if *rounds > 0 => {
            let List(_) = frame.get(items) else { return None };
            frame.registers[cursor.index()].set_small(0);
            return Some(target as usize);
        }
        Instruction::NextItem { item, items, cursor, target } => {
            let List(list) = frame.get(items) else { return None };
            let done = frame.registers[cursor.index()].as_small()?;
            if let Some(value) = list.items.get(done as usize) {
                *rounds = rounds.checked_sub(1)?;
                frame.set(item, value.copy());
                frame.registers[cursor.index()].set_small(done + 1);
                return Some(target as usize);
            }
        }
        Instruction::Repeat { target } => {
            *rounds = rounds.checked_sub(1)?;
            return Some(target as usize);
        }
        _ => return None,
    }
    Some(next)
}

#[inline(always)]
fn compared(comparison: Comparison, left: &Value, right: &Value) -> Option<bool> {
    let order = match (left, right) {
        (Number(Small(a)), Number(Small(b))) => a.cmp(b),
        (Pair(a), Pair(b)) => (a[0], a[1]).cmp(&(b[0], b[1])),
        (Text(a), Text(b)) => a.only_byte()?.cmp(&b.only_byte()?),
        _ => return None,
    };
    Some(comparison.allows(order))
}
