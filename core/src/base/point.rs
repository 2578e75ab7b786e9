//! A point on a page, or a step between two: `x` goes right and `y` down.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Point {
        Point { x, y }
    }

    /// As far to the right as down.
    pub const fn both(length: f64) -> Point {
        Point::new(length, length)
    }

    /// Of length 1, so many whole turns clockwise from straight up. It is the same on every machine.
    pub fn round_the_clock(turns: f64) -> Point {
        let (sine, cosine) = libm::sincos(turns * std::f64::consts::TAU);
        Point { x: sine, y: -cosine }
    }

    pub fn dot(self, other: Point) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive if `other` points to the right of this, as seen on the page.
    pub fn cross(self, other: Point) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The point that is some share of the way to another.
    pub fn towards(self, other: Point, share: f64) -> Point {
        self + (other - self) * share
    }

    /// How far along the line between two points the nearest point to this one is, from 0 to 1.
    pub fn share_along(self, [from, to]: [Point; 2]) -> f64 {
        let way = to - from;
        if from == to { 0.0 } else { ((self - from).dot(way) / way.dot(way)).clamp(0.0, 1.0) }
    }

    pub fn distance_to(self, line @ [from, to]: [Point; 2]) -> f64 {
        (self - from.towards(to, self.share_along(line))).length()
    }

    /// The top left and bottom right corners of a box that holds the points.
    pub fn bounds(points: impl IntoIterator<Item = Point>) -> [Point; 2] {
        let widened = |[low, high]: [Point; 2], [point, _]: [Point; 2]| {
            [Point::new(low.x.min(point.x), low.y.min(point.y)), Point::new(high.x.max(point.x), high.y.max(point.y))]
        };
        points.into_iter().map(|point| [point; 2]).reduce(widened).unwrap_or_default()
    }

    pub fn is_within(self, [low, high]: [Point; 2]) -> bool {
        (low.x..=high.x).contains(&self.x) && (low.y..=high.y).contains(&self.y)
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Of length 1; straight up if it has no direction.
    pub fn unit(self) -> Point {
        if self.length() > 1e-9 { self * self.length().recip() } else { Point { x: 0.0, y: -1.0 } }
    }

    /// A quarter turn to the right, as seen on the page.
    pub fn rightwards(self) -> Point {
        Point { x: -self.y, y: self.x }
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        Point { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        self + other * -1.0
    }
}

impl Mul<f64> for Point {
    type Output = Point;

    fn mul(self, factor: f64) -> Point {
        Point { x: self.x * factor, y: self.y * factor }
    }
}

/// As a pair of coordinates in a path.
impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} {}", rounded(self.x), rounded(self.y))
    }
}

pub fn rounded(value: f64) -> f64 {
    (value * 10.0).round() / 10.0 + 0.0
}
