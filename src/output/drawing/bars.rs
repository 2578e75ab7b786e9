//! A bar chart of the counts by steps, length or turns.

use super::{Brief, Drawing};
use crate::base::budget::Halt;
use crate::base::point::Point;
use crate::base::wording::abridged;
use crate::output::figure::shares;
use crate::output::scene::{Align, Pen, Role, Scene};
use crate::runtime::value::List;

const ROW: f64 = 20.0;
const LONGEST_BAR: f64 = 420.0;
const LETTERS: f64 = 12.0;

/// The bars lie flat, so that each has room for its count in full.
pub(in crate::output) fn draw(list: &List, brief: Brief) -> Result<Drawing, Halt> {
    brief.budget.reserve(600 * list.items.len())?;
    let records = list.records().unwrap_or_default();
    let lettering = brief.lettering(LETTERS);
    let mut scene = Scene::default();
    let beside = |scene: &mut Scene, key: &str, ways: &str, end: Point| {
        scene.aligned_text(key, Point::new(-8.0, end.y), Align::Right, &lettering, Role::Words);
        scene.aligned_text(ways, end + Point::new(6.0, 0.0), Align::Left, &lettering, Role::Words);
    };
    match records.first() {
        Some(first) => beside(&mut scene, &first.fields[0].0, "ways", Point::default()),
        None => beside(&mut scene, "", "none", Point::default()),
    }
    for ((record, share), row) in records.iter().zip(shares(list).0).zip(1..) {
        let [key, ways] = [0, 1].map(|field| abridged(&record.fields[field].1.abridged()));
        let end = Point::new((share * LONGEST_BAR).max(1.0), ROW * f64::from(row));
        scene.rule(Point::new(0.0, end.y), end, Role::Label, Pen::flush(0.7 * ROW));
        beside(&mut scene, &key, &ways, end);
    }
    let bottom = ROW * (records.len() as f64 + 0.5);
    scene.rule(Point::new(0.0, ROW / 2.0), Point::new(0.0, bottom), Role::Faint, Pen::flush(1.0));
    Ok(Drawing::around(scene, brief).with_letters(LETTERS))
}
