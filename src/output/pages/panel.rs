//! One item of a booklet in its room: a title, some text, and then a drawing, a table or more text.

use super::legibility::Measure;
use crate::base::budget::Halt;
use crate::base::point::Point;
use crate::output::drawing::words::{self, Strip};
use crate::output::drawing::{self, Brief, Destination, Drawing, LEAST_LETTERS};
use crate::output::footprint::{self, Form};
use crate::output::scene::{Lettering, Placement, Scene};
use crate::output::{Look, tabulated, text};
use crate::runtime::value::Value;
use crate::runtime::value::booklet::Entry;

/// A drawing with less than this share of the room's height goes on to the next page.
const LEAST_SHARE: f64 = 0.35;
/// A drawing that is mostly names is not enlarged past letters of this size.
const LARGEST_LETTERS: f64 = 22.0;

/// Of the type.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    pub title: f64,
    pub text: f64,
}

pub(super) struct Contents<'a> {
    title: String,
    text: &'a str,
    value: Option<&'a Value>,
    /// For an answer, the room that its question had.
    question_room: Option<Point>,
}

/// As much of an item as fits in one room.
#[derive(Default)]
pub(super) struct Panel {
    pub scene: Scene,
    /// Of its drawing.
    pub measure: Option<Measure>,
}

/// Fills rooms from the top, one after another.
struct Flow {
    room: Point,
    panels: Vec<Panel>,
    used: f64,
}

impl Sizes {
    pub const SMALLEST: Sizes = Sizes { title: LEAST_LETTERS + 1.0, text: LEAST_LETTERS };

    pub fn for_room(room: Point) -> Sizes {
        let side = room.x.min(1.2 * room.y);
        Sizes { title: (5.0 + side / 32.0).clamp(10.0, 20.0), text: (7.5 + side / 95.0).clamp(9.0, 12.0) }
    }
}

impl Panel {
    pub fn is_legible(&self) -> bool {
        self.measure.as_ref().is_none_or(Measure::is_legible)
    }
}

impl Flow {
    fn left(&self) -> f64 {
        self.room.y - self.used
    }

    fn begin_panel(&mut self) {
        self.panels.push(Panel::default());
        self.used = 0.0;
    }

    fn panel(&mut self) -> &mut Panel {
        self.panels.last_mut().expect("a flow begins with a panel")
    }

    /// Leaves space, except at the top.
    fn skip(&mut self, height: f64) {
        self.used += if self.used > 0.0 { height } else { 0.0 };
    }

    fn add(&mut self, strips: Vec<Strip>) {
        for Strip { scene, height } in strips {
            if height > self.left() + 0.01 && self.used > 0.0 && !scene.elements.is_empty() {
                self.begin_panel();
            }
            let top = Point::new(0.0, self.used);
            self.panel().scene.place(scene, Placement::at(top));
            self.used += height;
        }
    }
}

fn heading(entry: &Entry) -> String {
    match (entry.number, entry.page.title.as_str()) {
        (Some(number), "") => number.to_string(),
        (Some(number), title) => format!("{number}. {title}"),
        (None, title) => title.into(),
    }
}

/// Whether it is an answer that says there is none.
fn is_reason(value: &Value) -> bool {
    match value {
        Value::Walk(walk) => walk.outcome.is_err(),
        Value::Routes(routes) => routes.routes.is_empty(),
        Value::Seating(seating) => seating.outcome.is_err(),
        _ => false,
    }
}

fn as_sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

