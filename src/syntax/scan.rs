//! Cuts a script into pieces: single statements, and the headers of blocks.

use std::borrow::Cow;
use std::ops::Range;

use super::tokens::{Flaw, Token, TokenKind, significant_tokens, tokens, tokens_from};
use super::words::starts_statement;
use crate::base::limits;

/// What ends a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Line,
    Semicolon,
    OpenBrace,
    CloseBrace,
    EndOfText,
}

#[derive(Debug)]
pub(super) struct Piece {
    /// From its first token to its last; empty if there is none before the ending.
    pub range: Range<usize>,
    pub ending: Ending,
    /// Where the next piece starts.
    pub next: usize,
    pub flaw: Option<Flaw>,
    /// Whether the text ran out where more of it could have completed the piece.
    pub cut_short: bool,
    has_comments: bool,
}

impl Piece {
    /// Its text for the grammar: each comment is blanked out, so that every offset stays as it is.
    pub fn code<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let text = &text[self.range.clone()];
        if !self.has_comments {
            return text.into();
        }
        let blanked = |token: Token<'a>| match token.kind {
            TokenKind::Comment => Cow::from(" ".repeat(token.text.len())),
            _ => token.text.into(),
        };
        tokens(text).map(blanked).collect::<String>().into()
    }
}

pub(super) fn piece(text: &str, start: usize) -> Piece {
    let mut cutter =
        Cutter { first: None, last: start, brackets: Vec::new(), flaw: None, fallback: None, comment: None };
    let (mut goes_on, mut is_after_bracket) = (false, false);
    for token in tokens_from(text, start) {
        let Range { start: here, end: next } = token.range;
        match token.flaw {
            Some(Flaw::DoubleSlash(at)) => {
                let follows_no_value = cutter.first.is_none() || goes_on || is_after_bracket;
                cutter.double_slash(text, at, token.text, follows_no_value);
            }
            Some(flaw) => {
                cutter.flaw =
                    if matches!(flaw, Flaw::UnclosedRawString(_)) { Some(flaw) } else { cutter.flaw.or(Some(flaw)) };
                cutter.brackets.clear();
            }
            None => {}
        }
        match (token.kind, token.text) {
            (TokenKind::Space, _) => {}
            (TokenKind::Comment, _) => cutter.comment = cutter.comment.or(cutter.first.and(Some(here))),
            (TokenKind::LineEnd, _) if cutter.brackets.is_empty() && goes_on => {}
            (TokenKind::LineEnd, _) => {
                if !cutter.brackets.is_empty() && !goes_on && !is_after_bracket {
                    cutter.fallback.get_or_insert((cutter.last, next));
                }
                // No bracket holds a statement, so looking further would only swallow good lines.
                if !(1..=limits::NESTING).contains(&cutter.brackets.len()) || line_is_statement(&text[next..]) {
                    return cutter.finish(Ending::Line, next, false);
                }
            }
            (TokenKind::Sign, ";") => return cutter.finish(Ending::Semicolon, next, false),
            (TokenKind::Sign, "{") => return cutter.finish(Ending::OpenBrace, next, false),
            (TokenKind::Sign, "}") => return cutter.finish(Ending::CloseBrace, next, false),
            (_, sign) => {
                (goes_on, is_after_bracket) = (token.continues_line(), matches!(sign, "(" | "["));
                if is_after_bracket {
                    cutter.brackets.push(here);
                    cutter.flaw =
                        cutter.flaw.or((cutter.brackets.len() > limits::NESTING).then_some(Flaw::TooDeep(here)));
                } else if matches!(sign, ")" | "]") {
                    cutter.brackets.pop();
                }
                (cutter.first, cutter.last) = (cutter.first.or(Some(here)), next);
            }
        }
    }
    let cut_short = goes_on || !cutter.brackets.is_empty() || matches!(cutter.flaw, Some(Flaw::UnclosedRawString(_)));
    cutter.finish(Ending::EndOfText, text.len(), cut_short)
}

fn line_is_statement(text: &str) -> bool {
    let starts =
        tokens(text).find(|token| token.kind != TokenKind::Space).is_some_and(|word| starts_statement(word.text));
    starts && significant_tokens(text).nth(1).is_none_or(|next| next.text != ":")
}

struct Cutter {
    /// The start of the first token, and the end of the last.
    first: Option<usize>,
    last: usize,
    /// Where each open one is.
    brackets: Vec<usize>,
    flaw: Option<Flaw>,
    /// The first line end inside brackets at which the statement could have ended, had they been closed.
    fallback: Option<(usize, usize)>,
    /// The first after the first token.
    comment: Option<usize>,
}

impl Cutter {
    /// `rest` runs from the `//` to the end of its line.
    fn double_slash(&mut self, text: &str, at: usize, rest: &str, follows_no_value: bool) {
        let begins_line = text[..at].trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|c| c == '\n');
        if begins_line && follows_no_value {
            self.flaw.get_or_insert(Flaw::SlashComment(at));
            return;
        }
        self.flaw.get_or_insert(Flaw::DoubleSlash(at));
        // It may be a division, and then the brackets after it count.
        for (offset, bracket) in rest.match_indices(['(', '[', ')', ']']) {
            if "([".contains(bracket) && self.brackets.len() < limits::NESTING {
                self.brackets.push(at + offset);
            } else {
                self.brackets.pop();
            }
        }
    }

    fn finish(mut self, mut ending: Ending, mut next: usize, cut_short: bool) -> Piece {
        if let Some(&innermost) = self.brackets.last() {
            if let Some(fallback) = self.fallback {
                ((self.last, next), ending) = (fallback, Ending::Line);
            }
            let unclosed = self.brackets.iter().rfind(|&&at| at < self.last);
            self.flaw.get_or_insert(Flaw::UnclosedBracket(*unclosed.unwrap_or(&innermost)));
        }
        let (range, has_comments) =
            (self.first.unwrap_or(self.last)..self.last, self.comment.is_some_and(|at| at < self.last));
        Piece { range, ending, next, flaw: self.flaw, cut_short, has_comments }
    }
}
