//! How many of the answers visit each place, or use each passage.

mod acyclic;

use std::collections::BTreeMap;

use dashu_int::UBig;

use super::method::{Planner, Purpose};
use super::{Auction, lattice, plain};
use crate::base::budget::{Budget, Halt, unless_spent};
use crate::engine::network::ordering::topological;
use crate::engine::network::trim::shrink;
use crate::engine::search;
use crate::engine::tally::Wanted;
use crate::engine::walks::unfold;
use crate::model::maze::{Maze, Walk};
use crate::model::needs::needs;
use crate::model::query::{Bounds, By, Kind, Query};

/// In steps of a meter. Before the answers have been counted, a longer listing is not risked.
const LONGEST_LISTING: f64 = 1e10;

/// The number in the maze of each that has any ways, in order, with its ways.
pub fn count(query: &Query, by: By, maze: &Maze, budget: &Budget) -> Result<Vec<(u32, UBig)>, Halt> {
    let ties = super::is_settled_by_ties(query).then(|| super::shortest_ties(query, budget)).transpose()?.flatten();
    let query = match ties {
        Some((ties, _)) => ties,
        None => shrink(query, budget)?,
    };
    let (graph, is_by_place) = (&query.graph, by == By::Place);
    let order = query
        .needs_only(needs![ROUTES, TRAILS, WALKS, ANY_MAZE])
        .then(|| topological(graph, budget))
        .transpose()?
        .flatten();
    let ways = match order {
        _ if query.is_hopeless() => Vec::new(),
        Some(order) => acyclic::uses(&query, &order, is_by_place, &mut budget.meter())?,
        None if query.extreme.is_some() => return in_general(query, is_by_place, maze, budget),
        None => {
            let one_by_one =
                Auction.estimate(&query, Purpose::Count, f64::INFINITY, budget)?.0 * graph.passage_count() as f64;
            let listing = plain::search_effort(&query, budget)?;
            let is_listed = listing < one_by_one.min(LONGEST_LISTING);
            match lattice::uses(&query, one_by_one, budget)? {
                Some(uses) if is_by_place => visits(&query, &uses),
                Some(uses) => uses,
                None if is_listed && let Some(ways) = by_listing(&query, is_by_place, 8 * listing as u64, budget)? => {
                    ways
                }
                None => return in_general(query, is_by_place, maze, budget),
            }
        }
    };
    Ok(in_maze(&query, is_by_place, ways))
}

fn in_maze(query: &Query, is_by_place: bool, ways: Vec<UBig>) -> Vec<(u32, UBig)> {
    let number = |own| if is_by_place { query.place_in_maze(own) } else { query.passage_in_maze(own) };
    let own =
        (0..).zip(ways).filter(|(own, ways)| !ways.is_zero() && (is_by_place || query.link_number(*own).is_none()));
    let mut all: Vec<(u32, UBig)> = own.map(|(own, ways)| (number(own), ways)).collect();
    all.sort_by_key(|&(number, _)| number);
    // A two-way passage may have become two that are one-way, of which no walk in such a maze takes both.
    all.dedup_by(|later, earlier| {
        if later.0 == earlier.0 {
            earlier.1 += &later.1;
        }
        later.0 == earlier.0
    });
    all
}

/// A route uses one passage at each of its ends, and two at any other of its places.
fn visits(query: &Query, uses: &[UBig]) -> Vec<UBig> {
    let passing = |place| {
        let is_end = query.from[place as usize] || query.to[place as usize];
        query.graph.links(place).map(|link| &uses[link.passage as usize]).sum::<UBig>() >> usize::from(!is_end)
    };
    query.graph.places().map(passing).collect()
}

