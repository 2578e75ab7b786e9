//! Breadth-first search on a lattice, in one byte a cell.
//!
//! Going by cells and not by places, a neighbour is one addition away, and a step touches one line of the cache.

use std::collections::VecDeque;

use super::cells::Cells;
use super::{PlaceId, Walk};
use crate::base::budget::{Budget, Halt};

/// The low four bits of a cell's byte are its open sides. Once it is reached, the next two are the side it was reached
/// by.
const REACHED: u8 = 0x40;
const GOAL: u8 = 0x80;

/// `sides` has a bit for each open side of each place: up, right, down, left.
pub(super) fn shortest(
    cells: &Cells,
    sides: &[u8],
    starts: impl Iterator<Item = PlaceId>,
    goals: impl Iterator<Item = PlaceId>,
    budget: &Budget,
) -> Result<Option<Walk>, Halt> {
    let mut grid = budget.filled(0u8, cells.extent.area())?;
    cells.spread(sides, &mut grid);
    goals.for_each(|goal| grid[cells.index(goal) as usize] |= GOAL);
    let mut starts: Vec<u32> = starts.map(|start| cells.index(start)).collect();
    starts.iter().for_each(|&start| grid[start as usize] |= REACHED);
    let offsets = [cells.extent.columns.wrapping_neg(), 1, cells.extent.columns, u32::MAX];
    let (mut queue, mut meter) = (VecDeque::from(starts.clone()), budget.meter());
    let mut at = loop {
        let Some(index) = queue.pop_front() else { return Ok(None) };
        meter.tick(1)?;
        if grid[index as usize] & GOAL != 0 {
            break index;
        }
        let mut open = grid[index as usize] & 15;
        while open != 0 {
            let side = open.trailing_zeros() as usize % 4;
            open &= open - 1;
            let next = index.wrapping_add(offsets[side]);
            let byte = &mut grid[next as usize];
            if *byte & REACHED == 0 {
                // The way back is shut, so that it need not be tried.
                *byte = (*byte & !(1 << (side ^ 2))) | REACHED | (side as u8) << 4;
                queue.push_back(next);
            }
        }
    };
    starts.sort_unstable();
    let mut passages = Vec::new();
    while starts.binary_search(&at).is_err() {
        let side = usize::from(grid[at as usize] >> 4 & 3);
        let before = at.wrapping_sub(offsets[side]);
        passages.push(2 * cells.floor_before(at.min(before)) + u32::from(side % 2 == 0));
        at = before;
    }
    passages.reverse();
    Ok(Some(Walk { first: cells.floor_before(at), passages }))
}
