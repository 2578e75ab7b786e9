//! The ways to find one best walk, in the order in which they are tried. `solve` and `explain` both read this table.

use super::shortcuts::{Finding, Shortcut};
use super::{rules_aside, shortest, spanning, ties};
use crate::base::budget::{Budget, Halt};
use crate::base::number::Length;
use crate::engine::network::nearby;
use crate::engine::network::trim::shrink;
use crate::engine::turns;
use crate::engine::walks::unfold;
use crate::model::maze::Walk;
use crate::model::needs::needs;
use crate::model::query::{Extreme, Kind, Query};

struct Solver {
    /// `None` if it does not take the question.
    offer: fn(&Query) -> Option<Offer>,
    /// Its walk is numbered as in the maze.
    run: fn(&Query, &Budget) -> Result<Finding, Halt>,
}

struct Offer {
    words: &'static str,
    /// Whether it always settles the question.
    is_sure: bool,
}

/// These take less time than trimming the question would.
const QUICK: &[Solver] = &[
    Solver { offer: offer_nearby, run: run_nearby },
    Solver { offer: offer_shortest, run: run_shortest },
    Solver { offer: offer_turns, run: turns::by_way_of_walks },
    Solver { offer: offer_euler, run: run_shortcut },
    Solver { offer: offer_spanning, run: spanning::least },
    Solver { offer: offer_rules_aside, run: run_rules_aside },
];

/// These are given the trimmed question. What they leave goes to [`ties`], which takes any.
const THOROUGH: &[Solver] =
    &[Solver { offer: offer_shortcut, run: run_shortcut }, Solver { offer: offer_states, run: run_states }];

/// One of the shortest walks that fit, or of the longest if the question says so. Walks are numbered as in the maze.
pub fn solve(query: &Query, budget: &Budget) -> Result<Option<Walk>, Halt> {
    let query = with_extreme(query);
    if let Finding::Best(best) = first_to_settle(QUICK, &query, budget)? {
        return Ok(best);
    }
    let trimmed = shrink(&query, budget)?;
    match first_to_settle(THOROUGH, &trimmed, budget)? {
        Finding::Best(best) => Ok(best),
        Finding::AtMost(ceiling) => Ok(ties(&trimmed, 1, ceiling, budget)?.pop()),
    }
}

/// What `solve` would try, in words.
pub fn explain(query: &Query, budget: &Budget) -> Result<String, Halt> {
    let query = with_extreme(query);
    let mut offers = offers_for(QUICK, &query);
    if !offers.iter().any(|offer| offer.is_sure) {
        let trimmed = shrink(&query, budget)?;
        offers.extend(offers_for(THOROUGH, &trimmed));
        offers.push(offer_ties(&trimmed));
    }
    let tried = offers.iter().position(|offer| offer.is_sure).map_or(offers.len(), |last| last + 1);
    let words: Vec<&str> = offers[..tried].iter().map(|offer| offer.words).collect();
    Ok(words.join("; failing that, "))
}

fn with_extreme(query: &Query) -> Query {
    Query { extreme: query.extreme.or(Some(Extreme::Shortest)), ..query.clone() }
}

fn offers_for(solvers: &[Solver], query: &Query) -> Vec<Offer> {
    solvers.iter().filter_map(|solver| (solver.offer)(query)).collect()
}

/// If none does, it gives what they have learnt of the length.
fn first_to_settle(solvers: &[Solver], query: &Query, budget: &Budget) -> Result<Finding, Halt> {
    let mut ceiling = Length::ENDLESS;
    for solver in solvers {
        if (solver.offer)(query).is_none() {
            continue;
        }
        match (solver.run)(query, budget)? {
            Finding::AtMost(length) => ceiling = ceiling.min(length),
            best @ Finding::Best(_) => return Ok(best),
        }
    }
    Ok(Finding::AtMost(ceiling))
}

fn offer_nearby(query: &Query) -> Option<Offer> {
    let applies = query.extreme == Some(Extreme::Shortest) && nearby::is_worth_trying(query);
    applies.then_some(Offer { words: "look only at the part of the maze near its start", is_sure: false })
}

fn run_nearby(query: &Query, budget: &Budget) -> Result<Finding, Halt> {
    let found = nearby::shortest_first(query, budget, |part| solve(part, budget))?;
    Ok(found.map_or(Finding::UNSETTLED, |walk| Finding::Best(Some(walk))))
}

