//! Trees, and the blind alleys of any maze with two-way passages. There is one way into an alley, and it is the way
//! out.

use fixedbitset::FixedBitSet;

use super::euler::{renamed, whole_trail};
use super::{shortest, stops};
use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::sets::{members, set_of};
use crate::engine::network::trim::{outside_blind_alleys, unavoidable_passages};
use crate::model::distances::{Direction, Distances, Measure};
use crate::model::maze::{Graph, Passage, PassageId, PlaceId, Walk};
use crate::model::query::Query;

/// The longest route from a start to a goal in a tree.
pub(super) fn longest_in_tree(query: &Query, budget: &Budget) -> Result<Option<Walk>, Halt> {
    let ends = |ends| members(ends).map(|end| (end, Length::ZERO)).collect::<Vec<_>>();
    let (start, goal) = farthest_pair(&query.graph, &ends(&query.from), &ends(&query.to), budget)?;
    shortest::between(&query.graph, [start], |place| place == goal, |_| true, budget)
}

/// The shortest walk that makes every stop in a tree. It goes both ways along all that joins the stops, but for the
/// route from its start to its goal; so that route is made as long as can be.
pub(super) fn walk_in_tree(query: &Query, budget: &Budget) -> Result<Option<Walk>, Halt> {
    let (graph, stops) = (&query.graph, stop_places(query));
    let needed = outside_blind_alleys(graph, |place| stops[place as usize], budget)?;
    let costs = |ends| {
        let distances = distances(graph, members(ends), budget)?;
        Ok(members(&needed).map(|place| (place, distances[place])).collect::<Vec<_>>())
    };
    let (first, last) = farthest_pair(graph, &costs(&query.from)?, &costs(&query.to)?, budget)?;
    let nearest = |ends, to| {
        let distances = distances(graph, [to], budget)?;
        Ok(set_of(graph.place_count(), members(ends).min_by_key(|&end| distances[end])))
    };
    let mut fixed = query.clone();
    (fixed.from, fixed.to) = (nearest(&query.from, first)?, nearest(&query.to, last)?);
    Ok(walk(&fixed, budget)?.flatten())
}

/// The shortest walk that makes every stop. A stop in a blind alley becomes one at the alley's mouth, with a detour
/// from there. `None` if too many stops are left even so.
pub(super) fn walk(query: &Query, budget: &Budget) -> Result<Option<Option<Walk>>, Halt> {
    let (graph, stops) = (&query.graph, stop_places(query));
    let is_end = |place: PlaceId| query.from[place as usize] || query.to[place as usize];
    let kept = outside_blind_alleys(graph, is_end, budget)?;
    let needed = outside_blind_alleys(graph, |place| is_end(place) || stops[place as usize], budget)?;
    let is_within =
        |places: &FixedBitSet, passage: &Passage| places[passage.from as usize] && places[passage.to as usize];
    let detours: Vec<(PassageId, Passage)> =
        graph.passages().filter(|(_, passage)| is_within(&needed, passage) && !is_within(&kept, passage)).collect();
    let mut core = query.detached();
    core.via.extend(detours.iter().flat_map(|(_, passage)| [passage.from as usize, passage.to as usize]));
    core = core.part_alone(members(&kept).collect(), graph.passages(), budget)?;
    for id in members(&unavoidable_passages(&core, budget)?) {
        let passage = core.graph.passage(id);
        core.over.remove(id as usize);
        [passage.from, passage.to].into_iter().for_each(|end| core.via.remove(end as usize));
    }
    let found = match core.stop_count() {
        0 => shortest::route(&core, budget)?,
        1..=stops::MOST_STOPS => stops::walk(&core, budget)?,
        _ => return Ok(None),
    };
    let Some(found) = found.map(|walk| core.walk_in_maze(walk)) else { return Ok(Some(None)) };
    let steps = found.passages.iter().zip(found.places(graph)).map(|(&id, from)| (id, from));
    let there_and_back = detours.iter().flat_map(|&(id, passage)| [(id, passage.from), (id, passage.to)]);
    let step =
        |(id, from)| (id, Passage { from, to: graph.passage(id).other_end(from), one_way: true, length: Length::ONE });
    let (ids, steps): (Vec<PassageId>, Vec<Passage>) = steps.chain(there_and_back).map(step).unzip();
    let whole = whole_trail(&Graph::new(graph.place_count(), steps.into_iter().collect()), found.first, budget)?;
    Ok(Some(whole.map(|walk| renamed(walk, &ids))))
}

fn stop_places(query: &Query) -> FixedBitSet {
    let mut places = query.via.clone();
    places.extend(
        members(&query.over).map(|id| query.graph.passage(id)).flat_map(|each| [each.from as usize, each.to as usize]),
    );
    places
}

fn distances(graph: &Graph, from: impl IntoIterator<Item = PlaceId>, budget: &Budget) -> Result<Distances, Halt> {
    Distances::new(graph, from, Direction::Either, Measure::Length, budget)
}

/// One of the firsts and one of the lasts whose distance, less their two costs, is greatest. In a tree, the farthest of
/// some places from anywhere is one of the two among them that are farthest apart.
fn farthest_pair(
    graph: &Graph,
    firsts: &[(PlaceId, Length)],
    lasts: &[(PlaceId, Length)],
    budget: &Budget,
) -> Result<(PlaceId, PlaceId), Halt> {
    let farthest = |(from, own_cost): (PlaceId, Length), among: &[(PlaceId, Length)]| {
        let distances = distances(graph, [from], budget)?;
        let gain = |&(place, cost): &(PlaceId, Length)| distances[place].0 as i128 - (cost + own_cost).0 as i128;
        Ok(among.iter().map(|other| (gain(other), *other)).max().expect("a trimmed question has ends"))
    };
    let (_, one) = farthest(firsts[0], firsts)?;
    let (_, other) = farthest(one, firsts)?;
    let ((_, (last, _)), (first, _)) = (farthest(one, lasts)?, one).max((farthest(other, lasts)?, other));
    Ok((first, last))
}
