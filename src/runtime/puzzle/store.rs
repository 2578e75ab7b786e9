//! The positions that have been found, packed and numbered in the order of finding.

use crate::base::budget::{Budget, Halt};
use crate::base::limits;
use crate::model::maze::PlaceId;
use crate::model::maze::positions::{Packed, are_same};

/// A hash is kept, so that few positions are compared and the table can grow without looking at any.
#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    place: PlaceId,
}

const EMPTY: Slot = Slot { hash: 0, place: PlaceId::MAX };

pub(super) struct Store {
    pub packed: Packed,
    /// Each position is in the first empty slot from the one that its hash points at. Unlike `hashbrown`, this takes
    /// one look at memory, which is most of the cost of a large puzzle.
    slots: Vec<Slot>,
    /// For each position, the one before it on a shortest way; for a start, itself.
    pub parents: Vec<PlaceId>,
}

impl Default for Store {
    fn default() -> Store {
        Store { packed: Packed::default(), slots: vec![EMPTY; 16], parents: Vec::new() }
    }
}

/// By the hash's top bits, so that growing goes through both tables in order.
#[inline(always)]
fn home(hash: u32, slots: &[Slot]) -> usize {
    ((u64::from(hash) * slots.len() as u64) >> 32) as usize
}

/// The number of the first slot from a hash's home that is empty or `is_it`.
#[inline(always)]
fn probe(hash: u32, slots: &[Slot], is_it: impl Fn(Slot) -> bool) -> usize {
    let mut index = home(hash, slots);
    while slots[index].place != EMPTY.place && !is_it(slots[index]) {
        index = (index + 1) & (slots.len() - 1);
    }
    index
}

impl Store {
    #[inline]
    pub fn len(&self) -> usize {
        self.packed.count()
    }

    pub fn is_past_limits(&self) -> bool {
        self.len() > limits::POSITIONS || self.packed.byte_count() > limits::POSITION_BYTES
    }

    #[inline(always)]
    fn slot_for(&self, hash: u32, position: &[u8]) -> usize {
        probe(hash, &self.slots, |slot| slot.hash == hash && are_same(self.packed.get(slot.place), position))
    }

    pub fn holds(&self, hash: u32, position: &[u8]) -> bool {
        self.slots[self.slot_for(hash, position)].place != EMPTY.place
    }

    /// Draws the slots into the cache. In a loop this tight, the processor waits for many at once.
    pub fn fetch_ahead(&self, hashes: impl Iterator<Item = u32>) {
        // A search for a slot may run on into the next line of the cache.
        const SLOTS_AHEAD: usize = 4;
        let place_at = |index: usize| self.slots[index & (self.slots.len() - 1)].place;
        let homes = hashes.map(|hash| home(hash, &self.slots));
        std::hint::black_box(homes.fold(0, |all, home| all ^ place_at(home) ^ place_at(home + SLOTS_AHEAD)));
    }

    /// The number of a position, which is added if it is new.
    #[inline(always)]
    pub fn add(
        &mut self,
        hash: u32,
        position: &[u8],
        parent: Option<PlaceId>,
        budget: &Budget,
    ) -> Result<PlaceId, Halt> {
        let index = self.slot_for(hash, position);
        if self.slots[index].place != EMPTY.place {
            return Ok(self.slots[index].place);
        }
        let place = self.len() as PlaceId;
        self.packed.push(position, budget)?;
        budget.grow(&mut self.parents, 1)?;
        self.parents.push(parent.unwrap_or(place));
        self.slots[index] = Slot { hash, place };
        if self.len() > self.slots.len() / 8 * 5 {
            self.grow(budget)?;
        }
        Ok(place)
    }

    #[cold]
    fn grow(&mut self, budget: &Budget) -> Result<(), Halt> {
        let mut slots = budget.filled(EMPTY, 2 * self.slots.len())?;
        for &slot in self.slots.iter().filter(|slot| slot.place != EMPTY.place) {
            let index = probe(slot.hash, &slots, |_| false);
            slots[index] = slot;
        }
        self.slots = slots;
        Ok(())
    }
}
