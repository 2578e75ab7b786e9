//! The centre of a picture: its central room if it has one, and otherwise the floor nearest its middle.

use rustc_hash::{FxHashMap, FxHashSet};

use super::tiles::regions;
use crate::base::union_find::UnionFind;
use crate::model::maze::cells::{Cell, Cells};
use crate::model::maze::{Graph, PlaceId};

/// A room is looked for so many cells each way from the middle.
const REACH: u32 = 200;

/// Only floor that one of `entrances` leads to counts. The picture lies between `corners`.
pub(super) fn find(graph: &Graph, cells: &Cells, corners: [Cell; 2], entrances: &[PlaceId]) -> Option<PlaceId> {
    if entrances.is_empty() {
        return None;
    }
    let parts = parts(graph);
    let entered: FxHashSet<PlaceId> = entrances.iter().map(|&place| parts[place as usize]).collect();
    let reached = |cell: Cell| cells.place(cell).filter(|&place| entered.contains(&parts[place as usize]));
    nearest_middle(cells, room(graph, corners, reached).unwrap_or(corners), reached)
}

/// The first in reading order if several are as near.
fn nearest_middle(
    cells: &Cells,
    [first, last]: [Cell; 2],
    reached: impl Fn(Cell) -> Option<PlaceId>,
) -> Option<PlaceId> {
    let offset = |position: u32, both_ends: u32| u64::from((2 * position).abs_diff(both_ends)).pow(2);
    let mut best: Option<(u64, PlaceId)> = None;
    // From the middle row outwards, until a whole row is farther than the best so far.
    let mut rows: Vec<u32> = (0..cells.extent.rows).collect();
    rows.sort_by_key(|&row| offset(row, first.row + last.row));
    for row in rows {
        let down = offset(row, first.row + last.row);
        if best.is_some_and(|(distance, _)| distance < down) {
            break;
        }
        let places = (0..cells.extent.columns).filter_map(|column| Some((column, reached(Cell { row, column })?)));
        best =
            places.map(|(column, place)| (down + offset(column, first.column + last.column), place)).chain(best).min();
    }
    best.map(|(_, place)| place)
}

/// The corners of the one largest open space, if it is two corridors wide each way and lies near the middle.
fn room(graph: &Graph, [first, last]: [Cell; 2], reached: impl Fn(Cell) -> Option<PlaceId>) -> Option<[Cell; 2]> {
    let middle = Cell { row: first.row.midpoint(last.row), column: first.column.midpoint(last.column) };
    let around =
        |middle: u32, first: u32, last: u32| middle.saturating_sub(REACH).max(first)..=last.min(middle + REACH);
    let are_joined =
        |a: Cell, b: Cell| reached(a).zip(reached(b)).is_some_and(|(a, b)| graph.links(a).any(|link| link.other == b));
    // The side of the largest open square that has each cell at its bottom right.
    let mut sides = FxHashMap::<Cell, u32>::default();
    for row in around(middle.row, first.row, last.row) {
        for cell in around(middle.column, first.column, last.column).map(|column| Cell { row, column }) {
            let before @ [up, left, corner] = [cell.moved(-1, 0), cell.moved(0, -1), cell.moved(-1, -1)];
            let is_open = [up, left].into_iter().all(|next| are_joined(cell, next) && are_joined(corner, next));
            let smallest = before.iter().map(|cell| sides.get(cell).copied().unwrap_or(0)).min().filter(|_| is_open);
            sides.extend(reached(cell).map(|_| (cell, smallest.unwrap_or(0) + 1)));
        }
    }
    // A square that cannot grow down and to the right is as wide as the corridor or the room that it is in.
    let is_full = |(cell, side): &(&Cell, &u32)| {
        [(0, 1), (1, 0), (1, 1)]
            .iter()
            .all(|&(down, right)| sides.get(&cell.moved(down, right)).is_none_or(|next| next <= side))
    };
    let mut widths: Vec<u32> = sides.iter().filter(is_full).map(|(_, &side)| side).collect();
    widths.sort_unstable();
    let side = 2 * widths.get(widths.len() / 2)?;
    let mut rooms = regions(sides.iter().filter(|&(_, &own)| own >= side).map(|(&cell, _)| cell).collect());
    rooms.sort_by_key(Vec::len);
    let room = rooms.pop().filter(|room| rooms.last().is_none_or(|next| next.len() < room.len()))?;
    let columns = || room.iter().map(|cell| cell.column);
    let top_left = Cell { row: room[0].row + 1 - side, column: columns().min()? + 1 - side };
    let bottom_right = Cell { row: room.last()?.row, column: columns().max()? };
    let is_near = |middle: u32, from: u32, to: u32, size: u32| 8 * middle.abs_diff(middle.clamp(from, to)) <= size;
    let is_central = is_near(middle.row, top_left.row, bottom_right.row, last.row - first.row)
        && is_near(middle.column, top_left.column, bottom_right.column, last.column - first.column);
    is_central.then_some([top_left, bottom_right])
}

/// For each place, the first place of its connected part. In a picture this reads memory in order, as a flood does not.
pub(super) fn parts(graph: &Graph) -> Vec<PlaceId> {
    let mut parts = UnionFind::with_capacity(graph.place_count());
    for place in graph.places() {
        parts.push();
        graph.earlier_neighbours(place, |other| _ = parts.merge(place, other));
    }
    parts.into_groups()
}
