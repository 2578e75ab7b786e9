//! The green and red patches that mark the start and the goal.

use super::blobs::{Blob, Blobs};
use super::tones::{Hue, Meanings, Tone};
use crate::diagnostic::Diagnostic;
use crate::import::Job;
use crate::import::ends::Marks;
use crate::maze::cells::Cell;
use crate::maze::plane::Plane;

/// More of one colour than this are the dots of someone's solution.
const MOST_PATCHES: usize = 8;

pub(super) struct Patches {
    starts: Vec<Blob>,
    goals: Vec<Blob>,
}

impl Patches {
    pub fn find(tones: &Plane<Tone>, meanings: &Meanings, job: &mut Job) -> Result<Patches, Diagnostic> {
        let mut of_hue = |hue: Hue| -> Result<Vec<Blob>, Diagnostic> {
            if !meanings.has_marks(hue) {
                return Ok(Vec::new());
            }
            let mut blobs = Blobs::of(tones, |tone| meanings.is_mark(tone, hue), job)?.all;
            let largest = blobs.iter().map(|blob| blob.area).max().unwrap_or(0);
            // A line is long, or thin for its size, or winds round walls.
            let is_patch = |blob: &Blob| {
                blob.size() * blob.size() <= 3 * blob.bounds.area()
                    && 10 * blob.area >= 3 * blob.bounds.area()
                    && 7 * blob.bounds.count(tones, |tone| meanings.is_ink(tone)) <= blob.bounds.area()
            };
            let largest = blobs.iter().filter(|blob| is_patch(blob)).map(|blob| blob.area).max().unwrap_or(largest);
            blobs.retain(|blob| 4 * blob.area >= largest && is_patch(blob));
            Ok(if blobs.len() > MOST_PATCHES { Vec::new() } else { blobs })
        };
        Ok(Patches { starts: of_hue(Hue::Green)?, goals: of_hue(Hue::Red)? })
    }

    /// `cell_at` gives the cell for a row and a column of pixels. Patches that are tiny beside a corridor are noise.
    pub fn marks(&self, corridor: f64, cell_at: impl Fn([usize; 2]) -> Option<Cell>, job: &mut Job) -> Marks {
        let mut cells = |patches: &[Blob], remark: &str| {
            let large = patches.iter().filter(|patch| 5.0 * patch.size() as f64 >= corridor);
            let cells: Vec<Cell> = large.filter_map(|patch| cell_at(patch.bounds.middle())).collect();
            job.remarks.extend((!cells.is_empty()).then(|| remark.into()));
            cells
        };
        Marks {
            starts: cells(&self.starts, "green is the start"),
            goals: cells(&self.goals, "red is the goal"),
            letters: Vec::new(),
        }
    }
}
