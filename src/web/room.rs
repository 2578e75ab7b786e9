//! What the page needs to seat a guest list.

use rustc_hash::FxHashSet;

use super::protocol::{Banquet, ChairSpot, Room, Run, Sitter, Subject, TableSpot};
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
        let declaration = reception.party("", &[]).map_err(alone)?;
        // Only a run tells the page the list's warnings.
        self.run(Run { before: Vec::new(), text: declaration.clone(), is_plain: None })?;
        let (bare, _) = self.subject(&Subject { script: declaration, name: "guests".into() })?;
        let bare = bare.as_party().map_err(alone)?;
        let find_table = bare.table_finder();
        // The list or the tables may have changed since.
        let has_lost_table = |sitter: &&Sitter| find_table(&sitter.table).is_none();
        let displaced = FxHashSet::from_iter(kept.iter().filter(has_lost_table).map(|sitter| sitter.guest.clone()));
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
        let rehoused = plan.seats().into_iter().filter(|&(_, _, guest)| displaced.contains(party.name(guest)));
        let rehoused =
            rehoused.map(|(_, seat, guest)| format!("{}, to {}", party.name(guest), party.tables[seat.table].title()));
        Ok(Room {
            svg: svg::text(&drawing, budget).map_err(alone)?,
            words: size(party),
            unmet: plan.unmet(),
            moves: plan.moves().into_iter().chain(rehoused).collect(),
            tables: party.tables.iter().zip(spots.tables).map(table).collect(),
            chairs: spots.chairs.into_iter().filter_map(chair).collect(),
            script,
        })
    }
}
