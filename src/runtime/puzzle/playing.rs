//! A puzzle a move at a time, for someone who plays it. Nothing is unfolded but the position that they are at.

use super::explorer::Explorer;
use super::{Part, Puzzle};
use crate::base::number::Length;
use crate::engine::positions::{Moves, Space, Store};
use crate::model::maze::{Maze, PlaceId};
use crate::runtime::{Outcome, Stop, World};

/// The place of the position that the player is at, in what [`Puzzle::after`] gives.
pub(crate) const HERE: PlaceId = 0;

impl Puzzle {
    pub(crate) fn start_count(&self) -> usize {
        self.starts.len()
    }

    /// A maze of the position that some moves lead to and of those one move on, and the length so far. Each move is
    /// a number among the exits of its position.
    pub(crate) fn after(&self, world: &mut World, start: usize, moves: &[usize]) -> Outcome<(Maze, Length)> {
        if start >= self.start_count() {
            return Err(Stop::Unknown);
        }
        let mut around = self.around(world, &self.starts.position(start as PlaceId))?;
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
        let [mut here, mut kept] = [Store::default(), Store::default()];
        here.insert(position, budget)?;
        let mut moves = Moves::default();
        let mut explorer = Explorer::new(world, &self.rules, &self.rules.moves);
        explorer.moves(position, &mut moves).map_err(|stop| explorer.explained(stop, &kept))?;
        for next in moves.iter().map(|(_, next)| next).chain([position]) {
            kept.insert(next, budget)?;
        }
        let unfolded = self.maze_of(world, Part { roots: &here, kept: Some(&kept), named: None })?;
        Ok(unfolded.as_maze()?.maze.clone())
    }
}
