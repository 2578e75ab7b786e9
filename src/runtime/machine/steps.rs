//! What each instruction does, whatever the values.

use std::borrow::Cow;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{Flow, Frame, Machine};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::base::wording::counted;
use crate::runtime::code::{
    Address, Callback, Closure, Instruction, Move, Operand, Operands, Part, Register, Routine, Source,
};
use crate::runtime::scope::next_rank;
use crate::runtime::site::Site;
use crate::runtime::value::{Shared, Value};
use crate::runtime::{Outcome, Placed, Stop, import, operators, unknowns};
use crate::syntax::ast::{Comparison, Operator};

impl Machine<'_, '_> {
    #[inline]
    pub(super) fn step(&mut self, instruction: &Instruction, address: usize, frame: &mut Frame) -> Outcome<Flow> {
        let origin = frame.origin(address);
        let [first_span, second_span] = origin.sides;
        let jump_if = |holds: bool, target: Address| Ok(if holds { Flow::Jump(target as usize) } else { Flow::Next });
        match *instruction {
            Instruction::Declare { to, from, .. } => {
                let value = frame.consume(from, address);
                frame.set(to, value);
            }
            Instruction::Rank { to } => frame.set(to, Value::small(next_rank())),
            Instruction::Demote { value, .. } if frame.registers[value.index()].may_be_maze() => {}
            Instruction::Demote { rank, .. } => frame.set(rank, Value::NOTHING),

            Instruction::Arithmetic { operator, to, left, right, .. } => {
                self.arithmetic(operator, to, [left, right], address, frame)?;
            }
            Instruction::Index { to, whole, index } => {
                let whole = self.settled(frame.get(whole), first_span)?;
                let index = self.settled(frame.get(index), second_span)?;
                let part = whole.part(&index).at(if whole.has_parts() { second_span } else { first_span })?;
                self.meter().tick(index.weight() + whole.steps_to_index())?;
                frame.set(to, part);
            }
            Instruction::Pair { to, first, second } => {
                let first = self.kept(frame.get(first), first_span)?.into_owned();
                let second = self.kept(frame.get(second), second_span)?.into_owned();
                frame.set(to, Value::tuple(vec![first, second])?);
            }
            Instruction::Negate { to, value } => {
                let negated = operators::negated(&*self.settled(frame.get(value), origin.span)?)?;
                self.meter().tick(negated.weight())?;
                frame.set(to, negated);
            }
            Instruction::Compare { comparison, to, left, right } => {
                let left = self.settled(frame.get(left), first_span)?;
                let right = self.settled(frame.get(right), second_span)?;
                self.meter().tick(left.weight())?;
                let truth = match left.is_formula() || right.is_formula() {
                    true => unknowns::compare(comparison, &left, &right)?,
                    false => Value::Boolean(operators::compare(comparison, &left, &right)?),
                };
                frame.set(to, truth);
            }
            Instruction::Among { to, item, whole } => {
                let item = self.settled(frame.get(item), first_span)?;
                let whole = self.settled(frame.get(whole), second_span)?;
                self.meter().tick(whole.weight())?;
                let truth = if item.is_formula() {
                    unknowns::among(&item, &whole)?
                } else {
                    Value::Boolean(whole.holds(&item)?)
                };
                frame.set(to, truth);
            }
            Instruction::Not { to, value } => {
                let value = self.settled(frame.get(value), origin.span)?.into_owned();
                frame.set(to, unknowns::not(value)?);
            }
            Instruction::Join { so_far, next, is_any } => {
                let next = self.settled(frame.get(next.into()), origin.span)?.into_owned();
                let first = frame.registers[so_far.index()].take();
                if let Value::Formula(first) = &first {
                    self.meter().tick(first.breadth())?;
                }
                frame.set(so_far, unknowns::joined(first, next, is_any)?);
            }
            Instruction::Choose { to, condition, then } => {
                let [condition, then, otherwise] = [condition, then, to]
                    .map(|part| self.settled(frame.get(part.into()), origin.span).map(Cow::into_owned));
                frame.set(to, unknowns::choice(condition?.into_condition()?, then?, otherwise?)?);
            }
            Instruction::Compute { to, ref computation } => self.compute(to, computation, frame)?,
            Instruction::Append { list, item } => self.append(list, item, address, frame)?,
            Instruction::TakeApart { from, ref parts } => {
                let whole = self.settled(frame.get(from), origin.span)?.into_owned();
                take_apart(&whole, parts, frame)?;
            }
            Instruction::Change { ref part, value } => self.change(part, value, address, frame)?,
            Instruction::LetGo { ref part, .. } => let_go(part, address, frame),

            Instruction::JumpIf { condition, is, target } => {
                return jump_if(self.settled(frame.get(condition), origin.span)?.as_boolean()? == is, target);
            }
            // Their shortcuts take `true` and `false`.
            Instruction::JumpIfIs { condition, .. } | Instruction::Branch { condition, .. } => {
                self.settled(frame.get(condition.into()), origin.span)?.into_owned().into_condition()?;
                if let Instruction::Branch { kept, aside, .. } = *instruction {
                    frame.set(aside, frame.get(kept.into()).copy());
                }
            }
            Instruction::JumpIfCompared { comparison, left, right, is, target, .. } => {
                return jump_if(self.compare(comparison, [left, right], origin.sides, frame)? == is, target);
            }
            Instruction::JumpIfAmong { item, whole, is, target } => {
                let item = self.settled(frame.get(item), first_span)?;
                let whole = self.settled(frame.get(whole), second_span)?;
                self.meter().tick(whole.weight())?;
                return jump_if(whole.holds(&item)? == is, target);
            }
            Instruction::Remember { constant, from } => match frame.registers[from.index()].take() {
                Value::Unknown => {}
                value => _ = frame.closure.constants[constant.constant_index()].set(value),
            },

            Instruction::BeginRange { cursor, first, last, is_listed, target } => {
                let total = self.begin_range(cursor, [first, last], is_listed, origin.sides, frame)?;
                return Ok(self.begin_loop(address, target, Some(total), frame));
            }
            Instruction::BeginItems { cursor, items, target } => {
                let total = self.begin_items(cursor, items, origin.span, frame)?;
                return Ok(self.begin_loop(address, target, Some(total), frame));
            }
            Instruction::BeginRepeat { target } => return Ok(self.begin_loop(address, target, None, frame)),
            Instruction::NextNumber { item, cursor, target } => {
                return jump_if(self.next_number(item, cursor, address, frame)?, target);
            }
            Instruction::NextItem { item, items, cursor, target } => {
                return jump_if(self.next_item(item, items, cursor, address, frame)?, target);
            }
            Instruction::Repeat { target } => {
                self.go_round(address, frame)?;
                return Ok(Flow::Jump(target as usize));
            }

            Instruction::Close { to, ref routine } => frame.set(to, Value::Function(close(routine, frame)?)),
            Instruction::Return { value } => return Ok(Flow::Return(frame.consume(value, address))),
            Instruction::Move(ref line) => self.make_move(line, frame)?,
            // Its shortcut fails only where no puzzle is being unfolded.
            Instruction::Goal => return Err(Stop::Unknown),
            Instruction::Callback { to, ref callback } => self.call_back(to, callback, address, frame)?,
            Instruction::Import { to, ref import } => {
                self.leave_finished_loops(address, frame);
                let jump = import::rest_of_block(self.world()?, import, frame.registers)?;
                frame.set(to, jump);
            }
            Instruction::Fail { ref error, .. } => return Err(error.clone().into()),

            Instruction::Call { .. }
            | Instruction::Copy { .. }
            | Instruction::Jump { .. }
            | Instruction::JumpIfKnown { .. }
            | Instruction::NewList { .. }
            | Instruction::Swap { .. } => unreachable!("these are done before they come here"),
        }
        Ok(Flow::Next)
    }

