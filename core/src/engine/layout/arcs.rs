//! The passages that cannot be straight: parallel ones fan out, and one from a place to itself is a loop.
//!
//! In a sketch with no crossing, an arc keeps to its share of the angle between its line and the next, and to less than
//! half of the gap to any other line. So no arcs cross either.

use std::f64::consts::{PI, TAU};

use rustc_hash::{FxHashMap, FxHashSet};

use super::sketch::{Line, Sketch};
use crate::base::budget::{Budget, Halt};
use crate::base::curve::Curve;
use crate::base::point::Point;
use crate::model::maze::{Graph, PassageId};

/// With more places than this, a passage that runs over one is not worth looking for.
const MOST_AVOIDED: usize = 400;
/// No fan is wider than this many gaps.
const WIDEST_FAN: f64 = 5.0;
/// Of the gap to another line, so much may be used.
const SHARE_OF_GAP: f64 = 0.45;

/// A passage that comes this near to a place seems to run over it.
pub(super) const TOUCHING: f64 = 0.12;

struct Bender<'a> {
    graph: &'a Graph,
    sketch: &'a Sketch,
    spread: f64,
    is_uncrossed: bool,
    /// The lines that stand for several passages, and the points that have loops.
    crowded: FxHashSet<Line>,
}

pub(super) fn bend(
    graph: &Graph,
    sketch: &Sketch,
    spread: f64,
    is_uncrossed: bool,
    budget: &Budget,
) -> Result<FxHashMap<PassageId, Curve>, Halt> {
    let line_of = |&id: &PassageId| {
        let passage = graph.passage(id);
        [passage.from.min(passage.to) as usize, passage.from.max(passage.to) as usize]
    };
    let mut ids = Vec::from_iter(graph.passage_ids());
    ids.sort_by_key(line_of);
    let bundles = || ids.chunk_by(|a, b| line_of(a) == line_of(b)).map(|bundle| (line_of(&bundle[0]), bundle));
    let crowded = bundles().filter(|(line, bundle)| bundle.len() > 1 || line[0] == line[1]).map(|(line, _)| line);
    let bender = Bender { graph, sketch, spread, is_uncrossed, crowded: crowded.collect() };
    let mut arcs = FxHashMap::default();
    let mut meter = budget.meter();
    for (line, bundle) in bundles() {
        let blocked = bender.point_in_the_way(line);
        if blocked.is_none() && !bender.crowded.contains(&line) {
            continue;
        }
        meter.tick(if is_uncrossed { sketch.lines.len() } else { 100 })?;
        let curves = if line[0] == line[1] {
            bender.loops(line[0], bundle.len())
        } else {
            bender.fan(line, bundle.len(), blocked)
        };
        for (&id, curve) in bundle.iter().zip(curves) {
            arcs.insert(id, if graph.passage(id).from as usize == line[0] { curve } else { curve.reversed() });
        }
    }
    Ok(arcs)
}

/// Clockwise, from 0 to a whole turn.
fn angle(from: Point, to: Point) -> f64 {
    libm::atan2(from.cross(to), from.dot(to)).rem_euclid(TAU)
}

impl Bender<'_> {
    fn point_in_the_way(&self, line: Line) -> Option<Point> {
        let ends = self.sketch.ends(line);
        let lies_on = |point: &Point| !ends.contains(point) && point.distance_to(ends) < TOUCHING;
        let is_sought = !self.is_uncrossed && self.sketch.points.len() <= MOST_AVOIDED;
        is_sought.then(|| self.sketch.points.iter().copied().find(lies_on))?
    }

    /// The other ends of the lines at a point, and the way to each.
    fn ways(&self, point: usize) -> impl Iterator<Item = (usize, Point)> {
        let others =
            self.graph.links(point as u32).map(|link| link.other as usize).filter(move |&other| other != point);
        others.map(move |other| (other, self.sketch.points[other] - self.sketch.points[point]))
    }

    /// How far an arc may stray from a line before it could meet one that shares no end with it.
    fn room(&self, line: Line) -> f64 {
        if !self.is_uncrossed {
            return f64::INFINITY;
        }
        let apart = self.sketch.lines_and_points().filter(|other| !other.iter().any(|end| line.contains(end)));
        SHARE_OF_GAP * apart.map(|other| self.sketch.gap(line, other)).fold(f64::INFINITY, f64::min)
    }

    /// The widest angle at which an arc may leave `from` for `to`, on the right of the line or else on its left.
    fn wedge(&self, from: usize, to: usize, is_right: bool) -> f64 {
        const WIDEST: f64 = 0.33 * PI;
        if !self.is_uncrossed {
            return WIDEST;
        }
        let own = self.sketch.points[to] - self.sketch.points[from];
        let has_loops = self.crowded.contains(&[from; 2]);
        let allowed = |(other, way): (usize, Point)| {
            let between = if is_right { angle(own, way) } else { angle(way, own) };
            match self.crowded.contains(&[from.min(other), from.max(other)]) {
                _ if has_loops => 0.3 * between,
                true => 0.42 * between,
                false => 0.7 * between,
            }
        };
        self.ways(from).filter(|&(other, _)| other != to).map(allowed).fold(WIDEST, f64::min)
    }

    fn fan(&self, line @ [from, to]: Line, count: usize, blocked: Option<Point>) -> Vec<Curve> {
        let [start, end] = self.sketch.ends(line);
        let room = self.room(line);
        let [left, right] = [false, true].map(|is_right| {
            let wedge = self.wedge(from, to, is_right).min(self.wedge(to, from, !is_right));
            (libm::tan(wedge) * (end - start).length() / 4.0).min(room)
        });
        let gaps = (count - 1) as f64;
        let width = (self.spread * gaps.min(WIDEST_FAN)).min(left + right);
        let first = (-width / 2.0).min(right - width).max(-left);
        let gap = width / gaps.max(1.0);
        let away = blocked.map_or(0.0, |point| if (end - start).cross(point - start) > 0.0 { -1.0 } else { 1.0 });
        let detour = match count {
            _ if count.is_multiple_of(2) => 0.0,
            1 => away * self.spread,
            _ => away * gap / 2.0,
        };
        (0..count).map(|index| Curve::bowed(start, end, first + gap * index as f64 + detour)).collect()
    }

    /// They lie one inside another, in the widest angle at the point.
    fn loops(&self, point: usize, count: usize) -> Vec<Curve> {
        const WIDEST: f64 = 0.2 * PI;
        let up = Point::round_the_clock(0.0);
        let mut bearings = Vec::from_iter(self.ways(point).map(|(_, way)| angle(up, way)));
        bearings.sort_by(f64::total_cmp);
        bearings.extend(bearings.first().map(|first| first + TAU));
        let widest = bearings.windows(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
        let [from, to] = widest.map_or([-PI, PI], |pair| [pair[0], pair[1]]);
        let half = (0.18 * (to - from)).min(WIDEST);
        let [leaving, arriving] = [-half, half].map(|aside| Point::round_the_clock((from.midpoint(to) + aside) / TAU));
        let reach = (self.spread * (2 + count) as f64 * 0.7).min(self.room([point; 2]));
        let at = self.sketch.points[point];
        let curve = |index: usize| {
            let length = reach / 0.75 * (index + 2) as f64 / (count + 1) as f64;
            Curve([at, at + leaving * length, at + arriving * length, at])
        };
        (0..count).map(curve).collect()
    }
}
