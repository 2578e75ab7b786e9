//! What is drawn on the floor of a plan: its ends, letters and stairs, and what its walls cannot show.

use std::fmt::Write;

use super::{CELL, Plan, square};
use crate::base::point::{Point, rounded};
use crate::model::maze::cells::Cell;
use crate::model::maze::shape::Tiling;
use crate::model::maze::{PassageId, PlaceId};
use crate::output::svg::{FAINT, GOAL, INK, LETTERING, START, arrowhead};

impl Plan<'_> {
    /// The signs at the two ends of a flight, if stairs lead from one place to the other.
    pub(super) fn stairs(&self, from: PlaceId, to: PlaceId) -> Option<[Point; 2]> {
        let Tiling::Floors { rows } = self.shape.tiling else { return None };
        let (a, b) = (self.cell(from), self.cell(to));
        let up = Point::new(0.19, -0.19) * if a < b { CELL } else { -CELL };
        (a.column == b.column && a.row.abs_diff(b.row) == rows).then(|| [self.at(from) + up, self.at(to) - up])
    }

    /// Whether no open wall stands for a passage.
    pub(super) fn is_jump(&self, id: PassageId) -> bool {
        let (passage, geometry) = (self.maze.graph.passage(id), &self.maze.geometry);
        let (from, to) = (self.cell(passage.from), self.cell(passage.to));
        let is_diagonal = geometry.has_diagonals() && !geometry.is_shaped() && from.around().contains(&to);
        self.shape.side_towards(from, to).is_none() && !is_diagonal && self.maze.bridge_over(id).is_none()
    }

    /// What a body has changed that walls cannot show: passages that jump or go one way, and fences between blocks.
    pub(super) fn oddities(&mut self) {
        let graph = &self.maze.graph;
        if graph.is_lattice() {
            return;
        }
        let (mut jumps, mut arrows, mut fences) = (String::new(), String::new(), String::new());
        for (id, passage) in graph.passages().filter(|&(id, passage)| passage.one_way || self.is_jump(id)) {
            let (from, to) = (self.at(passage.from), self.at(passage.to));
            if self.is_jump(id) {
                jumps += &format!("M{from}L{to}");
            }
            if passage.one_way {
                arrows += &arrowhead((from + to) * 0.5, to - from, 5.0);
            }
        }
        for place in graph.places().filter(|_| self.maze.geometry.is_blocks()) {
            let onward = self.shape.onward(self.cell(place)).into_iter().filter_map(|next| self.cells.place(next));
            for next in onward.filter(|&next| graph.links(place).all(|link| link.other != next)) {
                let (middle, across) =
                    ((self.at(place) + self.at(next)) * 0.5, (self.at(next) - self.at(place)).rightwards() * 0.5);
                fences += &format!("M{}L{}", middle - across, middle + across);
            }
        }
        self.canvas.stroke(&jumps, FAINT, 2.0, r#" stroke-dasharray="4 5""#);
        self.canvas.fill(&arrows, FAINT);
        self.canvas.stroke(&fences, INK, 3.0, "");
    }

    /// An arrow at a gap, and elsewhere a letter; or `as_data`, a patch.
    pub(super) fn ends(&mut self, as_data: bool) {
        let letters = self.figure.letters();
        let lettered: rustc_hash::FxHashSet<PlaceId> = letters.iter().map(|&(place, _)| place).collect();
        for (places, (colour, letter)) in self.figure.ends().into_iter().zip([(START, "S"), (GOAL, "G")]) {
            for place in places {
                let centre = self.at(place);
                if let Some(gap) = self.gap(place) {
                    let (out, near) = (gap.normal(), gap.middle() + gap.normal() * (0.2 * CELL + self.wall / 2.0));
                    let [tail, tip] =
                        if colour == START { [near + out * self.arrow, near] } else { [near, near + out * self.arrow] };
                    let (neck, across) = (tail + (tip - tail) * 0.48, out.rightwards() * self.arrow);
                    let side = |sense: f64| {
                        [tail + across * (0.1 * sense), neck + across * (0.1 * sense), neck + across * (0.31 * sense)]
                    };
                    let ([a, b, c], [g, f, e]) = (side(1.0), side(-1.0));
                    self.canvas.fill(&format!("M{a}L{b}L{c}L{tip}L{e}L{f}L{g}Z"), colour);
                } else if as_data {
                    self.canvas.fill(
                        &square(centre, if self.maze.geometry.is_blocks() { CELL / 2.0 } else { CELL / 4.0 }),
                        colour,
                    );
                } else if lettered.contains(&place) {
                    self.canvas.dot(centre, 10.0, colour);
                } else {
                    let is_room = self.shape.tiling == Tiling::Circles && self.cell(place).row == 0;
                    let radius = if is_room { 15.0 } else { 8.5 };
                    self.canvas.dot(centre, radius, colour);
                    self.canvas.text(centre, rounded(1.45 * radius), "white", letter);
                }
            }
        }
        for (place, letter) in letters {
            self.canvas.dot(self.at(place), 7.5, "white");
            self.canvas.text(self.at(place), 12.0, LETTERING, &letter.to_string());
        }
    }

    /// Names the floors, and marks stairs up with a full triangle and stairs down with an empty one. Gives the room
    /// that it takes above.
    pub(super) fn floors(&mut self) -> f64 {
        let Tiling::Floors { rows } = self.shape.tiling else { return 0.0 };
        let (mut up, mut down) = (String::new(), String::new());
        for (_, passage) in self.maze.graph.passages() {
            if let Some([foot, head]) = self.stairs(passage.from.min(passage.to), passage.from.max(passage.to)) {
                let _ = write!(up, "M{}l3.4 6h-6.8Z", foot - Point::new(0.0, 3.2));
                let _ = write!(down, "M{}l3.4-6h-6.8Z", head + Point::new(0.0, 3.2));
            }
        }
        for (path, fill) in [(up, INK), (down, "white")] {
            self.canvas.fill(&path, fill);
            self.canvas.stroke(&path, INK, 1.0, "");
        }
        let width = f64::from(self.shape.extent.columns) * CELL;
        for (row, number) in (0..self.shape.extent.rows).step_by(rows as usize).zip(1..) {
            let above =
                self.shape.centre(Cell { row, column: 0 }) * CELL + Point::new((width - CELL) / 2.0, -2.2 * CELL);
            self.canvas.caption(above, 0.65 * CELL, width + CELL, &format!("Floor {number}"));
        }
        CELL
    }
}
