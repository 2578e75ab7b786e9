//! What is drawn on the floor of a plan: shading, ruled lines, dots and stairs, and what its walls cannot show.

use super::{CELL, Plan, follow};
use crate::base::point::Point;
use crate::model::maze::cells::Cell;
use crate::model::maze::marks::{Sign, Site};
use crate::model::maze::shape::{Shape, Tiling};
use crate::model::maze::style::Look;
use crate::model::maze::walls::Walls;
use crate::model::maze::{PassageId, PlaceId};
use crate::output::drawing::Destination;
use crate::output::drawing::key::Swatch;
use crate::output::drawing::layers::{self, Stage};
use crate::output::scene::{Path, Pen, Role, Scene, around};

/// The size of the numbers on the stairs of an answer.
pub(super) const FLIGHT_NUMBERS: f64 = 0.55 * CELL;

/// How many floors to lay side by side, so that their cells are largest.
pub(super) fn abreast(shape: Shape, destination: Destination) -> u32 {
    let Destination::Page { question_room: room, .. } = destination else { return shape.floors_abreast() };
    let floors = shape.floor_count();
    let extent = shape.floor().extent;
    let scale = |abreast: u32| {
        let last = Point::new(shape.floor_corner(abreast - 1, abreast).x, shape.floor_corner(floors - 1, abreast).y);
        (room.x / (last.x + f64::from(extent.columns))).min(room.y / (last.y + f64::from(extent.rows + 3)))
    };
    (1..=floors).max_by(|&a, &b| scale(a).total_cmp(&scale(b))).unwrap_or(1)
}

