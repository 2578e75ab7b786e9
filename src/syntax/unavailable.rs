//! The words that the language keeps for things that it cannot do, and the one error that they all give.

use super::words::is_among;
use crate::diagnostic::{Code, Diagnostic};

fn error(what: &str, instead: &str) -> Diagnostic {
    let message = format!("{what} is not available in this version of maze");
    Diagnostic::new(Code::Unavailable, message).with_help(instead)
}

fn among(word: &str, words: &[&str], instead: &str) -> Option<Diagnostic> {
    is_among(word, words).then(|| error(&format!("`{word}`"), instead))
}

const SEATINGS: &str = "`menage N` counts the ways to seat N couples at a round table";

/// A word at the start of a statement or a value.
pub(super) fn command(word: &str) -> Option<Diagnostic> {
    among(word, &["table"], SEATINGS)
}

/// A word where a question's maze or a clause could be.
pub(super) fn in_question(word: &str) -> Option<Diagnostic> {
    is_menage(word).then(|| error("a question about `menage`", SEATINGS)).or_else(|| command(word))
}

pub(super) fn is_menage(word: &str) -> bool {
    is_among(word, &["menage", "ménage"])
}

pub(super) fn after_menage(word: &str) -> Option<Diagnostic> {
    among(word, &["straight", "freely"], SEATINGS)
        .or_else(|| is_among(word, &["modulo"]).then(|| error("`modulo` after `menage`", "write `(menage 10) % 7`")))
}

/// The name in a call, if nothing of that name is declared.
pub(crate) fn function(name: &str) -> Option<Diagnostic> {
    among(name, &["moreau", "roundtable"], SEATINGS)
}
