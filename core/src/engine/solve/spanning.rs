//! The shortest tree or network that touches some places: Kruskal's method for all of them, and for a few that of
//! Dreyfus and Wagner.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::shortcuts::Finding;
use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::sets::members;
use crate::base::union_find::UnionFind;
use crate::model::maze::{PassageId, PlaceId, Walk};
use crate::model::needs::needs;
use crate::model::query::Query;

/// Its work is the places times 3 to the power of the stops, which may be this much.
const MOST_WORK: f64 = 3e9;

pub(in crate::engine) fn suits(query: &Query) -> bool {
    let stops = query.via.count_ones(..);
    let work = 3f64.powf(stops as f64 - 1.0) * query.graph.place_count() as f64;
    query.needs_only(needs![NETWORKS, TREES, SHORTEST, VIA]) && stops >= 2 && (query.is_via_all() || work <= MOST_WORK)
}

pub(super) fn least(query: &Query, budget: &Budget) -> Result<Finding, Halt> {
    let graph = &query.graph;
    let candidates =
        if query.is_via_all() { Some(graph.passage_ids().collect()) } else { joining_stops(query, budget)? };
    let Some(mut passages) = candidates else { return Ok(Finding::Best(None)) };
    budget.meter().tick(20 * passages.len())?;
    passages.sort_by_key(|&id| graph.length(id));
    let mut pieces = UnionFind::new(graph.place_count());
    passages.retain(|&id| pieces.merge(graph.passage(id).from, graph.passage(id).to));
    passages.sort_unstable();
    let is_whole = !query.is_via_all() || passages.len() + 1 == graph.place_count();
    Ok(Finding::Best(is_whole.then(|| query.walk_in_maze(Walk { first: 0, passages }))))
}

/// How the best tree for a set of stops and one more place is made.
#[derive(Clone, Copy)]
enum Making {
    Nothing,
    Passage(PassageId),
    /// From two at the same place, one of which has these stops.
    Fork(u32),
}

/// Where passages have no length, they may make cycles.
fn joining_stops(query: &Query, budget: &Budget) -> Result<Option<Vec<PassageId>>, Halt> {
    let graph = &query.graph;
    let mut meter = budget.meter();
    let mut stops = Vec::from_iter(members(&query.via));
    let root = stops.pop().unwrap_or_default();
    let all = (1 << stops.len()) - 1;
    budget.reserve((all * graph.place_count()).saturating_mul(size_of::<Length>() + size_of::<Making>()))?;
    let mut lengths: Vec<Vec<Length>> = vec![Vec::new()];
    let mut makings = vec![Vec::new()];
    for set in 1..=all {
        let mut length = vec![Length::ENDLESS; graph.place_count()];
        let mut making = vec![Making::Nothing; graph.place_count()];
        if set.is_power_of_two() {
            length[stops[set.ilog2() as usize] as usize] = Length::ZERO;
        }
        let parts = std::iter::successors(Some((set - 1) & set), |part| Some(part.checked_sub(1)? & set));
        for part in parts.take_while(|&part| part > set ^ part) {
            meter.tick(length.len() / 4)?;
            for (place, (&one, &other)) in lengths[part].iter().zip(&lengths[set ^ part]).enumerate() {
                if one + other < length[place] {
                    length[place] = one + other;
                    making[place] = Making::Fork(part as u32);
                }
            }
        }
        let reached = length.iter().zip(0..).filter(|(own, _)| **own != Length::ENDLESS);
        let mut queue: BinaryHeap<Reverse<(Length, PlaceId)>> =
            reached.map(|(&own, place)| Reverse((own, place))).collect();
        while let Some(Reverse((own, place))) = queue.pop() {
            meter.tick(20)?;
            let is_current = own == length[place as usize];
            for link in graph.links(place).filter(|_| is_current) {
                let further = own + graph.length(link.passage);
                if further < length[link.other as usize] {
                    length[link.other as usize] = further;
                    making[link.other as usize] = Making::Passage(link.passage);
                    queue.push(Reverse((further, link.other)));
                }
            }
        }
        lengths.push(length);
        makings.push(making);
    }
    let mut passages = Vec::new();
    let mut pending = vec![(all, root)];
    while let Some((set, place)) = pending.pop() {
        match makings[set][place as usize] {
            Making::Nothing => {}
            Making::Fork(part) => pending.extend([(part as usize, place), (set ^ part as usize, place)]),
            Making::Passage(id) => {
                passages.push(id);
                pending.push((set, graph.passage(id).other_end(place)));
            }
        }
    }
    Ok((lengths[all][root as usize] != Length::ENDLESS).then_some(passages))
}
