//! Looks for a route or cycle through a given number of places, without being sure to find one.
//!
//! The route grows by Warnsdorff's rule, towards the place with fewest ways on. When it is stuck, Pósa's rotation gives
//! it another end: a passage from its end to a place on it lets the stretch after that place be walked backwards.
//! Rotations are steered towards wherever the end is needed.

use crate::base::budget::{Budget, Halt, Meter, unless_spent};
use crate::base::number::Length;
use crate::base::random::Random;
use crate::base::sets::{members, only};
use crate::model::distances::{Distances, Measure};
use crate::model::maze::{Graph, PlaceId, Walk};
use crate::model::query::{Kind, Query};

const OFF_ROUTE: u32 = u32::MAX;
/// Kept out of the route until it is otherwise complete.
const RESERVED: u32 = u32::MAX - 1;

struct Attempt<'a> {
    graph: &'a Graph,
    route: Vec<PlaceId>,
    /// Where each place is on the route.
    positions: Vec<u32>,
    random: Random,
}

/// A route or cycle of `places` places, at least three, in a maze with no one-way passages. Stops and bounds are not
/// looked at. `None` says only that none was found in the time allowed.
pub(super) fn find(query: &Query, places: usize, budget: &Budget) -> Result<Option<Walk>, Halt> {
    const ATTEMPTS: u64 = 6;
    let size = query.graph.passage_count() as u64;
    let dead_ends = query.graph.places().filter(|&place| query.graph.degree(place) == 1).count();
    if places + dead_ends > query.graph.place_count() + 2 {
        return Ok(None);
    }
    for seed in 0..ATTEMPTS {
        let ration = (40 * size * (10 + size.isqrt())) << (seed / 2);
        if let Some(Some(walk)) = unless_spent(attempt(query, places, seed, &mut budget.rationed(ration)))? {
            return Ok(Some(walk));
        }
    }
    Ok(None)
}

fn attempt(query: &Query, places: usize, seed: u64, meter: &mut Meter) -> Result<Option<Walk>, Halt> {
    let graph = &*query.graph;
    let is_cycle = query.kind == Kind::Cycles;
    let mut starts: Vec<PlaceId> = if is_cycle { graph.places().collect() } else { members(&query.from).collect() };
    let last = only(&query.to).filter(|_| !is_cycle);
    starts.retain(|&start| Some(start) != last);
    starts.sort_by_key(|&start| graph.degree(start));
    let Some(&start) = starts.get(seed as usize % starts.len().max(1)) else { return Ok(None) };
    let last = if is_cycle { Some(start) } else { last };
    let mut attempt = Attempt {
        graph,
        route: vec![start],
        positions: vec![OFF_ROUTE; graph.place_count()],
        random: Random::new(seed),
    };
    if let Some(last) = last {
        attempt.positions[last as usize] = RESERVED;
    }
    attempt.positions[start as usize] = 0;
    let wanted = places - usize::from(last.is_some() && !is_cycle);
    let finishes: Vec<PlaceId> =
        last.map_or_else(|| members(&query.to).collect(), |last| graph.links(last).map(|link| link.other).collect());
    let mut distances = Distances::unreached(graph, Measure::Steps, meter.budget)?;
    // Growing away from the finish leaves the way back to it open.
    distances.refill(graph, finishes.iter().copied(), |_| true, Length::ENDLESS, meter)?;
    while attempt.route.len() < wanted {
        meter.tick(10)?;
        if !attempt.grow(&distances) {
            let free = graph.places().filter(|&place| attempt.positions[place as usize] == OFF_ROUTE);
            distances.refill(
                graph,
                free,
                |link| attempt.positions[link.other as usize] != RESERVED,
                Length::ENDLESS,
                meter,
            )?;
            if !attempt.steer(&distances, Length(1), meter)? {
                return Ok(None);
            }
        }
    }
    distances.refill(graph, finishes, |_| true, Length::ENDLESS, meter)?;
    if !attempt.steer(&distances, Length::ZERO, meter)? {
        return Ok(None);
    }
    attempt.route.extend(last);
    let passage = |pair: &[PlaceId]| graph.links(pair[0]).find(|link| link.other == pair[1]).map(|link| link.passage);
    Ok(attempt.route.windows(2).map(passage).collect::<Option<_>>().map(|passages| Walk { first: start, passages }))
}

impl Attempt<'_> {
    fn end(&self) -> PlaceId {
        self.route[self.route.len() - 1]
    }

    fn free_neighbours(&self, place: PlaceId) -> impl Iterator<Item = PlaceId> {
        self.graph.links(place).map(|link| link.other).filter(|&next| self.positions[next as usize] == OFF_ROUTE)
    }

    fn grow(&mut self, distances: &Distances) -> bool {
        let merit = |&next: &PlaceId| (self.free_neighbours(next).count(), std::cmp::Reverse(distances[next]));
        let Some(next) = self.free_neighbours(self.end()).min_by_key(merit) else { return false };
        self.positions[next as usize] = self.route.len() as u32;
        self.route.push(next);
        true
    }

    /// Rotates until the end is within `near` of the places that the distances are from. False if it cannot move.
    fn steer(&mut self, distances: &Distances, near: Length, meter: &mut Meter) -> Result<bool, Halt> {
        while distances[self.end()] > near {
            let pivots = self.graph.links(self.end()).map(|link| self.positions[link.other as usize] as usize);
            let pivots: Vec<usize> = pivots.filter(|&pivot| pivot < self.route.len().saturating_sub(2)).collect();
            let nearest = pivots.iter().copied().min_by_key(|&pivot| distances[self.route[pivot + 1]]);
            let Some(nearest) = nearest else { return Ok(false) };
            let pivot = if self.random.below(2) == 0 { nearest } else { pivots[self.random.below(pivots.len())] };
            self.route[pivot + 1..].reverse();
            (pivot + 1..self.route.len())
                .for_each(|position| self.positions[self.route[position] as usize] = position as u32);
            meter.tick(10 + (self.route.len() - pivot) / 8)?;
        }
        Ok(true)
    }
}
