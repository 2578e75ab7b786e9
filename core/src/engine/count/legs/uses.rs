//! How many answers use each place or passage: the ways to each move of the sweep, times the ways on from it.

use dashu_int::UBig;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::steps::State;
use super::{Legs, prepared};
use crate::base::budget::{Budget, Halt, Meter, unless_spent};
use crate::engine::search::{anchors, has_one_sense, rest_of_cycle};
use crate::model::maze::PassageId;
use crate::model::needs::needs;
use crate::model::query::Query;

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

/// For each place or passage, how many of the answers within the bounds use it. `None` if that costs more than `rival`.
pub fn uses(query: &Query, is_by_place: bool, rival: u64, budget: &Budget) -> Result<Option<Vec<UBig>>, Halt> {
    let mut meter = budget.rationed(rival);
    if !query.needs_only(needs![CYCLES, USUAL_CLAUSES]) || !query.has_stops() || !has_one_sense(query) {
        return Ok(total_and_uses(query, is_by_place, &mut meter)?.map(|(_, uses)| uses));
    }
    // A cycle is its first anchor, and a route back.
    let (graph, anchors) = (&query.graph, anchors(query));
    let mut uses = budget.filled(UBig::ZERO, if is_by_place { graph.place_count() } else { graph.passage_slots() })?;
    for (index, &anchor) in anchors.iter().enumerate() {
        let back = rest_of_cycle(query, &anchors, index, budget)?;
        if back.is_hopeless() {
            continue;
        }
        let Some((total, own)) = total_and_uses(&back, is_by_place, &mut meter)? else { return Ok(None) };
        for (number, ways) in (0..).zip(own) {
            uses[if is_by_place { number } else { back.passage_in_maze(number) } as usize] += ways;
        }
        if !is_by_place {
            uses[anchor as usize] += total;
        }
    }
    Ok(Some(uses))
}

fn total_and_uses(query: &Query, is_by_place: bool, meter: &mut Meter) -> Result<Option<(UBig, Vec<UBig>)>, Halt> {
    let Some(legs) = prepared(query, meter.left() as f64, meter.budget)? else { return Ok(None) };
    crate::engine::require_whole_build()?;
    unless_spent(legs.total_and_uses(is_by_place, meter))
}

impl Legs {
    fn total_and_uses(&self, is_by_place: bool, meter: &mut Meter) -> Result<(UBig, Vec<UBig>), Halt> {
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
        Ok((all, uses))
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
