//! Values as scenes: a maze with its walls, as a diagram or as a map; a board, a seating, a chart.

pub(super) mod bars;
pub(crate) mod board;
mod chequers;
mod diagram;
mod key;
mod layers;
pub(super) mod marks;
mod overlay;
mod pieces;
mod plan;
pub(crate) mod play;
pub(crate) mod room;
pub(super) mod seating;
pub(super) mod words;

pub(crate) use layers::Handles;

use super::figure::Figure;
use super::footprint::{self, Form};
use super::kinds;
use super::scene::{Lettering, Palette, Placement, Role, Scene, widened};
use crate::base::budget::{Budget, Halt};
use crate::base::point::Point;
use crate::model::maze::Geometry;
use crate::model::maze::style::{Font, Look, Style};
use crate::model::maze::walls::Walls;
use crate::runtime::value::Value;

/// The longer side of a PNG, in pixels: 300 to the inch across a page.
const PRINT_PIXELS: f64 = 2400.0;

/// The smallest letters on a page, in points.
pub(super) const LEAST_LETTERS: f64 = 8.0;

/// What a drawing is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Destination {
    Screen,
    /// A screen on which it is walked, and which needs its [`Handles`].
    Stage,
    /// A bare maze is then drawn so that a program can read it back, and the walls of a large one are a [`Stencil`].
    Pixels,
    /// In points.
    #[cfg_attr(not(feature = "images"), expect(dead_code))]
    Page {
        room: Point,
        /// That of its question, if it is an answer. The two must be laid out alike.
        question_room: Point,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Brief<'a> {
    pub destination: Destination,
    pub font: Option<&'a Font>,
    pub budget: &'a Budget,
}

pub(crate) struct Drawing {
    pub scene: Scene,
    /// The top left and bottom right corners.
    pub bounds: [Point; 2],
    /// Pixels to a unit.
    pub scale: f64,
    /// From one wall to the next, if it has walls.
    pub corridor: Option<f64>,
    /// The size of the smallest names, clues or numbers that must be read in it.
    pub letters: Option<f64>,
    /// Whether it lies on the image that its maze was read from.
    pub is_overlay: bool,
    pub stencil: Option<Stencil>,
    pub handles: Option<Handles>,
}

/// Walls between square cells that are left out of the elements, to be set pixel by pixel. They begin at the origin.
#[cfg_attr(not(feature = "images"), expect(dead_code))]
pub(crate) struct Stencil {
    pub walls: Walls,
    pub cell: f64,
    pub wall: f64,
    pub role: Role,
}

impl<'a> Brief<'a> {
    pub fn new(destination: Destination, budget: &'a Budget) -> Brief<'a> {
        Brief { destination, font: None, budget }
    }

    pub fn with_style(self, style: &'a Style) -> Brief<'a> {
        Brief { font: style.font.as_ref().or(self.font), ..self }
    }

    pub fn lettering(&self, size: f64) -> Lettering {
        Lettering { size, is_bold: false, font: self.font.cloned() }
    }

    /// For a drawing that is part of another.
    fn of_part(self) -> Brief<'a> {
        Brief { destination: Destination::Screen, ..self }
    }

    /// Width over height, of the room that it is to fill.
    fn shape(&self) -> f64 {
        match self.destination {
            Destination::Page { room, .. } => room.x / room.y,
            _ => 1.5,
        }
    }
}

impl Drawing {
    fn new(scene: Scene, bounds: [Point; 2], scale: f64) -> Drawing {
        Drawing { scene, bounds, scale, corridor: None, letters: None, is_overlay: false, stencil: None, handles: None }
    }

    /// All of a scene whose letters have about the size of those on a screen, and a margin.
    fn around(scene: Scene, brief: Brief) -> Drawing {
        const MARGIN: f64 = 14.0;
        const LARGEST_ON_SCREEN: f64 = 4000.0;
        let bounds = widened(scene.bounds(), MARGIN);
        let extent = bounds[1] - bounds[0];
        let longer = extent.x.max(extent.y);
        let on_screen = (LARGEST_ON_SCREEN / longer).min(1.25);
        let is_printed = brief.destination == Destination::Pixels;
        Drawing::new(scene, bounds, if is_printed { on_screen.max(PRINT_PIXELS / longer) } else { on_screen })
    }

    fn with_letters(self, size: f64) -> Drawing {
        Drawing { letters: Some(self.letters.map_or(size, |own| own.min(size))), ..self }
    }

    pub fn extent(&self) -> Point {
        self.bounds[1] - self.bounds[0]
    }

    /// In pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.extent().x, self.extent().y].map(|side| (side * self.scale).round().max(1.0) as u32)
    }

