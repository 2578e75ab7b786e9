//! What the line editor asks while an entry is typed: its colours, and how it could go on.

use crate::base::host::Host;
use crate::syntax::words::is_keyword;
use std::borrow::Cow;
use std::sync::Arc;

use rustyline::Context;
use rustyline::completion::{Completer, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::validate::Validator;

use super::commands;
use crate::ide::complete;
use crate::output::{Ink, Look, harmless};
use crate::runtime::Scope;
use crate::syntax::tokens::{Token, TokenKind, tokens};

/// A colour redraws the whole entry, which would crawl as a long script is pasted key by key.
const LONGEST_REDRAWN: usize = 2000;

pub(super) struct Assistant {
    pub host: Arc<dyn Host>,
    pub scope: Scope,
    pub look: Look,
    /// The earlier lines of the entry.
    pub unfinished: String,
}

impl Validator for Assistant {}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let entries = |folder: &str| self.host.list(&commands::path(folder));
        let (start, mut words) = match line[..cursor].trim_start().strip_prefix(':') {
            Some(command) => commands::complete(command, cursor, &entries),
            None => {
                let typed = format!("{}{}", self.unfinished, &line[..cursor]);
                let (start, words) = complete::at_end_of(&typed, &self.scope, &entries);
                (start.saturating_sub(self.unfinished.len()), words)
            }
        };
        words.retain(|word| harmless(word) == *word);
        Ok((start, words.into_iter().map(|word| Pair { display: word.trim_end().into(), replacement: word }).collect()))
    }
}

/// The ink of a token between two others. A keyword beside an arrow is a place, and one after a dot a field.
fn ink(token: &Token, before: Option<&Token>, after: Option<&Token>) -> Ink {
    let is_name = [before, after].iter().flatten().any(|next| next.kind == TokenKind::Arrow)
        || before.is_some_and(|dot| dot.text == ".");
    match token.kind {
        TokenKind::Word if !is_name && is_keyword(token.text) => Ink::Keyword,
        TokenKind::Number => Ink::Number,
        TokenKind::Text => Ink::Text,
        TokenKind::Comment => Ink::Dim,
        TokenKind::Arrow => Ink::Route,
        _ => Ink::Plain,
    }
}

impl Highlighter for Assistant {
    fn highlight<'a>(&self, line: &'a str, _: usize) -> Cow<'a, str> {
        if line.trim_start().starts_with(':') {
            let (command, rest) =
                line.split_at(line.trim_end().rfind(':').and_then(|_| line.find(' ')).unwrap_or(line.len()));
            return self.look.paint(command, Ink::Keyword) + rest;
        }
        let all: Vec<Token> = tokens(line).filter(|token| token.kind != TokenKind::Space).collect();
        let (mut painted, mut copied) = (String::new(), 0);
        for (index, token) in all.iter().enumerate() {
            painted += &line[copied..token.range.start];
            painted += &self.look.paint(token.text, ink(token, all.get(index.wrapping_sub(1)), all.get(index + 1)));
            copied = token.range.end;
        }
        (painted + &line[copied..]).into()
    }

    fn highlight_char(&self, line: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor && line.len() < LONGEST_REDRAWN
    }
}

impl Hinter for Assistant {
    type Hint = String;
}

impl rustyline::Helper for Assistant {}
