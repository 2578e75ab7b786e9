//! A small question in a large maze: the part of the maze near its start, found in time for that part alone.

use rustc_hash::FxHashMap;

use crate::base::budget::{Budget, Halt};
use crate::base::dijkstra::Dijkstra;
use crate::base::number::Length;
use crate::base::sets::members;
use crate::model::distances::{Direction, Measure};
use crate::model::maze::PlaceId;
use crate::model::needs::{Needs, needs};
use crate::model::query::{Kind, Query};

const SUPPORTS: Needs = needs![KINDS, USUAL_CLAUSES, SPELLING, TURNS];
/// In places.
const SMALLEST_PART: usize = 64;

/// The question about the places that its bounds keep it to, if those are at most `most_places`.
pub fn within_bounds(query: &Query, most_places: usize, budget: &Budget) -> Result<Option<Query>, Halt> {
    for measure in [Measure::Steps, Measure::Length] {
        if query.most(measure) != Length::ENDLESS
            && let Some((places, reach)) = nearest_places(query, measure, most_places, budget)?
            && reach >= query.most(measure)
        {
            return part(query, places, budget).map(Some);
        }
    }
    Ok(None)
}

/// Trying a part in vain must cost little beside one pass over the whole maze.
fn is_small_in(places: usize, query: &Query) -> bool {
    256 * places <= query.graph.place_count()
}

/// Whether [`shortest_first`] has a part to try.
pub fn is_worth_trying(query: &Query) -> bool {
    is_small_in(SMALLEST_PART, query) && query.needs_only(SUPPORTS)
}

/// Asks about the shortest answers in larger and larger parts of the maze, until `attempt` is content with one. Each
/// part has all the answers up to some length, and no others.
pub fn shortest_first<T>(
    query: &Query,
    budget: &Budget,
    attempt: impl Fn(&Query) -> Result<Option<T>, Halt>,
) -> Result<Option<T>, Halt> {
    let sizes = std::iter::successors(Some(SMALLEST_PART), |size| Some(8 * size));
    for size in sizes.take_while(|&size| is_small_in(size, query)) {
        if let Some(part) = shortest_within(query, size, budget)?.filter(|part| !part.is_hopeless())
            && let Some(answer) = attempt(&part)?
        {
            return Ok(Some(answer));
        }
    }
    Ok(None)
}

/// The question about the answers that are too short to leave the `most_places` nearest places.
pub fn shortest_within(query: &Query, most_places: usize, budget: &Budget) -> Result<Option<Query>, Halt> {
    let Some((places, reach)) = nearest_places(query, Measure::Length, most_places, budget)? else { return Ok(None) };
    let mut part = part(query, places, budget)?;
    part.length.max = part.length.max.min(reach);
    Ok(Some(part))
}

/// Some places, in order, and a measure up to which every answer keeps to them.
fn nearest_places(
    query: &Query,
    measure: Measure,
    most_places: usize,
    budget: &Budget,
) -> Result<Option<(Vec<PlaceId>, Length)>, Halt> {
    let graph = &query.graph;
    // A cycle has to come back from each place, so it gets only half as far.
    let (sources, direction, times): (Vec<PlaceId>, _, _) = if query.kind == Kind::Cycles {
        let stops = members(&query.via).chain(members(&query.over).map(|id| graph.passage(id).from));
        (stops.take(1).collect(), Direction::Either, 2)
    } else if query.from.count_ones(..) <= query.to.count_ones(..) {
        (members(&query.from).take(most_places + 1).collect(), Direction::Forward, 1)
    } else {
        (members(&query.to).take(most_places + 1).collect(), Direction::Backward, 1)
    };
    if !(1..=most_places).contains(&sources.len()) || !query.needs_only(SUPPORTS) {
        return Ok(None);
    }
    let (mut meter, mut known) = (budget.meter(), FxHashMap::<u32, Length>::default());
    let mut search = Dijkstra::new(&mut known, sources, Length::ZERO);
    let (mut places, mut reach) = (Vec::new(), Length::ENDLESS);
    while let Some((place, distance)) = search.nearest() {
        if distance.times(times) > query.most(measure) || places.len() == most_places {
            if distance == Length::ZERO {
                return Ok(None);
            }
            reach = distance.times(times) - Length(1);
            break;
        }
        places.push(place);
        for link in graph.links(place).filter(|link| direction.follows(link)) {
            meter.tick(4)?;
            search.offer(link.other, distance + measure.of(graph, link.passage));
        }
    }
    places.sort_unstable();
    Ok(Some((places, reach)))
}

fn part(query: &Query, places: Vec<PlaceId>, budget: &Budget) -> Result<Query, Halt> {
    let graph = &query.graph;
    let mut passages: Vec<u32> = places.iter().flat_map(|&place| graph.links(place)).map(|link| link.passage).collect();
    passages.sort_unstable();
    passages.dedup();
    query.part(places, passages.into_iter().map(|id| (id, graph.passage(id))), budget)
}
