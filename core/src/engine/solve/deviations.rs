//! The first few routes or trails in order of length, from a method that finds only the shortest.
//!
//! Every other answer follows the shortest for a while and then leaves it. Each way to leave it is a smaller question,
//! whose own shortest answer is asked for only when it might be the next. The method is Yen's and Lawler's.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::base::sets::{members, set_of};
use crate::engine::network::itinerary::Itinerary;
use crate::model::maze::Walk;
use crate::model::query::{Extreme, Kind, Query};

/// The answers that begin alike. Of those that are equally long, the fields put first what is nearest to being
/// finished.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Branch {
    /// None of them is shorter.
    least: Reverse<Length>,
    /// Whether `walk` is the shortest of them, and not just their beginning.
    is_solved: bool,
    /// How many steps they share. `None` if `walk` is the only one.
    shared: Option<usize>,
    walk: Walk,
}

/// They are numbered as in the question. With `shortest`, only those that tie.
pub fn first(
    query: &Query,
    quantity: usize,
    solve: impl Fn(&Query) -> Result<Option<Walk>, Halt>,
    budget: &Budget,
) -> Result<Vec<Walk>, Halt> {
    let (graph, mut query, mut meter) = (&query.graph, query.clone(), budget.meter());
    let itinerary = Itinerary::new(&query, members(&query.to), budget)?;
    let unsolved =
        |walk: Walk, least| Branch { least: Reverse(least), is_solved: false, shared: Some(walk.passages.len()), walk };
    let at_start =
        |first| unsolved(Walk { first, passages: Vec::new() }, itinerary.to_go(first, itinerary.missing_from(first)));
    let mut pending: BinaryHeap<Branch> = members(&query.from).map(at_start).collect();
    // The lengths of the shortest answers so far, which bound every later question.
    let (mut found, mut shortest) = (Vec::new(), BinaryHeap::new());
    while found.len() < quantity
        && let Some(Branch { least: Reverse(least), is_solved, shared, walk }) = pending.pop()
        && least <= query.length.max
    {
        if !is_solved {
            let Some(rest) = solve(&query.after(&walk, budget)?)? else { continue };
            let walk = walk.followed_by(rest);
            shortest.push(walk.length(graph));
            pending.push(Branch { least: Reverse(walk.length(graph)), is_solved: true, shared, walk });
            if shortest.len() >= quantity {
                query.length.max = query.length.max.min(shortest.pop().unwrap_or(Length::ENDLESS));
            }
            continue;
        }
        if query.extreme == Some(Extreme::Shortest) {
            query.length.max = least;
        }
        let (mut visited, mut walked) = (set_of(graph.place_count(), []), set_of(graph.passage_slots(), []));
        let (mut missing, mut length) = (itinerary.missing_from(walk.first), Length::ZERO);
        for (steps, place) in walk.places(graph).enumerate() {
            visited.insert(place as usize);
            let (next, is_new) = (walk.passages.get(steps).copied(), shared.is_some_and(|shared| steps >= shared));
            let fits = query.steps.contains(steps as u64) && query.length.contains(length);
            if is_new && next.is_some() && missing == 0 && query.to[place as usize] && fits {
                pending.push(Branch {
                    least: Reverse(length),
                    is_solved: true,
                    shared: None,
                    walk: walk.beginning(steps),
                });
            }
            let before = (missing, length);
            for link in graph.exits(place) {
                let after = (before.0 & !itinerary.along(&link), before.1 + graph.length(link.passage));
                let repeats = if query.kind == Kind::Routes {
                    visited[link.other as usize]
                } else {
                    walked[link.passage as usize]
                };
                if Some(link.passage) == next {
                    (missing, length) = after;
                } else if is_new && !repeats {
                    meter.tick(steps)?;
                    let mut aside = walk.beginning(steps);
                    aside.passages.push(link.passage);
                    pending.push(unsolved(aside, least.max(after.1 + itinerary.to_go(link.other, after.0))));
                }
            }
            walked.extend(next.map(|id| id as usize));
        }
        found.push(walk);
    }
    Ok(found)
}
