//! Going on where an instruction has no value: what it would have changed is unknown, and what may or may not follow it
//! is previewed.

use std::ops::Range;

use super::{Flow, Frame, Machine, calls, steps};
use crate::runtime::code::{Computation, Instruction, Work};
use crate::runtime::value::Value;
use crate::runtime::{Mode, Outcome, Stop, import, with_stack};

impl Machine<'_, '_> {
    /// Fails unless the mode lets the routine go on.
    #[cold]
    pub(super) fn recover(&mut self, stop: Stop, address: usize, frame: &mut Frame) -> Outcome<Flow> {
        let stop = stop.at(frame.origin(address).span);
        let Ok(world) = self.world() else { return Err(stop) };
        world.go_on_after(stop)?;
        let code = &frame.closure.routine.code;
        if code[address].target().is_none() {
            forget(&code[address], frame);
            return Ok(Flow::Next);
        }
        let doubtful = in_doubt(code, address);
        let instructions = &code[doubtful.clone()];
        let forget_all = |frame: &mut Frame| {
            for instruction in instructions {
                forget(instruction, frame);
            }
        };
        forget_all(frame);
        frame.unfinished.give_up();
        let mode = std::mem::replace(&mut self.world()?.mode, Mode::Preview);
        let previewed = self.preview(frame, doubtful.clone());
        self.world()?.mode = mode;
        previewed?;
        forget_all(frame);
        let may_return = instructions.iter().any(|instruction| matches!(instruction, Instruction::Return { .. }));
        Ok(if may_return { Flow::Return(Value::Unknown) } else { Flow::Jump(doubtful.end) })
    }

    /// Visits each instruction once, and does only those that compute nothing.
    pub(super) fn preview(&mut self, frame: &mut Frame, addresses: Range<usize>) -> Outcome<()> {
        for address in addresses {
            let instruction = &frame.closure.routine.code[address];
            if let Err(stop) = self.preview_step(instruction, address, frame) {
                self.world()?.go_on_after(stop.at(frame.origin(address).span))?;
                forget(instruction, frame);
            }
        }
        Ok(())
    }

    fn preview_step(&mut self, instruction: &Instruction, address: usize, frame: &mut Frame) -> Outcome<()> {
        match *instruction {
            Instruction::Callback { .. }
            | Instruction::Declare { is_steady: true, .. }
            | Instruction::Rank { .. }
            | Instruction::Demote { .. }
            | Instruction::Fail { .. } => return self.step(instruction, address, frame).map(drop),
            Instruction::Close { to, ref routine } => {
                let closure = steps::close(routine, frame)?;
                let mut registers = vec![Value::Unknown; routine.registers];
                with_stack(|| self.preview(&mut Frame::new(&closure, &mut registers, 0), 0..routine.code.len()))?;
                frame.set(to, Value::Function(closure));
                return Ok(());
            }
            Instruction::Call { ref call, .. } => drop(calls::callee(call, frame)?),
            Instruction::Compute { ref computation, .. } => {
                if let Computation { inputs, work: Work::BuiltIn(function) } = &**computation {
                    function.admit_plain(inputs, frame.operands())?;
                }
            }
            Instruction::Import { ref import, .. } => {
                drop(import::rest_of_block(self.world()?, import, frame.registers)?)
            }
            Instruction::JumpIfKnown { .. } => {}
            _ if instruction.target().is_some() => frame.unfinished.give_up(),
            _ => {}
        }
        Err(Stop::Unknown)
    }
}

fn forget(instruction: &Instruction, frame: &mut Frame) {
    for register in instruction.written() {
        frame.set(register, Value::Unknown);
    }
    if let (Instruction::Move(_) | Instruction::Goal, Some(expansion)) = (instruction, &mut frame.expansion) {
        expansion.is_unknown = true;
    }
}

/// The instructions that may or may not be done, if it is not known which way the one at `address` goes. Whichever it
/// does, the routine comes out at their end.
fn in_doubt(code: &[Instruction], address: usize) -> Range<usize> {
    let mut doubtful = address..address + 1;
    let mut seen = address..address;
    while seen != doubtful {
        let unseen = (doubtful.start..seen.start).chain(seen.end..doubtful.end);
        seen = doubtful.clone();
        for instruction in unseen.map(|address| &code[address]) {
            let Some(target) = instruction.target().map(|target| target as usize) else { continue };
            let after = if instruction.begins_loop() { target + 1 } else { target };
            doubtful = doubtful.start.min(target)..doubtful.end.max(after);
        }
    }
    doubtful
}
