//! The shortest set of passages that, doubled or taken away, leaves a trail from a start to a goal; direction aside.
//!
//! It pairs off the places with an odd number of passages by shortest paths, in a perfect matching of least length. The
//! start and the goal are two more things to be paired, each as near as the nearest place that it may be.

use fixedbitset::FixedBitSet;

use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::sets::members;
use crate::engine::network::trim::outside_blind_alleys;
use crate::model::distances::{Distances, Measure};
use crate::model::maze::{Graph, PassageId, PlaceId};
use crate::model::query::Query;

pub(in crate::engine::solve) struct Join {
    pub passages: FixedBitSet,
    pub length: Length,
    pub start: PlaceId,
}

/// The graph must be in one piece, and the question have a start and a goal.
pub(in crate::engine::solve) fn cheapest_join(query: &Query, budget: &Budget) -> Result<Join, Halt> {
    let graph = &query.graph;
    // A blind alley with no end in it is always in the set, and leaves no choice to be made.
    let kept = outside_blind_alleys(graph, |place| query.from[place as usize] || query.to[place as usize], budget)?;
    let mut passages = FixedBitSet::with_capacity(graph.passage_slots());
    passages.extend(
        graph
            .passages()
            .filter(|(_, each)| !kept[each.from as usize] || !kept[each.to as usize])
            .map(|(id, _)| id as usize),
    );
    let is_odd = |&place: &PlaceId| {
        graph.links(place).filter(|link| link.other != place && kept[link.other as usize]).count() % 2 == 1
    };
    let ends = [&query.from, &query.to].map(|ends| members(ends).collect::<Vec<PlaceId>>());
    let groups: Vec<Vec<PlaceId>> =
        ends.into_iter().chain(members(&kept).filter(is_odd).map(|place| vec![place])).collect();

    // The matching keeps several tables of this size.
    budget.reserve(groups.len() * groups.len() * 8 * size_of::<i128>())?;
    let (mut costs, mut distances) = (Vec::new(), Distances::unreached(graph, Measure::Length, budget)?);
    for group in &groups {
        distances.refill(
            graph,
            group.iter().copied(),
            |link| kept[link.other as usize],
            Length::ENDLESS,
            &mut budget.meter(),
        )?;
        costs.extend(groups.iter().map(|other| distances.least(other.iter().copied()).0 as i128));
        budget.poll()?;
    }
    let mates = integer_blossom::min_weight_perfect_matching(&costs, groups.len());
    let mut start = 0;
    for (index, &mate) in mates.iter().enumerate().filter(|&(index, &mate)| index < mate) {
        let (first, path) = shortest_path(graph, &groups[index], &groups[mate], budget)?;
        path.into_iter().for_each(|id| passages.toggle(id as usize));
        start = if index == 0 { first } else { start };
    }
    Ok(Join { length: members(&passages).map(|id| graph.length(id)).sum(), passages, start })
}

fn shortest_path(
    graph: &Graph,
    from: &[PlaceId],
    to: &[PlaceId],
    budget: &Budget,
) -> Result<(PlaceId, Vec<PassageId>), Halt> {
    let walk = crate::engine::solve::shortest::between(
        graph,
        from.iter().copied(),
        |place| to.binary_search(&place).is_ok(),
        |_| true,
        budget,
    )?;
    Ok(walk.map(|walk| (walk.first, walk.passages)).expect("the graph is in one piece"))
}
