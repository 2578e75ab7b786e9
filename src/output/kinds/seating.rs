//! A table, a seating, Moreau's table, and a schedule of sittings.

use serde_json::{Value as Json, json};

use super::Presentation;
use crate::base::budget::Halt;
use crate::model::seating::{Person, Table, partner};
use crate::output::drawing::{self, Brief, Drawing};
use crate::output::footprint::{Form, Gauge};
use crate::output::rows::{Rows, header, inert};
use crate::output::{Look, json, seating, text};
use crate::runtime::value::report::{Moreau, Schedule};
use crate::runtime::value::{SeatingValue, Value};

impl Presentation for Table {
    fn json(&self) -> Json {
        let names = |pair: [Person; 2]| Json::from_iter(pair.map(|person| self.name(person).into_string()));
        let rules = |pairs: &[[Person; 2]]| Json::from_iter(pairs.iter().copied().map(names));
        let couples: Json = self.partners().map(names).collect();
        json!({ "couples": couples, "apart": rules(&self.apart), "beside": rules(&self.beside) })
    }

    fn gauge(&self, gauge: &mut Gauge) -> Result<(), Halt> {
        if gauge.form == Form::Text {
            return gauge.summary();
        }
        for person in self.forbidden().chain(self.beside.iter().copied()).flatten() {
            gauge.text(&self.name(person))?;
        }
        Ok(())
    }

    fn drawn(&self, brief: Brief) -> Result<Option<Drawing>, Halt> {
        drawing::seating::draw_empty(self, brief).map(Some)
    }
}

fn chairs(seatings: &[&SeatingValue]) -> Rows {
    let mut rows = header(&["seating", "chair", "person", "partner"]);
    for (seating, number) in seatings.iter().zip(1usize..) {
        for (&person, chair) in seating.outcome.iter().flatten().zip(1usize..) {
            let [person, partner] = [person, partner(person)].map(|person| inert(&seating.table.name(person)));
            rows.push(vec![number.to_string(), chair.to_string(), person, partner]);
        }
    }
    rows
}

/// `None` unless all are seatings.
pub(super) fn chairs_of_each(items: &[Value]) -> Option<Rows> {
    let seatings = items.iter().map(|item| if let Value::Seating(seating) = item { Some(&**seating) } else { None });
    Some(chairs(&seatings.collect::<Option<Vec<_>>>()?))
}

impl Presentation for SeatingValue {
    fn json(&self) -> Json {
        let found = self.outcome.is_ok();
        json!({ "found": found, "people": found.then(|| Json::from_iter(self.names().map(String::from))) })
    }

    fn gauge(&self, gauge: &mut Gauge) -> Result<(), Halt> {
        for name in self.names() {
            gauge.text(&name)?;
        }
        Ok(())
    }

    fn text(&self, _: Look) -> Option<String> {
        Some(seating::answer(self))
    }

    fn drawing(&self, look: Look) -> Option<String> {
        self.outcome.is_ok().then(|| seating::drawing(self, look))
    }

    fn rows(&self) -> Option<Rows> {
        Some(chairs(&[self]))
    }

    fn drawn(&self, brief: Brief) -> Result<Option<Drawing>, Halt> {
        drawing::seating::draw(self, brief).map(Some)
    }
}

impl Presentation for Moreau {
    fn json(&self) -> Json {
        json::of(&self.rows)
    }

    fn gauge(&self, gauge: &mut Gauge) -> Result<(), Halt> {
        gauge.value(&self.rows)
    }

    fn text(&self, look: Look) -> Option<String> {
        Some(seating::with_working(&text::table(self.rows.as_list().ok()?, look)?, &self.working, look))
    }

    fn rows(&self) -> Option<Rows> {
        super::of(&self.rows).rows()
    }
}

impl Presentation for Schedule {
    fn json(&self) -> Json {
        json::of(&self.sittings)
    }

    fn gauge(&self, gauge: &mut Gauge) -> Result<(), Halt> {
        gauge.value(&self.sittings)
    }

    fn text(&self, _: Look) -> Option<String> {
        seating::sittings(self.sittings.as_list().ok()?)
    }

    fn rows(&self) -> Option<Rows> {
        let mut rows = header(&["sitting", "chair", "person"]);
        for (sitting, number) in self.sittings.as_list().ok()?.items.iter().zip(1usize..) {
            let people = sitting.as_list().ok()?.items.iter().zip(1usize..);
            rows.extend(people.map(|(person, chair)| vec![number.to_string(), chair.to_string(), person.to_string()]));
        }
        Some(rows)
    }
}
