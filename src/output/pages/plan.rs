//! The pages of a plan: the room, the guests from A to Z, a list for each table, and place cards.

use std::collections::BTreeMap;

use super::press::Press;
use crate::base::budget::Halt;
use crate::base::diagnostic::Diagnostic;
use crate::base::point::Point;
use crate::base::wording::counted;
use crate::model::party::{Guest, Party, Plan, Seat, Table};
use crate::output::drawing::{LEAST_LETTERS, room};
use crate::output::scene::{Align, Lettering, Path, Pen, Placement, Role, Scene};

const HEADING: f64 = 18.0;
/// What a heading takes from the top of a page.
const HEAD: f64 = 2.2 * HEADING;
const LETTERS: f64 = 10.0;
const LINE: f64 = 1.45 * LETTERS;
const COLUMN_GAP: f64 = 24.0;
/// When it is folded, a card is half as high.
const LEAST_CARD: Point = Point::new(220.0, 220.0);

pub(super) fn print(party: &Party, plan: &Plan, press: &mut Press) -> Result<(), Diagnostic> {
    let mut pages = Pages { party, plan, press };
    for sitting in 0..plan.len() {
        pages.room(sitting)?;
    }
    pages.alphabet()?;
    for sitting in 0..plan.len() {
        pages.tables(sitting)?;
    }
    pages.cards()
}

struct Pages<'a, 'p> {
    party: &'a Party,
    plan: &'a Plan,
    press: &'a mut Press<'p>,
}

/// One of a list, with something at each end.
struct Entry {
    left: String,
    right: String,
    is_heading: bool,
}

impl Entry {
    fn new(left: impl Into<String>, right: impl Into<String>) -> Entry {
        Entry { left: left.into(), right: right.into(), is_heading: false }
    }

    fn heading(left: impl Into<String>, right: impl Into<String>) -> Entry {
        Entry { is_heading: true, ..Entry::new(left, right) }
    }

    /// It is drawn below the origin. Gives its height too.
    fn drawn(&self, width: f64, lettering: &Lettering) -> (Scene, f64) {
        let mut scene = Scene::default();
        let bold = lettering.clone().bold();
        let own = if self.is_heading { &bold } else { lettering };
        let right_room = lettering.width(&self.right).min((width - LETTERS - own.width(&self.left)).max(0.45 * width));
        let columns = [
            (&self.left, Align::Left, width - right_room - LETTERS, own),
            (&self.right, Align::Right, right_room + 0.1, lettering),
        ];
        let mut most_lines = 1;
        for (text, align, room, lettering) in columns {
            for (index, line) in lettering.wrapped(text, room).iter().enumerate() {
                let at = Point::new(align.share() * width, 0.5 * LINE + index as f64 * 1.2 * LETTERS);
                scene.aligned_text(line, at, align, lettering, Role::Words);
                most_lines = most_lines.max(index + 1);
            }
        }
        let height = LINE + (most_lines - 1) as f64 * 1.2 * LETTERS;
        let (role, pen) = if self.is_heading { (Role::Wall, 0.75) } else { (Role::Faint, 0.25) };
        scene.rule(Point::new(0.0, height), Point::new(width, height), role, Pen::flush(pen));
        (scene, height)
    }
}

impl Pages<'_, '_> {
    fn headed(&self, words: &str, sitting: Option<usize>) -> Scene {
        let words = match sitting.filter(|_| self.plan.len() > 1) {
            Some(sitting) => format!("{words}, in sitting {}", sitting + 1),
            None => words.into(),
        };
        let mut scene = Scene::default();
        let lettering = self.press.brief.lettering(HEADING).bold().fitted(&words, self.press.room.x);
        scene.text(&words, Point::new(self.press.room.x, HEADING) * 0.5, &lettering, Role::Words);
        scene
    }

    fn print(&mut self, page: Scene) -> Result<(), Diagnostic> {
        self.press.print(vec![page], [1, 1], false)
    }