    fn arithmetic(
        &mut self,
        operator: Operator,
        to: Register,
        [left, right]: [Operand; 2],
        address: usize,
        frame: &mut Frame,
    ) -> Outcome<()> {
        let sides = frame.origin(address).sides;
        let right = frame.consume(right, address);
        let mut left =
            if left == to.into() { frame.registers[to.index()].take() } else { frame.consume(left, address) };
        if !left.is_settled() {
            left = self.settled(&left, sides[0])?.into_owned();
        }
        if left.is_shared() {
            frame.release_dead(address);
        }
        let right = self.settled(&right, sides[1])?;
        frame.set(to, operators::arithmetic(operator, left, &right, sides, self.meter())?);
        Ok(())
    }

    fn compare(
        &mut self,
        comparison: Comparison,
        sides: [Operand; 2],
        spans: [Span; 2],
        frame: &Frame,
    ) -> Outcome<bool> {
        let left = self.settled(frame.get(sides[0]), spans[0])?;
        let right = self.settled(frame.get(sides[1]), spans[1])?;
        self.meter().tick(left.weight())?;
        Ok(operators::compare(comparison, &left, &right)?)
    }

    fn change(&mut self, part: &Part, value: Operand, address: usize, frame: &mut Frame) -> Outcome<()> {
        let span = frame.origin(address).span;
        let mut path = SmallVec::<[Value; 2]>::new();
        for &index in &part.indexes {
            path.push(self.settled(frame.get(index), span)?.into_owned());
        }
        let mut value = frame.consume(value, address);
        if !value.is_settled() {
            value = self.settled(&value, span)?.into_owned();
        }
        let variable = part.variable.index();
        if !frame.registers[variable].is_settled() {
            frame.registers[variable] = self.settled(&frame.registers[variable], span)?.into_owned();
        }
        if path.len() > 1 || frame.registers[variable].is_shared() {
            frame.release_dead(address);
        }
        let whole = &mut frame.registers[variable];
        self.meter().tick(whole.steps_to_change(&path))?;
        Ok(whole.swap_part(&path, &mut value)?)
    }

