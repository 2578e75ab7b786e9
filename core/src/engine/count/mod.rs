//! Exact counts, and walks picked by their rank among all that fit. One method a file; `plan` chooses among them.

mod anchored;
mod bag;
pub mod chance;
mod clusters;
mod complement;
mod euler;
mod flow;
mod frontier;
mod frontier_sweep;
mod lattice;
pub mod legs;
pub mod method;
pub mod order;
mod pieces;
mod plain;
pub mod plan;
mod residues;
mod routes;
mod skeleton;
pub mod spanning;
pub mod spread;
mod stepwise;
mod strands;
mod subsets;
pub(super) mod sweep;
mod trails;
pub mod uses;

use crate::engine::network::nearby;
use crate::engine::network::trim::shrink;
use crate::engine::walks::powers::Powers;
use crate::model::needs::needs;
use dashu_int::UBig;
use method::Request;

use crate::base::budget::{Budget, Halt, unless_spent};
use crate::base::number::Length;
use crate::engine::network::tight;
use crate::engine::network::trim::trim;
use crate::engine::solve::shortcuts::{Finding, Shortcut};
use crate::engine::tally::{Tally, Wanted};
use crate::engine::{search, solve};
use crate::model::maze::Walk;
use crate::model::query::{Extreme, Kind, Query};
use method::{Planner, Purpose};
use plan::Plan;

/// Chooses among all the methods.
pub struct Auction;

impl Planner for Auction {
    fn tally(&self, query: &Query, modulus: Option<u64>, budget: &Budget) -> Result<Tally, Halt> {
        tally(query, modulus, budget)
    }

    fn pick(&self, query: &Query, wanted: Wanted, budget: &Budget) -> Result<Vec<Walk>, Halt> {
        pick(query, wanted, budget)
    }

    fn estimate(&self, query: &Query, purpose: Purpose, rival: f64, budget: &Budget) -> Result<(f64, String), Halt> {
        let plan = Plan::new(Request { rival, ..request(query, purpose, budget) })?;
        Ok((plan.effort(), plan.describe()?))
    }
}

fn request<'a>(query: &'a Query, purpose: Purpose, budget: &'a Budget) -> Request<'a> {
    Request { query, purpose, telling: Default::default(), rival: f64::INFINITY, budget, planner: &Auction }
}

/// About how many steps of a meter it would take to pick from the answers to a trimmed question.
pub(crate) fn picking_effort(query: &Query, budget: &Budget) -> Result<f64, Halt> {
    Ok(Auction.estimate(query, Purpose::Pick, f64::INFINITY, budget)?.0)
}

/// How many walks fit, or with a `modulus` the remainder of that.
pub fn count(query: &Query, modulus: Option<&UBig>, budget: &Budget) -> Result<UBig, Halt> {
    // A tie for the best length cannot be told from no walk at all by its remainder, so extremes are counted in full.
    let word = modulus
        .and_then(|modulus| u64::try_from(modulus).ok())
        .filter(|&word| word < 1 << 63 && query.extreme.is_none());
    let near = |part: &Query| Ok(Some(tally(part, None, budget)?.count).filter(|count| !count.is_zero()));
    let count = if query.extreme == Some(Extreme::Shortest)
        && let Some(count) = nearby::shortest_first(query, budget, near)?
    {
        count
    } else if word.is_none()
        && modulus.is_some()
        && let Some(powers) = Powers::new(query).filter(|powers| powers.bounds.max as f64 > 100.0 * powers.order)
    {
        // No other method gains by a modulus that is larger than a word.
        powers.count(query, modulus, &mut budget.meter())?
    } else {
        tally(query, word, budget)?.count
    };
    Ok(modulus.map_or_else(|| count.clone(), |modulus| &count % modulus))
}

/// With a `modulus`, the count is only congruent to the true one.
fn tally(query: &Query, modulus: Option<u64>, budget: &Budget) -> Result<Tally, Halt> {
    if let Some((ties, length)) = shortest_ties(query, budget)? {
        let count = tally(&ties, modulus, budget)?.count;
        if !count.is_zero() || is_settled_by_ties(query) {
            return Ok(Tally { count, length });
        }
    }
    let (query, length) = prepared(query, shrink, budget)?;
    let tally =
        Plan::answer(request(&query, Purpose::Count, budget), &|method, meter| method.count(&query, modulus, meter))?;
    Ok(Tally { length: length.unwrap_or(tally.length), ..tally })
}

