//! What the rules give at some positions.

use crate::base::number::Length;
use crate::model::maze::PlaceId;

#[derive(Clone, Copy)]
pub struct Move {
    pub from: PlaceId,
    /// Of the position that it leads to.
    pub hash: u32,
    pub length: Length,
    /// Where that position ends among the bytes, and where the move's name does, which follows it.
    end: usize,
    name_end: usize,
}

/// The moves from some positions, and which of those are goals.
#[derive(Default)]
pub struct Moves {
    made: Vec<Move>,
    bytes: Vec<u8>,
    pub goals: Vec<PlaceId>,
}

impl Moves {
    #[inline]
    pub fn len(&self) -> usize {
        self.made.len()
    }

    pub fn is_empty(&self) -> bool {
        self.made.is_empty()
    }

    /// A move, and the position that it leads to.
    #[inline(always)]
    pub fn get(&self, index: usize) -> (&Move, &[u8]) {
        let start = index.checked_sub(1).map_or(0, |before| self.made[before].name_end);
        let made = &self.made[index];
        (made, &self.bytes[start..made.end])
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (&Move, &[u8])> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// In UTF-8. It is empty if the move has none.
    #[inline(always)]
    pub fn name(&self, made: &Move) -> &[u8] {
        &self.bytes[made.end..made.name_end]
    }

    /// The bytes that the next position is to be added to. Those of a move that came to nothing are dropped.
    #[inline(always)]
    pub fn begin_next(&mut self) -> &mut Vec<u8> {
        self.bytes.truncate(self.made.last().map_or(0, |last| last.name_end));
        &mut self.bytes
    }

    /// What has been added since [`Moves::begin_next`].
    #[inline(always)]
    pub fn next_position(&self) -> &[u8] {
        &self.bytes[self.made.last().map_or(0, |last| last.name_end)..]
    }

    #[inline(always)]
    pub fn finish_next(&mut self, from: PlaceId, hash: u32, length: Length, name: &[u8]) {
        let end = self.bytes.len();
        if !name.is_empty() {
            self.bytes.extend_from_slice(name);
        }
        self.made.push(Move { from, hash, length, end, name_end: self.bytes.len() });
    }

    #[inline]
    pub fn clear(&mut self) {
        self.made.clear();
        self.bytes.clear();
        self.goals.clear();
    }
}
