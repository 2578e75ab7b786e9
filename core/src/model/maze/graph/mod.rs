//! The immutable multigraph that the algorithms see: numbered places and passages, with no names.

use std::sync::{Arc, OnceLock};

use dashu_base::Gcd;
use fixedbitset::FixedBitSet;

use super::cells::Cells;
use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;

mod lattice;

#[cfg(feature = "images")]
pub(super) use lattice::bits_as_bytes;

/// Places are numbered from 0, without gaps.
pub type PlaceId = u32;
/// Passages are numbered below [`Graph::passage_slots`], with gaps in a lattice.
pub type PassageId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passage {
    pub from: PlaceId,
    pub to: PlaceId,
    pub one_way: bool,
    pub length: Length,
}

impl Passage {
    /// A two-way passage of length 1.
    pub fn plain(from: PlaceId, to: PlaceId) -> Passage {
        Passage { from, to, one_way: false, length: Length::ONE }
    }

    pub fn other_end(&self, place: PlaceId) -> PlaceId {
        self.from ^ self.to ^ place
    }
}

/// A passage as seen from one of its places. A self-passage is seen once.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub passage: PassageId,
    pub other: PlaceId,
    /// Whether it can be walked away from this place.
    pub outward: bool,
    pub inward: bool,
}

/// Passages in the order given, stored compactly.
#[derive(Debug, Default)]
pub struct PassageList {
    ends: Vec<[PlaceId; 2]>,
    /// Only as long as its last set bit needs.
    one_way: FixedBitSet,
    /// Only as long as its last length other than 1 needs.
    lengths: Vec<Length>,
}

impl PassageList {
    /// About what a passage costs once it is in a graph, for asking the budget.
    pub const BYTES_EACH: usize = 40;

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Asks for the memory of `more` passages.
    pub fn make_room(&mut self, more: usize, budget: &Budget) -> Result<(), Halt> {
        budget.grow(&mut self.ends, more)?;
        if self.lengths.is_empty() { Ok(()) } else { budget.grow(&mut self.lengths, more) }
    }

    #[inline]
    pub fn push(&mut self, passage: Passage) {
        if passage.one_way {
            if self.one_way.len() <= self.len() {
                self.one_way.grow(2 * self.len() + 1);
            }
            self.one_way.insert(self.len());
        }
        if passage.length != Length::ONE {
            self.lengths.resize(self.len(), Length::ONE);
            self.lengths.push(passage.length);
        }
        self.ends.push([passage.from, passage.to]);
    }

    #[inline]
    pub fn get(&self, id: PassageId) -> Passage {
        let [from, to] = self.ends[id as usize];
        let length = self.lengths.get(id as usize).copied().unwrap_or(Length::ONE);
        Passage { from, to, one_way: self.one_way.contains(id as usize), length }
    }
}

impl FromIterator<Passage> for PassageList {
    fn from_iter<I: IntoIterator<Item = Passage>>(passages: I) -> PassageList {
        let mut list = PassageList::default();
        passages.into_iter().for_each(|passage| list.push(passage));
        list
    }
}

#[derive(Debug)]
pub struct Graph {
    store: Store,
    passage_count: usize,
    has_one_way: bool,
    shortest: Length,
    longest: Length,
    unit: OnceLock<Length>,
}

#[derive(Debug)]
enum Store {
    /// Steps of length 1 between neighbouring cells, in four bits a place. Passage `2p` goes right from place `p`,
    /// and `2p + 1` down.
    Lattice { cells: Arc<Cells>, sides: Vec<u8> },
    /// The passages at place `p` are `incident[first[p]..first[p + 1]]`.
    Listed { passages: PassageList, first: Vec<u32>, incident: Vec<PassageId> },
}

const UP: u8 = 1;
const RIGHT: u8 = 2;
const DOWN: u8 = 4;
const LEFT: u8 = 8;

