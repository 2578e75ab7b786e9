//! The commands of the prompt, each declared once.

use std::path::{Path, PathBuf};

use super::Prompt;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::help::Help;
use crate::base::wording::{abridged, as_string, counted};
use crate::cli::with::{self, With};
use crate::cli::{Failable, explain, read};
use crate::ide::complete::{Entries, files};
use crate::ide::manual::{self, WORDS};
use crate::output::{Ink, harmless};
use crate::runtime::library;
use crate::syntax::words::canonical;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Takes {
    Nothing,
    Word,
    File,
}

pub(super) struct Command {
    pub name: &'static str,
    pub takes: Takes,
    purpose: &'static str,
    obey: fn(&mut Prompt, &str) -> Failable,
}

pub(super) const COMMANDS: [Command; 6] = [
    Command {
        name: "help",
        takes: Takes::Word,
        purpose: "what a word does, with an example; or a diagnostic's code",
        obey: |prompt, word| prompt.help(word),
    },
    Command { name: "list", takes: Takes::Nothing, purpose: "what has been declared", obey: |prompt, _| prompt.list() },
    Command {
        name: "load",
        takes: Takes::File,
        purpose: "run a script, or load any maze file as `m`",
        obey: |prompt, file| prompt.load(&path(file), &[]),
    },
    Command {
        name: "undo",
        takes: Takes::Nothing,
        purpose: "take back the last entry",
        obey: |prompt, _| prompt.undo(),
    },
    Command {
        name: "save",
        takes: Takes::File,
        purpose: "write the statements that succeeded as a script",
        obey: |prompt, file| prompt.save(&path(file)),
    },
    Command { name: "quit", takes: Takes::Nothing, purpose: "leave, as Ctrl-D does", obey: |_, _| Ok(()) },
];

