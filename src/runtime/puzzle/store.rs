//! The positions that have been found, packed and numbered in the order of finding.

use crate::base::budget::{Budget, Halt};
use crate::base::limits;
use crate::model::maze::PlaceId;
use crate::model::maze::positions::{Packed, are_same};

/// A hash is kept, so that few positions are compared and the table can grow without looking at any.
#[derive(Clone, Copy)]
struct Bucket {
    hash: u32,
    place: PlaceId,
}

const EMPTY: Bucket = Bucket { hash: 0, place: PlaceId::MAX };

pub(super) struct Store {
    pub packed: Packed,
    /// Each position is in the first empty bucket from the one that its hash points at. Unlike `hashbrown`, this takes
    /// one look at memory, which is most of the cost of a large puzzle.
    buckets: Vec<Bucket>,
    /// For each position, the one before it on a shortest way; for a start, itself.
    pub parents: Vec<PlaceId>,
}

impl Default for Store {
    fn default() -> Store {
        Store { packed: Packed::default(), buckets: vec![EMPTY; 16], parents: Vec::new() }
    }
}

/// By the hash's top bits, so that growing goes through both tables in order.
#[inline(always)]
fn home(hash: u32, buckets: &[Bucket]) -> usize {
    ((u64::from(hash) * buckets.len() as u64) >> 32) as usize
}

/// The number of the first bucket from a hash's home that is empty or `is_it`.
#[inline(always)]
fn probe(hash: u32, buckets: &[Bucket], is_it: impl Fn(Bucket) -> bool) -> usize {
    let mut index = home(hash, buckets);
    while buckets[index].place != EMPTY.place && !is_it(buckets[index]) {
        index = (index + 1) & (buckets.len() - 1);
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
    fn bucket_for(&self, hash: u32, position: &[u8]) -> usize {
        probe(hash, &self.buckets, |bucket| bucket.hash == hash && are_same(self.packed.get(bucket.place), position))
    }

    pub fn holds(&self, hash: u32, position: &[u8]) -> bool {
        self.buckets[self.bucket_for(hash, position)].place != EMPTY.place
    }

    /// Draws the buckets into the cache. In a loop this tight, the processor waits for many at once.
    pub fn fetch_ahead(&self, hashes: impl Iterator<Item = u32>) {
        // A search for a bucket may run on into the next line of the cache.
        const BUCKETS_AHEAD: usize = 4;
        let place_at = |index: usize| self.buckets[index & (self.buckets.len() - 1)].place;
        let homes = hashes.map(|hash| home(hash, &self.buckets));
        std::hint::black_box(homes.fold(0, |all, home| all ^ place_at(home) ^ place_at(home + BUCKETS_AHEAD)));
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
        let index = self.bucket_for(hash, position);
        if self.buckets[index].place != EMPTY.place {
            return Ok(self.buckets[index].place);
        }
        let place = self.len() as PlaceId;
        self.packed.push(position, budget)?;
        budget.grow(&mut self.parents, 1)?;
        self.parents.push(parent.unwrap_or(place));
        self.buckets[index] = Bucket { hash, place };
        if self.len() > self.buckets.len() / 4 * 3 {
            self.grow(budget)?;
        }
        Ok(place)
    }

    #[cold]
    fn grow(&mut self, budget: &Budget) -> Result<(), Halt> {
        let mut buckets = budget.filled(EMPTY, 2 * self.buckets.len())?;
        for &bucket in self.buckets.iter().filter(|bucket| bucket.place != EMPTY.place) {
            let index = probe(bucket.hash, &buckets, |_| false);
            buckets[index] = bucket;
        }
        self.buckets = buckets;
        Ok(())
    }
}
