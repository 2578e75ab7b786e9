//! All the positions that a way of at most some length can pass through.

use super::front::Front;
use super::{Space, Store, Task};
use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::sets::members;

pub struct Ball<'t>(Front<'t>);

impl<'t> Ball<'t> {
    pub fn new<S: Space>(space: &mut S, task: &'t Task, budget: &'t Budget) -> Result<Ball<'t>, S::Error> {
        let mut front = Front::new(task, None, budget);
        front.begin(space, task.starts).map_err(|error| space.explained(error, &front.store))?;
        Ok(Ball(front))
    }

    /// Grows until it has met so many positions. Gives the length up to which it then has every way; `None` if it has
    /// all that the bound allows.
    pub fn grow<S: Space>(&mut self, space: &mut S, positions: usize) -> Result<Option<Length>, S::Error> {
        let front = &mut self.0;
        let mut last = None;
        while let Some(level) = front.level() {
            if front.store.len() >= positions && last.is_some_and(|last| last < level) {
                return Ok(Some(level - Length(1)));
            }
            last = Some(level);
            front.advance(space).map_err(|error| space.explained(error, &front.store))?;
        }
        Ok(None)
    }

    /// Those just outside it too.
    pub fn positions_met(&self) -> usize {
        self.0.store.len()
    }

    pub fn holds(&self, position: &[u8]) -> bool {
        self.0.store.find(position).is_some_and(|place| self.0.expanded[place as usize])
    }

    pub fn is_cut(&self) -> bool {
        self.0.is_cut
    }

    pub fn positions(&self) -> Result<Store, Halt> {
        let mut positions = Store::default();
        positions.copy(&self.0.store, members(&self.0.expanded), self.0.budget)?;
        Ok(positions)
    }
}
