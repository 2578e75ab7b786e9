//! A session: runs one script after another, and keeps what they declare.

use std::fmt;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use crate::budget::{Allowance, Budget, Halt};
use crate::diagnostic::Diagnostic;
use crate::eval::{Event, Interpreter, Manner, Mode, Scope};
use crate::import::{self, Options};
use crate::number::decimal;
use crate::render::footprint::Medium;
use crate::source::{Contents, Source, Sources};
use crate::transcript::{Entry, Transcript};
use crate::value::Value;
use crate::{files, render, syntax};

/// Runs scripts. What one declares, the next can use.
#[derive(Default)]
pub struct Session {
    sources: Sources,
    scope: Scope,
    pub(crate) allowance: Allowance,
    pub(crate) saves_anywhere: bool,
    pub(crate) medium: Medium,
    /// Whether to warn of likely mistakes, as checking and the prompt do.
    lints: bool,
    /// Kept only at the prompt.
    transcript: Option<Transcript>,
}

/// What a bare expression or a `print` gave. It displays as `maze run` prints it.
#[derive(Clone, Debug)]
pub struct Answer {
    line: usize,
    pub(crate) value: Value,
    /// For a count, what was counted; and for a maze from a file, how that was read.
    pub(crate) note: Option<String>,
    pub(crate) manner: Manner,
    /// How many may be used to write it out.
    threads: Option<NonZeroUsize>,
}

impl Answer {
    /// The line of the script that gave it, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The value, or a part of it, written as this answer is.
    pub(crate) fn text(&self, value: &Value, look: render::Look) -> String {
        if let Value::Number(number) = value
            && let Some(whole) = number.as_integer().and_then(|whole| whole.as_ubig())
        {
            return decimal::digits(whole, &Budget::new(Allowance { threads: self.threads, ..Allowance::default() }));
        }
        if self.manner == Manner::Drawn { render::text::drawing(value, look) } else { render::text::value(value, look) }
    }

    /// The answer as one line of JSON, as `maze --json` prints it.
    pub fn to_json(&self) -> String {
        render::json::answer(self.line, &self.value)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text(&self.value, render::Look::PLAIN))
    }
}

pub(crate) enum Output {
    Answer(Answer),
    Warning(Diagnostic),
    Declared(String),
}

impl Session {
    /// A session in which nothing is declared.
    pub fn new() -> Session {
        Session::default()
    }

    /// Runs a script and gives its answers. `path` names it in diagnostics, and `load` and `save` go by its folder; the
    /// file itself is not read. `save` writes only under that folder or the current one.
    ///
    /// # Errors
    ///
    /// Every mistake that shows without running; or else the error at which the run stopped. The statements before that
    /// one keep their effect.
    pub fn run(&mut self, path: impl AsRef<Path>, script: &str) -> Result<Vec<Answer>, Vec<Diagnostic>> {
        let source = self.add(path.as_ref(), Contents::Text(script.into())).map_err(|error| vec![error])?;
        let mut answers = Vec::new();
        self.run_source(&source, &mut |output| {
            answers.extend(if let Output::Answer(answer) = output { Some(answer) } else { None })
        })?;
        Ok(answers)
    }

    /// Not `Clone`, which would be public.
    pub(crate) fn copy(&self) -> Session {
        let (sources, scope, allowance) = (self.sources.clone(), self.scope.clone(), self.allowance.clone());
        Session { sources, scope, allowance, transcript: self.transcript.clone(), ..*self }
    }

    pub(crate) fn has_read(&self, path: &Path) -> bool {
        let wanted = files::identity(path);
        self.sources.names().any(|name| files::identity(name.as_ref()) == wanted)
    }

    pub(crate) fn scope(&self) -> &Scope {
        &self.scope
    }

    /// From now on, scripts are entries that the user typed.
    pub(crate) fn open_prompt(&mut self) {
        (self.saves_anywhere, self.lints, self.transcript) = (true, true, Some(Transcript::default()));
    }

    /// Takes back the last entry, and gives its text.
    pub(crate) fn undo(&mut self) -> Option<String> {
        let (scope, text) = self.transcript.as_mut()?.undo()?;
        self.scope = scope;
        Some(text)
    }

    /// The entries as a script to be kept in `folder`, and the number of its statements.
    pub(crate) fn transcript(&self, folder: &Path) -> (String, usize) {
        self.transcript.as_ref().map(|transcript| transcript.script(folder)).unwrap_or_default()
    }

    pub(crate) fn add(&mut self, path: &Path, contents: Contents) -> Result<Arc<Source>, Diagnostic> {
        files::register(&mut self.sources, path, contents)
    }

