//! The fewest and the most turns that an answer can have.

use super::count::spread;
use super::solve::solve;
use super::walks::turns_to_go;
use crate::base::budget::{Budget, Halt};
use crate::base::sets::set_of;
use crate::engine::solve::shortcuts::Finding;
use crate::model::maze::Maze;
use crate::model::needs::{Needs, needs};
use crate::model::query::{Bounds, Extreme, Kind, Query};

/// With more, a search for few turns is seldom quicker than a sweep.
const MOST_STOPS: usize = 6;

/// Among the answers that tie for the question's own extreme, if it has one. `None` if there is no answer.
pub fn best(query: &Query, wanted: Extreme, maze: &Maze, budget: &Budget) -> Result<Option<u64>, Halt> {
    // One answer is quickly found to these, even where there are too many to count.
    let is_easy = query.kind == Kind::Walks
        || query.stop_count() <= MOST_STOPS
            && query.needs_only(needs![KINDS, SHORTEST, STOPS, BOUNDS, ANY_MAZE, TURNS]);
    if wanted == Extreme::Longest || !is_easy {
        match spread::best_turns(query, wanted, budget) {
            Err(Halt::Infinite) if query.turns.max != u64::MAX => {}
            outcome => return outcome,
        }
    }
    let (Some(any), Some(headings)) = (solve(query, budget)?, &query.headings) else { return Ok(None) };
    let (length, known) = (any.length(&maze.graph), headings.turns(&any, maze, query.kind == Kind::Cycles) as u64);
    let is_possible = |turns: Bounds<u64>| {
        let found = solve(&Query { turns: query.turns.and(turns), ..query.clone() }, budget)?;
        Ok(found.is_some_and(|walk| query.extreme.is_none() || walk.length(&maze.graph) == length))
    };
    let mut tries: Box<dyn Iterator<Item = u64>> = match wanted {
        Extreme::Shortest => {
            let no_worse = Query { turns: Bounds { max: known, ..query.turns }, ..query.clone() };
            Box::new(turns_to_go::least(&no_worse, &mut budget.meter())?.max(query.turns.min)..known)
        }
        Extreme::Longest => Box::new((known + 1..=query.turns.max).rev()),
    };
    let found = tries.find_map(|turns| {
        let bounds = Bounds { min: if wanted == Extreme::Shortest { 0 } else { turns }, max: turns };
        is_possible(bounds).map(|is_possible| is_possible.then_some(turns)).transpose()
    });
    Ok(Some(found.transpose()?.unwrap_or(known)))
}

pub(super) fn may_go_by_way_of_walks(query: &Query) -> bool {
    query.needs().contains(Needs::TURNS) && query.needs_only(needs![ROUTES, TRAILS, SHORTEST, ANY_MAZE, TURNS])
}

/// The shortest walk within a bound on turns is easy to find, and is usually a route.
pub(super) fn by_way_of_walks(query: &Query, budget: &Budget) -> Result<Finding, Halt> {
    let Some(walk) = solve(&Query { kind: Kind::Walks, ..query.clone() }, budget)? else {
        return Ok(Finding::Best(None));
    };
    let own: rustc_hash::FxHashMap<_, _> =
        query.graph.passages().map(|(id, passage)| (query.passage_in_maze(id), passage)).collect();
    let visited = set_of(query.graph.place_count(), walk.passages.iter().flat_map(|id| [own[id].from, own[id].to]));
    let is_route = walk.passages.is_empty() || visited.count_ones(..) > walk.passages.len();
    Ok(if is_route { Finding::Best(Some(walk)) } else { Finding::UNSETTLED })
}
