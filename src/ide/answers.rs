//! The answers of a script, each beside the statement that gave it.

use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use crate::api::answer::Answer;
use crate::api::session::Session;
use crate::base::budget::Budget;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Contents, Source};
use crate::output::harmless;
use crate::runtime::value::Value;
use crate::runtime::{Shown, ShownBy};
use crate::syntax;
use crate::syntax::ast::{Expr, ExprKind, Let, Name, Pattern, Statement, StatementKind};
use crate::syntax::tokens::significant_tokens;
use crate::syntax::visit::Visitor;

pub(crate) struct Hint {
    /// The statement, or the line of it that gave the answer.
    pub range: Range<usize>,
    pub outcome: Result<Answer, Diagnostic>,
    /// How many more answers a loop gave here.
    pub more: usize,
}

impl Hint {
    pub fn is_late(&self) -> bool {
        self.outcome.as_ref().is_err_and(|error| error.0.code == Code::Timeout)
    }

    /// One short line.
    pub fn label(&self) -> String {
        const LONGEST: usize = 60;
        let text = match &self.outcome {
            Ok(Answer(Shown { value: Value::Text(text), .. })) => text.chars().take(2 * LONGEST).collect(),
            Ok(Answer(Shown { value: Value::Walk(walk), .. })) if let Ok(way) = &walk.outcome => {
                crate::output::walk::measures(walk, way)
            }
            Ok(Answer(Shown { value: Value::Number(number), .. }))
                if number.bits() > 3 * LONGEST && number.as_integer().is_some() =>
            {
                match number.bits() {
                    ..100_000 => {
                        let digits = number.to_string();
                        format!("{}… ({} digits)", &digits[..20], digits.trim_start_matches('-').len())
                    }
                    _ => "a number of more than 30,000 digits".into(),
                }
            }
            Ok(answer) => answer.0.value.abridged(),
            Err(_) if self.is_late() => "takes too long to show here".into(),
            Err(error) => error.message().into(),
        };
        let line = harmless(&text).replace(['\n', '\t'], " ");
        let cut = line.char_indices().nth(LONGEST).map_or(line.clone(), |(at, _)| format!("{}…", &line[..at]));
        if self.more > 0 { format!("{cut} (and {} more)", self.more) } else { cut }
    }
}

struct Asks(bool);

impl<'a> Visitor<'a> for Asks {
    fn expression(&mut self, expr: &'a Expr) {
        self.0 |= matches!(expr.kind, ExprKind::Question(_));
        expr.visit_parts(self);
    }
}

/// The name that a statement gives the answer of a question to.
fn keeper(statement: &Statement) -> Option<&Name> {
    let StatementKind::Let(assignment) = &statement.kind else { return None };
    let Let { pattern: Pattern::Name(name), value } = &**assignment else { return None };
    let mut asks = Asks(false);
    asks.expression(value);
    asks.0.then_some(name)
}

fn code_of_line(source: &Source, line: &Range<usize>) -> Range<usize> {
    line.start..line.start + significant_tokens(&source.text[line.clone()]).last().map_or(0, |last| last.range.end)
}

/// Runs each statement within the session's limits, and saves nothing. It stops once it has taken `patience` in all.
pub(crate) fn of(mut session: Session, path: &Path, text: &str, patience: Duration) -> Vec<Hint> {
    let Ok(source) = session.add(path, Contents::Text(text.into())) else { return Vec::new() };
    let whole = Budget::new(crate::base::budget::Allowance { timeout: Some(patience), ..session.allowance.clone() });
    let lines: Vec<Range<usize>> = source
        .text
        .split('\n')
        .scan(0, |start, line| Some(std::mem::replace(start, *start + line.len() + 1)..*start - 1))
        .collect();
    let mut hints: Vec<Hint> = Vec::new();
    session.is_dry = true;
    for statement in syntax::parse(&source, &whole).0.iter().take_while(|_| whole.poll().is_ok()) {
        if matches!(statement.kind, StatementKind::Save(_)) {
            continue;
        }
        let report = session.run_apart(statement);
        let own = source.range(statement.span);
        let line = source.line_at(own.start).0;
        let first = hints.len();
        let kept =
            keeper(statement).and_then(|name| session.scope().value(&name.text)).filter(|_| report.errors.is_empty());
        for answer in report
            .answers
            .into_iter()
            .chain(kept.map(|value| Answer(Shown { line, value: value.clone(), note: None, by: ShownBy::Expression })))
        {
            match hints[first..]
                .iter_mut()
                .find(|hint| hint.outcome.as_ref().is_ok_and(|earlier| earlier.line() == answer.line()))
            {
                Some(earlier) => earlier.more += 1,
                None => {
                    let range = if statement.kind.blocks().next().is_none() {
                        own.clone()
                    } else {
                        code_of_line(&source, &lines[answer.line() - 1])
                    };
                    hints.push(Hint { range, outcome: Ok(answer), more: 0 });
                }
            }
        }
        hints.extend(report.errors.into_iter().map(|error| Hint { range: own.clone(), outcome: Err(error), more: 0 }));
    }
    hints
}
