//! What a maze keeps of the file that it was read from.

use crate::base::dijkstra::Dijkstra;
use crate::base::source::{Source, Span};
use rustc_hash::FxHashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::cells::{Cell, Cells, Extent};
use super::plane::Plane;
use super::{Geometry, Maze, PlaceId};

#[derive(Debug)]
pub struct Origin {
    /// The path that it was read by.
    pub file: String,
    /// The same for all the paths to that file, whichever folder is current later.
    pub identity: PathBuf,
    /// As `format:` names it.
    pub format: &'static str,
    /// In words, with the choices that the reader made.
    pub how: String,
    pub scan: Option<Scan>,
    pub locator: Option<Locator>,
}

type Find = dyn Fn(&Source, &Maze, PlaceId) -> Option<Span> + Send + Sync;

/// Where each place is first written. A reader of pictures keeps only its rows, and finds a cell in one when it is
/// asked.
pub struct Locator(Box<Find>);

impl Locator {
    pub fn new(find: impl Fn(&Source, &Maze, PlaceId) -> Option<Span> + Send + Sync + 'static) -> Locator {
        Locator(Box::new(find))
    }

    /// From a span for each place.
    pub fn listed(spans: Vec<Span>) -> Locator {
        Locator::new(move |_, _, place| spans.get(place as usize).copied())
    }

    /// `None` unless the place is written in this source.
    pub fn find(&self, source: &Source, maze: &Maze, place: PlaceId) -> Option<Span> {
        self.0(source, maze, place).filter(|&span| source.contains(span))
    }
}

impl std::fmt::Debug for Locator {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Locator")
    }
}

/// An image, and where the places are on it.
#[derive(Debug)]
pub struct Scan {
    pub file: Arc<[u8]>,
    pub size: Extent,
    pub layout: Layout,
}

#[derive(Debug)]
pub enum Layout {
    /// The lines between the rows of cells and between their columns, the outer ones too; in pixels.
    Grid {
        rows: Vec<f32>,
        columns: Vec<f32>,
    },
    Traced(Tracing),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Wall,
    /// Floor so near a wall that no line runs there. It closes the cracks in a wall.
    Verge,
    Floor,
    Outside,
}

#[derive(Debug)]
pub struct Tracing {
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
        let extent = self.ground.extent;
        let crossable = |cell: Cell| Some(extent.index(cell).filter(|&index| can_cross(self.ground[index]))? as u32);
        let mut known = FxHashMap::default();
        let mut search = Dijkstra::new(&mut known, crossable(from), 0);
        while let Some((index, distance)) = search.nearest() {
            let cell = extent.cell(index);
            if is_found(cell) {
                return Some(cell);
            }
            // A diagonal step is about 7/5 of a straight one.
            for (next, step) in cell.around().into_iter().zip([5, 7].into_iter().cycle()) {
                if let Some(next) = crossable(next) {
                    search.offer(next, distance + step);
                }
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
        match &self.scan().filter(|_| matches!(self.geometry, Geometry::Traced))?.layout {
            Layout::Traced(tracing) => Some(tracing),
            Layout::Grid { .. } => None,
        }
    }

    /// The place of this name; in a traced image, also the place that a pixel stands for.
    pub(super) fn place_named(&self, name: &str) -> Option<PlaceId> {
        self.places.find(name).or_else(|| self.tracing()?.nearest(Cell::parse(name)?, self.cells()?))
    }
}
