//! Finds walks without counting them all: the best one, or the first few in order of length.

mod alleys;
pub mod deviations;
mod euler;
pub mod few_stops;
mod flow;
pub mod hand;
mod postman;
pub mod reason;
mod rotation;
mod rules_aside;
mod salesman;
pub mod shortcuts;
pub mod shortest;
mod solvers;
pub(super) mod spanning;
pub mod stops;
pub mod tremaux;

use crate::base::budget::{Budget, Halt, Meter, unless_spent};
use crate::base::number::Length;
use crate::engine::count::{self};
use crate::engine::network::ordering::topological;
use crate::engine::network::trim::shrink;
use crate::engine::network::{itinerary, nearby};
use crate::engine::search;
use crate::engine::tally::Wanted;
use crate::model::maze::{Graph, Walk};
use crate::model::needs::needs;
use crate::model::query::{Bounds, Extreme, Kind, Query};
pub use solvers::{explain, solve};

const MOST_WANTED_WITH_RULES_ASIDE: usize = 1000;

/// The first `quantity` walks in order of length; with an extreme, only those that tie for it. `maze` is the graph that
/// the answers are numbered in.
pub fn list(query: &Query, quantity: usize, maze: &Graph, budget: &Budget) -> Result<Vec<Walk>, Halt> {
    let near = |part: &Query| {
        let enough = if query.extreme.is_some() { 1 } else { quantity };
        Ok(Some(list(part, quantity, maze, budget)?).filter(|walks| walks.len() >= enough))
    };
    if query.extreme != Some(Extreme::Longest)
        && let Some(walks) = nearby::shortest_first(query, budget, near)?
    {
        return Ok(walks);
    }
    let tried = quantity.saturating_mul(4).saturating_add(20);
    if quantity <= MOST_WANTED_WITH_RULES_ASIDE
        && let Some(walks) =
            rules_aside::first(query, [quantity, tried], |plain| list(plain, tried, maze, budget), budget)?
    {
        return Ok(walks);
    }
    let mut query = shrink(query, budget)?;
    if quantity == 0 || query.extreme.is_some() {
        return if quantity == 0 { Ok(Vec::new()) } else { ties(&query, quantity, Length::ENDLESS, budget) };
    }
    let searched = |query: &Query, meter: &mut Meter| {
        Ok(search::shortest_first(query, quantity, meter)?.into_iter().map(|(_, walk)| walk).collect())
    };
    let mut by_length = query.clone();
    by_length.extreme = Some(Extreme::Shortest);
    if let Some(walks) = search_while_cheaper(&query, &by_length, quantity, searched, budget)? {
        return Ok(walks);
    }
    query = by_length;
    let mut walks = Vec::new();
    while walks.len() < quantity {
        let next = count::pick(&query, Wanted::Distinct(quantity - walks.len()), budget)?;
        let Some(length) = next.first().map(|walk| {
            walk.passages.iter().filter(|id| !query.links.contains(id)).map(|&id| maze.length(id)).sum::<Length>()
        }) else {
            break;
        };
        query.length.min = length + Length(1);
        walks.extend(next);
    }
    Ok(walks)
}

/// Up to `quantity` of the walks that tie for the extreme of a trimmed question.
///
/// None is longer than `ceiling`. A search can stop when it meets that, but to a count any bound is a burden.
fn ties(query: &Query, quantity: usize, ceiling: Length, budget: &Budget) -> Result<Vec<Walk>, Halt> {
    let searched = |query: &Query, meter: &mut Meter| {
        let best = match query.extreme {
            Some(Extreme::Longest) => search::longest(query, meter)?,
            _ => search::shortest_first(query, 1, meter)?.pop(),
        };
        let Some((length, walk)) = best else { return Ok(Vec::new()) };
        if quantity == 1 {
            return Ok(vec![walk]);
        }
        let mut exact = query.clone();
        exact.length = Bounds { min: length, max: length };
        Ok(search::shortest_first(&exact, quantity, meter)?.into_iter().map(|(_, walk)| walk).collect())
    };
    let capped = Query { length: Bounds { max: query.length.max.min(ceiling), ..query.length }, ..query.clone() };
    match search_while_cheaper(&capped, query, quantity, searched, budget)? {
        Some(walks) => Ok(walks),
        None => count::pick(query, Wanted::Distinct(quantity), budget),
    }
}

