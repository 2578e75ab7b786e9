//! An image sorted into ink, paper and marks, and the maze that is found in it.

use std::cmp::Reverse;

use super::blobs::Blobs;
use super::filters;
use super::ink::Ink;
use super::patches::Patches;
use super::tones::{Meanings, Tone};
use super::window::Window;
use crate::base::diagnostic::Diagnostic;
use crate::base::union_find::UnionFind;
use crate::formats::{Format, Job};
use crate::model::maze::cells::Cell;
use crate::model::maze::origin::Layout;
use crate::model::maze::plane::Plane;
use crate::model::maze::{Maze, PlaceId};

pub(super) struct Drawing {
    pub ink: Ink,
    pub patches: Patches,
    pub window: Window,
    pub is_inverted: bool,
    pub is_photograph: bool,
    /// Whether its walls hardly stand out from their paper.
    pub is_faint: bool,
    /// `None` if they say no more than the ink does.
    tones: Option<Plane<Tone>>,
    meanings: Meanings,
}

impl Drawing {
    /// `None` if it has no ink.
    pub fn new(
        tones: Plane<Tone>,
        meanings: Meanings,
        window: Window,
        job: &mut Job,
    ) -> Result<Option<Drawing>, Diagnostic> {
        let patches = Patches::find(&tones, &meanings, job)?;
        let (kept, is_inverted) = ((meanings.tones > 2).then(|| tones.clone()), meanings.is_inverted);
        Ok(Ink::new(meanings.ink(tones)).map(|ink| Drawing {
            ink,
            patches,
            window,
            is_inverted,
            is_photograph: false,
            is_faint: false,
            tones: kept,
            meanings,
        }))
    }

    pub fn has_many_tones(&self) -> bool {
        self.is_photograph || self.meanings.tones > super::FEW_TONES
    }

    /// `None` if all the ink is dark.
    pub fn faint_ink(&self) -> Option<Plane<bool>> {
        self.meanings.faint_ink(self.tones.as_ref()?)
    }

    /// How light a pixel is, with ink at the low end. `None` for a mark, and where there is only ink and paper.
    pub fn level(&self, pixel: Cell) -> Option<u8> {
        self.meanings.level(self.tones.as_ref()?.get(pixel)?)
    }

    /// In ink or in colour.
    pub fn is_drawn(&self, pixel: Cell) -> bool {
        self.ink.plane.get(pixel) == Some(true) || self.tones.is_some() && self.level(pixel).is_none()
    }

    /// Where the floor is a fine line with cracks in it, the walls of that line made whole.
    pub fn mended_line(&self, job: &mut Job) -> Result<Option<Ink>, Diagnostic> {
        /// A line of so many pixels does not crack.
        const BOLD: f64 = 5.0;
        /// Anything less than solid wall is a part of the line.
        const SOLID: u8 = 48;
        let (plane, corridor) = (&self.ink.plane, self.ink.corridor());
        if corridor >= BOLD || self.ink.wall() < 1.5 * corridor {
            return Ok(None);
        }
        let darkest = plane.extent.cells().filter_map(|pixel| self.level(pixel)).min().unwrap_or(0);
        let is_floor = |pixel: Cell| {
            plane.get(pixel) == Some(false) || self.level(pixel).is_some_and(|level| level - darkest > SOLID)
        };
        let floor = Plane::new(plane.extent, plane.extent.cells().map(|pixel| u8::from(is_floor(pixel))).collect());
        let mut pieces = Blobs::of(&floor, |floor| floor > 0, job)?;
        // The dust of a scan would grow into the line.
        let mut line = floor;
        pieces.paint(&mut line, 0, |piece| pieces.all[piece].size() <= 2);
        let mended = self.grown_without_loops(&line).map(|is_floor| !is_floor);
        let long = |pieces: &Blobs| pieces.all.iter().filter(|piece| piece.size() as f64 > 4.0 * BOLD).count();
        pieces = Blobs::of(plane, |is_ink| !is_ink, job)?;
        let was_cracked = long(&Blobs::of(&mended, |is_ink| !is_ink, job)?) < long(&pieces);
        Ok(Ink::new(mended).filter(|_| was_cracked))
    }

    /// A line made a pixel wider on each side, but not where it would then touch another winding of itself. The
    /// pixels that are most like the line come first, so that its cracks are closed before any such gap is reached.
    fn grown_without_loops(&self, line: &Plane<u8>) -> Plane<bool> {
        let extent = line.extent;
        let is_firm = |pixel: Cell| self.ink.plane.get(pixel) == Some(false) && line.get(pixel) == Some(1);
        let near = filters::greatest(line, 1);
        let mut pixels: Vec<Cell> = extent.cells().filter(|&pixel| near.get(pixel) == Some(1)).collect();
        pixels.sort_by_cached_key(|&pixel| Reverse((is_firm(pixel), self.level(pixel))));
        let mut grown = line.map(|_| false);
        let mut pieces = UnionFind::new(extent.area());
        for pixel in pixels {
            let ring = pixel.around().map(|next| extent.index(next).filter(|&index| grown[index]));
            // One side from each stretch of the line that touches this pixel.
            let begins_stretch = |&side: &usize| ring[(side + 7) % 8].is_none() || ring[(side + 6) % 8].is_none();
            let sides = [0, 2, 4, 6].into_iter();
            let touched = sides.clone().filter(begins_stretch).filter_map(|side| ring[side]);
            let touched: Vec<u32> = touched.map(|index| pieces.group(index as u32)).collect();
            let makes_loop = (1..touched.len()).any(|later| touched[..later].contains(&touched[later]));
            if let Some(index) = extent.index(pixel).filter(|_| is_firm(pixel) || !makes_loop) {
                grown[index] = true;
                for next in sides.filter_map(|side| ring[side]) {
                    pieces.merge(index as u32, next as u32);
                }
            }
        }
        grown
    }
}

/// A maze, in the pixels of its drawing until the window restores it.
pub(super) struct Found {
    pub format: Format,
    pub maze: Maze,
    pub layout: Layout,
    /// The length of a step from one cell or pixel to the next.
    pub scale: f64,
    pub is_inverted: bool,
}

impl Found {
    pub fn new((format, maze, layout): (Format, Maze, Layout), scale: usize) -> Found {
        Found { format, maze, layout, scale: scale as f64, is_inverted: false }
    }

    pub fn cell(&self, place: PlaceId) -> Cell {
        self.maze.cells().and_then(|cells| cells.cell(place)).expect("every place on an image is a cell")
    }

    /// The middle of a place, down and across in pixels.
    pub fn position(&self, place: PlaceId) -> [f64; 2] {
        let Cell { row, column } = self.cell(place);
        let middle = |lines: &[f32], index: u32| f64::from(lines[index as usize].midpoint(lines[index as usize + 1]));
        match &self.layout {
            Layout::Grid { rows, columns } => [middle(rows, row), middle(columns, column)],
            Layout::Traced(_) => [f64::from(row) + 0.5, f64::from(column) + 0.5],
        }
    }

    /// In pixels.
    pub fn corridor(&self) -> f64 {
        f64::from(match &self.layout {
            Layout::Grid { rows, .. } => rows[1] - rows[0],
            Layout::Traced(tracing) => tracing.corridor,
        })
    }

    pub fn gates(&self) -> &[PlaceId] {
        self.maze.labels.get("gate").map_or(&[], Vec::as_slice)
    }

    pub fn leads_to_centre(&self) -> bool {
        self.maze.starts == self.gates()
    }
}