    /// On as few pages as keep the names legible.
    fn room(&mut self, sitting: usize) -> Result<(), Diagnostic> {
        const LARGEST: f64 = 1.5;
        let space = self.press.room - Point::new(0.0, HEAD);
        let mut left = room::tiles(self.party, &self.plan[sitting], self.press.brief).map_err(Halt::into_diagnostic)?;
        while !left.is_empty() {
            let sizes = Vec::from_iter(left.iter().take(100).map(|tile| tile.size));
            let is_legible =
                |&count: &usize| room::best_columns(&sizes[..count], space).1 * room::LETTERS >= LEAST_LETTERS;
            let most = (1..=sizes.len()).rev().find(is_legible).unwrap_or(1);
            let count = left.len().div_ceil(left.len().div_ceil(most));
            let (columns, scale) = room::best_columns(&sizes[..count], space);
            let scale = scale.min(LARGEST);
            let mut tables = Scene::default();
            room::lay_out(left.drain(..count).collect(), columns, Point::default(), &mut tables);
            let origin = Point::new((space.x - scale * room::extent(&sizes[..count], columns).x) / 2.0, HEAD);
            let mut page = self.headed("The room", Some(sitting));
            page.place(tables, Placement { origin, across: Point::new(scale, 0.0) });
            self.print(page)?;
        }
        Ok(())
    }

    /// Down one column and then the next. A block stays in one column if it can.
    fn flow(&mut self, heading: &str, sitting: Option<usize>, blocks: Vec<Vec<Entry>>) -> Result<(), Diagnostic> {
        const LEAST_WIDTH: f64 = 200.0;
        let room = self.press.room;
        let columns = (((room.x + COLUMN_GAP) / (LEAST_WIDTH + COLUMN_GAP)) as usize).max(1);
        let width = (room.x + COLUMN_GAP) / columns as f64 - COLUMN_GAP;
        let lettering = self.press.brief.lettering(LETTERS);
        let mut page = self.headed(heading, sitting);
        let (mut column, mut top) = (0, HEAD);
        for block in blocks {
            let entries = Vec::from_iter(block.iter().map(|entry| entry.drawn(width, &lettering)));
            let whole: f64 = entries.iter().map(|(_, height)| height).sum();
            let mut needed = if whole <= room.y - HEAD { whole } else { 3.0 * LINE };
            for (scene, height) in entries {
                if top + std::mem::take(&mut needed).max(height) > room.y && top > HEAD {
                    (column, top) = ((column + 1) % columns, HEAD);
                    if column == 0 {
                        let next = self.headed(heading, sitting);
                        self.print(std::mem::replace(&mut page, next))?;
                    }
                }
                page.place(scene, Placement::at(Point::new(column as f64 * (width + COLUMN_GAP), top)));
                top += height;
            }
            top += LINE;
        }
        self.print(page)
    }

    /// Their table; or with several sittings, the name of each.
    fn whereabouts(&self, guest: Guest) -> String {
        let table = |seats: &Vec<Seat>| &self.party.tables[seats[guest].table];
        match &self.plan[..] {
            [only] => table(only).title(),
            all => format!("Tables {}", Vec::from_iter(all.iter().map(|seats| &*table(seats).name)).join(" → ")),
        }
    }

    /// With several columns, a value alone could be mistaken for another column's.
    fn details(&self, guest: Guest) -> String {
        let columns = self.party.printed_columns();
        let detail = |&column: &usize| {
            let value = self.party.guests[guest].details.get(column).filter(|value| !value.is_empty())?;
            Some(if columns.len() > 1 {
                format!("{}: {value}", self.party.columns[column].replace('_', " "))
            } else {
                value.to_string()
            })
        };
        Vec::from_iter(columns.iter().filter_map(detail)).join("; ")
    }

    fn alphabet(&mut self) -> Result<(), Diagnostic> {
        let entry = |guest: Guest| {
            let name = self.party.name(guest);
            let surname = &self.party.guests[guest].surname;
            let first = name.strip_suffix(&**surname).filter(|first| !surname.is_empty() && !first.is_empty());
            Entry::new(
                first.map_or(name.into(), |first| format!("{surname}, {}", first.trim_end())),
                self.whereabouts(guest),
            )
        };
        let entries = self.party.alphabetical().into_iter().map(entry).collect();
        let heading =
            if self.plan.len() > 1 { "Guests from A to Z, and their tables in turn" } else { "Guests from A to Z" };
        self.flow(heading, None, vec![entries])
    }

    /// How many of some guests have each value in a column, whatever its case.
    fn tally(&self, column: usize, guests: impl Iterator<Item = Guest>) -> Vec<(&str, usize)> {
        let mut counts = BTreeMap::new();
        for value in guests.filter_map(|guest| self.party.guests[guest].details.get(column)).filter(|it| !it.is_empty())
        {
            counts.entry(value.to_lowercase()).or_insert((&**value, 0)).1 += 1;
        }
        counts.into_values().collect()
    }

