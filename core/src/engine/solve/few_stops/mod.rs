//! The shortest route or trail through a few stops, where the shortest walk through them meets itself.

pub mod sieve;
pub mod two_ways;

use super::{shortest, stops};
use crate::base::budget::{Budget, Halt, unless_spent};
use crate::base::sets::{members, only, set_of};
use crate::engine::count::legs;
use crate::engine::network::itinerary;
use crate::model::maze::{Graph, Passage, PassageList, PlaceId, Walk};
use crate::model::query::{ANY_LENGTH, ANY_STEPS, Kind, Query};

/// Bounds aside. The outer `None` says that this did not settle the question.
pub(super) fn shortest(query: &Query, budget: &Budget) -> Result<Option<Option<Walk>>, Halt> {
    let mut query = query.detached();
    (query.steps, query.length) = (ANY_STEPS, ANY_LENGTH);
    for end in [only(&query.from), only(&query.to)].into_iter().flatten() {
        query.via.remove(end as usize);
    }
    if !query.has_stops() {
        return shortest::route(&query, budget).map(Some);
    }
    if let Some(walk) = stops::untangled(&query, budget)? {
        return Ok(Some(Some(walk)));
    }
    // A flow is quicker for one stop, and the sieve among unequal lengths; but neither takes one-way passages.
    if query.graph.has_one_way() || query.stop_count() > 1 && query.graph.uniform_length().is_some() {
        let ration = 20_000 + 1000 * query.graph.passage_count() as u64;
        if let Some(walk) = unless_spent(legs::shortest(&query, &mut budget.rationed(ration)))?.flatten() {
            return Ok(Some(Some(walk)));
        }
    }
    if query.graph.has_one_way() || query.stop_count() > itinerary::MOST_STOPS {
        return Ok(None);
    }
    if query.kind == Kind::Routes { route(&query, budget) } else { trail(&query, budget) }
}

fn route(query: &Query, budget: &Budget) -> Result<Option<Option<Walk>>, Halt> {
    if query.stop_count() == 1 {
        return two_ways::route(query, budget).map(Some);
    }
    let ration = 200_000_000 + 2000 * query.graph.passage_count() as u64;
    if query.graph.has_zero_length() {
        Ok(None)
    } else {
        unless_spent(sieve::route(query, &mut budget.rationed(ration)))
    }
}

/// A trail is a route in a larger maze. That has a copy of each place for every visit that a trail could make to it,
/// and each end of a passage leads to all the copies.
pub fn trail(query: &Query, budget: &Budget) -> Result<Option<Option<Walk>>, Halt> {
    const MOST_JOINS: usize = 20_000_000;
    let graph = &query.graph;
    let copies = |place| graph.degree(place) / 2 + 1;
    if graph.places().map(|place| copies(place) * graph.degree(place)).sum::<usize>() > MOST_JOINS {
        return Ok(None);
    }
    let places: Vec<PlaceId> = graph.places().flat_map(|place| std::iter::repeat_n(place, copies(place))).collect();
    let first_copy = |place| places.partition_point(|&other| other < place) as PlaceId;
    let ends = |index: usize| [0, 1].map(|side| (places.len() + 2 * index + side) as PlaceId);
    let (ids, mut passages): (Vec<u32>, PassageList) = (graph.passage_ids().collect(), PassageList::default());
    for (index, (_, passage)) in graph.passages().enumerate() {
        passages.push(Passage { from: ends(index)[0], to: ends(index)[1], ..passage });
    }
    for (index, (_, passage)) in graph.passages().enumerate() {
        for (place, from) in [passage.from, passage.to].into_iter().zip(ends(index)) {
            (first_copy(place)..first_copy(place + 1)).for_each(|to| passages.push(Passage { from, to, ..passage }));
        }
    }
    let size = places.len() + 2 * ids.len();
    let mut larger = Query::new(Graph::new(size, passages).into(), Kind::Routes);
    let all_copies = |ends| set_of(size, members(ends).flat_map(|end| first_copy(end)..first_copy(end + 1)));
    (larger.from, larger.to) = (all_copies(&query.from), all_copies(&query.to));
    larger.via = set_of(size, members(&query.via).map(first_copy));
    larger.over.extend((0..ids.len()).filter(|&index| query.over[ids[index] as usize]));
    let as_trail = |route: Walk| Walk {
        first: places[route.first as usize],
        passages: route.passages.iter().filter_map(|&index| ids.get(index as usize).copied()).collect(),
    };
    Ok(route(&larger, budget)?.map(|found| found.map(as_trail)))
}
