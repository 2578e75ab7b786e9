//! Completion: the word being typed, and the commands, paths or words of the language that it could be.

use super::commands::{COMMANDS, Takes, path};
use super::context::Context;
use crate::eval::Scope;
use crate::manual::WORDS;
use crate::syntax::tokens::{Token, TokenKind, tokens};

/// A list longer than this helps nobody.
const MOST_OFFERED: usize = 500;

/// Where the word at the end of the text starts, and all that it could be.
pub(super) fn at_end_of(text: &str, scope: &Scope) -> (usize, Vec<String>) {
    if let Some(command) = text.trim_start().strip_prefix(':') {
        return after_colon(command, text.len());
    }
    let mut before: Vec<Token> = tokens(text).collect();
    let is_partial = |token: &mut Token| {
        token.range.end == text.len()
            && matches!(
                token.kind,
                TokenKind::Word
                    | TokenKind::Keyword
                    | TokenKind::Number
                    | TokenKind::Comment
                    | TokenKind::Text { is_closed: false }
            )
    };
    let typed = before.pop_if(is_partial).map_or("", |token| token.text);
    let (start, context) = (text.len() - typed.len(), Context::new(&before, scope));
    if let Some(file) =
        typed.strip_prefix('"').filter(|_| context.ends_with(&["load", "("]) || context.ends_with(&["as"]))
    {
        return files(file, text.len(), "\"");
    }
    let fits =
        |word: &String| word.starts_with(typed) || word.strip_prefix('"').is_some_and(|name| name.starts_with(typed));
    let mut words: Vec<String> = context.words(typed.starts_with('"')).filter(fits).take(MOST_OFFERED).collect();
    words.sort();
    words.dedup();
    (start, words)
}

fn after_colon(text: &str, end: usize) -> (usize, Vec<String>) {
    let starting = |typed: &str, words: &mut dyn Iterator<Item = &str>| {
        (end - typed.len(), words.filter(|word| word.starts_with(typed)).map(String::from).collect())
    };
    let Some((name, typed)) = text.split_once(' ') else {
        return starting(text, &mut COMMANDS.iter().map(|command| command.name));
    };
    match COMMANDS.iter().find(|command| command.name == name).map(|command| command.takes) {
        Some(Takes::File) => files(typed.trim_start().trim_start_matches('"'), end, ""),
        Some(Takes::Word) => starting(typed.trim_start(), &mut WORDS.names()),
        _ => (end, Vec::new()),
    }
}

/// The last part of a path. A file is followed by `closer`, and a folder by `/`.
fn files(typed: &str, end: usize, closer: &str) -> (usize, Vec<String>) {
    let (folder, start) = typed.split_at(typed.rfind(std::path::is_separator).map_or(0, |slash| slash + 1));
    let entries = std::path::Path::new(".").join(path(folder)).read_dir().into_iter().flatten().flatten();
    let offer = |entry: std::fs::DirEntry| {
        let name = entry
            .file_name()
            .into_string()
            .ok()
            .filter(|name| name.starts_with(start) && (!start.is_empty() || !name.starts_with('.')))?;
        Some(name + if entry.path().is_dir() { "/" } else { closer })
    };
    let mut names: Vec<String> = entries.filter_map(offer).take(MOST_OFFERED).collect();
    names.sort();
    (end - start.len(), names)
}

#[cfg(test)]
mod tests {
    use super::at_end_of;
    use crate::Session;

    #[test]
    fn completion_knows_where_it_is() {
        let script = "maze town { ford: mill -- \"St Mary\"; mill -- moor }\nmaze farm { mud -- barn }\nlet w = solve farm from mud to barn";
        let mut session = Session::new();
        session.run("", script).unwrap();
        for (text, expected) in [
            ("so", "solve"),
            ("count tr", "trails"),
            ("count shortest l", "labyrinth( length load("),
            ("count routes in t", "torus( town"),
            ("solve town f", "from"),
            ("solve town from m", "mill moor"),
            ("solve from m", "mud"),
            ("assert (count trails in town via mill, S", "\"St Mary\""),
            ("solve town to \"mi", "\"mill\""),
            ("count town over f", "ford"),
            ("solve town from mill t", "to"),
            ("solve by ", "left hand right hand tremaux"),
            ("w.p", "passages places"),
            ("town.st", "starts"),
            ("(analyze town).d", "dead_ends"),
            ("(solve town).st", "steps"),
            ("menage 5 s", "seed straight"),
            ("maze m {\n church -- inn\n inn -- ch", "church"),
            ("maze m = town {\n remove mo", "moor"),
            ("maze m { a -- b ti", "times"),
            ("maze m { a -- b }; g", "gcd( grid("),
            ("table t { co", "couple"),
            ("print bin", "binomial("),
            ("load(\"Cargo.t", "Cargo.toml\""),
            (":load src/li", "lib.rs limits.rs lint/"),
            (":u", "undo"),
            (":help trem", "tremaux"),
            ("# so", ""),
        ] {
            assert_eq!(at_end_of(text, session.scope()).1.join(" "), expected, "{text}");
        }
    }
}
