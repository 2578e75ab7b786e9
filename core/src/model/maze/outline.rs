//! Where a shaped maze meets the world outside, and the gaps that its ends make there.

use fixedbitset::FixedBitSet;

use super::cells::{Cell, Cells};
use super::shape::Side;
use super::{Maze, Passage, PassageId, PlaceId};
use crate::base::point::Point;

pub struct Outline<'a> {
    cells: &'a Cells,
    /// The missing cells that can be reached from outside, by their index. The others are holes.
    outside: FixedBitSet,
    middle: Point,
}

impl<'a> Outline<'a> {
    pub fn of(cells: &'a Cells) -> Outline<'a> {
        let shape = cells.shape();
        let mut outside = FixedBitSet::with_capacity(cells.extent.area());
        let mut is_new = |cell: &Cell| {
            cells.place(*cell).is_none() && cells.extent.index(*cell).is_some_and(|index| !outside.put(index))
        };
        let missing = shape.cells().filter(|&cell| cells.place(cell).is_none()).take(cells.missing());
        let mut pending: Vec<Cell> =
            missing.filter(|&cell| walls(cells, cell).any(|side| side.beyond.is_none())).filter(&mut is_new).collect();
        while let Some(cell) = pending.pop() {
            pending.extend(walls(cells, cell).filter_map(|side| side.beyond).filter(&mut is_new));
        }
        // Some hundreds of cells show well enough where the middle is.
        let sample =
            (0..cells.len() as PlaceId).step_by((cells.len() / 500) | 1).chain((cells.len() as PlaceId).checked_sub(1));
        let [low, high] =
            Point::bounds(sample.filter_map(|place| cells.cell(place)).map(|cell| flat_centre(cells, cell)));
        Outline { cells, outside, middle: (low + high) * 0.5 }
    }

    /// The numbers of a place's sides that face the outside.
    pub fn outer_sides(&self, place: PlaceId) -> impl Iterator<Item = usize> {
        let is_outside = |next: Cell| self.cells.extent.index(next).is_some_and(|index| self.outside[index]);
        let sides = self.cells.cell(place).into_iter().flat_map(|cell| walls(self.cells, cell).enumerate());
        sides.filter(move |(_, side)| side.beyond.is_none_or(is_outside)).map(|(number, _)| number)
    }

    /// The side that an end here would open: the one that faces most away from the middle, and at a corner the top or
    /// bottom.
    pub fn gap(&self, place: PlaceId) -> Option<usize> {
        let cell = self.cells.cell(place)?;
        let (edges, away) = (self.cells.shape().edges(cell), flat_centre(self.cells, cell) - self.middle);
        // An arrow needs room.
        let beyond = |side: usize| {
            self.cells.shape().sides(cell)[side].beyond.into_iter().flat_map(|next| walls(self.cells, next))
        };
        let crowding =
            |side| beyond(side).filter_map(|side| self.cells.place(side.beyond?)).count().saturating_sub(1) as f64;
        let merit =
            |&side: &usize| edges[side].normal().dot(away.unit()) + 0.9 * edges[side].normal().y.abs() - crowding(side);
        self.outer_sides(place).max_by(|a, b| merit(a).total_cmp(&merit(b)))
    }
}

fn flat_centre(cells: &Cells, cell: Cell) -> Point {
    let (_, floor, cell) = cells.shape().flattened(cell);
    floor.centre(cell)
}

/// The sides of a cell, less its stairs.
fn walls(cells: &Cells, cell: Cell) -> impl Iterator<Item = Side> + use<> {
    cells.shape().sides(cell).into_iter().filter(|side| side.heading[1].abs() < 2)
}

impl Maze {
    /// `None` unless it is a shape, or was carved or cut from one.
    pub fn outline(&self) -> Option<Outline<'_>> {
        self.cells().filter(|_| self.geometry.is_shaped()).map(Outline::of)
    }

    /// The cell that a passage of a woven maze goes under.
    pub fn bridge_over(&self, passage: PassageId) -> Option<PlaceId> {
        let cells = self.cells().filter(|_| self.geometry.is_shaped() && self.geometry.is_posts())?;
        let Passage { from, to, .. } = self.graph.passage(passage);
        let (a, b) = (cells.cell(from)?, cells.cell(to)?);
        let is_two_apart = matches!((a.row.abs_diff(b.row), a.column.abs_diff(b.column)), (0, 2) | (2, 0));
        let bridge = cells
            .place(Cell { row: a.row.midpoint(b.row), column: a.column.midpoint(b.column) })
            .filter(|_| is_two_apart)?;
        self.graph.links(bridge).all(|link| link.other != from && link.other != to).then_some(bridge)
    }
}
