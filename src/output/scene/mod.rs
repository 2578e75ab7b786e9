//! A scene: typed elements, each with a role that a palette turns into ink. SVG, PNG and PDF are all made from it.

mod lettering;
mod palette;
mod path;
mod surface;

use std::sync::Arc;

pub(crate) use lettering::Lettering;
pub(crate) use palette::{HEAT_LEVELS, Paint, Palette, Role, lightness};
pub(crate) use path::{Path, Segment};
pub(crate) use surface::Surface;

use crate::base::point::Point;
use crate::model::maze::marks::Illustration;

#[derive(Default)]
pub(crate) struct Scene {
    /// From the back to the front.
    pub elements: Vec<Element>,
    pub palette: Palette,
}

pub(crate) enum Element {
    Fill { path: Path, role: Role },
    Line { path: Path, role: Role, pen: Pen },
    Disc { centre: Point, radius: f64, role: Role },
    Text { text: Text, role: Role },
    Image { image: Image, corners: [Point; 2] },
    Placed { scene: Scene, placement: Placement },
}

#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub width: f64,
    pub cap: Cap,
    /// The lengths of dashes and gaps in turn, in widths. With none, the role decides.
    pub dashes: &'static [f64],
    /// Whether each pixel is all ink or none.
    pub is_crisp: bool,
}

/// How a line ends. One with square ends has sharp corners too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cap {
    Round,
    Square,
    Flush,
}

/// One line of it.
pub(crate) struct Text {
    pub words: String,
    /// Half way up its capitals.
    pub at: Point,
    pub align: Align,
    pub lettering: Lettering,
}

/// Which part of a text is at its point.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Middle,
    Right,
}

pub(crate) enum Image {
    Illustration(Illustration),
    /// The file that a maze was read from. It lies at the origin, with a pixel to each unit, and is kept sharp.
    Scan(#[cfg_attr(not(feature = "images"), expect(dead_code))] Arc<[u8]>),
}

/// Where one scene lies in another.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub origin: Point,
    /// What a step of 1 to the right becomes.
    pub across: Point,
}

impl Pen {
    pub fn round(width: f64) -> Pen {
        Pen { width, cap: Cap::Round, dashes: &[], is_crisp: false }
    }

    pub fn square(width: f64) -> Pen {
        Pen { cap: Cap::Square, ..Pen::round(width) }
    }

    pub fn flush(width: f64) -> Pen {
        Pen { cap: Cap::Flush, ..Pen::round(width) }
    }

    pub fn dashed(width: f64) -> Pen {
        Pen { dashes: &[3.0, 2.0], ..Pen::flush(width) }
    }
}

impl Align {
    /// How much of a text's width lies to the left of its point.
    pub fn share(self) -> f64 {
        match self {
            Align::Left => 0.0,
            Align::Middle => 0.5,
            Align::Right => 1.0,
        }
    }
}

impl Text {
    pub fn baseline(&self) -> f64 {
        self.at.y + 0.36 * self.lettering.size
    }
}

impl Placement {
    pub fn at(origin: Point) -> Placement {
        Placement { origin, across: Point::new(1.0, 0.0) }
    }

    pub fn of(self, point: Point) -> Point {
        self.origin + self.across * point.x + self.across.rightwards() * point.y
    }

    /// In the order that SVG and PDF have.
    pub fn matrix(self) -> [f64; 6] {
        let Placement { origin, across } = self;
        [across.x, across.y, -across.y, across.x, origin.x, origin.y]
    }
}

/// The corners of a box.
pub(crate) fn around(centre: Point, half: Point) -> [Point; 2] {
    [centre - half, centre + half]
}

pub(crate) fn widened([low, high]: [Point; 2], margin: f64) -> [Point; 2] {
    [low - Point::both(margin), high + Point::both(margin)]
}

impl Element {
    pub fn bounds(&self) -> [Point; 2] {
        match self {
            Element::Fill { path, .. } => path.bounds(),
            Element::Line { path, pen, .. } => widened(path.bounds(), pen.width / 2.0),
            Element::Disc { centre, radius, .. } => around(*centre, Point::both(*radius)),
            Element::Text { text, .. } => {
                let half = text.lettering.half_size(&text.words);
                around(text.at + Point::new((1.0 - 2.0 * text.align.share()) * half.x, 0.0), half)
            }
            Element::Image { corners, .. } => *corners,
            Element::Placed { scene, placement } => {
                let [low, high] = scene.bounds();
                let corners = [low, Point::new(high.x, low.y), high, Point::new(low.x, high.y)];
                Point::bounds(corners.map(|corner| placement.of(corner)))
            }
        }
    }
}

impl Scene {
    pub fn bounds(&self) -> [Point; 2] {
        Point::bounds(self.elements.iter().flat_map(Element::bounds))
    }

    pub fn fill(&mut self, path: Path, role: Role) {
        if !path.is_empty() {
            self.elements.push(Element::Fill { path, role });
        }
    }

    pub fn stroke(&mut self, path: Path, role: Role, pen: Pen) {
        if !path.is_empty() {
            self.elements.push(Element::Line { path, role, pen });
        }
    }

    pub fn rule(&mut self, from: Point, to: Point, role: Role, pen: Pen) {
        let mut path = Path::default();
        path.line(from, to);
        self.stroke(path, role, pen);
    }

    pub fn rectangle(&mut self, corners: [Point; 2], role: Role) {
        let mut path = Path::default();
        path.rectangle(corners);
        self.fill(path, role);
    }

    pub fn disc(&mut self, centre: Point, radius: f64, role: Role) {
        self.elements.push(Element::Disc { centre, radius, role });
    }

    /// A disc with a line round it, which lies within the radius.
    pub fn rimmed_disc(&mut self, centre: Point, radius: f64, fill: Role, rim: Role) {
        self.disc(centre, radius, rim);
        self.disc(centre, radius - (0.13 * radius).min(2.0), fill);
    }

    pub fn aligned_text(&mut self, words: &str, at: Point, align: Align, lettering: &Lettering, role: Role) {
        if !words.trim().is_empty() {
            let text = Text { words: lettering::one_line(words), at, align, lettering: lettering.clone() };
            self.elements.push(Element::Text { text, role });
        }
    }

    pub fn text(&mut self, words: &str, centre: Point, lettering: &Lettering, role: Role) {
        self.aligned_text(words, centre, Align::Middle, lettering, role);
    }

    /// Text on a patch of paper, which hides the lines behind it.
    pub fn backed_text(&mut self, words: &str, centre: Point, lettering: &Lettering, role: Role) {
        let mut patch = Path::default();
        patch.pill(centre, lettering.half_size(words) + Point::new(0.2 * lettering.size, 0.0));
        self.fill(patch, Role::Paper);
        self.text(words, centre, lettering, role);
    }

    pub fn place(&mut self, scene: Scene, placement: Placement) {
        if !scene.elements.is_empty() {
            self.elements.push(Element::Placed { scene, placement });
        }
    }
}
