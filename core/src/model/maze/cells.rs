//! Which cells of a grid are places. A cell has no string: its name is made only when it is shown.

use std::fmt;

use super::floor::Floor;
use super::graph::PlaceId;
use super::shape::{Shape, Tiling};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;

/// A row and a column, counted from 0. Its name counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: u32,
    pub column: u32,
}

impl Cell {
    /// Reads a name such as `(3, 4)`, spelt exactly as it would be shown.
    pub fn parse(name: &str) -> Option<Cell> {
        let (row, column) = name.strip_prefix('(')?.strip_suffix(')')?.split_once(", ")?;
        let number = |text: &str| text.parse::<u32>().ok().filter(|_| !text.starts_with(['0', '+'])).map(|n| n - 1);
        Some(Cell { row: number(row)?, column: number(column)? })
    }

    /// The cell so many rows down and columns right. Past the top or left it is outside every grid.
    pub fn moved(self, down: i32, right: i32) -> Cell {
        Cell { row: self.row.wrapping_add_signed(down), column: self.column.wrapping_add_signed(right) }
    }

    /// In a straight line.
    pub fn distance(self, other: Cell) -> f64 {
        f64::from(self.row.abs_diff(other.row)).hypot(self.column.abs_diff(other.column).into())
    }

    /// Up, right, down, left.
    pub fn neighbours(self) -> [Cell; 4] {
        [self.moved(-1, 0), self.moved(0, 1), self.moved(1, 0), self.moved(0, -1)]
    }

    /// Clockwise from up, with the diagonal ones.
    pub fn around(self) -> [Cell; 8] {
        [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
            .map(|(down, right)| self.moved(down, right))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", u64::from(self.row) + 1, u64::from(self.column) + 1)
    }
}

/// The number of rows and columns of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub rows: u32,
    pub columns: u32,
}

impl Extent {
    pub fn new(rows: usize, columns: usize) -> Result<Extent, Diagnostic> {
        if rows.saturating_mul(columns) > limits::PLACES {
            return Err(Diagnostic::limit("this grid is too large", limits::PLACES, "cells"));
        }
        Ok(Extent { rows: rows as u32, columns: columns as u32 })
    }

    pub fn area(self) -> usize {
        self.rows as usize * self.columns as usize
    }

    /// The cell's number in reading order, if it is inside.
    pub fn index(self, cell: Cell) -> Option<usize> {
        (cell.row < self.rows && cell.column < self.columns).then(|| (cell.row * self.columns + cell.column) as usize)
    }

    pub fn cell(self, index: u32) -> Cell {
        Cell { row: index / self.columns, column: index % self.columns }
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| Cell { row, column }))
    }
}

/// The floor cells of a grid, numbered in reading order.
#[derive(Debug)]
pub struct Cells {
    pub extent: Extent,
    pub tiling: Tiling,
    /// `None` when every cell is floor.
    partial: Option<Floor>,
}

impl Cells {
    pub fn full(extent: Extent) -> Cells {
        Cells { extent, tiling: Tiling::Squares, partial: None }
    }

    pub fn new(extent: Extent, is_floor: impl Fn(Cell) -> bool) -> Cells {
        let mut bits = vec![0; extent.area().div_ceil(64)];
        extent
            .cells()
            .enumerate()
            .for_each(|(index, cell)| bits[index / 64] |= u64::from(is_floor(cell)) << (index % 64));
        Cells::of_bits(extent, &bits)
    }

    /// Those cells of a shape that `is_floor` picks.
    pub fn of_shape(shape: Shape, is_floor: impl Fn(Cell) -> bool) -> Cells {
        Cells { tiling: shape.tiling, ..Cells::new(shape.extent, |cell| shape.contains(cell) && is_floor(cell)) }
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.partial.is_none()
    }

    pub fn shape(&self) -> Shape {
        Shape { tiling: self.tiling, extent: self.extent }
    }

    /// How many cells of the shape are not floor.
    pub fn missing(&self) -> usize {
        self.shape().cell_count() - self.len()
    }

    /// From an item for each cell, in reading order.
    pub fn picked<T: Copy>(extent: Extent, items: &[T], is_floor: impl Fn(T) -> bool) -> Cells {
        let word = |some: &[T]| {
            let mut flags = [0; 64];
            flags.iter_mut().zip(some).for_each(|(flag, &item)| *flag = u8::from(is_floor(item)));
            // The product gathers the lowest bit of each of eight bytes into the highest byte.
            let packed = |eight: [u8; 8]| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
            u64::from_le_bytes(std::array::from_fn(|byte| packed(flags.as_chunks().0[byte])))
        };
        Cells::of_bits(extent, &items.chunks(64).map(word).collect::<Vec<u64>>())
    }

    fn of_bits(extent: Extent, bits: &[u64]) -> Cells {
        let count: usize = bits.iter().map(|word| word.count_ones() as usize).sum();
        if count == extent.area() {
            return Cells::full(extent);
        }
        Cells { partial: Some(Floor::new(bits)), ..Cells::full(extent) }
    }

    /// A bit for each of the 64 cells from `index` on, set for floor. Those past the last cell may be anything.
    #[inline]
    pub(super) fn floor_from(&self, index: u32) -> u64 {
        self.partial.as_ref().map_or(u64::MAX, |floor| floor.bits_from(index))
    }

    pub fn len(&self) -> usize {
        self.partial.as_ref().map_or(self.extent.area(), Floor::len)
    }

    /// Puts each place's item at its cell's number in the whole grid.
    pub(super) fn spread<T: Copy>(&self, items: &[T], grid: &mut [T]) {
        let Some(floor) = &self.partial else { return grid.copy_from_slice(items) };
        floor.each(|place, index| grid[index as usize] = items[place]);
    }

    pub fn place(&self, cell: Cell) -> Option<PlaceId> {
        let index = self.extent.index(cell)? as u32;
        (self.floor_from(index) & 1 == 1).then(|| self.floor_before(index))
    }

    /// `None` for a place that is numbered after the cells.
    pub fn cell(&self, place: PlaceId) -> Option<Cell> {
        ((place as usize) < self.len()).then(|| self.extent.cell(self.index(place)))
    }

    /// The place one row up, which must be floor.
    #[inline]
    pub fn above(&self, place: PlaceId) -> PlaceId {
        self.floor_before(self.index(place) - self.extent.columns)
    }

    /// The place one row down, which must be floor.
    #[inline]
    pub fn below(&self, place: PlaceId) -> PlaceId {
        self.floor_before(self.index(place) + self.extent.columns)
    }

    #[inline]
    pub(super) fn index(&self, place: PlaceId) -> u32 {
        self.partial.as_ref().map_or(place, |floor| floor.index(place))
    }

    #[inline]
    pub(super) fn floor_before(&self, index: u32) -> PlaceId {
        self.partial.as_ref().map_or(index, |floor| floor.before(index))
    }
}
