//! The prompt.

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use etcetera::BaseStrategy;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Config, Editor};

use super::{Failable, Program};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax;

const HELP: &str = "\
maze town { mill -- inn -- church -- mill }    declare a maze; a block may take several lines
solve town from mill to church                 the shortest way
count routes in grid(5, 5)                     how many; also trails, walks and cycles
list 3 grid(3, 3)                              the first few
menage 10                                      the ways to seat ten couples
draw sample menage 6                           a seating at random, round its table
Ctrl-C stops the work or clears the line. Ctrl-D or :quit leaves.";

/// Keeps an entry open while a block, bracket or picture in it is.
struct Entries;

impl Validator for Entries {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        Ok(if syntax::is_unfinished(context.input()) {
            ValidationResult::Incomplete
        } else {
            ValidationResult::Valid(None)
        })
    }
}

impl rustyline::completion::Completer for Entries {
    type Candidate = String;
}

impl rustyline::hint::Hinter for Entries {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Entries {}
impl rustyline::Helper for Entries {}

fn history_file() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    let folder = folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("maze");
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}

pub(super) fn run(program: &mut Program) -> Failable {
    let broken = |error: ReadlineError| {
        vec![Diagnostic::new(Code::UnreadableFile, format!("cannot read from the terminal: {error}"))]
    };
    let config = Config::builder().max_history_size(2000).map_err(broken)?.build();
    let mut editor: Editor<Entries, FileHistory> = Editor::with_config(config).map_err(broken)?;
    editor.set_helper(Some(Entries));
    // History is a convenience: without a place to keep it, the prompt still works.
    let history = history_file();
    let _ = history.as_ref().map(|file| editor.load_history(file));
    program.console.remark(&format!("maze {}. Try `count grid(12, 12)`, or :help\n", env!("CARGO_PKG_VERSION")));
    // A terminal that cannot edit gives single lines, which are gathered here.
    let mut entry = String::new();
    loop {
        match editor.readline(if entry.is_empty() { "maze> " } else { "  ... " }) {
            Ok(line) => entry += &line,
            Err(ReadlineError::Interrupted) => entry.clear(),
            Err(ReadlineError::Eof) => return Ok(()),
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                program.console.remark("that was not UTF-8 text\n");
            }
            Err(error) => return Err(broken(error)),
        }
        if syntax::is_unfinished(&entry) {
            entry.push('\n');
            continue;
        }
        let entry = std::mem::take(&mut entry);
        // Appending after each entry keeps the history of two prompts that are open at once.
        if !entry.trim().is_empty() && editor.add_history_entry(&entry).is_ok() {
            let _ = history.as_ref().map(|file| editor.append_history(file));
        }
        // The bare words are commands too, unless they have been declared.
        match entry.trim() {
            word @ ("quit" | "exit") if !program.session.declares(word) => return Ok(()),
            "help" if !program.session.declares("help") => program.console.line(HELP.into()),
            ":quit" | ":q" => return Ok(()),
            ":help" => program.console.line(HELP.into()),
            command if command.starts_with(':') => program.console.remark("the commands are :help and :quit\n"),
            _ => {
                program.session.allowance.interrupt.store(false, Ordering::Relaxed);
                let errors = program.run_text("<prompt>", entry).err().unwrap_or_default();
                program.console.diagnostics(&errors);
            }
        }
    }
}
