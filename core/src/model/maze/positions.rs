//! What the places and passages of an unfolded puzzle stand for. A position is named only when it is shown.

use std::hash::Hasher;
use std::sync::{Arc, OnceLock};

use compact_str::CompactString;
use hashbrown::HashTable;

use super::{Maze, NameSet, PassageId, PlaceId};
use crate::base::budget::{Budget, Halt};
use crate::base::source::normalised;
use crate::model::board::Board;

#[derive(Debug)]
pub struct Positions {
    pub variables: Vec<CompactString>,
    pub on: Option<Ground>,
    pub pieces: Option<Pieces>,
    /// What the goal looks like, if that is part of the question.
    pub wanted: Option<Arc<Board>>,
    pub packed: Packed,
    pub move_names: MoveNames,
    /// Writes a position out. Only the language knows what its bytes mean.
    pub describe: fn(&[CompactString], &[u8]) -> CompactString,
    /// The places by their names, made when one is first looked for.
    pub index: OnceLock<HashTable<(u32, PlaceId)>>,
}

/// What a puzzle's first variable moves on.
#[derive(Clone, Debug)]
pub enum Ground {
    Board(Arc<Board>),
    Maze(Arc<Maze>),
}

/// What the characters of a puzzle's board are drawn as, if not as letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pieces {
    /// The squares with one letter are one block.
    Blocks,
    /// The same, where `A` is to leave on the right.
    Cars,
    /// The signs of Sokoban.
    Boxes,
}

/// Positions as bytes, one after another.
#[derive(Debug, Default)]
pub struct Packed {
    bytes: Vec<u8>,
    ends: Vec<u32>,
}

#[derive(Debug, Default)]
pub struct MoveNames {
    distinct: NameSet,
    /// For each passage, 0 or one more than the number of its name. Only as long as the last name needs.
    numbers: Vec<u32>,
    /// By its last byte, the number of a name that has been given lately.
    recent: [u32; RECENT],
}

const RECENT: usize = 32;

/// All its bits are well mixed.
#[inline]
pub fn hash_of(bytes: &[u8]) -> u32 {
    let mut hasher = rustc_hash::FxHasher::default();
    hasher.write(bytes);
    (widened(hasher.finish() as u32) >> 32) as u32
}

/// As `==`, with no call for the few bytes that most positions have.
#[inline(always)]
pub fn are_same(some: &[u8], others: &[u8]) -> bool {
    #[inline(always)]
    fn ends_agree<const N: usize>(some: &[u8], others: &[u8]) -> bool {
        (some.first_chunk::<N>() == others.first_chunk()) & (some.last_chunk::<N>() == others.last_chunk())
    }
    some.len() == others.len()
        && match some.len() {
            1 => ends_agree::<1>(some, others),
            2..4 => ends_agree::<2>(some, others),
            4..8 => ends_agree::<4>(some, others),
            8..=16 => ends_agree::<8>(some, others),
            _ => some == others,
        }
}

/// A hash table looks at both ends of 64 bits.
#[inline]
fn widened(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl Packed {
    #[inline]
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn byte_count(&self) -> usize {
        self.bytes.len()
    }

    #[inline]
    pub fn get(&self, place: PlaceId) -> &[u8] {
        let start = (place as usize).checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.bytes[start as usize..self.ends[place as usize] as usize]
    }

    #[inline(always)]
    pub fn push(&mut self, position: &[u8], budget: &Budget) -> Result<(), Halt> {
        budget.grow(&mut self.bytes, position.len())?;
        budget.grow(&mut self.ends, 1)?;
        self.bytes.extend_from_slice(position);
        self.ends.push(u32::try_from(self.bytes.len()).map_err(|_| Halt::Memory(u32::MAX.into()))?);
        Ok(())
    }
}

impl MoveNames {
    /// `name` is in UTF-8. Most puzzles have only a few, so the bytes are compared before they are read as a text.
    #[inline]
    pub fn give(&mut self, passage: usize, name: &[u8]) {
        let Some(&last) = name.last() else { return };
        let recent = &mut self.recent[usize::from(last) % RECENT];
        if self.distinct.get_index(*recent as usize).is_none_or(|own| !are_same(own.as_bytes(), name)) {
            *recent = self.distinct.insert_full(CompactString::from_utf8_lossy(name)).0 as u32;
        }
        if self.numbers.len() < passage {
            self.numbers.resize(passage, 0);
        }
        self.numbers.push(*recent + 1);
    }
}

impl Positions {
    pub(super) fn name(&self, place: PlaceId) -> CompactString {
        (self.describe)(&self.variables, self.packed.get(place))
    }

    /// About the length of a name.
    pub(super) fn name_bytes(&self, place: PlaceId) -> usize {
        self.variables.iter().map(|name| name.len() + 12).sum::<usize>() + 5 * self.packed.get(place).len()
    }

    pub(super) fn find(&self, name: &str) -> Option<PlaceId> {
        name.strip_prefix('(')?.strip_prefix(self.variables[0].as_str())?;
        let plain_name = |place| normalised(&self.name(place));
        let index = self.index.get_or_init(|| {
            let mut index = HashTable::with_capacity(self.packed.count());
            for place in 0..self.packed.count() as PlaceId {
                let hash = hash_of(plain_name(place).as_bytes());
                index.insert_unique(widened(hash), (hash, place), |&(hash, _)| widened(hash));
            }
            index
        });
        let hash = hash_of(name.as_bytes());
        index.find(widened(hash), |&(own, place)| own == hash && plain_name(place) == name).map(|&(_, place)| place)
    }

    /// The name of the move that a passage is. Many may have the same.
    pub(super) fn move_name(&self, passage: PassageId) -> Option<&str> {
        let MoveNames { distinct, numbers, .. } = &self.move_names;
        Some(&distinct[numbers.get(passage as usize)?.checked_sub(1)? as usize])
    }
}
