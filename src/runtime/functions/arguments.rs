//! The arguments of one call, with their values.

use std::ops::RangeInclusive;

use super::{Function, Parameter};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::base::wording::{counted, quoted_series};
use crate::runtime::Outcome;
use crate::runtime::code::Input;
use crate::runtime::value::Value;

/// Those without names come first.
pub(in crate::runtime) struct Arguments<'a> {
    pub inputs: &'a [Input],
    pub values: &'a [&'a Value],
    /// An operator has none.
    pub function: Option<&'static Function>,
}

impl<'a> Arguments<'a> {
    pub fn span(&self, index: usize) -> Span {
        self.inputs[index].span
    }

    /// Of those without names.
    #[inline]
    pub fn count(&self) -> usize {
        self.inputs.iter().take_while(|input| input.name.is_none()).count()
    }

    #[inline(always)]
    pub fn value(&self, index: usize) -> &'a Value {
        self.values[index]
    }

    /// Of those without names.
    pub fn values(&self) -> impl Iterator<Item = &'a Value> + Clone {
        self.values[..self.count()].iter().copied()
    }

    pub fn copies(&self) -> Vec<Value> {
        self.values().map(Value::copy).collect()
    }

    #[inline(always)]
    pub fn read<T>(&self, index: usize, read: impl FnOnce(&'a Value) -> Result<T, Diagnostic>) -> Outcome<T> {
        read(self.value(index)).map_err(|error| error.at(self.span(index)).into())
    }

    /// For a parameter that may be left off the end, and then has its default.
    #[inline(always)]
    pub fn read_or_default<T>(&self, index: usize, read: impl FnOnce(&Value) -> Result<T, Diagnostic>) -> Outcome<T> {
        if self.inputs.get(index).is_some_and(|input| input.name.is_none()) {
            self.read(index, read)
        } else {
            read_default(&self.parameters()[index], read)
        }
    }

    /// For a named parameter with no default.
    pub fn option<T>(&self, name: &str, read: impl FnOnce(&'a Value) -> Result<T, Diagnostic>) -> Outcome<Option<T>> {
        self.index_of(name).map(|index| self.read(index, read)).transpose()
    }

    /// For a named parameter with a default.
    pub fn setting<T>(&self, name: &str, read: impl FnOnce(&Value) -> Result<T, Diagnostic>) -> Outcome<T> {
        match self.index_of(name) {
            Some(index) => self.read(index, read),
            None => read_default(self.parameter(name), read),
        }
    }

    /// For a named parameter with some choices and a default: the number of the one that holds.
    pub fn choice(&self, name: &str) -> Outcome<usize> {
        self.setting(name, |value| self.parameter(name).choice(value))
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.inputs.iter().position(|input| input.name.as_ref().is_some_and(|given| given.text == name))
    }

    fn parameters(&self) -> &'static [Parameter] {
        self.function.map_or(&[], |function| function.parameters)
    }

    pub fn parameter(&self, name: &str) -> &'static Parameter {
        self.parameters().iter().find(|parameter| parameter.name == name).expect("a function reads what it declares")
    }
}

#[inline(always)]
fn read_default<T>(parameter: &Parameter, read: impl FnOnce(&Value) -> Result<T, Diagnostic>) -> Outcome<T> {
    Ok(read(&parameter.default.expect("it is declared with a default").value())?)
}

/// Checks the number and the names of the arguments of a function called `name`.
pub(in crate::runtime) fn check_arguments(
    name: &str,
    usage: impl Fn() -> String,
    wanted: RangeInclusive<usize>,
    options: &[&str],
    inputs: &[Input],
) -> Result<(), Diagnostic> {
    let wrong =
        |message: String| Diagnostic::new(Code::WrongArguments, message).with_help(format!("write `{}`", usage()));
    let plain = inputs.iter().take_while(|input| input.name.is_none()).count();
    for input in &inputs[plain..] {
        let Some(given) = &input.name else {
            return Err(wrong("arguments with names come last".into()).at(input.span));
        };
        if !options.contains(&given.text.as_str()) {
            let mut error = wrong(format!("`{name}` has no option `{}`", given.text));
            if !options.is_empty() {
                // A series would leave out the last of many.
                let (first, last) = options.split_at(options.len().saturating_sub(2));
                let first = String::from_iter(first.iter().map(|option| format!("`{option}`, ")));
                error = error.with_help(format!("its options are {first}{}", quoted_series(last, "and")));
            }
            return Err(error.suggesting(&given.text, options.iter().copied()).at(given.span));
        }
    }
    let (least, most) = wanted.into_inner();
    let number = match most {
        _ if (least..=most).contains(&plain) => return Ok(()),
        usize::MAX => format!("at least {}", counted(least, "argument")),
        _ if most > least => format!("{least} or {}", counted(most, "argument")),
        _ => counted(least, "argument"),
    };
    Err(wrong(format!("`{name}` takes {number}, not {plain}")))
}
