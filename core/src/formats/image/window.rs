//! The part of an image that is worked on, at a smaller size; and the way back to the pixels of the whole.

use std::sync::Arc;

use super::Found;
use super::blobs::Bounds;
use crate::formats::raster::{Colours, Rgb};
use crate::model::maze::PlaceNames;
use crate::model::maze::cells::{Cell, Cells, Extent};
use crate::model::maze::origin::{Ground, Layout};
use crate::model::maze::plane::Plane;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Window {
    pub whole: Extent,
    /// In the pixels of the whole.
    pub bounds: Bounds,
    /// So many pixels each way make one.
    pub scale: usize,
}

impl Window {
    pub fn all(whole: Extent) -> Window {
        Window { whole, bounds: Bounds::all(whole), scale: 1 }
    }

    /// The mean colour of each square of pixels.
    pub fn view(&self, colours: &Colours) -> Plane<Rgb> {
        let (Bounds { rows, columns }, scale) = (&self.bounds, self.scale);
        let extent = Extent { rows: (rows.len() / scale) as u32, columns: (columns.len() / scale) as u32 };
        let (mut pixels, mut sums) = (Vec::with_capacity(extent.area()), vec![0u32; 3 * columns.len()]);
        let share = 1.0 / (scale * scale) as f32;
        for top in rows.clone().step_by(scale).take(extent.rows as usize) {
            sums.fill(0);
            for row in top..top + scale {
                let samples = colours.row(row)[columns.clone()].as_flattened();
                sums.iter_mut().zip(samples).for_each(|(sum, &sample)| *sum += u32::from(sample));
            }
            pixels.extend(sums.as_chunks::<3>().0.chunks_exact(scale).map(|square| {
                let sum = square.iter().fold([0; 3], |a, b| [a[0] + b[0], a[1] + b[1], a[2] + b[2]]);
                sum.map(|sum| (sum as f32 * share + 0.5) as u8)
            }));
        }
        Plane::new(extent, pixels)
    }

    /// The pixel of the whole image in the middle of one of the window's.
    pub fn pixel(&self, cell: Cell) -> Cell {
        let at = |start: usize, index: u32| (start + index as usize * self.scale + self.scale / 2) as u32;
        Cell { row: at(self.bounds.rows.start, cell.row), column: at(self.bounds.columns.start, cell.column) }
    }

    /// Moves what was found in the window onto the whole image. The places keep their order, and so their numbers.
    pub fn restore(&self, found: &mut Found) {
        if *self == Window::all(self.whole) {
            return;
        }
        let (top, left, scale) = (self.bounds.rows.start, self.bounds.columns.start, self.scale);
        let tracing = match &mut found.layout {
            Layout::Traced(tracing) => tracing,
            Layout::Grid { rows, columns } => {
                for (lines, start) in [(rows, top), (columns, left)] {
                    lines.iter_mut().for_each(|line| *line = start as f32 + *line * scale as f32);
                }
                return;
            }
        };
        let mut ground = Plane::new(self.whole, vec![Ground::Outside; self.whole.area()]);
        let mut line = vec![Ground::Outside; tracing.ground.width() * scale];
        for row in 0..tracing.ground.height() {
            line.chunks_mut(scale).zip(tracing.ground.row(row)).for_each(|(pixels, &kind)| pixels.fill(kind));
            for row in top + row * scale..top + (row + 1) * scale {
                ground.row_mut(row)[left..][..line.len()].copy_from_slice(&line);
            }
        }
        (tracing.ground, tracing.corridor) = (ground, tracing.corridor * scale as f32);
        let mut is_place = vec![false; self.whole.area()];
        let cells = found.maze.graph.places().filter_map(|place| found.maze.cells()?.cell(place));
        cells.filter_map(|cell| self.whole.index(self.pixel(cell))).for_each(|index| is_place[index] = true);
        let cells = Some(Arc::new(Cells::picked(self.whole, &is_place, |is_place| is_place)));
        found.maze.places = Arc::new(PlaceNames { cells, ..PlaceNames::default() });
    }
}
