//! Tries a puzzle's promises on its first positions. A search alone would pass by much that is wrong.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Breach, Promises, Space, Store};
use crate::base::budget::Budget;
use crate::base::number::Length;
use crate::model::distances::{Direction, Distances, Measure};
use crate::model::maze::{Graph, Passage, PassageList, PlaceId};

/// Each position may take this many steps of a meter, and this many bytes, on average. Where they take more, there are
/// fewer.
const STEPS_EACH: u64 = 2000;
const BYTES_EACH: usize = 1000;
const AT_ONCE: usize = 16;

/// The first positions as a maze. Those from `expanded` on have been met, and their moves are not known.
struct Sample<'s> {
    store: &'s Store,
    graph: Graph,
    goals: Vec<PlaceId>,
    expanded: PlaceId,
}

pub fn try_out<S: Space>(
    space: &mut S,
    starts: &Store,
    promises: Promises,
    positions: usize,
    budget: &Budget,
) -> Result<(), S::Error> {
    let mut store = Store::default();
    store.copy(starts, 0..starts.len().min(positions) as PlaceId, budget)?;
    let mut trial = || {
        let sample = Sample::new(space, &mut store, positions, budget)?;
        if promises.estimate {
            sample.try_estimates(space)?;
        }
        if promises.reversible {
            sample.try_reverses().map_err(|breach| space.refusal(breach))?;
        }
        if promises.alike { sample.try_likenesses(space, budget) } else { Ok(()) }
    };
    trial().map_err(|error| space.explained(error, &store))
}

impl<'s> Sample<'s> {
    fn new<S: Space>(space: &mut S, store: &'s mut Store, most: usize, budget: &Budget) -> Result<Self, S::Error> {
        let last_step = budget.steps_spent() + STEPS_EACH * most as u64;
        let (mut passages, mut goals, mut expanded) = (PassageList::default(), Vec::new(), 0);
        while expanded < store.len()
            && store.len() <= most
            && store.byte_count() < BYTES_EACH * most
            && budget.steps_spent() < last_step
        {
            let places = Vec::from_iter((expanded as PlaceId..store.len() as PlaceId).take(AT_ONCE));
            expanded += places.len();
            space.expand(store, &places, &mut |store, moves| {
                passages.make_room(moves.len(), budget)?;
                for (made, position) in moves.iter() {
                    let to = store.add(made.hash, position, made.from, budget)?;
                    passages.push(Passage { from: made.from, to, one_way: true, length: made.length });
                }
                goals.extend(&moves.goals);
                Ok(())
            })?;
        }
        Ok(Sample { graph: Graph::new(store.len(), passages), store, goals, expanded: expanded as PlaceId })
    }

    fn positions(&self, places: [PlaceId; 2]) -> [Vec<u8>; 2] {
        places.map(|place| self.store.position(place))
    }

    fn try_estimates<S: Space>(&self, space: &mut S) -> Result<(), S::Error> {
        let all: Vec<Length> = self.store.positions().map(|it| space.estimate(&it)).collect::<Result<_, _>>()?;
        for (_, Passage { from, to, length, .. }) in self.graph.passages() {
            let estimates = [from, to].map(|place| all[place as usize]);
            if estimates[0] > length + estimates[1] {
                return Err(space.refusal(Breach::Falls { positions: self.positions([from, to]), estimates, length }));
            }
        }
        Ok(())
    }

    fn try_reverses(&self) -> Result<(), Breach> {
        let moves = || self.graph.passages().map(|(_, Passage { from, to, length, .. })| (from, to, length));
        let all = FxHashSet::from_iter(moves());
        match moves().find(|&(from, to, length)| to < self.expanded && !all.contains(&(to, from, length))) {
            Some((from, to, length)) => Err(Breach::Irreversible { positions: self.positions([from, to]), length }),
            None => Ok(()),
        }
    }

    /// A goal is no further than the sample shows, and no nearer than that or the sample's edge.
    fn try_likenesses<S: Space>(&self, space: &mut S, budget: &Budget) -> Result<(), S::Error> {
        let to = |ends: Vec<PlaceId>| Distances::new(&self.graph, ends, Direction::Backward, Measure::Length, budget);
        let most = to(self.goals.clone())?;
        let least = to(self.goals.iter().copied().chain(self.expanded..self.store.len() as PlaceId).collect())?;
        // For each likeness, the places that are surely nearest and surely furthest.
        let mut extremes = FxHashMap::<Vec<u8>, [PlaceId; 2]>::default();
        for place in 0..self.expanded {
            let mut likeness = Vec::new();
            space.likeness(&self.store.position(place), &mut likeness)?;
            let [near, far] = extremes.entry(likeness).or_insert([place; 2]);
            *near = std::cmp::min_by_key(*near, place, |&place| most[place]);
            *far = std::cmp::max_by_key(place, *far, |&place| least[place]);
            if most[*near] < least[*far] {
                let positions = self.positions([*near, *far]);
                return Err(space.refusal(Breach::Unlike { positions, distance: most[*near] }));
            }
        }
        Ok(())
    }
}
