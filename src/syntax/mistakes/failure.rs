//! Where pest gave up in a piece, and what to say when no particular slip explains it.

use pest::error::{Error, ErrorVariant, InputLocation};

use super::{first_word, syntax, too_deep};
use crate::base::diagnostic::Diagnostic;
use crate::base::help::Help;
use crate::base::source::Span;
use crate::base::wording::{abridged, series};
use crate::syntax::grammar::Rule;
use crate::syntax::tokens::{Flaw, Token, significant_tokens, tokens};

pub(super) struct Failure<'a> {
    pub text: &'a str,
    start: u32,
    pub at: usize,
    /// The token at which it failed; empty at the end of the piece.
    pub found: &'a str,
    /// The token before `found`.
    pub previous: &'a str,
    expected: &'a [Rule],
    pub in_body: bool,
    pub in_table: bool,
    pub in_party: bool,
    pub in_puzzle: bool,
}

pub(in crate::syntax) fn explain(text: &str, span: Span, rule: Rule, error: &Error<Rule>) -> Diagnostic {
    let ErrorVariant::ParsingError { positives, .. } = &error.variant else { return too_deep().at(span) };
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    let failure = Failure {
        text,
        start: span.start,
        at,
        found: first_token(&text[at..]),
        previous: last_token(text[..at].trim_end()),
        expected: positives,
        in_body: rule == Rule::body_piece,
        in_table: rule == Rule::table_piece,
        in_party: rule == Rule::party_piece,
        in_puzzle: rule == Rule::puzzle_piece,
    };
    // The more a slip says about the whole line, the earlier it is tried.
    let slips = [
        Failure::invisible_character,
        Failure::wrong_in_party,
        Failure::doubled_word,
        Failure::wrong_language,
        Failure::wrong_in_puzzle,
        Failure::wrong_in_table,
        Failure::wrong_table,
        Failure::wrong_in_menage,
        Failure::clause_as_maze,
        Failure::wrong_guide,
        Failure::wrong_command,
        Failure::run_on_line,
        Failure::wrong_declaration,
        Failure::wrong_first_word,
        Failure::wrong_in_body,
        Failure::wrong_sign,
        Failure::wrong_number,
        Failure::wrong_in_question,
        Failure::wrong_word,
    ];
    let slip = slips.iter().find_map(|slip| slip(&failure));
    slip.unwrap_or_else(|| failure.in_general()).at(failure.span_of(failure.found))
}

/// Signs that touch are taken together, so that `=>` or `&&` is spoken of as a whole.
fn is_sign(token: &Token) -> bool {
    token.text.chars().all(|c| "-<>=!&|*–—".contains(c))
}

fn first_token(text: &str) -> &str {
    let last = tokens(text).take_while(is_sign).last().or_else(|| tokens(text).next());
    text[..last.map_or(0, |last| last.range.end)].lines().next().unwrap_or(&text[..0])
}

fn last_token(text: &str) -> &str {
    let (mut start, mut is_in_signs, mut flaw) = (0, false, None);
    for token in tokens(text) {
        start = if is_in_signs && is_sign(&token) { start } else { token.range.start };
        (is_in_signs, flaw) = (is_sign(&token), token.flaw);
    }
    match flaw {
        Some(Flaw::UnclosedInsertion(brace)) if brace + 1 == text.len() => &text[brace..],
        Some(Flaw::UnclosedInsertion(brace)) => last_token(&text[brace + 1..]),
        _ => text[start..].rsplit('\n').next().unwrap_or_default(),
    }
}

impl<'a> Failure<'a> {
    fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// The span of a slice of the piece.
    pub fn span_of(&self, part: &str) -> Span {
        let start = self.start + self.offset_of(part) as u32;
        Span { start, end: start + part.len() as u32 }
    }

