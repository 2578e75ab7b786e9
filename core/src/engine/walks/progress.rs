//! All that matters about a walk so far: where it is, which stops it has made, and how far it has come.

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::memory::Memory;
use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::sets::members;
use crate::engine::network::ordering::topological;
use crate::engine::network::trim::unavoidable_passages;
use crate::model::distances::{Direction, Distances, Measure};
use crate::model::maze::graph::Link;
use crate::model::maze::{PassageId, PlaceId};
use crate::model::query::Kind;
use crate::model::query::Query;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Progress {
    pub place: PlaceId,
    /// The number of its set of stops made.
    pub stops: u32,
    /// The number of what it remembers, if it is a route or a trail.
    pub past: u32,
    pub steps: u64,
    pub length: Length,
}

pub(super) struct Tracker<'a> {
    query: &'a Query,
    place_stops: FxHashMap<PlaceId, usize>,
    passage_stops: FxHashMap<PassageId, usize>,
    stop_sets: IndexSet<FixedBitSet, FxBuildHasher>,
    /// Past these, further steps or length make no difference, so walks that differ only there share their progress.
    steps_cap: u64,
    length_cap: Length,
    steps_to_goal: Distances,
    length_to_goal: Distances,
    memory: Option<Memory<'a>>,
}

/// Where one cannot walk in a circle, nothing can be repeated.
pub(super) fn needs_memory(query: &Query, budget: &Budget) -> Result<bool, Halt> {
    Ok(query.kind != Kind::Walks && topological(&query.graph, budget)?.is_none())
}

impl<'a> Tracker<'a> {
    /// With `exact_length` false, a walk's length is followed only up to the lower bound, and the upper is not
    /// enforced.
    pub fn new(query: &'a Query, exact_length: bool, budget: &Budget) -> Result<Tracker<'a>, Halt> {
        let (mut via, mut over) = (query.via.clone(), query.over.clone());
        // A stop that no walk can miss need not be remembered. Along a corridor, each step would make a new set of
        // them.
        if query.has_stops() {
            for id in members(&unavoidable_passages(query, budget)?) {
                let passage = query.graph.passage(id);
                over.remove(id as usize);
                [passage.from, passage.to].into_iter().for_each(|end| via.remove(end as usize));
            }
        }
        let memory = needs_memory(query, budget)?.then(|| Memory::new(query, budget)).transpose()?;
        let exact_length = exact_length || memory.is_some() && query.length.max != Length::ENDLESS;
        let place_stops: FxHashMap<_, _> = members(&via).zip(0..).collect();
        let passage_stops: FxHashMap<_, _> = members(&over).zip(place_stops.len()..).collect();
        let to_goal = |measure| Distances::new(&query.graph, members(&query.to), Direction::Backward, measure, budget);
        Ok(Tracker {
            query,
            stop_sets: [FixedBitSet::with_capacity(place_stops.len() + passage_stops.len())].into_iter().collect(),
            memory,
            place_stops,
            passage_stops,
            steps_cap: if query.steps.max == u64::MAX { query.steps.min } else { u64::MAX },
            length_cap: if exact_length { Length::ENDLESS } else { query.length.min },
            steps_to_goal: to_goal(Measure::Steps)?,
            length_to_goal: to_goal(Measure::Length)?,
        })
    }

    /// The steps of a meter that one more step of a walk takes, for copying its set of stops.
    pub fn effort(&self) -> usize {
        self.stop_sets[0].len() / 128 + if self.memory.is_some() { 12 } else { 0 }
    }

    pub fn start(&mut self, place: PlaceId) -> Progress {
        let stops = self.with_stop(0, self.place_stops.get(&place).copied());
        Progress { place, stops, past: 0, steps: 0, length: Length::ZERO }
    }

    /// `None` if no goal can be reached within the bounds after this step.
    pub fn advance(&mut self, before: Progress, link: &Link) -> Option<Progress> {
        let (steps, length) = (before.steps + 1, before.length + self.query.graph.length(link.passage));
        if !self.query.may_be_at(link.other, steps) {
            return None;
        }
        let least_steps = self.steps_to_goal[link.other] + Length(steps.into());
        if least_steps.0 > self.query.steps.max.into()
            || length + self.length_to_goal[link.other] > self.query.length.max
        {
            return None;
        }
        // The way back to a place is at least as long as that place is further from the goal, or nearer.
        let is_two_way = !self.query.graph.has_one_way();
        let allows = |to_goal: &Distances, spent: Length, most: Length, place: PlaceId| {
            let (here, there) = (to_goal[link.other], to_goal[place]);
            spent + here.max(there + if is_two_way { there - here } else { Length::ZERO }) <= most
        };
        let is_in_reach = |place| {
            allows(&self.steps_to_goal, Length(steps.into()), self.query.most(Measure::Steps), place)
                && allows(&self.length_to_goal, length, self.query.length.max, place)
        };
        let past = match &mut self.memory {
            Some(memory) => memory.after(before.past, before.place, link, is_in_reach)?,
            None => 0,
        };
        let stops = self.with_stop(before.stops, self.passage_stops.get(&link.passage).copied());
        let stops = self.with_stop(stops, self.place_stops.get(&link.other).copied());
        Some(Progress {
            place: link.other,
            stops,
            past,
            steps: steps.min(self.steps_cap),
            length: length.min(self.length_cap),
        })
    }

    pub fn is_answer(&self, progress: Progress) -> bool {
        self.query.to.contains(progress.place as usize)
            && progress.steps >= self.query.steps.min
            && progress.length >= self.query.length.min
            && self.stop_sets[progress.stops as usize].is_full()
    }

    fn with_stop(&mut self, set: u32, stop: Option<usize>) -> u32 {
        let Some(stop) = stop.filter(|&stop| !self.stop_sets[set as usize].contains(stop)) else { return set };
        let mut larger = self.stop_sets[set as usize].clone();
        larger.insert(stop);
        self.stop_sets.insert_full(larger).0 as u32
    }
}
