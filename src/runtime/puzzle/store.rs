//! The positions that have been found, packed and numbered in the order of finding.

use hashbrown::HashTable;

use crate::base::budget::{Budget, Halt};
use crate::base::limits;
use crate::model::maze::PlaceId;
use crate::model::maze::positions::{Packed, widened};

#[derive(Default)]
pub(super) struct Store {
    pub packed: Packed,
    /// Each hash is kept, so that the table can grow without looking at the positions.
    table: HashTable<(u32, PlaceId)>,
    /// For each position, the one before it on a shortest way; for a start, itself.
    pub parents: Vec<PlaceId>,
}

impl Store {
    pub fn len(&self) -> usize {
        self.packed.count()
    }

    pub fn is_past_limits(&self) -> bool {
        self.len() > limits::POSITIONS || self.packed.byte_count() > limits::POSITION_BYTES
    }

    #[inline]
    pub fn find(&self, hash: u32, position: &[u8]) -> Option<PlaceId> {
        let found = self.table.find(widened(hash), |&(own, place)| own == hash && self.packed.get(place) == position);
        found.map(|&(_, place)| place)
    }

    /// Draws the table's entries into the cache. In a loop this tight, the processor waits for many at once.
    pub fn fetch_ahead(&self, hashes: impl Iterator<Item = u32>) {
        let entries = hashes.filter_map(|hash| self.table.iter_hash(widened(hash)).next());
        std::hint::black_box(entries.fold(0, |all, &(_, place)| all ^ place));
    }

    /// The number of a position, which is added if it is new.
    #[inline]
    pub fn add(
        &mut self,
        hash: u32,
        position: &[u8],
        parent: Option<PlaceId>,
        budget: &Budget,
    ) -> Result<PlaceId, Halt> {
        if let Some(place) = self.find(hash, position) {
            return Ok(place);
        }
        if self.table.len() == self.table.capacity() {
            let bytes = 2 * self.table.allocation_size();
            budget.reserve(bytes)?;
            self.table.try_reserve(1, |&(hash, _)| widened(hash)).map_err(|_| Halt::Memory(bytes as u64))?;
        }
        let place = self.len() as PlaceId;
        self.packed.push(position, budget)?;
        budget.grow(&mut self.parents, 1)?;
        self.parents.push(parent.unwrap_or(place));
        self.table.insert_unique(widened(hash), (hash, place), |&(hash, _)| widened(hash));
        Ok(place)
    }
}
