//! How many turns a walk still has to make. No route or trail has fewer.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use crate::base::budget::{Budget, Halt, Meter};
use crate::base::sets::members;
use crate::engine::network::itinerary::{Itinerary, MOST_STOPS, Stops};
use crate::model::maze::graph::Link;
use crate::model::maze::{Graph, PassageId, PlaceId};
use crate::model::query::{Kind, Query};

/// The fewest turns with which a walk can go on to a goal, from each passage in each direction.
pub struct TurnsToGo {
    /// For each set of stops that are missing, in turn.
    fewest: Vec<u32>,
    steps: usize,
    /// The stops that it takes into account.
    heeded: Stops,
}

impl TurnsToGo {
    /// Of a cycle it knows nothing.
    pub fn new(query: &Query, stops: Option<&Itinerary>, meter: &mut Meter) -> Result<TurnsToGo, Halt> {
        if query.kind == Kind::Cycles {
            let steps = 2 * query.graph.passage_slots();
            return Ok(TurnsToGo { fewest: meter.budget.filled(0, steps)?, steps, heeded: 0 });
        }
        TurnsToGo::ending(query, steps_into_goals(query), stops, |_| true, meter)
    }

    /// Each of the last steps comes with the turns that follow it. Where more are needed than the question allows, it
    /// does not find how many.
    ///
    /// It is a search in which going straight on costs nothing, so it keeps its queue in order without a heap.
    pub fn ending(
        query: &Query,
        last_steps: impl Iterator<Item = (Link, u32)>,
        stops: Option<&Itinerary>,
        is_open: impl Fn(PassageId) -> bool,
        meter: &mut Meter,
    ) -> Result<TurnsToGo, Halt> {
        let (graph, steps) = (&query.graph, 2 * query.graph.passage_slots());
        let stops = stops.filter(|_| has_room_for_stops(query));
        let heeded = stops.map_or(0, |stops| stops.all);
        let mut fewest = meter.budget.filled(u32::MAX, (usize::from(heeded) + 1) * steps)?;
        let mut last_steps = Vec::from_iter(last_steps.map(|(step, turns)| (step, 0, turns)));
        last_steps.sort_by_key(|&(.., turns)| turns);
        let mut pending: VecDeque<(Link, Stops, u32)> = last_steps.into();
        while let Some((step, missing, turns)) = pending.pop_front() {
            let known = &mut fewest[usize::from(missing) * steps + TurnsToGo::index(graph, step.other, step.passage)];
            if *known <= turns || u64::from(turns) > query.turns.max {
                continue;
            }
            *known = turns;
            let before = graph.passage(step.passage).other_end(step.other);
            let made = stops.map_or(0, |stops| stops.along(&step));
            let may_come_by = |passage| is_open(passage) && (passage != step.passage || query.kind == Kind::Walks);
            for earlier in steps_into(graph, before).filter(|earlier| may_come_by(earlier.passage)) {
                meter.tick(2)?;
                let is_turn = query.turns_at(before, [earlier.passage, step.passage]);
                // Any of the stops that the step makes may have been made before.
                let parts = std::iter::successors(Some(made), |&part| Some(part.checked_sub(1)? & made));
                for missing in parts.map(|part| missing | part) {
                    if pending.len() == pending.capacity() {
                        meter.budget.reserve(pending.len() * size_of::<(Link, Stops, u32)>())?;
                    }
                    match is_turn {
                        true if u64::from(turns) == query.turns.max => {}
                        true => pending.push_back((earlier, missing, turns + 1)),
                        false => pending.push_front((earlier, missing, turns)),
                    }
                }
            }
        }
        Ok(TurnsToGo { fewest, steps, heeded })
    }

    fn index(graph: &Graph, place: PlaceId, passage: PassageId) -> usize {
        2 * passage as usize + usize::from(graph.passage(passage).to != place)
    }

