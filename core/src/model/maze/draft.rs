//! A maze being written: changes laid over a base maze, which is copied only if its places or passages change.

use std::cell::RefCell;

use compact_str::{CompactString, format_compact};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::Cell;
use super::{Directory, Geometry, Maze, NameMap, NameSet, Passage, PassageId, PassageList, PlaceId};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::number::Length;

/// New places and passages are numbered after those of the base.
pub struct Draft {
    /// Its labels, ends and coordinates are edited in place.
    pub maze: Maze,
    pub(super) new_places: NameSet,
    pub(super) new_passages: PassageList,
    pub(super) new_passage_names: NameMap<PassageId>,
    pub(super) removed_places: FxHashSet<PlaceId>,
    pub(super) removed_passages: FxHashSet<PassageId>,
    incidence: RefCell<Incidence>,
}

/// The new passages at each place. Most bodies never ask, so it is brought up to date only when one does.
#[derive(Default)]
struct Incidence {
    at: FxHashMap<PlaceId, Vec<PassageId>>,
    indexed: usize,
}

fn name_taken(name: &str, by: &str) -> Diagnostic {
    Diagnostic::new(Code::DuplicateName, format!("`{name}` is already the name of a {by}"))
        .with_help("places and passages share one set of names; rename one of the two")
}

impl Draft {
    pub fn new(base: Maze) -> Draft {
        Draft {
            maze: base,
            new_places: NameSet::default(),
            new_passages: PassageList::default(),
            new_passage_names: NameMap::default(),
            removed_places: FxHashSet::default(),
            removed_passages: FxHashSet::default(),
            incidence: RefCell::default(),
        }
    }

    /// The number of a place, even if it has been removed.
    fn numbered(&self, name: &str) -> Option<PlaceId> {
        let as_new = || Some((self.maze.graph.place_count() + self.new_places.get_index_of(name)?) as PlaceId);
        self.maze.place_named(name).or_else(as_new)
    }

    /// The cell that a name stands for, if it lies on the grid.
    pub(super) fn cell_named(&self, name: &str) -> Option<Cell> {
        self.maze.cells()?.shape().cell_named(name)
    }

    /// The place of this name, created if there is none.
    pub fn add_place(&mut self, name: &str) -> Result<PlaceId, Diagnostic> {
        if let Some(place) = self.find_place(name) {
            return Ok(place);
        }
        if matches!(self.maze.geometry, Geometry::Blocks { .. } | Geometry::Traced) && self.cell_named(name).is_some() {
            return Err(self.unknown_place(name));
        }
        self.create(name)
    }

    fn create(&mut self, name: &str) -> Result<PlaceId, Diagnostic> {
        if self.find_passage(name).is_some() {
            return Err(name_taken(name, "passage"));
        }
        if !self.removed_places.is_empty()
            && let Some(place) = self.numbered(name)
        {
            self.forget(|other| other == place);
            self.removed_places.remove(&place);
            return Ok(place);
        }
        let place = self.maze.graph.place_count() + self.new_places.len();
        if place >= limits::PLACES {
            return Err(Diagnostic::limit("this maze has too many places", limits::PLACES, ""));
        }
        self.new_places.insert(name.into());
        Ok(place as PlaceId)
    }

    /// Takes places out of the ends, labels and coordinates.
    pub(super) fn forget(&mut self, is_gone: impl Fn(PlaceId) -> bool) {
        let Maze { starts, goals, labels, coordinates, .. } = &mut self.maze;
        labels.values_mut().chain([starts, goals]).for_each(|places| places.retain(|&place| !is_gone(place)));
        coordinates.retain(|&place, _| !is_gone(place));
    }

    /// Refuses `more` passages if that would be past the limit.
    pub fn admit_passages(&self, more: usize) -> Result<(), Diagnostic> {
        admit_passages(more.saturating_add(self.maze.graph.passage_count() + self.new_passages.len()))
    }

    pub fn add_passage(&mut self, passage: Passage) -> PassageId {
        self.new_passages.push(passage);
        (self.maze.graph.passage_slots() + self.new_passages.len() - 1) as PassageId
    }

    pub fn name_passage(&mut self, passage: PassageId, name: CompactString) -> Result<(), Diagnostic> {
        if self.find_place(&name).is_some() {
            return Err(name_taken(&name, "place"));
        }
        if self.find_passage(&name).is_some() {
            return Err(name_taken(&name, "passage"));
        }
        self.new_passage_names.insert(name, passage);
        Ok(())
    }

    pub fn put_on_line(&mut self, passage: PassageId, line: CompactString) {
        std::sync::Arc::make_mut(&mut self.maze.lines).insert(passage, line);
    }

    pub fn remove_passage(&mut self, passage: PassageId) {
        self.removed_passages.insert(passage);
    }

    pub fn remove_place(&mut self, place: PlaceId) {
        self.removed_passages.extend(self.passages_at(place).into_iter().map(|(id, _)| id));
        self.removed_places.insert(place);
    }

    fn place_at(&self, cell: Cell) -> Option<PlaceId> {
        let cells = self.maze.cells()?;
        cells.extent.index(cell)?;
        let in_base = cells.place(cell).filter(|place| !self.removed_places.contains(place));
        in_base.or_else(|| (!self.new_places.is_empty()).then(|| self.find_place(&format_compact!("{cell}")))?)
    }

