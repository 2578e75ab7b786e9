//! Figures as SVG: a picture with its walls, or else a diagram of places and passages.

pub(super) mod bars;
pub(crate) mod board;
#[cfg(feature = "images")]
pub(super) mod booklet;
mod diagram;
mod drawing;
mod layers;
mod layout;
mod overlay;
mod plan;
pub(crate) mod seating;

use std::fmt::Write;
use std::sync::Arc;

use super::figure::Figure;
use super::harmless;
use crate::base::budget::{Budget, Halt};
use crate::base::point::{Point, rounded};

const INK: &str = "#1f2a30";
const ROUTE: &str = "#e8590c";
const REPEATED: &str = "#4dabf7";
const FAINT: &str = "#adb5bd";
const SHADE: &str = "#ced4da";
const START: &str = "#12b033";
const GOAL: &str = "#e81c1c";
const LETTERING: &str = "#1864d8";

pub(crate) use drawing::{Drawing, Stencil};

/// With `as_pixels`, a bare picture is drawn so that a program can read it back, and the walls of a large one are a
/// stencil.
pub(crate) fn draw(figure: &Figure, as_pixels: bool, budget: &Budget) -> Result<Drawing, Halt> {
    let (maze, graph) = (figure.maze, &figure.maze.graph);
    let steps = figure.walk.map_or(0, |walk| walk.passages.len());
    // A picture by itself is drawn afresh, since a body may have changed its walls; so is one to show its islands.
    let is_on_image = maze.tracing().is_some()
        || !figure.is_bare() && !figure.shows_islands && figure.heat.is_none() && graph.is_lattice();
    if let Some((scan, cells)) = maze.scan().zip(maze.cells()).filter(|_| is_on_image && maze.places.written.is_empty())
    {
        budget.reserve(40 * if figure.walk.is_some() { steps } else { graph.place_count() })?;
        return overlay::draw(figure, scan, cells, budget);
    }
    if (maze.has_walls() || maze.geometry.is_shaped())
        && maze.places.written.is_empty()
        && let Some(cells) = maze.cells()
    {
        return plan::draw(figure, cells, as_pixels, budget);
    }
    budget.reserve(120 * steps + 500 * (graph.place_count() + graph.passage_count()))?;
    diagram::draw(figure, budget)
}

/// The outline of an arrowhead about `centre`.
fn arrowhead(centre: Point, towards: Point, size: f64) -> String {
    let (along, across) = (towards.unit() * size, towards.unit().rightwards() * (0.8 * size));
    format!("M{}L{}L{}L{}Z", centre + along, centre - along + across, centre - along * 0.5, centre - along - across)
}

/// The elements of a drawing, from the back to the front.
#[derive(Default)]
struct Canvas(String);

impl Canvas {
    fn element(&mut self, element: std::fmt::Arguments) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.0, "{element}");
    }

    fn stroke(&mut self, path: &str, colour: &str, width: f64, more: &str) {
        if !path.is_empty() {
            self.element(format_args!(
                r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"{more}/>"#
            ));
        }
    }

    fn fill(&mut self, path: &str, colour: &str) {
        if !path.is_empty() {
            self.element(format_args!(r#"<path d="{path}" fill="{colour}"/>"#));
        }
    }

    /// A circle, or if it is wider than high, a rectangle with round ends.
    fn pill(&mut self, centre: Point, half: Point, fill: &str, outline: &str) {
        let [x, y, width, height, radius] =
            [centre.x - half.x, centre.y - half.y, 2.0 * half.x, 2.0 * half.y, half.y].map(rounded);
        self.element(format_args!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"{radius}\" \
             fill=\"{fill}\" stroke=\"{outline}\" stroke-width=\"1.5\"/>"
        ));
    }

    fn dot(&mut self, centre: Point, radius: f64, colour: &str) {
        self.pill(centre, Point { x: radius, y: radius }, colour, "none");
    }

    fn text(&mut self, centre: Point, size: f64, colour: &str, text: &str) {
        let text = harmless(text)
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;")
            .replace('"', "&quot;")
            .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
        let (x, y) = (rounded(centre.x), rounded(centre.y + 0.36 * size));
        self.element(format_args!(r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}">{text}</text>"#));
    }

    /// A line of text that is made smaller if it would be wider than `room`.
    fn caption(&mut self, centre: Point, size: f64, room: f64, text: &str) {
        let ems = |letter: char| {
            if "MWmw@%".contains(letter) || !letter.is_ascii() {
                1.0
            } else if letter.is_ascii_uppercase() {
                0.78
            } else {
                0.63
            }
        };
        let width: f64 = harmless(text).chars().map(ems).sum();
        self.text(centre, rounded(size.min(room / width)).max(0.1), INK, text);
    }

    fn paper(&mut self, corner: Point, far: Point) {
        self.fill(&format!("M{corner}H{}V{}H{}Z", rounded(far.x), rounded(far.y), rounded(corner.x)), "white");
    }

    /// Shows what lies between two corners, at `scale` pixels to a unit.
    fn finish(self, corner: Point, far_corner: Point, scale: f64) -> Drawing {
        Drawing { body: self.0, corner, extent: far_corner - corner, scale, backdrop: None, stencil: None }
    }

    /// As a clear sheet over an image of this size.
    fn over(self, image: Arc<[u8]>, size: Point, scale: f64) -> Drawing {
        Drawing { backdrop: Some(image), ..self.finish(Point::default(), size, scale) }
    }
}
