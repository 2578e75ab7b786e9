//! A route or trail must cross each isthmus that has stops on both sides, and cannot come back over it. So those
//! isthmuses must lie in one line, and its ends must lie past the first and the last of them.

use super::blocks::{Blocks, is_isthmus};
use super::trim::{outside_blind_alleys, within_reach};
use crate::base::budget::{Budget, Halt};
use crate::base::sets::{members, only, set_of};
use crate::base::union_find::UnionFind;
use crate::model::maze::{Graph, Passage};
use crate::model::needs::needs;
use crate::model::query::Query;

pub(super) fn ends_past_the_stops(mut query: Query, budget: &Budget) -> Result<Query, Halt> {
    let (graph, sole_ends) = (query.graph.clone(), [only(&query.from), only(&query.to)]);
    // With one start and one goal, trimming by blocks sees all this.
    if !query.has_stops()
        || sole_ends.iter().all(Option::is_some)
        || !query.needs_only(needs![ROUTES, TRAILS, USUAL_CLAUSES, SPELLING, TURNS, RULES])
    {
        return Ok(query);
    }
    let ends = |id| [graph.passage(id).from, graph.passage(id).to];
    let (mut islands, mut isthmuses) = (UnionFind::new(graph.place_count()), Vec::new());
    for block in Blocks::new(&graph, budget)?.iter() {
        if is_isthmus(&graph, block) {
            isthmuses.push(ends(block[0]));
        } else {
            block.iter().map(|&id| ends(id)).for_each(|[from, to]| _ = islands.merge(from, to));
        }
    }
    let isthmuses: Vec<[u32; 2]> = isthmuses.into_iter().map(|ends| ends.map(|end| islands.group(end))).collect();
    let tree = Graph::new(graph.place_count(), isthmuses.iter().map(|&[from, to]| Passage::plain(from, to)).collect());
    let stops = members(&query.via).chain(members(&query.over).flat_map(ends)).chain(sole_ends.into_iter().flatten());
    let has_stop = set_of(graph.place_count(), stops.map(|stop| islands.group(stop)));
    let needed = outside_blind_alleys(&tree, |island| has_stop[island as usize], budget)?;

    // An island takes in the side branches that lead off it.
    let (crossed, aside): (Vec<[u32; 2]>, Vec<_>) =
        isthmuses.into_iter().partition(|ends| ends.iter().all(|&end| needed[end as usize]));
    aside.into_iter().for_each(|[from, to]| _ = islands.merge(from, to));
    let mut crossings = budget.filled(0u32, graph.place_count())?;
    crossed.into_iter().flatten().for_each(|end| crossings[islands.group(end) as usize] += 1);
    if crossings.iter().any(|&count| count > 2) {
        return Ok(query.nothing());
    }
    let between =
        set_of(crossings.len(), graph.places().filter(|&place| crossings[islands.group(place) as usize] == 2));
    query.from.difference_with(&between);
    query.to.difference_with(&between);
    // The ends that are left may not reach all that the others did.
    within_reach(query, budget)
}