/// Search finds a first walk quickly where there are many, and a count does not mind how rare they are. So this
/// searches for as long as picking from a count of `counted` would take, and gives `None` if that was not enough.
fn search_while_cheaper(
    query: &Query,
    counted: &Query,
    quantity: usize,
    searched: impl Fn(&Query, &mut Meter) -> Result<Vec<Walk>, Halt>,
    budget: &Budget,
) -> Result<Option<Vec<Walk>>, Halt> {
    const FIRST_TRY: u64 = 200_000;
    const TOO_MUCH_TO_COUNT: f64 = 1e11;
    if query.kind == Kind::Walks && !query.is_capped() || !query.needs_only(search::SUPPORTS) {
        return Ok(None);
    }
    let size = query.graph.passage_count() as u64;
    let listing = (quantity as u64).saturating_add(10).saturating_mul(20 * size.max(1));
    if let Some(walks) = unless_spent(searched(query, &mut budget.rationed(listing.saturating_add(FIRST_TRY))))? {
        return Ok(Some(walks));
    }
    if query.kind == Kind::Walks || topological(&query.graph, budget)?.is_some() {
        return Ok(None);
    }
    if let Some(walks) = one_by_one(query, quantity, budget)? {
        return Ok(Some(walks));
    }
    let effort = count::picking_effort(counted, budget)?;
    let ration = if effort > TOO_MUCH_TO_COUNT { u64::MAX } else { effort as u64 / 2 };
    budget.announce("a pruned search\na tighter bound, fewer stops or `avoiding` would make it easier".into());
    unless_spent(searched(query, &mut budget.rationed(ration)))
}

/// Where there is a quick way to the shortest route through the stops, it also gives the next shortest, and the cycles.
pub(super) fn one_by_one(query: &Query, quantity: usize, budget: &Budget) -> Result<Option<Vec<Walk>>, Halt> {
    const MOST_WANTED: usize = 1000;
    let applies = query.needs_only(needs![ROUTES, TRAILS, CYCLES, SHORTEST, STOPS, BOUNDS, SEVERAL_ENDS])
        && (1..=itinerary::MOST_STOPS).contains(&query.stop_count())
        && (query.steps.min, query.length.min) == (0, Length::ZERO)
        // `solve` has tried for the shortest route already.
        && (if query.kind == Kind::Cycles { 1 } else { 2 }..=MOST_WANTED).contains(&quantity);
    if !applies {
        return Ok(None);
    }
    let first = |routes: &Query| deviations::first(routes, quantity, |rest| solve(rest, budget), budget);
    let mut walks = Vec::new();
    if query.kind == Kind::Cycles {
        let anchors = search::anchors(query);
        for (index, &anchor) in anchors.iter().enumerate() {
            let rest = search::rest_of_cycle(query, &anchors, index, budget)?;
            let closed = |route| rest.walk_in_maze(route).followed_by(Walk { first: 0, passages: vec![anchor] });
            walks.extend(first(&rest)?.into_iter().map(closed));
        }
        walks.sort_by_cached_key(|walk| walk.length(&query.graph));
        let least = walks.first().map(|walk| walk.length(&query.graph));
        walks.retain(|walk| query.extreme.is_none() || Some(walk.length(&query.graph)) == least);
    } else {
        walks = first(query)?;
    }
    Ok(Some(walks.into_iter().take(quantity).map(|walk| query.walk_in_maze(walk)).collect()))
}