/// Goes through the answers, if that is quicker than to count again without each place or passage.
fn in_general(mut query: Query, is_by_place: bool, maze: &Maze, budget: &Budget) -> Result<Vec<(u32, UBig)>, Halt> {
    const FEW: usize = 2000;
    let steps_before = budget.steps_spent();
    let total = super::tally(&query, None, budget)?;
    let steps_a_count = budget.steps_spent() - steps_before + 20_000 + 100 * query.graph.passage_count() as u64;
    if total.count.is_zero() {
        return Ok(Vec::new());
    }
    if total.count <= FEW.into() && query.links.is_empty() && query.kind != Kind::Walks {
        let mut ways = BTreeMap::<u32, UBig>::new();
        for walk in super::pick(&query, Wanted::Distinct(FEW), budget)? {
            let mut used = match is_by_place {
                true if query.kind.is_walked() => Walk::places(&walk, &maze.graph).collect(),
                true => maze.graph.places_touched(&walk.passages),
                false => walk.passages,
            };
            used.sort_unstable();
            used.dedup();
            used.into_iter().for_each(|number| *ways.entry(number).or_default() += 1u8);
        }
        return Ok(ways.into_iter().collect());
    }
    if query.extreme.is_some() {
        // No answer can then be better than the best, and one that is worse does not count.
        query.length = match query.extreme {
            Some(crate::model::query::Extreme::Shortest) => Bounds { max: total.length, ..query.length },
            _ => Bounds { min: total.length, ..query.length },
        };
    }
    let (graph, count) =
        (&query.graph, if is_by_place { query.graph.place_count() } else { query.graph.passage_slots() });
    let ration = steps_a_count.saturating_mul(count as u64 / 2);
    if let Some(ways) = budget.trial(ration, || by_states(&query, is_by_place, 4 * steps_a_count, budget))?.flatten() {
        return Ok(ways);
    }
    if let Some(ways) = super::legs::uses(&query, is_by_place, ration, budget)? {
        return Ok(in_maze(&query, is_by_place, ways));
    }
    if total.count < (ration / 10).into()
        && let Some(ways) = by_listing(&query, is_by_place, ration, budget)?
    {
        return Ok(in_maze(&query, is_by_place, ways));
    }
    let is_there = crate::base::sets::set_of(
        count,
        if is_by_place { graph.places().collect::<Vec<u32>>() } else { graph.passage_ids().collect() },
    );
    let ways = |own: u32| {
        if !is_there[own as usize] {
            return Ok(UBig::ZERO);
        }
        let places = graph.places().filter(|&place| !is_by_place || place != own).collect();
        let without = query.part(places, graph.passages().filter(|&(id, _)| is_by_place || id != own), budget)?;
        Ok(&total.count - budget.in_pass(own as usize, count, || super::tally(&without, None, budget))?.count)
    };
    Ok(in_maze(&query, is_by_place, (0..count as u32).map(ways).collect::<Result<_, Halt>>()?))
}

/// The states that an answer can be in have no circles. `None` if finding them takes more than a ration of steps.
fn by_states(query: &Query, is_by_place: bool, ration: u64, budget: &Budget) -> Result<Option<Vec<(u32, UBig)>>, Halt> {
    if !query.needs_only(needs![ROUTES, TRAILS, WALKS, USUAL_CLAUSES, SPELLING]) {
        return Ok(None);
    }
    let Some((states, _)) = unless_spent(unfold::plain(query, &mut budget.rationed(ration)))? else { return Ok(None) };
    let Some(order) = topological(&states.graph, budget)? else { return Ok(None) };
    let ways = match query.kind == Kind::Walks || query.kind == Kind::Trails && is_by_place {
        true => acyclic::first_uses(&states, &order, is_by_place, &mut budget.meter())?,
        false => acyclic::uses(&states, &order, is_by_place, &mut budget.meter())?,
    };
    Ok(Some(in_maze(&states, is_by_place, ways)))
}

/// For each place or passage; `None` if that takes more than a ration of steps.
fn by_listing(query: &Query, is_by_place: bool, ration: u64, budget: &Budget) -> Result<Option<Vec<UBig>>, Halt> {
    if !query.needs_only(search::SUPPORTS) || query.kind == Kind::Walks && !query.is_capped() {
        return Ok(None);
    }
    let count = if is_by_place { query.graph.place_count() } else { query.graph.passage_slots() };
    // Each has its ways, and the last answer that used it.
    let (mut tallies, mut answer) = (budget.filled((0u64, 0u64), count)?, 0);
    let listed = search::each(query, &mut budget.rationed(ration), |mut place, passages, _| {
        answer += 1;
        let mut note = |used: u32| {
            let (ways, last) = &mut tallies[used as usize];
            *ways += u64::from(std::mem::replace(last, answer) != answer);
        };
        if is_by_place {
            note(place);
        }
        for &id in passages {
            place = query.graph.passage(id).other_end(place);
            note(if is_by_place { place } else { id });
        }
    });
    Ok(unless_spent(listed)?.map(|()| tallies.into_iter().map(|(ways, _)| ways.into()).collect()))
}