/// The wanted walks, numbered as in the maze.
pub fn pick(query: &Query, wanted: Wanted, budget: &Budget) -> Result<Vec<Walk>, Halt> {
    if let Some((ties, _)) = shortest_ties(query, budget)?
        && (is_settled_by_ties(query) || !tally(&ties, None, budget)?.count.is_zero())
    {
        return pick(&ties, wanted, budget);
    }
    let (query, _) = prepared(query, shrink, budget)?;
    Plan::answer(request(&query, Purpose::Pick, budget), &|method, meter| method.pick(&query, wanted, meter))
}

/// The method that would be used, in words.
pub fn explain(query: &Query, purpose: Purpose, budget: &Budget) -> Result<String, Halt> {
    let mut first = String::new();
    if let Some((ties, _)) = shortest_ties(query, budget)?
        && (is_settled_by_ties(query) || !shrink(&ties, budget)?.is_hopeless())
    {
        first = format!("keep only the passages that lie on a shortest way; then {}", explain(&ties, purpose, budget)?);
        if is_settled_by_ties(query) {
            return Ok(first);
        }
        first += "; if none of those ways fits, ";
    }
    let (query, _) = prepared(query, shrink, budget)?;
    Ok(first + &Plan::new(request(&query, purpose, budget))?.describe()?)
}

/// The shortest walks that fit are often among the shortest of all, and those are easy to count.
fn shortest_ties(query: &Query, budget: &Budget) -> Result<Option<(Query, Length)>, Halt> {
    let applies = query.extreme == Some(Extreme::Shortest) && query.needs_only(tight::SUPPORTS);
    applies.then(|| tight::shortest(query, budget)).transpose()
}

fn is_settled_by_ties(query: &Query) -> bool {
    query.needs_only(needs![ROUTES, TRAILS, WALKS, SHORTEST, LENGTH_BOUNDS, ANY_MAZE])
        && query.length.min == Length::ZERO
}

/// The question trimmed. If all its answers must be equally long, that length is given, and is no longer asked about.
fn prepared(
    query: &Query,
    trim: fn(&Query, &Budget) -> Result<Query, Halt>,
    budget: &Budget,
) -> Result<(Query, Option<Length>), Halt> {
    let mut query = trim(query, budget)?;
    let Some(length) = query.fixed_length() else { return Ok((no_longer_than_shortest(query, budget)?, None)) };
    if !query.length.contains(length) {
        return Ok((query.nothing(), None));
    }
    (query.extreme, query.length) = (None, crate::model::query::ANY_LENGTH);
    Ok((query, Some(length)))
}

/// Where a brief search or a shortcut finds how long the shortest is, that bound spares a sweep over the whole maze.
fn no_longer_than_shortest(mut query: Query, budget: &Budget) -> Result<Query, Halt> {
    if query.extreme != Some(Extreme::Shortest)
        || query.kind == Kind::Walks
        || query.is_hopeless()
        || !query.needs_only(search::SUPPORTS)
    {
        return Ok(query);
    }
    let ration = 200_000 + 500 * query.graph.passage_count() as u64;
    query.length.max = match unless_spent(search::shortest_first(&query, 1, &mut budget.rationed(ration)))?.as_deref() {
        Some([(length, _), ..]) => *length,
        None if let Some(shortcut @ Shortcut::FewStops) = Shortcut::for_question(&query) => {
            match shortcut.run(&query, budget)? {
                Finding::Best(None) => return Ok(query.nothing()),
                Finding::Best(Some(walk)) if query.is_within_bounds(&walk) => walk.length(&query.graph),
                _ => return Ok(query),
            }
        }
        None if query.kind == Kind::Cycles => match solve::one_by_one(&query.detached(), 1, budget)?.as_deref() {
            Some([]) => return Ok(query.nothing()),
            Some([cycle, ..]) => cycle.length(&query.graph),
            None => return Ok(query),
        },
        _ => return Ok(query),
    };
    trim(&query, budget)
}
