//! The built-in functions. `catalogue` declares each once.

mod arguments;
mod boards;
mod booklets;
mod catalogue;
mod lists;
mod making;
mod mazes;
mod numbers;
mod paper;
mod parameter;
mod pencil;
mod seatings;
pub(super) mod shortcuts;
mod styling;
mod texts;

use std::ops::RangeInclusive;

use super::code::{Input, Operands};
use super::value::Value;
use super::{Outcome, Placed, World};
use crate::base::budget::Meter;
use crate::base::diagnostic::Diagnostic;
use crate::syntax::ast::Argument;
pub(super) use arguments::{Arguments, check_arguments};
pub(super) use lists::candidates;
pub use parameter::{Parameter, Role, Takes};
pub(super) use styling::as_clue;

pub struct Function {
    pub name: &'static str,
    /// Those that are given by name come last.
    pub parameters: &'static [Parameter],
    pub(crate) gives_maze: bool,
    /// Whether it takes a puzzle of the library as it is, and not unfolded.
    pub(super) is_for_print: bool,
    pub(super) apply: Apply,
    pub(super) shortcut: Option<shortcuts::Shortcut>,
}

#[derive(Clone, Copy)]
pub(super) enum Apply {
    /// It depends on its arguments alone, so it can be called on any thread.
    Pure(fn(&Arguments, &mut Meter) -> Outcome<Value>),
    InWorld(fn(&mut World, &Arguments) -> Outcome<Value>),
}

pub fn all() -> &'static [Function] {
    catalogue::FUNCTIONS
}

pub fn named(name: &str) -> Option<&'static Function> {
    all().iter().find(|function| function.name == name)
}

/// Whether an argument is `by: f`, which names a function and has no value.
pub(crate) fn is_key(argument: &Argument) -> bool {
    argument.name.as_ref().is_some_and(|name| name.text == "by")
}

impl Function {
    /// It shows the options that have defaults.
    pub fn usage(&self) -> String {
        let is_shown = |parameter: &&Parameter| parameter.role != Role::Named || parameter.default.is_some();
        let shown = Vec::from_iter(self.parameters.iter().filter(is_shown).map(Parameter::shown));
        format!("{}({})", self.name, shown.join(", "))
    }

    pub fn options(&self) -> impl Iterator<Item = &'static Parameter> + use<> {
        self.parameters.iter().filter(|parameter| parameter.role == Role::Named)
    }

    /// The parameter that the argument at some index is for, if that has this name or none.
    pub fn parameter(&self, index: usize, name: Option<&str>) -> Option<&'static Parameter> {
        match name {
            Some(name) => self.options().find(|option| option.name == name),
            None => self.parameters.get(index).filter(|parameter| parameter.role != Role::Named),
        }
    }

    /// How many it takes without names.
    pub(super) fn arguments(&self) -> RangeInclusive<usize> {
        let count = |role| self.parameters.iter().filter(|parameter| parameter.role == role).count();
        let needed = count(Role::Needed);
        needed..=if count(Role::Rest) > 0 { usize::MAX } else { needed + count(Role::Optional) }
    }

    pub(super) fn is_pure(&self) -> bool {
        matches!(self.apply, Apply::Pure(_))
    }

    pub(super) fn needs_only_size(&self, index: usize) -> bool {
        self.parameter(index, None).is_some_and(|parameter| matches!(parameter.takes, Takes::Sized))
    }

    /// Checks the number and the names of a call's arguments.
    pub(super) fn check(&self, inputs: &[Input]) -> Result<(), Diagnostic> {
        let options = Vec::from_iter(self.options().map(|option| option.name));
        check_arguments(self.name, || self.usage(), self.arguments(), &options, inputs)
    }

    /// Checks the types of the arguments that a preview knows.
    pub(super) fn admit_plain(&self, inputs: &[Input], operands: Operands) -> Outcome<()> {
        for (index, input) in inputs.iter().enumerate().filter(|(_, input)| input.is_plain) {
            let value = operands.get(input.operand);
            if value.is_settled()
                && let Some(parameter) = self.parameter(index, input.name.as_ref().map(|name| name.text.as_str()))
            {
                parameter.admit(value).at(input.span)?;
            }
        }
        Ok(())
    }
}
