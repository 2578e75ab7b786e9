//! As [`super::unfold`], where turns matter: a state also has the passage that it came by, and the turns so far.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::base::budget::{Halt, Meter};
use crate::base::number::Length;
use crate::base::sets::{members, set_of};
use crate::engine::network::itinerary::{self, Itinerary};
use crate::model::maze::graph::Link;
use crate::model::maze::{Graph, Passage, PassageId, PassageList, PlaceId};
use crate::model::query::{Bounds, Extreme, Kind, Query};

/// The fewest turns with which a walk can go on to a goal, from each passage in each direction.
pub struct TurnsToGo {
    /// For each set of stops that are missing, in turn.
    fewest: Vec<u32>,
    steps: usize,
}

impl TurnsToGo {
    /// Stops aside. Of a cycle it knows nothing.
    pub fn new(query: &Query, meter: &mut Meter) -> Result<TurnsToGo, Halt> {
        if query.kind == Kind::Cycles {
            let steps = 2 * query.graph.passage_slots();
            return Ok(TurnsToGo { fewest: meter.budget.filled(0, steps)?, steps });
        }
        TurnsToGo::ending(query, steps_into_goals(query), None, |_| true, meter)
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
        let sets = stops.map_or(1, |stops| usize::from(stops.all) + 1);
        let mut fewest = meter.budget.filled(u32::MAX, sets * steps)?;
        let mut last_steps = Vec::from_iter(last_steps.map(|(step, turns)| (step, 0, turns)));
        last_steps.sort_by_key(|&(.., turns)| turns);
        let mut pending: VecDeque<(Link, itinerary::Stops, u32)> = last_steps.into();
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
                    match is_turn {
                        true => pending.push_back((earlier, missing, turns + 1)),
                        false => pending.push_front((earlier, missing, turns)),
                    }
                }
            }
        }
        Ok(TurnsToGo { fewest, steps })
    }

    fn index(graph: &Graph, place: PlaceId, passage: PassageId) -> usize {
        2 * passage as usize + usize::from(graph.passage(passage).to != place)
    }

    #[inline]
    pub fn after(&self, graph: &Graph, link: &Link) -> u64 {
        self.by_way_of(0, graph, link)
    }

    /// The stops that are `missing` count only if it was given them.
    #[inline]
    pub fn by_way_of(&self, missing: itinerary::Stops, graph: &Graph, link: &Link) -> u64 {
        let index = TurnsToGo::index(graph, link.other, link.passage);
        (*self.fewest.get(usize::from(missing) * self.steps + index).unwrap_or(&self.fewest[index])).into()
    }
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
    let to_go = TurnsToGo::new(query, meter)?;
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
        for link in order.iter().rev().filter(|link| to_go.after(graph, link) <= spare) {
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

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    place: PlaceId,
    came_by: Option<PassageId>,
    /// The number of the set of stops that are still to be made.
    missing: u32,
    turns: u64,
    steps: u64,
    length: u128,
}

/// The sets of stops that have been met. Places come first in a set, and then passages.
struct Stops<'a> {
    query: &'a Query,
    numbers: FxHashMap<(bool, u32), usize>,
    /// For each stop that is a passage, its stroke.
    strokes: Vec<Option<u32>>,
    sets: IndexSet<FixedBitSet, FxBuildHasher>,
    /// For each set, the strokes that it needs. Each costs a turn, unless the walk is on it.
    needed: Vec<Box<[u32]>>,
}

