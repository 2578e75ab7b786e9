//! Gives each cycle one first passage, so that it is met once.

use fixedbitset::FixedBitSet;

use crate::base::budget::{Budget, Halt};
use crate::base::sets::members;
use crate::base::sets::set_of;
use crate::model::maze::{Graph, PassageId, PlaceId};
use crate::model::query::Kind;
use crate::model::query::Query;

/// Passages of which every cycle that fits has at least one. A cycle belongs to the first of them that it has.
pub fn anchors(query: &Query) -> Vec<PassageId> {
    let graph = &query.graph;
    match (members(&query.over).next(), members(&query.via).min_by_key(|&place| graph.degree(place))) {
        (Some(passage), _) => vec![passage],
        (None, Some(place)) => graph.links(place).map(|link| link.passage).collect(),
        (None, None) => graph.passage_ids().collect(),
    }
}

/// Whether each anchor need be walked in one direction only, which is not so where two-way and one-way passages mix.
pub fn has_one_sense(query: &Query) -> bool {
    !query.graph.has_one_way() || query.graph.passages().all(|(_, passage)| passage.one_way)
}

/// The question about what follows anchor number `index` in the cycles that have no earlier one, numbered as in
/// `query`.
pub fn rest_of_cycle(query: &Query, anchors: &[PassageId], index: usize, budget: &Budget) -> Result<Query, Halt> {
    let (graph, anchor) = (&query.graph, query.graph.passage(anchors[index]));
    let mut rest = query.detached();
    rest.kind = Kind::Routes;
    (rest.from, rest.to) = (set_of(graph.place_count(), [anchor.to]), set_of(graph.place_count(), [anchor.from]));
    rest.over.remove(anchors[index] as usize);
    let done = set_of(graph.passage_slots(), anchors[..=index].iter().copied());
    let rest = rest.part(graph.places().collect(), graph.passages().filter(|&(id, _)| !done[id as usize]), budget)?;
    Ok(rest.less(1, anchor.length))
}

/// The passages that no further cycle can have: the anchors that are done with, and the blind alleys that they leave.
pub(super) struct Closed {
    pub passages: FixedBitSet,
    degrees: Vec<usize>,
}

impl Closed {
    pub fn none(graph: &Graph) -> Closed {
        let degrees = graph.places().map(|place| graph.degree(place)).collect();
        Closed { passages: FixedBitSet::with_capacity(graph.passage_slots()), degrees }
    }

    pub fn close(&mut self, graph: &Graph, passage: PassageId) {
        let mut pending = vec![passage];
        while let Some(id) = pending.pop() {
            if self.passages.put(id as usize) {
                continue;
            }
            let ends: [PlaceId; 2] = [graph.passage(id).from, graph.passage(id).to];
            for end in ends {
                self.degrees[end as usize] -= 1;
                if self.degrees[end as usize] == 1 {
                    pending.extend(graph.links(end).map(|link| link.passage));
                }
            }
        }
    }
}
