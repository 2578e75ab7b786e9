//! Calls of operators, built-in functions, and the script's own functions and families.

use std::borrow::Cow;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{Frame, Machine, Reach};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::help::Help;
use crate::base::limits;
use crate::base::source::Span;
use crate::runtime::code::{Call, Closure, Computation, Heading, Input, Operands, Purpose, Register, Source, Work};
use crate::runtime::functions::{self, Apply, Arguments, Function};
use crate::runtime::value::Value;
use crate::runtime::{Outcome, Stop, with_stack};

impl Machine<'_, '_> {
    /// Does `work` with the values of some inputs, once they are settled.
    #[inline(always)]
    pub(super) fn with_arguments<T>(
        &mut self,
        inputs: &[Input],
        operands: Operands,
        purpose: Option<&Work>,
        work: impl FnOnce(&mut Self, &Arguments) -> Outcome<T>,
    ) -> Outcome<T> {
        const USUAL_INPUTS: usize = 3;
        static NOTHING: Value = Value::NOTHING;
        let function = if let Some(&Work::BuiltIn(function)) = purpose { Some(function) } else { None };
        let mut few = [&NOTHING; USUAL_INPUTS];
        let mut are_at_hand = inputs.len() <= USUAL_INPUTS;
        for (value, input) in few.iter_mut().zip(inputs) {
            *value = operands.get(input.operand);
            are_at_hand &= value.is_settled();
        }
        if are_at_hand {
            return work(self, &Arguments { inputs, values: &few[..inputs.len()], function });
        }
        let settled = self.settle_all(inputs, operands, purpose)?;
        let values = SmallVec::<[&Value; 8]>::from_iter(settled.iter().map(|value| &**value));
        work(self, &Arguments { inputs, values: &values, function })
    }

    #[inline(never)]
    fn settle_all<'v>(
        &mut self,
        inputs: &[Input],
        operands: Operands<'v>,
        purpose: Option<&Work>,
    ) -> Outcome<SmallVec<[Cow<'v, Value>; 8]>> {
        let mut settled = SmallVec::new();
        for (index, input) in inputs.iter().enumerate() {
            settled.push(match (operands.get(input.operand), purpose) {
                (names @ Value::Names(_), Some(Work::BuiltIn(function))) if function.needs_only_size(index) => {
                    Cow::Borrowed(names)
                }
                (value, Some(Work::Gathering(_))) => self.kept(value, input.span)?,
                (value, Some(Work::BuiltIn(Function { is_for_print: true, .. }))) if input.name.is_none() => {
                    self.kept(value, input.span)?
                }
                (value, _) => self.settled(value, input.span)?,
            });
        }
        Ok(settled)
    }

    #[inline(never)]
    pub(super) fn compute(&mut self, to: Register, computation: &Computation, frame: &mut Frame) -> Outcome<()> {
        let value =
            self.with_arguments(&computation.inputs, frame.operands(), Some(&computation.work), |this, given| {
                match &computation.work {
                    Work::Operator(work) | Work::Gathering(work) => work(given, this.meter()),
                    Work::BuiltIn(Function { apply: Apply::Pure(apply), .. }) => apply(given, this.meter()),
                    Work::BuiltIn(Function { apply: Apply::InWorld(apply), .. }) => apply(this.world()?, given),
                }
            })?;
        let weight = value.weight();
        frame.set(to, value);
        Ok(self.meter().tick(2 + weight)?)
    }

    pub(super) fn call(&mut self, to: Register, call: &Call, address: usize, frame: &mut Frame) -> Outcome<()> {
        let mut registers = self.spare.pop().unwrap_or_default();
        for input in &call.inputs {
            registers.push(frame.consume(input.operand, address));
        }
        let closure = callee(call, frame)?;
        if registers.iter().any(|value| matches!(value, Value::Unknown)) {
            return Err(Stop::Unknown);
        }
        let heading = &closure.routine.heading;
        if *self.calls() == limits::RECURSION {
            return Err(too_deep(heading).into());
        }
        registers.resize_with(closure.routine.registers, || Value::NOTHING);
        let laps = self.begin_call(address, frame)?;
        *self.calls() += 1;
        let mut inner = Frame::new(closure, &mut registers, self.laps());
        let outcome = with_stack(|| self.run(&mut inner));
        *self.calls() -= 1;
        self.keep_laps(laps);
        drop(inner);
        registers.clear();
        self.spare.push(registers);
        let value = outcome.map_err(|stop| self.with_caller(stop, heading, frame.origin(address).span))?;
        let value = value.ok_or_else(|| no_return(heading))?;
        frame.set(to, value);
        Ok(())
    }

    /// Adds to a mistake inside a function where that was called from, if this is the outermost call.
    #[cold]
    fn with_caller(&mut self, stop: Stop, heading: &Heading, call: Span) -> Stop {
        match (stop, self.world()) {
            (Stop::Error(mut error), Ok(world)) if world.calls == 0 && heading.purpose != Purpose::Puzzle => {
                let source = world.sources.holding(call);
                let line = source.line_at(source.range(call).start).0;
                let caller = format!("it happened in `{}`, at {}:{line}", world.quote(call), source.name);
                error.0.help = Some(error.0.help.take().map_or(Help::default(), |help| help + "\n") + caller);
                Stop::Error(error)
            }
            (stop, _) => stop,
        }
    }

    fn calls(&mut self) -> &mut usize {
        match &mut self.reach {
            Reach::World(world) => &mut world.calls,
            Reach::Alone { calls, .. } => calls,
        }
    }
}

/// What is called, if it takes these arguments.
#[inline]
pub(super) fn callee<'f>(call: &Call, frame: &'f Frame) -> Outcome<&'f Arc<Closure>> {
    let closure = match call.callee {
        Source::Itself => frame.closure,
        Source::Operand(operand) if let Value::Function(closure) = frame.get(operand) => closure,
        Source::Operand(_) => return Err(Stop::Unknown),
    };
    let heading = &closure.routine.heading;
    let wanted = heading.parameters.len();
    if call.inputs.len() != wanted || call.inputs.iter().any(|input| input.name.is_some()) {
        functions::check_arguments(&heading.name, || heading.usage(), wanted..=wanted, &[], &call.inputs)?;
    }
    Ok(closure)
}

#[cold]
fn too_deep(heading: &Heading) -> Diagnostic {
    Diagnostic::limit(
        &format!("`{}` is called too deeply", heading.name),
        limits::RECURSION,
        "calls, one inside another",
    )
    .with_help("a function that calls itself needs a case in which it does not")
}

#[cold]
fn no_return(heading: &Heading) -> Diagnostic {
    Diagnostic::new(Code::BadValue, format!("`{}` came to its end with no `return`", heading.name))
        .with_help("every way through a function ends with `return VALUE`")
        .with_label(heading.span, "declared here")
}
