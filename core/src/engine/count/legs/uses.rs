//! How many answers use each place or passage: the ways to each move of the sweep, times the ways on from it.

use dashu_int::UBig;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::Legs;
use super::steps::State;
use crate::base::budget::{Halt, Meter};
use crate::model::maze::PassageId;

/// The states after one step, with the ways to each.
type Layer = IndexMap<State<Vec<PassageId>>, UBig, FxBuildHasher>;

/// From a state of one layer to a state of the next.
struct Move {
    from: usize,
    to: usize,
    ways_before: UBig,
    /// The passages that it takes, or the place if it visits that.
    used: SmallVec<[u32; 2]>,
}

impl Legs {
    /// Of all the answers within the bounds.
    pub(super) fn uses(&self, is_by_place: bool, meter: &mut Meter) -> Result<Vec<UBig>, Halt> {
        let graph = &self.query.graph;
        let mut layer: Layer = (0..self.courses.len()).map(|course| (self.first_state(course), UBig::ONE)).collect();
        let mut steps = Vec::new();
        for place in graph.places() {
            let moves;
            (layer, moves) = self.advanced(&layer, place, is_by_place, meter)?;
            steps.push((layer.len(), moves));
        }
        let count = if is_by_place { graph.place_count() } else { graph.passage_slots() };
        let mut uses = meter.budget.filled(UBig::ZERO, count)?;
        let mut ways_on = Vec::from_iter(layer.keys().map(|state| UBig::from(self.bounds.contains(state.least))));
        while let Some((_, moves)) = steps.pop() {
            let mut earlier = vec![UBig::ZERO; steps.last().map_or(self.courses.len(), |&(states, _)| states)];
            for Move { from, to, ways_before, used } in moves {
                meter.tick(4)?;
                earlier[from] += &ways_on[to];
                used.into_iter().for_each(|number| uses[number as usize] += &ways_before * &ways_on[to]);
            }
            ways_on = earlier;
        }
        let all: UBig = ways_on.into_iter().sum();
        for stop in self.query.over.ones().filter(|_| !is_by_place) {
            uses[stop] = all.clone();
        }
        Ok(uses)
    }

    fn advanced(
        &self,
        layer: &Layer,
        place: u32,
        is_by_place: bool,
        meter: &mut Meter,
    ) -> Result<(Layer, Vec<Move>), Halt> {
        let (mut next_layer, mut moves) = (Layer::default(), Vec::new());
        meter.budget.reserve(4 * layer.len() * (size_of::<State<Vec<PassageId>>>() + size_of::<Move>()))?;
        for (from, (state, ways)) in layer.iter().enumerate() {
            let known = moves.len();
            self.step(state.course, place as usize).each(state.clone(), &mut |next, _| {
                let mut next = next.clone();
                // A visit joins, begins or ends some stretch.
                let is_visited = next.stretches != state.stretches;
                let taken =
                    SmallVec::from_iter(next.stretches.iter_mut().flat_map(|it| std::mem::take(&mut it.passages)));
                next.tidy();
                let entry = next_layer.entry(next);
                let used = if is_by_place { is_visited.then_some(place).into_iter().collect() } else { taken };
                moves.push(Move { from, to: entry.index(), ways_before: ways.clone(), used });
                *entry.or_default() += ways;
            });
            meter.tick(30 * (1 + moves.len() - known))?;
        }
        Ok((next_layer, moves))
    }
}
