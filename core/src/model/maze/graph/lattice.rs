//! What a graph can do faster when it is a lattice, mostly by taking no branch that depends on its walls.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::{DOWN, Graph, LEFT, Link, PlaceId, RIGHT, Store, UP};
use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::model::maze::cells::{Cell, Cells, Extent};
use crate::model::maze::{Walk, flood};

/// How many sides are open.
#[inline]
pub(super) fn count(sides: u8) -> usize {
    (0x4332_3221_3221_2110_u64 >> (4 * sides) & 7) as usize
}

/// For each set of sides, the numbers of those in it.
static OPEN_SIDES: [[u8; 4]; 16] = {
    let (mut table, mut at) = ([[0; 4]; 16], 0usize);
    while at < 64 {
        let (sides, side) = (at / 4, at % 4);
        table[sides][(sides & ((1 << side) - 1)).count_ones() as usize] = side as u8;
        at += 1;
    }
    table
};

/// The places up, right, down and left of one in a grid that lacks no cell.
#[inline]
fn beside(place: PlaceId, cells: &Cells) -> [PlaceId; 4] {
    let columns = cells.extent.columns;
    [columns.wrapping_neg(), 1, columns, u32::MAX].map(|step| place.wrapping_add(step))
}

#[inline]
fn through(place: PlaceId, cells: &Cells, sides: u8, number: usize) -> Link {
    let side = OPEN_SIDES[usize::from(sides & 15)][number & 3] & 3;
    let other = beside(place, cells)[usize::from(side)];
    Link { passage: 2 * place.min(other) + u32::from(side.is_multiple_of(2)), other, outward: true, inward: true }
}

/// Each bit in a byte of its own.
#[inline]
pub(in crate::model) fn bits_as_bytes(bits: u8) -> u64 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    // Each byte keeps its own bit of a copy, and the sum carries that to its top.
    ((((u64::from(bits) * ONES) & 0x8040_2010_0804_0201) + 0x7f * ONES) >> 7) & ONES
}

/// For each of 64 cells, its bit from each of four words.
fn nibbles(words: [u64; 4]) -> [u8; 64] {
    let mut cells = [0; 64];
    for (byte, eight) in cells.as_chunks_mut().0.iter_mut().enumerate() {
        *eight = (0..4).fold(0, |all, side| all | bits_as_bytes(words[side].to_le_bytes()[byte]) << side).to_le_bytes();
    }
    cells
}

impl Graph {
    /// Joins each floor cell to the floor on its right and below it, where `is_open` allows.
    pub fn lattice(cells: Arc<Cells>, is_open: impl Fn(Cell, Cell) -> bool) -> Graph {
        let Extent { rows, columns } = cells.extent;
        let mut sides = Vec::with_capacity(cells.len());
        // For 64 cells of a row at a time, which have floor on each side; a branch for each would often be
        // mispredicted.
        for (row, first) in (0..rows).flat_map(|row| (0..columns).step_by(64).map(move |first| (row, first))) {
            let index = row * columns + first;
            let within = |count: u32| u64::MAX.checked_shr(64 - count.min(64)).unwrap_or(0);
            let mut floor = cells.floor_from(index) & within(columns - first);
            let up = if row > 0 { cells.floor_from(index - columns) } else { 0 };
            let right = cells.floor_from(index + 1) & within(columns - first - 1);
            let down = if row + 1 < rows { cells.floor_from(index + columns) } else { 0 };
            let left = if first > 0 { cells.floor_from(index - 1) } else { floor << 1 };
            let beside = nibbles([up, right, down, left]);
            sides.extend((0..floor.count_ones()).map(|_| {
                let bit = floor.trailing_zeros() % 64;
                floor &= floor - 1;
                let (cell, near) = (Cell { row, column: first + bit }, beside[bit as usize]);
                let shut = |side: u8, a: Cell, b: Cell| if near & side != 0 && !is_open(a, b) { side } else { 0 };
                near ^ shut(UP, cell.moved(-1, 0), cell)
                    ^ shut(RIGHT, cell, cell.moved(0, 1))
                    ^ shut(DOWN, cell, cell.moved(1, 0))
                    ^ shut(LEFT, cell.moved(0, -1), cell)
            }));
        }
        let onward = |some: &[u8]| some.iter().map(|&open| (open & (RIGHT | DOWN)).count_ones()).sum::<u32>() as usize;
        let passage_count = sides.chunks(1 << 16).map(onward).sum();
        Graph::of_sides(cells, sides, passage_count)
    }

