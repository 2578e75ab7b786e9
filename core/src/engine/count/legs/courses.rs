//! The orders in which the stops can be made within the bound, and what a passage adds to the least length of each.

use std::sync::Arc;

use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::sets::members;
use crate::engine::network::itinerary::{Visit, visits};
use crate::model::distances::{Direction, Distances, Measure};
use crate::model::maze::{PassageId, PlaceId};
use crate::model::query::Query;

/// A length in the maze's unit.
pub(super) type Units = u64;

/// Beyond any bound, and far enough from overflow to be added up.
pub(super) const FAR: Units = 1 << 32;

/// The part of an answer from one stop to the next.
#[derive(Clone)]
pub(super) struct Leg {
    /// `None` for any of the question's starts, or of its goals.
    pub first: Option<PlaceId>,
    pub last: Option<PlaceId>,
    /// The stop that follows it, if that is a passage.
    pub then: Option<PassageId>,
    from_first: Arc<[Units]>,
    to_last: Arc<[Units]>,
    least: Units,
}

/// The stops in one order.
#[derive(Clone, Default)]
pub(super) struct Course {
    pub legs: Vec<Leg>,
    pub least: Units,
}

impl Leg {
    pub fn distance_to_end(&self, place: PlaceId) -> Units {
        self.to_last[place as usize]
    }

    /// What it adds to begin at this place. With what each step adds, it comes to the leg's length less its least.
    pub fn added_by_start(&self, place: PlaceId) -> Units {
        self.to_last[place as usize] - self.least
    }

    /// `None` if every leg that takes this step is more than `spare` longer than the least.
    #[inline]
    pub fn added_by_step(&self, [from, to]: [PlaceId; 2], length: Units, spare: Units) -> Option<Units> {
        let onward = length + self.to_last[to as usize];
        (self.from_first[from as usize] + onward <= self.least + spare).then(|| onward - self.to_last[from as usize])
    }
}

pub(super) fn units(query: &Query, length: Length) -> Units {
    (length.0 / query.graph.length_unit().0.max(1)).min(FAR.into()) as Units
}

/// A place where legs may end and begin, with the distances to its arrival and from its departure.
struct Waypoint {
    visit: Option<Visit>,
    to: Arc<[Units]>,
    from: Arc<[Units]>,
}

/// Those whose least length is at most `most`.
pub(super) fn courses(query: &Query, most: Units, budget: &Budget) -> Result<Vec<Course>, Halt> {
    let graph = &query.graph;
    let measured = |places: Vec<PlaceId>, direction| {
        let distances = Distances::new(graph, places, direction, Measure::Length, budget)?;
        Ok::<_, Halt>(graph.places().map(|place| units(query, distances[place])).collect())
    };
    let waypoint = |visit: Option<Visit>| {
        let arrivals = visit.map_or_else(|| members(&query.to).collect(), |visit| vec![visit.arrival]);
        let departures = visit.map_or_else(|| members(&query.from).collect(), |visit| vec![visit.departure]);
        Ok(Waypoint {
            visit,
            to: measured(arrivals, Direction::Backward)?,
            from: measured(departures, Direction::Forward)?,
        })
    };
    let ends = waypoint(None)?;
    // A place at the end of a needed passage is visited with it, and would make two orders of one answer.
    let is_own_stop = |visit: &Visit| {
        visit.passage.is_some() || graph.links(visit.arrival).all(|link| !query.over[link.passage as usize])
    };
    let stops = visits(query).into_iter().filter(is_own_stop).map(|visit| waypoint(Some(visit)));
    let stops = stops.collect::<Result<Vec<_>, Halt>>()?;

    let mut complete = Vec::new();
    let mut pending = vec![(Course::default(), &ends, Vec::from_iter(&stops))];
    while let Some((course, here, missing)) = pending.pop() {
        budget.poll()?;
        if missing.is_empty() {
            complete.extend(Some(extended(query, &course, here, &ends)).filter(|course| course.least <= most));
        }
        for &next in &missing {
            let stop = |waypoint: &Waypoint| waypoint.visit.map(|visit| visit.stop);
            let others = missing.iter().copied().filter(|other| stop(other) != stop(next)).collect();
            let longer = extended(query, &course, here, next);
            pending.extend((longer.least <= most).then_some((longer, next, others)));
        }
    }
    Ok(complete)
}

fn extended(query: &Query, course: &Course, here: &Waypoint, next: &Waypoint) -> Course {
    let first = here.visit.map(|visit| visit.departure);
    let from_starts = || members(&query.from).map(|start| next.to[start as usize]).min().unwrap_or(FAR);
    let leg = Leg {
        first,
        last: next.visit.map(|visit| visit.arrival),
        then: next.visit.and_then(|visit| visit.passage),
        from_first: here.from.clone(),
        to_last: next.to.clone(),
        least: first.map_or_else(from_starts, |first| next.to[first as usize]),
    };
    let least = course.least + leg.least + leg.then.map_or(0, |id| units(query, query.graph.length(id)));
    Course { legs: course.legs.iter().cloned().chain([leg]).collect(), least }
}
