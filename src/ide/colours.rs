//! What each piece of a script is, for colouring it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::symbols::{Index, Kind};
use crate::runtime::functions;
use crate::syntax::marks::Role;
use crate::syntax::tokens::{Token, TokenKind, tokens};
use crate::syntax::words::is_keyword;

/// As the Language Server Protocol names them.
pub(crate) const CLASSES: [&str; 11] = [
    "keyword",
    "comment",
    "string",
    "number",
    "operator",
    "variable",
    "parameter",
    "function",
    "class",
    "enumMember",
    "property",
];

fn class(kind: Kind) -> &'static str {
    match kind {
        Kind::Variable => "variable",
        Kind::Parameter => "parameter",
        Kind::Function => "function",
        Kind::Maze => "class",
        Kind::Place => "enumMember",
    }
}

/// In order, with no overlap.
pub(crate) fn of(index: &Index) -> Vec<(Range<usize>, &'static str)> {
    let source = &index.source;
    let mut pieces = Vec::new();
    let keywords =
        index.marks.iter().filter(|mark| mark.role == Role::Keyword).map(|mark| (mark.range.clone(), "keyword"));
    let own = index.mentions.iter().filter(|mention| source.contains(mention.span));
    let named = own.map(|mention| (source.range(mention.span), class(index.symbols[mention.symbol].kind)));
    let known: BTreeMap<usize, (Range<usize>, &str)> =
        keywords.chain(named).map(|piece| (piece.0.start, piece)).collect();
    let mut before = "";
    for Token { kind, text, range, .. } in tokens(&source.text) {
        let rest = &source.text[range.end..];
        let plain = match kind {
            TokenKind::Comment => Some("comment"),
            TokenKind::Text => Some("string"),
            TokenKind::Number => Some("number"),
            TokenKind::Arrow => Some("operator"),
            TokenKind::Word if before == "." || rest.starts_with(':') => Some("property"),
            TokenKind::Word if rest.starts_with('(') && functions::named(text).is_some() => Some("function"),
            // In a line that does not parse, or one that is too plain to need the parser.
            TokenKind::Word if is_keyword(text) => Some("keyword"),
            _ => None,
        };
        let mut done = range.start;
        for (inner, class) in
            known.range(range.clone()).map(|(_, piece)| piece.clone()).filter(|(inner, _)| inner.end <= range.end)
        {
            pieces.extend(plain.filter(|_| done < inner.start).map(|class| (done..inner.start, class)));
            done = inner.end;
            pieces.push((inner, class));
        }
        pieces.extend(plain.filter(|_| done < range.end).map(|class| (done..range.end, class)));
        before = text;
    }
    pieces
}
