//! What is on each part of a drawing so far, so that words can be put where they hide least.

use rustc_hash::FxHashMap;

use crate::base::curve::Curve;
use crate::base::point::Point;
use crate::output::scene::around;

/// The side of the squares that things are counted in.
const GRAIN: f64 = 4.0;

/// What it costs to cover one square of a line.
pub(super) const LINE: i32 = 4;
/// The same for words, a place or an arrow.
const SIGN: i32 = 8;

#[derive(Default)]
pub(super) struct Crowd {
    costs: FxHashMap<[i32; 2], i32>,
}

fn square(point: Point) -> [i32; 2] {
    [point.x, point.y].map(|part| (part / GRAIN).floor() as i32)
}

fn squares(corners: [Point; 2]) -> impl Iterator<Item = [i32; 2]> {
    let [[left, top], [right, bottom]] = corners.map(square);
    (top..=bottom).flat_map(move |y| (left..=right).map(move |x| [x, y]))
}

impl Crowd {
    /// A negative cost takes it away again.
    pub fn add_curve(&mut self, curve: Curve, cost: i32) {
        let mut crossed = Vec::from_iter(curve.points(GRAIN / 2.0).map(square));
        crossed.dedup();
        for square in crossed {
            *self.costs.entry(square).or_default() += cost;
        }
    }

    pub fn add_sign(&mut self, centre: Point, half: Point) {
        for square in squares(around(centre, half)) {
            *self.costs.entry(square).or_default() += SIGN;
        }
    }

    /// Whether a sign that has been put here has anything behind it.
    pub fn is_shared(&self, centre: Point, half: Point) -> bool {
        squares(around(centre, half)).any(|square| self.costs.get(&square).is_some_and(|&cost| cost > SIGN))
    }

    fn cost(&self, centre: Point, half: Point) -> i32 {
        squares(around(centre, half)).filter_map(|square| self.costs.get(&square)).sum()
    }

    /// Puts a sign at the cheapest of some centres, each with a cost of its own. Of two alike, it takes the earlier.
    pub fn settle(&mut self, half: Point, choices: impl Iterator<Item = (Point, i32)>) -> Point {
        let padded = half + Point::both(1.0);
        let best = choices.min_by_key(|&(centre, own)| own + self.cost(centre, padded));
        let centre = best.map_or(Point::default(), |(centre, _)| centre);
        self.add_sign(centre, half);
        centre
    }
}

/// Centres for a box that stands beside a disc: above it, below, to either side, and then between those.
pub(super) fn beside(centre: Point, radius: f64, half: Point) -> impl Iterator<Item = (Point, i32)> {
    const SIXTEENTHS: [u8; 16] = [0, 8, 4, 12, 2, 14, 6, 10, 1, 15, 7, 9, 3, 13, 5, 11];
    let at = move |sixteenths: u8, gap: f64| {
        let way = Point::round_the_clock(f64::from(sixteenths) / 16.0);
        let [across, down] = [way.x, way.y].map(|part| (1.42 * part).clamp(-1.0, 1.0));
        centre + way * (radius + gap) + Point::new(across * half.x, down * half.y)
    };
    let rings = [(5.0, 0), (13.0, LINE)].into_iter();
    rings.flat_map(move |(gap, cost)| SIXTEENTHS.map(|sixteenths| (at(sixteenths, gap), cost)))
}
