//! Puts syntax errors into the user's words, with the likely fix.

use pest::error::{Error, ErrorVariant, InputLocation};

use super::grammar::Rule;
use super::scan::Flaw;
use super::words::{BODY_WORDS, QUESTION_WORDS, SCRIPT_WORDS, is_reserved, is_word_char};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::source::{Source, Span};
use crate::wording::{abridged, nearest, series};

fn syntax(message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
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
        Flaw::DoubleSlash(at) => {
            syntax("`//` has no meaning here", "a comment starts with `#`; whole division is `floor(a / b)`")
                .at(characters(at, 2))
        }
        Flaw::TooDeep(at) => too_deep().at(characters(at, 1)),
    }
}

pub(super) fn first_word(text: &str) -> &str {
    &text[..text.find(|c| !is_word_char(c)).unwrap_or(text.len())]
}

/// The name that a statement which does not parse was probably meant to declare.
pub(super) fn declared_name(text: &str) -> Option<&str> {
    let first = first_word(text);
    let rest = text[first.len()..].trim_start();
    let name = if nearest(first, ["let", "maze", "bridges"]).is_some() || rest[first_word(rest).len()..].contains('=') {
        Some(first_word(rest)).filter(|name| !name.is_empty()).unwrap_or(first)
    } else if rest.is_empty() || rest.starts_with(['=', '(']) {
        first
    } else {
        return None;
    };
    Some(name).filter(|name| !name.is_empty() && !is_reserved(name))
}

/// The token that `text` starts with.
fn first_token(text: &str) -> &str {
    let is_sign = |c| "-<>=!&|*–—".contains(c);
    match text.chars().next() {
        Some(c) if c.is_ascii_digit() => &text[..text.find(|c| !is_word_char(c) && c != '.').unwrap_or(text.len())],
        Some(c) if is_word_char(c) => first_word(text),
        Some(c) if is_sign(c) => &text[..text.find(|c| !is_sign(c)).unwrap_or(text.len())],
        Some(c) => &text[..c.len_utf8()],
        None => "",
    }
}

/// Where pest gave up in a piece, and what it would have taken there.
struct Failure<'a> {
    text: &'a str,
    start: u32,
    at: usize,
    found: &'a str,
    /// The word or sign before `found`.
    previous: &'a str,
    expected: &'a [Rule],
    in_body: bool,
}

pub(super) fn explain(text: &str, span: Span, rule: Rule, error: &Error<Rule>) -> Diagnostic {
    let ErrorVariant::ParsingError { positives, .. } = &error.variant else { return too_deep().at(span) };
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    let before = text[..at].trim_end();
    let failure = Failure {
        text,
        start: span.start,
        at,
        found: first_token(&text[at..]),
        previous: before.rsplit(char::is_whitespace).next().unwrap_or(before),
        expected: positives,
        in_body: rule == Rule::body_piece,
    };
    let slip = failure.wrong_sign().or_else(|| failure.wrong_first_word()).or_else(|| failure.wrong_word());
    slip.unwrap_or_else(|| failure.in_general()).at(failure.span(at, failure.found))
}

