//! The addresses of puzz.link, such as `https://puzz.link/p?slither/4/4/i1dcg1d33`. Nothing is fetched.

use super::{ADDRESSES, Script, kind_named};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Span;
use crate::base::wording::abridged;
use crate::model::clues::Clues;
use crate::runtime::functions::Arguments;
use crate::runtime::value::Value;
use crate::runtime::{Outcome, Placed, World};

const SITE: &str = "https://puzz.link/p?";
/// Other sites run the same program.
const PAGES: [&str; 4] = ["/p?", "/p.html?", "puzz.link/p#", "pzv.jp/p#"];

/// What follows the page: the kind, perhaps some flags, the columns, the rows and the code.
fn parts(text: &str) -> Option<&str> {
    let text = text.trim().trim_start_matches('\u{feff}');
    let (site, parts) = PAGES.iter().find_map(|page| text.split_once(page))?;
    (site.contains('.') && !text.contains(char::is_whitespace) && site.starts_with(char::is_alphabetic))
        // Social sites add their own parameters.
        .then(|| parts.split_once('&').map_or(parts, |(own, _)| own))
}

pub(crate) fn is_address(text: &str) -> bool {
    const LONGEST: usize = 8 * limits::CLUE_SQUARES;
    text.len() <= LONGEST && parts(text).is_some()
}

pub(super) fn read(world: &mut World, text: &str, span: Span) -> Outcome<(Script, Clues)> {
    let wrong = |message: String, help: &str| Diagnostic::new(Code::WrongClue, message).with_help(help).at(span);
    let damaged = || wrong("this address is damaged".into(), "copy the whole of it again");
    let all = Vec::from_iter(parts(text).ok_or_else(damaged)?.trim_end_matches('/').split('/'));
    let flags = all[1..].iter().take_while(|part| part.parse::<usize>().is_err()).count();
    let [columns, rows, code @ ..] = &all[1 + flags..] else { return Err(damaged().into()) };
    let [Ok(rows @ 1..), Ok(columns @ 1..)] = [rows, columns].map(|size| size.parse::<usize>()) else {
        return Err(damaged().into());
    };
    if rows.saturating_mul(columns) > limits::CLUE_SQUARES {
        return Err(Diagnostic::limit("this puzzle is too large", limits::CLUE_SQUARES, "cells")).at(span);
    }
    let name = all[0].trim_end_matches("_edit").trim_end_matches("_play");
    let kind = ADDRESSES.call(world, "kind_called", vec![Value::text(name)], span)?;
    let kind = kind_named(kind.as_text()?).ok_or_else(|| {
        let kinds = Vec::from_iter(super::KINDS.iter().map(Script::title)).join(", ");
        wrong(format!("the library has no kind of puzzle called `{}`", abridged(name)), &format!("it has {kinds}"))
    })?;
    // `b` only says how the clues are drawn.
    if let Some(flag) = all[1..=flags].iter().find(|&&flag| flag != "b") {
        let message = format!("`{}` in this address changes the rules of {}", abridged(flag), kind.title());
        return Err(wrong(message, "leave it out, and write its rule with `require` in a copy of the maze").into());
    }
    let arguments = vec![Value::text(kind.name), Value::text(&code.concat()), Value::integer(rows * columns)];
    let decoded = ADDRESSES.call(world, "decoded", arguments, span)?;
    let words = decoded.as_list().map_err(|_| damaged())?.items.iter().map(|word| Clues::word(&word.to_string()));
    Ok((kind, Clues { rows, columns, words: words.collect() }))
}

pub(in crate::runtime) fn of_maze(world: &mut World, given: &Arguments) -> Outcome<Value> {
    let pencil = given.read(0, |value| value.as_maze()?.pencil())?;
    if let Some(options) = pencil.options.strip_prefix(", ") {
        let help = "leave that out; whoever opens the address must be told of it";
        return Err(Diagnostic::bad_value(format!("an address cannot say `{options}`"), help)).at(given.span(0));
    }
    let Clues { rows, columns, words } = &*pencil.clues;
    let words = Value::list(words.iter().map(|word| Value::text(word)).collect())?;
    let kind = Value::text(pencil.kind);
    let name = ADDRESSES.call(world, "name_at_site", vec![kind.clone()], given.span(0))?;
    let code = ADDRESSES.call(world, "encoded", vec![kind, words], given.span(0))?;
    Ok(Value::text(&format!("{SITE}{name}/{columns}/{rows}/{code}")))
}
