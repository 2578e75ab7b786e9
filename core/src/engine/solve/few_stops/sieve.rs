//! The shortest route through a few stops, on two-way passages, by a sieve in which the walks that are not routes
//! cancel.
//!
//! Give each passage a random value in the field of 2^64 elements, and each walk the product of its passages. Add up
//! the walks of one length that make each stop once, and never turn straight back at one. A walk with a loop has the
//! same product as the one with that loop reversed, and in this field the two add up to nothing. So the first length
//! with a sum is that of the shortest route. A route that is found is always real; a shorter one is missed with a
//! chance of its steps in 2^64.
//!
//! The method is Björklund, Husfeldt and Taslaman's; see Björklund and Husfeldt, "Finding longer cycles via shortest
//! colourful cycle" (arXiv:2408.03699).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::base::budget::{Halt, Meter};
use crate::base::number::Length;
use crate::base::random::Random;
use crate::base::sets::{members, set_of};
use crate::engine::network::itinerary::{Itinerary, Stops};
use crate::model::maze::{PassageId, PlaceId, Walk};
use crate::model::query::Query;

/// The question has no bounds, and no passage of length 0.
pub fn route(query: &Query, meter: &mut Meter) -> Result<Option<Walk>, Halt> {
    let mut query = query.detached();
    query.length.max = query.graph.longest_passage().times(query.graph.place_count() as u64);
    let Some(mut sums) = Sums::new(&query, meter)? else { return Ok(None) };
    let mut found = Walk { first: 0, passages: Vec::new() };
    // The sums show which passages lie on some shortest route, and lead a walk along those. If it runs into itself, as
    // much of it is kept as another sieve shows can still be finished.
    'sieves: loop {
        let (useful, guess, is_whole) = sums.read(&query, meter)?;
        let mut keep = |part: Walk| {
            let part = query.walk_in_maze(part);
            found.first = if found.passages.is_empty() { part.first } else { found.first };
            found.passages.extend(part.passages);
        };
        if is_whole {
            keep(guess);
            return Ok(Some(found));
        }
        let mut narrowed = query.clone();
        narrowed.length.max = sums.states.get_index(sums.goal).map_or(Length::ZERO, |(state, _)| state.length);
        let ids: Vec<PassageId> = query.graph.passage_ids().filter(|&id| useful[id as usize] != 0).collect();
        let useful = ids.iter().map(|&id| (id, query.graph.passage(id)));
        narrowed = narrowed.part(query.graph.places().collect(), useful, meter.budget)?;
        for steps in std::iter::successors(Some(guess.passages.len()), |&steps| (steps > 0).then_some(steps / 2)) {
            let passages =
                guess.passages[..steps].iter().filter_map(|id| ids.binary_search(id).ok().map(|id| id as u32));
            let rest = narrowed.after(&Walk { first: guess.first, passages: passages.collect() }, meter.budget)?;
            meter.tick(20 * query.graph.place_count())?;
            if let Some(next) = Sums::new(&rest, meter)? {
                keep(guess.beginning(steps));
                (query, sums) = (rest.within(&narrowed), next);
                continue 'sieves;
            }
        }
        // Only a sum that was nothing by chance leads here.
        return Err(Halt::RationSpent);
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    place: PlaceId,
    missing: Stops,
    /// Kept only at a stop.
    came_by: Option<PassageId>,
    length: Length,
}

/// A step between two states, by their numbers.
struct Step {
    from: u32,
    to: u32,
    passage: PassageId,
}

struct Sums {
    values: Vec<u64>,
    /// The sum of the walks to each. The starts come first.
    states: IndexMap<State, u64, FxBuildHasher>,
    /// Those from one state lie together, and after all those to it.
    steps: Vec<Step>,
    goal: usize,
}

