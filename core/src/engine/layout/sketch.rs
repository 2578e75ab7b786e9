//! Points, and straight lines between some of them.

use crate::base::budget::{Budget, Halt};
use crate::base::point::Point;
use crate::base::union_find::UnionFind;
use crate::model::maze::Graph;

/// The numbers of two points, the lower first.
pub(super) type Line = [usize; 2];

pub(super) struct Sketch {
    pub points: Vec<Point>,
    /// One for each pair of places with any passage between them.
    pub lines: Vec<Line>,
}

impl Sketch {
    pub fn new(graph: &Graph, points: Vec<Point>) -> Sketch {
        let ends = graph.passages().map(|(_, passage)| [passage.from as usize, passage.to as usize]);
        let mut lines = Vec::from_iter(ends.filter(|[a, b]| a != b).map(|[a, b]| [a.min(b), a.max(b)]));
        lines.sort_unstable();
        lines.dedup();
        Sketch { points, lines }
    }

    /// With more lines after its own, which join its pieces.
    pub fn in_one_piece(&self) -> Sketch {
        let mut pieces = UnionFind::new(self.points.len());
        for &[a, b] in &self.lines {
            pieces.merge(a as u32, b as u32);
        }
        let joins = (1..self.points.len()).filter(|&point| pieces.merge(point as u32 - 1, point as u32));
        let lines = self.lines.iter().copied().chain(joins.map(|point| [point - 1, point])).collect();
        Sketch { points: self.points.clone(), lines }
    }

    pub fn ends(&self, line: Line) -> [Point; 2] {
        line.map(|end| self.points[end])
    }

    /// The lines, and for each point a line of no length.
    pub fn lines_and_points(&self) -> impl Iterator<Item = Line> {
        self.lines.iter().copied().chain((0..self.points.len()).map(|point| [point; 2]))
    }

    pub fn cross(&self, one: Line, other: Line) -> bool {
        let straddles = |line: Line, ends: Line| {
            let [from, to] = self.ends(line);
            let [a, b] = self.ends(ends).map(|end| (to - from).cross(end - from));
            a * b < 0.0
        };
        !one.iter().any(|end| other.contains(end)) && straddles(one, other) && straddles(other, one)
    }

    /// How near two lines come, leaving aside a point that they share.
    pub fn gap(&self, one: Line, other: Line) -> f64 {
        let from_ends = |ends: Line, line: Line| {
            let apart = ends.into_iter().filter(|end| !line.contains(end));
            apart.map(|end| self.points[end].distance_to(self.ends(line))).fold(f64::INFINITY, f64::min)
        };
        if self.cross(one, other) { 0.0 } else { from_ends(one, other).min(from_ends(other, one)) }
    }

    /// The least gap, up to 1.
    pub fn clearance(&self, budget: &Budget) -> Result<f64, Halt> {
        let mut meter = budget.meter();
        let mut boxes = Vec::from_iter(self.lines_and_points().map(|line| (Point::bounds(self.ends(line)), line)));
        boxes.sort_by(|a, b| a.0[0].x.total_cmp(&b.0[0].x));
        let mut least = 1.0f64;
        for (index, &([low, high], line)) in boxes.iter().enumerate() {
            for &([other_low, other_high], other) in &boxes[index + 1..] {
                meter.tick(1)?;
                if other_low.x >= high.x + least || least == 0.0 {
                    break;
                }
                if other_low.y < high.y + least && low.y < other_high.y + least {
                    least = least.min(self.gap(line, other));
                }
            }
        }
        Ok(least)
    }
}
