//! The words of the language, for finding where statements begin and for suggesting fixes.

use pest::Parser;
use std::sync::LazyLock;

use super::grammar::{Grammar, Rule};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::wording::nearest;

/// The words that can begin a statement of a script.
pub(crate) const SCRIPT_WORDS: [&str; 23] = [
    "solve", "count", "list", "sample", "explain", "menage", "maze", "bridges", "let", "for", "if", "print", "assert",
    "shade", "reduce", "analyze", "draw", "save", "table", "puzzle", "party", "while", "import",
];

/// The words that can begin a line of a body.
pub(crate) const BODY_WORDS: [&str; 14] = [
    "start",
    "goal",
    "places",
    "label",
    "remove",
    "open",
    "diagonals",
    "mark",
    "require",
    "ask",
    "let",
    "for",
    "if",
    "while",
];

/// The words that can begin a line of a puzzle.
pub(crate) const PUZZLE_WORDS: [&str; 12] =
    ["start", "move", "goal", "estimate", "alike", "reversible", "let", "for", "while", "if", "break", "continue"];

/// What other languages declare a function with.
pub(super) const FUNCTION_WORDS: [&str; 6] = ["fn", "def", "function", "func", "fun", "define"];

/// The words that can begin a line of a table, apart from `let`, `for` and `if`.
pub(crate) const TABLE_WORDS: [&str; 3] = ["couple", "apart", "beside"];

/// The same of a party.
pub(crate) const PARTY_WORDS: [&str; 12] = [
    "table", "tables", "guests", "together", "separate", "beside", "apart", "seat", "sittings", "mix", "prefer", "keep",
];

/// The words that come between a question's verb and its maze, in their order.
pub(crate) const EXTREME_WORDS: [&str; 3] = ["shortest", "longest", "any"];
pub(crate) const KIND_WORDS: [&str; 7] = ["routes", "trails", "walks", "cycles", "networks", "trees", "sets"];

pub static CLAUSE_WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| keywords_of(Rule::clause_keyword));
/// The clauses that list places; and those that list places or passages.
pub static PLACE_CLAUSES: LazyLock<Vec<&str>> = LazyLock::new(|| keywords_of(Rule::takes_places));
pub static SELECTOR_CLAUSES: LazyLock<Vec<&str>> = LazyLock::new(|| keywords_of(Rule::takes_selectors));

fn keywords_of(rule: Rule) -> Vec<&'static str> {
    keywords()
        .iter()
        .map(|(keyword, _)| keyword.as_str())
        .filter(|keyword| Grammar::parse(rule, keyword).is_ok())
        .collect()
}

pub(crate) fn is_extreme_or_kind(word: &str) -> bool {
    is_among(word, &EXTREME_WORDS) || is_among(word, &KIND_WORDS)
}

/// Keywords, each with the words that people bring for it from English and from other languages.
type Synonyms = [(&'static str, &'static [&'static str])];

const SCRIPT_SYNONYMS: &Synonyms = &[
    ("let", &["var", "const", "set"]),
    ("maze", &["graph", "digraph"]),
    ("solve", &["find"]),
    ("print", &["show", "echo"]),
    ("for", &["foreach", "repeat"]),
    ("while", &["until", "loop"]),
    ("import", &["use", "include"]),
    ("else if", &["elif", "elsif", "elseif"]),
];

const BODY_SYNONYMS: &Synonyms = &[
    ("start", &["begin", "entrance", "from"]),
    ("goal", &["end", "finish", "exit", "target", "to"]),
    ("places", &["node", "nodes"]),
    ("remove", &["delete"]),
    ("require", &["constraint", "rule", "ensure"]),
];

const QUESTION_SYNONYMS: &Synonyms = &[
    ("routes", &["path", "paths", "ways", "solutions"]),
    ("cycles", &["loops"]),
    ("in", &["of", "on"]),
    ("via", &["through", "visiting"]),
    ("over", &["using", "crossing"]),
    ("avoiding", &["avoid", "without", "except"]),
    ("modulo", &["mod"]),
];

const TABLE_SYNONYMS: &Synonyms = &[
    ("couple", &["pair", "partners"]),
    ("apart", &["separate", "avoid", "not"]),
    ("beside", &["together", "next", "near"]),
];

const SEATING_SYNONYMS: &Synonyms =
    &[("straight", &["bench", "line", "row"]), ("freely", &["free"]), ("modulo", &["mod"])];

pub(super) fn is_among(word: &str, keywords: &[&str]) -> bool {
    keywords.contains(&word.to_lowercase().as_str())
}

/// The keyword that a word which is none was probably meant as.
fn meant(word: &str, keywords: &[&'static str], synonyms: &Synonyms) -> Option<&'static str> {
    let synonym = synonyms.iter().find(|(_, others)| is_among(word, others)).map(|&(keyword, _)| keyword);
    synonym.or_else(|| nearest(word, keywords.iter().copied())).filter(|_| !is_among(word, keywords))
}

pub(super) fn statement_word_meant(word: &str, in_body: bool) -> Option<&'static str> {
    if in_body { meant(word, &BODY_WORDS, BODY_SYNONYMS) } else { meant(word, &SCRIPT_WORDS, SCRIPT_SYNONYMS) }
}

pub(super) fn puzzle_word_meant(word: &str) -> Option<&'static str> {
    let synonyms: &Synonyms = &[
        ("start", &["begin", "state", "init"]),
        ("move", &["rule", "action", "step"]),
        ("goal", &["win", "end", "finish"]),
        ("estimate", &["heuristic", "bound"]),
        ("alike", &["symmetry", "canonical", "same"]),
    ];
    meant(word, &PUZZLE_WORDS, synonyms)
}

pub(super) fn table_word_meant(word: &str) -> Option<&'static str> {
    meant(word, &TABLE_WORDS, TABLE_SYNONYMS)
}

pub(super) fn party_word_meant(word: &str) -> Option<&'static str> {
    let synonyms: &Synonyms = &[
        ("guests", &["guest", "people", "invite"]),
        ("together", &["family", "group", "couple", "with"]),
        ("separate", &["avoid", "not"]),
        ("beside", &["next", "near"]),
        ("sittings", &["rounds", "courses", "days"]),
        ("prefer", &["wish", "want"]),
    ];
    meant(word, &PARTY_WORDS, synonyms)
}

pub(super) fn seating_word_meant(word: &str) -> Option<&'static str> {
    meant(word, &["straight", "freely", "modulo", "seed"], SEATING_SYNONYMS)
}

