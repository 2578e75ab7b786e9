//! A session: runs one script after another, and keeps what they declare.

use super::answer::{Answer, Listener, Report};
use super::outlet::Outlet;
use super::saving::{Guard, Save};
use crate::base::host::Host;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::api::transcript::{Entry, Transcript};
use crate::base::budget::{Allowance, Budget, Halt};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Contents, Source, Sources};
use crate::formats::{self, Options};
use crate::output::footprint::Medium;
use crate::output::save::SaveFormat;
use crate::runtime::value::Value;
use crate::runtime::{
    Audience, Encoded, Lints, Mode, Scope, Witness, Witnessed, World, doubts, load, script, verdict, warnings,
};
use crate::syntax;

/// Runs scripts. What one declares, the next can use.
pub struct Session {
    pub(crate) sources: Sources,
    scope: Scope,
    pub(crate) allowance: Allowance,
    pub(crate) guard: Guard,
    /// Makes `save` do nothing.
    pub(crate) is_dry: bool,
    pub(crate) skips_asserts: bool,
    /// If there is one, a check fills it in.
    pub(crate) witness: Option<Witness>,
    pub(crate) medium: Medium,
    /// For the next script: names, and the texts of values to stand in for those of their first `let`s.
    pub(crate) settings: Vec<(String, String)>,
    lints: Lints,
    /// Kept only at the prompt.
    transcript: Option<Transcript>,
}

/// Stops a run from another thread. See [`Session::canceller`].
#[derive(Clone, Debug)]
pub struct Canceller(Arc<AtomicBool>);

impl Canceller {
    /// Makes the run end soon, with the error `maze::interrupted`.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Session {
    /// A session in which nothing is declared, and which reaches files, time, threads and memory only through `host`.
    pub fn with_host(host: impl Host + 'static) -> Session {
        Session {
            sources: Sources::default(),
            scope: Scope::default(),
            allowance: Allowance { host: Arc::new(host), ..Allowance::default() },
            guard: Guard::default(),
            is_dry: false,
            skips_asserts: false,
            witness: None,
            medium: Medium::default(),
            settings: Vec::new(),
            lints: Lints::OfAnswers,
            transcript: None,
        }
    }

    /// Limits the time of each run and check. At first there is no limit.
    pub fn set_timeout(&mut self, timeout: Option<Duration>) {
        self.allowance.timeout = timeout;
    }

    /// Limits by how many bytes the memory in use may grow during each run and check. The operating system measures the
    /// whole process, so what other threads take meanwhile counts too.
    pub fn set_max_memory(&mut self, bytes: Option<u64>) {
        self.allowance.max_memory = bytes;
    }

    /// Sets how many threads to count on. At first the host decides.
    pub fn set_threads(&mut self, threads: Option<NonZeroUsize>) {
        self.allowance.threads = threads;
    }

    /// Lets `save` replace a file that the session has read, or a `.maze` that `save` did not write.
    pub fn set_overwrite(&mut self, overwrites: bool) {
        self.guard.overwrites = overwrites;
    }

    /// Saves a value as `save` does, but in any folder.
    ///
    /// # Errors
    ///
    /// If the format that the name says cannot hold the value, or the file cannot or may not be written.
    pub fn save(&mut self, value: &super::value::Value, path: impl AsRef<Path>) -> Result<(), Diagnostic> {
        self.save_and_warn(value, path).map(drop)
    }

    /// As [`Session::save`], but also gives the warning if something in the file will be hard to read.
    ///
    /// # Errors
    ///
    /// As [`Session::save`].
    pub fn save_and_warn(
        &mut self,
        value: &super::value::Value,
        path: impl AsRef<Path>,
    ) -> Result<Option<Diagnostic>, Diagnostic> {
        let path = path.as_ref();
        let Encoded { bytes, warning } =
            SaveFormat::of(path)?.encode(&value.0, &Budget::new(self.allowance.clone()))?;
        let host = &*self.allowance.host;
        if let Some(origin) = value.0.subject().and_then(|maze| maze.origin.as_ref()) {
            self.guard.note_read(host, &origin.identity);
        }
        self.guard.save(host, &self.sources, Save { path, bytes: &bytes, folder: None, is_script: false })?;
        Ok(warning)
    }

    /// A way to stop the next run or check, even before it has begun. It has no effect on those after that.
    pub fn canceller(&self) -> Canceller {
        Canceller(self.allowance.interrupt.clone())
    }

    /// Runs a script and gives its answers. `path` names it in diagnostics, and `load` and `save` go by its folder; the
    /// file itself is not read. `save` writes only under that folder or the current one.
    ///
    /// # Errors
    ///
    /// Every mistake that shows without running; or else the error at which the run stopped. The statements before that
    /// one keep their effect.
    pub fn run(&mut self, path: impl AsRef<Path>, script: &str) -> Result<Vec<Answer>, Vec<Diagnostic>> {
        let Report { answers, errors, .. } = self.execute(path, script);
        if errors.is_empty() { Ok(answers) } else { Err(errors) }
    }

