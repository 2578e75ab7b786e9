//! An outline of straight and curved pieces.

use crate::base::curve::Curve;
use crate::base::point::Point;

/// Its points are kept apart from what joins them, since a large maze has millions, and nearly all are straight.
#[derive(Clone, Default)]
pub(crate) struct Path {
    verbs: Vec<Verb>,
    points: Vec<Point>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verb {
    Move,
    Line,
    Curve,
    Close,
}

#[derive(Clone, Copy)]
pub(crate) enum Segment {
    Move(Point),
    /// From where, and to where.
    Line(Point, Point),
    Curve(Curve),
    Close,
}

/// A curve that strays less than this from the straight way is drawn straight.
const TOLERANCE: f64 = 0.05;

impl Path {
    pub fn is_empty(&self) -> bool {
        self.verbs.is_empty()
    }

    pub fn move_to(&mut self, to: Point) {
        self.verbs.push(Verb::Move);
        self.points.push(to);
    }

    pub fn line_to(&mut self, to: Point) {
        self.verbs.push(Verb::Line);
        self.points.push(to);
    }

    pub fn close(&mut self) {
        self.verbs.push(Verb::Close);
    }

    /// Lifts the pen, unless it is there already.
    fn begin_at(&mut self, from: Point) {
        let is_there = self.points.last().is_some_and(|&last| (last - from).dot(last - from) < 1e-6);
        if !is_there || self.verbs.last() == Some(&Verb::Close) {
            self.move_to(from);
        }
    }

    /// With no length, it is a dot as wide as the pen.
    pub fn line(&mut self, from: Point, to: Point) {
        self.begin_at(from);
        self.line_to(to);
    }

    pub fn curve(&mut self, curve: Curve) {
        let [from, near, far, to] = curve.0;
        if curve.is_straight(TOLERANCE) {
            return self.line(from, to);
        }
        self.begin_at(from);
        self.verbs.push(Verb::Curve);
        self.points.extend([near, far, to]);
    }

    /// Round a centre, by so many turns clockwise.
    pub fn arc(&mut self, centre: Point, from: Point, turns: f64) {
        let parts = (4.0 * turns.abs()).ceil().max(1.0);
        let turned = |spoke: Point, turns: f64| {
            let way = Point::round_the_clock(turns);
            spoke.rightwards() * way.x - spoke * way.y
        };
        // This makes the middle of each curve lie on the circle.
        let quarter = Point::round_the_clock(turns / parts / 4.0);
        let reach = 4.0 / 3.0 * quarter.x / -quarter.y;
        let mut spoke = from - centre;
        for _ in 0..parts as u32 {
            let next = turned(spoke, turns / parts);
            let points = [spoke, spoke + spoke.rightwards() * reach, next - next.rightwards() * reach, next];
            self.curve(Curve(points.map(|point| centre + point)));
            spoke = next;
        }
    }

    pub fn polygon(&mut self, corners: &[Point]) {
        self.move_to(corners[0]);
        for &corner in &corners[1..] {
            self.line_to(corner);
        }
        self.close();
    }

    pub fn rectangle(&mut self, [low, high]: [Point; 2]) {
        self.polygon(&[low, Point::new(high.x, low.y), high, Point::new(low.x, high.y)]);
    }

    /// A circle, or if it is wider than high, a rectangle with round ends.
    pub fn pill(&mut self, centre: Point, half: Point) {
        let aside = Point::new((half.x - half.y).max(0.0), 0.0);
        let down = Point::new(0.0, half.y);
        self.arc(centre + aside, centre + aside - down, 0.5);
        self.line_to(centre - aside + down);
        self.arc(centre - aside, centre - aside + down, 0.5);
        self.close();
    }

    pub fn arrowhead(&mut self, centre: Point, towards: Point, size: f64) {
        let along = towards.unit() * size;
        let across = along.rightwards() * 0.8;
        self.polygon(&[centre + along, centre - along + across, centre - along * 0.5, centre - along - across]);
    }

    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        let mut next = 0;
        self.verbs.iter().map(move |verb| {
            let own = next;
            let (segment, points) = match verb {
                Verb::Move => (Segment::Move(self.points[own]), 1),
                Verb::Line => (Segment::Line(self.points[own - 1], self.points[own]), 1),
                Verb::Curve => (Segment::Curve(Curve([0, 1, 2, 3].map(|index| self.points[own - 1 + index]))), 3),
                Verb::Close => (Segment::Close, 0),
            };
            next += points;
            segment
        })
    }

    pub fn bounds(&self) -> [Point; 2] {
        let on_it = |segment: Segment| match segment {
            Segment::Move(to) | Segment::Line(_, to) => Some([to; 2]),
            Segment::Curve(curve) => Some(Point::bounds([0.2, 0.35, 0.5, 0.65, 0.8, 1.0].map(|t| curve.at(t)))),
            Segment::Close => None,
        };
        Point::bounds(self.segments().filter_map(on_it).flatten())
    }
}
