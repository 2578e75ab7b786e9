//! Numbers, texts, tuples, lists, records and boards.

use serde_json::Value as Json;

use super::Presentation;
use crate::base::budget::Halt;
use crate::output::drawing::{self, Brief, Drawing};
use crate::output::figure::Figure;
use crate::output::footprint::{BYTES_A_FIELD, BYTES_AN_ESCAPE, Gauge};
use crate::output::rows::{self, Rows};
use crate::output::{Ink, Look, harmless, json, text};
use crate::runtime::value::{Board, List, Record, Value};

/// For the kinds that have no type of their own.
impl Presentation for Value {
    fn json(&self) -> Json {
        match self {
            Value::Boolean(truth) => (*truth).into(),
            _ if let Some(items) = self.members() => items.iter().map(json::of).collect(),
            _ => self.to_string().into(),
        }
    }

    fn gauge(&self, gauge: &mut Gauge) -> Result<(), Halt> {
        match self {
            // A whole number has a digit for every 3.3 bits, and a decimal fraction may have one for each.
            Value::Number(number) => gauge.piece(number.bits() / if number.as_integer().is_some() { 3 } else { 1 }),
            Value::Text(text) => gauge.text(text),
            Value::Tuple(items) => items.gauge(gauge),
            Value::Clues(clues) => clues.words.iter().try_for_each(|word| gauge.text(word)),
            _ => gauge.summary(),
        }
    }
}

fn only_item(list: &List) -> Option<&dyn Presentation> {
    if let [only] = &list.items[..] { Some(super::of(only)) } else { None }
}

/// Walks or seatings, with a line for each.
fn answers(list: &List, look: Look) -> Option<String> {
    let line = |item: &Value| match item {
        Value::Walk(walk) => Some(super::walk::line(walk, look)),
        Value::Network(network) => Some(super::network::line(network, look)),
        Value::Plan(plan) => Some(super::plan::on_one_line(plan)),
        Value::Routes(_) | Value::Seating(_) => Some(harmless(&item.to_string()).into()),
        _ => None,
    };
    let mut lines: Vec<String> = list.items.iter().map(line).collect::<Option<_>>()?;
    if list.has_more {
        lines.push(look.paint("… and more: `count` says how many, and `list all` shows them", Ink::Dim).into());
    }
    (!lines.is_empty()).then(|| lines.join("\n"))
}

impl Presentation for List {
    fn json(&self) -> Json {
        self.items.iter().map(json::of).collect()
    }

    fn gauge(&self, gauge: &mut Gauge) -> Result<(), Halt> {
        gauge.piece(0)?;
        for item in &self.items {
            gauge.value(item)?;
        }
        Ok(())
    }

    fn text(&self, look: Look) -> Option<String> {
        text::table(self, look).or_else(|| answers(self, look))
    }

    fn drawing(&self, look: Look) -> Option<String> {
        only_item(self)?.drawing(look)
    }

    fn rows(&self) -> Option<Rows> {
        match self.items.first()? {
            Value::Seating(_) => super::seating::chairs_of_each(&self.items),
            _ => rows::records(&self.records()?),
        }
    }

    fn figure(&self) -> Option<Figure<'_>> {
        only_item(self)?.figure()
    }

    fn drawn(&self, brief: Brief) -> Result<Option<Drawing>, Halt> {
        only_item(self).map_or(Ok(None), |only| only.drawn(brief))
    }
}

impl Presentation for Record {
    fn json(&self) -> Json {
        self.fields.iter().map(|(name, value)| (name.as_str(), json::of(value))).collect()
    }

    fn gauge(&self, gauge: &mut Gauge) -> Result<(), Halt> {
        for (name, value) in &self.fields {
            gauge.add(BYTES_A_FIELD)?;
            gauge.text(name)?;
            gauge.value(value)?;
        }
        Ok(())
    }

    fn rows(&self) -> Option<Rows> {
        rows::records(&[self])
    }
}

impl Presentation for Board {
    fn json(&self) -> Json {
        self.squares.chunks(self.columns).map(String::from_iter).collect()
    }

    fn gauge(&self, gauge: &mut Gauge) -> Result<(), Halt> {
        gauge.piece(BYTES_AN_ESCAPE * self.squares.len())
    }

    fn drawn(&self, brief: Brief) -> Result<Option<Drawing>, Halt> {
        drawing::board::draw(self, brief).map(Some)
    }
}
