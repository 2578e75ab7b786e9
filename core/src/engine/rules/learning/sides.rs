//! A cycle on a board has an inside and an outside. With a variable for the side of each corner between cells, the
//! solver can learn that a line across the board is crossed an even number of times.

use batsat::Lit;
use rustc_hash::FxHashMap;

use super::clauses::Clauses;
use crate::base::budget::{Halt, Meter};
use crate::model::maze::PlaceId;
use crate::model::query::{Kind, Query};

/// A row and a column. Of a corner, they are those of the cell below it and to its right.
type Spot = [u32; 2];

/// Adds nothing unless each passage is the only one between two cells that lie side by side.
pub(super) fn add(
    query: &Query,
    passages: &[(Lit, [PlaceId; 2])],
    clauses: &mut Clauses,
    meter: &mut Meter,
) -> Result<(), Halt> {
    let Some(steps) = steps(query, passages).filter(|_| query.kind == Kind::Cycles) else { return Ok(()) };
    let [rows, columns] = [0, 1].map(|axis| steps.keys().map(|[_, far]| far[axis] + 1).max().unwrap_or(0));
    if rows as usize * columns as usize > 4 * steps.len() {
        return Ok(());
    }
    let outside = clauses.fresh();
    clauses.add([!outside]);
    let mut above = vec![outside; columns as usize + 1];
    for row in 1..=rows {
        let mut own = vec![outside; columns as usize + 1];
        for column in 1..=columns {
            let at = column as usize;
            if row < rows && column < columns {
                own[at] = clauses.fresh();
            }
            let across = [[row - 1, column - 1], [row - 1, column]];
            let down = [[row - 1, column - 1], [row, column - 1]];
            for (step, other) in [(across, above[at]), (down, own[at - 1])] {
                let taken = steps.get(&step).copied().unwrap_or(outside);
                clauses.add([!taken, own[at], other]);
                clauses.add([!taken, !own[at], !other]);
                clauses.add([taken, own[at], !other]);
                clauses.add([taken, !own[at], other]);
            }
        }
        clauses.pay(meter)?;
        above = own;
    }
    Ok(())
}

fn steps(query: &Query, passages: &[(Lit, [PlaceId; 2])]) -> Option<FxHashMap<[Spot; 2], Lit>> {
    let cells = query.cells.as_ref()?;
    let spot = |place| cells.cell(query.place_in_maze(place)).map(|cell| [cell.row, cell.column]);
    let mut steps = FxHashMap::default();
    for &(literal, [from, to]) in passages {
        let mut ends = [spot(from)?, spot(to)?];
        ends.sort_unstable();
        let [[row, column], far] = ends;
        if ![[row, column + 1], [row + 1, column]].contains(&far) || steps.insert(ends, literal).is_some() {
            return None;
        }
    }
    Some(steps)
}
