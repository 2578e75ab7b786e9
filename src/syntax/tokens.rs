//! The one place where text is cut into tokens. Nothing is lost: the tokens of any text, joined, are that text again.
//!
//! The statement cutter, the messages for syntax errors, `allow:` comments, colours and completion all read these.

use std::ops::Range;

use crate::base::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Space,
    LineEnd,
    Comment,
    /// A name or a keyword. Most keywords are so only in their position.
    Word,
    /// Whatever begins with a digit, such as `2.5` or the mistake `3rd`.
    Number,
    /// A whole string, with all that it inserts.
    Text,
    Arrow,
    Sign,
}

/// A fault that shows without parsing, with the offset at which it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    UnclosedBracket(usize),
    UnclosedString(usize),
    UnclosedInsertion(usize),
    UnclosedRawString(usize),
    DoubleSlash(usize),
    /// A `//` that begins its line where nothing could be divided, so that it can only be meant as a comment.
    SlashComment(usize),
    TooDeep(usize),
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub range: Range<usize>,
    pub flaw: Option<Flaw>,
}

impl Token<'_> {
    /// Whether the grammar sees it.
    pub fn is_significant(&self) -> bool {
        !matches!(self.kind, TokenKind::Space | TokenKind::LineEnd | TokenKind::Comment)
    }

    /// Whether a statement goes on when its line ends with this.
    pub fn continues_line(&self) -> bool {
        self.kind == TokenKind::Arrow || self.text == ","
    }
}

pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    tokens_from(text, 0)
}

pub fn significant_tokens(text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    tokens(text).filter(Token::is_significant)
}

pub(super) fn tokens_from(text: &str, mut at: usize) -> impl Iterator<Item = Token<'_>> + Clone {
    std::iter::from_fn(move || token_at(text, at, 0).inspect(|token| at = token.range.end))
}

pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„')
}

pub(super) fn is_word_char(c: char) -> bool {
    unicode_ident::is_xid_continue(c)
}

/// `depth` is how many brackets and insertions of an enclosing string are open.
#[inline]
fn token_at(text: &str, start: usize, depth: usize) -> Option<Token<'_>> {
    const ARROWS: [&str; 11] = ["--", "->", "<-", "–>", "—>", "<–", "<—", "–", "—", "→", "←"];
    const PAIRS: [&str; 5] = ["..", "==", "!=", "<=", ">="];
    let rest = &text[start..];
    let among = |signs: &[&str]| signs.iter().find(|sign| rest.starts_with(**sign)).map(|sign| sign.len());
    let mut flaw = None;
    let (kind, length) = match rest.chars().next()? {
        '\n' => (TokenKind::LineEnd, 1),
        c if c.is_whitespace() => (TokenKind::Space, run(rest, |c| c.is_whitespace() && c != '\n')),
        '0'..='9' => (TokenKind::Number, number(rest)),
        c if is_word_char(c) => (TokenKind::Word, run(rest, is_word_char)),
        '#' => (TokenKind::Comment, run(rest, |c| c != '\n')),
        '/' if rest.starts_with("//") => {
            flaw = Some(Flaw::DoubleSlash(start));
            (TokenKind::Comment, run(rest, |c| c != '\n'))
        }
        c if is_quote(c) => {
            let end;
            (end, flaw) = string(text, start, depth);
            (TokenKind::Text, end - start)
        }
        _ if let Some(length) = among(&ARROWS) => (TokenKind::Arrow, length),
        c => (TokenKind::Sign, among(&PAIRS).unwrap_or(c.len_utf8())),
    };
    Some(Token { kind, text: &rest[..length], range: start..start + length, flaw })
}

#[inline]
fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

fn number(text: &str) -> usize {
    let mut end = run(text, is_word_char);
    while let [b'.', b'0'..=b'9', ..] = text.as_bytes()[end..] {
        end += 1 + run(&text[end + 1..], is_word_char);
    }
    end
}

/// Where the string that opens at `start` ends. One that is not closed ends with its line; a raw one, with the text.
fn string(text: &str, start: usize, depth: usize) -> (usize, Option<Flaw>) {
    let opening = text[start..].chars().next().unwrap_or('"');
    let closes = |c: char| c == '"' || opening != '"' && is_quote(c);
    let after_three_quotes = |at: usize| {
        let (last, quote) = text[at..].char_indices().take_while(|&(_, c)| closes(c)).nth(2)?;
        Some(at + last + quote.len_utf8())
    };
    if let Some(content) = after_three_quotes(start) {
        let end = text[content..].match_indices(is_quote).find_map(|(at, _)| after_three_quotes(content + at));
        return end.map_or((text.len(), Some(Flaw::UnclosedRawString(start))), |end| (end, None));
    }
    let next = |at: usize| text[at..].chars().next().filter(|&c| c != '\n');
    let mut at = start + opening.len_utf8();
    while let Some(c) = next(at) {
        at += c.len_utf8();
        match c {
            '\\' => at += next(at).map_or(0, char::len_utf8),
            '{' => match insertion(text, at - 1, depth + 2) {
                (end, None) => at = end,
                (end, flaw) => return (end + run(&text[end..], |c| c != '\n'), flaw),
            },
            _ if closes(c) => return (at, None),
            _ => {}
        }
    }
    (at, Some(Flaw::UnclosedString(start)))
}

/// Where the `{…}` that opens at `brace` ends, or where it went wrong.
fn insertion(text: &str, brace: usize, depth: usize) -> (usize, Option<Flaw>) {
    let (mut at, mut brackets) = (brace + 1, 0usize);
    while depth + brackets <= limits::NESTING {
        let Some(token) = token_at(text, at, depth + brackets).filter(|token| token.kind != TokenKind::LineEnd) else {
            return (at, Some(Flaw::UnclosedInsertion(brace)));
        };
        at = token.range.end;
        match (token.text, token.flaw) {
            // The quote that was to end the string has been taken to begin another.
            (_, Some(Flaw::UnclosedString(_) | Flaw::UnclosedInsertion(_))) => {}
            (_, flaw @ Some(_)) => return (at, flaw),
            ("(" | "[", _) => brackets += 1,
            (")" | "]", _) => brackets = brackets.saturating_sub(1),
            ("}", _) if brackets == 0 => return (at, None),
            _ => {}
        }
    }
    (at, Some(Flaw::TooDeep(at - 1)))
}