impl Sums {
    /// Goes through the states in order of the shortest walk that each could be part of, up to the first goal with a
    /// sum.
    fn new(query: &Query, meter: &mut Meter) -> Result<Option<Sums>, Halt> {
        let (graph, itinerary) = (&query.graph, Itinerary::new(query, members(&query.to), meter.budget)?);
        let mut random = Random::new(0);
        let values = (0..graph.passage_slots()).map(|_| random.word()).collect();
        let mut sums = Sums { values, states: IndexMap::default(), steps: Vec::new(), goal: 0 };
        let mut pending = BinaryHeap::new();
        let arrive = |sums: &mut Sums, pending: &mut BinaryHeap<_>, state: State| {
            let least = state.length + itinerary.to_go(state.place, state.missing);
            (least <= query.length.max).then(|| {
                let entry = sums.states.entry(state);
                let number = entry.index();
                entry.or_insert_with(|| {
                    pending.push(Reverse((least, state.length, number)));
                    u64::from(state.length == Length::ZERO)
                });
                number
            })
        };
        for place in members(&query.from) {
            let missing = itinerary.missing_from(place);
            arrive(&mut sums, &mut pending, State { place, missing, came_by: None, length: Length::ZERO });
        }
        while let Some(Reverse((_, _, from))) = pending.pop() {
            let Some((&state, &sum @ 1..)) = sums.states.get_index(from) else { continue };
            if state.missing == 0 && query.to[state.place as usize] {
                return Ok(Some(Sums { goal: from, ..sums }));
            }
            for link in
                graph.exits(state.place).filter(|link| Some(link.passage) != state.came_by && link.other != state.place)
            {
                meter.tick(20)?;
                let made = itinerary.along(&link);
                let next = State {
                    place: link.other,
                    missing: state.missing ^ made,
                    came_by: query.via[link.other as usize].then_some(link.passage),
                    length: state.length + graph.length(link.passage),
                };
                if made & !state.missing == 0
                    && let Some(to) = arrive(&mut sums, &mut pending, next)
                {
                    sums.states[to] ^= times(sum, sums.values[link.passage as usize]);
                    meter.budget.grow(&mut sums.steps, 1)?;
                    sums.steps.push(Step { from: from as u32, to: to as u32, passage: link.passage });
                }
            }
        }
        Ok(None)
    }

    /// For each passage, the goal's sum differentiated by its value, which is not zero just if a shortest route has it.
    /// Also a route along those passages for as far as it gets, and whether that is to the goal.
    fn read(&self, query: &Query, meter: &mut Meter) -> Result<(Vec<u64>, Walk, bool), Halt> {
        let (mut onward, mut useful) = (vec![0; self.states.len()], vec![0; self.values.len()]);
        onward[self.goal] = 1;
        for &Step { from, to, passage } in self.steps.iter().rev() {
            meter.tick(2)?;
            if let rest @ 1.. = onward[to as usize] {
                onward[from as usize] ^= times(rest, self.values[passage as usize]);
                useful[passage as usize] ^= times(rest, self.states[from as usize]);
            }
        }
        let place = |state: u32| self.states.get_index(state as usize).map_or(0, |(state, _)| state.place);
        let mut state = onward.iter().position(|&rest| rest != 0).unwrap_or(0) as u32;
        let mut walk = Walk { first: place(state), passages: Vec::new() };
        let mut visited = set_of(query.graph.place_count(), [walk.first]);
        for &Step { from, to, passage } in &self.steps {
            if from == state
                && onward[to as usize] != 0
                && useful[passage as usize] != 0
                && !visited.put(place(to) as usize)
            {
                walk.passages.push(passage);
                state = to;
            }
        }
        Ok((useful, walk, state as usize == self.goal))
    }
}

/// The product of two polynomials in bits, modulo x^64 + x^4 + x^3 + x + 1.
pub fn times(one: u64, other: u64) -> u64 {
    let mut multiples = [0u128; 16];
    for digit in 1..16 {
        multiples[digit] = multiples[digit / 2] << 1 ^ if digit % 2 == 1 { one.into() } else { 0 };
    }
    let product = (0..16).rev().fold(0, |sum: u128, place| sum << 4 ^ multiples[(other >> (4 * place)) as usize % 16]);
    let folded =
        |wide: u128| [0, 1, 3, 4].iter().fold(u128::from(wide as u64), |sum, shift| sum ^ (wide >> 64) << shift);
    folded(folded(product)) as u64
}
