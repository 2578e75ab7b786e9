//! Calls of functions and families.

use super::Compiler;
use super::builder::Slot;
use crate::base::source::Span;
use crate::runtime::code::{Call, Computation, Input, Instruction, Register, Work};
use crate::runtime::functions::{self, candidates};
use crate::runtime::resolve::Meaning;
use crate::runtime::value::Value;
use crate::syntax::ast::{Argument, ExprKind, Name};

impl Compiler<'_> {
    pub(super) fn call(&mut self, to: Register, name: &Name, arguments: &[Argument], span: Span) {
        let inputs = self.with_temporaries(|this| {
            let mut inputs: Vec<Input> = Vec::new();
            for argument in arguments {
                let input = match functions::is_key(argument) {
                    true => this.keys(argument, &inputs),
                    false => this.input(&argument.value),
                };
                inputs.push(Input { name: argument.name.clone().map(Box::new), ..input });
            }
            inputs
        });
        self.apply(to, name.span, inputs, span);
    }

    /// Calls what the name at `callee` stands for.
    fn apply(&mut self, to: Register, callee: Span, inputs: Vec<Input>, span: Span) {
        let instruction = match self.names.meaning(callee) {
            Meaning::Symbol(symbol) => {
                let call = Call { callee: self.source(Slot::Value(*symbol)), inputs: inputs.into() };
                Instruction::Call { to, call: call.into() }
            }
            Meaning::BuiltIn(function) => match function.check(&inputs) {
                Ok(()) => {
                    self.out.routine.is_pure &= function.is_pure();
                    let computation = Computation { inputs: inputs.into(), work: Work::BuiltIn(function) };
                    Instruction::Compute { to, computation: computation.into() }
                }
                Err(error) => Instruction::Fail { to, error },
            },
            other => return self.unresolved(to, other, callee),
        };
        self.out.emit(instruction, span);
    }

    /// `by: f` is given to its function as the list of what `f` gives for each of the `earlier` arguments' items.
    fn keys(&mut self, argument: &Argument, earlier: &[Input]) -> Input {
        let span = argument.value.span;
        let key = if let ExprKind::Name(name) = &argument.value.kind { name.span } else { span };
        let input = |operand| Input::computed(operand, span);
        let keys = self.out.register();
        self.collect(keys, span, |this, list| {
            let items = this.out.register();
            let earlier = Vec::from_iter(earlier.iter().map(|earlier| input(earlier.operand)));
            this.operate(items, earlier, span, |given, _| Ok(Value::list(candidates(given).into_owned())?));
            let item = this.out.register();
            let open = this.open_over_items(item, items.into(), span, span);
            this.apply(item, key, vec![input(item.into())], span);
            this.out.emit(Instruction::Append { list, item: item.into() }, span);
            this.close_loop(open);
        });
        input(keys.into())
    }
}