impl<'a> Contents<'a> {
    pub fn question(entry: &'a Entry) -> Contents<'a> {
        Contents {
            title: heading(entry),
            text: &entry.page.text,
            value: entry.page.value.as_ref(),
            question_room: None,
        }
    }

    pub fn answer(entry: &'a Entry, question_room: Point) -> Option<Contents<'a>> {
        let value = Some(entry.page.answer.as_ref()?);
        Some(Contents { title: heading(entry), text: "", value, question_room: Some(question_room) })
    }

    pub fn panels(&self, room: Point, sizes: Sizes, brief: Brief) -> Result<Vec<Panel>, Halt> {
        let style = self.value.and_then(Value::subject).map(|maze| &*maze.style);
        let brief = style.map_or(brief, |style| brief.with_style(style));
        let lettering = brief.lettering(sizes.text);
        let mut flow = Flow { room, panels: vec![Panel::default()], used: 0.0 };
        flow.add(words::centred(&self.title, &brief.lettering(sizes.title).bold(), room.x));
        flow.skip(0.5 * sizes.text);
        if !self.text.is_empty() {
            flow.add(words::paragraphs(self.text, &lettering, room.x));
            flow.skip(sizes.text);
        }
        if let Some(value) = self.value {
            let caption = style.and_then(|style| style.caption.as_deref()).filter(|_| self.question_room.is_none());
            let caption = words::paragraphs(caption.unwrap_or_default(), &lettering, room.x);
            self.add_value(&mut flow, value, &lettering, &caption, brief)?;
            flow.add(caption);
        }
        Ok(flow.panels)
    }

    /// It leaves room for a caption.
    fn add_value(
        &self,
        flow: &mut Flow,
        value: &Value,
        lettering: &Lettering,
        caption: &[Strip],
        brief: Brief,
    ) -> Result<(), Halt> {
        footprint::admit(value, if value.is_drawable() { Form::Text } else { Form::Fields }, brief.budget)?;
        let width = flow.room.x;
        let strips = if is_reason(value) {
            words::paragraphs(&as_sentence(&text::value(value, Look::PLAIN)), lettering, width)
        } else if let Some(strips) = table(value, lettering, width) {
            strips
        } else if self.add_drawing(flow, value, caption.iter().map(|strip| strip.height).sum(), brief)? {
            Vec::new()
        } else {
            words::paragraphs(&text::value(value, Look::PLAIN), lettering, width)
        };
        flow.add(strips);
        Ok(())
    }

    /// False for a value that has no drawing.
    fn add_drawing(&self, flow: &mut Flow, value: &Value, caption: f64, brief: Brief) -> Result<bool, Halt> {
        let caption = if caption > 0.0 { (caption + 6.0).min(LEAST_SHARE * flow.room.y) } else { 0.0 };
        let goes_on = flow.left() - caption < LEAST_SHARE * flow.room.y;
        let room = Point::new(flow.room.x, if goes_on { flow.room.y } else { flow.left() } - caption);
        let destination = Destination::Page { room, question_room: self.question_room.unwrap_or(flow.room) };
        let Some(drawing) = drawing::of(value, Brief { destination, ..brief })? else { return Ok(false) };
        if goes_on {
            flow.begin_panel();
        }
        let is_answer = self.question_room.is_some() || matches!(value, Value::Walk(_) | Value::Routes(_));
        let across = across(&drawing, room);
        let height = (drawing.extent().x * across.y).abs() + drawing.extent().y * across.x;
        // An answer keeps close under its number. A question stands a little above the middle, where the eye puts it.
        flow.used += (room.y - height) * if self.question_room.is_some() { 0.0 } else { 0.35 };
        let centre = Point::new(room.x / 2.0, flow.used + height / 2.0);
        flow.used += height + caption.min(6.0);
        let panel = flow.panel();
        panel.measure = Some(Measure::of(&drawing, across.length(), is_answer));
        put(&mut panel.scene, drawing, centre, across);
        Ok(true)
    }
}

/// In smaller type, if that saves wrapping.
fn table(value: &Value, lettering: &Lettering, room: f64) -> Option<Vec<Strip>> {
    let table = tabulated::of(value)?;
    let fitting = 0.99 * lettering.size * room / table.width(lettering);
    table.strips(&lettering.sized(fitting.clamp(LEAST_LETTERS, lettering.size)), room)
}

fn fitting(extent: Point, room: Point) -> f64 {
    (room.x / extent.x).min(room.y / extent.y)
}

/// What a step to the right in a drawing becomes when it fills its room. A wide one is turned on its side; but if it
/// has letters to be read, only when it would otherwise be too small.
fn across(drawing: &Drawing, room: Point) -> Point {
    const WIDE: f64 = 1.4;
    const WIDE_WITH_NAMES: f64 = 2.5;
    const WORTH_TURNING: f64 = 1.15;
    let extent = drawing.extent();
    let upright = fitting(extent, room);
    let turned = fitting(extent, Point::new(room.y, room.x));
    let is_read_upright = drawing.letters.is_some() && Measure::of(drawing, upright, false).is_legible();
    let names = drawing.letters.filter(|_| drawing.corridor.is_none());
    let wide = if names.is_some() { WIDE_WITH_NAMES } else { WIDE };
    if extent.x > wide * extent.y && turned > WORTH_TURNING * upright && !is_read_upright {
        return Point::new(0.0, -turned);
    }
    Point::new(names.map_or(upright, |letters| upright.min(LARGEST_LETTERS / letters)), 0.0)
}

fn put(scene: &mut Scene, drawing: Drawing, centre: Point, across: Point) {
    let middle = Placement { origin: Point::default(), across }.of(drawing.bounds[0].towards(drawing.bounds[1], 0.5));
    scene.place(drawing.scene, Placement { origin: centre - middle, across });
}

pub(super) fn title_page(title: &str, picture: Option<&Value>, room: Point, brief: Brief) -> Result<Scene, Halt> {
    let mut lettering = brief.lettering(room.x / 11.0).bold();
    let longest_word = title.split_whitespace().max_by(|a, b| lettering.width(a).total_cmp(&lettering.width(b)));
    lettering =
        lettering.sized(lettering.fitted(longest_word.unwrap_or_default(), 0.98 * room.x).size.max(LEAST_LETTERS));
    let height = |lettering: &Lettering| lettering.wrapped(title, room.x).len() as f64 * lettering.leading();
    while height(&lettering) > 0.35 * room.y && lettering.size > LEAST_LETTERS {
        lettering.size = (0.9 * lettering.size).max(LEAST_LETTERS);
    }
    let (lines, height) = words::stacked(words::centred(title, &lettering, room.x));
    let mut scene = Scene::default();
    scene.place(lines, Placement::at(Point::new(0.0, (0.22 * room.y - height / 2.0).max(0.0))));
    let small = Point::new(0.72 * room.x, 0.48 * room.y);
    let brief = Brief { destination: Destination::Page { room: small, question_room: small }, ..brief };
    if let Some(picture) = picture.filter(|picture| tabulated::of(picture).is_none())
        && let Some(drawing) = drawing::of(picture, brief)?
    {
        let across = Point::new(fitting(drawing.extent(), small), 0.0);
        put(&mut scene, drawing, Point::new(room.x / 2.0, 0.66 * room.y), across);
    }
    Ok(scene)
}
