//! The scale of a drawing: how bold its walls are, and how wide its corridors.

use super::distance;
use crate::base::diagnostic::Diagnostic;
use crate::formats::Job;
use crate::formats::image::blobs::{Blobs, Bounds};
use crate::formats::image::ink::Ink;
use crate::model::maze::plane::Plane;

/// Walls of fewer pixels than this may fade or crack in a scan.
pub(super) const BOLD: f64 = 3.5;

pub(super) struct Pen {
    pub ink: Plane<bool>,
    /// Those of the main walls.
    pub bounds: Bounds,
    wall: f64,
    pub corridor: f64,
    /// Whether the walls are so thin, or in places so faint, that they may have cracks.
    pub is_fine: bool,
}

impl Pen {
    pub fn measure(ink: &Ink, faint: Option<Plane<bool>>, job: &mut Job) -> Result<Pen, Diagnostic> {
        let wall = usual_width(&ink.plane, true, job)?;
        let mut is_fine = wall < BOLD;
        let mut pieces = ink.pieces(job)?;
        let mut sharper = None;
        if let Some(sharp) = faint.filter(|_| !is_fine).and_then(|faint| Ink::new(without_fringe(&ink.plane, &faint))) {
            let sharp_pieces = sharp.pieces(job)?;
            is_fine = falls_apart(&pieces, &sharp_pieces, wall);
            if !is_fine {
                (sharper, pieces) = (Some(sharp), sharp_pieces);
            }
        }
        let ink = sharper.as_ref().unwrap_or(ink);
        let main = ink.main_walls(&pieces);
        let main = main.as_ref().unwrap_or(ink);
        let (corridor, bounds) = (usual_width(&main.plane, false, job)?, main.bounds.clone());
        Ok(Pen { ink: ink.plane.clone(), bounds, wall, corridor, is_fine })
    }

    pub fn longer_side(&self) -> f64 {
        self.bounds.rows.len().max(self.bounds.columns.len()) as f64
    }

    /// A crack up to twice this wide is closed.
    pub fn verge(&self) -> f64 {
        /// A narrower corridor has no pixel to spare.
        const ROOMY: f64 = 5.0;
        // A fine pen skips for about its own width.
        let skip = if self.is_fine { (0.9 * self.wall).min(self.corridor / 4.0) } else { 0.0 };
        let widest_crack = skip.max(self.corridor / 10.0).max(2.0);
        if self.corridor < ROOMY { 0.0 } else { widest_crack / 2.0 }
    }
}

/// Whether many walls break without their faint pixels. An enlarged scan has wide walls, as faint in places as before.
fn falls_apart(before: &Blobs, after: &Blobs, wall: f64) -> bool {
    /// A piece so many walls long is no dot or dash.
    const LONG: f64 = 12.0;
    let long = |pieces: &Blobs| pieces.all.iter().filter(|piece| piece.size() as f64 > LONG * wall).count();
    // A row of dots may come off too.
    long(after) > long(before) + 1 + long(before) / 10
}

/// Less the faint pixels beside dark ones. Bold walls do not need them, and they join dots and dashes to the walls.
fn without_fringe(ink: &Plane<bool>, faint: &Plane<bool>) -> Plane<bool> {
    let is_dark = |cell| ink.get(cell) == Some(true) && faint.get(cell) == Some(false);
    let is_kept = |(cell, (&is_ink, &is_faint)): (crate::model::maze::cells::Cell, _)| {
        is_ink && !(is_faint && cell.around().into_iter().any(is_dark))
    };
    Plane::new(ink.extent, ink.extent.cells().zip(ink.items.iter().zip(&faint.items)).map(is_kept).collect())
}

/// The usual width of the ink or of the paper, from the clearance along its middle. Wide parts count for more, as they
/// cover more, so that dots and notches count for little.
fn usual_width(plane: &Plane<bool>, of_ink: bool, job: &mut Job) -> Result<f64, Diagnostic> {
    let clearance = distance::squared(plane, |is_ink| is_ink != of_ink, job)?;
    let width = plane.width();
    let inner = (1..plane.height() - 1).flat_map(|row| row * width + 1..(row + 1) * width - 1);
    let is_middle = |&pixel: &usize| clearance[pixel] > 0 && distance::is_ridge(&clearance, pixel);
    let mut ridges: Vec<u32> = inner.filter(is_middle).map(|pixel| clearance[pixel]).collect();
    ridges.sort_unstable();
    let radii = || ridges.iter().map(|&squared| f64::from(squared).sqrt());
    let mut left = 0.5 * radii().sum::<f64>();
    let passes = |radius: &f64| {
        left -= radius;
        left <= 0.0
    };
    Ok(radii().find(passes).map_or(1.0, |radius| (2.0 * radius - 0.5).round()))
}
