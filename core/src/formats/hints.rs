//! Hints that name an option. One is offered only after the file has been read with it, and has given a plausible maze.

use super::{Imported, Job};
use crate::base::help::{Help, option};
use crate::model::maze::Maze;

impl Job<'_> {
    /// The maze that the file gives with one more option.
    pub(super) fn tried(&self, name: &str, value: &str) -> Option<Box<Maze>> {
        let mut options = self.options.clone();
        options.set(name, value).ok()?;
        match self.read_again?(&options) {
            Ok(Imported::Maze(maze, _)) => Some(maze),
            _ => None,
        }
    }

    /// Of some options, each with a value and what it does, those that work. Each ends with a semicolon and a space.
    pub(super) fn offers(&self, choices: &[(&'static str, &str, &str)]) -> Help {
        let mut help = Help::default();
        for &(name, value, effect) in choices {
            if self.tried(name, value).is_some_and(|maze| is_plausible(&maze)) {
                help = help + option(name, value) + format!(" {effect}; ");
            }
        }
        help
    }
}

/// Whether a start is joined to a goal; or with no such ends, whether most of the maze hangs together.
fn is_plausible(maze: &Maze) -> bool {
    let parts = super::centre::parts(&maze.graph);
    let mut sizes = vec![0_usize; parts.len()];
    if maze.starts.is_empty() || maze.goals.is_empty() {
        parts.iter().for_each(|&part| sizes[part as usize] += 1);
        return sizes.iter().any(|&size| size > 1 && 2 * size >= parts.len());
    }
    maze.starts.iter().for_each(|&start| sizes[parts[start as usize] as usize] = 1);
    maze.goals.iter().any(|&goal| sizes[parts[goal as usize] as usize] == 1)
}
