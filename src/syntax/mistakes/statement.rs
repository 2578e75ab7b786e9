//! Slips in how a statement starts and ends.

use super::failure::Failure;
use super::{first_word, syntax};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::wording::abridged;
use crate::syntax::grammar::Rule;
use crate::syntax::tokens::is_word_char;
use crate::syntax::words::{
    BODY_WORDS, CLAUSE_WORDS, SCRIPT_WORDS, is_among, is_extreme_or_kind, is_reserved, statement_word_meant,
};

impl Failure<'_> {
    /// A comma or an arrow at the end of a line has drawn in the statement below it.
    pub(super) fn run_on_line(&self) -> Option<Diagnostic> {
        let line = self.text[self.text[..self.at].rfind('\n')?..].trim_start();
        let (comma, first) = (self.before(line), first_word(line));
        let is_statement = match self.in_body {
            true => self.previous == first && (is_among(first, &BODY_WORDS) || self.found.starts_with(['-', '<', ':'])),
            false => {
                self.found == first && is_among(first, &["let", "for", "if", "print", "assert", "maze", "bridges"])
            }
        };
        let sign = if comma == "," { "comma" } else { "arrow" };
        ([",", "--", "->", "<-"].contains(&comma) && is_statement && (comma == "," || self.found != "--")).then(|| {
            syntax(format!("this {sign} joins the next line to this one"), "remove it, or add what is missing after it")
                .at(self.span_of(comma))
        })
    }

    pub(super) fn doubled_word(&self) -> Option<Diagnostic> {
        let pairs = [(self.previous, self.found), (self.before(self.previous), self.previous)];
        let is_doubled = |&(first, second): &(&str, &str)| first == second && first.starts_with(is_word_char);
        let (_, second) = pairs.into_iter().find(is_doubled)?;
        let help = "remove one, or add what is missing between them";
        Some(syntax(format!("`{}` is written twice", abridged(second)), help).at(self.span_of(second)))
    }

    /// A header that fails at or just after the name that it declares.
    pub(super) fn wrong_declaration(&self) -> Option<Diagnostic> {
        let first = first_word(self.text);
        if self.in_body || !is_among(first, &["maze", "bridges"]) {
            return None;
        }
        let name = self.after(first);
        let at_name = self.span_of(self.found) == self.span_of(name);
        let after_name = self.span_of(self.previous) == self.span_of(name);
        Some(match self.found {
            "" if self.previous == "=" => syntax(
                "a maze is missing after `=`",
                "write `maze town = grid(3, 3)`, or with no `=`, `maze town { mill -- inn }`",
            ),
            "" => return None,
            "=" if at_name => syntax("this maze has no name", "write `maze NAME = …`"),
            "picture" if after_name => {
                syntax("an `=` is missing before `picture`", format!("write `{first} {name} = picture …`"))
            }
            ":" if after_name => self.stray("a maze's lines go between `{` and `}`"),
            _ if at_name || after_name && !self.after(self.found).starts_with('(') => {
                self.stray("a maze's name is one word with no quotes, such as `old_town`; after it comes `{` or `=`")
            }
            _ => return None,
        })
    }

    /// A statement that fails at or just after its first word, because of that word.
    pub(super) fn wrong_first_word(&self) -> Option<Diagnostic> {
        let first = first_word(self.text);
        let is_word_next = self.found.is_empty() || self.found.starts_with(|c| is_word_char(c) || "(\"".contains(c));
        let is_clause = !self.in_body && is_among(first, &CLAUSE_WORDS) && self.found != "=";
        if first.is_empty() || self.at > 0 && self.text[..self.at].trim_end() != first || !is_word_next && !is_clause {
            return None;
        }
        let (own, other): (&[&str], &[&str]) =
            if self.in_body { (&BODY_WORDS, &SCRIPT_WORDS) } else { (&SCRIPT_WORDS, &BODY_WORDS) };
        let shown = abridged(first);
        let error = match statement_word_meant(first, self.in_body) {
            _ if is_among(first, own) => return None,
            _ if first.eq_ignore_ascii_case("else") => syntax(
                "this `else` follows no `if`",
                "`else {` comes straight after the `}` of an `if`; at the prompt, on its line",
            ),
            _ if is_among(first, other) && self.in_body => {
                syntax(format!("`{first}` cannot stand inside a maze"), "move it after the maze's `}`")
            }
            _ if is_among(first, other) => {
                syntax(format!("`{first}` belongs inside a maze"), "move it into `maze NAME { … }`")
            }
            _ if is_clause => syntax(
                format!("`{first}` belongs in a question, which ends with its line"),
                "join the two lines, or put the whole question in parentheses",
            ),
            _ if self.in_body && is_among(first, &["length", "times"]) && !self.found.is_empty() => {
                syntax(format!("`{first}` belongs on the line of its passage"), format!("write `A -- B {first} 2`"))
            }
            _ if !self.in_body && is_extreme_or_kind(first) => syntax(
                "a question starts with a verb",
                format!("write `solve {first} …`, `count {first} …` or `list {first} …`"),
            ),
            Some(meant) => syntax(format!("no statement starts with `{shown}`"), format!("did you mean `{meant}`?"))
                .with_fix(self.span_of(first), meant),
            None if self.in_body && first == self.text => syntax(
                "a place alone is not a passage",
                format!("write `{shown} -- B`, or `places {shown}` to declare it"),
            ),
            None => return None,
        };
        Some(error.at(self.span_of(first)))
    }

    pub(super) fn wrong_word(&self) -> Option<Diagnostic> {
        let found = self.found;
        if is_among(found, &["then", "do"]) && self.expects(Rule::EOI) {
            return Some(self.stray("a block goes between `{` and `}`"));
        }
        (is_reserved(found) && self.expects(Rule::expression)).then(|| {
            Diagnostic::new(Code::ReservedWord, format!("`{found}` is a reserved word, and has no value"))
                .with_help(format!("choose another name, such as `my_{found}`; or add the value that is missing"))
        })
    }
}