    /// As [`Session::run`], but also gives the warnings, and the answers that came before an error.
    pub fn execute(&mut self, path: impl AsRef<Path>, script: &str) -> Report {
        let mut report = Report::default();
        report.errors = match self.add(path.as_ref(), Contents::Text(script.into())) {
            Ok(source) => self.run_source(&source, &mut report).err().unwrap_or_default(),
            Err(error) => vec![error],
        };
        self.allowance.interrupt = Arc::default();
        report
    }

    /// As [`check`](crate::check), with this session's host and limits, and with what it has declared. The script
    /// declares nothing in it.
    pub fn check(&mut self, path: impl AsRef<Path>, script: &str) -> Vec<Diagnostic> {
        let mut copy = self.copy();
        self.allowance.interrupt = Arc::default();
        match copy.add(path.as_ref(), Contents::Text(script.into())) {
            Ok(source) => copy.check_source(&source, None),
            Err(error) => vec![error],
        }
    }

    /// Gives a name a value, as `let` does; or for a maze, as `maze NAME = …` does.
    ///
    /// # Errors
    ///
    /// If the name is not a word, or is a reserved one.
    pub fn set(&mut self, name: &str, value: super::value::Value) -> Result<(), Diagnostic> {
        let name = super::value::word(name)?;
        syntax::words::admit_name(&name)?;
        match value.0 {
            maze @ Value::Maze(_) => self.scope.declare_maze(&name, maze),
            Value::Formula(_) => {
                return Err(Diagnostic::bad_value(
                    "an unknown belongs to the script that made it",
                    "give its maze instead",
                ));
            }
            other => self.scope.declare_variable(&name, other),
        }
        Ok(())
    }

    pub(crate) fn host(&self) -> &dyn Host {
        &*self.allowance.host
    }

    /// Not `Clone`, which would be public.
    pub(crate) fn copy(&self) -> Session {
        Session {
            sources: self.sources.clone(),
            scope: self.scope.clone(),
            allowance: self.allowance.clone(),
            transcript: self.transcript.clone(),
            settings: self.settings.clone(),
            guard: self.guard.clone(),
            witness: None,
            ..*self
        }
    }

    #[doc(hidden)]
    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    /// From now on, scripts are entries that the user typed.
    pub(crate) fn open_prompt(&mut self) {
        self.guard.saves_anywhere = true;
        self.guard.asks = true;
        self.lints = Lints::All;
        self.transcript = Some(Transcript::default());
    }

    /// Takes back the last entry, and gives its text.
    pub(crate) fn undo(&mut self) -> Option<String> {
        let (scope, text) = self.transcript.as_mut()?.undo()?;
        self.scope = scope;
        Some(text)
    }

    /// Saves the entries as a script, and gives the number of its statements.
    pub(crate) fn save_transcript(&mut self, path: &Path) -> Result<usize, Diagnostic> {
        let host = &*self.allowance.host;
        let folder = path.parent().unwrap_or(Path::new(""));
        let (script, statements) = self.transcript.as_ref().map(|it| it.script(folder, host)).unwrap_or_default();
        if statements == 0 {
            return Err(Diagnostic::new(Code::CannotSave, "there is nothing to save yet"));
        }
        self.guard.save(host, &self.sources, Save { path, bytes: script.as_bytes(), folder: None, is_script: true })?;
        Ok(statements)
    }

    pub(crate) fn add(&mut self, path: &Path, contents: Contents) -> Result<Arc<Source>, Diagnostic> {
        self.sources.add(path, contents)
    }

    pub(crate) fn run_source(
        &mut self,
        source: &Arc<Source>,
        listener: &mut dyn Listener,
    ) -> Result<(), Vec<Diagnostic>> {
        self.run_part(source, listener, &|_| {})
    }

    /// Runs those statements of a source that `select` leaves.
    pub(crate) fn run_part(
        &mut self,
        source: &Arc<Source>,
        listener: &mut dyn Listener,
        select: &dyn Fn(&mut Vec<syntax::ast::Statement>),
    ) -> Result<(), Vec<Diagnostic>> {
        let before = self.transcript.as_ref().map(|_| Arc::new(self.scope.clone()));
        let mut entry = Entry { source: source.clone(), script: Arc::default(), done: 0, before };
        let mut settings = Vec::new();
        for (name, text) in std::mem::take(&mut self.settings) {
            settings.push((
                self.add(format!("<{name}>").as_ref(), Contents::Text(text)).map_err(|error| vec![error])?,
                name,
            ));
        }
        let errors = self.interpret(listener, |world, scope| {
            warnings::warn_of_guess(world, source, false, &[]);
            let (mut script, mut errors) = syntax::parse(source, world.budget);
            select(&mut script);
            let is_sound = errors.is_empty();
            errors.extend(
                settings
                    .iter()
                    .filter(|_| is_sound)
                    .filter_map(|(value, name)| syntax::set(&mut script, name, value).err()),
            );
            errors.extend(script::rehearse(world, scope, &script, Mode::Preview));
            if errors.is_empty() {
                let failure = script::run(world, scope, &script).err();
                entry.done = failure.as_ref().map_or(script.len(), |failure| failure.done);
                errors.extend(failure.map(|failure| failure.error));
            }
            entry.script = Arc::new(script);
            errors
        });
        if let Some(transcript) = &mut self.transcript {
            transcript.record(entry);
        }
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }

