//! Which places of the frontier hang together: a label for each slot, in the first words of a key.
//!
//! A place that no chosen passage touches has 0. Those of one piece have one more than their lowest slot; or, if the
//! piece holds an end of a `joining`, that pair's colour. All the labels in a word are compared at once.

use crate::engine::count::sweep::Key;

pub(super) struct Labels {
    slots: usize,
    bits: u32,
    each: usize,
    pub words: usize,
    /// The lowest bit of each field of a word, the highest, and all but the highest.
    lowest: u64,
    highest: u64,
    lower: u64,
    /// The word and the shift of each slot.
    fields: Vec<(usize, u32)>,
}

impl Labels {
    pub fn new(slots: usize, colours: usize) -> Labels {
        let bits = (slots + colours).max(2).ilog2() + 1;
        let each = (u64::BITS / bits) as usize;
        let lowest = (0..each.min(slots) as u32).map(|field| 1 << (field * bits)).sum();
        let highest = lowest << (bits - 1);
        let fields = (0..slots).map(|slot| (slot / each, (slot % each) as u32 * bits)).collect();
        Labels { slots, bits, each, words: slots.div_ceil(each), lowest, highest, lower: highest - lowest, fields }
    }

    /// The bits that they take in each of their words.
    pub fn mask(&self) -> u64 {
        self.highest | self.lower
    }

    pub fn colour(&self, pair: usize) -> u64 {
        (self.slots + 1 + pair) as u64
    }

    #[inline(always)]
    pub fn is_colour(&self, label: u64) -> bool {
        label > self.slots as u64
    }

    #[inline(always)]
    pub fn get<const W: usize>(&self, key: &Key<W>, slot: usize) -> u64 {
        let (word, shift) = self.fields[slot];
        key[word % W] >> shift & ((1 << self.bits) - 1)
    }

    #[inline(always)]
    pub fn set<const W: usize>(&self, key: &mut Key<W>, slot: usize, label: u64) {
        let (word, shift) = self.fields[slot];
        key[word % W] ^= (self.get(key, slot) ^ label) << shift;
    }

    /// The highest bit of each field that is not 0.
    #[inline(always)]
    pub fn nonzero(&self, word: u64) -> u64 {
        (((word & self.lower) + self.lower) | word) & self.highest
    }

    #[inline(always)]
    fn matching(&self, word: u64, label: u64) -> u64 {
        self.nonzero(word ^ (self.lowest * label)) ^ self.highest
    }

    /// `old` is not 0.
    #[inline(always)]
    pub fn replace<const W: usize>(&self, key: &mut Key<W>, old: u64, new: u64) {
        for word in key.iter_mut().take(self.words) {
            *word ^= (self.matching(*word, old) >> (self.bits - 1)) * (old ^ new);
        }
    }

    #[inline(always)]
    pub fn first_with<const W: usize>(&self, key: &Key<W>, label: u64) -> Option<usize> {
        key.iter().take(self.words).enumerate().find_map(|(index, &word)| {
            let found = self.matching(word, label);
            (found != 0).then(|| index * self.each + (found.trailing_zeros() / self.bits) as usize)
        })
    }

    #[inline(always)]
    pub fn are_all_zero<const W: usize>(&self, key: &Key<W>) -> bool {
        key.iter().take(self.words).all(|word| word & self.mask() == 0)
    }
}
