//! A walk as a smooth line, which crosses each doorway squarely.

use super::walls::LANE;
use super::{CELL, Plan};
use crate::base::curve::Curve;
use crate::base::point::Point;
use crate::base::sets::set_of;
use crate::model::maze::style::Look;
use crate::model::maze::{PassageId, PlaceId, Walk};
use crate::output::drawing::layers::Stage;
use crate::output::scene::{Path, Pen, Role, Scene};

/// A point on the line, and the way that it runs there; or no way, if any will do.
#[derive(Clone, Copy)]
struct Door {
    at: Point,
    way: Point,
}

impl Door {
    fn free(at: Point) -> Door {
        Door { at, way: Point::default() }
    }
}

/// From one door to the next. It is an arc of a circle wherever one fits.
fn bend(from: Door, to: Door) -> Curve {
    let chord = to.at - from.at;
    let [leaving, arriving] = [from.way, to.way].map(|way| if way == Point::default() { chord.unit() } else { way });
    let cosine = leaving.dot(arriving);
    let turns_back = cosine < -0.99 && chord.length() < CELL / 2.0;
    let reach =
        if turns_back { 0.7 * CELL } else { chord.length() / (1.5 + 1.5 * cosine.midpoint(1.0).max(0.0).sqrt()) };
    Curve([from.at, from.at + leaving * reach, to.at - arriving * reach, to.at])
}

#[derive(Default)]
struct Trace {
    line: Path,
    arrows: Path,
}

impl Plan<'_> {
    /// Where a step leaves one cell, and where it enters the next.
    fn doors(&self, from: PlaceId, to: PlaceId, passage: PassageId) -> [Door; 2] {
        if let Some(stairs) = self.stairs(from, to) {
            return stairs.map(Door::free);
        }
        if let Some(side) = self.shape.side_towards(self.cell(from), self.cell(to)) {
            let edge = self.edges(from)[side];
            return [Door { at: edge.middle(), way: edge.normal() }; 2];
        }
        let [from, to] = [from, to].map(|place| self.at(place));
        let way = (to - from).unit();
        let reach =
            if self.maze.bridge_over(passage).is_some() { CELL - LANE - 1.6 * self.wall.min(4.0) } else { CELL / 2.0 };
        [from + way * reach, to - way * reach].map(|at| Door { at, way })
    }

    /// With no walls to keep clear of, it goes straight from the middle of one cell to that of the next.
    fn ruled_walk(&self, scene: &mut Scene, walk: &Walk) {
        let mut line = Path::default();
        for (from, &id) in walk.places(&self.maze.graph).zip(&walk.passages) {
            let to = self.maze.graph.passage(id).other_end(from);
            match self.stairs(from, to) {
                Some(_) => self.follow(id, &mut line),
                None => line.line(self.at(from), self.at(to)),
            }
        }
        // In black a way through is dashed, to tell it from the walls. A loop is what the solver draws.
        let role = if self.maze.asks_for_ends() { Role::Answer } else { Role::Track };
        scene.stroke(line, role, Pen::round(0.15 * CELL));
    }

    /// A walk that comes back on itself keeps to the right, so that each time shows.
    pub(super) fn walk(&self, scene: &mut Scene, walk: &Walk, is_woven: bool) {
        let graph = &self.maze.graph;
        let distinct = set_of(graph.place_count(), walk.places(graph)).count_ones(..);
        let is_simple = distinct >= walk.passages.len() && !self.figure.has_repeats();
        if is_simple && self.look != Look::Walls {
            return self.ruled_walk(scene, walk);
        }
        let room = if self.maze.geometry.is_blocks() { 1.0 } else { ((CELL - self.wall) / 18.0).min(1.0) };
        let width = (room * if is_simple { 5.0 } else { 2.5 }).max(0.1);
        let aside = match is_woven {
            _ if is_simple => 0.0,
            true => 2.3 * room,
            false => 3.6 * room,
        };
        // Between the ends of a maze that is printed to be solved, the way is plain.
        let has_arrows = !self.maze.geometry.is_shaped() || distinct <= walk.passages.len();
        let doors = |(pair, &id): (&[PlaceId], _)| {
            self.doors(pair[0], pair[1], id).map(|door| Door { at: door.at + door.way.rightwards() * aside, ..door })
        };
        let places: Vec<PlaceId> = walk.places(graph).collect();
        let steps: Vec<[Door; 2]> = places.windows(2).zip(&walk.passages).map(doors).collect();
        let class = |step: usize| usize::from(walk.passages.get(step).is_some_and(|&id| self.figure.times(id) > 1));
        let end = |place, is_end: bool, sense: f64| match self.gap(place).filter(|_| is_end) {
            Some(gap) => Door { at: gap.middle(), way: gap.normal() * sense },
            None => Door::free(self.at(place)),
        };
        let mut door = end(walk.first, true, -1.0);
        let mut traces = [Trace::default(), Trace::default()];
        for (step, &[leaving, entering]) in steps.iter().enumerate() {
            let curve = bend(door, leaving);
            let [before, own] = [step.saturating_sub(1), step].map(class);
            if before == own {
                traces[own].line.curve(curve);
            } else {
                let [first, second] = curve.split(0.5);
                traces[before].line.curve(first);
                traces[own].line.curve(second);
            }
            if leaving.way != Point::default() {
                if leaving.at != entering.at && self.maze.bridge_over(walk.passages[step]).is_none() {
                    traces[own].line.line(leaving.at, entering.at);
                }
                if has_arrows && (step % 4 == 1 || steps.len() == 1) {
                    traces[own].arrows.arrowhead(leaving.at, leaving.way, 1.4 * width);
                }
            }
            door = entering;
        }
        let last = places[steps.len()];
        let [_, goals] = self.figure.ends();
        traces[class(steps.len().saturating_sub(1))].line.curve(bend(door, end(last, goals.contains(&last), 1.0)));
        // A line that tunnels break up would be lost among dashes.
        let once = if is_woven { Role::Track } else { Role::Answer };
        for (trace, role) in traces.into_iter().zip([once, Role::Repeated]).rev() {
            scene.stroke(trace.line, role, Pen::round(width));
            scene.fill(trace.arrows, role);
        }
    }
}
