//! A plain line of passages, such as `a -- "b c" -> (2, 3) length 4`, read straight from its tokens.
//!
//! A large maze is little else, and the grammar takes five times as long over such a line. Any other line is left to
//! the grammar, which alone says what is allowed; a test holds the two to the same tree.

use std::iter::Peekable;

use super::ast::{Expr, ExprKind, Joint, PassageOptions, Place, PlaceKind, Statement, StatementKind, Stop, TextPart};
use super::body::{arrow, bare_name, computed};
use super::tokens::{Token, TokenKind, tokens_from};
use crate::base::number::Number;
use crate::base::source::{Source, Span};

/// The statement on the line that starts at `start`, and where the next line starts.
pub fn read(source: &Source, start: usize) -> Option<(Statement, usize)> {
    let is_blank =
        |token: &Token| token.kind == TokenKind::Space && token.text.bytes().all(|byte| b" \t".contains(&byte));
    let tokens = tokens_from(&source.text, start).filter(|token| !is_blank(token)).peekable();
    let mut line = Line { source, tokens, last: Span::default() };
    let mut stops = Vec::with_capacity(2);
    stops.push(Stop { place: line.place()?, joint: Joint::First });
    while let Some(between) = line.take(|token| token.kind == TokenKind::Arrow) {
        stops.push(Stop { place: line.place()?, joint: Joint::ToPrevious(arrow(between)) });
    }
    let options = match line.take(|token| token.text == "length") {
        Some(_) => Some(Box::new(PassageOptions { length: Some(line.number()?), ..PassageOptions::default() })),
        None => None,
    };
    let end = line.tokens.next().filter(|token| token.kind == TokenKind::LineEnd && stops.len() > 1)?;
    let span = stops[0].place.span.to(line.last);
    Some((Statement { kind: StatementKind::Passages { stops: stops.into(), options }, span }, end.range.end))
}

struct Line<'a, I: Iterator> {
    source: &'a Source,
    tokens: Peekable<I>,
    /// Of the token that was taken last.
    last: Span,
}

impl<'a, I: Iterator<Item = Token<'a>>> Line<'a, I> {
    fn take(&mut self, is_wanted: impl FnOnce(&Token) -> bool) -> Option<&'a str> {
        let token = self.tokens.next_if(is_wanted)?;
        self.last = self.source.span(token.range);
        Some(token.text)
    }

    fn place(&mut self) -> Option<Place> {
        let is_bare = |token: &Token| match token.kind {
            TokenKind::Word => token.text.is_ascii(),
            _ => token.text.bytes().all(|byte| byte.is_ascii_digit()),
        };
        if let Some(name) = self.take(is_bare) {
            return Some(Place { kind: PlaceKind::Bare(bare_name(name)), span: self.last });
        }
        if let Some(quoted) = self.take(|token| token.kind == TokenKind::Text) {
            let text = quoted
                .strip_prefix('"')?
                .strip_suffix('"')
                .filter(|text| !text.is_empty() && !text.contains(['"', '\\', '{']))?;
            let kind = ExprKind::Text(vec![TextPart::Literal(text.into())]);
            return Some(Place {
                kind: PlaceKind::Quoted(Box::new(Expr { kind, span: self.last, grouped: false })),
                span: self.last,
            });
        }
        self.take(|token| token.text == "(")?;
        let (opening, row) = (self.last, self.number()?);
        self.take(|token| token.text == ",")?;
        let column = self.number()?;
        self.take(|token| token.text == ")")?;
        Some(Place { kind: computed(None, vec![row, column]), span: opening.to(self.last) })
    }

    fn number(&mut self) -> Option<Expr> {
        let digits = self.take(|token| token.kind == TokenKind::Number && token.text.len() < 30)?;
        // The grammar's reader has something to say about `1,000`.
        let is_usual = !matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..])
            && digits.splitn(2, '.').flat_map(str::bytes).all(|byte| byte.is_ascii_digit());
        let number = Number::parse(digits).filter(|_| is_usual)?;
        Some(Expr { kind: ExprKind::Number(number), span: self.last, grouped: false })
    }
}
