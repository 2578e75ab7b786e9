//! Finishes a draft: closes the gaps that removals left, and puts new cells into reading order.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{Cell, Cells};
use super::{Draft, Graph, Maze, NameMap, NameSet, Passage, PassageId, PassageList, PlaceId, PlaceNames};

impl Draft {
    /// About how much more memory [`Draft::finish`] needs.
    pub fn bytes_to_finish(&self) -> usize {
        let is_unchanged =
            self.new_passages.len() + self.new_places.len() + self.removed_passages.len() + self.removed_places.len()
                == 0;
        if is_unchanged {
            0
        } else {
            (self.maze.graph.passage_count() + self.new_passages.len()) * PassageList::BYTES_EACH
        }
    }

    pub fn finish(mut self) -> Maze {
        let removed = std::mem::take(&mut self.removed_places);
        self.forget(|place| removed.contains(&place));
        let nothing_removed = removed.is_empty() && self.removed_passages.is_empty();
        let nothing_added = self.new_places.is_empty() && self.new_passages.len() == 0;
        let mut maze = match (nothing_removed, nothing_added) {
            (true, true) => self.maze,
            (true, false) if self.maze.graph.place_count() == 0 && self.maze.cells().is_none() => Maze {
                graph: Arc::new(Graph::new(self.new_places.len(), self.new_passages)),
                places: Arc::new(PlaceNames::new(None, self.new_places)),
                passage_names: Arc::new(self.new_passage_names),
                ..self.maze
            },
            _ => self.renumbered(&removed),
        };
        maze.labels.retain(|_, places| !places.is_empty());
        let mut seen = FixedBitSet::with_capacity(maze.graph.place_count());
        for places in maze.labels.values_mut().chain([&mut maze.starts, &mut maze.goals]) {
            places.retain(|&place| !seen.put(place as usize));
            places.iter().for_each(|&place| seen.remove(place as usize));
        }
        maze
    }

    fn renumbered(self, removed: &FxHashSet<PlaceId>) -> Maze {
        let (places, number_of) = self.kept_places(removed);
        let renumber = |place: PlaceId| number_of[place as usize];
        let first_new = self.maze.graph.passage_slots() as PassageId;
        let new =
            (0..self.new_passages.len() as PassageId).map(|index| (first_new + index, self.new_passages.get(index)));
        let names: FxHashMap<PassageId, _> =
            self.maze.passage_names.iter().chain(&self.new_passage_names).map(|(name, &id)| (id, name)).collect();
        let (mut passages, mut passage_names, mut lines) =
            (PassageList::default(), NameMap::default(), super::Lines::default());
        let mut kept = Vec::new();
        for (id, passage) in self.maze.graph.passages().chain(new).filter(|(id, _)| !self.removed_passages.contains(id))
        {
            if let Some(&name) = names.get(&id) {
                passage_names.insert(name.clone(), passages.len() as PassageId);
            }
            kept.extend(self.maze.asked.as_ref().map(|_| id));
            lines.extend(self.maze.lines.get(&id).map(|line| (passages.len() as PassageId, line.clone())));
            passages.push(Passage { from: renumber(passage.from), to: renumber(passage.to), ..passage });
        }
        let mut maze = Maze {
            graph: Arc::new(Graph::new(places.cell_count() + places.written.len(), passages)),
            places: Arc::new(places),
            passage_names: Arc::new(passage_names),
            lines: Arc::new(lines),
            coordinates: self.maze.coordinates.into_iter().map(|(place, at)| (renumber(place), at)).collect(),
            ..self.maze
        };
        let lists = maze.labels.values_mut().chain([&mut maze.starts, &mut maze.goals]);
        lists.flatten().for_each(|place| *place = renumber(*place));
        if let Some(asked) = &mut maze.asked {
            Arc::make_mut(asked).clauses.renumber(
                |place| (!removed.contains(&place)).then(|| renumber(place)),
                |id| kept.binary_search(&id).ok().map(|number| number as PassageId),
            );
        }
        maze
    }

    /// The places that remain, and for each place of the draft its number among them.
    fn kept_places(&self, removed: &FxHashSet<PlaceId>) -> (PlaceNames, Vec<PlaceId>) {
        let base = &self.maze.places;
        let mut number_of = vec![0; self.maze.graph.place_count() + self.new_places.len()];
        let mut new_cells: FxHashMap<Cell, PlaceId> = FxHashMap::default();
        let mut written = Vec::new();
        let old = self.maze.graph.places().skip(base.cell_count()).map(|place| base.name(place));
        for (name, place) in old.chain(self.new_places.iter().cloned()).zip(base.cell_count() as PlaceId..) {
            match self.cell_named(&name) {
                _ if removed.contains(&place) => {}
                Some(cell) => drop(new_cells.insert(cell, place)),
                None => written.push((name, place)),
            }
        }
        let cells = base.cells.as_ref().map(|old| {
            let kept =
                |cell| old.place(cell).filter(|place| !removed.contains(place)).or(new_cells.get(&cell).copied());
            old.extent.cells().filter_map(kept).zip(0..).for_each(|(place, number)| number_of[place as usize] = number);
            Arc::new(Cells::of_shape(old.shape(), |cell| kept(cell).is_some()))
        });
        let mut names = PlaceNames::new(cells, NameSet::default());
        for (name, place) in written {
            number_of[place as usize] = (names.cell_count() + names.written.len()) as PlaceId;
            names.written.insert(name);
        }
        (names, number_of)
    }
}