    pub(crate) fn run_source(
        &mut self,
        source: &Arc<Source>,
        output: &mut dyn FnMut(Output),
    ) -> Result<(), Vec<Diagnostic>> {
        let before = self.transcript.as_ref().map(|_| Arc::new(self.scope.clone()));
        let mut entry = Entry { source: source.clone(), script: Arc::default(), done: 0, before };
        let errors = self.interpret(output, |interpreter, budget| {
            let (script, mut errors) = syntax::parse(source, budget);
            errors.extend(interpreter.rehearse(&script, Mode::Preview));
            if errors.is_empty() {
                let failure = interpreter.run(&script).err();
                entry.done = failure.as_ref().map_or(script.len(), |&(done, _)| done);
                errors.extend(failure.map(|(_, error)| error));
            }
            entry.script = Arc::new(script);
            errors
        });
        if let Some(transcript) = &mut self.transcript {
            transcript.record(entry);
        }
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }

    /// Every error and warning in a script or a maze file.
    pub(crate) fn check_source(&mut self, source: &Source, is_script: bool) -> Vec<Diagnostic> {
        self.lints = true;
        let mut warnings = Vec::new();
        let mut keep_warnings =
            |output| warnings.extend(if let Output::Warning(warning) = output { Some(warning) } else { None });
        let mut found = self.interpret(&mut keep_warnings, |interpreter, budget| {
            if !is_script {
                let linted = interpreter.maze_in(source, &Options::default(), &[]).and_then(|value| {
                    interpreter.lint_file(source, &value.as_maze()?.maze).map_err(Halt::into_diagnostic)
                });
                return Vec::from_iter(linted.err());
            }
            let (script, mut errors) = syntax::parse(source, budget);
            for mode in [Mode::Preview, Mode::Check] {
                if !errors.iter().any(Diagnostic::is_fatal) {
                    errors.extend(interpreter.rehearse(&script, mode));
                }
            }
            interpreter.lint_script(source, &script, !errors.is_empty());
            errors
        });
        found.append(&mut warnings);
        found.sort_by_key(|diagnostic| diagnostic.0.span);
        found
    }

    /// Makes the maze in a file the one that questions are about, under `name`.
    pub(crate) fn load_source(
        &mut self,
        source: &Source,
        name: &str,
        output: &mut dyn FnMut(Output),
    ) -> Result<Value, Vec<Diagnostic>> {
        let mut maze = None;
        let errors = self.interpret(output, |interpreter, _| {
            let outcome = interpreter.maze_in(source, &Options::default(), &[]);
            Vec::from_iter(outcome.map(|value| maze = Some(value)).err())
        });
        let maze = maze.ok_or(errors)?;
        self.scope.declare_maze(&name.into(), Some(maze.clone()));
        Ok(maze)
    }

    /// Lends the sources and the scope to an interpreter, with a fresh budget. Gives its errors in order, with their sources.
    fn interpret(
        &mut self,
        output: &mut dyn FnMut(Output),
        work: impl FnOnce(&mut Interpreter, &Budget) -> Vec<Diagnostic>,
    ) -> Vec<Diagnostic> {
        let budget = Budget::new(self.allowance.clone());
        let mut emit = |event, sources: &Sources| match event {
            Event::Value { span, value, note, manner } => {
                let source = sources.holding(span);
                let note = note.or_else(|| Some(value.subject()?.origin.as_ref()?.how.clone()));
                output(Output::Answer(Answer {
                    line: source.line_at(source.range(span).start).0,
                    value,
                    note,
                    manner,
                    threads: self.allowance.threads,
                }));
            }
            Event::Declared(line) => output(Output::Declared(line)),
            Event::Warning(warning) => output(Output::Warning(warning.with_source_from(sources))),
        };
        let mut interpreter = Interpreter::new(&mut self.sources, std::mem::take(&mut self.scope), &budget, &mut emit);
        (interpreter.saves_anywhere, interpreter.lints) = (self.saves_anywhere, self.lints);
        (interpreter.is_prompt, interpreter.medium) = (self.transcript.is_some(), self.medium);
        let mut errors = work(&mut interpreter, &budget);
        self.scope = interpreter.into_scope();
        errors.sort_by_key(|error| error.0.span);
        errors.into_iter().map(|error| error.with_source_from(&self.sources)).collect()
    }
}

/// Whether a file that is offered as a script is a maze in another format. `[1, 0]` on two lines is both, and is run.
pub(crate) fn is_no_script(source: &Source) -> bool {
    let recognition = import::recognise(source);
    recognition.is_picture()
        || recognition.is_surely_a_maze() && !syntax::parse(source, &Budget::default()).1.is_empty()
}

/// Finds the errors and warnings in a script as `maze check` does: it builds every maze, and answers no question.
/// `path` is used as in [`Session::run`].
pub fn check(path: impl AsRef<Path>, script: &str) -> Vec<Diagnostic> {
    let mut session = Session::new();
    match session.add(path.as_ref(), Contents::Text(script.into())) {
        Ok(source) => session.check_source(&source, true),
        Err(error) => vec![error],
    }
}
