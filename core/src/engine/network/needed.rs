//! A route or a cycle comes to a place once and leaves it once. So the passages that it must go `over` may leave no
//! room there for any other.

use rustc_hash::FxHashMap;

use super::trim::keeping;
use crate::base::budget::{Budget, Halt};
use crate::base::sets::{members, only, set_of};
use crate::model::maze::{Passage, PlaceId};
use crate::model::query::{Kind, Query};

/// What an answer does at one place.
#[derive(Clone, Copy)]
enum Use {
    Arrival,
    Departure,
    Either,
}

/// How many times an answer makes each [`Use`] of a place.
#[derive(Clone, Copy, Default)]
struct Uses([usize; 3]);

impl Uses {
    fn with(mut self, more: Use) -> Uses {
        self.0[more as usize] += 1;
        self
    }

    fn is_possible(self) -> bool {
        let [arrivals, departures, others] = self.0;
        arrivals <= 1 && departures <= 1 && arrivals + departures + others <= 2
    }
}

fn uses_by(passage: &Passage) -> [(PlaceId, Use); 2] {
    match passage.one_way {
        true => [(passage.from, Use::Departure), (passage.to, Use::Arrival)],
        false => [(passage.from, Use::Either), (passage.to, Use::Either)],
    }
}

pub(super) fn beside_needed_passages(query: Query, budget: &Budget) -> Result<Query, Halt> {
    if query.over.is_clear() || !matches!(query.kind, Kind::Routes | Kind::Cycles) {
        return Ok(query);
    }
    let (graph, needed) = (query.graph.clone(), query.over.clone());
    // To start at a place takes up the arrival there, and to end takes up the departure.
    let sole_ends = [(only(&query.from), Use::Arrival), (only(&query.to), Use::Departure)];
    let sole_ends = sole_ends.into_iter().filter_map(|(end, made)| Some((end?, made)));
    let (mut certain, mut meter) = (FxHashMap::<PlaceId, Uses>::default(), budget.meter());
    for (place, made) in members(&needed).flat_map(|id| uses_by(&graph.passage(id))).chain(sole_ends) {
        meter.tick(4)?;
        let uses = certain.entry(place).or_default();
        *uses = uses.with(made);
        if !uses.is_possible() {
            return Ok(query.nothing());
        }
    }
    let has_room = |(place, made)| certain.get(&place).is_none_or(|uses| uses.with(made).is_possible());
    let fits = |id, passage: &Passage| needed[id as usize] || uses_by(passage).into_iter().all(has_room);
    keeping(query, &set_of(graph.place_count(), graph.places()), fits, budget)
}