    /// `missing` has the stops that are left once the link has been taken.
    #[inline]
    pub fn after(&self, graph: &Graph, link: &Link, missing: Stops) -> u64 {
        let index = TurnsToGo::index(graph, link.other, link.passage);
        self.fewest[usize::from(missing & self.heeded) * self.steps + index].into()
    }
}

/// The stops, where they are few and there is a bound on turns for them to tighten.
pub fn stops_to_heed(query: &Query, budget: &Budget) -> Result<Option<Itinerary>, Halt> {
    if query.turns.max == u64::MAX || !has_room_for_stops(query) {
        return Ok(None);
    }
    Itinerary::if_few(query, members(&query.to), budget)
}

/// The table has a row of all the passages for each set of stops.
fn has_room_for_stops(query: &Query) -> bool {
    const LARGEST_TABLE: usize = 1 << 22;
    query.stop_count() <= MOST_STOPS && query.graph.passage_slots() <= LARGEST_TABLE >> query.stop_count()
}

/// No answer that takes a step has fewer turns. It is above the question's bound if no walk keeps to that.
pub fn least(query: &Query, meter: &mut Meter) -> Result<u64, Halt> {
    let (graph, stops) = (&query.graph, stops_to_heed(query, meter.budget)?);
    let to_go = TurnsToGo::new(query, stops.as_ref(), meter)?;
    let after_first_step = |(start, link): (PlaceId, Link)| {
        let missing = stops.as_ref().map_or(0, |stops| stops.missing_from(start) & !stops.along(&link));
        to_go.after(graph, &link, missing)
    };
    let first_steps = members(&query.from).flat_map(|start| graph.exits(start).map(move |link| (start, link)));
    Ok(first_steps.map(after_first_step).min().unwrap_or(0))
}

/// Each as the link that is followed to come to a place.
pub fn steps_into(graph: &Graph, place: PlaceId) -> impl Iterator<Item = Link> {
    graph.links(place).filter(|link| link.inward).map(move |link| Link { other: place, ..link })
}

/// The last steps of walks that end at a goal, with the turns that follow each: none.
pub fn steps_into_goals(query: &Query) -> impl Iterator<Item = (Link, u32)> {
    members(&query.to).flat_map(|goal| steps_into(&query.graph, goal)).map(|step| (step, 0))
}

/// Roughly how many beginnings of walks there are that keep to a small bound on turns, and never go straight back.
pub fn beginnings(query: &Query, meter: &mut Meter) -> Result<f64, Halt> {
    let graph = &query.graph;
    let to_go = TurnsToGo::new(query, None, meter)?;
    let index = |link: &Link| TurnsToGo::index(graph, link.other, link.passage);
    let onward = |link: Link| graph.exits(link.other).filter(move |next| next.passage != link.passage);
    let turns = |link: &Link, next: &Link| query.turns_at(link.other, [link.passage, next.passage]);
    // Each step comes before the one straight on from it, except once in a ring.
    let (mut order, mut is_placed) = (Vec::new(), FixedBitSet::with_capacity(2 * graph.passage_slots()));
    for first in graph.places().flat_map(|place| graph.exits(place)) {
        meter.tick(10)?;
        let line = std::iter::successors(Some(first), |link| onward(*link).find(|next| !turns(link, next)));
        let placed = order.len();
        order.extend(line.take_while(|link| !is_placed.put(index(link))));
        order[placed..].reverse();
    }
    let mut ways = meter.budget.filled(0.0, is_placed.len())?;
    members(&query.from).flat_map(|start| graph.exits(start)).for_each(|link| ways[index(&link)] = 1.0);
    let mut total = 0.0;
    for spare in (0..=query.turns.max).rev() {
        let mut turned = vec![0.0; ways.len()];
        for link in order.iter().rev().filter(|link| to_go.after(graph, link, 0) <= spare) {
            meter.tick(10)?;
            let own = ways[index(link)];
            total += own;
            for next in onward(*link).filter(|_| own > 0.0) {
                (if turns(link, &next) { &mut turned } else { &mut ways })[index(&next)] += own;
            }
        }
        ways = turned;
    }
    Ok(total)
}
