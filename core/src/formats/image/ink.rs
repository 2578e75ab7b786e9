//! The ink of an image, and how thick its walls and corridors are.

use super::blobs::{Blob, Blobs, Bounds};
use crate::base::diagnostic::Diagnostic;
use crate::formats::Job;
use crate::model::maze::plane::Plane;

/// A corridor of fewer pixels has no middle to trace.
const NARROWEST_TRACED: f64 = 2.5;

/// The lengths of the stretches of ink and of paper along some of the rows, or some of the columns; shortest first.
#[derive(Default)]
pub(super) struct Stretches {
    /// Those inside the outer wall, if there are any.
    ink: Vec<u32>,
    /// Those with ink at both ends.
    paper: Vec<u32>,
}

impl Stretches {
    fn along(lines: impl Iterator<Item = Vec<bool>>) -> Stretches {
        let (mut found, mut outer) = (Stretches::default(), Vec::new());
        for line in lines {
            let mut runs: Vec<&[bool]> = line.chunk_by(|a, b| a == b).skip_while(|run| !run[0]).collect();
            runs.pop_if(|run| !run[0]);
            for (index, run) in runs.iter().enumerate() {
                let is_outer = index == 0 || index + 1 == runs.len();
                let list = if !run[0] {
                    &mut found.paper
                } else if is_outer {
                    &mut outer
                } else {
                    &mut found.ink
                };
                list.push(run.len() as u32);
            }
        }
        [&mut outer, &mut found.ink, &mut found.paper].into_iter().for_each(|lengths| lengths.sort_unstable());
        // Where few walls stand inside, most of what a line meets there runs along it, for a corridor or more.
        let short = |lengths: &[u32]| lengths.get(lengths.len() / 4).copied();
        let runs_along = |inner: u32| {
            short(&outer).is_some_and(|outer| inner > 3 * outer) && f64::from(inner) >= 0.8 * found.corridor()
        };
        if short(&found.ink).is_none_or(runs_along) {
            found.ink = outer;
        }
        found
    }

    /// The mean of those that are about as long as the one at this share of the list.
    fn usual(lengths: &[u32], share: f64) -> f64 {
        let Some(&length) = lengths.get((share * lengths.len() as f64) as usize) else { return 0.0 };
        let slack = if length < 2 { 0 } else { 1 + length / 10 };
        let near = lengths.iter().filter(|other| other.abs_diff(length) <= slack);
        near.clone().map(|&other| f64::from(other)).sum::<f64>() / near.count() as f64
    }

    pub fn wall(&self) -> f64 {
        Stretches::usual(&self.ink, 0.25)
    }

    /// The narrowest that is common.
    pub fn corridor(&self) -> f64 {
        Stretches::usual(&self.paper, 0.08)
    }
}

pub(super) struct Ink {
    pub plane: Plane<bool>,
    /// The image less its margin.
    pub bounds: Bounds,
    /// Down the columns, then along the rows.
    pub stretches: [Stretches; 2],
}

impl Ink {
    /// `None` if there is none.
    pub fn new(plane: Plane<bool>) -> Option<Ink> {
        const LINES_MEASURED: usize = 150;
        let Bounds { rows, columns } = Bounds::of(&plane, |is_ink| is_ink)?;
        // Evenly spaced lines could all fall on walls; the golden ratio spreads them over any lattice.
        let some = |all: std::ops::Range<usize>| {
            let is_short = all.len() <= 2 * LINES_MEASURED;
            let spread = move |turn: usize| (turn as f64 * 0.618_033_988_75).fract();
            (0..if is_short { all.len() } else { LINES_MEASURED })
                .map(move |turn| all.start + if is_short { turn } else { (spread(turn) * all.len() as f64) as usize })
        };
        let down = some(columns.clone()).map(|column| rows.clone().map(|row| plane.row(row)[column]).collect());
        let along = some(rows.clone()).map(|row| plane.row(row).to_vec());
        let stretches = [Stretches::along(down), Stretches::along(along)];
        Some(Ink { plane, bounds: Bounds { rows, columns }, stretches })
    }

    pub fn is_of_single_pixels(&self) -> bool {
        self.stretches.iter().all(|stretches| stretches.wall() <= 1.0 && stretches.corridor() == 1.0)
            && self.corridor() < NARROWEST_TRACED
    }

