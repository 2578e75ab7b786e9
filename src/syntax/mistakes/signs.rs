//! Slips in signs and numbers.

use super::failure::Failure;
use super::{first_word, passage_outside_maze, syntax};
use crate::base::diagnostic::Diagnostic;
use crate::base::wording::abridged;
use crate::syntax::grammar::Rule;
use crate::syntax::tokens::is_word_char;
use crate::syntax::words::is_among;
use crate::syntax::words::is_reserved;

impl Failure<'_> {
    /// Text that is pasted from a page often brings one along, and quoting it would show nothing.
    pub(super) fn invisible_character(&self) -> Option<Diagnostic> {
        let is_invisible = |c: &char| {
            let is_break_or_joiner = matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{feff}');
            let is_layout_control = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}');
            c.is_control() || is_break_or_joiner || is_layout_control
        };
        let c = self.found.chars().next().filter(is_invisible)?;
        Some(syntax(
            format!("there is an invisible character here, U+{:04X}", c as u32),
            "delete it, or type the line again",
        ))
    }

    pub(super) fn wrong_sign(&self) -> Option<Diagnostic> {
        let (found, previous, first) = (self.found, self.previous, first_word(self.text));
        let name = abridged(previous);
        let help: String = match found {
            "/" | "--" if self.at == 0 && (found == "/" || !self.in_body) => "a comment starts with `#`".into(),
            "--" | "->" | "—" | "→" if !self.in_body && self.expects(Rule::plus) && !self.expects(Rule::arrow) => {
                return Some(passage_outside_maze());
            }
            "=" if self.text[..self.at].trim_end() == first && !is_reserved(first) => {
                return Some(syntax(
                    "a variable is set with `let`",
                    format!("write `let {name} = …`, or `==` to compare"),
                ));
            }
            "=" if ["+", "-", "*", "/"].contains(&previous) && self.before(previous) == first => {
                let first = abridged(first);
                format!("write `let {first} = {first} {previous} …`")
            }
            "-=" | "*=" if previous == first => format!("write `let {name} = {name} {} …`", &found[..1]),
            "=" if self.expects(Rule::close_paren) && ["(", ","].contains(&self.before(previous)) => {
                format!("write `{name}: …` for an option or a field, or `==` to compare")
            }
            "=" | "===" if self.expects(Rule::comparison) => "write `==` to compare".into(),
            "==" if self.expects(Rule::equals) => "write `=` to give a value".into(),
            "=<" | "=>" | "<>" | "≤" | "≥" | "≠" => {
                "the comparisons are `==`, `!=`, `<`, `<=`, `>` and `>=`".into()
            }
            "&&" | "&" => "write `and`".into(),
            "||" | "|" => "write `or`".into(),
            "!" if !self.in_body => "write `not`".into(),
            "**" => "write `^` for a power".into(),
            "×" | "·" => "write `*` to multiply".into(),
            "÷" => "write `/` to divide".into(),
            "'" | "‘" | "’" => "text, and a name with an apostrophe, goes in double quotes: `\"St Mary's\"`".into(),
            ":" if self.expects(Rule::EOI)
                && ["for", "if", "else"].iter().any(|word| first.eq_ignore_ascii_case(word)) =>
            {
                "a block goes between `{` and `}`".into()
            }
            ")" | "]" if self.expects(Rule::EOI) => {
                return Some(syntax(format!("this `{found}` closes nothing"), "remove it"));
            }
            "(" if self.expects(Rule::plus) && previous.starts_with(|c: char| c.is_ascii_digit() || c == ')') => {
                "write `*` to multiply".into()
            }
            "(" if self.before(previous) == "." && is_among(previous, &["append", "push", "add"]) => {
                "a list has no methods: write `let xs = xs + [item]`".into()
            }
            "(" if self.before(previous) == "." => format!("a function comes before its value: `{name}(x)`"),
            "(" if self.expects(Rule::plus) && previous.ends_with(is_word_char) => {
                format!("a call's `(` touches its name: `{name}(…)`")
            }
            _ => return None,
        };
        Some(self.with_sign_meant(syntax(format!("`{found}` has no meaning here"), help)))
    }

    /// Adds the fix, where one of our signs stands for the same as the one found.
    fn with_sign_meant(&self, error: Diagnostic) -> Diagnostic {
        let span = self.span_of(self.found);
        // A word needs a space where it would touch another.
        let gap = |beside: Option<char>| if beside.is_some_and(char::is_whitespace) { "" } else { " " };
        let (before, after) =
            (self.text[..self.at].chars().next_back(), self.text[self.at + self.found.len()..].chars().next());
        match self.found {
            "&&" | "&" => error.with_certain_fix(span, format!("{}and{}", gap(before), gap(after))),
            "||" | "|" => error.with_certain_fix(span, format!("{}or{}", gap(before), gap(after))),
            "**" => error.with_certain_fix(span, "^"),
            "×" | "·" => error.with_certain_fix(span, "*"),
            "÷" => error.with_certain_fix(span, "/"),
            "=<" | "≤" => error.with_certain_fix(span, "<="),
            "≥" => error.with_certain_fix(span, ">="),
            "<>" | "≠" => error.with_certain_fix(span, "!="),
            // On its own, `x = 1` may lack a `let`.
            "=" if self.expects(Rule::comparison)
                && !is_among(super::first_word(self.text), &["if", "else", "while", "assert", "goal"]) =>
            {
                error.with_fix(span, "==")
            }
            "=" | "===" if self.expects(Rule::comparison) => error.with_certain_fix(span, "=="),
            _ => error,
        }
    }

    pub(super) fn wrong_number(&self) -> Option<Diagnostic> {
        let is_digit = |c: char| c.is_ascii_digit();
        let (found, shown) = (self.found, abridged(self.found));
        let digits_follow = self.text[self.at + found.len()..].starts_with(is_digit);
        let no_number = |help| syntax(format!("`{shown}` is not a number"), help);
        Some(match found {
            "." if digits_follow && self.previous != ".." && self.expects_value() => {
                self.stray("a number starts with a digit, as in `0.5`")
            }
            "." if self.previous == ".." => self.stray("a range has two dots, as in `1..10`"),
            "," if digits_follow && self.text[..self.at].ends_with(is_digit) && self.expects(Rule::EOI) => {
                self.stray("a number has no commas: write `1000`, or `2.5`")
            }
            _ if !found.starts_with(is_digit) || found.chars().all(is_digit) => return None,
            _ if self.expects_place() => {
                syntax(format!("`{shown}` is not a word or a whole number"), format!("quote it: `\"{shown}\"`"))
            }
            _ if found.contains(char::is_alphabetic) => no_number("write products and powers out: `2 * n`, `10 ^ 6`"),
            _ if found.contains('_') => no_number("write its digits with nothing between them"),
            _ => return None,
        })
    }
}
