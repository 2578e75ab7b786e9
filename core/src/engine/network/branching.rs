//! Stops on three branches of a maze. A route or trail cannot come back over an isthmus, so it reaches only two.

use super::blocks::{Blocks, is_isthmus};
use super::trim::outside_blind_alleys;
use crate::base::budget::{Budget, Halt};
use crate::base::sets::{members, only, set_of};
use crate::base::union_find::UnionFind;
use crate::model::maze::{Graph, Passage};
use crate::model::needs::needs;
use crate::model::query::Query;

pub(super) fn parts_the_stops(query: &Query, budget: &Budget) -> Result<bool, Halt> {
    let (graph, sole_ends) = (&query.graph, [only(&query.from), only(&query.to)]);
    // With one start and one goal, trimming has left no branch.
    if !query.has_stops()
        || sole_ends.iter().all(Option::is_some)
        || !query.needs_only(needs![ROUTES, TRAILS, USUAL_CLAUSES, SPELLING, TURNS, RULES])
    {
        return Ok(false);
    }
    let ends = |id| [graph.passage(id).from, graph.passage(id).to];
    let (mut islands, mut isthmuses) = (UnionFind::new(graph.place_count()), Vec::new());
    for block in Blocks::new(graph, budget)?.iter() {
        if is_isthmus(graph, block) {
            isthmuses.push(ends(block[0]));
        } else {
            block.iter().map(|&id| ends(id)).for_each(|[from, to]| _ = islands.merge(from, to));
        }
    }
    let between = isthmuses.into_iter().map(|[from, to]| Passage::plain(islands.group(from), islands.group(to)));
    let tree = Graph::new(graph.place_count(), between.collect());
    let stops = members(&query.via).chain(members(&query.over).flat_map(ends)).chain(sole_ends.into_iter().flatten());
    let has_stop = set_of(graph.place_count(), stops.map(|stop| islands.group(stop)));
    let needed = outside_blind_alleys(&tree, |island| has_stop[island as usize], budget)?;
    Ok(members(&needed).any(|island| tree.links(island).filter(|link| needed[link.other as usize]).count() > 2))
}