    fn of_sides(cells: Arc<Cells>, sides: Vec<u8>, passage_count: usize) -> Graph {
        let (store, one) = (Store::Lattice { cells, sides }, Length::ONE);
        Graph { store, passage_count, has_one_way: false, shortest: one, longest: one, unit: one.into() }
    }

    /// A lattice with only some of its passages. `None` for any other graph.
    pub fn lattice_keeping(&self, kept: &FixedBitSet) -> Option<Graph> {
        let Store::Lattice { cells, sides } = &self.store else { return None };
        let mut sides = vec![0; sides.len()];
        for (some, word) in sides.chunks_mut(usize::BITS as usize / 2).zip(kept.as_slice()) {
            some.iter_mut().enumerate().for_each(|(pair, open)| *open = (word >> (2 * pair) & 3) as u8 * RIGHT);
        }
        let onward = sides.clone();
        sides.iter_mut().skip(1).zip(&onward).for_each(|(open, left)| *open |= (left & RIGHT) * (LEFT / RIGHT));
        if cells.is_full() {
            sides
                .iter_mut()
                .skip(cells.extent.columns as usize)
                .zip(&onward)
                .for_each(|(open, above)| *open |= (above & DOWN) / DOWN * UP);
        } else {
            onward
                .iter()
                .zip(0..)
                .filter(|&(open, _)| open & DOWN != 0)
                .for_each(|(_, place)| sides[cells.below(place) as usize] |= UP);
        }
        Some(Graph::of_sides(cells.clone(), sides, kept.count_ones(..)))
    }

    /// A shortest route from one of `starts` to one of `goals`. `None` unless this is a lattice.
    pub fn flood(
        &self,
        starts: impl Iterator<Item = PlaceId>,
        goals: impl Iterator<Item = PlaceId>,
        budget: &Budget,
    ) -> Option<Result<Option<Walk>, Halt>> {
        let Store::Lattice { cells, sides } = &self.store else { return None };
        Some(flood::shortest(cells, sides, starts, goals, budget))
    }

    /// For each place of a lattice, 1 if it is open to the right and 2 if downwards.
    pub fn onward_sides(&self) -> Option<impl Iterator<Item = u8>> {
        let Store::Lattice { sides, .. } = &self.store else { return None };
        Some(sides.iter().map(|open| open / RIGHT % 4))
    }

    /// The link with this number among those at a place.
    #[inline(always)]
    pub fn link(&self, place: PlaceId, number: usize) -> Link {
        match &self.store {
            Store::Lattice { cells, sides } if cells.is_full() => through(place, cells, sides[place as usize], number),
            _ => self.links(place).after(number).next().expect("the number is below the count of the links"),
        }
    }

    /// One of the links to places that fit. `choose` is told how many there are, and gives a lower number.
    #[inline(always)]
    pub fn choose_link(
        &self,
        place: PlaceId,
        fits: impl Fn(PlaceId) -> bool,
        choose: impl FnOnce(usize) -> usize,
    ) -> Option<Link> {
        if let Store::Lattice { cells, sides } = &self.store
            && cells.is_full()
        {
            let (open, others) = (sides[place as usize], beside(place, cells));
            let fitting =
                (0..4).fold(0, |all, side| all | u8::from(open >> side & 1 == 1 && fits(others[side])) << side);
            return (fitting != 0).then(|| through(place, cells, fitting, choose(count(fitting))));
        }
        let mut fitting = self.links(place).filter(|link| fits(link.other));
        let count = fitting.clone().count();
        if count == 0 { None } else { fitting.nth(choose(count)) }
    }
}
