//! Routes that would have to cross. If the maze is drawn flat, and the ends of two pairs take turns round one face, the
//! route of either parts the other's ends.

use rustc_hash::{FxHashMap, FxHashSet};

use super::planarity::embedding;
use crate::base::budget::{Budget, Halt};
use crate::model::maze::{Graph, PlaceId};
use crate::model::query::Query;

/// Two pairs of a question with `joining` that cannot both be joined, if one drawing of the maze shows that.
pub fn crossing_pairs(query: &Query, budget: &Budget) -> Result<Option<[[PlaceId; 2]; 2]>, Halt> {
    if query.links.is_empty() || query.is_hopeless() {
        return Ok(None);
    }
    let real = query.graph.passages().filter(|&(id, _)| query.link_number(id).is_none());
    let graph = Graph::new(query.graph.place_count(), real.map(|(_, passage)| passage).collect());
    let Some(round) = embedding(&graph, budget)? else { return Ok(None) };
    let pairs = query.pairs();
    let pair_of: FxHashMap<usize, usize> =
        pairs.iter().enumerate().flat_map(|(pair, ends)| ends.map(|end| (end as usize, pair))).collect();
    let (mut meter, mut walked) = (budget.meter(), FxHashSet::default());
    for end in pairs.iter().map(|&[start, _]| start as usize) {
        for &first in &round[end] {
            let (mut side, mut met) = ((end, first), indexmap::IndexSet::<usize>::new());
            while walked.insert(side) {
                let (from, to) = side;
                meter.tick(4 + round[to].len() / 4)?;
                met.extend(pair_of.contains_key(&from).then_some(from));
                let back = round[to].iter().position(|&other| other == from).expect("each side has its reverse");
                side = (to, round[to][(back + 1) % round[to].len()]);
            }
            // Those with both ends on the face must open and close as brackets do.
            let is_whole = |&pair: &usize| pairs[pair].iter().all(|&end| met.contains(&(end as usize)));
            let mut open = indexmap::IndexSet::<usize>::new();
            for pair in met.iter().map(|end| pair_of[end]).filter(is_whole) {
                if !open.insert(pair)
                    && let Some(inner) = open.pop().filter(|&last| last != pair)
                {
                    return Ok(Some([pairs[pair], pairs[inner]]));
                }
            }
        }
    }
    Ok(None)
}
