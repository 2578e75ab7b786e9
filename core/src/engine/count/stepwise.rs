//! Picks trails with a method that can only count: at each step, it counts the ways to finish after each exit.

use super::method::Planner;
use dashu_int::UBig;

use crate::base::budget::{Budget, Halt};
use crate::base::sets::{members, set_of};
use crate::engine::tally::{Wanted, share_of};
use crate::model::maze::{PassageId, PlaceId, Walk};
use crate::model::query::Query;

/// About how many full counts it takes to pick one trail. The later counts are of smaller mazes.
pub(super) fn counts_a_walk(query: &Query) -> f64 {
    (query.graph.passage_count() as f64).powi(2) / query.graph.place_count() as f64
}

/// The question must be about trails over every passage, with no bounds.
pub(super) fn pick(query: &Query, wanted: Wanted, planner: &dyn Planner, budget: &Budget) -> Result<Vec<Walk>, Halt> {
    let graph = &query.graph;
    let ways_to_finish = |place: PlaceId, walked: &[PassageId]| {
        let (mut rest, walked) = (query.clone(), set_of(graph.passage_slots(), walked.iter().copied()));
        rest.from = set_of(graph.place_count(), [place]);
        rest.via.clear();
        rest.over.difference_with(&walked);
        let rest =
            rest.part(graph.places().collect(), graph.passages().filter(|&(id, _)| !walked[id as usize]), budget)?;
        Ok(planner.tally(&rest, None, budget)?.count)
    };
    let starts: Vec<(PlaceId, UBig)> =
        members(&query.from).map(|start| Ok((start, ways_to_finish(start, &[])?))).collect::<Result<_, Halt>>()?;
    let walk_of = |mut rank: UBig| {
        let mut walk = Walk {
            first: share_of(&mut rank, starts.iter().map(|(start, ways)| (*start, ways))),
            passages: Vec::new(),
        };
        let mut place = walk.first;
        while walk.passages.len() < graph.passage_count() {
            let exits: Vec<_> = graph.exits(place).filter(|link| !walk.passages.contains(&link.passage)).collect();
            for (index, link) in exits.iter().enumerate() {
                walk.passages.push(link.passage);
                let ways =
                    if index + 1 == exits.len() { &rank + 1u8 } else { ways_to_finish(link.other, &walk.passages)? };
                if rank < ways {
                    place = link.other;
                    break;
                }
                rank -= ways;
                walk.passages.pop();
            }
        }
        Ok(query.walk_in_maze(walk))
    };
    wanted.ranks(&starts.iter().map(|(_, ways)| ways).sum(), budget)?.into_iter().map(walk_of).collect()
}
