//! The pages of a PDF, in points: a booklet, or one drawing on a sheet.

mod legibility;
mod panel;
mod plan;
mod press;

use super::drawing::{self, Brief, Destination};
use super::scene::Scene;
use crate::base::budget::{Budget, Halt};
use crate::base::diagnostic::Diagnostic;
use crate::base::point::Point;
use crate::runtime::value::Value;
use crate::runtime::value::booklet::{Booklet, Entry, GRIDS, Grid, Page, Paper};
use crate::runtime::value::plan::PlanValue;
use legibility::Faults;
use panel::{Contents, Panel, Sizes};
use press::Press;

/// Takes each page as it is made, so that a long booklet is never held whole.
pub(super) type Printer<'a> = &'a mut dyn FnMut(&Scene, Paper) -> Result<(), Diagnostic>;

pub(super) struct Printed {
    pub title: Option<String>,
    pub warning: Option<Diagnostic>,
}

/// `None` for a value that has no drawing.
pub(super) fn print(value: &Value, printer: Printer, budget: &Budget) -> Result<Option<Printed>, Diagnostic> {
    let alone;
    let (booklet, title) = match value {
        Value::Booklet(booklet) => (&**booklet, booklet.title.clone()),
        _ if let Some(own) = sheet(value, budget).map_err(Halt::into_diagnostic)? => {
            alone = own;
            (&alone, alone.entries[0].page.title.clone())
        }
        _ => return Ok(None),
    };
    // One page by itself needs no number.
    let first = &booklet.entries[0];
    let is_numbered =
        booklet.entries.len() > 1 || plan_of(first).is_some() || first.number.is_some() || !booklet.footer.is_empty();
    let mut binder =
        Binder { booklet, press: Press::new(booklet, is_numbered, printer, budget)?, faults: Faults::default() };
    binder.title_page()?;
    binder.questions()?;
    binder.answers()?;
    Ok(Some(Printed { title: Some(title).filter(|title| !title.is_empty()), warning: binder.faults.warning() }))
}

/// A drawing or a `page` by itself. The paper lies on its side for a wide one.
fn sheet(value: &Value, budget: &Budget) -> Result<Option<Booklet>, Halt> {
    const WIDE: f64 = 1.25;
    let mut booklet = Booklet::default();
    let page = match value {
        Value::Page(page) => Page::clone(page),
        Value::Plan(_) => Page::of(value.clone()),
        _ => {
            let room = booklet.paper.size;
            let brief = Brief::new(Destination::Page { room, question_room: room }, budget);
            let Some(drawing) = drawing::of(value, brief)? else { return Ok(None) };
            if drawing.extent().x > WIDE * drawing.extent().y {
                booklet.paper.size = Point::new(room.y, room.x);
            }
            Page::of(value.clone())
        }
    };
    booklet.entries.push(Entry { number: None, page });
    Ok(Some(booklet))
}

/// A plan with no words of its own gets all its pages.
fn plan_of(Entry { page, .. }: &Entry) -> Option<&PlanValue> {
    let is_alone = page.title.is_empty() && page.text.is_empty() && page.answer.is_none();
    if let Some(Value::Plan(plan)) = &page.value { is_alone.then_some(plan) } else { None }
}

struct Binder<'a> {
    booklet: &'a Booklet,
    press: Press<'a>,
    faults: Faults,
}

