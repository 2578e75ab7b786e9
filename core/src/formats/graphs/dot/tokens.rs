//! The words and signs of DOT.

use std::borrow::Cow;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Source, Span};
use crate::formats::bad_file;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// A word, a number, a string or an HTML string.
    Name(Cow<'a, str>),
    /// In lower case.
    Keyword(&'static str),
    Sign(&'a str),
    End,
}

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    source: &'a Source,
    at: usize,
    pub next: Token<'a>,
    pub span: Span,
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || c == '_' || !c.is_ascii() && !c.is_whitespace()
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a Source) -> Result<Tokens<'a>, Diagnostic> {
        let mut tokens = Tokens { source, at: 0, next: Token::End, span: source.span(0..0) };
        tokens.advance()?;
        Ok(tokens)
    }

    fn rest(&self) -> &'a str {
        &self.source.text[self.at..]
    }

    fn unclosed(&self, what: &str, closer: &str) -> Diagnostic {
        Diagnostic::new(Code::Unclosed, format!("this {what} is never closed"))
            .with_help(format!("end it with `{closer}`"))
            .at(self.source.span(self.at..self.at + 1))
    }

    fn skip_blanks(&mut self) -> Result<(), Diagnostic> {
        loop {
            self.at = self.source.text.len() - self.rest().trim_start().len();
            let rest = self.rest();
            self.at += if rest.starts_with("//") || rest.starts_with('#') {
                rest.find('\n').unwrap_or(rest.len())
            } else if let Some(comment) = rest.strip_prefix("/*") {
                comment.find("*/").ok_or_else(|| self.unclosed("comment", "*/"))? + 4
            } else {
                return Ok(());
            };
        }
    }

    /// Gives the token that was next.
    pub fn advance(&mut self) -> Result<Token<'a>, Diagnostic> {
        let before = self.at;
        self.skip_blanks()?;
        let (start, rest) = (self.at, self.rest());
        let token = match rest.chars().next() {
            None => Token::End,
            Some('"') => Token::Name(self.strings()?),
            Some('<') => Token::Name(self.html()?.into()),
            Some(c) => self.plain(c)?,
        };
        self.span =
            if token == Token::End { self.source.span(before..before) } else { self.source.span(start..self.at) };
        Ok(std::mem::replace(&mut self.next, token))
    }

    fn plain(&mut self, first: char) -> Result<Token<'a>, Diagnostic> {
        let rest = self.rest();
        let up_to = |from: usize, goes_on: &dyn Fn(char) -> bool| {
            rest[from..].find(|c| !goes_on(c)).map_or(rest.len(), |end| from + end)
        };
        let (length, is_name) = match first {
            _ if rest.starts_with("--") || rest.starts_with("->") => (2, false),
            '{' | '}' | '[' | ']' | '=' | ';' | ',' | ':' => (1, false),
            _ if is_letter(first) => (up_to(0, &|c| is_letter(c) || c.is_ascii_digit()), true),
            _ => (up_to(first.len_utf8(), &|c| is_letter(c) || c.is_ascii_digit() || c == '.'), true),
        };
        let text = &rest[..length];
        let is_number = || !text.contains(is_letter) && !text.starts_with('+') && text.parse::<f64>().is_ok();
        if is_name && !is_letter(first) && !is_number() {
            let help = "a name in DOT is a word, a number, or any text in double quotes";
            let error = bad_file(format!("`{}` needs quotes here", crate::base::wording::abridged(text)), help);
            return Err(error.at(self.source.span(self.at..self.at + length)));
        }
        self.at += length;
        Ok(match KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(text)) {
            Some(keyword) => Token::Keyword(keyword),
            None if is_name => Token::Name(text.into()),
            None => Token::Sign(text),
        })
    }

    /// Strings with `+` between them are one.
    fn strings(&mut self) -> Result<Cow<'a, str>, Diagnostic> {
        let mut text = self.string()?;
        loop {
            let end = self.at;
            self.skip_blanks()?;
            if self.rest().starts_with('+') {
                self.at += 1;
                self.skip_blanks()?;
                if self.rest().starts_with('"') {
                    text.to_mut().push_str(&self.string()?);
                    continue;
                }
            }
            self.at = end;
            return Ok(text);
        }
    }

    fn string(&mut self) -> Result<Cow<'a, str>, Diagnostic> {
        let (mut text, mut rest) = (Cow::Borrowed(""), &self.rest()[1..]);
        loop {
            let stop = rest.find(['"', '\\']).ok_or_else(|| self.unclosed("quote", "\""))?;
            text += &rest[..stop];
            if rest[stop..].starts_with('"') {
                self.at = self.source.text.len() - rest.len() + stop + 1;
                return Ok(text);
            }
            let (meant, length) = match rest.as_bytes().get(stop + 1) {
                Some(b'"') => ("\"", 2),
                Some(b'\\') => ("\\", 2),
                Some(b'n') => ("\n", 2),
                Some(b'\n') => ("", 2),
                _ => ("\\", 1),
            };
            text += meant;
            rest = &rest[stop + length..];
        }
    }

    fn html(&mut self) -> Result<&'a str, Diagnostic> {
        let (rest, mut depth) = (self.rest(), 0);
        let closes = |&(_, sign): &(usize, &str)| {
            depth += if sign == "<" { 1 } else { -1 };
            depth == 0
        };
        let (end, _) = rest.match_indices(['<', '>']).find(closes).ok_or_else(|| self.unclosed("`<`", ">"))?;
        self.at += end + 1;
        Ok(&rest[1..end])
    }

    /// Passes over the next token if it is this one.
    pub fn take(&mut self, token: Token) -> Result<bool, Diagnostic> {
        let is_next = self.next == token;
        if is_next {
            self.advance()?;
        }
        Ok(is_next)
    }

    pub fn name(&mut self, wanted: &str) -> Result<(Cow<'a, str>, Span), Diagnostic> {
        let span = self.span;
        let Token::Name(name) = &mut self.next else { return Err(self.unexpected(wanted)) };
        let name = std::mem::take(name);
        self.advance()?;
        Ok((name, span))
    }

    pub fn unexpected(&self, wanted: &str) -> Diagnostic {
        let found = crate::base::wording::abridged(&self.source.text[self.source.range(self.span)]);
        let error = match self.next {
            Token::End => bad_file(format!("the file ends where {wanted} is needed"), "it may have been cut off"),
            Token::Keyword(_) => {
                bad_file(format!("{wanted} is needed here, not `{found}`"), "as a name, a keyword of DOT needs quotes")
            }
            _ => bad_file(
                format!("{wanted} is needed here, not `{found}`"),
                "a graph is written `graph { a -- b [length=2] }`",
            ),
        };
        error.at(self.span)
    }
}
