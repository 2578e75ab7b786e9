//! The walls of hexagons, triangles, rings and floors, and those of a woven maze.

use std::fmt::Write;

use super::{CELL, Plan, follow};
use crate::base::budget::{Budget, Halt};
use crate::base::point::{Point, rounded};
use crate::model::maze::shape::Tiling;
use crate::output::svg::{Canvas, INK, SHADE};

/// Half the width of a woven corridor, to the middles of its walls.
pub(super) const LANE: f64 = 0.32 * CELL;

impl Plan<'_> {
    pub(super) fn outlines(&mut self, budget: &Budget) -> Result<(), Halt> {
        let (mut path, mut meter) = (String::new(), budget.meter());
        for place in self.maze.graph.places() {
            meter.tick(100)?;
            let mut is_pen_down = false;
            for (number, (side, edge)) in
                self.shape.sides(self.cell(place)).into_iter().zip(self.edges(place)).enumerate()
            {
                // Of two cells, the earlier draws the wall between them.
                let is_wall = match side.beyond.and_then(|next| self.cells.place(next)) {
                    Some(next) => next > place && self.maze.graph.links(place).all(|link| link.other != next),
                    None => self.gaps.get(&place) != Some(&number),
                };
                if is_wall {
                    if !is_pen_down {
                        let _ = write!(path, "M{}", edge.from);
                    }
                    follow(&mut path, edge);
                }
                is_pen_down = is_wall;
            }
        }
        let is_square = matches!(self.shape.tiling, Tiling::Floors { .. });
        self.canvas.stroke(
            &path,
            INK,
            self.wall,
            if is_square { r#" stroke-linecap="square" stroke-linejoin="miter""# } else { "" },
        );
        Ok(())
    }

    /// The corridors stand apart, so that one can be seen to pass under another: a broad dark line, and a white one on
    /// it.
    pub(super) fn woven(&mut self) {
        const SQUARE: &str = r#" stroke-linecap="square""#;
        const BUTT: &str = r#" stroke-linecap="butt""#;
        let (graph, wall) = (&self.maze.graph, rounded(0.7 * self.wall).max(0.1));
        let [mut corridors, mut shaded, mut rails, mut shadows, mut bridges, mut porches, mut doors] =
            [(); 7].map(|()| String::new());
        for place in graph.places() {
            let is_shaded = self.figure.is_shaded(place);
            if is_shaded || graph.links(place).all(|link| self.is_jump(link.passage)) {
                let _ = write!(if is_shaded { &mut shaded } else { &mut corridors }, "M{}h0", self.at(place));
            }
            if let Some(gap) = self.gap(place) {
                let _ = write!(porches, "M{}L{}", self.at(place), gap.middle());
                let _ = write!(doors, "M{}L{}", self.at(place), gap.middle() + gap.normal());
            }
        }
        for (id, passage) in graph.passages().filter(|&(id, _)| !self.is_jump(id)) {
            let (from, to) = (self.at(passage.from), self.at(passage.to));
            let _ = write!(corridors, "M{from}L{to}");
            if let Some(bridge) = self.maze.bridge_over(id) {
                let (centre, along) = (self.at(bridge), (to - from).unit());
                let across = |middle: Point, half: f64| {
                    format!("M{}L{}", middle - along.rightwards() * half, middle + along.rightwards() * half)
                };
                for side in [-1.0, 1.0] {
                    rails += &across(centre + along * (side * LANE), CELL / 2.0);
                    shadows += &across(centre + along * (side * (LANE + 0.1 * CELL)), LANE - wall / 2.0);
                }
                if !self.figure.is_shaded(bridge) {
                    bridges += &across(centre, CELL / 2.0);
                }
            }
            let [from, to] = match [passage.from, passage.to].map(|place| self.figure.is_shaded(place)) {
                [true, true] => [from, to],
                [true, false] => [from, to + (from - to).unit() * (2.0 * LANE)],
                [false, true] => [to, from + (to - from).unit() * (2.0 * LANE)],
                [false, false] => continue,
            };
            let _ = write!(shaded, "M{from}L{to}");
        }
        let [outer, inner] = [wall, -wall].map(|more| rounded(2.0 * LANE + more));
        let canvas = &mut self.canvas;
        canvas.stroke(&corridors, INK, outer, SQUARE);
        canvas.stroke(&porches, INK, outer, BUTT);
        canvas.stroke(&corridors, "white", inner, SQUARE);
        canvas.stroke(&doors, "white", inner, BUTT);
        canvas.stroke(&shaded, SHADE, inner, SQUARE);
        canvas.stroke(&bridges, "white", inner, BUTT);
        self.lay(Canvas::heat);
        self.canvas.stroke(&shadows, crate::output::svg::FAINT, rounded(0.2 * CELL), BUTT);
        self.canvas.stroke(&rails, INK, wall, BUTT);
    }
}