    fn append(&mut self, list: Register, item: Operand, address: usize, frame: &mut Frame) -> Outcome<()> {
        let mut item = frame.consume(item, address);
        if !item.is_settled() {
            item = self.kept(&item, frame.origin(address).sides[0])?.into_owned();
        }
        let Value::List(list) = &mut frame.registers[list.index()] else { return Err(Stop::Unknown) };
        Ok(Shared::make_mut(list).push(item, self.meter().budget)?)
    }

    fn make_move(&mut self, line: &Move, frame: &mut Frame) -> Outcome<()> {
        let Frame { closure, registers, expansion: Some(expansion), .. } = frame else { return Err(Stop::Unknown) };
        let operands = Operands { registers, constants: &closure.constants };
        let size =
            self.with_arguments(&line.inputs, operands, None, |_, given| expansion.add_move(line, given, registers))?;
        Ok(self.meter().tick(4 + size)?)
    }

    pub(super) fn call_back(
        &mut self,
        to: Register,
        callback: &Callback,
        address: usize,
        frame: &mut Frame,
    ) -> Outcome<()> {
        self.leave_finished_loops(address, frame);
        let mut site = Site {
            world: self.world()?,
            callback,
            operands: Operands { registers: frame.registers, constants: &frame.closure.constants },
            declaring: frame.unfinished.name(),
        };
        let value = (callback.work)(&mut site, &mut frame.unfinished)?;
        self.meter().tick(10 + value.weight())?;
        frame.set(to, value);
        Ok(())
    }
}

pub(super) fn close(routine: &Arc<Routine>, frame: &Frame) -> Outcome<Arc<Closure>> {
    let capture = |source| match source {
        Source::Operand(operand) => frame.get(operand).clone(),
        Source::Itself => Value::Function(frame.closure.clone()),
    };
    Ok(Arc::new(Closure::new(routine.clone(), capture)?))
}

fn take_apart(whole: &Value, parts: &[Register], frame: &mut Frame) -> Result<(), Diagnostic> {
    let not_one = || whole.is_not("a tuple or list").with_help("names in parentheses take a value apart");
    let items = whole.members().ok_or_else(not_one)?;
    if items.len() != parts.len() {
        let size = counted(items.len(), "item");
        let message = format!("a {} of {size} cannot be taken apart into {}", whole.type_name(), parts.len());
        return Err(Diagnostic::new(Code::BadValue, message).with_help("write one name for each item"));
    }
    for (&part, item) in parts.iter().zip(&*items) {
        frame.set(part, item.copy());
    }
    Ok(())
}

fn let_go(part: &Part, address: usize, frame: &mut Frame) {
    let path = SmallVec::<[Value; 2]>::from_iter(part.indexes.iter().map(|&index| frame.get(index).clone()));
    frame.release_dead(address);
    frame.registers[part.variable.index()].let_go(&path);
}
