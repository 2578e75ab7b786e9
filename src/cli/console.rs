//! Standard output and standard error: answers to one, diagnostics and progress to the other.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::Status;
use super::arguments::{Colour, Options};
use crate::budget::Progress;
use crate::diagnostic::Diagnostic;
use crate::eval::Manner;
use crate::limits;
use crate::render::footprint::Medium;
use crate::render::shorten::shortened;
use crate::render::{self, Ink, Look};
use crate::session::Output;
use crate::value::Value;

#[derive(Clone)]
pub(super) struct Console {
    json: bool,
    pub is_prompt: bool,
    pub answers: Look,
    pub errors: Look,
    waiting: Arc<Mutex<Waiting>>,
    is_silenced: Arc<AtomicBool>,
}

/// The wait for the next answer.
struct Waiting {
    since: Instant,
    bar: Option<ProgressBar>,
}

fn look(is_terminal: bool, choice: Colour) -> Look {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    let is_unwanted = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let columns = || terminal_size::terminal_size().map_or(80, |(width, _)| width.0.into());
    Look {
        colour: choice == Colour::Always || choice == Colour::Auto && is_terminal && !is_dumb && !is_unwanted,
        width: is_terminal.then(columns),
    }
}

impl Console {
    pub fn new(options: &Options) -> Console {
        Console {
            json: options.json,
            is_prompt: false,
            answers: look(io::stdout().is_terminal(), options.color),
            errors: look(io::stderr().is_terminal(), options.color),
            waiting: Arc::new(Mutex::new(Waiting { since: Instant::now(), bar: None })),
            is_silenced: Arc::default(),
        }
    }

    pub fn medium(&self) -> Medium {
        match self.answers.width {
            _ if self.json => Medium::Json,
            Some(_) => Medium::Terminal,
            None => Medium::Pipe,
        }
    }

    /// A flag that, once raised, stops this console writing; and not the one that it is a copy of.
    pub fn silencer(&mut self) -> Arc<AtomicBool> {
        self.is_silenced = Arc::default();
        self.is_silenced.clone()
    }

    /// In pieces, so that a long answer can be silenced part of the way through.
    fn write(&self, mut stream: impl Write, mut text: &str) -> io::Result<()> {
        const PIECE_BYTES: usize = 1 << 16;
        self.settle();
        while !text.is_empty() && !self.is_silenced.load(Ordering::Relaxed) {
            let (piece, rest) = text.split_at(text.floor_char_boundary(PIECE_BYTES));
            stream.write_all(piece.as_bytes())?;
            text = rest;
        }
        Ok(())
    }

    /// Shows a bar on a terminal, once an answer has been awaited for a second.
    pub fn progress(&self) -> Option<Progress> {
        const STEPS: u64 = 1000;
        self.errors.width?;
        let waiting = self.waiting.clone();
        Some(Arc::new(move |done| {
            let Ok(mut waiting) = waiting.lock() else { return };
            let waited = waiting.since.elapsed();
            if waited < Duration::from_secs(1) {
                return;
            }
            let bar = waiting.bar.get_or_insert_with(|| ProgressBar::new(STEPS).with_elapsed(waited));
            let template = if done.is_some() {
                "{bar:30} {percent}%  {elapsed}  Ctrl-C stops"
            } else {
                "{spinner} {elapsed}  Ctrl-C stops"
            };
            ProgressStyle::with_template(template).into_iter().for_each(|style| bar.set_style(style));
            bar.set_position((done.unwrap_or(0.0) * STEPS as f64) as u64);
            bar.tick();
        }))
    }

    /// Takes away the bar, and starts the wait afresh.
    pub fn settle(&self) {
        if let Ok(mut waiting) = self.waiting.lock() {
            waiting.bar.take().inspect(ProgressBar::finish_and_clear);
            waiting.since = Instant::now();
        }
    }

    pub fn output(&self, output: Output) {
        match output {
            Output::Warning(warning) => self.diagnostics(&[warning]),
            Output::Declared(_) if self.json => {}
            Output::Declared(line) => self.line(self.answers.paint(&render::harmless(&line), Ink::Dim).into()),
            Output::Answer(answer) if self.json => self.line(answer.to_json()),
            Output::Answer(answer) => {
                let whole = |value: &Value| answer.text(value, self.answers);
                let how =
                    if self.is_prompt { "`print it` shows it whole" } else { "`print`, or a pipe, gives it whole" };
                let is_shortened = self.answers.width.is_some() && answer.manner == Manner::Shown;
                self.line(if is_shortened {
                    shortened(&answer.value, whole, how, self.answers)
                } else {
                    whole(&answer.value)
                });
                if let Some(note) = answer.note.filter(|_| self.answers.width.is_some()) {
                    self.line(self.answers.paint(&render::harmless(&note), Ink::Dim).into());
                }
            }
        }
    }

    /// Writes a line to standard output. If nobody is reading any more, there is nothing left to do.
    pub fn line(&self, mut line: String) {
        line.push('\n');
        match self.write(io::stdout(), &line) {
            Ok(()) => {}
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(Status::Answered as i32),
            Err(error) => {
                self.remark(&format!("maze: cannot write the answers: {error}\n"));
                std::process::exit(Status::Mistake as i32)
            }
        }
    }

    /// Writes to standard error. There is nowhere to report that this failed.
    pub fn remark(&self, text: &str) {
        let _ = self.write(io::stderr(), text);
    }

    pub fn diagnostics(&self, diagnostics: &[Diagnostic]) {
        let (shown, rest) = diagnostics.split_at(diagnostics.len().min(limits::DIAGNOSTICS_SHOWN));
        let mut reports: Vec<String> =
            shown.iter().map(|diagnostic| render::diagnostics::human(diagnostic, self.errors)).collect();
        if !rest.is_empty() {
            reports.push(format!("… and {} more; `maze check --format short` lists them all\n", rest.len()));
        }
        self.remark(&reports.join("\n"));
    }
}
