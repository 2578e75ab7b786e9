//! The room of a plan: each table, with every name at its chair.

use super::{Brief, Drawing};
use crate::base::budget::Halt;
use crate::base::point::Point;
use crate::model::party::{Guest, Party, Seat, Table};
use crate::output::scene::{Align, Lettering, Path, Pen, Placement, Role, Scene, around};
use crate::runtime::value::plan::PlanValue;

pub(in crate::output) const LETTERS: f64 = 11.0;
const CHAIR_RADIUS: f64 = 8.0;
/// A longer name takes two lines, and then smaller letters.
const NAME_ROOM: f64 = 100.0;
/// From one name to the next below it.
const NAME_PITCH: f64 = 26.0;
const GAP: Point = Point::new(16.0, 22.0);

/// One table, about its middle.
pub(in crate::output) struct Tile {
    scene: Scene,
    pub size: Point,
    /// The middle of the table and of each chair, from the top left corner.
    middle: Point,
    chairs: Vec<Point>,
}

/// Where things are in a room, for somebody who points at them.
#[derive(Default)]
pub(crate) struct Spots {
    pub tables: Vec<[Point; 2]>,
    pub chairs: Vec<(Seat, Point)>,
}

/// Each sitting lies below the one before.
pub(in crate::output) fn draw(value: &PlanValue, brief: Brief) -> Result<Drawing, Halt> {
    with_spots(value, brief.shape(), brief).map(|(drawing, _)| drawing)
}

/// `shape` is the width over the height that it should have. The spots are those of the first sitting.
pub(crate) fn with_spots(value: &PlanValue, shape: f64, brief: Brief) -> Result<(Drawing, Spots), Halt> {
    let mut scene = Scene::default();
    let mut first = None;
    let mut top = 0.0;
    for (seats, sitting) in value.outcome.iter().flat_map(|found| &found.plan).zip(1..) {
        let tiles = tiles(&value.party, seats, brief)?;
        if value.party.sittings > 1 {
            let heading = brief.lettering(2.0 * LETTERS).bold();
            scene.aligned_text(
                &format!("Sitting {sitting}"),
                Point::new(0.0, top - 2.5 * LETTERS),
                Align::Left,
                &heading,
                Role::Words,
            );
        }
        let sizes = Vec::from_iter(tiles.iter().map(|tile| tile.size));
        let (columns, _) = best_columns(&sizes, Point::new(shape * value.party.sittings as f64, 1.0));
        let spots = lay_out(tiles, columns, Point::new(0.0, top), &mut scene);
        top += extent(&sizes, columns).y + 6.0 * LETTERS;
        first.get_or_insert(spots);
    }
    if scene.elements.is_empty() {
        scene.text(&value.to_string(), Point::default(), &brief.lettering(LETTERS), Role::Words);
    }
    Ok((Drawing::around(scene, brief).with_letters(LETTERS), first.unwrap_or_default()))
}

/// Of tiles in rows. Each row is as wide as it needs to be.
pub(in crate::output) fn extent(sizes: &[Point], columns: usize) -> Point {
    let rows = sizes.chunks(columns).map(of_a_row);
    rows.fold(Point::new(0.0, -GAP.y), |all, row| Point::new(all.x.max(row.x), all.y + GAP.y + row.y))
}

fn of_a_row(sizes: &[Point]) -> Point {
    sizes.iter().fold(Point::new(-GAP.x, 0.0), |all, size| Point::new(all.x + GAP.x + size.x, all.y.max(size.y)))
}

/// The number to a row at which the tiles can be largest in some room, and that scale.
pub(in crate::output) fn best_columns(sizes: &[Point], room: Point) -> (usize, f64) {
    let scale = |columns| {
        let extent = extent(sizes, columns);
        (columns, (room.x / extent.x).min(room.y / extent.y))
    };
    let most = sizes.len().min(4 * sizes.len().isqrt() + 8);
    (1..=most).map(scale).max_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or((1, 1.0))
}

/// Each row is in the middle. Gives where everything has gone.
pub(in crate::output) fn lay_out(tiles: Vec<Tile>, columns: usize, corner: Point, scene: &mut Scene) -> Spots {
    let sizes = Vec::from_iter(tiles.iter().map(|tile| tile.size));
    let width = extent(&sizes, columns).x;
    let mut spots = Spots::default();
    let mut tiles = tiles.into_iter().enumerate();
    let mut top = corner.y;
    for row in sizes.chunks(columns) {
        let whole = of_a_row(row);
        let mut left = corner.x + (width - whole.x) / 2.0;
        for (table, tile) in tiles.by_ref().take(row.len()) {
            let own = Point::new(left, top + (whole.y - tile.size.y) / 2.0);
            spots.tables.push([own, own + tile.size]);
            spots.chairs.extend(tile.chairs.iter().enumerate().map(|(chair, &at)| (Seat { table, chair }, own + at)));
            scene.place(tile.scene, Placement::at(own + tile.middle));
            left += tile.size.x + GAP.x;
        }
        top += whole.y + GAP.y;
    }
    spots
}

