//! A text after it has been checked: its mistakes, and the values that its names have.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::api::session::Session;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::{Contents, Source, Sources};
use crate::formats::{self, Options};
use crate::runtime::value::Value;
use crate::runtime::{Scope, Witness};
use crate::syntax::tokens::{TokenKind, tokens};

pub(crate) struct Analysis {
    pub source: Arc<Source>,
    /// Or else it is a maze in some other format.
    pub is_script: bool,
    pub diagnostics: Vec<Diagnostic>,
    witness: Witness,
    sources: Sources,
}

/// Whether a file is to be taken for a script.
pub(crate) fn is_script(source: &Source) -> bool {
    let has_no_extension = Path::new(&source.name).extension().is_none();
    formats::recognise(source).is_script() || has_no_extension && !crate::api::session::is_no_script(source)
}

impl Analysis {
    /// `session` is a new one, with the host and the limits.
    pub fn of(mut session: Session, path: &Path, text: &str) -> Result<Analysis, Diagnostic> {
        let source = session.add(path, Contents::Text(text.into()))?;
        let is_script = is_script(&source);
        Ok(Analysis::of_source(session, source, is_script))
    }

    pub fn of_source(mut session: Session, source: Arc<Source>, is_script: bool) -> Analysis {
        session.witness = Some(Witness::default());
        let diagnostics = session.check_source(&source, (!is_script).then_some(&Options::default()));
        Analysis {
            source,
            is_script,
            diagnostics,
            witness: session.witness.take().unwrap_or_default(),
            sources: session.sources,
        }
    }

    /// Where to show a diagnostic. One in another file is shown at that file's name, or else at the top.
    pub fn place_of(&self, diagnostic: &Diagnostic) -> Range<usize> {
        if let Some(span) = diagnostic.0.span.filter(|&span| self.source.contains(span)) {
            return self.source.range(span);
        }
        let name = diagnostic.file().and_then(|file| Path::new(file).file_name()?.to_str());
        let mut texts = tokens(&self.source.text).filter(|token| token.kind == TokenKind::Text);
        texts.find(|token| name.is_some_and(|name| token.text.contains(name))).map_or(0..0, |token| token.range)
    }

    /// All that is underlined for a diagnostic: its place, and for a conflict each of its other clues and rules.
    pub fn places_of(&self, diagnostic: &Diagnostic) -> Vec<Range<usize>> {
        let first = self.place_of(diagnostic);
        let labelled = diagnostic.0.labels.iter().map(|&(span, _)| span);
        let of_conflict = labelled.filter(|&span| diagnostic.0.code == Code::NoSolution && self.source.contains(span));
        let others = of_conflict.map(|span| self.source.range(span)).filter(|range| *range != first);
        [first.clone()].into_iter().chain(others).collect()
    }

    /// What the name that is declared at an offset of a file was given. A maze file declares its maze at 0.
    pub fn value_declared(&self, file: &str, offset: usize) -> Option<&Value> {
        let start = self.sources.named(file)?.span(offset..offset);
        self.witness
            .values
            .range(start..)
            .next()
            .filter(|(span, _)| span.start == start.start)
            .map(|(_, witnessed)| &witnessed.value)
    }

    fn mazes_before(&self, offset: usize) -> impl DoubleEndedIterator<Item = (&compact_str::CompactString, &Value)> {
        self.witness
            .values
            .range(..self.source.span(offset..offset))
            .filter_map(|(_, witnessed)| Some((witnessed.maze.as_ref()?, &witnessed.value)))
    }

    /// The last maze to be declared before an offset.
    pub fn maze_before(&self, offset: usize) -> Option<&Value> {
        self.mazes_before(offset).next_back().map(|(_, value)| value)
    }

    /// The names of the whole script, with the mazes as they are at an offset.
    pub fn scope_at(&self, offset: usize) -> Scope {
        let mut scope = self.witness.scope.clone();
        for (name, value) in self.mazes_before(offset) {
            scope.declare_maze(name, value.clone());
        }
        scope
    }
}
