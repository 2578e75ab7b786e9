//! Puts syntax errors into the user's words, with the likely fix.

mod body;
mod broken;
mod failure;
mod question;
mod rules;
mod seating;
mod signs;
mod statement;

use super::tokens::{Flaw, TokenKind, tokens};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::help::Help;
use crate::base::limits;
use crate::base::source::{Source, Span};
use crate::syntax::tokens::is_word_char;
pub(super) use broken::intent;
pub(super) use failure::explain;

fn syntax(message: impl Into<String>, help: impl Into<Help>) -> Diagnostic {
    Diagnostic::new(Code::Syntax, message).with_help(help)
}

fn unclosed(what: &str, help: &str) -> Diagnostic {
    Diagnostic::new(Code::Unclosed, format!("this {what} is never closed")).with_help(help)
}

pub(super) fn too_deep() -> Diagnostic {
    Diagnostic::limit("this is nested too deeply", limits::NESTING, "levels")
        .with_help("name the inner parts with `let`")
}

pub(super) fn unclosed_block(brace: Span) -> Diagnostic {
    unclosed("`{`", "add a `}` at the end of its block").at(brace)
}

pub(super) fn stray_brace(brace: Span) -> Diagnostic {
    syntax("this `}` closes nothing", "remove it, or add the `{` that it belongs to").at(brace)
}

pub(super) fn doubled_brace(brace: Span) -> Diagnostic {
    syntax("this `{` comes straight after another", "remove it").at(brace)
}

pub(super) fn headless_block(brace: Span) -> Diagnostic {
    syntax("this `{` has no header", "a block's `{` stays on the line of its `maze`, `for` or `if`").at(brace)
}

pub(super) fn needless_block(header: &str, span: Span, brace: Span) -> Diagnostic {
    if header.chars().all(is_word_char) {
        return syntax("a maze is declared with `maze` or `bridges` and a name", "as in `maze town {`").at(span);
    }
    syntax("this statement takes no block", "to change a maze, declare a copy: `maze smaller = grid(3, 3) { … }`")
        .at(brace)
}

const PASSAGE_OUTSIDE_MAZE: &str = "an arrow joins two places, so it belongs in a maze";

fn passage_outside_maze() -> Diagnostic {
    syntax(
        PASSAGE_OUTSIDE_MAZE,
        "write passages inside `maze NAME { … }`, or add them with `maze NAME = NAME { … }`; \
         to subtract a negative number, write `a - (-b)`",
    )
}

/// Whether the error is about a line of a body that stands in no maze or table.
pub(super) fn lacks_maze(error: &Diagnostic) -> bool {
    error.message() == PASSAGE_OUTSIDE_MAZE
        || ["belongs inside a maze", "belongs inside a table"].iter().any(|end| error.message().ends_with(end))
}

pub(super) fn chain_and_fan() -> Diagnostic {
    syntax(
        "a line is a chain or a fan, never both",
        "write the chain `A -- B -- C` and the fan `A -- B, C` on two lines",
    )
}

pub(super) fn flaw(source: &Source, flaw: Flaw) -> Diagnostic {
    let characters = |at: usize, count: usize| {
        source.span(at..at + source.text[at..].chars().take(count).map(char::len_utf8).sum::<usize>())
    };
    match flaw {
        Flaw::UnclosedBracket(at) if source.text[at..].starts_with('(') => {
            unclosed("`(`", "add a `)`").at(characters(at, 1))
        }
        Flaw::UnclosedBracket(at) => unclosed("`[`", "add a `]`").at(characters(at, 1)),
        Flaw::UnclosedString(at) => {
            unclosed("string", r#"end it with `"` on the same line; only `"""…"""` can span lines"#)
                .at(characters(at, 1))
        }
        Flaw::UnclosedInsertion(at) => {
            unclosed("`{`", r"in a string, `{…}` inserts a value; write `\{` for a brace").at(characters(at, 1))
        }
        Flaw::UnclosedRawString(at) => unclosed(r#"`"""`"#, r#"add a `"""` where it ends"#).at(characters(at, 3)),
        Flaw::DoubleSlash(at) | Flaw::SlashComment(at) => {
            let error =
                syntax("`//` has no meaning here", "a comment starts with `#`; whole division is `floor(a / b)`")
                    .at(characters(at, 2));
            if flaw == Flaw::SlashComment(at) { error.with_certain_fix(characters(at, 2), "#") } else { error }
        }
        Flaw::TooDeep(at) => too_deep().at(characters(at, 1)),
    }
}

pub(super) fn first_word(text: &str) -> &str {
    let first = tokens(text).next().filter(|token| matches!(token.kind, TokenKind::Word | TokenKind::Number));
    &text[..first.map_or(0, |word| word.range.end)]
}
