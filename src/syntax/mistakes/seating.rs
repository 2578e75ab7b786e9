//! Slips in tables, and in questions about seatings.

use super::failure::Failure;
use super::{first_word, syntax};
use crate::base::diagnostic::Diagnostic;
use crate::base::wording::abridged;
use crate::syntax::grammar::Rule;
use crate::syntax::tokens::is_word_char;
use crate::syntax::words::{
    PARTY_WORDS, TABLE_WORDS, is_among, party_word_meant, seating_word_meant, table_word_meant,
};

impl Failure<'_> {
    pub(super) fn wrong_in_table(&self) -> Option<Diagnostic> {
        let first = first_word(self.text);
        if !self.in_table || is_among(first, &["let", "for", "if", "else"]) {
            return None;
        }
        if !is_among(first, &TABLE_WORDS) {
            let help = match table_word_meant(first) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "its lines are `couple Ann, Bob`, `apart Bob, Eve` and `beside Dan, Ann`".into(),
            };
            let start = if first.is_empty() { self.found } else { first };
            let message = format!("no line of a table starts with `{}`", abridged(start));
            return Some(syntax(message, help).at(self.span_of(start)));
        }
        // Inside parentheses, it is a slip in an expression.
        if self.expects(Rule::close_paren) || self.expects_value() {
            return None;
        }
        let example = format!("write `{first} Ann, Bob`; a name that is not one word needs quotes");
        Some(match self.found {
            "" => syntax(format!("a name is missing after `{}`", abridged(self.previous)), example),
            _ if is_among(self.previous, &TABLE_WORDS) && self.before(self.previous) == "," => {
                syntax("this comma runs two lines together", "remove it, or add the name that is missing after it")
                    .at(self.span_of(self.before(self.previous)))
            }
            _ => self.stray(example),
        })
    }

    pub(super) fn wrong_in_party(&self) -> Option<Diagnostic> {
        let first = first_word(self.text);
        if !self.in_party || is_among(first, &["let", "for", "while", "if", "else"]) {
            return None;
        }
        let example = match first.to_lowercase().as_str() {
            "table" | "tables" => "write `table Top seats 6 straight`, or `tables 11 seats 8`".into(),
            "seat" => "write `seat Ann, Bob at Top`; a name that is not one word needs quotes".into(),
            "sittings" => "write `sittings 4`".into(),
            "mix" => "write `mix tables` or `mix neighbours`".into(),
            "prefer" => "write a rule after it, as in `prefer together Ann, Bob weight 3`".into(),
            "keep" => return None,
            _ if is_among(self.found, &["weight"]) => "only a wish has a weight; put `prefer` before the rule".into(),
            _ if is_among(first, &PARTY_WORDS) => {
                format!("write `{first} Ann, Bob`; a name that is not one word needs quotes")
            }
            _ => {
                let all = format!("its lines begin with {}", PARTY_WORDS.map(|word| format!("`{word}`")).join(", "));
                let help = party_word_meant(first).map_or(all, |meant| format!("did you mean `{meant}`?"));
                let start = if first.is_empty() { self.found } else { first };
                let message = format!("no line of a party starts with `{}`", abridged(start));
                return Some(syntax(message, help).at(self.span_of(start)));
            }
        };
        // Inside parentheses, it is a slip in an expression.
        let before = &self.text[..self.at];
        (before.matches('(').count() <= before.matches(')').count()).then(|| match self.found {
            "" => syntax(format!("something is missing after `{}`", abridged(self.previous)), example),
            _ => self.stray(example),
        })
    }

    /// A table's header, or one of its lines outside it.
    pub(super) fn wrong_table(&self) -> Option<Diagnostic> {
        let first = first_word(self.text);
        if is_among(first, &["table"]) && !self.in_body {
            let help = "as in `table dinner { couple Ann, Bob; couple Cat, Dan }`";
            return Some(syntax("a table is declared with a name of one word, and then `{`", help));
        }
        let is_line = is_among(first, &TABLE_WORDS) && self.previous == first && self.text.contains(',');
        (is_line && !self.in_table && self.found.starts_with(|c| is_word_char(c) || c == '"')).then(|| {
            syntax(format!("`{first}` belongs inside a table"), "move it into `table NAME { … }`")
                .at(self.span_of(first))
        })
    }

    pub(super) fn wrong_in_menage(&self) -> Option<Diagnostic> {
        if (self.expects_clause() || is_among(self.previous, &["in"])) && is_among(self.found, &["menage", "ménage"]) {
            return Some(
                self.stray("`menage` comes straight after the verb: `count menage 5`, `list 3 menage dinner`"),
            );
        }
        if !self.expects(Rule::seating_clause) || !self.found.starts_with(char::is_alphabetic) {
            return None;
        }
        Some(self.stray(match seating_word_meant(self.found) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "`menage X` can be followed by `straight`, `freely`, `modulo M` and `seed K`".into(),
        }))
    }
}
