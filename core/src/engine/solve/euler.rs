//! One trail over every passage, by Hierholzer's method, in linear time. Where two-way and one-way passages mix, a flow
//! first decides which way each two-way passage is to be walked.

use fixedbitset::FixedBitSet;

use super::flow::Network;
use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::model::maze::{Graph, Passage, PassageId, PlaceId, Walk};
use crate::model::query::Query;

/// A trail over every passage from an allowed start to an allowed end. The graph must have a passage.
pub(super) fn trail(query: &Query, budget: &Budget) -> Result<Option<Walk>, Halt> {
    let graph = &query.graph;
    let odd: Vec<PlaceId> = graph.places().filter(|&place| graph.degree(place) % 2 == 1).take(3).collect();
    let ends = match odd[..] {
        [] => Vec::from_iter(
            query
                .from
                .intersection(&query.to)
                .map(|place| (place as PlaceId, place as PlaceId))
                .find(|&(place, _)| graph.degree(place) > 0),
        ),
        [a, b] => vec![(a, b), (b, a)],
        _ => Vec::new(),
    };
    for (start, goal) in ends.into_iter().filter(|&(start, goal)| query.from[start as usize] && query.to[goal as usize])
    {
        if !graph.has_one_way() {
            return whole_trail(graph, start, budget);
        }
        if let Some(directed) = balanced(graph, start, goal, budget)? {
            return whole_trail(&directed, start, budget);
        }
    }
    Ok(None)
}

/// The walk with each passage replaced by the one that it stands for.
pub(super) fn renamed(walk: Walk, ids: &[PassageId]) -> Walk {
    Walk { first: walk.first, passages: walk.passages.into_iter().map(|index| ids[index as usize]).collect() }
}

/// The graph with every passage one-way, so that as many arrive at each place as leave it, but for the two ends.
fn balanced(graph: &Graph, start: PlaceId, goal: PlaceId, budget: &Budget) -> Result<Option<Graph>, Halt> {
    let mut network = Network::new(graph.place_count());
    network.surplus[start as usize] -= 1;
    network.surplus[goal as usize] += 1;
    let mut reversals = Vec::new();
    for (_, passage) in graph.passages() {
        network.surplus[passage.from as usize] += 1;
        network.surplus[passage.to as usize] -= 1;
        reversals.push((!passage.one_way).then(|| network.add(passage.from, passage.to, 1, Length::ZERO)));
    }
    // Turning a passage round takes two from the surplus of exits at one end, and adds two at the other.
    network.surplus.iter_mut().for_each(|surplus| *surplus /= 2);
    if !network.balance(&mut budget.meter())? {
        return Ok(None);
    }
    let directed = graph.passages().zip(reversals).map(|((_, passage), reversal)| {
        match reversal.is_some_and(|arc| network.flow(arc) > 0) {
            true => Passage { from: passage.to, to: passage.from, one_way: true, ..passage },
            false => Passage { one_way: true, ..passage },
        }
    });
    Ok(Some(Graph::new(graph.place_count(), directed.collect())))
}

/// The degrees must allow a trail from `start`, and the passages be all two-way or all one-way. `None` if some are out
/// of its reach.
pub(super) fn whole_trail(graph: &Graph, start: PlaceId, budget: &Budget) -> Result<Option<Walk>, Halt> {
    let mut meter = budget.meter();
    let mut is_walked = FixedBitSet::with_capacity(graph.passage_slots());
    let mut tried = budget.filled(0u32, graph.place_count())?;
    // The trail under way grows from the front of one array, and the finished trail from its back.
    let mut passages = budget.filled(0, graph.passage_count())?;
    let (mut place, mut open, mut finished) = (start, 0, passages.len());
    loop {
        meter.tick(3)?;
        let mut untried =
            graph.links(place).after(tried[place as usize] as usize).inspect(|_| tried[place as usize] += 1);
        if let Some(link) = untried.find(|link| link.outward && !is_walked.put(link.passage as usize)) {
            (passages[open], open, place) = (link.passage, open + 1, link.other);
        } else if open > 0 {
            (open, finished) = (open - 1, finished - 1);
            passages[finished] = passages[open];
            place = graph.passage(passages[finished]).other_end(place);
        } else {
            return Ok((finished == 0).then_some(Walk { first: start, passages }));
        }
    }
}
