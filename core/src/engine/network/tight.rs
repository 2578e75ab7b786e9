//! The passages that lie on a shortest, or a longest, walk from the starts to the goals.
//!
//! Every walk along them from a start to a goal has that best length, so counting ties becomes plain counting.

use super::ordering::strong_parts;
use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::sets::{members, set_of};
use crate::model::distances::{Direction, Distances, Measure};
use crate::model::maze::{Passage, PlaceId};
use crate::model::needs::{Needs, needs};
use crate::model::query::{ANY_LENGTH, Query};

pub(crate) const SUPPORTS: Needs = needs![ROUTES, TRAILS, WALKS, USUAL_CLAUSES, SPELLING, RULES];

/// The question about the walks that are shortest of all, stops and bounds aside, and their length. Stops and bounds
/// still apply to it, so if nothing fits it, a longer walk may yet fit the original.
pub fn shortest(query: &Query, budget: &Budget) -> Result<(Query, Length), Halt> {
    let distances = Distances::new(&query.graph, members(&query.from), Direction::Forward, Measure::Length, budget)?;
    let best = distances.least(members(&query.to));
    along(query, |place| distances[place], best, budget)
}

/// The same for the longest walks, in a question with no stops or bounds whose every place lies on some walk.
pub fn longest(query: &Query, budget: &Budget) -> Result<(Query, Length), Halt> {
    let graph = &query.graph;
    let parts = strong_parts(graph, budget)?;
    let part = |place: PlaceId| parts[place as usize] as usize;
    let mut places: Vec<PlaceId> = graph.places().collect();
    places.sort_by_key(|&place| part(place));
    let mut longest = budget.filled(Length::ZERO, graph.place_count())?;
    for place in places {
        for link in graph.exits(place) {
            let length = graph.length(link.passage);
            if part(link.other) == part(place) && length > Length::ZERO {
                return Err(Halt::Infinite);
            }
            longest[part(link.other)] = longest[part(link.other)].max(longest[part(place)] + length);
        }
    }
    let best = members(&query.to).map(|goal| longest[part(goal)]).max().unwrap_or(Length::ENDLESS);
    along(query, |place| longest[part(place)], best, budget)
}

/// Keeps each passage in the directions in which it takes one from a place's `level` exactly to the next one's.
fn along(
    query: &Query,
    level: impl Fn(PlaceId) -> Length,
    best: Length,
    budget: &Budget,
) -> Result<(Query, Length), Halt> {
    if best == Length::ENDLESS || !query.length.contains(best) {
        return Ok((query.nothing(), best));
    }
    let graph = &query.graph;
    let oriented = |(id, passage): (_, Passage)| {
        let fits = |from, to| level(to) <= best && level(from) + passage.length == level(to);
        match (fits(passage.from, passage.to), !passage.one_way && fits(passage.to, passage.from)) {
            (false, false) => None,
            (true, both) => Some((id, Passage { one_way: !both, ..passage })),
            (false, true) => Some((id, Passage { from: passage.to, to: passage.from, one_way: true, ..passage })),
        }
    };
    let mut ties = query.clone();
    (ties.extreme, ties.length) = (None, ANY_LENGTH);
    ties.from = set_of(graph.place_count(), members(&query.from).filter(|&start| level(start) == Length::ZERO));
    ties.to = set_of(graph.place_count(), members(&query.to).filter(|&goal| level(goal) == best));
    let places = graph.places().filter(|&place| level(place) <= best).collect();
    Ok((ties.part(places, graph.passages().filter_map(oriented), budget)?, best))
}
