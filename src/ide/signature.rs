//! The call that is being typed, and which of its arguments.

use std::ops::Range;

use super::manual::WORDS;
use super::symbols::Index;
use crate::runtime::functions::{self, Parameter};
use crate::syntax::tokens::{Token, TokenKind, significant_tokens};

pub(crate) struct Signature {
    pub label: String,
    /// In the label.
    pub parameters: Vec<Range<usize>>,
    pub active: usize,
    pub summary: Option<String>,
}

/// The function whose brackets are open at the end of the tokens, the number of the argument there, and its name if it
/// has one.
pub(super) fn open_call<'a>(before: &[Token<'a>]) -> Option<(&'a str, usize, Option<&'a str>)> {
    let mut depth = 0;
    let mut commas = 0;
    let mut option = None;
    for (index, token) in before.iter().enumerate().rev() {
        let previous = before[..index].last().filter(|word| word.kind == TokenKind::Word);
        match (token.text, depth) {
            (")" | "]", _) => depth += 1,
            ("(", 0) if let Some(name) = previous.filter(|name| name.range.end == token.range.start) => {
                return Some((name.text, commas, option));
            }
            ("(" | "[", 0) => (commas, option) = (0, None),
            ("(" | "[", _) => depth -= 1,
            (",", 0) => commas += 1,
            (":", 0) if commas == 0 => option = previous.map(|name| name.text),
            ("{" | "}" | ";", _) => return None,
            _ => {}
        }
    }
    None
}

pub(crate) fn at(index: &Index, offset: usize) -> Option<Signature> {
    let (name, argument, option) = open_call(&Vec::from_iter(significant_tokens(&index.source.text[..offset])))?;
    let declared =
        index.symbols.iter().rev().filter(|symbol| symbol.name == name).find_map(|symbol| symbol.parameters.as_ref());
    let parts: Vec<String> = match declared {
        Some(parameters) => parameters.iter().map(|name| name.to_string()).collect(),
        None => functions::named(name)?.parameters.iter().map(Parameter::shown).collect(),
    };
    let mut label = format!("{name}(");
    let parameters = parts
        .iter()
        .map(|part| {
            label += if label.ends_with('(') { "" } else { ", " };
            label += part;
            label.len() - part.len()..label.len()
        })
        .collect();
    let active = option
        .and_then(|option| parts.iter().position(|part| part.split(':').next() == Some(option)))
        .unwrap_or(argument);
    let summary = WORDS.section(name).filter(|_| declared.is_none()).map(|section| section.summary());
    Some(Signature { label: label + ")", parameters, active, summary })
}
