//! What is done to a carved tree: bridges, fewer dead ends, and loops.

use super::{Carving, Recipe};
use crate::base::budget::Halt;
use crate::base::diagnostic::Diagnostic;
use crate::base::sets::{members, set_of};
use crate::base::union_find::UnionFind;
use crate::base::wording::counted;
use crate::model::maze::graph::Link;
use crate::model::maze::{Maze, Passage, PassageId, PlaceId};

impl Carving<'_> {
    /// Lays the crossings first, and then as much of the tree as still fits.
    pub(super) fn weave(&mut self, maze: &Maze, recipe: &Recipe) -> Result<(), Halt> {
        let (graph, Some(cells)) = (self.graph, maze.cells().filter(|_| recipe.weave > 0.0)) else { return Ok(()) };
        self.meter.budget.reserve(16 * graph.passage_slots())?;
        let tree: Vec<PassageId> = members(&self.kept).collect();
        self.kept.clear();
        let (mut parts, route) = (UnionFind::new(graph.place_count()), recipe.through.iter());
        self.keep_joining(&mut parts, route.clone().flat_map(|route| route.passages.iter().copied()))?;
        let ends = maze.starts.iter().chain(&maze.goals).copied();
        let mut is_taken = set_of(graph.place_count(), route.flat_map(|route| route.places(graph)).chain(ends));
        let (mut places, mut crossings) = (Vec::from_iter(0..cells.len() as PlaceId), Vec::new());
        self.dice.shuffle(&mut places);
        for place in places {
            self.meter.tick(20)?;
            let towards = |next| graph.links(place).find(|link| Some(link.other) == cells.place(next));
            let Some([Some(up), Some(right), Some(down), Some(left)]) =
                cells.cell(place).map(|cell| cell.neighbours().map(towards))
            else {
                continue;
            };
            if is_taken[place as usize] || graph.links(place).size() > 4 || !self.dice.happens(recipe.weave) {
                continue;
            }
            let (over, under) =
                if self.dice.toss() { ([up, down], [left, right]) } else { ([left, right], [up, down]) };
            let [a, b, c, d] = [over[0], over[1], under[0], under[1]].map(|link| parts.group(link.other));
            if a == b || c == d || [a, b] == [c, d] || [a, b] == [d, c] {
                continue;
            }
            self.keep_joining(&mut parts, over.map(|link| link.passage))?;
            parts.merge(c, d);
            self.blocked.extend(under.map(|link| link.passage as usize));
            is_taken.extend([up, right, down, left].map(|link| link.other as usize));
            crossings.push((place, under));
        }
        let mut rest: Vec<PassageId> = graph.passage_ids().collect();
        self.dice.shuffle(&mut rest);
        self.keep_joining(&mut parts, tree.into_iter().chain(rest))?;
        crossings.sort_by_key(|&(place, _)| place);
        for (place, under) in crossings {
            // In a narrow shape, the two corridors may have nowhere else to meet.
            if parts.merge(place, under[0].other) {
                self.kept.extend(under.map(|link| link.passage as usize));
            } else {
                self.tunnels.push(Passage::plain(under[0].other, under[1].other));
            }
        }
        Ok(())
    }

    fn is_spare(&self, passage: PassageId) -> bool {
        !self.kept[passage as usize] && !self.blocked[passage as usize]
    }

    /// Opens ways out of dead ends until that share of them is gone.
    pub(super) fn braid(&mut self, share: f64) -> Result<(), Halt> {
        if share == 0.0 {
            return Ok(());
        }
        let (graph, mut degrees) = (self.graph, vec![0u32; self.graph.place_count()]);
        for passage in members(&self.kept).map(|id| graph.passage(id)).chain(self.tunnels.iter().copied()) {
            [passage.from, passage.to].into_iter().for_each(|end| degrees[end as usize] += 1);
        }
        let mut dead_ends: Vec<PlaceId> = graph.places().filter(|&place| degrees[place as usize] == 1).collect();
        let mut to_mend = (share * dead_ends.len() as f64).round() as usize;
        while to_mend > 0
            && let Some(place) = self.dice.draw(&mut dead_ends)
        {
            self.meter.tick(4 * graph.links(place).size())?;
            let way_in = graph.links(place).find(|link| self.kept[link.passage as usize]).map(|link| link.other);
            let is_way_out = |link: &Link| {
                degrees[place as usize] == 1
                    && self.is_spare(link.passage)
                    && link.other != place
                    && Some(link.other) != way_in
            };
            let ways_out: Vec<Link> = graph.links(place).filter(is_way_out).collect();
            if let Some(link) = self.dice.pick(&ways_out) {
                to_mend = to_mend.saturating_sub(1 + usize::from(degrees[link.other as usize] == 1));
                self.kept.insert(link.passage as usize);
                [place, link.other].into_iter().for_each(|end| degrees[end as usize] += 1);
            }
        }
        Ok(())
    }

    pub(super) fn open_loops(&mut self, loops: usize) -> Result<(), Diagnostic> {
        if loops == 0 {
            return Ok(());
        }
        let mut spare: Vec<PassageId> = self.graph.passage_ids().filter(|&id| self.is_spare(id)).collect();
        if loops > spare.len() {
            return Err(Diagnostic::bad_value(
                format!("this maze has only {} left to open, not {loops}", counted(spare.len(), "inner wall")),
                "ask for fewer `loops`, or carve a larger shape",
            ));
        }
        self.kept.extend(std::iter::from_fn(|| self.dice.draw(&mut spare)).take(loops).map(|id| id as usize));
        Ok(())
    }
}
