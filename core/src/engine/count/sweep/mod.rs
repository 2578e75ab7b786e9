//! The sweep: takes a graph a little at a time, and keeps one count for all partial answers that can go on alike.
//!
//! What "alike" means is up to a [`Machine`]. Running one, with bounds, remainders, threads and picking, is written
//! once.
//!
//! The method is known as frontier-based search; see Nakahata, Kawahara, Horiyama and Minato, "Implicit Enumeration of
//! Topological-Minor-Embeddings" (arXiv:1911.07465). Here no decision diagram is kept, only the counts.

mod layer;
mod picking;
mod run;
mod scoring;
mod table;

pub use picking::pick;
pub use run::{by_cost, count};
pub use scoring::{Cost, Scoring, Telling};

use crate::model::maze::Walk;

/// A state, packed into words. The sweep starts from all zeros.
pub type Key<const W: usize> = [u64; W];

/// The most words that a key may have, two of which the sweep may need for itself.
pub(crate) const MOST_WORDS: usize = 32;

/// One way to go on from a state.
#[derive(Clone, Copy)]
pub struct Move<const W: usize> {
    /// `None` if this completes an answer.
    pub next: Option<Key<W>>,
    /// How many different ways it stands for, or what [`Machine::remainders`] needs to tell that.
    pub ways: u64,
    pub cost: Cost,
    /// What the machine needs to tell it from the state's other moves in [`Replay::replay`].
    pub choice: u64,
}

/// A move that a picked answer made, and which of its ways, counted from 0.
#[derive(Clone, Copy)]
pub struct Taken {
    pub choice: u64,
    pub way: u64,
}

pub trait Machine: Sync {
    /// How many words of a key it uses, from the first. It leaves the others zero.
    fn words(&self) -> usize;

    fn steps(&self) -> usize;

    fn expand<const W: usize>(&self, step: usize, key: Key<W>, emit: &mut impl FnMut(Move<W>));

    /// The same for any two states that `step` can take to one state. Families are worked one at a time, each in a
    /// table that fits the cache, and on any thread. A wrong family costs time, never correctness.
    fn family<const W: usize>(&self, step: usize, key: &Key<W>) -> u64;

    /// Whether some state has had no room in a key. What the sweep would find is then wrong, so it stops.
    fn has_lost_states(&self) -> bool {
        false
    }

    /// The ways of a move, for each modulus of the sweep. Only a machine that says otherwise can have several.
    #[inline(always)]
    fn remainders<'a>(&'a self, ways: &'a u64) -> &'a [u64] {
        std::slice::from_ref(ways)
    }

    /// Finishing this state takes at least this main cost. It is asked of every move, so it is quicker than
    /// [`Machine::needs_more`], and weaker.
    #[inline(always)]
    fn least_to_finish<const W: usize>(&self, _key: &Key<W>) -> u64 {
        0
    }

    /// Whether it is plain that finishing this state, after `step`, takes a higher main cost than `spare`.
    fn needs_more<const W: usize>(&self, _step: usize, _key: &Key<W>, _spare: u64) -> bool {
        false
    }
}

/// A machine whose answers can be picked.
pub(crate) trait Replay: Machine {
    /// The answer that made these moves, one for each step from the first, numbered as in the maze.
    fn replay(&self, moves: &[Taken]) -> Walk;
}

/// Calls a function that is generic over the size of a key, with the smallest size that has so many words.
macro_rules! with_key_size {
    ($words:expr, $function:ident($($argument:expr),*)) => {
        match $words {
            0..=1 => $function::<1>($($argument),*),
            2 => $function::<2>($($argument),*),
            3..=4 => $function::<4>($($argument),*),
            5..=10 => $function::<10>($($argument),*),
            _ => $function::<{ super::MOST_WORDS }>($($argument),*),
        }
    };
}
use with_key_size;

/// Fields of equal width in a key. None lies across two words.
#[derive(Clone)]
pub struct Packing {
    bits: u32,
    /// The word and the shift of each field.
    fields: Vec<(u8, u8)>,
}

impl Packing {
    /// `None` if a key has no room for so many fields with values up to `largest`.
    pub fn new(count: usize, largest: u64) -> Option<Packing> {
        let bits = largest.max(1).ilog2() + 1;
        let each = (64 / bits) as usize;
        let field = |index: usize| ((index / each) as u8, ((index % each) as u32 * bits) as u8);
        (count.div_ceil(each) <= MOST_WORDS - 2).then(|| Packing { bits, fields: (0..count).map(field).collect() })
    }

    pub fn len(&self) -> usize {
        self.fields.len()
    }

    pub fn words(&self) -> usize {
        self.fields.last().map_or(1, |&(word, _)| word as usize + 1)
    }

    pub fn bits(&self) -> u32 {
        self.bits
    }

    #[inline(always)]
    pub fn get<const W: usize>(&self, key: &Key<W>, field: usize) -> u64 {
        let (word, shift) = self.fields[field];
        key[if W == 1 { 0 } else { word as usize }] >> shift & ((1 << self.bits) - 1)
    }

    #[inline(always)]
    pub fn set<const W: usize>(&self, key: &mut Key<W>, field: usize, value: u64) {
        let (word, shift) = self.fields[field];
        let word = &mut key[if W == 1 { 0 } else { word as usize }];
        *word = *word & !(((1 << self.bits) - 1) << shift) | value << shift;
    }

    /// The words of a key that has `value` in each of these fields.
    pub fn pattern(&self, fields: impl IntoIterator<Item = usize>, value: u64) -> Vec<u64> {
        let mut key = [0; MOST_WORDS];
        fields.into_iter().for_each(|field| self.set(&mut key, field, value));
        key[..self.words()].to_vec()
    }
}

/// Folds a word into a hash.
#[inline(always)]
pub(crate) fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
