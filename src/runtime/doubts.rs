//! Warnings about a file that a question can settle, such as that its ends are a guess. They wait to see if it does.

use std::sync::Arc;

use super::Interpreter;
use crate::base::diagnostic::{Diagnostic, Settler};
use crate::base::source::Span;
use crate::model::maze::Maze;
use crate::model::maze::origin::Origin;

pub(super) struct Doubt {
    warning: Diagnostic,
    origin: Arc<Origin>,
    /// Where a comment can allow it.
    within: Vec<Span>,
    is_settled: bool,
}

impl Doubt {
    fn is_about(&self, maze: &Maze, settler: Settler) -> bool {
        self.warning.0.settler == Some(settler)
            && maze.origin.as_ref().is_some_and(|own| Arc::ptr_eq(own, &self.origin))
    }
}

impl Interpreter<'_> {
    pub(super) fn warn_of_file(&mut self, warning: Diagnostic, maze: &Maze, within: &[Span]) {
        match maze.origin.clone().filter(|_| warning.0.settler.is_some()) {
            Some(origin) => self.doubts.push(Doubt { warning, origin, within: within.into(), is_settled: false }),
            None => self.warn(warning, within),
        }
    }

    /// For a question about this maze, which either has the settler or relies on what is in doubt.
    pub(super) fn settle_doubts(&mut self, maze: &Maze, settler: Settler, is_given: bool) {
        for doubt in self.doubts.iter_mut().filter(|doubt| doubt.is_about(maze, settler)) {
            doubt.is_settled = is_given;
        }
        if !is_given {
            for doubt in Vec::from_iter(self.doubts.extract_if(.., |doubt| doubt.is_about(maze, settler))) {
                self.warn(doubt.warning, &doubt.within);
            }
        }
    }

    /// For a maze that has been given a start and a goal of its own.
    pub(super) fn drop_doubts_of_ends(&mut self, maze: &Maze) {
        self.doubts.retain(|doubt| !doubt.is_about(maze, Settler::Ends));
    }

    /// Gives those that nothing has settled.
    pub fn tell_doubts(&mut self) {
        for doubt in std::mem::take(&mut self.doubts).into_iter().filter(|doubt| !doubt.is_settled) {
            self.warn(doubt.warning, &doubt.within);
        }
    }
}
