//! Which cells of a grid are floor, in a bit each; and the ways between a cell's number and its place's.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::PlaceId;

#[derive(Debug)]
pub struct Floor {
    /// For each 64 cells: which are floor, and how many floor cells come before them.
    words: Vec<(u64, u32)>,
    len: usize,
    /// For every 64th place, the word that holds it.
    landmarks: Vec<u32>,
    /// The cell of each place. It takes longer to make than one route takes to find, so it waits for enough `searches`.
    pub table: OnceLock<Vec<u32>>,
    searches: AtomicUsize,
}

impl Floor {
    pub fn new(bits: &[u64]) -> Floor {
        let (mut words, mut landmarks, mut len) = (Vec::with_capacity(bits.len()), Vec::new(), 0);
        for (&word, number) in bits.iter().zip(0..) {
            words.push((word, len as u32));
            len += word.count_ones() as usize;
            landmarks.resize(len.div_ceil(64), number);
        }
        Floor { words, len, landmarks, table: OnceLock::new(), searches: AtomicUsize::new(0) }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The bits of the 64 cells from `index` on.
    #[inline]
    pub fn bits_from(&self, index: u32) -> u64 {
        let word = |at: usize| u128::from(self.words.get(at).map_or(0, |&(bits, _)| bits));
        let at = index as usize / 64;
        ((word(at + 1) << 64 | word(at)) >> (index % 64)) as u64
    }

    /// How many floor cells come before this cell.
    #[inline]
    pub fn before(&self, index: u32) -> PlaceId {
        let (bits, before) = self.words[index as usize / 64];
        before + (bits & ((1 << (index % 64)) - 1)).count_ones()
    }

    /// Calls `visit` with each place, in order, and the number of its cell.
    pub fn each(&self, mut visit: impl FnMut(usize, u32)) {
        for (&(mut left, before), first) in self.words.iter().zip((0..).step_by(64)) {
            for place in before..before + left.count_ones() {
                visit(place as usize, first + left.trailing_zeros());
                left &= left - 1;
            }
        }
    }

    #[inline]
    pub fn index(&self, place: PlaceId) -> u32 {
        self.table.get().map_or_else(|| self.index_without_table(place), |table| table[place as usize])
    }

    #[cold]
    fn index_without_table(&self, place: PlaceId) -> u32 {
        const ENTRIES_A_SEARCH: usize = 8;
        if self.searches.fetch_add(1, Ordering::Relaxed) * ENTRIES_A_SEARCH < self.len {
            return self.search(place);
        }
        let table = self.table.get_or_init(|| {
            let mut table = vec![0; self.len];
            self.each(|place, index| table[place] = index);
            table
        });
        table[place as usize]
    }

    pub fn search(&self, place: PlaceId) -> u32 {
        let landmark = place as usize / 64;
        let first = self.landmarks[landmark] as usize;
        let end = self.landmarks.get(landmark + 1).map_or(self.words.len(), |&last| last as usize + 1);
        let at = first + self.words[first..end].partition_point(|&(_, before)| before <= place) - 1;
        let (bits, before) = self.words[at];
        64 * at as u32 + (before..place).fold(bits, |left, _| left & (left - 1)).trailing_zeros()
    }
}
