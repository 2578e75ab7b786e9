//! What the page needs to seat a guest list.

use super::protocol::{Banquet, ChairSpot, Room, Sitter, Subject, TableSpot};
use super::{Outcome, Playground, alone, refused};
use crate::base::budget::Halt;
use crate::base::wording::as_string;
use crate::output::drawing::{Brief, Destination, room};
use crate::output::save::svg;
use crate::runtime::load::{LACKS_FILES, no_files};
use crate::runtime::value::Value;
use crate::runtime::value::plan::size;

impl Playground {
    pub(super) fn room(&mut self, Banquet { reception, mut pins, mut kept, shape }: Banquet) -> Outcome<Room> {
        if LACKS_FILES {
            return Err(alone(no_files()));
        }
        let (bare, _) =
            self.subject(&Subject { script: reception.party("", &[]).map_err(alone)?, name: "guests".into() })?;
        let bare = bare.as_party().map_err(alone)?;
        let find_table = bare.table_finder();
        // The list or the tables may have changed since.
        for sitters in [&mut pins, &mut kept] {
            sitters.retain(|sitter| bare.guests.contains_key(&*sitter.guest) && find_table(&sitter.table).is_some());
        }
        let pin = |Sitter { guest, table, .. }: &Sitter| format!("seat {} at {}", as_string(guest), as_string(table));
        let record = |Sitter { guest, table, chair }: &Sitter| {
            format!("(guest: {}, table: {}, chair: {chair})", as_string(guest), as_string(table))
        };
        let keep = (!kept.is_empty()).then(|| format!("keep [{}]", Vec::from_iter(kept.iter().map(record)).join(", ")));
        let script = reception.party("", &Vec::from_iter(pins.iter().map(pin).chain(keep))).map_err(alone)?
            + &reception.question();
        let (Value::Plan(plan), _) = self.subject(&Subject { script: script.clone(), name: "plan".into() })? else {
            return Err(refused("that is no plan"));
        };
        let party = &plan.party;
        let found = plan.found().map_err(alone)?;
        let budget = &self.budget();
        let drawn = room::with_spots(&plan, shape.clamp(0.2, 5.0), Brief::new(Destination::Screen, budget));
        let (drawing, spots) = drawn.map_err(Halt::into_diagnostic).map_err(alone)?;
        let occupants = party.occupants(&found.plan[0]);
        let chair = |(seat, at): (crate::model::party::Seat, crate::base::point::Point)| {
            let guest = party.name(occupants[seat.table][seat.chair]?).into();
            Some(ChairSpot {
                guest,
                table: party.tables[seat.table].name.to_string(),
                chair: seat.chair + 1,
                at: at.into(),
            })
        };
        let table = |(table, corners): (&crate::model::party::Table, [_; 2])| TableSpot {
            name: table.name.to_string(),
            corners: corners.map(Into::into),
        };
        Ok(Room {
            svg: svg::text(&drawing, budget).map_err(alone)?,
            words: size(party),
            unmet: plan.unmet(),
            moves: plan.moves(),
            tables: party.tables.iter().zip(spots.tables).map(table).collect(),
            chairs: spots.chairs.into_iter().filter_map(chair).collect(),
            script,
        })
    }
}