impl Plan<'_> {
    /// All that lies under the walls.
    pub(super) fn ground(&self, scene: &mut Scene, walls: Option<&Walls>) {
        let places = || self.maze.graph.places();
        if let Some(links) = &self.links {
            scene.fill(self.floor_of(places().filter(|&place| !links[place as usize])), Role::Tint);
        }
        scene.fill(self.shading(walls), Role::Shade);
        layers::heat(scene, self.figure, self);
        if self.look == Look::Squares {
            scene.stroke(self.floor_of(places()), Role::Faint, Pen::round(0.03 * CELL));
        }
    }

    fn floor_of(&self, places: impl Iterator<Item = PlaceId>) -> Path {
        let mut path = Path::default();
        for place in places {
            self.add_floor(&mut path, place);
        }
        path
    }

    fn add_floor(&self, path: &mut Path, place: PlaceId) {
        for edge in self.edges(place) {
            follow(path, edge);
        }
        path.close();
    }

    pub(super) fn shaded_sites(&self) -> impl Iterator<Item = Site> {
        self.marks.all.iter().filter(|(mark, _)| mark.sign == Sign::Shaded).map(|&(_, site)| site)
    }

    fn shading(&self, walls: Option<&Walls>) -> Path {
        let by_shade = self.figure.unshaded.iter().flat_map(|unshaded| unshaded.zeroes());
        let blocks = walls.filter(|walls| !walls.has_posts && self.look == Look::Walls);
        let mut path = Path::default();
        for site in by_shade.map(|place| Site::Place(place as PlaceId)).chain(self.shaded_sites()) {
            match (site, blocks) {
                (Site::Place(place), Some(blocks)) => {
                    // The shade reaches under the walls' lines.
                    let reach = |next: Cell| if blocks.is_wall(next) { CELL } else { CELL / 2.0 };
                    let [up, right, down, left] = self.cell(place).neighbours().map(reach);
                    path.rectangle([self.at(place) - Point::new(left, up), self.at(place) + Point::new(right, down)]);
                }
                (Site::Place(place), None) => self.add_floor(&mut path, place),
                _ if let Some(centre) = self.site(site) => path.rectangle(around(centre, Point::both(CELL / 2.0))),
                _ => {}
            }
        }
        path
    }

    pub(super) fn dots(&self, scene: &mut Scene) {
        let mut dots = Path::default();
        for place in self.maze.graph.places().filter(|&place| !self.marks.takes(place)) {
            dots.line(self.at(place), self.at(place));
        }
        scene.stroke(dots, Role::Wall, Pen::round(0.17 * CELL));
    }

    /// The signs at the two ends of a flight, if stairs lead from one place to the other.
    pub(super) fn stairs(&self, from: PlaceId, to: PlaceId) -> Option<[Point; 2]> {
        let Tiling::Floors { rows } = self.shape.tiling else { return None };
        let [a, b] = [from, to].map(|place| self.cell(place));
        let up = Point::new(0.19, -0.19) * if a < b { CELL } else { -CELL };
        (a.column == b.column && a.row.abs_diff(b.row) == rows).then(|| [self.at(from) + up, self.at(to) - up])
    }

    /// Whether no open wall stands for a passage.
    pub(super) fn is_jump(&self, id: PassageId) -> bool {
        let passage = self.maze.graph.passage(id);
        let geometry = &self.maze.geometry;
        let [from, to] = [passage.from, passage.to].map(|place| self.cell(place));
        let is_diagonal = geometry.has_diagonals() && !geometry.is_shaped() && from.around().contains(&to);
        self.shape.side_towards(from, to).is_none() && !is_diagonal && self.maze.bridge_over(id).is_none()
    }

    /// What a body has changed that walls cannot show: passages that jump or go one way, and fences between blocks.
    pub(super) fn oddities(&self, scene: &mut Scene) {
        let graph = &self.maze.graph;
        if graph.is_lattice() || matches!(self.look, Look::Dots | Look::Bare) {
            return;
        }
        let [mut jumps, mut arrows, mut fences] = [(); 3].map(|()| Path::default());
        for (id, passage) in graph.passages().filter(|&(id, passage)| passage.one_way || self.is_jump(id)) {
            let [from, to] = [passage.from, passage.to].map(|place| self.at(place));
            if self.look == Look::Walls && self.is_jump(id) {
                jumps.line(from, to);
            }
            if passage.one_way {
                arrows.arrowhead((from + to) * 0.5, to - from, 5.0);
            }
        }
        for place in graph.places().filter(|_| self.maze.geometry.is_blocks()) {
            let onward = self.shape.onward(self.cell(place)).into_iter().filter_map(|next| self.cells.place(next));
            for next in onward.filter(|&next| graph.links(place).all(|link| link.other != next)) {
                let middle = (self.at(place) + self.at(next)) * 0.5;
                let across = (self.at(next) - self.at(place)).rightwards() * 0.5;
                fences.line(middle - across, middle + across);
            }
        }
        scene.stroke(jumps, Role::Faint, Pen::dashed(2.0));
        scene.fill(arrows, Role::Faint);
        scene.stroke(fences, Role::Wall, Pen::round(3.0));
    }

    /// Names the floors, and marks stairs up with a full triangle and stairs down with an empty one.
    /// Gives the key to those.
    pub(super) fn floors(&self, scene: &mut Scene) -> Vec<(Swatch, String)> {
        let Tiling::Floors { .. } = self.shape.tiling else { return Vec::new() };
        let triangle = |centre: Point, sense: f64| {
            [(0.0, -3.2), (3.4, 2.8), (-3.4, 2.8)].map(|(x, y)| centre + Point::new(x, y) * sense)
        };
        let mut up = Path::default();
        let mut down = Path::default();
        for (_, passage) in self.maze.graph.passages() {
            if let Some([foot, head]) = self.stairs(passage.from.min(passage.to), passage.from.max(passage.to)) {
                up.polygon(&triangle(foot, 1.0));
                down.polygon(&triangle(head, -1.0));
            }
        }
        for (path, fill) in [(up, self.wall_role()), (down, Role::Paper)] {
            scene.fill(path.clone(), fill);
            scene.stroke(path, self.wall_role(), Pen::round(1.0));
        }
        let width = f64::from(self.shape.extent.columns) * CELL;
        // Above a narrow floor, the name must clear the arrow.
        let rise = if width < 6.0 * CELL { 1.7 } else { 0.8 } * CELL;
        for floor in 0..self.shape.floor_count() {
            let above = self.shape.floor_corner(floor, self.abreast) * CELL + Point::new(width / 2.0, -rise);
            let name = format!("Floor {}", floor + 1);
            scene.text(&name, above, &self.brief.lettering(0.7 * CELL).fitted(&name, width + CELL), Role::Words);
        }
        let key = ["▲ stairs up to the next floor", "▽ stairs down"].map(|words| (Swatch::None, words.to_owned()));
        if self.figure.walk.is_none() { key.into() } else { Vec::new() }
    }

    /// Where an answer leaves one floor and comes to the next, the two cells have one number. False if none has.
    pub(super) fn number_flights(&self, scene: &mut Scene) -> bool {
        const MOST_NUMBERED: usize = 99;
        let Some(walk) = self.figure.walk.filter(|_| self.shape.floor_count() > 1) else { return false };
        let places = Vec::from_iter(walk.places(&self.maze.graph));
        // Several flights straight up are one climb.
        let climbs = places.chunk_by(|&from, &to| self.stairs(from, to).is_some()).filter(|climb| climb.len() > 1);
        let climbs = Vec::from_iter(climbs);
        if climbs.is_empty() || climbs.len() > MOST_NUMBERED || self.figure.has_repeats() {
            return false;
        }
        for (climb, number) in climbs.into_iter().zip(1..) {
            for place in [climb[0], climb[climb.len() - 1]] {
                layers::token(
                    scene,
                    self.at(place),
                    0.42 * CELL,
                    Role::Answer,
                    &format!("{number}"),
                    &self.brief.lettering(1.0),
                );
            }
        }
        true
    }
}