impl Binder<'_> {
    /// The title over a small copy of the first drawing.
    fn title_page(&mut self) -> Result<(), Diagnostic> {
        if self.booklet.title.is_empty() {
            return Ok(());
        }
        let entries = &self.booklet.entries;
        let first = entries.iter().find(|entry| entry.number.is_some()).unwrap_or(&entries[0]);
        let scene =
            panel::title_page(&self.booklet.title, first.page.value.as_ref(), self.press.room, self.press.brief);
        self.press.print_unnumbered(scene.map_err(Halt::into_diagnostic)?)
    }

    fn questions(&mut self) -> Result<(), Diagnostic> {
        let grid = self.booklet.grid;
        let mut waiting = Vec::new();
        for entry in &self.booklet.entries {
            if let Some(value) = plan_of(entry) {
                self.print(std::mem::take(&mut waiting), grid, false)?;
                plan::print(&value.party, &value.found()?.plan, &mut self.press)?;
                continue;
            }
            let contents = Contents::question(entry);
            // Words that ask nothing open a section.
            let shares_page = grid != [1, 1] && (entry.number.is_some() || entry.page.value.is_some());
            match if shares_page { self.in_slot(&contents, grid, false)? } else { None } {
                Some(panel) => waiting.push(panel),
                None => {
                    self.print(std::mem::take(&mut waiting), grid, false)?;
                    self.print_alone(&contents, false)?;
                }
            }
            if waiting.len() == grid[0] * grid[1] {
                self.print(std::mem::take(&mut waiting), grid, false)?;
            }
        }
        self.print(waiting, grid, false)
    }

    fn answers(&mut self) -> Result<(), Diagnostic> {
        let question_room = self.press.slot(self.booklet.grid, false);
        let all =
            Vec::from_iter(self.booklet.entries.iter().filter_map(|entry| Contents::answer(entry, question_room)));
        let mut left = &all[..];
        while let Some(first) = left.first() {
            let done = match self.page_of_answers(left)? {
                Some((panels, grid)) => {
                    let count = panels.len();
                    self.print(panels, grid, true)?;
                    count
                }
                None => self.print_alone(first, true).map(|()| 1)?,
            };
            left = &left[done..];
        }
        Ok(())
    }

    /// As many of the next answers as were asked for, or else as stay legible. `None` if the first needs a whole page.
    fn page_of_answers(&self, left: &[Contents]) -> Result<Option<(Vec<Panel>, Grid)>, Diagnostic> {
        let asked = self.booklet.answers_grid;
        let mut best = None;
        for grid in GRIDS[1..].iter().copied().rev().filter(|&grid| asked.is_none_or(|asked| asked == grid)) {
            let slots = grid[0] * grid[1];
            // On the last page, fewer slots may still hold them all, and show them larger.
            if best.is_some() && slots < left.len() {
                break;
            }
            let mut panels = Vec::new();
            for contents in left.iter().take(slots) {
                match self.in_slot(contents, grid, true)? {
                    Some(panel) if asked.is_some() || panel.is_legible() => panels.push(panel),
                    _ => break,
                }
            }
            if panels.len() == slots.min(left.len()) || asked.is_some() && !panels.is_empty() {
                best = Some((panels, grid));
            }
        }
        Ok(best)
    }

    /// In smaller type if need be. `None` if it does not fit even so.
    fn in_slot(&self, contents: &Contents, grid: Grid, is_answer: bool) -> Result<Option<Panel>, Diagnostic> {
        let room = self.press.slot(grid, is_answer);
        for sizes in [Sizes::for_room(room), Sizes::SMALLEST] {
            let mut panels = contents.panels(room, sizes, self.press.brief).map_err(Halt::into_diagnostic)?;
            if panels.len() == 1 {
                return Ok(panels.pop());
            }
        }
        Ok(None)
    }

    /// On as many pages as it needs.
    fn print_alone(&mut self, contents: &Contents, is_answer: bool) -> Result<(), Diagnostic> {
        let room = self.press.slot([1, 1], is_answer);
        for panel in contents.panels(room, Sizes::for_room(room), self.press.brief).map_err(Halt::into_diagnostic)? {
            self.print(vec![panel], [1, 1], is_answer)?;
        }
        Ok(())
    }

    fn print(&mut self, panels: Vec<Panel>, grid: Grid, are_answers: bool) -> Result<(), Diagnostic> {
        if panels.is_empty() {
            return Ok(());
        }
        for measure in panels.iter().filter_map(|panel| panel.measure.as_ref()) {
            self.faults.note(measure, self.press.next_number(), self.booklet.paper.size, grid != [1, 1]);
        }
        self.press.print(panels.into_iter().map(|panel| panel.scene).collect(), grid, are_answers)
    }
}