    /// Runs one statement of a source that has been added, with a budget of its own. Later ones can be run even if it
    /// fails.
    pub(crate) fn run_apart(&mut self, statement: &syntax::ast::Statement) -> Report {
        let mut report = Report::default();
        report.errors = self
            .interpret(&mut report, |world, scope| Vec::from_iter(script::run_apart(world, scope, statement).err()));
        report
    }

    /// Every error and warning in a script, or in a maze file that is loaded with some options.
    pub(crate) fn check_source(&mut self, source: &Source, loaded_with: Option<&Options>) -> Vec<Diagnostic> {
        self.lints = Lints::All;
        let mut report = Report::default();
        let mut found = self.interpret(&mut report, |world, scope| {
            let levels = loaded_with.map(|options| crate::formats::levels::unchosen(source, options));
            if let Some(levels) = levels.filter(|levels| !levels.is_empty()) {
                let mistake = |level| match crate::runtime::library::moving::level(world, level) {
                    Err(crate::runtime::Stop::Error(error)) => Some(error),
                    _ => None,
                };
                return levels.iter().filter_map(mistake).collect();
            }
            if let Some(options) = loaded_with {
                let linted = load::maze_in(world, source, options, &[]).and_then(|value| {
                    if let Some(witness) = &mut world.witness {
                        witness.values.insert(source.span(0..0), Witnessed { value: value.clone(), maze: None });
                    }
                    if options.has_guests || matches!(value, Value::Puzzle(_)) {
                        return Ok(());
                    }
                    warnings::lint_file(world, source, &value.as_maze()?.maze).map_err(Halt::into_diagnostic)?;
                    verdict::tell_of_file(world, &value, source.span(0..0))
                });
                return Vec::from_iter(linted.err());
            }
            warnings::warn_of_guess(world, source, false, &[]);
            let (script, mut errors) = syntax::parse(source, world.budget);
            for mode in [Mode::Preview, Mode::Check] {
                if !errors.iter().any(Diagnostic::is_fatal) {
                    errors.extend(script::rehearse(world, scope, &script, mode));
                }
            }
            warnings::lint_script(world, source, &script, !errors.is_empty());
            errors
        });
        found.append(&mut report.warnings);
        found.sort_by_key(|diagnostic| diagnostic.0.span);
        found
    }

    /// Makes the maze in a file the one that questions are about, under `name`.
    pub(crate) fn load_source(
        &mut self,
        source: &Source,
        options: &Options,
        name: &str,
        listener: &mut dyn Listener,
    ) -> Result<Value, Vec<Diagnostic>> {
        let mut maze = None;
        let errors = self.interpret(listener, |world, _| {
            let outcome = load::maze_in(world, source, options, &[]);
            Vec::from_iter(outcome.map(|value| maze = Some(value)).err())
        });
        let maze = maze.ok_or(errors)?;
        self.scope.declare_maze(&name.into(), maze.clone());
        Ok(maze)
    }

    /// Does `work` on the scope, in a world with a fresh budget. Gives its errors in order, with their
    /// sources.
    pub(crate) fn interpret(
        &mut self,
        listener: &mut dyn Listener,
        work: impl FnOnce(&mut World, &mut Scope) -> Vec<Diagnostic>,
    ) -> Vec<Diagnostic> {
        let budget = Budget::new(self.allowance.clone());
        let mut outlet = Outlet {
            host: &*self.allowance.host,
            budget: &budget,
            listener,
            medium: self.medium,
            guard: &mut self.guard,
            is_dry: self.is_dry,
        };
        let mut world = World::new(&mut self.sources, &budget, &mut outlet);
        world.warnings.lints = self.lints;
        world.audience = if self.transcript.is_some() { Audience::Prompt } else { Audience::Script };
        world.skips_asserts = self.skips_asserts;
        world.witness = self.witness.take();
        let mut errors = work(&mut world, &mut self.scope);
        doubts::tell(&mut world);
        self.witness = world.witness.take();
        self.guard.note_sources(&*self.allowance.host, &self.sources);
        errors.sort_by_key(|error| error.0.span);
        errors.into_iter().map(|error| error.with_source_from(&self.sources)).collect()
    }
}

/// Whether a file that is offered as a script is a maze in another format. `[1, 0]` on two lines is both, and is run.
pub(crate) fn is_no_script(source: &Source) -> bool {
    let recognition = formats::recognise(source);
    recognition.is_picture()
        || crate::runtime::library::is_address(&source.text)
        || (recognition.is_surely_a_maze() || recognition.is_foreign())
            && !syntax::parse(source, &Budget::default()).1.is_empty()
}
