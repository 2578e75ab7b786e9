//! How far a walk still has to go, by way of the stops that it has not yet made. No route or trail has less.
//!
//! For each set of stops, the best order is worked out beforehand from those for the smaller sets.

use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::sets::members;
use crate::model::distances::{Direction, Distances, Measure};
use crate::model::maze::{PassageId, PlaceId, graph::Link};
use crate::model::query::Query;

/// A bit for each stop.
pub type Stops = u16;

/// The tables double with each.
pub(crate) const MOST_STOPS: usize = 10;

/// One way to make a stop: arrive at one place, perhaps walk a passage, and go on from another.
#[derive(Clone, Copy)]
pub struct Visit {
    pub stop: usize,
    pub arrival: PlaceId,
    pub passage: Option<PassageId>,
    pub departure: PlaceId,
}

/// The places come first, and a two-way passage has a visit in each direction.
pub fn visits(query: &Query) -> Vec<Visit> {
    let at_place = |(place, stop)| Visit { stop, arrival: place, passage: None, departure: place };
    let mut visits: Vec<Visit> = members(&query.via).zip(0..).map(at_place).collect();
    for (id, stop) in members(&query.over).zip(visits.len()..) {
        let passage = query.graph.passage(id);
        let directions = [(passage.from, passage.to), (passage.to, passage.from)];
        let allowed = directions.into_iter().take(if passage.one_way { 1 } else { 2 });
        visits.extend(allowed.map(|(arrival, departure)| Visit { stop, arrival, passage: Some(id), departure }));
    }
    visits
}

pub struct Itinerary {
    /// Each with the distances to its arrival.
    visits: Vec<(Visit, Distances)>,
    to_goal: Distances,
    /// By the stops that are missing and a visit to one of them: what is left on arriving for that visit.
    from_arrival: Vec<Length>,
    pub all: Stops,
}

impl Itinerary {
    /// The question has at most [`MOST_STOPS`].
    pub fn new(query: &Query, goals: impl IntoIterator<Item = PlaceId>, budget: &Budget) -> Result<Itinerary, Halt> {
        let graph = &query.graph;
        let to = |places: Vec<PlaceId>| Distances::new(graph, places, Direction::Backward, Measure::Length, budget);
        let visits = visits(query).into_iter().map(|visit| Ok((visit, to(vec![visit.arrival])?)));
        let mut itinerary = Itinerary {
            visits: visits.collect::<Result<_, Halt>>()?,
            to_goal: to(goals.into_iter().collect())?,
            from_arrival: Vec::new(),
            all: (1 << query.stop_count()) - 1,
        };
        for missing in 0..=itinerary.all {
            for index in 0..itinerary.visits.len() {
                let Visit { stop, passage, departure, .. } = itinerary.visits[index].0;
                let left = match missing >> stop & 1 {
                    0 => Length::ENDLESS,
                    _ => itinerary.to_go(departure, missing ^ 1 << stop),
                };
                itinerary.from_arrival.push(left + passage.map_or(Length::ZERO, |id| graph.length(id)));
            }
        }
        Ok(itinerary)
    }

    /// `None` if there are no stops, or too many.
    pub fn if_few(
        query: &Query,
        goals: impl IntoIterator<Item = PlaceId>,
        budget: &Budget,
    ) -> Result<Option<Itinerary>, Halt> {
        (1..=MOST_STOPS).contains(&query.stop_count()).then(|| Itinerary::new(query, goals, budget)).transpose()
    }

    pub fn to_go(&self, place: PlaceId, missing: Stops) -> Length {
        let rests = &self.from_arrival[usize::from(missing) * self.visits.len()..];
        let by_visit = self.visits.iter().zip(rests).map(|((_, to_arrival), &rest)| to_arrival[place] + rest);
        if missing == 0 { self.to_goal[place] } else { by_visit.min().unwrap_or(Length::ENDLESS) }
    }

    /// The stops that are missing for a walk that starts here.
    pub fn missing_from(&self, start: PlaceId) -> Stops {
        self.all & !self.at(start)
    }

    /// The stop that this place is, if any.
    pub fn at(&self, place: PlaceId) -> Stops {
        self.made_by(|visit| visit.passage.is_none() && visit.arrival == place)
    }

    /// The stops that this step makes: its passage, and the place that it leads to.
    pub fn along(&self, link: &Link) -> Stops {
        self.made_by(|visit| visit.passage.map_or(visit.arrival == link.other, |id| id == link.passage))
    }

    fn made_by(&self, is_made: impl Fn(&Visit) -> bool) -> Stops {
        self.visits.iter().fold(0, |stops, (visit, _)| stops | Stops::from(is_made(visit)) << visit.stop)
    }
}