/// Words for which a question needs more than one of ours, each with the help for it.
const QUESTION_PHRASES: [(&str, &str); 2] = [
    (
        "circuit",
        "a circuit is a trail back to its start: write `trails from A to A`, and add `over all` for an Euler circuit",
    ),
    ("tour", "for a tour of every place, write `cycles via all`; of every passage, `trails from A to A over all`"),
];

/// For a word that is none of a question's: the help, and the word to put in its place if one will do.
pub(crate) fn question_word_meant(word: &str) -> Option<(String, Option<&'static str>)> {
    let singular = word.trim_end_matches(['s', 'S']);
    if let Some((_, help)) = QUESTION_PHRASES.iter().find(|(own, _)| singular.eq_ignore_ascii_case(own)) {
        return Some((help.to_string(), None));
    }
    let is_singular_kind = is_among(word, &["route", "trail", "walk", "cycle"]);
    let meant = meant(word, &[&EXTREME_WORDS[..], &KIND_WORDS, &CLAUSE_WORDS].concat(), QUESTION_SYNONYMS);
    meant.filter(|_| !is_singular_kind).map(|meant| (format!("did you mean `{meant}`?"), Some(meant)))
}

/// Whether a word can only be the start of a statement, and never part of an expression.
pub(super) fn starts_statement(word: &str) -> bool {
    ["let", "print", "assert", "maze", "bridges"].iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
}

pub(crate) fn is_reserved(word: &str) -> bool {
    Grammar::parse(Rule::reserved, word).is_ok()
}

/// Refuses a word that cannot be the name of a maze or a variable.
pub(crate) fn admit_name(word: &str) -> Result<(), Diagnostic> {
    if !is_reserved(word) {
        return Ok(());
    }
    let message = format!("`{word}` is a reserved word, so it cannot name a maze or variable");
    Err(Diagnostic::new(Code::ReservedWord, message).with_help(format!("choose another name, such as `my_{word}`")))
}

/// Each keyword of the grammar in its usual spelling, with its rule.
fn keywords() -> &'static [(String, Rule)] {
    static ALL: LazyLock<Vec<(String, Rule)>> = LazyLock::new(|| {
        Rule::all_rules()
            .iter()
            .filter_map(|&rule| Some((format!("{rule:?}").strip_prefix("kw_")?.into(), rule)))
            .collect()
    });
    &ALL
}

pub fn all_keywords() -> impl Iterator<Item = &'static str> {
    keywords().iter().map(|(keyword, _)| keyword.as_str())
}

/// The usual spelling of the keyword that a rule matches.
pub(super) fn spelling_of(rule: Rule) -> &'static str {
    keywords().iter().find(|&&(_, own)| own == rule).map_or("", |(keyword, _)| keyword)
}

fn keyword(word: &str) -> Option<&'static str> {
    let first = word.chars().next()?.to_ascii_lowercase();
    let spells = |rule: Rule| Grammar::parse(rule, word).is_ok_and(|pairs| pairs.as_str() == word);
    keywords()
        .iter()
        .find(|(keyword, rule)| keyword.starts_with(first) && spells(*rule))
        .map(|(keyword, _)| keyword.as_str())
}

pub fn is_keyword(word: &str) -> bool {
    keyword(word).is_some()
}

/// A keyword in its usual spelling, as `routes` for `Route`; any other word as it is.
pub fn canonical(word: &str) -> String {
    keyword(word).unwrap_or(word).into()
}