impl Graph {
    pub fn new(places: usize, passages: PassageList) -> Graph {
        let distinct_ends = |&[from, to]: &[PlaceId; 2]| std::iter::once(from).chain((from != to).then_some(to));
        let mut first = vec![0u32; places + 1];
        passages.ends.iter().flat_map(distinct_ends).for_each(|place| first[place as usize] += 1);
        for place in 0..places {
            first[place + 1] += first[place];
        }
        let mut incident = vec![0; first[places] as usize];
        for (id, ends) in passages.ends.iter().enumerate().rev() {
            for place in distinct_ends(ends) {
                first[place as usize] -= 1;
                incident[first[place as usize] as usize] = id as PassageId;
            }
        }
        let lengths =
            || passages.lengths.iter().copied().chain((passages.lengths.len() < passages.len()).then_some(Length::ONE));
        Graph {
            passage_count: passages.len(),
            has_one_way: !passages.one_way.is_clear(),
            shortest: lengths().min().unwrap_or(Length::ONE),
            longest: lengths().max().unwrap_or(Length::ONE),
            unit: OnceLock::new(),
            store: Store::Listed { passages, first, incident },
        }
    }

    pub fn place_count(&self) -> usize {
        match &self.store {
            Store::Lattice { sides, .. } => sides.len(),
            Store::Listed { first, .. } => first.len() - 1,
        }
    }

    pub fn places(&self) -> std::ops::Range<PlaceId> {
        0..self.place_count() as PlaceId
    }

    pub fn passage_count(&self) -> usize {
        self.passage_count
    }

    /// The size of an array that passage numbers index.
    pub fn passage_slots(&self) -> usize {
        match &self.store {
            Store::Lattice { sides, .. } => 2 * sides.len(),
            Store::Listed { passages, .. } => passages.len(),
        }
    }

    pub fn passage_ids(&self) -> impl Iterator<Item = PassageId> {
        (0..self.passage_slots() as PassageId).filter(|&id| match &self.store {
            Store::Lattice { sides, .. } => sides[id as usize / 2] & (RIGHT << (id % 2)) != 0,
            Store::Listed { .. } => true,
        })
    }

    /// The place of each among [`Graph::passage_ids`].
    pub fn passage_numbers(&self, ids: &[PassageId]) -> Vec<usize> {
        if self.passage_slots() == self.passage_count() {
            return ids.iter().map(|&id| id as usize).collect();
        }
        let all = Vec::from_iter(self.passage_ids());
        ids.iter().flat_map(|id| all.binary_search(id)).collect()
    }

    pub fn passages(&self) -> impl Iterator<Item = (PassageId, Passage)> {
        self.passage_ids().map(|id| (id, self.passage(id)))
    }

    #[inline]
    pub fn passage(&self, id: PassageId) -> Passage {
        match &self.store {
            Store::Lattice { .. } if id.is_multiple_of(2) => Passage::plain(id / 2, id / 2 + 1),
            Store::Lattice { cells, .. } => Passage::plain(id / 2, cells.below(id / 2)),
            Store::Listed { passages, .. } => passages.get(id),
        }
    }

    #[inline]
    pub fn length(&self, id: PassageId) -> Length {
        self.uniform_length().unwrap_or_else(|| self.passage(id).length)
    }

    /// The length of every passage, if they are all alike.
    #[inline]
    pub fn uniform_length(&self) -> Option<Length> {
        (self.shortest == self.longest).then_some(self.shortest)
    }

    pub fn shortest_passage(&self) -> Length {
        self.shortest
    }

    pub fn longest_passage(&self) -> Length {
        self.longest
    }

    /// The greatest length of which every passage's is a multiple; zero if all are zero.
    pub fn length_unit(&self) -> Length {
        let lengths = || self.passage_ids().map(|id| self.length(id).0).filter(|&length| length > 0);
        let common = || Length(lengths().reduce(Gcd::gcd).unwrap_or(0));
        self.uniform_length().unwrap_or_else(|| *self.unit.get_or_init(common))
    }

    pub fn is_lattice(&self) -> bool {
        matches!(self.store, Store::Lattice { .. })
    }

    pub fn has_zero_length(&self) -> bool {
        self.shortest == Length::ZERO
    }

