//! A maze: a graph, with the names, ends and looks that people gave it. It knows nothing of syntax or spans.

pub mod cells;
mod directory;
mod draft;
mod flood;
pub mod floor;
mod geometry;
pub mod graph;
mod labels;
pub mod marks;
pub mod origin;
pub mod outline;
pub mod plane;
pub mod positions;
mod renumber;
pub mod shape;
pub mod style;
mod walk;
pub mod walls;

use std::sync::Arc;

use compact_str::{CompactString, format_compact};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::clauses::OwnQuestion;
use super::clues::Pencil;
use super::rules::Rule;
use crate::base::number::Number;
use cells::{Cell, Cells};
pub use directory::{Directory, Selection};
pub use draft::{Draft, admit_passages};
pub use geometry::Geometry;
pub use graph::{Graph, Passage, PassageId, PassageList, PlaceId};
pub use labels::{LINK, Labelled, Labels};
use positions::Positions;
pub use walk::Walk;

pub type NameSet = IndexSet<CompactString, FxBuildHasher>;
pub type NameMap<T> = IndexMap<CompactString, T, FxBuildHasher>;

pub type Lines = FxHashMap<PassageId, CompactString>;

/// The word that declared a maze. It sets its own question, unless `ask` does, and what answers call a passage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MazeKind {
    #[default]
    Maze,
    Bridges,
}

impl MazeKind {
    pub fn passage(self) -> &'static str {
        match self {
            MazeKind::Maze => "passage",
            MazeKind::Bridges => "bridge",
        }
    }
}

/// The places of a maze: first its cells in reading order, then the others in the order first named.
#[derive(Debug, Default)]
pub struct PlaceNames {
    pub cells: Option<Arc<Cells>>,
    pub written: NameSet,
    /// Those of a puzzle, which then has no other places.
    pub positions: Option<Arc<Positions>>,
}

impl PlaceNames {
    pub fn new(cells: Option<Arc<Cells>>, written: NameSet) -> PlaceNames {
        PlaceNames { cells, written, positions: None }
    }

    fn cell_count(&self) -> usize {
        self.cells.as_ref().map_or(0, |cells| cells.len())
    }

    fn find(&self, name: &str) -> Option<PlaceId> {
        let as_cell = self.cells.as_ref().and_then(|cells| cells.place(cells.shape().cell_named(name)?));
        as_cell
            .or_else(|| self.positions.as_ref()?.find(name))
            .or_else(|| Some((self.cell_count() + self.written.get_index_of(name)?) as PlaceId))
    }

