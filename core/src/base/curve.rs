//! A cubic Bézier curve.

use super::point::Point;

/// Its beginning, the two points that steer it, and its end.
#[derive(Clone, Copy, Debug)]
pub struct Curve(pub [Point; 4]);

impl Curve {
    pub fn straight(from: Point, to: Point) -> Curve {
        Curve::bowed(from, to, 0.0)
    }

    /// Its middle lies so far to the right of the straight way.
    pub fn bowed(from: Point, to: Point, depth: f64) -> Curve {
        let third = (to - from) * (1.0 / 3.0);
        let aside = third.unit().rightwards() * (depth / 0.75);
        Curve([from, from + third + aside, to - third + aside, to])
    }

    /// It sets out towards `bend`, and arrives from there.
    pub fn through(from: Point, bend: Point, to: Point) -> Curve {
        Curve([from, from.towards(bend, 2.0 / 3.0), to.towards(bend, 2.0 / 3.0), to])
    }

    /// `t` goes from 0 at the beginning to 1 at the end.
    pub fn at(self, t: f64) -> Point {
        self.split(t)[0].0[3]
    }

    /// Of length 1.
    pub fn heading(self, t: f64) -> Point {
        (self.at(t + 0.005) - self.at(t - 0.005)).unit()
    }

    /// The parts before and after `t`.
    pub fn split(self, t: f64) -> [Curve; 2] {
        let [a, b, c, d] = self.0;
        let [near, between, far] = [a.towards(b, t), b.towards(c, t), c.towards(d, t)];
        let [before, after] = [near.towards(between, t), between.towards(far, t)];
        let point = before.towards(after, t);
        [Curve([a, near, before, point]), Curve([point, after, far, d])]
    }

    /// `from` is less than `to`.
    pub fn part(self, from: f64, to: f64) -> Curve {
        self.split(to)[0].split(from / to)[1]
    }

    pub fn reversed(self) -> Curve {
        let [a, b, c, d] = self.0;
        Curve([d, c, b, a])
    }

    pub fn map(self, moved: impl Fn(Point) -> Point) -> Curve {
        Curve(self.0.map(moved))
    }

    /// Points along it, with both its ends, that are about `gap` apart or less.
    pub fn points(self, gap: f64) -> impl Iterator<Item = Point> {
        let length: f64 = self.0.windows(2).map(|pair| (pair[1] - pair[0]).length()).sum();
        let steps = (length / gap).ceil().clamp(2.0, 2000.0) as u32;
        (0..=steps).map(move |step| self.at(f64::from(step) / f64::from(steps)))
    }

    /// Whether it strays from the straight way by less than `tolerance`.
    pub fn is_straight(self, tolerance: f64) -> bool {
        let [from, near, far, to] = self.0;
        near.distance_to([from, to]).max(far.distance_to([from, to])) < tolerance
    }
}