    /// Grows by whole pixels, so that sharp walls stay sharp.
    fn include(&mut self, [low, high]: [Point; 2]) {
        let beyond = |more: Point| {
            let [x, y] = [more.x, more.y].map(|side| (side.max(0.0) * self.scale).ceil() / self.scale);
            Point::new(x, y)
        };
        self.bounds = [self.bounds[0] - beyond(self.bounds[0] - low), self.bounds[1] + beyond(high - self.bounds[1])];
    }

    /// Adds strips, each this wide, in the middle under the drawing; or else over it.
    fn add(&mut self, strips: Vec<words::Strip>, width: f64, is_under: bool) {
        let [low, high] = self.bounds;
        let (scene, height) = words::stacked(strips);
        let corner = Point::new(low.x.midpoint(high.x) - width / 2.0, if is_under { high.y } else { low.y - height });
        self.scene.place(scene, Placement::at(corner));
        self.include([corner, corner + Point::new(width, height)]);
    }

    pub fn coloured(mut self, style: &Style) -> Drawing {
        self.scene.palette = Palette { wall: style.wall_colour, answer: style.route_colour, is_black: false };
        self
    }
}

/// With no title or caption. `None` for a value that has no drawing.
pub(crate) fn of(value: &Value, brief: Brief) -> Result<Option<Drawing>, Halt> {
    footprint::admit(value, Form::Text, brief.budget)?;
    let plain = Style::default();
    let style = value.subject().map_or(&plain, |maze| &maze.style);
    Ok(kinds::of(value).drawn(brief.with_style(style))?.map(|drawing| drawing.coloured(style)))
}

/// As a picture by itself, with the width, title and caption of its style.
pub(crate) fn alone(value: &Value, destination: Destination, budget: &Budget) -> Result<Option<Drawing>, Halt> {
    let brief = Brief::new(destination, budget);
    let Some(mut drawing) = of(value, brief)? else { return Ok(None) };
    let Some(style) = value.subject().map(|maze| &maze.style) else { return Ok(Some(drawing)) };
    let extent = drawing.extent();
    drawing.scale = style.width.map_or(drawing.scale, |width| f64::from(width) / extent.x);
    let size = extent.x.min(2.0 * extent.y).max(extent.x / 2.0) / 20.0;
    let lettering = brief.with_style(style).lettering(size);
    let width = 0.94 * extent.x;
    if let Some(title) = &style.title {
        let lines = words::centred(title, &lettering.clone().bold(), width);
        drawing.add([words::Strip::blank(0.5 * size)].into_iter().chain(lines).collect(), width, false);
    }
    if let Some(caption) = &style.caption {
        let lines = words::paragraphs(caption, &lettering.sized(0.65 * size), width);
        drawing.add(lines.into_iter().chain([words::Strip::blank(0.5 * size)]).collect(), width, true);
    }
    Ok(Some(drawing))
}

pub(crate) fn figure(figure: &Figure, brief: Brief) -> Result<Drawing, Halt> {
    let maze = figure.maze;
    let graph = &maze.graph;
    let look = figure.look();
    let steps = figure.taken().count();
    let has_walls = maze.has_walls() || maze.geometry.is_shaped();
    let cells = maze.cells().filter(|_| maze.places.written.is_empty());
    // A picture by itself is drawn afresh, since a body may have changed its walls; so is one to show its islands.
    let is_on_image = maze.tracing().is_some()
        || look.is_none() && !figure.is_bare() && !figure.shows_islands && figure.heat.is_none() && graph.is_lattice();
    if let Some((scan, cells)) = maze.scan().zip(cells).filter(|_| is_on_image) {
        brief.budget.reserve(60 * if figure.walk.is_some() { steps } else { graph.place_count() })?;
        return overlay::draw(figure, scan, cells, brief);
    }
    if let Some(cells) = cells {
        match look {
            Some(look @ (Look::Squares | Look::Dots | Look::Bare)) => return plan::draw(figure, cells, look, brief),
            None if has_walls && maze.is_numberlink() => return plan::draw(figure, cells, Look::Squares, brief),
            None | Some(Look::Walls) if has_walls => return plan::draw(figure, cells, Look::Walls, brief),
            _ => {}
        }
    }
    brief.budget.reserve(120 * steps + 500 * (graph.place_count() + graph.passage_count()))?;
    let is_board = matches!(maze.geometry, Geometry::Board | Geometry::Torus) && maze.coordinates.is_empty();
    if is_board && cells.is_some() && look.is_none() {
        return chequers::draw(figure, brief);
    }
    diagram::draw(figure, brief)
}
