//! All that a script can reach besides its own names.

use std::collections::BTreeMap;
use std::path::PathBuf;

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::artwork::Artwork;
use super::library::Library;
use super::machine::Patience;
use super::value::Value;
use super::warnings::Warnings;
use super::{Mode, Outcome, Scope, Shown, ShownBy, Stop, Surroundings, verdict};
use crate::base::budget::{Budget, Meter};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Sources, Span};

pub struct World<'w> {
    pub(super) sources: &'w mut Sources,
    pub(crate) budget: &'w Budget,
    pub(super) meter: Meter<'w>,
    pub(super) surroundings: &'w mut dyn Surroundings,
    pub(super) mode: Mode,
    pub(crate) audience: Audience,
    /// Whether the script is run only for what it declares, so that an `assert` outside a function must not stop it.
    pub(crate) skips_asserts: bool,
    /// How many calls are under way, one inside another.
    pub(super) calls: usize,
    /// The scripts being loaded or imported, outermost first.
    pub(super) loading: Vec<PathBuf>,
    pub(super) patience: Patience,
    pub(super) mistakes: Mistakes,
    pub(crate) warnings: Warnings,
    /// The mazes that a preview built from literals alone, by where they are declared, so as not to build them again.
    pub(super) plain_mazes: FxHashMap<Span, Value>,
    pub(crate) witness: Option<Witness>,
    pub(super) library: Library,
    pub(super) puzzles: verdict::Pending,
    #[cfg_attr(not(feature = "images"), expect(dead_code))]
    pub(super) artwork: Artwork,
}

/// Who the statements are run for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    /// Declarations are answered, and `it` is the last value.
    Prompt,
    Script,
    /// Another script, which wants only the names.
    Importer,
}

/// The errors that a rehearsal has gone on after.
#[derive(Default)]
pub(super) struct Mistakes {
    /// One for each place.
    pub errors: Vec<Diagnostic>,
    places: FxHashSet<u32>,
    /// Counts a place each time that it fails.
    pub failures: usize,
}

/// What an editor learns from a rehearsal.
#[derive(Default)]
pub(crate) struct Witness {
    /// As the last rehearsal left it.
    pub scope: Scope,
    /// By where a name is given one, the first value that it got there.
    pub values: BTreeMap<Span, Witnessed>,
}

pub(crate) struct Witnessed {
    pub value: Value,
    /// The name, if a maze was declared.
    pub maze: Option<CompactString>,
}

impl<'w> World<'w> {
    pub(crate) fn new(sources: &'w mut Sources, budget: &'w Budget, surroundings: &'w mut dyn Surroundings) -> Self {
        World {
            sources,
            budget,
            meter: budget.meter(),
            surroundings,
            mode: Mode::Run,
            audience: Audience::Script,
            skips_asserts: false,
            calls: 0,
            loading: Vec::new(),
            patience: Patience::default(),
            mistakes: Mistakes::default(),
            warnings: Warnings::default(),
            plain_mazes: FxHashMap::default(),
            witness: None,
            library: Library::default(),
            puzzles: Vec::new(),
            artwork: Artwork::default(),
        }
    }

    /// In a rehearsal, notes why there is no value and goes on. Otherwise, and for a fatal error, stops.
    #[inline]
    pub(super) fn attempt<T>(&mut self, outcome: Outcome<T>) -> Outcome<Option<T>> {
        match outcome {
            Ok(value) => Ok(Some(value)),
            Err(stop) => self.go_on_after(stop).map(|()| None),
        }
    }

    pub(super) fn go_on_after(&mut self, stop: Stop) -> Outcome<()> {
        let Stop::Error(error) = stop else { return Ok(()) };
        if !self.mode.is_rehearsal() || error.is_fatal() {
            return Err(error.into());
        }
        self.mistakes.failures += 1;
        if error.0.span.is_none_or(|span| self.mistakes.places.insert(span.start)) {
            self.mistakes.errors.push(error);
        }
        Ok(())
    }

    /// What follows is unknown unless the script is really being run.
    pub(super) fn only_in_a_run(&self) -> Outcome<()> {
        if self.mode == Mode::Run { Ok(()) } else { Err(Stop::Unknown) }
    }

    pub(super) fn give_out(&mut self, span: Span, value: Value, note: Option<String>, by: ShownBy) -> Outcome<()> {
        /// About what it takes to write a line.
        const STEPS: usize = 50;
        if self.mode != Mode::Run {
            return Ok(());
        }
        self.meter.tick(STEPS)?;
        let source = self.sources.holding(span);
        let line = source.line_at(source.range(span).start).0;
        let note = note.or_else(|| Some(value.subject()?.origin.as_ref()?.how.clone()));
        Ok(self.surroundings.show(Shown { line, value, note, by })?)
    }

    pub(super) fn quote(&self, span: Span) -> String {
        crate::base::wording::abridged(self.sources.text(span))
    }
}