impl Failure<'_> {
    fn span(&self, at: usize, token: &str) -> Span {
        Span { start: self.start + at as u32, end: self.start + (at + token.len()) as u32 }
    }

    fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    fn expects_place(&self) -> bool {
        self.expects(Rule::place_name) || self.expects(Rule::selector) || self.expects(Rule::passages)
    }

    fn wrong_sign(&self) -> Option<Diagnostic> {
        let (found, first) = (self.found, first_word(self.text));
        let unknown = || format!("`{found}` has no meaning here");
        Some(match found {
            "-" | "−" | "=" | "==" | ">" | "<" | "=>" | "<->" | "<=>" | "<>" if self.expects(Rule::arrow) => syntax(
                format!("`{found}` does not join two places"),
                "write `--` for a two-way passage or `->` for a one-way one; a name with a hyphen needs quotes",
            ),
            "-" | ">" | "->" if self.expects_place() && self.text[..self.at].ends_with(['-', '>']) => {
                syntax("this arrow is too long", "the arrows are `--`, `->` and `<-`")
            }
            "--" | "->" if !self.in_body => syntax(
                format!("`{found}` joins two places, so it belongs in a maze"),
                "write passages inside `maze NAME { … }`; to subtract a negative number, write `a - (-b)`",
            ),
            "=" if self.text[..self.at].trim_end() == first && !is_reserved(first) => {
                syntax("a variable is set with `let`", format!("write `let {first} = …`, or `==` to compare"))
            }
            "=" | "===" if self.expects(Rule::comparison) => syntax(unknown(), "write `==` to compare"),
            "==" if self.expects(Rule::equals) => syntax(unknown(), "write `=` to give a value"),
            "=<" | "=>" | "<>" => syntax(unknown(), "the comparisons are `==`, `!=`, `<`, `<=`, `>` and `>=`"),
            "&&" | "&" => syntax(unknown(), "write `and`"),
            "||" | "|" => syntax(unknown(), "write `or`"),
            "!" if !self.in_body => syntax(unknown(), "write `not`"),
            "**" => syntax(unknown(), "write `^` for a power"),
            "'" | "‘" | "’" => {
                syntax(unknown(), "text, and a name with an apostrophe, goes in double quotes: `\"St Mary's\"`")
            }
            "," if self.in_body && self.expects(Rule::arrow) => {
                syntax("a fan starts from one place", "write `C -- A, B`; to declare places, write `places A, B`")
            }
            "--" | "->" | "<-" | "–" | "—" | "→"
                if self.expects(Rule::length) && self.text[..self.at].contains(',') =>
            {
                chain_and_fan()
            }
            "+" | "-" | "*" | "/" | "%" | "^" | "." | "[" if self.in_body && self.expects(Rule::times) => syntax(
                unknown(),
                "arithmetic needs parentheses, as in `(i + 1) -- hub length (2 * n)`; an odd name needs quotes",
            ),
            ")" | "]" if self.expects(Rule::EOI) => syntax(format!("this `{found}` closes nothing"), "remove it"),
            "(" if self.expects(Rule::plus) && self.previous.ends_with(is_word_char) => {
                syntax(unknown(), format!("a call's `(` touches its name: `{}(…)`", self.previous))
            }
            _ => return None,
        })
    }

    /// A statement that fails at or just after its first word, because of that word.
    fn wrong_first_word(&self) -> Option<Diagnostic> {
        let first = first_word(self.text);
        let lowered = first.to_lowercase();
        let is_among = |words: &[&str]| words.contains(&lowered.as_str());
        if first.is_empty() || self.at > 0 && self.text[..self.at].trim_end() != first {
            return None;
        }
        let (own, other): (&[&str], &[&str]) =
            if self.in_body { (&BODY_WORDS, &SCRIPT_WORDS) } else { (&SCRIPT_WORDS, &BODY_WORDS) };
        let error = match nearest(first, own.iter().copied()) {
            _ if is_among(own) => return None,
            _ if lowered == "else" => {
                syntax("this `else` follows no `if`", "`else` stays on the line of the `}` before it")
            }
            _ if is_among(other) && self.in_body => {
                syntax(format!("`{first}` cannot stand inside a maze"), "move it after the maze's `}`")
            }
            _ if is_among(other) => {
                syntax(format!("`{first}` belongs inside a maze"), "move it into `maze NAME { … }`")
            }
            Some(meant) => syntax(format!("no statement starts with `{first}`"), format!("did you mean `{meant}`?")),
            None if self.in_body && first == self.text => syntax(
                "a place alone is not a passage",
                format!("write `{first} -- B`, or `places {first}` to declare it"),
            ),
            None => return None,
        };
        Some(error.at(self.span(0, first)))
    }

    fn wrong_word(&self) -> Option<Diagnostic> {
        let found = self.found;
        let shown = abridged(found);
        if found.starts_with(|c: char| c.is_ascii_digit()) && !found.bytes().all(|byte| byte.is_ascii_digit()) {
            if self.expects_place() {
                return Some(syntax(
                    format!("`{shown}` is not a word or a whole number"),
                    format!("quote it: `\"{shown}\"`"),
                ));
            }
            if found.contains(char::is_alphabetic) {
                return Some(syntax(
                    format!("`{shown}` is not a number"),
                    "write products and powers out: `2 * n`, `10 ^ 6`",
                ));
            }
        }
        if !found.starts_with(is_word_char) {
            return None;
        }
        let stray = format!("`{shown}` does not belong here");
        if self.expects(Rule::kw_times) || self.expects(Rule::times) {
            let help = "a passage can be followed by `length 2` or `times 2`; a name with a space needs quotes";
            return Some(syntax(stray, help).suggesting(found, ["length", "times"]));
        }
        if self.expects(Rule::kw_from) || self.expects(Rule::from) {
            return Some(self.stray_word_in_question(stray));
        }
        (is_reserved(found) && self.expects(Rule::expression)).then(|| {
            Diagnostic::new(Code::ReservedWord, format!("`{found}` is a reserved word, and has no value"))
                .with_help("a value is missing before it, or it needs another name")
        })
    }

    fn stray_word_in_question(&self, message: String) -> Diagnostic {
        let previous_at = self.text[..self.at].trim_end().len() - self.previous.len();
        let order = "a question is `VERB [shortest|longest] [KIND] [in MAZE]`, then clauses such as `from A`, `to B`, \
                     `via C`, `over a`, `avoiding D` and `steps <= 9`";
        match (nearest(self.found, QUESTION_WORDS), nearest(self.previous, QUESTION_WORDS)) {
            (Some(meant), _) if !meant.eq_ignore_ascii_case(self.found) => {
                syntax(message, format!("did you mean `{meant}`?"))
            }
            (_, Some(meant)) if !meant.eq_ignore_ascii_case(self.previous) => {
                syntax(format!("`{}` is not a word of a question", self.previous), format!("did you mean `{meant}`?"))
                    .at(self.span(previous_at, self.previous))
            }
            _ if is_reserved(self.previous) && self.text[..previous_at].trim_end().ends_with(',') => {
                syntax(message, "among commas, put a question that names places in parentheses")
            }
            _ => syntax(message, order),
        }
    }

    fn in_general(&self) -> Diagnostic {
        let mut wanted: Vec<&str> = Vec::new();
        for phrase in self.expected.iter().filter_map(|&rule| phrase(rule)) {
            if !wanted.contains(&phrase) {
                wanted.push(phrase);
            }
        }
        let (found, previous) = (abridged(self.found), abridged(self.previous));
        if self.expects(Rule::EOI) || wanted.is_empty() {
            let help = "remove it, or add the comma, operator or `;` that is missing before it";
            return syntax(format!("`{found}` does not belong here"), help);
        }
        let wanted = series(wanted, "or");
        let after = if previous.is_empty() { String::new() } else { format!(" after `{previous}`") };
        let instead = if found.is_empty() { String::new() } else { format!(", not `{found}`") };
        let error = Diagnostic::new(Code::Syntax, format!("expected {wanted}{after}{instead}"));
        match example(self.previous).or_else(|| example(first_word(self.text))) {
            Some(example) => error.with_help(format!("as in `{example}`")),
            None if self.in_body && self.expects(Rule::arrow) => {
                error.with_help("a passage is `A -- B`; a name with a space needs quotes")
            }
            None => error,
        }
    }
}

