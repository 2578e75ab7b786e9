//! The prompt.

pub mod commands;
mod editor;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use etcetera::BaseStrategy;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{Behavior, ColorMode, CompletionType, Config, Editor};

use super::with::With;
use super::{Failable, Program};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::syntax;
use editor::Assistant;

const LEAVING: [&str; 3] = ["quit", "q", "exit"];

struct Prompt<'a> {
    program: &'a mut Program,
    last_entry: String,
    /// The lines so far of an entry in which something is still open.
    unfinished: String,
}

fn history_file() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    let folder = folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("maze");
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}

fn broken(error: ReadlineError) -> Vec<Diagnostic> {
    vec![Diagnostic::new(Code::UnreadableFile, format!("cannot read from the terminal: {error}"))]
}

/// `file` is loaded first.
pub(super) fn run(program: &mut Program, file: Option<&Path>, with: &[With]) -> Failable {
    let look = program.console.errors;
    let config = Config::builder().max_history_size(2000).map_err(broken)?.completion_type(CompletionType::List);
    let config = config.color_mode(if look.colour { ColorMode::Forced } else { ColorMode::Disabled });
    // The prompt belongs on the terminal, even when the answers go to a file.
    let config = config.behavior(Behavior::PreferTerm);
    let mut editor: Editor<Assistant, FileHistory> = Editor::with_config(config.build()).map_err(broken)?;
    // History is a convenience: without a place to keep it, the prompt still works.
    let history = history_file();
    let _ = history.as_ref().map(|file| editor.load_history(file));
    program.console.remark(&format!("maze {}. Try `solve labyrinth(5, 12)`, or :help\n", env!("CARGO_PKG_VERSION")));
    program.session.open_prompt();
    let mut prompt = Prompt { program, last_entry: String::new(), unfinished: String::new() };
    if let Some(file) = file {
        prompt.attempt(|prompt| prompt.load(file, with));
    }
    loop {
        let Some(entry) = prompt.read_entry(&mut editor)? else { return Ok(()) };
        // Appending after each entry keeps the history of two prompts that are open at once.
        if !entry.trim().is_empty() && editor.add_history_entry(&entry).is_ok() {
            let _ = history.as_ref().map(|file| editor.append_history(file));
        }
        if prompt.take(entry).is_break() {
            return Ok(());
        }
    }
}

impl Prompt<'_> {
    /// `None` once the user has left. A command is taken even in the middle of an entry, which then goes on.
    fn read_entry(&mut self, editor: &mut Editor<Assistant, FileHistory>) -> Result<Option<String>, Vec<Diagnostic>> {
        loop {
            editor.set_helper(Some(Assistant {
                host: self.program.session.allowance.host.clone(),
                scope: self.program.session.scope().clone(),
                look: self.program.console.errors,
                unfinished: self.unfinished.clone(),
            }));
            let prompt = if self.unfinished.is_empty() { "maze> " } else { "  ... " };
            match if can_edit() { editor.readline(prompt) } else { self.read_plainly(prompt) } {
                Ok(line) if self.is_command(&line) => return Ok(Some(line)),
                Ok(line) => self.unfinished += &line,
                Err(ReadlineError::Interrupted) => self.unfinished.clear(),
                Err(ReadlineError::Eof) => return Ok(None),
                Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                    self.program.console.remark("that was not UTF-8 text\n");
                }
                Err(error) => return Err(broken(error)),
            }
            if !syntax::is_unfinished(&self.unfinished) {
                return Ok(Some(std::mem::take(&mut self.unfinished)));
            }
            self.unfinished.push('\n');
        }
    }

    /// In the middle of an entry, a line that names no command may be a row of a picture.
    fn is_command(&self, line: &str) -> bool {
        let Some(command) = line.trim_start().strip_prefix(':') else { return false };
        let name = command.split_whitespace().next().unwrap_or_default();
        self.unfinished.is_empty() || LEAVING.contains(&name) || commands::COMMANDS.iter().any(|own| own.name == name)
    }

    fn read_plainly(&self, prompt: &str) -> rustyline::Result<String> {
        self.program.console.remark(prompt);
        std::io::stdin().lines().next().ok_or(ReadlineError::Eof)?.map_err(ReadlineError::Io)
    }

    fn take(&mut self, entry: String) -> ControlFlow<()> {
        self.program.session.guard.begin_entry(self.last_entry == entry.trim());
        self.last_entry = entry.trim().into();
        // The bare words are commands too, unless they have been declared.
        let is_bare = ["quit", "exit", "help"].contains(&entry.trim())
            && self.program.session.scope().value(entry.trim()).is_none();
        match entry.trim().strip_prefix(':').or(is_bare.then(|| entry.trim())) {
            Some(word) if LEAVING.contains(&word) => return ControlFlow::Break(()),
            Some(command) => self.attempt(|prompt| prompt.obey(command)),
            None => self.attempt(|prompt| prompt.program.run_text("<prompt>", entry)),
        }
        ControlFlow::Continue(())
    }

    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Failable) {
        self.program.session.allowance.interrupt.store(false, Ordering::Relaxed);
        let errors = work(self).err().unwrap_or_default();
        self.program.console.diagnostics(&errors);
    }
}

/// On these terminals rustyline would write the prompt among the answers.
fn can_edit() -> bool {
    !std::env::var("TERM").is_ok_and(|term| ["dumb", "cons25", "emacs"].contains(&term.to_lowercase().as_str()))
}
