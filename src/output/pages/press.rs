//! What every page has: its margins, its slots, its heading and its footer.

use super::Printer;
use super::panel::Sizes;
use crate::base::budget::{Budget, Halt};
use crate::base::diagnostic::Diagnostic;
use crate::base::point::Point;
use crate::output::drawing::{Brief, Destination};
use crate::output::scene::{Align, Lettering, Pen, Placement, Role, Scene};
use crate::runtime::value::booklet::{Booklet, Grid, Paper};

const FOOTER: f64 = 9.0;
/// Between two slots.
const GAP: f64 = 18.0;

pub(super) struct Press<'a> {
    pub brief: Brief<'a>,
    /// Inside the margins, and above the footer.
    pub room: Point,
    paper: Paper,
    is_black: bool,
    /// `None` on a sheet with no number.
    footer: Option<Vec<String>>,
    printed: usize,
    printer: Printer<'a>,
}

impl<'a> Press<'a> {
    pub fn new(
        booklet: &'a Booklet,
        is_numbered: bool,
        printer: Printer<'a>,
        budget: &'a Budget,
    ) -> Result<Press<'a>, Diagnostic> {
        let brief = Brief { font: booklet.font.as_ref(), ..Brief::new(Destination::Screen, budget) };
        let inside = booklet.paper.inside();
        let lettering = brief.lettering(FOOTER);
        let footer = is_numbered.then(|| lettering.wrapped(&booklet.footer, inside.x - 4.0 * FOOTER));
        let foot = footer.as_ref().map_or(0.0, |lines| (lines.len().max(1) as f64 + 0.9) * lettering.leading());
        if foot > inside.y / 3.0 {
            return Err(Diagnostic::bad_value(
                "the footer leaves no room on the page",
                "shorten it, or use larger paper",
            ));
        }
        let room = inside - Point::new(0.0, foot);
        Ok(Press { brief, room, paper: booklet.paper, is_black: booklet.is_black, footer, printed: 0, printer })
    }

    pub fn next_number(&self) -> usize {
        self.printed + 1
    }

    fn heading(&self) -> Lettering {
        self.brief.lettering(Sizes::for_room(self.room).title).bold()
    }

    /// What the heading takes from the top of a page of answers.
    fn head(&self, is_answer: bool) -> f64 {
        if is_answer { self.heading().leading() + GAP } else { 0.0 }
    }

    /// The room of each of so many columns and rows.
    pub fn slot(&self, [columns, rows]: Grid, is_answer: bool) -> Point {
        let width = (self.room.x + GAP) / columns as f64;
        let height = (self.room.y - self.head(is_answer) + GAP) / rows as f64;
        Point::new(width, height) - Point::both(GAP)
    }

    pub fn print(&mut self, panels: Vec<Scene>, grid: Grid, are_answers: bool) -> Result<(), Diagnostic> {
        let mut scene = Scene::default();
        if are_answers {
            let heading = self.heading();
            scene.text("Answers", Point::new(self.room.x, heading.leading()) * 0.5, &heading, Role::Words);
            let under = heading.leading() + 0.2 * GAP;
            scene.rule(Point::new(0.0, under), Point::new(self.room.x, under), Role::Wall, Pen::flush(0.75));
        }
        let pitch = self.slot(grid, are_answers) + Point::both(GAP);
        for (index, panel) in panels.into_iter().enumerate() {
            let left = (index % grid[0]) as f64 * pitch.x;
            let top = self.head(are_answers) + (index / grid[0]) as f64 * pitch.y;
            scene.place(panel, Placement::at(Point::new(left, top)));
        }
        self.add_footer(&mut scene);
        self.print_unnumbered(scene)
    }

    /// In a book with a gutter, the number is at the outer edge.
    fn add_footer(&self, scene: &mut Scene) {
        let Some(lines) = &self.footer else { return };
        let lettering = self.brief.lettering(FOOTER);
        let is_left_page = self.paper.gutter > 0.0 && self.next_number().is_multiple_of(2);
        let [outer, inner] = match is_left_page {
            _ if lines.is_empty() && self.paper.gutter == 0.0 => [Align::Middle; 2],
            true => [Align::Left, Align::Right],
            false => [Align::Right, Align::Left],
        };
        let mut put = |words: &str, align: Align, lines_above: usize| {
            let y = self.paper.inside().y - (lines_above as f64 + 0.5) * lettering.leading();
            scene.aligned_text(words, Point::new(align.share() * self.room.x, y), align, &lettering, Role::Words);
        };
        for (index, line) in lines.iter().enumerate() {
            put(line, inner, lines.len() - 1 - index);
        }
        put(&self.next_number().to_string(), outer, 0);
    }

    /// The first page is a right-hand one, so its gutter is on the left.
    pub fn print_unnumbered(&mut self, inside: Scene) -> Result<(), Diagnostic> {
        self.brief.budget.poll().map_err(Halt::into_diagnostic)?;
        let gutter = if self.printed.is_multiple_of(2) { self.paper.gutter } else { 0.0 };
        let mut page = Scene::default();
        page.palette.is_black = self.is_black;
        page.place(inside, Placement::at(Point::new(self.paper.margin + gutter, self.paper.margin)));
        self.printed += 1;
        (self.printer)(&page, self.paper)
    }
}
