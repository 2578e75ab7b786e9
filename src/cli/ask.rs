//! `maze solve FILE WORDS…` and `maze count FILE WORDS…`.

use super::arguments::FileQuestion;
use super::{COMMAND_LINE, Failable, Program, read, with};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::formats::OPTION_NAMES;
use crate::model::maze::{Directory, Maze};

use crate::base::wording::{as_place, as_string, nearest};

impl Program {
    pub(super) fn ask(&mut self, verb: &str, FileQuestion { file, words, reading }: &FileQuestion) -> Failable {
        let options = with::options(&reading.with);
        let name = file.to_string_lossy();
        let source = read(&mut self.session, file, &options).map_err(|errors| {
            match name.contains('(') && name.ends_with(')') {
                true if !file.exists() => {
                    let help = format!("to ask about an expression: `maze -e '{verb} {name}'`");
                    errors.into_iter().map(|error| error.with_help(help.as_str())).collect()
                }
                _ => errors,
            }
        })?;
        if let Some((option, value)) = load_option(words) {
            let help = format!("write `{}`", with::flag(option, value));
            let message = format!("`{option}:` is an option of `load`, and no part of a question");
            return Err(vec![Diagnostic::new(Code::Syntax, message).with_help(help)]);
        }
        let question = words.join(" ").to_lowercase();
        let says = |word: &str| question.split(|c: char| !c.is_alphabetic()).any(|own| own == word);
        let loaded = self.load(&source, &options, says("from") && says("to"))?;
        // A puzzle has no names until it is unfolded.
        let words = words.iter().map(|word| loaded.subject().map_or(word.clone(), |maze| as_written(word, maze)));
        let question = std::iter::once(verb.into()).chain(words).collect::<Vec<String>>().join(" ");
        self.run_text(COMMAND_LINE, question).map_err(|errors| with::all_in_flags(errors, &source.name))
    }
}

/// An option of `load` among the words, and its value.
fn load_option(words: &[String]) -> Option<(&str, &str)> {
    words.iter().enumerate().find_map(|(index, word)| {
        let (option, rest) = word.split_once(':').filter(|(option, _)| OPTION_NAMES.contains(option))?;
        let value = if rest.is_empty() { words.get(index + 1)? } else { rest }.trim().trim_matches('"');
        Some((option, value))
    })
}

/// The shell has taken the quotes off a name such as "St Mary's"; this puts them back.
fn as_written(word: &str, maze: &Maze) -> String {
    let is_name = maze.called(word).is_ok();
    let is_missing_end = word == "start" && maze.starts.is_empty() || word == "goal" && maze.goals.is_empty();
    let is_slip =
        || word.contains(' ') && nearest(word, maze.known_names().filter(|name| name.contains(' '))).is_some();
    match is_name {
        true if is_missing_end => as_string(word),
        true => as_place(word),
        false if !word.contains(['"', ',']) && is_slip() => as_string(word),
        false => word.trim_start().into(),
    }
}
