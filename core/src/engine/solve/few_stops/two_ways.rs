//! A route through one stop, on two-way passages, is two ways out from that stop that share no place: one to a start
//! and one to a goal. The shortest such pair is the cheapest flow of two units, where each place lets one through.

use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::sets::members;
use crate::engine::network::itinerary::{Visit, visits};
use crate::engine::solve::flow::Network;
use crate::model::maze::{PassageId, PlaceId, Walk};
use crate::model::query::Query;

pub fn route(query: &Query, budget: &Budget) -> Result<Option<Walk>, Halt> {
    let (graph, Visit { arrival, passage, departure, .. }) = (&query.graph, visits(query)[0]);
    if passage.is_some() && arrival == departure {
        return Ok(None);
    }
    // Each place is entered at its own number, and left from one that is higher by the number of places.
    let places = graph.place_count() as u32;
    let mut network = Network::new(2 * places as usize + 2);
    budget.reserve(200 * graph.passage_count())?;
    let mut exits: Vec<Vec<(usize, PassageId)>> = Vec::new();
    for place in graph.places() {
        if place != arrival && place != departure {
            network.add(place, places + place, 1, Length::ZERO);
        }
        let arcs = graph.exits(place).map(|link| (link, graph.length(link.passage)));
        exits.push(
            arcs.map(|(link, length)| (network.add(places + place, link.other, 1, length), link.passage)).collect(),
        );
    }
    let [to_starts, _] =
        [(&query.from, arrival, 2 * places), (&query.to, departure, 2 * places + 1)].map(|(ends, source, sink)| {
            network.surplus[(places + source) as usize] += 1;
            network.surplus[sink as usize] = -1;
            members(ends).map(|end| (end, network.add(places + end, sink, 1, Length::ZERO))).collect::<Vec<_>>()
        });
    if !network.balance(&mut budget.meter())? {
        return Ok(None);
    }
    let mut way_out = |mut place: PlaceId| {
        let mut passages = Vec::new();
        while let Some(index) = exits[place as usize].iter().position(|&(arc, _)| network.flow(arc) > 0) {
            let (_, id) = exits[place as usize].swap_remove(index);
            passages.push(id);
            place = graph.passage(id).other_end(place);
        }
        (place, passages)
    };
    let (mut back, mut on) = (way_out(arrival), way_out(departure));
    if !to_starts.iter().any(|&(start, arc)| start == back.0 && network.flow(arc) > 0) {
        std::mem::swap(&mut back, &mut on);
    }
    Ok(Some(Walk { first: back.0, passages: back.1.into_iter().rev().chain(passage).chain(on.1).collect() }))
}
