//! The functions of texts, and those that read a file.

use super::Arguments;
use crate::base::budget::Meter;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::composed;
use crate::formats;
use crate::runtime::operators::{admit_text, joined};
use crate::runtime::value::{Value, admit_items};
use crate::runtime::{Outcome, Placed, World, load};

/// `lower` and `upper`.
pub(super) fn recased(given: &Arguments, recase: fn(&str) -> String, meter: &mut Meter) -> Outcome<Value> {
    let text = given.read(0, Value::as_text)?;
    meter.tick(text.len() / 4)?;
    meter.budget.reserve(3 * text.len())?;
    Ok(Value::text(&recase(text)))
}

fn pieces<'a>(pieces: impl Iterator<Item = &'a str>, meter: &mut Meter) -> Outcome<Value> {
    let mut items = Vec::new();
    for piece in pieces {
        admit_items(items.len() + 1)?;
        meter.tick(4 + piece.len() / 16)?;
        meter.budget.grow(&mut items, 1)?;
        items.push(Value::text(piece));
    }
    Ok(Value::list(items)?)
}

pub(super) fn lines(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    pieces(given.read(0, Value::as_text)?.lines(), meter)
}

pub(super) fn split(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    let text = given.read(0, Value::as_text)?;
    let separator = given.read(1, Value::as_text)?;
    if separator.is_empty() {
        let error = Diagnostic::new(Code::BadValue, "a separator cannot be empty")
            .with_help("the characters of a text are `[c for c in t]`");
        return Err(error).at(given.span(1));
    }
    pieces(composed(text).split(&*composed(separator)), meter)
}

pub(super) fn join(given: &Arguments, meter: &mut Meter) -> Outcome<Value> {
    joined(given.read(0, Value::as_items)?.iter(), given.read(1, Value::as_text)?, meter)
}

pub(super) fn code(given: &Arguments, _: &mut Meter) -> Outcome<Value> {
    Ok(Value::small(u32::from(given.read(0, Value::as_character)?).into()))
}

pub(super) fn read(world: &mut World, given: &Arguments) -> Outcome<Value> {
    let source = load::given_text_file(world, given)?;
    admit_text(source.text.len())?;
    world.budget.reserve(source.text.len())?;
    Ok(Value::text(&source.text))
}

pub(super) fn rows(world: &mut World, given: &Arguments) -> Outcome<Value> {
    let source = load::given_text_file(world, given)?;
    let (names, rows) = formats::sheet(&source)?;
    let mut records = Vec::new();
    for row in rows {
        world.meter.tick(20 * names.len())?;
        admit_items((records.len() + 1) * (names.len() + 1))?;
        records.push(Value::record(names.iter().cloned().zip(row?.iter().map(|field| Value::text(field))).collect())?);
    }
    Ok(Value::list(records)?)
}

pub(super) fn mistake(given: &Arguments, _: &mut Meter) -> Outcome<Value> {
    Err(Diagnostic::bad_value(given.read(0, Value::as_text)?, given.read(1, Value::as_text)?).into())
}
