//! What a maze keeps of the file that it was read from.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::cells::{Cell, Cells, Extent};
use super::plane::Plane;
use super::{Maze, PlaceId, Style};

#[derive(Debug)]
pub(crate) struct Origin {
    /// As `format:` names it.
    pub format: &'static str,
    /// In words, with the choices that the reader made.
    pub how: String,
    pub scan: Option<Scan>,
}

/// An image, and where the places are on it.
#[derive(Debug)]
pub(crate) struct Scan {
    pub file: Arc<[u8]>,
    pub size: Extent,
    pub layout: Layout,
}

#[derive(Debug)]
pub(crate) enum Layout {
    /// The lines between the rows of cells and between their columns, the outer ones too; in pixels.
    Grid {
        rows: Vec<f32>,
        columns: Vec<f32>,
    },
    Traced(Tracing),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    Wall,
    /// Floor so near a wall that no line runs there. It closes the cracks in a wall.
    Verge,
    Floor,
    Outside,
}

#[derive(Debug)]
pub(crate) struct Tracing {
    pub ground: Plane<Ground>,
    /// The usual width of a corridor, in pixels.
    pub corridor: f32,
}

impl Tracing {
    /// The place that is nearest to a pixel over the floor. `None` for a pixel of wall, or of floor with no line on it.
    pub fn nearest(&self, pixel: Cell, places: &Cells) -> Option<PlaceId> {
        let is_open = |ground| matches!(ground, Ground::Floor | Ground::Outside);
        let open =
            self.search(pixel, |ground| ground != Ground::Wall, |cell| self.ground.get(cell).is_some_and(is_open))?;
        places.place(self.search(open, is_open, |cell| places.place(cell).is_some())?)
    }

    fn search(&self, from: Cell, can_cross: impl Fn(Ground) -> bool, is_found: impl Fn(Cell) -> bool) -> Option<Cell> {
        let is_ground = |cell: Cell| self.ground.get(cell).is_some_and(&can_cross);
        let mut pending = BinaryHeap::from_iter(is_ground(from).then_some(Reverse((0u32, from))));
        let mut seen = FxHashSet::default();
        while let Some(Reverse((distance, cell))) = pending.pop() {
            if is_found(cell) {
                return Some(cell);
            }
            if seen.insert(cell) {
                // A diagonal step is about 7/5 of a straight one.
                let steps = cell.around().into_iter().zip([5, 7].into_iter().cycle());
                pending.extend(
                    steps
                        .filter(|&(next, _)| is_ground(next) && !seen.contains(&next))
                        .map(|(next, step)| Reverse((distance + step, next))),
                );
            }
        }
        None
    }
}

impl Maze {
    /// The image that the cells of this maze lie on.
    pub fn scan(&self) -> Option<&Scan> {
        self.origin.as_ref().filter(|_| self.cells().is_some())?.scan.as_ref()
    }

    pub fn tracing(&self) -> Option<&Tracing> {
        match &self.scan().filter(|_| self.style == Some(Style::Traced))?.layout {
            Layout::Traced(tracing) => Some(tracing),
            Layout::Grid { .. } => None,
        }
    }

    /// The place of this name; in a traced image, also the place that a pixel stands for.
    pub(super) fn place_named(&self, name: &str) -> Option<PlaceId> {
        self.places.find(name).or_else(|| self.tracing()?.nearest(Cell::parse(name)?, self.cells()?))
    }
}
