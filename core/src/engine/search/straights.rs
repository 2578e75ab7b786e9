//! Whether a maze has any room for a cycle with few turns. A search would find that out again from every passage.
//!
//! A straight is a connected set of passages that head alike. In the graph that joins each straight to its places, a
//! cycle of the maze with so many turns shows as one of at most twice as many steps.

use crate::base::budget::{Halt, Meter};
use crate::base::number::Length;
use crate::base::union_find::UnionFind;
use crate::model::maze::{Graph, Passage, PassageList, PlaceId};
use crate::model::query::Query;

/// With more, there is nearly always room, and looking for it may take long.
const MOST_TURNS: u64 = 8;

/// False only if every cycle has more turns than the question allows.
pub(super) fn may_close(query: &Query, meter: &mut Meter) -> Result<bool, Halt> {
    if query.turns.max > MOST_TURNS {
        return Ok(true);
    }
    let Some(crossings) = crossings(query, meter)? else { return Ok(true) };
    let first_straight = query.graph.place_count() as PlaceId;
    let mut seen_from = meter.budget.filled(PlaceId::MAX, crossings.place_count())?;
    for root in crossings.places().skip(first_straight as usize) {
        // The cycles through earlier straights have been ruled out.
        let is_left = |node: PlaceId| node < first_straight || node >= root;
        let mut layer = vec![(root, root)];
        for _ in 0..query.turns.max {
            for (node, parent) in std::mem::take(&mut layer) {
                meter.tick(1 + crossings.degree(node))?;
                for next in crossings.links(node).map(|link| link.other).filter(|&next| next != parent && is_left(next))
                {
                    if std::mem::replace(&mut seen_from[next as usize], root) == root {
                        return Ok(true);
                    }
                    layer.push((next, node));
                }
            }
        }
    }
    Ok(false)
}

/// The places, and after them the straights. `None` if some straight has a cycle of its own, as a circle line does.
fn crossings(query: &Query, meter: &mut Meter) -> Result<Option<Graph>, Halt> {
    let (graph, Some(headings)) = (&query.graph, &query.headings) else { return Ok(None) };
    if graph.passages().any(|(_, passage)| passage.from == passage.to) {
        return Ok(None);
    }
    meter.tick(20 * graph.passage_count())?;
    meter.budget.reserve(4 * graph.passage_count() * PassageList::BYTES_EACH)?;
    let mut straights = UnionFind::new(graph.passage_slots());
    let mut members = Vec::new();
    for place in graph.places() {
        let stroke = |passage| headings.stroke(query.passage_in_maze(passage));
        let mut own = Vec::from_iter(graph.links(place).map(|link| (stroke(link.passage), link.passage)));
        own.sort_unstable();
        for alike in own.chunk_by(|one, next| one.0 == next.0) {
            members.push((place, alike[0].1));
            // Two that are joined already, by other places, close a cycle here.
            if !alike[1..].iter().all(|&(_, passage)| straights.merge(alike[0].1, passage)) {
                return Ok(None);
            }
        }
    }
    let mut passages = PassageList::default();
    for (place, passage) in members {
        let straight = graph.place_count() as PlaceId + straights.group(passage);
        passages.push(Passage { from: place, to: straight, one_way: false, length: Length::ZERO });
    }
    Ok(Some(Graph::new(graph.place_count() + graph.passage_slots(), passages)))
}
