//! What a grid would be like if one symbol were its wall.

use super::grid::{Grid, NOTHING, SymbolId};
use super::vocabulary::End;
use crate::base::diagnostic::Diagnostic;
use crate::formats::Job;
use crate::model::maze::cells::Cell;

/// A border with this share of wall, or more, is an outer wall.
pub(super) const WALLED: f64 = 0.75;

/// The cells round the edge of what is written, blank margins aside.
pub(super) struct Border(Vec<SymbolId>);

impl Border {
    pub fn of(grid: &Grid) -> Border {
        let blank = grid.symbol(" ").filter(|_| !grid.has_fields);
        let is_written = |id: &SymbolId| *id != NOTHING && Some(*id) != blank;
        let rows: Vec<&[SymbolId]> =
            grid.cells.chunks(grid.extent.columns.max(1) as usize).filter(|row| row.iter().any(is_written)).collect();
        let left = rows.iter().filter_map(|row| row.iter().position(is_written)).min().unwrap_or(0);
        let right = rows.iter().filter_map(|row| row.iter().rposition(is_written)).max().unwrap_or(0);
        let [top, between @ .., bottom] = &rows[..] else { return Border(Vec::new()) };
        let sides = between.iter().flat_map(|row| [row[left], row[right]]);
        Border(top[left..=right].iter().chain(&bottom[left..=right]).copied().chain(sides).collect())
    }

    pub fn share(&self, symbol: SymbolId) -> f64 {
        self.0.iter().filter(|&&id| id == symbol).count() as f64 / self.0.len().max(1) as f64
    }
}

pub(super) struct Reading {
    /// The share of the border that is wall.
    pub walled: f64,
    /// The cells of the border that are floor.
    pub gates: usize,
    pub floor: usize,
    /// The cells in the largest connected part of the floor.
    pub largest: usize,
    /// Whether a start leads to a goal, if both are marked.
    pub is_joined: Option<bool>,
    /// Whether some end has no floor beside it.
    pub is_stranded: bool,
    /// Whether the floor leads from the top left corner to the bottom right.
    pub joins_corners: bool,
    /// The squares of four cells of floor, which corridors do not have.
    pub squares: usize,
    /// Those that hold an end. An end that stands in the thickness of a wall makes some.
    pub squares_at_ends: usize,
    inside: usize,
}

impl Reading {
    /// `ends` has an entry for each symbol.
    pub fn of(
        grid: &Grid,
        border: &Border,
        wall: SymbolId,
        ends: &[Option<End>],
        job: &mut Job,
    ) -> Result<Reading, Diagnostic> {
        let extent = grid.extent;
        let floor_at = |cell: Cell| extent.index(cell).filter(|&index| ![wall, NOTHING].contains(&grid.cells[index]));
        let end_at = |index: usize| ends[grid.cells[index] as usize];
        let is_marked = [End::Start, End::Goal].iter().all(|&end| grid.used().any(|id| ends[id as usize] == Some(end)));
        let mut reading = Reading {
            walled: border.share(wall),
            gates: border.0.iter().filter(|&&id| id != wall).count(),
            floor: grid.written() - grid.count(wall),
            largest: 0,
            is_joined: is_marked.then_some(false),
            is_stranded: false,
            joins_corners: false,
            squares: 0,
            squares_at_ends: 0,
            inside: extent.area().saturating_sub(border.0.len()),
        };
        let (mut seen, mut pending) = (job.filled(false, extent.area())?, Vec::new());
        for first in extent.cells().filter_map(floor_at) {
            if std::mem::replace(&mut seen[first], true) {
                continue;
            }
            pending.push(first as u32);
            let (mut size, mut has_start, mut has_goal) = (0, false, false);
            while let Some(index) = pending.pop() {
                job.tick(10)?;
                let (cell, end) = (extent.cell(index), end_at(index as usize));
                size += 1;
                has_start |= end == Some(End::Start);
                has_goal |= end == Some(End::Goal);
                reading.joins_corners |= first == 0 && index as usize + 1 == extent.area();
                let square = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| floor_at(cell.moved(down, right)));
                if square.iter().all(Option::is_some) {
                    reading.squares += 1;
                    reading.squares_at_ends += usize::from(square.into_iter().flatten().any(|at| end_at(at).is_some()));
                }
                for next in cell.neighbours().into_iter().filter_map(floor_at) {
                    pending.extend((!std::mem::replace(&mut seen[next], true)).then_some(next as u32));
                }
            }
            reading.largest = reading.largest.max(size);
            reading.is_stranded |= size == 1 && (has_start || has_goal);
            reading.is_joined = reading.is_joined.map(|is_joined| is_joined || has_start && has_goal);
        }
        Ok(reading)
    }

    /// The share of the floor that hangs together.
    pub fn whole(&self) -> f64 {
        self.largest as f64 / self.floor.max(1) as f64
    }

    pub fn is_plausible(&self) -> bool {
        self.is_joined.unwrap_or(self.whole() >= 0.5)
    }

    fn is_in_pieces(&self) -> bool {
        self.whole() < 0.8
    }

    /// Whether it has an outer wall, and joined floor all through its inside.
    fn is_maze(&self) -> bool {
        self.walled >= WALLED && !self.is_in_pieces() && 20 * self.floor >= 7 * self.inside && self.floor >= 5
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Usual,
    /// The other reading is likelier, but not enough to take it.
    Doubtful,
    Other,
}

/// `is_matrix` if it may be one of the exercises in which 1 is floor, and the way is from corner to corner.
pub(super) fn verdict(usual: &Reading, other: &Reading, is_matrix: bool) -> Verdict {
    const FEWEST_TO_SWAP: usize = 7;
    const FEWEST_WITHOUT_GATES: usize = 12;
    const SMALLEST_MAZE: usize = 6;
    let is_doubtful = match other.is_joined {
        Some(false) => false,
        Some(true) if other.is_maze() && other.squares_at_ends <= usual.squares_at_ends => {
            return if other.floor >= FEWEST_TO_SWAP { Verdict::Other } else { Verdict::Doubtful };
        }
        Some(true) => {
            let is_broken = usual.whole() < 0.5;
            usual.is_joined == Some(false)
                && other.whole() > usual.whole()
                && (is_broken || usual.walled < WALLED && (usual.is_stranded || other.floor > usual.floor))
        }
        None if other.is_maze() => {
            let has_corridors = 8 * other.squares <= other.floor;
            has_corridors && other.floor >= FEWEST_WITHOUT_GATES
                || other.gates > 0 && (has_corridors || usual.is_in_pieces())
        }
        None => {
            let has_maze = usual.largest >= SMALLEST_MAZE && (usual.whole() >= 0.3 || usual.walled >= 0.9);
            let has_passage = usual.largest == usual.floor && usual.gates != 1;
            // A wall that is all one piece lets no gate lead to another.
            let has_sealed_gates = usual.gates > 2 && usual.is_in_pieces() && other.largest == other.floor;
            let is_walled_maze = usual.walled >= WALLED && (has_maze || has_passage) && !has_sealed_gates;
            is_matrix && other.joins_corners && !is_walled_maze
        }
    };
    if is_doubtful { Verdict::Doubtful } else { Verdict::Usual }
}