/// What to call a rule that could have come next. Rules that would only add noise have no phrase.
fn phrase(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::expression | Rule::number | Rule::negative => "a value",
        Rule::place_name | Rule::selector => "a place",
        Rule::passages => "a passage",
        Rule::word => "a name",
        Rule::arrow => "`--` or `->`",
        Rule::comparison => "an operator",
        Rule::equals => "`=`",
        Rule::colon => "`:`",
        Rule::kw_in => "`in`",
        Rule::close_paren => "`)`",
        Rule::close_bracket => "`]`",
        Rule::close_brace => "`}`",
        _ => return None,
    })
}

/// A right use of a keyword.
fn example(keyword: &str) -> Option<&'static str> {
    Some(match keyword.to_lowercase().as_str() {
        "let" => "let n = 4",
        "for" => "for i in 1..5 { … }",
        "if" | "else" => "if n > 3 { … } else { … }",
        "assert" => "assert count grid(3, 3) == 12",
        "maze" | "bridges" => "maze town { mill -- inn }",
        "label" => "label \"exit\": A, B",
        "start" | "goal" => "start A; goal B, C",
        "at" => "A at (3, 4)",
        "length" => "length 2.5` on a passage, or `length <= 7",
        "times" => "A -- B times 2",
        "steps" => "steps <= 10",
        "from" | "to" => "from A to B",
        "menage" => "menage 10",
        "explain" => "explain count routes in town",
        _ => return None,
    })
}