fn offer_shortest(query: &Query) -> Option<Offer> {
    if !query.needs_only(needs![ROUTES, TRAILS, WALKS, SHORTEST, BOUNDS, ANY_MAZE]) {
        return None;
    }
    let words = if query.graph.uniform_length().is_some() { "breadth-first search" } else { "Dijkstra's method" };
    Some(Offer { words, is_sure: !query.is_bounded() })
}

fn run_shortest(query: &Query, budget: &Budget) -> Result<Finding, Halt> {
    Ok(within_bounds(shortest::route(query, budget)?, query))
}

fn offer_turns(query: &Query) -> Option<Offer> {
    let words = "the shortest walk with those turns, if it meets no place twice";
    turns::may_go_by_way_of_walks(query).then_some(Offer { words, is_sure: false })
}

fn offer_euler(query: &Query) -> Option<Offer> {
    let is_euler = Shortcut::for_question(query) == Some(Shortcut::Euler);
    offer_shortcut(query).filter(|_| is_euler && !query.is_bounded())
}

fn offer_spanning(query: &Query) -> Option<Offer> {
    let words = if query.is_via_all() { "Kruskal's method" } else { "the best tree for each set of the stops in turn" };
    spanning::suits(query).then_some(Offer { words, is_sure: true })
}

fn offer_rules_aside(query: &Query) -> Option<Offer> {
    rules_aside::suits(query).then_some(Offer { words: "try the best that there are with no rules", is_sure: false })
}

fn run_rules_aside(query: &Query, budget: &Budget) -> Result<Finding, Halt> {
    let found = rules_aside::first(query, [1, 1], |plain| solve(plain, budget).map(Vec::from_iter), budget)?;
    Ok(found.map_or(Finding::UNSETTLED, |mut walks| Finding::Best(walks.pop())))
}

fn offer_shortcut(query: &Query) -> Option<Offer> {
    let shortcut = Shortcut::for_question(query)?;
    Some(Offer { words: shortcut.describe(), is_sure: shortcut.always_finds_the_best() && !query.is_bounded() })
}

fn run_shortcut(query: &Query, budget: &Budget) -> Result<Finding, Halt> {
    let Some(shortcut) = Shortcut::for_question(query) else { return Ok(Finding::UNSETTLED) };
    Ok(match shortcut.run(query, budget)? {
        Finding::Best(best) => within_bounds(best, query),
        at_most @ Finding::AtMost(_) => at_most,
    })
}

fn offer_states(query: &Query) -> Option<Offer> {
    let words = "find the best way through the states that a walk can be in";
    (query.kind == Kind::Walks).then_some(Offer { words, is_sure: true })
}

/// There may be infinitely many best walks, so they are not counted; any way through them will do.
fn run_states(query: &Query, budget: &Budget) -> Result<Finding, Halt> {
    let (best, _) = unfold::plain(query, &mut budget.meter())?;
    Ok(Finding::Best(shortest::route(&best, budget)?.map(|walk| best.walk_in_maze(walk))))
}

fn offer_ties(query: &Query) -> Offer {
    let words = match query.needs_only(crate::engine::search::SUPPORTS) {
        true => "a pruned search; and if that is slow, trace one back from a count",
        false => "clause learning; or in a narrow maze, trace one back from a count",
    };
    Offer { words, is_sure: true }
}

/// What follows for a question from the best walk of all, bounds aside.
fn within_bounds(best: Option<Walk>, query: &Query) -> Finding {
    let Some(walk) = best else { return Finding::Best(None) };
    if query.is_within_bounds(&walk) {
        return Finding::Best(Some(query.walk_in_maze(walk)));
    }
    let length = walk.length(&query.graph);
    let steps = walk.passages.len() as u64;
    // If the best is beyond the bounds on the side where every other one is too, there is none.
    let steps_follow_length = query.graph.uniform_length().is_some_and(|each| each > Length::ZERO);
    let rules_out_the_rest = match query.extreme {
        Some(Extreme::Longest) => length < query.length.min || steps_follow_length && steps < query.steps.min,
        _ => length > query.length.max || steps_follow_length && steps > query.steps.max,
    };
    if rules_out_the_rest { Finding::Best(None) } else { Finding::UNSETTLED }
}
