//! Where places are, and in which direction one lies from another.

use std::f64::consts::{FRAC_PI_2, TAU};

use super::{Maze, PassageId, PlaceId, Style};

impl Maze {
    /// A row and a column: the one that `at` gave, or else the place's cell.
    pub fn position(&self, place: PlaceId) -> Option<[f64; 2]> {
        let given = self.positions.get(&place).map(|position| position.each_ref().map(|number| number.to_f64()));
        given.or_else(|| {
            self.cells()?.cell(place).map(|cell| [cell.row, cell.column].map(|index| f64::from(index) + 1.0))
        })
    }

    /// The angle clockwise from straight up; 0 if either place has no position.
    pub fn bearing(&self, from: PlaceId, to: PlaceId) -> f64 {
        let Some((from, to)) = self.position(from).zip(self.position(to)) else { return 0.0 };
        (to[1] - from[1]).atan2(from[0] - to[0]).rem_euclid(TAU)
    }

    /// If a place is in a gap of the outer wall, the bearing of the way out.
    pub fn entrance_bearing(&self, place: PlaceId) -> Option<f64> {
        let cells = self.cells()?;
        let cell = cells.cell(place)?;
        let leads_out = |&next: &super::cells::Cell| match self.style {
            Some(Style::Blocks) => {
                self.labels.get("gate").is_some()
                    && cells.extent.index(next).is_none_or(|index| self.outside.contains(index))
            }
            _ => self.openings.contains(&(cell, next)),
        };
        cell.neighbours().iter().position(leads_out).map(|side| side as f64 * FRAC_PI_2)
    }

    /// Puts into `passages` those at a place: as written, or in a picture clockwise from up.
    pub fn passages_in_order(&self, place: PlaceId, passages: &mut Vec<PassageId>) {
        passages.clear();
        passages.extend(self.graph.links(place).map(|link| link.passage));
        if !self.graph.is_lattice() && self.has_walls() {
            let bearing = |&id: &PassageId| self.bearing(place, self.graph.passage(id).other_end(place));
            passages.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
        }
    }

    /// Whether it can be drawn as a picture.
    pub fn has_walls(&self) -> bool {
        matches!(self.style, Some(Style::Blocks | Style::Posts | Style::Traced))
    }
}
