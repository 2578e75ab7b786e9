//! The walls of hexagons, triangles, rings, floors and letters, and those of a woven maze.

use super::{CELL, Plan, follow};
use crate::base::budget::Halt;
use crate::base::point::Point;
use crate::model::maze::PlaceId;
use crate::output::drawing::layers::{self, Stage};
use crate::output::scene::{Cap, Path, Pen, Role, Scene};

/// Half the width of a woven corridor, to the middles of its walls.
pub(super) const LANE: f64 = 0.32 * CELL;

/// Letters are read by their outlines. So the walls inside them are light, and those between them lighter still.
#[derive(Clone, Copy)]
enum Weight {
    OfLink,
    InLetter,
    Usual,
    RoundLetter,
}

const WEIGHTS: [f64; 4] = [0.3, 0.6, 1.0, 1.5];

impl Plan<'_> {
    fn weight(&self, place: PlaceId, next: Option<PlaceId>) -> Weight {
        let Some(links) = &self.links else { return Weight::Usual };
        let is_in_letter = |place: PlaceId| !links[place as usize];
        match (is_in_letter(place), next.is_some_and(is_in_letter)) {
            (true, true) => Weight::InLetter,
            (false, false) => Weight::OfLink,
            _ => Weight::RoundLetter,
        }
    }

    pub(super) fn outlines(&self, scene: &mut Scene) -> Result<(), Halt> {
        let mut paths = WEIGHTS.map(|_| Path::default());
        let mut meter = self.brief.budget.meter();
        // A board of moves has no walls, but for the one round it.
        let has_walls = self.maze.has_walls() || self.maze.geometry.is_shaped();
        for place in self.maze.graph.places() {
            meter.tick(100)?;
            let sides = self.shape.sides(self.cell(place)).into_iter().zip(self.edges(place));
            for (number, (side, edge)) in sides.enumerate() {
                let next = side.beyond.and_then(|next| self.cells.place(next));
                // Of two cells, the earlier draws the wall between them.
                let is_wall = match next {
                    Some(next) => {
                        has_walls && next > place && self.maze.graph.links(place).all(|link| link.other != next)
                    }
                    None => self.gaps.get(&place) != Some(&number),
                };
                if is_wall {
                    follow(&mut paths[self.weight(place, next) as usize], edge);
                }
            }
        }
        let cap = if self.has_squares() { Cap::Square } else { Cap::Round };
        for (path, weight) in paths.into_iter().zip(WEIGHTS) {
            scene.stroke(path, self.wall_role(), Pen { cap, ..Pen::round((weight * self.wall).min(0.9 * CELL)) });
        }
        Ok(())
    }

    /// The corridors stand apart, so that one can be seen to pass under another: a broad dark line, and a white one on
    /// it.
    pub(super) fn woven(&self, scene: &mut Scene) {
        let graph = &self.maze.graph;
        let wall = 0.7 * self.wall;
        let [mut corridors, mut shaded, mut rails, mut shadows, mut bridges, mut porches, mut doors] =
            [(); 7].map(|()| Path::default());
        for place in graph.places() {
            let centre = self.at(place);
            if self.figure.is_shaded(place) {
                shaded.move_to(centre);
                shaded.line_to(centre);
            }
            if graph.links(place).all(|link| self.is_jump(link.passage)) {
                corridors.line(centre, centre);
            }
            if let Some(gap) = self.gap(place) {
                porches.line(centre, gap.middle());
                doors.line(centre, gap.middle() + gap.normal());
            }
        }
        for (id, passage) in graph.passages().filter(|&(id, _)| !self.is_jump(id)) {
            let [from, to] = [passage.from, passage.to].map(|place| self.at(place));
            corridors.line(from, to);
            if let Some(bridge) = self.maze.bridge_over(id) {
                let centre = self.at(bridge);
                let along = (to - from).unit();
                let across = |path: &mut Path, middle: Point, half: f64| {
                    path.line(middle - along.rightwards() * half, middle + along.rightwards() * half);
                };
                for side in [-1.0, 1.0] {
                    across(&mut rails, centre + along * (side * LANE), CELL / 2.0);
                    across(&mut shadows, centre + along * (side * (LANE + 0.1 * CELL)), LANE - wall / 2.0);
                }
                if !self.figure.is_shaded(bridge) {
                    across(&mut bridges, centre, CELL / 2.0);
                }
            }
            match [passage.from, passage.to].map(|place| self.figure.is_shaded(place)) {
                [true, true] => shaded.line(from, to),
                [true, false] => shaded.line(from, to + (from - to).unit() * (2.0 * LANE)),
                [false, true] => shaded.line(to, from + (to - from).unit() * (2.0 * LANE)),
                [false, false] => {}
            }
        }
        let [outer, inner] = [wall, -wall].map(|more| 2.0 * LANE + more);
        scene.stroke(corridors.clone(), self.wall_role(), Pen::square(outer));
        scene.stroke(porches, self.wall_role(), Pen::flush(outer));
        scene.stroke(corridors, Role::Paper, Pen::square(inner));
        scene.stroke(doors, Role::Paper, Pen::flush(inner));
        scene.stroke(shaded, Role::Shade, Pen::square(inner));
        scene.stroke(bridges, Role::Paper, Pen::flush(inner));
        scene.stroke(self.marked_shading(), Role::Shade, Pen::square(inner));
        layers::heat(scene, self.figure, self);
        scene.stroke(shadows, Role::Faint, Pen::flush(0.2 * CELL));
        scene.stroke(rails, self.wall_role(), Pen::flush(wall));
    }

    /// A dot for each mark that shades.
    fn marked_shading(&self) -> Path {
        let mut dots = Path::default();
        for centre in self.shaded_sites().filter_map(|site| self.site(site)) {
            dots.line(centre, centre);
        }
        dots
    }
}
