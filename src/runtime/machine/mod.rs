//! Runs routines.
//!
//! `steps` says what each instruction does. `shortcuts` does the same sooner for the commonest values. `rehearsal` goes
//! on where a value is unknown or wrong, and `laps` decides when a loop has gone on too long.

mod calls;
mod laps;
mod loops;
mod rehearsal;
mod shortcuts;
mod steps;

use std::borrow::Cow;
use std::sync::Arc;

use super::code::{Closure, Instruction, Operand, Operands, Origin, Register};
use super::puzzle::Expansion;
use super::site::Unfinished;
use super::value::Value;
use super::{Mode, Outcome, Placed, Stop, World};
use crate::base::budget::Meter;
use crate::base::source::Span;
pub(super) use laps::{Patience, as_endless_loop, is_out_of_patience};

pub(super) struct Machine<'m, 'w> {
    reach: Reach<'m, 'w>,
    /// How many more rounds of loops, and calls, may pass unseen by the meter. In a check there are none.
    unseen_rounds: usize,
    /// Registers that calls have finished with.
    spare: Vec<Vec<Value>>,
}

enum Reach<'m, 'w> {
    World(&'m mut World<'w>),
    /// On another thread, where only pure closures run.
    Alone {
        meter: Meter<'w>,
        calls: usize,
    },
}

/// One run of a routine.
struct Frame<'f> {
    closure: &'f Arc<Closure>,
    registers: &'f mut [Value],
    unfinished: Unfinished,
    /// Takes the moves and goals, if these are the rules of a puzzle.
    expansion: Option<&'f mut Expansion>,
    /// How many of the world's laps belong to the routines around it.
    outer_laps: usize,
}

/// What follows an instruction.
enum Flow {
    Next,
    Jump(usize),
    Return(Value),
}

impl<'f> Frame<'f> {
    fn new(closure: &'f Arc<Closure>, registers: &'f mut [Value], outer_laps: usize) -> Frame<'f> {
        Frame { closure, registers, unfinished: Unfinished::Nothing, expansion: None, outer_laps }
    }

    #[inline(always)]
    fn operands(&self) -> Operands<'_> {
        Operands { registers: self.registers, constants: &self.closure.constants }
    }

    #[inline(always)]
    fn get(&self, operand: Operand) -> &Value {
        self.operands().get(operand)
    }

    #[inline(always)]
    fn set(&mut self, to: Register, value: Value) {
        self.registers[to.index()].set(value);
    }

    #[inline]
    fn origin(&self, address: usize) -> &'f Origin {
        &self.closure.routine.origins[address]
    }

    /// The value itself if the instruction at `address` is the last to need it, and otherwise a copy.
    #[inline]
    fn consume(&mut self, operand: Operand, address: usize) -> Value {
        match operand.as_register().filter(|&register| register >= self.origin(address).first_dead) {
            Some(register) => self.registers[register.index()].take(),
            None => self.get(operand).copy(),
        }
    }

    /// Empties the registers that are no longer needed, since one may share a value that is about to be changed.
    fn release_dead(&mut self, address: usize) {
        let first_dead = self.origin(address).first_dead;
        // A long list that is written out leaves thousands. To miss one costs only a copy.
        const MOST: usize = 256;
        for register in self.registers[first_dead.index()..].iter_mut().take(MOST) {
            register.set(Value::NOTHING);
        }
    }
}

/// A value as one that can be computed with: a puzzle is unfolded, and a list that was put off is made.
pub(super) fn settled<'v>(value: &'v Value, world: &mut World) -> Outcome<Cow<'v, Value>> {
    match value {
        Value::Puzzle(folded) => folded.unfolded(world).map(Cow::Owned),
        _ => settled_alone(value, &world.meter),
    }
}

fn settled_alone<'v>(value: &'v Value, meter: &Meter) -> Outcome<Cow<'v, Value>> {
    match value {
        Value::Unknown | Value::Puzzle(_) => Err(Stop::Unknown),
        Value::Names(_) => Ok(Cow::Owned(value.clone().made(meter.budget)?)),
        _ => Ok(Cow::Borrowed(value)),
    }
}

