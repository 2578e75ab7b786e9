//! What a run gives back.

use std::fmt;

use super::value::Value;
use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::base::number::decimal;
use crate::output::{self, Look};
use crate::runtime::{self, Shown, ShownBy};

/// What a bare expression or a `print` gave. It displays as `maze run` prints it.
#[derive(Clone, Debug)]
pub struct Answer(pub(crate) Shown);

impl Answer {
    /// The line of the script that gave it, counted from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The number, list, walk or other value itself.
    pub fn value(&self) -> Value {
        Value(self.0.value.clone())
    }

    /// The answer as one line of JSON, as `maze --json` prints it.
    pub fn to_json(&self) -> String {
        output::json::answer(self.0.line, &self.0.value)
    }

    /// The value, or a part of it, written as this answer is.
    pub(crate) fn text(&self, value: &runtime::value::Value, look: Look, budget: &Budget) -> String {
        match value {
            runtime::value::Value::Number(number)
                if let Some(whole) = number.as_integer().and_then(|whole| whole.try_into().ok()) =>
            {
                decimal::digits(&whole, budget)
            }
            _ if self.0.by == ShownBy::Draw => output::text::drawing(value, look),
            _ => output::text::value(value, look),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text(&self.0.value, Look::PLAIN, &Budget::default()))
    }
}

/// All that one run gave, whether or not it came to its end.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// In order. If the run failed, those that came before the error.
    pub answers: Vec<Answer>,
    /// What was doubtful in the files that it loaded, and slips that can change an answer.
    /// [`Session::check`](crate::Session::check) finds more.
    pub warnings: Vec<Diagnostic>,
    /// Every mistake that shows without running; or else the error at which the run stopped.
    pub errors: Vec<Diagnostic>,
}

/// One thing that a script gives out as it runs.
pub(crate) enum Output {
    Answer(Answer),
    Warning(Diagnostic),
    Declared(String),
}

/// Takes each output as it comes.
pub(crate) trait Listener {
    fn take(&mut self, output: Output, budget: &Budget);

    /// So many statements of the script have succeeded.
    fn finished(&mut self, _statements: usize) {}

    /// False once nothing that it takes is of any use.
    fn is_listening(&self) -> bool {
        true
    }
}

impl Listener for Report {
    fn take(&mut self, output: Output, _: &Budget) {
        match output {
            Output::Answer(answer) => self.answers.push(answer),
            Output::Warning(warning) => self.warnings.push(warning),
            Output::Declared(_) => {}
        }
    }
}