    fn name(&self, place: PlaceId) -> CompactString {
        match self.cells.as_ref().and_then(|cells| Some(cells.shape().name(cells.cell(place)?))) {
            Some(name) => name,
            None if let Some(positions) = &self.positions => positions.name(place),
            None => self.written[place as usize - self.cell_count()].clone(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Maze {
    pub graph: Arc<Graph>,
    pub places: Arc<PlaceNames>,
    /// In the order of the passages.
    pub passage_names: Arc<NameMap<PassageId>>,
    /// The line that `on` made each passage a part of.
    pub lines: Arc<Lines>,
    pub labels: Labels,
    pub starts: Vec<PlaceId>,
    pub goals: Vec<PlaceId>,
    /// The rows and columns that `at` gave.
    pub coordinates: FxHashMap<PlaceId, [Number; 2]>,
    pub geometry: Geometry,
    pub kind: MazeKind,
    pub origin: Option<Arc<origin::Origin>>,
    pub style: Arc<style::Style>,
    pub marks: Arc<Vec<marks::Mark>>,
    pub rules: Arc<Vec<Rule>>,
    /// What `ask` gave.
    pub asked: Option<Arc<OwnQuestion>>,
    /// Set if it is just as a function of the library made it.
    pub pencil: Option<Arc<Pencil>>,
}

impl Maze {
    /// What its places stand for, if it is a puzzle that has been unfolded.
    pub fn positions(&self) -> Option<&Positions> {
        self.places.positions.as_deref()
    }

    /// About what a place with a written name costs, for asking the budget.
    pub const BYTES_PER_NAME: usize = 56;

    pub fn new(graph: Graph, places: PlaceNames, geometry: Geometry) -> Maze {
        Maze {
            graph: Arc::new(graph),
            places: Arc::new(places),
            passage_names: Arc::default(),
            lines: Arc::default(),
            labels: Labels::default(),
            starts: Vec::new(),
            goals: Vec::new(),
            coordinates: FxHashMap::default(),
            geometry,
            kind: MazeKind::Maze,
            origin: None,
            style: Arc::default(),
            marks: Arc::default(),
            rules: Arc::default(),
            asked: None,
            pencil: None,
        }
    }

    pub fn empty() -> Maze {
        Maze::new(Graph::new(0, PassageList::default()), PlaceNames::default(), Geometry::Free)
    }

    /// A maze whose floor cells are joined to their neighbours where `is_open` allows.
    pub fn of_cells(cells: Cells, geometry: Geometry, is_open: impl Fn(Cell, Cell) -> bool) -> Maze {
        let cells = Arc::new(cells);
        let places = PlaceNames::new(Some(cells.clone()), NameSet::default());
        Maze::new(Graph::lattice(cells, is_open), places, geometry)
    }

    /// The cells of a shape, each joined to its later neighbours where `is_open` allows.
    pub fn shaped(cells: Cells, is_open: impl Fn(Cell, Cell) -> bool) -> Maze {
        let shape = cells.shape();
        let geometry = Geometry::shaped(cells.tiling);
        if shape.tiling == shape::Tiling::Squares {
            return Maze::of_cells(cells, geometry, is_open);
        }
        let mut passages = PassageList::default();
        for (cell, from) in shape.cells().filter_map(|cell| Some((cell, cells.place(cell)?))) {
            let reached = shape.onward(cell).into_iter().filter(|&next| is_open(cell, next));
            reached.filter_map(|next| cells.place(next)).for_each(|to| passages.push(Passage::plain(from, to)));
        }
        Maze::new(
            Graph::new(cells.len(), passages),
            PlaceNames::new(Some(Arc::new(cells)), NameSet::default()),
            geometry,
        )
    }

    /// A maze whose places are named by consecutive numbers.
    pub fn numbered(first: usize, graph: Graph) -> Maze {
        let written = (first..first + graph.place_count()).map(|number| format_compact!("{number}")).collect();
        Maze::new(graph, PlaceNames::new(None, written), Geometry::Free)
    }

    pub fn cells(&self) -> Option<&Cells> {
        self.places.cells.as_deref()
    }

    pub fn place_name(&self, place: PlaceId) -> CompactString {
        self.places.name(place)
    }

    /// About the length of a place's name, without making it.
    pub fn name_bytes(&self, place: PlaceId) -> usize {
        const OF_A_CELL: usize = "(1000, 1000)".len();
        if let Some(positions) = &self.places.positions {
            return positions.name_bytes(place);
        }
        let written = (place as usize).checked_sub(self.places.cell_count());
        written.map_or(OF_A_CELL, |index| self.places.written[index].len())
    }

    pub fn given_name(&self, passage: PassageId) -> Option<&CompactString> {
        let index = self.passage_names.binary_search_by(|_, id| id.cmp(&passage)).ok()?;
        self.passage_names.get_index(index).map(|(name, _)| name)
    }

    /// What to call a passage beside its arrow: its own name, or in a puzzle that of its move.
    pub fn caption(&self, passage: PassageId) -> Option<&str> {
        self.given_name(passage)
            .map(CompactString::as_str)
            .or_else(|| self.places.positions.as_ref()?.move_name(passage))
    }

    /// Its own name, or else `A -- B`.
    pub fn passage_name(&self, id: PassageId) -> CompactString {
        self.given_name(id).cloned().unwrap_or_else(|| {
            let passage = self.graph.passage(id);
            let arrow = if passage.one_way { "->" } else { "--" };
            format_compact!("{} {arrow} {}", self.place_name(passage.from), self.place_name(passage.to))
        })
    }
}