    /// Whether the walls are too close for a line to be traced between them. The gaps in a row of dots do not count.
    pub fn is_too_fine_to_trace(&self) -> bool {
        self.corridor() < NARROWEST_TRACED && self.width_at(1.0 / 4.0) < 2.0 * NARROWEST_TRACED
    }

    /// The usual thickness of a wall.
    pub fn wall(&self) -> f64 {
        self.stretches[0].wall().max(self.stretches[1].wall())
    }

    /// The width of a narrow corridor.
    pub fn corridor(&self) -> f64 {
        self.width_at(1.0 / 16.0)
    }

    /// The width that this share of the paper is within. It goes by area, so that the notches in a rough wall count for
    /// little.
    fn width_at(&self, share: f64) -> f64 {
        let mut lengths: Vec<u32> = self.stretches.iter().flat_map(|stretches| &stretches.paper).copied().collect();
        lengths.sort_unstable();
        let mut left = (share * lengths.iter().map(|&length| f64::from(length)).sum::<f64>()) as i64;
        let passes = |&&length: &&u32| {
            left -= i64::from(length);
            left < 0
        };
        lengths.iter().find(passes).map_or(1.0, |&length| f64::from(length))
    }

    /// Whether a blank band, wider than a corridor, runs right across with much of the ink on each side of it.
    pub fn falls_in_two(&self) -> bool {
        let (mut by_row, mut by_column) = (vec![0; self.plane.height()], vec![0; self.plane.width()]);
        for row in self.bounds.rows.clone() {
            by_row[row] = self.plane.row(row).iter().filter(|&&is_ink| is_ink).count();
            by_column.iter_mut().zip(self.plane.row(row)).for_each(|(count, &is_ink)| *count += usize::from(is_ink));
        }
        let (total, widest) = (by_row.iter().sum::<usize>(), 1.5 * self.corridor());
        [by_row, by_column].iter().any(|counts| {
            let mut before = 0;
            counts.chunk_by(|&a, &b| a == 0 && b == 0).any(|band| {
                before += band[0];
                band.len() as f64 > widest.max(1.0) && 4 * before.min(total - before) > total
            })
        })
    }

    pub fn pieces(&self, job: &mut Job) -> Result<Blobs, Diagnostic> {
        Blobs::of(&self.plane, |is_ink| is_ink, job)
    }

    pub fn without(&self, pieces: &Blobs, is_dropped: impl Fn(&Blob) -> bool) -> Option<Ink> {
        let mut plane = self.plane.clone();
        pieces.paint(&mut plane, false, |piece| is_dropped(&pieces.all[piece]));
        Ink::new(plane)
    }

    pub fn without_pieces(&self, job: &mut Job, is_dropped: impl Fn(&Blob) -> bool) -> Result<Option<Ink>, Diagnostic> {
        Ok(self.without(&self.pieces(job)?, is_dropped))
    }

    /// Only the pieces that are surely wall, for their size.
    pub fn main_walls(&self, pieces: &Blobs) -> Option<Ink> {
        let largest = pieces.all.iter().map(Blob::size).max()?;
        self.without(pieces, |piece| 6 * piece.size() < largest)
    }

    /// Less a title and arrows beside the maze, and letters and dots in its cells. `None` if it has none of those.
    pub fn tidied(&self, job: &mut Job) -> Result<Option<Ink>, Diagnostic> {
        let pieces = self.pieces(job)?;
        let Some(main) = self.main_walls(&pieces) else { return Ok(None) };
        // Even a lone block is as large as a corridor is wide.
        let least = if job.options.speck.is_some() { 0.0 } else { 0.85 * main.corridor() };
        // Beside a small maze, an arrow is as large as a wall.
        let largest = pieces.all.iter().map(Blob::size).max().unwrap_or(0);
        let bulk = pieces.all.iter().filter(|piece| 3 * piece.size() >= largest).map(|piece| piece.bounds.clone());
        let bulk = bulk.reduce(|all, other| all.join(&other)).unwrap_or_else(|| main.bounds.clone());
        let is_dropped = |piece: &Blob| {
            !bulk.meets(&piece.bounds) || !main.bounds.holds(&piece.bounds) || (piece.size() as f64) < least
        };
        Ok(pieces.all.iter().any(is_dropped).then(|| self.without(&pieces, is_dropped)).flatten())
    }
}
