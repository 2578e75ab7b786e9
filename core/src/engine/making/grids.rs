//! The methods that need the rows and columns of a whole grid.

use std::ops::Range;

use super::Carving;
use crate::base::budget::Halt;
use crate::base::union_find::UnionFind;
use crate::model::maze::cells::{Cell, Extent};

const RIGHT: usize = 0;
const DOWN: usize = 1;

impl Carving<'_> {
    fn open(&mut self, extent: Extent, row: u32, column: u32, side: usize) -> Result<(), Halt> {
        self.kept.insert(2 * (row * extent.columns + column) as usize + side);
        self.meter.tick(1)
    }

    fn among(&mut self, range: &Range<u32>) -> u32 {
        range.start + self.dice.below(range.len()) as u32
    }
}

/// Each cell opens to the right or downwards.
pub(super) fn binary_tree(carving: &mut Carving, extent: Extent) -> Result<(), Halt> {
    extent.cells().take(extent.area() - 1).try_for_each(|Cell { row, column }| {
        let goes_down = column + 1 == extent.columns || row + 1 < extent.rows && carving.dice.toss();
        carving.open(extent, row, column, usize::from(goes_down))
    })
}

/// Each row is cut into runs, and each run opens upwards once.
pub(super) fn sidewinder(carving: &mut Carving, extent: Extent) -> Result<(), Halt> {
    let mut run = 0;
    for Cell { row, column } in extent.cells() {
        if column + 1 < extent.columns && (row == 0 || carving.dice.toss()) {
            carving.open(extent, row, column, RIGHT)?;
        } else if row > 0 {
            let chosen = carving.among(&(run..column + 1));
            carving.open(extent, row - 1, chosen, DOWN)?;
            run = (column + 1) % extent.columns;
        }
    }
    Ok(())
}

/// Row by row, joins some neighbours that are still apart, and carries each part down at least once.
pub(super) fn eller(carving: &mut Carving, extent: Extent) -> Result<(), Halt> {
    let (width, mut parts) = (extent.columns as usize, UnionFind::new(extent.columns as usize));
    let mut order: Vec<u32> = (0..extent.columns).collect();
    for row in 0..extent.rows {
        let is_last = row + 1 == extent.rows;
        for column in 1..extent.columns {
            if (is_last || carving.dice.toss()) && parts.merge(column - 1, column) {
                carving.open(extent, row, column - 1, RIGHT)?;
            }
        }
        let (mut below, mut first_down) = (UnionFind::new(width), vec![None; width]);
        carving.dice.shuffle(&mut order);
        for &column in order.iter().filter(|_| !is_last) {
            let first = &mut first_down[parts.group(column) as usize];
            if first.is_none() || carving.dice.below(4) == 0 {
                below.merge(*first.get_or_insert(column), column);
                carving.open(extent, row, column, DOWN)?;
            }
        }
        parts = below;
    }
    Ok(())
}

/// Parts each room by a wall with one door, across its longer side.
pub(super) fn division(carving: &mut Carving, extent: Extent) -> Result<(), Halt> {
    let mut rooms = vec![(0..extent.rows, 0..extent.columns)];
    while let Some((rows, columns)) = rooms.pop() {
        if rows.len() * columns.len() == 1 {
            continue;
        }
        if rows.len() > columns.len() || rows.len() == columns.len() && carving.dice.toss() {
            let (wall, door) = (carving.among(&(rows.start + 1..rows.end)), carving.among(&columns));
            carving.open(extent, wall - 1, door, DOWN)?;
            rooms.extend([(rows.start..wall, columns.clone()), (wall..rows.end, columns)]);
        } else {
            let (wall, door) = (carving.among(&(columns.start + 1..columns.end)), carving.among(&rows));
            carving.open(extent, door, wall - 1, RIGHT)?;
            rooms.extend([(rows.clone(), columns.start..wall), (rows, wall..columns.end)]);
        }
    }
    Ok(())
}