impl<'a> Stops<'a> {
    fn new(query: &'a Query) -> Stops<'a> {
        let all = || members(&query.via).map(|place| (false, place)).chain(members(&query.over).map(|id| (true, id)));
        let mut stops = Stops {
            query,
            numbers: all().zip(0..).collect(),
            strokes: Vec::new(),
            sets: IndexSet::default(),
            needed: Vec::new(),
        };
        stops.strokes = all().map(|(is_passage, id)| is_passage.then(|| stops.stroke(id))).collect();
        stops.number(set_of(stops.numbers.len(), 0..stops.numbers.len() as u32));
        stops
    }

    fn stroke(&self, passage: PassageId) -> u32 {
        self.query.headings.as_ref().map_or(0, |headings| headings.stroke(self.query.passage_in_maze(passage)))
    }

    fn number(&mut self, set: FixedBitSet) -> u32 {
        let (number, is_new) = self.sets.insert_full(set);
        if is_new {
            self.needed.push(
                self.sets[number]
                    .ones()
                    .filter_map(|stop| self.strokes[stop])
                    .collect::<FxHashSet<u32>>()
                    .into_iter()
                    .collect(),
            );
        }
        number as u32
    }

    fn after(&mut self, missing: u32, place: PlaceId, passage: Option<PassageId>) -> u32 {
        let met = [Some((false, place)), passage.map(|id| (true, id))].map(|stop| self.numbers.get(&stop?).copied());
        if met.iter().flatten().all(|&stop| !self.sets[missing as usize][stop]) {
            return missing;
        }
        let mut set = self.sets[missing as usize].clone();
        met.into_iter().flatten().for_each(|stop| set.remove(stop));
        self.number(set)
    }

    fn turns_due(&self, missing: u32, passage: PassageId) -> u64 {
        let (needed, own) = (&self.needed[missing as usize], self.stroke(passage));
        needed.iter().filter(|&&stroke| stroke != own).count() as u64
    }
}

/// What must be remembered of a total: with no upper bound, all from the lower one on are alike.
fn kept<T: Ord + Copy>(total: T, bounds: Bounds<T>, endless: T) -> Option<T> {
    (total <= bounds.max).then_some(if bounds.max == endless { total.min(bounds.min) } else { total })
}

/// For walks, or any kind in a maze with no circles. Each place of the result is entered by one passage of the maze
/// only.
pub fn unfold(query: &Query, meter: &mut Meter) -> Result<Query, Halt> {
    let (graph, budget, mut stops) = (&query.graph, meter.budget, Stops::new(query));
    let to_go = TurnsToGo::new(query, meter)?;
    // The shortest walks either all keep to the upper bound or none does, so it can be tested last.
    let is_shortest = query.extreme == Some(Extreme::Shortest);
    let lengths = Bounds { min: query.length.min.0, max: if is_shortest { u128::MAX } else { query.length.max.0 } };
    let start =
        |place| State { place, came_by: None, missing: stops.after(0, place, None), turns: 0, steps: 0, length: 0 };
    let mut states: IndexSet<State, FxBuildHasher> = members(&query.from).map(start).collect();
    let (starts, mut passages, mut stands_for, mut from) =
        (states.len() as PlaceId, PassageList::default(), Vec::new(), 0);
    while let Some(&state) = states.get_index(from as usize) {
        for link in graph.exits(state.place) {
            meter.tick(12)?;
            let turns = state.turns
                + u64::from(state.came_by.is_some_and(|last| query.turns_at(state.place, [last, link.passage])));
            let ahead = to_go.after(graph, &link);
            // The passage that is taken makes no stop on any other stroke.
            if ahead == u64::from(u32::MAX)
                || turns + ahead.max(stops.turns_due(state.missing, link.passage)) > query.turns.max
            {
                continue;
            }
            let (steps, length) = (
                kept(state.steps + 1, query.steps, u64::MAX),
                kept(state.length + graph.length(link.passage).0, lengths, u128::MAX),
            );
            let (Some(turns), Some(steps), Some(length), true) =
                (kept(turns, query.turns, u64::MAX), steps, length, query.may_be_at(link.other, state.steps + 1))
            else {
                continue;
            };
            if states.len() == states.capacity() {
                budget.reserve(2 * states.len() * size_of::<State>())?;
            }
            if stands_for.len() >= crate::base::limits::PASSAGES {
                return Err(Halt::Memory((stands_for.len() * PassageList::BYTES_EACH) as u64));
            }
            let missing = stops.after(state.missing, link.other, Some(link.passage));
            let to = states
                .insert_full(State { place: link.other, came_by: Some(link.passage), missing, turns, steps, length })
                .0 as PlaceId;
            passages.push(Passage { from, to, one_way: true, length: graph.length(link.passage) });
            stands_for.push(link.passage);
        }
        from += 1;
    }
    budget.reserve(passages.len() * PassageList::BYTES_EACH)?;
    let is_answer = |state: &State| {
        let meets_bounds =
            query.turns.contains(state.turns) && query.steps.contains(state.steps) && lengths.contains(state.length);
        query.to[state.place as usize] && meets_bounds && stops.sets[state.missing as usize].is_clear()
    };
    let places: Vec<PlaceId> = states.iter().map(|state| state.place).collect();
    let mut unfolded = query.covered_by(Graph::new(states.len(), passages), &places, &stands_for);
    (unfolded.extreme, unfolded.from) = (query.extreme, set_of(states.len(), 0..starts));
    unfolded.to = set_of(states.len(), (0..from).filter(|&state| is_answer(&states[state as usize])));
    unfolded.length.max = if is_shortest { query.length.max } else { Length::ENDLESS };
    Ok(unfolded)
}
