//! The positions that have been found, numbered in the order of finding.

use super::Moves;
use super::rows::Rows;
use crate::base::budget::{Budget, Halt};
use crate::base::limits;
use crate::model::maze::PlaceId;
use crate::model::maze::positions::{Packed, hash_of};

const EMPTY: u32 = 0;

pub struct Store {
    rows: Rows,
    /// Each position is in the first empty bucket from the one that the top bits of its hash point at. A bucket holds
    /// one more than its number, and above that the rest of its hash, so that few positions are compared. Unlike
    /// `hashbrown`, this takes one look at memory, which is most of the cost of a large puzzle.
    buckets: Vec<u32>,
    /// For each position, the one before it on the best way so far; for a start, itself.
    pub(super) parents: Vec<PlaceId>,
}

impl Default for Store {
    fn default() -> Store {
        Store { rows: Rows::default(), buckets: vec![EMPTY; 16], parents: Vec::new() }
    }
}

impl Store {
    #[inline]
    pub fn len(&self) -> usize {
        self.rows.count()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn byte_count(&self) -> usize {
        self.rows.byte_count()
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.len() == limits::POSITIONS || self.byte_count() > limits::POSITION_BYTES
    }

    /// `scratch` may be needed to hold it.
    #[inline]
    pub fn get<'a>(&'a self, place: PlaceId, scratch: &'a mut Vec<u8>) -> &'a [u8] {
        self.rows.get(place as usize, scratch)
    }

    pub fn position(&self, place: PlaceId) -> Vec<u8> {
        self.get(place, &mut Vec::new()).into()
    }

    pub fn positions(&self) -> impl Iterator<Item = Vec<u8>> {
        (0..self.len() as PlaceId).map(|place| self.position(place))
    }

    /// From a place back to the start that it was reached from.
    pub fn way_back(&self, place: PlaceId) -> impl Iterator<Item = PlaceId> + Clone {
        std::iter::successors(Some(place), |&place| Some(self.parents[place as usize]).filter(|&it| it != place))
    }

    /// The bucket to begin at, and the bits that the right one has above its number.
    #[inline(always)]
    fn home_and_tag(&self, hash: u32) -> (usize, u32) {
        let product = u64::from(hash) * self.buckets.len() as u64;
        ((product >> 32) as usize, product as u32)
    }

    /// The place that `is_it`, or else the empty bucket that it would have.
    #[inline(always)]
    fn probe(&self, hash: u32, is_it: impl Fn(usize) -> bool) -> Result<PlaceId, usize> {
        let (mut index, tag) = self.home_and_tag(hash);
        while self.buckets[index] != EMPTY {
            let number = (self.buckets[index] ^ tag) as usize;
            if number < self.buckets.len() && is_it(number - 1) {
                return Ok(number as PlaceId - 1);
            }
            index = (index + 1) & (self.buckets.len() - 1);
        }
        Err(index)
    }

    #[inline]
    pub fn find_hashed(&self, hash: u32, position: &[u8]) -> Option<PlaceId> {
        self.probe(hash, |row| self.rows.is(row, position)).ok()
    }

    pub fn find(&self, position: &[u8]) -> Option<PlaceId> {
        self.find_hashed(hash_of(position), position)
    }

    /// Draws the buckets into the cache. In a loop this tight, the processor waits for many at once.
    fn fetch_hashes(&self, hashes: impl Iterator<Item = u32>) {
        // A search for a bucket may run on into the next line of the cache.
        const BUCKETS_AHEAD: usize = 4;
        let bucket = |index: usize| self.buckets[index & (self.buckets.len() - 1)];
        let homes = hashes.map(|hash| self.home_and_tag(hash).0);
        std::hint::black_box(homes.fold(0, |all, home| all ^ bucket(home) ^ bucket(home + BUCKETS_AHEAD)));
    }

    /// Makes it quicker to look up where these moves lead.
    pub fn fetch_ahead(&self, moves: &Moves) {
        self.fetch_hashes(moves.iter().map(|(made, _)| made.hash));
    }

    /// The number of a position, which is added as a start if it is new.
    pub fn insert(&mut self, position: &[u8], budget: &Budget) -> Result<PlaceId, Halt> {
        self.add(hash_of(position), position, self.len() as PlaceId, budget)
    }

    /// The number of a position, which is added if it is new.
    #[inline(always)]
    pub fn add(&mut self, hash: u32, position: &[u8], parent: PlaceId, budget: &Budget) -> Result<PlaceId, Halt> {
        let index = match self.probe(hash, |row| self.rows.is(row, position)) {
            Ok(place) => return Ok(place),
            Err(index) => index,
        };
        if self.is_full() {
            return Err(Halt::TooManyPositions);
        }
        budget.grow(&mut self.parents, 1)?;
        self.rows.push(position, budget)?;
        self.parents.push(parent);
        self.buckets[index] = self.home_and_tag(hash).1 | self.len() as u32;
        if self.len() > self.buckets.len() / 4 * 3 {
            self.grow(budget)?;
        }
        Ok(self.len() as PlaceId - 1)
    }

    #[cold]
    fn grow(&mut self, budget: &Budget) -> Result<(), Halt> {
        const AT_ONCE: usize = 256;
        let size = self.buckets.len();
        budget.grow(&mut self.buckets, size)?;
        self.buckets.clear();
        self.buckets.resize(2 * size, EMPTY);
        let (mut scratch, mut hashes) = (Vec::new(), Vec::new());
        for first in (0..self.len()).step_by(AT_ONCE) {
            hashes.clear();
            hashes.extend((first..self.len()).take(AT_ONCE).map(|row| hash_of(self.rows.get(row, &mut scratch))));
            self.fetch_hashes(hashes.iter().copied());
            for (&hash, number) in hashes.iter().zip(first as u32 + 1..) {
                if let Err(index) = self.probe(hash, |_| false) {
                    self.buckets[index] = self.home_and_tag(hash).1 | number;
                }
            }
        }
        Ok(())
    }

    /// Adds some positions of another store.
    pub fn copy(&mut self, other: &Store, places: impl Iterator<Item = PlaceId>, budget: &Budget) -> Result<(), Halt> {
        let mut scratch = Vec::new();
        for place in places {
            self.insert(other.get(place, &mut scratch), budget)?;
        }
        Ok(())
    }

    pub fn copy_all(&mut self, other: &Store, budget: &Budget) -> Result<(), Halt> {
        self.copy(other, 0..other.len() as PlaceId, budget)
    }

    pub fn into_packed(self, budget: &Budget) -> Result<Packed, Halt> {
        let Store { rows, buckets, parents } = self;
        drop((buckets, parents));
        let (mut packed, mut scratch) = (Packed::default(), Vec::new());
        for row in 0..rows.count() {
            packed.push(rows.get(row, &mut scratch), budget)?;
        }
        Ok(packed)
    }
}
