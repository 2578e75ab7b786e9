//! As [`super::unfold`], where turns matter: a state also has the passage that it came by, and the turns so far.

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::turns_to_go::{TurnsToGo, stops_to_heed};
use crate::base::budget::{Halt, Meter};
use crate::base::number::Length;
use crate::base::sets::{members, set_of};
use crate::engine::network::itinerary;
use crate::model::maze::{Graph, Passage, PassageId, PassageList, PlaceId};
use crate::model::query::{Bounds, Extreme, Query};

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

    /// As an itinerary has them, if they are few enough for one.
    fn as_bits(&self, missing: u32) -> itinerary::Stops {
        self.sets[missing as usize].as_slice().first().map_or(0, |&word| word as itinerary::Stops)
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
    let heeded = stops_to_heed(query, budget)?;
    let to_go = TurnsToGo::new(query, heeded.as_ref(), meter)?;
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
            let left = heeded.as_ref().map_or(0, |heeded| stops.as_bits(state.missing) & !heeded.along(&link));
            let ahead = to_go.after(graph, &link, left);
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
