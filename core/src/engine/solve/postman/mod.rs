//! The postman's problem: the shortest walk over every passage. It is a trail over the maze with some passages
//! repeated.

mod cuts;
mod directions;
pub(super) mod pairing;

use super::euler::{renamed, whole_trail};
use crate::base::budget::{Budget, Halt};
use crate::model::maze::{Graph, PassageId, Walk};
use crate::model::query::Query;

/// The question must have been trimmed, and its graph be in one piece.
pub(super) fn walk(query: &Query, budget: &Budget) -> Result<Option<Walk>, Halt> {
    let graph = &query.graph;
    let join = pairing::cheapest_join(query, budget)?;
    let (start, crossings): (_, Vec<_>) = if graph.has_one_way() {
        crate::engine::require_whole_build()?;
        // With all passages two-way it could only be shorter.
        let at_least =
            graph.passage_ids().map(|id| graph.length(id)).sum::<crate::base::number::Length>() + join.length;
        let Some(found) = directions::cheapest(query, at_least, budget)? else { return Ok(None) };
        found
    } else {
        (join.start, graph.passages().chain(graph.passages().filter(|&(id, _)| join.passages[id as usize])).collect())
    };
    let ids: Vec<PassageId> = crossings.iter().map(|&(id, _)| id).collect();
    let repeated = Graph::new(graph.place_count(), crossings.into_iter().map(|(_, passage)| passage).collect());
    Ok(whole_trail(&repeated, start, budget)?.map(|walk| renamed(walk, &ids)))
}
