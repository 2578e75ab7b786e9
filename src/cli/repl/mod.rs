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

struct Prompt<'a> {
    program: &'a mut Program,
    last_entry: String,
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
    let mut prompt = Prompt { program, last_entry: String::new() };
    if let Some(file) = file {
        prompt.attempt(|prompt| prompt.load(file, with));
    }
    loop {
        let session = &prompt.program.session;
        editor.set_helper(Some(Assistant {
            host: session.allowance.host.clone(),
            scope: session.scope().clone(),
            look,
        }));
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
    /// `None` once the user has left. A terminal that cannot edit gives single lines, which are gathered here.
    fn read_entry(&self, editor: &mut Editor<Assistant, FileHistory>) -> Result<Option<String>, Vec<Diagnostic>> {
        let mut entry = String::new();
        loop {
            let prompt = if entry.is_empty() { "maze> " } else { "  ... " };
            match if can_edit() { editor.readline(prompt) } else { self.read_plainly(prompt) } {
                Ok(line) => entry += &line,
                Err(ReadlineError::Interrupted) => entry.clear(),
                Err(ReadlineError::Eof) => return Ok(None),
                Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                    self.program.console.remark("that was not UTF-8 text\n");
                }
                Err(error) => return Err(broken(error)),
            }
            if !is_unfinished(&entry) {
                return Ok(Some(entry));
            }
            entry.push('\n');
        }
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
            Some("quit" | "q" | "exit") => return ControlFlow::Break(()),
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

/// On these terminals rustyline would write the prompt among the answers, and none for the later lines of an entry.
fn can_edit() -> bool {
    !std::env::var("TERM").is_ok_and(|term| ["dumb", "cons25", "emacs"].contains(&term.to_lowercase().as_str()))
}

fn is_unfinished(entry: &str) -> bool {
    !entry.trim_start().starts_with(':') && syntax::is_unfinished(entry)
}