pub(in crate::output) fn tiles(party: &Party, seats: &[Seat], brief: Brief) -> Result<Vec<Tile>, Halt> {
    brief.budget.reserve(1500 * party.chairs())?;
    let lettering = brief.lettering(LETTERS);
    let widest = party.guests.keys().map(|name| lettering.width(name)).fold(0.0, f64::max).min(NAME_ROOM);
    let mut meter = brief.budget.meter();
    let tile = |(table, guests): (&Table, Vec<Option<Guest>>)| {
        meter.tick(300 * table.seats)?;
        Ok(tile(party, table, &guests, widest, &lettering))
    };
    party.tables.iter().zip(party.occupants(seats)).map(tile).collect()
}

/// At most two lines, in letters as large as will fit.
pub(in crate::output) fn in_two_lines(text: &str, room: f64, lettering: &Lettering) -> (Vec<String>, Lettering) {
    let breaks =
        text.match_indices([' ', '-']).map(|(at, gap)| [text[..at + gap.len()].trim_end(), &text[at + gap.len()..]]);
    let wider = |[first, second]: &[&str; 2]| lettering.width(first).max(lettering.width(second));
    let best =
        breaks.take(50).filter(|lines| !lines.contains(&"")).min_by(|one, other| wider(one).total_cmp(&wider(other)));
    let lines = best.filter(|_| lettering.width(text) > room).map_or(vec![text], Vec::from);
    // Two lines must stand closer to each other than to the next name.
    let largest = lettering.sized(lettering.size * if lines.len() > 1 { 0.92 } else { 1.0 });
    let fitted = lines.iter().fold(largest, |lettering, line| lettering.fitted(line, room));
    (lines.into_iter().map(String::from).collect(), fitted)
}

/// The lines are centred on `at` from top to bottom.
pub(in crate::output) fn write(
    scene: &mut Scene,
    text: &str,
    at: Point,
    align: Align,
    room: f64,
    lettering: &Lettering,
) {
    let (lines, lettering) = in_two_lines(text, room, lettering);
    for (index, line) in lines.iter().enumerate() {
        let down = (index as f64 - (lines.len() - 1) as f64 / 2.0) * 1.04 * lettering.size;
        scene.aligned_text(line, at + Point::new(0.0, down), align, &lettering, Role::Words);
    }
}

/// A round table has its chairs clockwise from the top, and the names in a column on each side. A bench stands on end.
fn tile(party: &Party, table: &Table, guests: &[Option<Guest>], name_room: f64, lettering: &Lettering) -> Tile {
    let mut scene = Scene::default();
    let seats = table.seats;
    let on_the_right = if table.is_straight { seats } else { seats.div_ceil(2) };
    let half_height = (on_the_right as f64 * NAME_PITCH / 2.0).max(if table.is_straight { 0.0 } else { 44.0 });
    let ring = if table.is_straight { 44.0 } else { half_height - 2.0 };
    let edge = ring - CHAIR_RADIUS - 2.0;
    if table.is_straight {
        let mut outline = Path::default();
        outline.rectangle(around(Point::default(), Point::new(edge, half_height)));
        scene.fill(outline.clone(), Role::Wood);
        scene.stroke(outline, Role::Wall, Pen::round(1.2));
    } else {
        scene.rimmed_disc(Point::default(), edge, Role::Wood, Role::Wall);
    }
    let size = if table.name.chars().count() <= 3 { 1.9 * LETTERS } else { 1.1 * LETTERS };
    write(&mut scene, &table.name, Point::default(), Align::Middle, 1.7 * edge, &lettering.sized(size).bold());
    let mut chairs = Vec::new();
    for (chair, guest) in guests.iter().enumerate() {
        let (side, rank, column) = if chair < on_the_right {
            (1.0, chair, on_the_right)
        } else {
            (-1.0, seats - 1 - chair, seats - on_the_right)
        };
        let level = (rank as f64 - (column - 1) as f64 / 2.0) * NAME_PITCH;
        // Each chair is level with its name.
        let across = if table.is_straight { ring } else { (ring * ring - level * level).sqrt() };
        let seat = Point::new(side * across, level);
        let beside = seat + Point::new(side * (CHAIR_RADIUS + 6.0), 0.0);
        scene.rimmed_disc(
            seat,
            CHAIR_RADIUS,
            if guest.is_some() { Role::Tint } else { Role::Paper },
            if guest.is_some() { Role::Wall } else { Role::Faint },
        );
        let number = (chair + 1).to_string();
        scene.text(&number, seat, &lettering.sized(0.75 * LETTERS).fitted(&number, 1.5 * CHAIR_RADIUS), Role::Words);
        if let Some(guest) = *guest {
            let room = name_room + ring - seat.x.abs();
            write(
                &mut scene,
                party.name(guest),
                beside,
                if side > 0.0 { Align::Left } else { Align::Right },
                room,
                lettering,
            );
        }
        chairs.push(seat);
    }
    let reach = ring + CHAIR_RADIUS + 6.0 + name_room;
    let middle = Point::new(if table.is_straight { edge } else { reach }, half_height + CHAIR_RADIUS);
    Tile {
        scene,
        size: Point::new(middle.x + reach, 2.0 * middle.y),
        middle,
        chairs: chairs.into_iter().map(|at| at + middle).collect(),
    }
}
