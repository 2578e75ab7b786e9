//! A list for backtracking: an item is taken out, and later put back in its place, in constant time.

use crate::base::budget::{Budget, Halt};

/// Some rings of numbers, by Knuth's dancing links. Each has a head that is never taken out.
pub(super) struct Links {
    /// For each number, the one before it and the one after.
    neighbours: Vec<[u32; 2]>,
}

impl Links {
    /// With room for the numbers below `size`.
    pub fn new(size: usize, budget: &Budget) -> Result<Links, Halt> {
        Ok(Links { neighbours: budget.filled([0, 0], size)? })
    }

    pub fn add_ring(&mut self, head: u32, items: impl IntoIterator<Item = u32>) {
        let mut last = head;
        for item in items.into_iter().chain([head]) {
            (self.neighbours[last as usize][1], self.neighbours[item as usize][0]) = (item, last);
            last = item;
        }
    }

    pub fn after(&self, item: u32) -> u32 {
        self.neighbours[item as usize][1]
    }

    pub fn take_out(&mut self, item: u32) {
        let [before, after] = self.neighbours[item as usize];
        (self.neighbours[before as usize][1], self.neighbours[after as usize][0]) = (after, before);
    }

    /// The last that was taken out must be the first put back.
    pub fn put_back(&mut self, item: u32) {
        let [before, after] = self.neighbours[item as usize];
        (self.neighbours[before as usize][1], self.neighbours[after as usize][0]) = (item, item);
    }
}
