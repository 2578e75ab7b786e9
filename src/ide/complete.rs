//! Completion: the word being typed, and the paths or words of the language that it could be.

use super::context::Context;
use super::fields;
use super::signature::open_call;
use crate::base::wording::as_string;
use crate::runtime::Scope;
use crate::runtime::functions::{self, Function, Parameter, Takes};
use crate::syntax::tokens::{Token, TokenKind, tokens};

/// A list longer than this helps nobody.
pub(crate) const MOST_OFFERED: usize = 500;

/// The names in a folder, with a `/` after those of folders.
pub(crate) type Entries<'a> = &'a dyn Fn(&str) -> Vec<String>;

/// Where the word at the end of the text starts, and all that it could be.
pub fn at_end_of(text: &str, scope: &Scope, entries: Entries) -> (usize, Vec<String>) {
    let mut before: Vec<Token> = tokens(text).filter(|token| token.kind != TokenKind::Space).collect();
    let is_partial = |token: &mut Token| {
        token.range.end == text.len()
            && (token.flaw.is_some() || matches!(token.kind, TokenKind::Word | TokenKind::Number | TokenKind::Comment))
    };
    let typed = before.pop_if(is_partial).map_or("", |token| token.text);
    let start = text.len() - typed.len();
    let context = Context::new(&before, scope);
    let reads_a_file = |function: &&Function| matches!(function.parameters[0].takes, Takes::File);
    let wants_a_file = context.ends_with(&["as"])
        || context.ends_with(&["import"])
        || functions::all().iter().filter(reads_a_file).any(|function| context.ends_with(&[function.name, "("]));
    if let Some(file) = typed.strip_prefix('"').filter(|_| wants_a_file) {
        return files(file, text.len(), "\"", entries);
    }
    let fits =
        |word: &String| word.starts_with(typed) || word.strip_prefix('"').is_some_and(|name| name.starts_with(typed));
    let mut significant: Vec<Token> =
        before.iter().rev().filter(|token| token.is_significant()).take(MOST_OFFERED).cloned().collect();
    significant.reverse();
    let of_call = match open_call(&significant) {
        Some((name, 1.., None)) if context.ends_with(&[","]) => {
            let options = functions::named(name).into_iter().flat_map(Function::options);
            options.map(|option| format!("{}: ", option.name)).collect()
        }
        Some((name, _, Some(option))) if context.ends_with(&[":"]) => {
            let option = functions::named(name).and_then(|function| function.parameter(0, Some(option)));
            option.into_iter().flat_map(Parameter::choices).map(as_string).collect()
        }
        _ => Vec::new(),
    };
    let possible = match context.ends_with(&["."]) {
        true => Box::new(fields::after(&text[..start], &before, scope).into_iter()),
        false => context.words(typed.starts_with('"')),
    };
    let mut words: Vec<String> = of_call.into_iter().chain(possible).filter(fits).take(MOST_OFFERED).collect();
    words.sort();
    words.dedup();
    (start, words)
}

/// What could follow the last `/` of a path. A file is followed by `closer`, and a folder by `/`.
pub(crate) fn files(typed: &str, end: usize, closer: &str, entries: Entries) -> (usize, Vec<String>) {
    let (folder, start) = typed.split_at(typed.rfind(std::path::is_separator).map_or(0, |slash| slash + 1));
    let fits = |name: &String| name.starts_with(start) && (!start.is_empty() || !name.starts_with('.'));
    let closed = |name: String| if name.ends_with('/') { name } else { name + closer };
    let mut names: Vec<String> = entries(folder).into_iter().filter(fits).map(closed).take(MOST_OFFERED).collect();
    names.sort();
    (end - start.len(), names)
}
