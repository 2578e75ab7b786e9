//! Shortest walks through given places and passages, and shortest tours, as problems for the travelling salesman.

use super::salesman::{self, NO_WAY, Problem};
use super::shortest;
use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::sets::{members, set_of};
use crate::engine::network::itinerary::visits;
use crate::model::distances::{Direction, Distances, Measure};
use crate::model::maze::graph::Link;
use crate::model::maze::{Graph, PlaceId, Walk};
use crate::model::query::{Kind, Query};

/// The tables grow with the square of this, and no exact search would end on more.
pub(super) const MOST_STOPS: usize = 2000;

fn cost(length: Length) -> i128 {
    length.0.min(NO_WAY as u128) as i128
}

fn unit(graph: &Graph) -> i128 {
    cost(graph.length_unit()).max(1)
}

/// The shortest walk that makes every stop, of which there must be some. Between two stops it takes a shortest route.
pub(super) fn walk(query: &Query, budget: &Budget) -> Result<Option<Walk>, Halt> {
    Ok(legs(query, budget)?.map(joined))
}

fn joined(legs: Vec<Walk>) -> Walk {
    Walk { first: legs[0].first, passages: legs.into_iter().flat_map(|leg| leg.passages).collect() }
}

/// The shortest walk through some stops, with its legs moved aside where that costs nothing, so that they do not meet.
/// If that makes it a route, no route or trail is shorter.
pub(super) fn untangled(query: &Query, budget: &Budget) -> Result<Option<Walk>, Halt> {
    let graph = &query.graph;
    let Some(mut legs) = legs(query, budget)? else { return Ok(None) };
    for index in (0..legs.len()).chain(0..legs.len()) {
        let others =
            legs.iter().enumerate().filter(|&(other, _)| other != index).flat_map(|(_, leg)| leg.places(graph));
        let (taken, leg) = (set_of(graph.place_count(), others), &legs[index]);
        // A leg ends with the passage that it is for, if any.
        let due = leg.passages.last().copied().filter(|&id| query.over[id as usize]);
        let last = leg.last(graph);
        let end = due.map_or(last, |id| graph.passage(id).other_end(last));
        let is_free = |link: &Link| link.outward && (link.other == end || !taken[link.other as usize]);
        let aside = shortest::between(graph, [leg.first], |place| place == end, is_free, budget)?;
        let aside = aside.map(|aside| aside.followed_by(Walk { first: end, passages: Vec::from_iter(due) }));
        if let Some(aside) = aside.filter(|aside| aside.length(graph) == leg.length(graph)) {
            legs[index] = aside;
        }
    }
    Ok(Some(joined(legs))
        .filter(|walk| set_of(graph.place_count(), walk.places(graph)).count_ones(..) > walk.passages.len()))
}

/// From the start to the first stop, from each to the next, and from the last to the goal.
fn legs(query: &Query, budget: &Budget) -> Result<Option<Vec<Walk>>, Halt> {
    let graph = &query.graph;
    let visits = visits(query);
    let from = |sources: Vec<PlaceId>| Distances::new(graph, sources, Direction::Forward, Measure::Length, budget);
    let arrivals =
        |distances: &Distances| visits.iter().map(|visit| cost(distances[visit.arrival])).collect::<Vec<i128>>();
    budget.reserve(2 * visits.len() * visits.len() * size_of::<i128>())?;
    let (mut between, mut last) = (Vec::new(), Vec::new());
    for visit in &visits {
        let distances = from(vec![visit.departure])?;
        between.push(arrivals(&distances));
        last.push(cost(distances.least(members(&query.to))));
    }
    let (stop_of, stops) =
        (visits.iter().map(|visit| visit.stop).collect(), visits.last().map_or(0, |visit| visit.stop + 1));
    let problem = Problem {
        stop_of,
        stops,
        first: arrivals(&from(members(&query.from).collect())?),
        between,
        last,
        unit: unit(graph),
    };
    // One-way passages may part two stops for good. The salesman would try every order to learn that.
    let are_parted = |(a, b): (usize, usize)| problem.between[a][b].min(problem.between[b][a]) >= NO_WAY;
    let is_lost = |visit: usize| problem.first[visit].max(problem.last[visit]) >= NO_WAY;
    if (0..visits.len()).any(|a| is_lost(a) || (0..a).map(|b| (a, b)).any(are_parted)) {
        return Ok(None);
    }
    let Some(order) = salesman::cheapest(&problem, &mut budget.meter())? else { return Ok(None) };

    let (mut sources, mut legs): (Vec<PlaceId>, Vec<Walk>) = (members(&query.from).collect(), Vec::new());
    for visit in order.into_iter().map(|visit| Some(visits[visit])).chain([None]) {
        let is_reached = |place: PlaceId| visit.map_or(query.to[place as usize], |visit| visit.arrival == place);
        let mut leg = shortest::between(graph, sources, is_reached, |link| link.outward, budget)?
            .expect("the order has a finite cost");
        leg.passages.extend(visit.and_then(|visit| visit.passage));
        legs.push(leg);
        sources = Vec::from_iter(visit.map(|visit| visit.departure));
    }
    Ok(Some(legs))
}

/// The shortest route or cycle through every place, of which there must be at least three.
pub fn tour(query: &Query, budget: &Budget) -> Result<Option<Walk>, Halt> {
    let graph = &query.graph;
    let passage = |from: PlaceId, to: PlaceId| {
        graph.exits(from).filter(|link| link.other == to).map(|link| link.passage).min_by_key(|&id| graph.length(id))
    };
    let step = |from, to| passage(from, to).map_or(NO_WAY, |id| cost(graph.length(id)));
    // A cycle sets out from place 0, which is then no stop.
    let home = (query.kind == Kind::Cycles).then_some(0);
    let places: Vec<PlaceId> = graph.places().filter(|&place| Some(place) != home).collect();
    let allowed = |is_allowed: bool| if is_allowed { 0 } else { NO_WAY };
    let row = |from: PlaceId| budget.poll().map(|()| places.iter().map(|&to| step(from, to)).collect());
    let problem = Problem {
        stop_of: (0..places.len()).collect(),
        stops: places.len(),
        first: places
            .iter()
            .map(|&place| home.map_or(allowed(query.from[place as usize]), |home| step(home, place)))
            .collect(),
        between: places.iter().map(|&from| row(from)).collect::<Result<_, Halt>>()?,
        last: places
            .iter()
            .map(|&place| home.map_or(allowed(query.to[place as usize]), |home| step(place, home)))
            .collect(),
        unit: unit(graph),
    };
    Ok(salesman::cheapest(&problem, &mut budget.meter())?.map(|order| {
        let visited: Vec<PlaceId> =
            home.into_iter().chain(order.into_iter().map(|visit| places[visit])).chain(home).collect();
        Walk { first: visited[0], passages: visited.windows(2).filter_map(|pair| passage(pair[0], pair[1])).collect() }
    }))
}
