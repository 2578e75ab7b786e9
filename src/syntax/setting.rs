//! A value from outside in place of a script's own.

use pest::Parser;

use super::ast::{Expr, Pattern, Statement, StatementKind};
use super::grammar::{Grammar, Reader, Rule, next};
use super::mistakes;
use super::scan::{self, Ending};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Source, normalised};
use crate::base::wording::{abridged, quoted_series};

/// Gives the first `let name` outside any block the expression in `value`.
pub(crate) fn set(script: &mut [Statement], name: &str, value: &Source) -> Result<(), Diagnostic> {
    let mut others = Vec::new();
    for statement in script {
        if let StatementKind::Let(assignment) = &mut statement.kind
            && let Pattern::Name(own) = &assignment.pattern
        {
            if own.text == normalised(name) {
                assignment.value = parse_value(value)?;
                return Ok(());
            }
            others.push(own.text.clone());
        }
    }
    let help = if others.is_empty() {
        "it has no `let` outside a block".into()
    } else {
        format!("it has {}", quoted_series(&others, "and"))
    };
    Err(Diagnostic::new(Code::UnknownName, format!("the script has no `let {}` to set", abridged(name)))
        .with_help(help)
        .suggesting(name, others.iter().map(|other| other.as_str())))
}

/// A text that is one expression.
fn parse_value(source: &Source) -> Result<Expr, Diagnostic> {
    let piece = scan::piece(&source.text, 0);
    if let Some(flaw) = piece.flaw {
        return Err(mistakes::flaw(source, flaw));
    }
    let (text, span) = (&*piece.code(&source.text), source.span(piece.range.clone()));
    if piece.ending != Ending::EndOfText {
        return Err(
            Diagnostic::new(Code::Syntax, "only one value can stand here").at(source.span(piece.next - 1..piece.next))
        );
    }
    let mut pairs = Grammar::parse(Rule::value_piece, text)
        .map_err(|error| mistakes::explain(text, span, Rule::value_piece, &error))?;
    Reader { text, base: span.start, depth: 0 }.expression(next(&mut pairs))
}
