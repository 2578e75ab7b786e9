//! Warnings about what goes wrong in real puzzles. Each keeps quiet unless it is fairly sure.

pub(crate) mod allow;
pub(crate) mod locate;
pub mod names;
pub(crate) mod shape;
pub(crate) mod variables;
pub(crate) mod writing;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::help::Help;
use crate::base::wording::abridged;
use crate::model::maze::{Maze, PlaceId};

/// A warning about a maze, before it has a place in a source.
pub(crate) struct Finding {
    pub warning: Diagnostic,
    /// The place that it is about; `None` for the whole maze.
    pub place: Option<PlaceId>,
    /// Another place that is involved, and what to say there.
    pub other: Option<(PlaceId, &'static str)>,
}

impl Finding {
    fn new(code: Code, message: String, help: impl Into<Help>, place: Option<PlaceId>) -> Finding {
        Finding { warning: Diagnostic::new(code, message).with_help(help), place, other: None }
    }
}

fn shown(maze: &Maze, place: PlaceId) -> String {
    abridged(&maze.place_name(place))
}
