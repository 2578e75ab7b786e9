//! Text cut into tokens without parsing it, for colouring and completing what is still being typed.

use std::ops::Range;

use super::scan::is_quote;
use super::words::{is_keyword, is_word_char};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    /// It may be a name all the same, since most keywords are so only in their position.
    Keyword,
    Word,
    Number,
    Text {
        is_closed: bool,
    },
    Comment,
    Arrow,
    Sign,
    LineEnd,
}

#[derive(Clone, Debug)]
pub(crate) struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub range: Range<usize>,
}

/// The length of the string that `text` begins with, and whether it is closed.
fn string(text: &str) -> (usize, bool) {
    if let Some(raw) = text.strip_prefix("\"\"\"") {
        return raw.find("\"\"\"").map_or((text.len(), false), |end| (end + 6, true));
    }
    let mut characters = text.char_indices().skip(1);
    while let Some((at, c)) = characters.next() {
        match c {
            '\n' => return (at, false),
            '\\' => drop(characters.next()),
            _ if c == '"' || is_quote(c) && !text.starts_with('"') => return (at + c.len_utf8(), true),
            _ => {}
        }
    }
    (text.len(), false)
}

pub(crate) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = text[at..].trim_start_matches(|c: char| c.is_whitespace() && c != '\n');
        let up_to = |ends: &dyn Fn(char) -> bool| rest.find(ends).unwrap_or(rest.len());
        let (kind, length) = match rest.chars().next()? {
            '\n' => (TokenKind::LineEnd, 1),
            '#' => (TokenKind::Comment, up_to(&|c| c == '\n')),
            c if is_quote(c) => {
                let (length, is_closed) = string(rest);
                (TokenKind::Text { is_closed }, length)
            }
            c if c.is_ascii_digit() => (TokenKind::Number, up_to(&|c| !c.is_ascii_digit())),
            c if is_word_char(c) => {
                let length = up_to(&|c| !is_word_char(c));
                (if is_keyword(&rest[..length]) { TokenKind::Keyword } else { TokenKind::Word }, length)
            }
            _ if ["--", "->", "<-"].iter().any(|arrow| rest.starts_with(arrow)) => (TokenKind::Arrow, 2),
            _ if ["..", "==", "!=", "<=", ">="].iter().any(|sign| rest.starts_with(sign)) => (TokenKind::Sign, 2),
            c => (if "—→←".contains(c) { TokenKind::Arrow } else { TokenKind::Sign }, c.len_utf8()),
        };
        let start = text.len() - rest.len();
        at = start + length;
        Some(Token { kind, text: &rest[..length], range: start..at })
    })
}