impl<'m, 'w> Machine<'m, 'w> {
    pub fn new(world: &'m mut World<'w>) -> Self {
        let unseen_rounds = if world.mode == Mode::Check { 0 } else { laps::UNSEEN_ROUNDS };
        Machine { reach: Reach::World(world), unseen_rounds, spare: Vec::new() }
    }

    pub fn alone(meter: Meter<'w>, calls: usize) -> Self {
        Machine { reach: Reach::Alone { meter, calls }, unseen_rounds: laps::UNSEEN_ROUNDS, spare: Vec::new() }
    }

    #[inline]
    fn meter(&mut self) -> &mut Meter<'w> {
        match &mut self.reach {
            Reach::World(world) => &mut world.meter,
            Reach::Alone { meter, .. } => meter,
        }
    }

    #[inline]
    pub fn world(&mut self) -> Outcome<&mut World<'w>> {
        match &mut self.reach {
            Reach::World(world) => Ok(world),
            Reach::Alone { .. } => Err(Stop::Unknown),
        }
    }

    #[inline]
    fn settled<'v>(&mut self, value: &'v Value, span: Span) -> Outcome<Cow<'v, Value>> {
        match &mut self.reach {
            _ if value.is_settled() => Ok(Cow::Borrowed(value)),
            Reach::World(world) => settled(value, world).at(span),
            Reach::Alone { meter, .. } => settled_alone(value, meter).at(span),
        }
    }

    /// As [`Machine::settled`], for a value that is only to be kept or printed.
    fn kept<'v>(&mut self, value: &'v Value, span: Span) -> Outcome<Cow<'v, Value>> {
        match value {
            Value::Puzzle(puzzle) if puzzle.is_of_library() => Ok(Cow::Borrowed(value)),
            _ => self.settled(value, span),
        }
    }

    /// Gives the value of the `Return` that ended it, if one did.
    pub fn run_statement(&mut self, closure: &Arc<Closure>, registers: &mut [Value]) -> Outcome<Option<Value>> {
        let mut frame = Frame::new(closure, registers, self.laps());
        if self.world()?.mode == Mode::Preview {
            return self.preview(&mut frame, 0..closure.routine.code.len()).map(|()| None);
        }
        self.run(&mut frame)
    }

    /// For a function of the library, which always comes to a `return`.
    pub fn run_function(&mut self, function: &Arc<Closure>, mut arguments: Vec<Value>) -> Outcome<Value> {
        arguments.resize_with(function.routine.registers, || Value::NOTHING);
        self.world()?.calls += 1;
        let outcome = super::with_stack(|| self.run(&mut Frame::new(function, &mut arguments, self.laps())));
        self.world()?.calls -= 1;
        outcome?.ok_or(Stop::Unknown)
    }

    /// Runs a puzzle's rules, whose first registers hold a position. Those of a promise give a value.
    #[inline]
    pub fn run_rules(
        &mut self,
        rules: &Arc<Closure>,
        registers: &mut [Value],
        to: &mut Expansion,
    ) -> Outcome<Option<Value>> {
        self.meter().tick(10 + 4 * to.position().len())?;
        let mut frame = Frame::new(rules, registers, self.laps());
        frame.expansion = Some(to);
        self.run(&mut frame)
    }

    fn run(&mut self, frame: &mut Frame) -> Outcome<Option<Value>> {
        let code = &frame.closure.routine.code[..];
        let mut address = 0;
        let outcome = loop {
            let Frame { closure, registers, expansion, .. } = frame;
            address = shortcuts::run(code, address, registers, &closure.constants, &mut self.unseen_rounds, expansion);
            let Some(instruction) = code.get(address) else { break Ok(None) };
            // A browser's stack is small, so a call does not keep the large frame of `step` on it.
            let flow = match *instruction {
                Instruction::Call { to, ref call } => self.call(to, call, address, frame).map(|()| Flow::Next),
                _ => self.step(instruction, address, frame),
            };
            match flow.or_else(|stop| self.recover(stop, address, frame)) {
                Ok(Flow::Next) => address += 1,
                Ok(Flow::Jump(target)) => address = target,
                Ok(Flow::Return(value)) => break Ok(Some(value)),
                Err(stop) => break Err(stop),
            }
        };
        self.keep_laps(frame.outer_laps);
        outcome
    }
}
