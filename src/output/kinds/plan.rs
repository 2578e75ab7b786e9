//! A party, and a plan for it.

use serde_json::{Value as Json, json};

use super::Presentation;
use crate::base::budget::{Budget, Halt};
use crate::model::party::{Guest, Party, Table};
use crate::output::drawing::{self, Brief, Drawing};
use crate::output::footprint::Gauge;
use crate::output::rows::{Rows, header};
use crate::output::{Look, harmless, json};
use crate::runtime::value::plan::{self, PlanValue};

impl Presentation for Party {
    fn json(&self) -> Json {
        let table = |table: &Table| {
            let seats = table.seats.to_string();
            json!({ "name": &*table.name, "seats": seats, "straight": table.is_straight })
        };
        let guests = Json::from_iter(self.guests.keys().map(|name| &**name));
        json!({ "guests": guests, "tables": Json::from_iter(self.tables.iter().map(table)) })
    }

    fn gauge(&self, gauge: &mut Gauge) -> Result<(), Halt> {
        self.guests.keys().chain(self.tables.iter().map(|table| &table.name)).try_for_each(|name| gauge.text(name))
    }
}

/// From the first chair to the last, with a dot for an empty one.
fn round_the_table(party: &Party, chairs: &[Option<Guest>]) -> String {
    Vec::from_iter(chairs.iter().map(|guest| guest.map_or("·", |guest| party.name(guest)))).join(", ")
}

/// For each sitting, a text for each table.
fn tables(value: &PlanValue) -> impl Iterator<Item = Vec<String>> {
    let party = &value.party;
    let line = |(table, chairs): (&Table, Vec<_>)| {
        harmless(&format!("{}: {}", table.title(), round_the_table(party, &chairs))).into_owned()
    };
    let sittings = value.outcome.iter().flat_map(|found| &found.plan);
    sittings.map(move |seats| party.tables.iter().zip(party.occupants(seats)).map(line).collect())
}

pub(super) fn on_one_line(value: &PlanValue) -> String {
    let sittings = Vec::from_iter(tables(value).map(|tables| tables.join("; ")));
    if sittings.is_empty() { value.to_string() } else { sittings.join(" / ") }
}

impl Presentation for PlanValue {
    fn json(&self) -> Json {
        let found = self.outcome.as_ref().ok();
        json!({
            "found": found.is_some(),
            "cost": found.map(|_| self.cost().to_string()),
            "best": found.map(|found| found.is_best),
            "broken": found.map(|_| Json::from_iter(self.broken().into_iter().map(|rule| self.party.in_words(rule)))),
            "seats": found.and(self.records(&Budget::default()).ok()).map(|seats| json::of(&seats)),
        })
    }

    fn gauge(&self, gauge: &mut Gauge) -> Result<(), Halt> {
        for (_, seat, guest) in self.seats() {
            gauge.piece(100 * (1 + self.party.columns.len()))?;
            gauge.text(self.party.name(guest))?;
            gauge.text(&self.party.tables[seat.table].name)?;
            self.party.guests[guest].details.iter().try_for_each(|detail| gauge.text(detail))?;
        }
        Ok(())
    }

    fn text(&self, _: Look) -> Option<String> {
        let party = &self.party;
        let mut lines = Vec::new();
        if let Err(refusal) = &self.outcome {
            lines.push(format!("there is no plan: {}", plan::reason(party, refusal)));
            for (rule, (source, span)) in refusal.rules.iter().filter_map(|rule| Some((rule, rule.written.as_ref()?))) {
                let (line, _) = source.position(source.range(*span).start);
                lines.push(format!("  {}:{line}: {}", source.name, party.in_words(rule)));
            }
            lines.extend((!refusal.is_minimal).then(|| "some of these may be innocent".into()));
            return Some(Vec::from_iter(lines.iter().map(|line| harmless(line))).join("\n"));
        }
        for (tables, sitting) in tables(self).zip(1..) {
            lines.extend((party.sittings > 1).then(|| format!("Sitting {sitting}")));
            lines.extend(tables.into_iter().map(|line| if party.sittings > 1 { format!("  {line}") } else { line }));
        }
        lines.extend(self.moves().iter().map(|line| format!("moved: {}", harmless(line))));
        lines.extend(self.unmet().iter().map(|line| format!("not met: {}", harmless(line))));
        lines.push(self.to_string());
        Some(lines.join("\n"))
    }

    fn rows(&self) -> Option<Rows> {
        super::of(&self.records(&Budget::default()).ok()?).rows().or_else(|| Some(header(&plan::SEAT_FIELDS)))
    }

    fn drawn(&self, brief: Brief) -> Result<Option<Drawing>, Halt> {
        drawing::room::draw(self, brief).map(Some)
    }
}
