//! Warnings that the ends in a file are a guess. They wait to see whether a question gives its own.

use std::sync::Arc;

use super::World;
use super::warnings::warn;
use crate::base::diagnostic::Diagnostic;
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
    fn is_about(&self, maze: &Maze) -> bool {
        maze.origin.as_ref().is_some_and(|own| Arc::ptr_eq(own, &self.origin))
    }
}

pub(super) fn warn_of_file(world: &mut World, warning: Diagnostic, maze: &Maze, within: &[Span]) {
    match maze.origin.clone().filter(|_| warning.0.doubts_ends) {
        Some(origin) => world.warnings.doubts.push(Doubt { warning, origin, within: within.into(), is_settled: false }),
        None => warn(world, warning, within),
    }
}

/// For a question about this maze, which either gives its ends or relies on those in doubt.
pub(super) fn settle_doubts(world: &mut World, maze: &Maze, is_given: bool) {
    for doubt in world.warnings.doubts.iter_mut().filter(|doubt| doubt.is_about(maze)) {
        doubt.is_settled = is_given;
    }
    if !is_given {
        for doubt in Vec::from_iter(world.warnings.doubts.extract_if(.., |doubt| doubt.is_about(maze))) {
            warn(world, doubt.warning, &doubt.within);
        }
    }
}

/// For a maze that has been given a start and a goal of its own.
pub(super) fn drop_doubts_of_ends(world: &mut World, maze: &Maze) {
    world.warnings.doubts.retain(|doubt| !doubt.is_about(maze));
}

/// Gives those that nothing has settled.
pub(crate) fn tell(world: &mut World) {
    for doubt in std::mem::take(&mut world.warnings.doubts).into_iter().filter(|doubt| !doubt.is_settled) {
        warn(world, doubt.warning, &doubt.within);
    }
}
