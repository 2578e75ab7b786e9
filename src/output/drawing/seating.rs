//! People clockwise round a table, or along a bench: a seating, or a table whose guests are still to be placed.

use std::f64::consts::TAU;

use super::key::{self, Swatch};
use super::{Brief, Drawing};
use crate::base::budget::Halt;
use crate::base::curve::Curve;
use crate::base::point::Point;
use crate::model::seating::{Person, Table, is_host, partner};
use crate::output::scene::{Path, Pen, Placement, Role, Scene, around};
use crate::runtime::value::SeatingValue;

const LETTERS: f64 = 14.0;
const CHAIR_RADIUS: f64 = 9.0;
const BENCH_DEPTH: f64 = 80.0;
/// With more people than this, names are turned to point away from the table.
const MOST_LEVEL: usize = 16;
/// With more, the lines between partners would hide one another.
const MOST_JOINED: usize = 60;

/// A place at the edge of the table.
struct Chair {
    person: Option<Person>,
    edge: Point,
    outwards: Point,
}

/// A faint line joins each to their partner.
pub(in crate::output) fn draw(value: &SeatingValue, brief: Brief) -> Result<Drawing, Halt> {
    let people = Vec::from_iter(value.outcome.iter().flatten().copied().map(Some));
    let mut scene = seated(&value.table, &people, value.layout.is_straight, brief)?;
    if people.is_empty() {
        scene.text(&value.to_string(), Point::default(), &brief.lettering(LETTERS), Role::Words);
    }
    Ok(Drawing::around(scene, brief).with_letters(LETTERS))
}

/// The hosts are in their chairs, and each other chair has a line to write on. The couples and rules stand below.
pub(in crate::output) fn draw_empty(table: &Table, brief: Brief) -> Result<Drawing, Halt> {
    let people = Vec::from_iter(table.partners().flat_map(|[host, _]| [Some(host), None]));
    let mut drawing = Drawing::around(seated(table, &people, false, brief)?, brief).with_letters(LETTERS);
    let entry =
        |[one, other]: [Person; 2], words| (Swatch::None, format!("{} {words} {}", table.name(one), table.name(other)));
    key::add(&mut drawing, &Vec::from_iter(table.partners().map(|pair| entry(pair, "&"))), brief);
    let apart = table.apart.iter().map(|&pair| entry(pair, "not beside"));
    let beside = table.beside.iter().map(|&pair| entry(pair, "beside"));
    key::add(&mut drawing, &Vec::from_iter(apart.chain(beside)), brief);
    Ok(drawing)
}

fn seated(table: &Table, people: &[Option<Person>], is_straight: bool, brief: Brief) -> Result<Scene, Halt> {
    brief.budget.reserve(900 * people.len())?;
    let lettering = brief.lettering(LETTERS);
    let half_width = |person| lettering.width(&table.name(person)) / 2.0;
    let widest = (0..people.len() as Person).map(half_width).fold(CHAIR_RADIUS, f64::max);
    let is_level = people.len() <= MOST_LEVEL;
    let spacing = if is_level { 2.0 * widest + 14.0 } else { 2.0 * CHAIR_RADIUS + 6.0 };
    let mut scene = Scene::default();
    let chairs = if is_straight { bench(people, spacing, &mut scene) } else { round(people, spacing, &mut scene) };
    if people.len() <= MOST_JOINED {
        scene.stroke(partner_lines(&chairs, is_straight), Role::Faint, Pen::round(1.2));
    }
    let mut meter = brief.budget.meter();
    for Chair { person, edge, outwards } in chairs {
        meter.tick(100)?;
        let seat = edge + outwards * (CHAIR_RADIUS + 4.0);
        match person {
            Some(person) if is_host(person) => scene.disc(seat, CHAIR_RADIUS, Role::Label),
            Some(_) => scene.rimmed_disc(seat, CHAIR_RADIUS, Role::Tint, Role::Answer),
            None => scene.rimmed_disc(seat, CHAIR_RADIUS, Role::Paper, Role::Wall),
        }
        let half = Point::new(person.map_or(widest + 8.0, half_width), LETTERS / 2.0);
        let mut card = Scene::default();
        match person {
            Some(person) => card.text(&table.name(person), Point::default(), &lettering, Role::Words),
            None => card.rule(Point::new(-half.x, half.y), half, Role::Faint, Pen::round(0.8)),
        }
        let near = edge + outwards * (2.0 * CHAIR_RADIUS + 10.0);
        let placement = if is_level {
            Placement::at(near + Point::new((2.0 * outwards.x).clamp(-1.0, 1.0) * half.x, outwards.y * half.y))
        } else {
            Placement { origin: near + outwards * half.x, across: outwards * outwards.x.signum() }
        };
        scene.place(card, placement);
    }
    Ok(scene)
}

/// Draws the table, and gives the chairs at it.
fn round(people: &[Option<Person>], spacing: f64, scene: &mut Scene) -> Vec<Chair> {
    let radius = (spacing.min(70.0) * people.len() as f64 / TAU).max(70.0);
    scene.rimmed_disc(Point::default(), radius, Role::Wood, Role::Wall);
    let chair = |(number, &person): (usize, &Option<Person>)| {
        let outwards = Point::round_the_clock(number as f64 / people.len() as f64);
        Chair { person, edge: outwards * radius, outwards }
    };
    people.iter().enumerate().map(chair).collect()
}

/// As [`round`], for a long table with everybody on its far side.
fn bench(people: &[Option<Person>], spacing: f64, scene: &mut Scene) -> Vec<Chair> {
    let half = Point::new((spacing * people.len() as f64).max(100.0), BENCH_DEPTH) * 0.5;
    let mut outline = Path::default();
    outline.rectangle(around(Point::default(), half));
    scene.fill(outline.clone(), Role::Wood);
    scene.stroke(outline, Role::Wall, Pen::round(1.5));
    let chair = |(number, &person): (usize, &Option<Person>)| {
        let x = spacing * (number as f64 + 0.5 - people.len() as f64 / 2.0);
        Chair { person, edge: Point::new(x, -half.y), outwards: Point::new(0.0, -1.0) }
    };
    people.iter().enumerate().map(chair).collect()
}

fn partner_lines(chairs: &[Chair], is_straight: bool) -> Path {
    let length = chairs.first().zip(chairs.last()).map_or(1.0, |(first, last)| (last.edge - first.edge).length());
    let mut path = Path::default();
    for host in chairs.iter().filter(|chair| chair.person.is_some_and(is_host)) {
        let Some(guest) = chairs.iter().find(|chair| chair.person == host.person.map(partner)) else { continue };
        let middle = host.edge.towards(guest.edge, 0.5);
        let depth = 1.8 * BENCH_DEPTH * ((host.edge - guest.edge).length() / length).sqrt();
        let bend = if is_straight { middle - host.outwards * depth } else { middle * 0.3 };
        path.curve(Curve::through(host.edge, bend, guest.edge));
    }
    path
}
