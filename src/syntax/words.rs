//! The words of the language, for finding where statements begin and for suggesting fixes.

use pest::Parser;

use super::grammar::{Grammar, Rule};

/// The words that can begin a statement of a script.
pub(crate) const SCRIPT_WORDS: [&str; 13] =
    ["solve", "count", "list", "sample", "explain", "menage", "maze", "bridges", "let", "for", "if", "print", "assert"];

/// The words that can begin a line of a body.
pub(super) const BODY_WORDS: [&str; 10] =
    ["start", "goal", "places", "label", "remove", "open", "diagonals", "let", "for", "if"];

/// The words that can follow a question's verb.
pub(crate) const QUESTION_WORDS: [&str; 15] = [
    "shortest", "longest", "routes", "trails", "walks", "cycles", "from", "to", "via", "over", "avoiding", "steps",
    "length", "modulo", "seed",
];

pub(super) fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || unicode_normalization::char::is_combining_mark(c)
}

/// Whether a word can only be the start of a statement, and never part of an expression.
pub(super) fn starts_statement(word: &str) -> bool {
    ["let", "print", "assert", "maze", "bridges"].iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
}

pub(super) fn is_reserved(word: &str) -> bool {
    Grammar::parse(Rule::reserved, word).is_ok()
}