    /// The token before a slice of the piece.
    pub fn before(&self, part: &str) -> &'a str {
        last_token(self.text[..self.offset_of(part)].trim_end())
    }

    /// The token after a slice of the piece.
    pub fn after(&self, part: &str) -> &'a str {
        first_token(self.text[self.offset_of(part) + part.len()..].trim_start())
    }

    pub fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    pub fn expects_place(&self) -> bool {
        self.expects(Rule::place_name) || self.expects(Rule::selector) || self.expects(Rule::passages)
    }

    pub fn expects_value(&self) -> bool {
        self.expects(Rule::expression) || self.expects(Rule::number)
    }

    pub fn expects_clause(&self) -> bool {
        self.expects(Rule::clause)
    }

    /// An error that says no more than that `found` is out of place, and the fix.
    pub fn stray(&self, help: impl Into<Help>) -> Diagnostic {
        syntax(format!("`{}` does not belong here", abridged(self.found)), help)
    }

    fn in_general(&self) -> Diagnostic {
        let mut wanted: Vec<&str> = Vec::new();
        for phrase in self.expected.iter().flat_map(|&rule| self.phrases(rule)) {
            if !wanted.contains(phrase) {
                wanted.push(phrase);
            }
        }
        let example_of = |keyword| example(keyword).map(|example| format!("as in `{example}`"));
        if !self.found.is_empty() && (self.expects(Rule::EOI) || wanted.is_empty()) {
            let missing_sign = || "remove it, or add the comma, operator or `;` that is missing before it".into();
            return self.stray(example_of(self.previous).unwrap_or_else(missing_sign));
        }
        let (found, previous) = (abridged(self.found), abridged(self.previous));
        let wanted = if wanted.is_empty() { "more".into() } else { series(wanted, "or") };
        let after = if previous.is_empty() { String::new() } else { format!(" after `{previous}`") };
        let instead = if found.is_empty() { String::new() } else { format!(", not `{found}`") };
        // Further into a statement, an example of how it starts is beside the point.
        let is_early = significant_tokens(&self.text[..self.at]).nth(3).is_none();
        let help = example_of(self.previous).or_else(|| example_of(first_word(self.text)).filter(|_| is_early));
        let help = match help {
            None if found.is_empty() && !self.in_body => {
                "finish it on this line, or put it in parentheses, inside which it may go on".into()
            }
            None if self.in_body && (self.expects(Rule::arrow) || self.expects_place()) => {
                "a passage is `A -- B`; a name that is not one word or a whole number needs quotes".into()
            }
            None if self.found == self.previous => "remove one of the two".into(),
            None => "something is missing before it, or it is one too many".into(),
            Some(help) => help,
        };
        syntax(format!("expected {wanted}{after}{instead}"), help)
    }

    /// What to call a rule that could have come next. Rules that would only add noise have no phrase.
    fn phrases(&self, rule: Rule) -> &'static [&'static str] {
        match rule {
            Rule::expression | Rule::no_choice | Rule::number | Rule::negative => &["a value"],
            Rule::place_name | Rule::selector => &["a place"],
            Rule::passages => &["a passage"],
            Rule::word if !self.expects(Rule::number) => &["a name"],
            Rule::arrow if !self.expects(Rule::place_name) => &["`--`", "`->`"],
            Rule::comparison if self.expects(Rule::plus) => &["an operator"],
            Rule::comparison => &["a comparison"],
            Rule::equals => &["`=`"],
            Rule::colon if !self.expects(Rule::arrow) => &["`:`"],
            Rule::kw_in if !self.expects(Rule::plus) => &["`in`"],
            Rule::kw_else => &["`else`"],
            Rule::close_paren => &["`)`"],
            Rule::close_bracket => &["`]`"],
            Rule::close_brace => &["`}`"],
            _ => &[],
        }
    }
}

/// A right use of a keyword.
pub(super) fn example(keyword: &str) -> Option<&'static str> {
    Some(match keyword.to_lowercase().as_str() {
        "let" => "let n = 4",
        "for" => "for i in 1..5 { … }",
        "if" | "else" => "if n > 3 { … } else { … }",
        "while" => "while n > 1 { … }",
        "return" => "return n + 1",
        "import" => "import \"shapes.maze\"",
        "puzzle" => "puzzle jugs { … }",
        "assert" => "assert count grid(3, 3) == 12",
        "maze" | "bridges" => "maze town { mill -- inn }",
        "places" => "places A, B, C",
        "label" => "label \"exit\": A, B",
        "start" | "goal" => "start A; goal B, C",
        "remove" => "remove A, B -- C",
        "open" => "open (3, 4)",
        "at" => "A at (3, 4)",
        "length" => "length 2.5` on a passage, or `length <= 7",
        "times" => "A -- B times 2",
        "steps" => "steps <= 10",
        "turns" => "turns <= 3",
        "with" => "with fewest turns",
        "joining" => "joining A -- B, C -- D",
        "on" => "A -- B on \"Central\"",
        "from" | "to" => "from A to B",
        "in" => "count routes in town` or `for i in 1..5 { … }",
        "menage" => "menage 10",
        "explain" => "explain count routes in town",
        "load" => "load(\"level.txt\")",
        "picture" => "picture \"\"\"…\"\"\"",
        _ => return None,
    })
}