    /// Makes a wall cell of a picture of blocks floor.
    pub fn open(&mut self, name: &str) -> Result<(), Diagnostic> {
        if !self.maze.geometry.is_blocks() {
            return Err(Diagnostic::new(
                Code::BadValue,
                "`open` needs a picture of blocks, in which whole cells are wall",
            )
            .with_help("to make a way between two places, write a passage: `(1, 1) -- (1, 2)`"));
        }
        if self.find_places(name).is_some() {
            return Err(Diagnostic::new(Code::BadValue, format!("`{name}` is floor already"))
                .with_help("cells are (row, column), counted from 1 at the top left"));
        }
        let cell = self.cell_named(name).ok_or_else(|| self.unknown_place(name))?;
        let place = self.create(name)?;
        for other in cell.neighbours().map(|neighbour| (neighbour, self.place_at(neighbour))) {
            if let (neighbour, Some(other)) = other {
                self.add_passage(if neighbour < cell {
                    Passage::plain(other, place)
                } else {
                    Passage::plain(place, other)
                });
            }
        }
        if self.maze.geometry.has_diagonals() {
            [(-1, -1), (-1, 0), (0, -1), (0, 0)]
                .into_iter()
                .for_each(|(down, right)| self.cross(cell.moved(down, right)));
        }
        Ok(())
    }

    pub fn add_diagonals(&mut self) -> Result<(), Diagnostic> {
        let (Some(cells), Geometry::Blocks { has_diagonals, .. } | Geometry::Posts { has_diagonals, .. }) =
            (self.maze.places.cells.clone(), &mut self.maze.geometry)
        else {
            return Err(Diagnostic::new(Code::BadValue, "`diagonals` needs a grid of cells")
                .with_help("use it in a copy of a picture, a `grid` or a `labyrinth`"));
        };
        let (is_new, extent) = (!std::mem::replace(has_diagonals, true), cells.extent);
        self.admit_passages(2 * cells.len())?;
        if is_new {
            let squares: Vec<[PlaceId; 4]> = extent.cells().filter_map(|cell| self.open_square(cell)).collect();
            squares.into_iter().for_each(|square| self.add_crossing(square, false));
        }
        Ok(())
    }

    fn cross(&mut self, top_left: Cell) {
        if let Some(square) = self.open_square(top_left) {
            self.add_crossing(square, true);
        }
    }

    /// The corners of the square of four cells, clockwise, if one can walk round it both ways.
    fn open_square(&self, top_left: Cell) -> Option<[PlaceId; 4]> {
        let corner = |down, right| self.place_at(top_left.moved(down, right));
        let corners = [corner(0, 0)?, corner(0, 1)?, corner(1, 1)?, corner(1, 0)?];
        let is_open = |side: usize| {
            let (from, to) = (corners[side], corners[(side + 1) % 4]);
            self.passages_at(from).iter().any(|(_, passage)| !passage.one_way && passage.other_end(from) == to)
        };
        (0..4).all(is_open).then_some(corners)
    }

    /// A square that `is_reopened` may have kept the diagonal that passed by its removed corner.
    fn add_crossing(&mut self, [top_left, top_right, bottom_right, bottom_left]: [PlaceId; 4], is_reopened: bool) {
        for (from, to) in [(top_left, bottom_right), (top_right, bottom_left)] {
            let diagonal = Passage { length: Length::DIAGONAL, ..Passage::plain(from, to) };
            if !is_reopened || self.passages_at(from).iter().all(|&(_, passage)| passage != diagonal) {
                self.add_passage(diagonal);
            }
        }
    }
}

pub fn admit_passages(total: usize) -> Result<(), Diagnostic> {
    if total > limits::PASSAGES {
        return Err(Diagnostic::limit("this maze has too many passages", limits::PASSAGES, ""));
    }
    Ok(())
}

impl Directory for Draft {
    fn base(&self) -> &Maze {
        &self.maze
    }

    fn find_place(&self, name: &str) -> Option<PlaceId> {
        self.numbered(name).filter(|place| !self.removed_places.contains(place))
    }

    fn find_label(&self, name: &str) -> Option<Vec<PlaceId>> {
        let places = self.maze.labels.get(name)?;
        Some(places.iter().copied().filter(|place| !self.removed_places.contains(place)).collect())
    }

    fn has_name(&self, passage: PassageId) -> bool {
        self.maze.has_name(passage) || self.new_passage_names.binary_search_by(|_, id| id.cmp(&passage)).is_ok()
    }

    fn find_passage(&self, name: &str) -> Option<PassageId> {
        let passage = self.new_passage_names.get(name).or_else(|| self.maze.passage_names.get(name));
        passage.copied().filter(|passage| !self.removed_passages.contains(passage))
    }

    fn passages_at(&self, place: PlaceId) -> Vec<(PassageId, Passage)> {
        let mut incidence = self.incidence.borrow_mut();
        for index in std::mem::replace(&mut incidence.indexed, self.new_passages.len())..self.new_passages.len() {
            let Passage { from, to, .. } = self.new_passages.get(index as PassageId);
            for end in std::iter::once(from).chain((to != from).then_some(to)) {
                incidence.at.entry(end).or_default().push(index as PassageId);
            }
        }
        let in_base = self.maze.graph.places().contains(&place);
        let mut passages = if in_base { self.maze.passages_at(place) } else { Vec::new() };
        let first_new = self.maze.graph.passage_slots() as PassageId;
        let new = incidence.at.get(&place).into_iter().flatten();
        passages.extend(new.map(|&index| (first_new + index, self.new_passages.get(index))));
        passages.retain(|(id, _)| !self.removed_passages.contains(id));
        passages
    }

    fn known_names(&self) -> impl Iterator<Item = &str> {
        let new = self.new_places.iter().chain(self.new_passage_names.keys()).map(|name| name.as_str());
        let is_live = |name: &&str| self.find_places(name).is_some() || self.find_passage(name).is_some();
        self.maze.known_names().chain(new).filter(is_live)
    }
}