const EXAMPLES: &str = "\
maze town { mill -- inn -- church -- mill }   declare a maze; a block may take several lines
solve town from mill to church                the shortest way
count routes in grid(5, 5)                    how many; also trails, walks and cycles
list 3 grid(3, 3)                             the first few
it[1].places                                  `it` is the last value
compose(\"masyu\", 6, 6)                        a new pencil puzzle; `:help masyu` shows its rules
draw sample menage 6                          six couples round a table, none side by side";

const KEYS: &str = "Tab completes, Ctrl-R searches the history, and Ctrl-C stops the work or clears the line.";

/// A file as typed after a command: perhaps in quotes, or under `~`.
pub(super) fn path(typed: &str) -> PathBuf {
    let typed = typed.trim_matches(['"', '\'']);
    typed.strip_prefix("~/").and_then(|rest| Some(etcetera::home_dir().ok()?.join(rest))).unwrap_or(typed.into())
}

fn refusal(code: Code, message: impl Into<String>, help: impl Into<Help>) -> Vec<Diagnostic> {
    vec![Diagnostic::new(code, message).with_help(help)]
}

impl Command {
    fn usage(&self) -> String {
        format!(":{}{}", self.name, ["", " WORD", " FILE"][self.takes as usize])
    }
}

impl Prompt<'_> {
    pub(super) fn obey(&mut self, line: &str) -> Failable {
        let (name, argument) =
            line.split_once(char::is_whitespace).map_or((line, ""), |(name, rest)| (name, rest.trim()));
        let names = || COMMANDS.iter().map(|command| command.name);
        let Some(command) = COMMANDS
            .iter()
            .find(|command| command.name == name || command.name == "help" && ["h", "?"].contains(&name))
        else {
            let all = names().map(|name| format!(":{name}")).collect::<Vec<String>>().join(", ");
            let help = crate::base::wording::nearest(name, names())
                .map_or(format!("the commands are {all}"), |meant| format!("did you mean `:{meant}`?"));
            return Err(refusal(Code::UnknownName, format!("there is no command `:{}`", abridged(name)), help));
        };
        let message = match (command.takes, argument) {
            (Takes::File, "") => format!("`:{name}` needs a file"),
            (Takes::Nothing, surplus) if !surplus.is_empty() => format!("`:{name}` takes nothing after it"),
            _ => return (command.obey)(self, argument),
        };
        Err(refusal(Code::WrongArguments, message, format!("write `{}`", command.usage())))
    }

    fn say(&self, text: &str) -> Failable {
        self.program.console.line(harmless(text).into());
        Ok(())
    }

    fn help(&self, word: &str) -> Failable {
        let line = |command: &Command| format!("{:12}  {}", command.usage(), command.purpose);
        if word.is_empty() {
            let commands = COMMANDS.iter().map(line).collect::<Vec<String>>().join("\n");
            return self.say(&format!("{EXAMPLES}\n\n{commands}\n\n`:help words` lists the words. {KEYS}"));
        }
        let word = canonical(word.trim_matches(['`', '"']).split(['(', ' ']).next().unwrap_or_default());
        if let Some(section) = WORDS.section(&word) {
            let source = library::kind_named(&word).map(|kind| format!("\n\nIts source, to copy:\n\n{}", kind.text));
            return self.say((section.plain() + &source.unwrap_or_default()).trim_end());
        }
        if word == "words" {
            let line = |section: crate::ide::manual::Section| {
                format!("{:26}  {}", section.names().collect::<Vec<&str>>().join(", "), section.summary())
            };
            return self.say(&WORDS.sections().map(line).collect::<Vec<String>>().join("\n"));
        }
        let command = COMMANDS.iter().find(|command| command.name == word.trim_start_matches(':')).map(line);
        let field = manual::field(word.trim_start_matches('.')).map(|holds| format!("A field, which holds {holds}."));
        self.say(&command.or(field).or(explain::text(Some(&word)).ok()).ok_or_else(|| {
            let error = Diagnostic::new(Code::UnknownName, format!("there is no help on `{}`", abridged(&word)));
            vec![error.with_help("`:help words` lists the words").suggesting(&word, WORDS.names())]
        })?)
    }

    fn list(&self) -> Failable {
        let lines: Vec<String> = self.program.session.scope().described().collect();
        self.say(&if lines.is_empty() { "nothing has been declared".into() } else { lines.join("\n") })
    }

    pub(super) fn load(&mut self, path: &Path, with: &[With]) -> Failable {
        if path == Path::new("-") {
            return Err(refusal(Code::UnreadableFile, "standard input is the prompt itself", "name a file"));
        }
        let source = read(&mut self.program.session, path, &with::options(with))?;
        if crate::ide::analysis::is_script(&source) && with.is_empty() {
            return self.program.run(&source);
        }
        let options: String = with.iter().map(With::as_argument).collect();
        self.program.run_text("<prompt>", format!("maze m = load({}{options})", as_string(&path.to_string_lossy())))
    }

    fn undo(&mut self) -> Failable {
        let Some(entry) = self.program.session.undo() else { return self.say("there is nothing to undo") };
        let first = abridged(entry.lines().next().unwrap_or_default());
        let shown = format!("undone: {first}{}", if entry.contains('\n') { " …" } else { "" });
        self.program.console.line(self.program.console.answers.paint(&harmless(&shown), Ink::Dim).into());
        Ok(())
    }

    fn save(&mut self, path: &Path) -> Failable {
        if path.extension().is_some_and(|own| !["maze", "txt"].iter().any(|ours| own.eq_ignore_ascii_case(ours))) {
            let help = format!("to save the last value, write `save it as {}`", as_string(&path.to_string_lossy()));
            return Err(refusal(Code::CannotSave, "`:save` writes a script, whose name ends in `.maze`", help));
        }
        let statements = self.program.session.save_transcript(path).map_err(|error| vec![error])?;
        self.say(&format!("saved {} as `{}`", counted(statements, "statement"), path.display()))
    }
}

/// Where the last word of a command starts, and all that it could be. `text` follows the colon, and ends at `end`.
pub fn complete(text: &str, end: usize, entries: Entries) -> (usize, Vec<String>) {
    let starting = |typed: &str, words: &mut dyn Iterator<Item = &str>| {
        (end - typed.len(), words.filter(|word| word.starts_with(typed)).map(String::from).collect())
    };
    let Some((name, typed)) = text.split_once(' ') else {
        return starting(text, &mut COMMANDS.iter().map(|command| command.name));
    };
    match COMMANDS.iter().find(|command| command.name == name).map(|command| command.takes) {
        Some(Takes::File) => files(typed.trim_start().trim_start_matches('"'), end, "", entries),
        Some(Takes::Word) => starting(typed.trim_start(), &mut WORDS.names()),
        _ => (end, Vec::new()),
    }
}
