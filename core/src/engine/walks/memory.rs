//! What a route or trail must remember of its past: only the places or passages that it could still come back to.
//!
//! It cannot come back to a block that it has left, nor from beyond a one-way passage that is on no circle, nor where
//! the detour would break a bound. So in a tree, or where only the shortest ways fit, it remembers next to nothing, and
//! is counted as cheaply as a walk.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::base::budget::{Budget, Halt};
use crate::base::sets::members;
use crate::engine::network::blocks::{Blocks, is_isthmus, places_of};
use crate::engine::network::ordering::strong_parts;
use crate::model::distances::{Direction, Distances, Measure};
use crate::model::maze::{Graph, Passage, PassageId, PassageList, PlaceId, graph::Link};
use crate::model::query::{Kind, Query};

/// A block, and places or passages in it, in order.
type Past = (u32, SmallVec<[u32; 4]>);

const NO_BLOCK: u32 = u32::MAX;
/// In place of a block, for a passage from which there is no way back.
const ONE_WAY_OUT: u32 = u32::MAX - 1;

/// The graph of the passages that there is a way back from, and their numbers in the whole.
fn with_way_back(graph: &Graph, budget: &Budget) -> Result<(Graph, Vec<PassageId>), Halt> {
    let parts = graph.has_one_way().then(|| strong_parts(graph, budget)).transpose()?;
    let returns =
        |each: &Passage| parts.as_ref().is_none_or(|parts| parts[each.from as usize] == parts[each.to as usize]);
    budget.reserve(graph.passage_count() * PassageList::BYTES_EACH)?;
    let ids = Vec::from_iter(graph.passages().filter(|(_, each)| returns(each)).map(|(id, _)| id));
    Ok((Graph::new(graph.place_count(), ids.iter().map(|&id| graph.passage(id)).collect()), ids))
}

pub(super) struct Memory<'a> {
    query: &'a Query,
    /// Of each passage. A trail can come back through a cut place, so for trails only the isthmuses have one.
    blocks: Vec<u32>,
    pasts: IndexSet<Past, FxBuildHasher>,
}

impl<'a> Memory<'a> {
    pub fn new(query: &'a Query, budget: &Budget) -> Result<Memory<'a>, Halt> {
        let mut blocks = budget.filled(ONE_WAY_OUT, query.graph.passage_slots())?;
        let (graph, ids) = with_way_back(&query.graph, budget)?;
        for (block, number) in Blocks::new(&graph, budget)?.iter().zip(0..) {
            let number = if query.kind == Kind::Routes || is_isthmus(&graph, block) { number } else { NO_BLOCK };
            block.iter().for_each(|&own| blocks[ids[own as usize] as usize] = number);
        }
        Ok(Memory { query, blocks, pasts: [Past::default()].into_iter().collect() })
    }

    /// The number of the past after a step from a place, which is 0 at the start. `None` if the step repeats something.
    pub fn after(
        &mut self,
        past: u32,
        from: PlaceId,
        link: &Link,
        is_in_reach: impl Fn(PlaceId) -> bool,
    ) -> Option<u32> {
        let ((last_block, items), block) = (&self.pasts[past as usize], self.blocks[link.passage as usize]);
        if block == ONE_WAY_OUT {
            return Some(0);
        }
        let is_route = self.query.kind == Kind::Routes;
        let (entered, left) = if is_route { (link.other, from) } else { (link.passage, link.passage) };
        if items.contains(&entered) || is_route && entered == left {
            return None;
        }
        let stays = if is_route { block == *last_block } else { block == NO_BLOCK };
        let matters = |&item: &u32| match is_route {
            true => is_in_reach(item),
            false => is_in_reach(self.query.graph.passage(item).from) && is_in_reach(self.query.graph.passage(item).to),
        };
        let mut kept: SmallVec<_> = items.iter().copied().filter(|_| stays).chain([left]).filter(matters).collect();
        kept.sort_unstable();
        let block = if is_route && !kept.is_empty() { block } else { 0 };
        Some(self.pasts.insert_full((block, kept)).0 as u32)
    }
}

/// A guess at how many different pasts there are for each place.
pub(crate) fn pasts_a_place(query: &Query, budget: &Budget) -> Result<f64, Halt> {
    let graph = &query.graph;
    let (circling, _) = with_way_back(graph, budget)?;
    let in_block = |block: &[u32]| {
        let places = places_of(&circling, block).len() as f64;
        places * (places - 1.0) * (block.len() as f64 + 1.0 - places).min(600.0).exp2()
    };
    let places = graph.place_count().max(1) as f64;
    let mut pasts = 1.0 + Blocks::new(&circling, budget)?.iter().map(in_block).sum::<f64>() / places;
    // A walk comes more often to a place with many ways.
    let squares: f64 = graph.places().map(|place| (graph.degree(place) as f64).powi(2)).sum();
    let ways_on = (squares / (2 * graph.passage_count()).max(1) as f64 - 1.0).max(1.0);
    for measure in [Measure::Steps, Measure::Length] {
        if query.most(measure) != crate::base::number::Length::ENDLESS {
            let least = Distances::new(graph, members(&query.from), Direction::Forward, measure, budget)?;
            let slack = (query.most(measure) - least.least(members(&query.to))).0 as f64;
            let total: f64 = graph.passage_ids().map(|id| measure.of(graph, id).0 as f64).sum();
            let spare_steps = (slack * graph.passage_count() as f64 / total.max(1.0)).min(300.0);
            pasts = (1.0 + spare_steps) * pasts.min(ways_on.powf(0.75 * spare_steps)).min(1e250);
        }
    }
    Ok(pasts)
}