    /// A column with a few values that come again and again, such as meals, has totals by table and for the room.
    fn tables(&mut self, sitting: usize) -> Result<(), Diagnostic> {
        const MOST_VALUES: usize = 12;
        let party = self.party;
        let in_all =
            party.printed_columns().into_iter().map(|column| (column, self.tally(column, 0..party.guests.len())));
        let in_all = Vec::from_iter(
            in_all.filter(|(_, counts)| counts.len() <= MOST_VALUES && counts.iter().any(|(_, count)| *count > 1)),
        );
        let block = |(table, chairs): (&Table, Vec<Option<Guest>>)| {
            let guests = || chairs.iter().flatten().copied();
            let heading = Entry::heading(table.title(), counted(guests().count(), "guest"));
            let entry = |(guest, chair): (&Option<Guest>, usize)| {
                guest.map(|guest| Entry::new(format!("{chair}. {}", party.name(guest)), self.details(guest)))
            };
            let totals = in_all.iter().map(|&(column, _)| {
                Vec::from_iter(self.tally(column, guests()).iter().map(|(value, count)| format!("{count} {value}")))
                    .join(", ")
            });
            let totals = totals.filter(|line| !line.is_empty()).map(|line| Entry::new("", line));
            [heading].into_iter().chain(chairs.iter().zip(1..).filter_map(entry)).chain(totals).collect()
        };
        let of_the_room = |(column, counts): &(usize, Vec<(&str, usize)>)| {
            let total: usize = counts.iter().map(|(_, count)| count).sum();
            let heading =
                Entry::heading(format!("In all: {}", party.columns[*column].replace('_', " ")), total.to_string());
            [heading]
                .into_iter()
                .chain(counts.iter().map(|(value, count)| Entry::new(*value, count.to_string())))
                .collect()
        };
        let tables = party.tables.iter().zip(party.occupants(&self.plan[sitting])).map(block);
        let blocks = tables.chain(in_all.iter().filter(|_| sitting == 0).map(of_the_room)).collect();
        self.flow("The tables", Some(sitting), blocks)
    }

    /// Half of a card, about its middle.
    fn face(&self, guest: Guest, size: Point) -> Scene {
        let brief = self.press.brief;
        let mut scene = Scene::default();
        let lines = [
            (self.party.name(guest).into(), -0.12, 19.0),
            (self.whereabouts(guest), 0.2, 10.0),
            (self.details(guest), 0.36, 8.0),
        ];
        for (text, down, letters) in lines.iter().filter(|(text, ..)| !text.is_empty()) {
            room::write(
                &mut scene,
                text,
                Point::new(0.0, down * size.y),
                Align::Middle,
                0.88 * size.x,
                &brief.lettering(*letters),
            );
        }
        scene
    }

    /// In the order of the first sitting's chairs. Each is cut out along the lines, and folded along the dashes.
    fn cards(&mut self) -> Result<(), Diagnostic> {
        let room = self.press.room;
        let [columns, rows] = [room.x / LEAST_CARD.x, room.y / LEAST_CARD.y].map(|fitting| (fitting as usize).max(1));
        let size = Point::new(room.x / columns as f64, room.y / rows as f64);
        let half = Point::new(size.x, size.y / 2.0);
        let guests = Vec::from_iter(self.party.occupants(&self.plan[0]).into_iter().flatten().flatten());
        for sheet in guests.chunks(columns * rows) {
            let mut page = Scene::default();
            for (index, &guest) in sheet.iter().enumerate() {
                let corner = Point::new((index % columns) as f64 * size.x, (index / columns) as f64 * size.y);
                let mut outline = Path::default();
                outline.rectangle([corner, corner + size]);
                page.stroke(outline, Role::Faint, Pen::square(0.4));
                page.rule(corner + Point::new(0.0, half.y), corner + half, Role::Faint, Pen::dashed(0.4));
                page.place(
                    self.face(guest, half),
                    Placement { origin: corner + half * 0.5, across: Point::new(-1.0, 0.0) },
                );
                page.place(self.face(guest, half), Placement::at(corner + half * 0.5 + Point::new(0.0, half.y)));
            }
            self.print(page)?;
        }
        Ok(())
    }
}
