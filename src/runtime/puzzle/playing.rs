//! A puzzle a move at a time, for someone who plays it. Nothing is unfolded but the position that they are at.

use std::sync::OnceLock;

use super::explorer::Explorer;
use super::{Puzzle, unfold};
use crate::base::number::Length;
use crate::model::maze::positions::Packed;
use crate::model::maze::{Maze, PlaceId};
use crate::runtime::{Outcome, Stop, World};

/// The place of the position that the player is at, in what [`Puzzle::after`] gives.
pub(crate) const HERE: PlaceId = 0;

impl Puzzle {
    pub(crate) fn start_count(&self) -> usize {
        self.starts.count()
    }

    /// A maze of the position that some moves lead to and of those one move on, and the length so far. Each move is
    /// a number among the exits of its position.
    pub(crate) fn after(&self, world: &mut World, start: usize, moves: &[usize]) -> Outcome<(Maze, Length)> {
        if start >= self.start_count() {
            return Err(Stop::Unknown);
        }
        let mut around = self.around(world, self.starts.get(start as PlaceId))?;
        let mut length = Length::ZERO;
        for &number in moves {
            let link = around.graph.exits(HERE).nth(number).ok_or(Stop::Unknown)?;
            length = length + around.graph.length(link.passage);
            around = self.around(world, around.positions().ok_or(Stop::Unknown)?.packed.get(link.other))?;
        }
        Ok((around, length))
    }

    fn around(&self, world: &mut World, position: &[u8]) -> Outcome<Maze> {
        let budget = world.budget;
        let mut starts = Packed::default();
        starts.push(position, budget)?;
        let from_here = Puzzle {
            rules: self.rules.clone(),
            on: self.on.clone(),
            starts,
            has_lengths: self.has_lengths,
            whole: OnceLock::new(),
            best_ways: OnceLock::new(),
        };
        let mut explorer = Explorer::new(&from_here, |_, _| true, world)?;
        explorer.expand(world, &[HERE], |store, moves| {
            for (made, position) in (0..moves.len()).map(|index| moves.get(index)) {
                store.add(made.hash, position, Some(HERE), budget)?;
            }
            Ok(())
        })?;
        let unfolded = unfold::maze(world, &from_here, Some(&explorer.store), usize::MAX)?;
        Ok(unfolded.as_maze()?.maze.clone())
    }
}