    pub fn has_one_way(&self) -> bool {
        self.has_one_way
    }

    /// Every passage at a place: as written, or up, right, down, left in a lattice.
    #[inline]
    pub fn links(&self, place: PlaceId) -> Links<'_> {
        let at = place as usize;
        match &self.store {
            Store::Lattice { cells, sides } => Links::Lattice { cells, place, sides: sides[at] },
            Store::Listed { passages, first, incident } => {
                Links::Listed { passages, place, ids: incident[first[at] as usize..first[at + 1] as usize].iter() }
            }
        }
    }

    /// Calls `visit` with each place that has a lower number and is joined to this one.
    #[inline]
    pub fn earlier_neighbours(&self, place: PlaceId, mut visit: impl FnMut(PlaceId)) {
        let Store::Lattice { cells, sides } = &self.store else {
            return self.links(place).map(|link| link.other).filter(|&other| other < place).for_each(visit);
        };
        if sides[place as usize] & LEFT != 0 {
            visit(place - 1);
        }
        if sides[place as usize] & UP != 0 {
            visit(cells.above(place));
        }
    }

    /// The passages that can be walked away from a place.
    #[inline]
    pub fn exits(&self, place: PlaceId) -> impl Iterator<Item = Link> + Clone {
        self.links(place).filter(|link| link.outward)
    }

    /// In order, and each once.
    pub fn places_touched(&self, passages: &[PassageId]) -> Vec<PlaceId> {
        let mut places = Vec::from_iter(passages.iter().flat_map(|&id| [self.passage(id).from, self.passage(id).to]));
        places.sort_unstable();
        places.dedup();
        places
    }

    /// The passage of each end that is at a place. A self-passage comes twice.
    pub fn ends_at(&self, place: PlaceId) -> impl Iterator<Item = PassageId> {
        self.links(place).flat_map(move |link| std::iter::repeat_n(link.passage, 1 + usize::from(link.other == place)))
    }

    /// A self-passage adds 2.
    pub fn degree(&self, place: PlaceId) -> usize {
        self.links(place).map(|link| 1 + usize::from(link.other == place)).sum()
    }
}

#[derive(Clone)]
pub enum Links<'a> {
    Lattice { cells: &'a Cells, place: PlaceId, sides: u8 },
    Listed { passages: &'a PassageList, place: PlaceId, ids: std::slice::Iter<'a, PassageId> },
}

impl Links<'_> {
    /// How many are left.
    #[inline]
    pub fn size(&self) -> usize {
        match self {
            Links::Lattice { sides, .. } => lattice::count(*sides),
            Links::Listed { ids, .. } => ids.len(),
        }
    }

    /// Skips so many, in constant time.
    #[inline]
    pub fn after(mut self, count: usize) -> Self {
        match &mut self {
            Links::Lattice { sides, .. } => (0..count).for_each(|_| *sides &= sides.wrapping_sub(1)),
            Links::Listed { ids, .. } => *ids = ids.as_slice()[count..].iter(),
        }
        self
    }
}

impl Iterator for Links<'_> {
    type Item = Link;

    #[inline(always)]
    fn next(&mut self) -> Option<Link> {
        match self {
            Links::Lattice { cells, place, sides } => {
                let side = *sides & sides.wrapping_neg();
                *sides ^= side;
                let (other, passage) = match side {
                    UP => (cells.above(*place), 2 * cells.above(*place) + 1),
                    RIGHT => (*place + 1, 2 * *place),
                    DOWN => (cells.below(*place), 2 * *place + 1),
                    LEFT => (*place - 1, 2 * (*place - 1)),
                    _ => return None,
                };
                Some(Link { passage, other, outward: true, inward: true })
            }
            Links::Listed { passages, place, ids } => {
                let passage = *ids.next()?;
                let [from, to] = passages.ends[passage as usize];
                let two_way = !passages.one_way.contains(passage as usize);
                let (outward, inward) = (two_way || from == *place, two_way || to == *place);
                Some(Link { passage, other: from ^ to ^ *place, outward, inward })
            }
        }
    }
}
