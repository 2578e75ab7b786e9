//! Counts that are kept apart by steps, length or turns.

use std::collections::BTreeMap;

use dashu_int::UBig;

use super::method::{Purpose, Request};
use super::plan::Plan;
use super::sweep::{self, Machine, Scoring, Telling};
use crate::base::budget::{Budget, Halt, Meter};
use crate::base::number::Length;
use crate::engine::network::ordering::topological;
use crate::engine::network::trim::shrink;
use crate::engine::search;
use crate::engine::tally::Tally;
use crate::engine::walks::{turning, unfold};
use crate::model::maze::Walk;
use crate::model::query::{By, Extreme, Kind, Query};

/// The ways for each value that has any. With an extreme, only of those that tie for it.
#[derive(Default)]
pub struct Spread {
    ways: BTreeMap<u128, UBig>,
    length: Length,
}

/// A length is in billionths.
pub fn count(query: &Query, by: By, budget: &Budget) -> Result<BTreeMap<u128, UBig>, Halt> {
    // Those that tie for an extreme all have one length, and so may have one number of steps.
    let unit = match by {
        By::Length => Some(Length(1)),
        By::Steps => query.graph.uniform_length().filter(|&each| each > Length::ZERO && query.links.is_empty()),
        _ => None,
    };
    if let Some(unit) = unit.filter(|_| query.extreme.is_some()) {
        let Tally { count, length } = super::tally(query, None, budget)?;
        return Ok(BTreeMap::from_iter((!count.is_zero()).then_some((length.0 / unit.0, count))));
    }
    let ways = told(query, Telling { by: Some(by), best_turns: None }, budget)?;
    let links = if by == By::Steps { query.links.len() as u128 } else { 0 };
    Ok(ways.into_iter().map(|(value, ways)| (value - links, ways)).collect())
}

pub fn best_turns(query: &Query, best: Extreme, budget: &Budget) -> Result<Option<u64>, Halt> {
    let mut turns = told(query, Telling { by: Some(By::Turns), best_turns: Some(best) }, budget)?
        .into_keys()
        .map(|turns| turns as u64);
    Ok(if best == Extreme::Shortest { turns.next() } else { turns.next_back() })
}

fn told(query: &Query, telling: Telling, budget: &Budget) -> Result<BTreeMap<u128, UBig>, Halt> {
    if let Some((ties, _)) = super::shortest_ties(query, budget)? {
        let ways = told(&Query { headings: query.headings.clone(), ..ties }, telling, budget)?;
        if !ways.is_empty() || super::is_settled_by_ties(query) {
            return Ok(ways);
        }
    }
    let query = super::no_longer_than_shortest(shrink(query, budget)?, budget)?;
    let request = Request { telling, ..super::request(&query, Purpose::Count, budget) };
    Ok(Plan::answer(request, &|method, meter| method.spread(&query, telling, meter))?.ways)
}

impl Spread {
    pub fn add(&mut self, value: u128, Tally { count, length }: Tally, extreme: Option<Extreme>) {
        match extreme {
            _ if count.is_zero() => return,
            Some(extreme) if self.ways.is_empty() || extreme.prefers(length, self.length) => {
                *self = Spread { ways: BTreeMap::new(), length }
            }
            Some(_) if length != self.length => return,
            _ => {}
        }
        *self.ways.entry(value).or_default() += count;
    }

    pub(in crate::engine) fn of_sweep(
        machine: &impl Machine,
        scoring: &Scoring,
        query: &Query,
        telling: Telling,
        meter: &mut Meter,
    ) -> Result<Spread, Halt> {
        let (mut spread, by) = (Spread::default(), telling.by.ok_or(Halt::NoMethod)?);
        sweep::by_cost(machine, scoring, &[], meter, &mut |cost, count| {
            spread.add(scoring.told(cost, by), scoring.tally(cost, count), query.extreme)
        })?;
        Ok(spread)
    }

    pub(super) fn of_search(query: &Query, telling: Telling, meter: &mut Meter) -> Result<Spread, Halt> {
        let mut spread = Spread::default();
        search::each(query, meter, |first, passages, length| {
            let value = match telling.by {
                Some(By::Length) => length.0,
                Some(By::Turns) => {
                    let walk = Walk { first, passages: passages.into() };
                    let onward = passages.iter().skip(1).chain(passages.first().filter(|_| query.kind == Kind::Cycles));
                    let corners = walk.places(&query.graph).skip(1).zip(passages.iter().zip(onward));
                    corners.filter(|&(place, (&last, &next))| query.turns_at(place, [last, next])).count() as u128
                }
                _ => passages.len() as u128,
            };
            spread.add(value, Tally { count: UBig::ONE, length }, query.extreme);
        })?;
        Ok(spread)
    }

    /// Adds up the ways to each state of the walks, for each value apart.
    pub(super) fn of_walks(query: &Query, telling: Telling, budget: &Budget) -> Result<Spread, Halt> {
        let mut meter = budget.meter();
        let (mut plain, _) = unfold::plain(query, &mut meter)?;
        plain.headings = query.headings.clone();
        if telling.by == Some(By::Turns) {
            plain = Query { headings: query.headings.clone(), ..turning::unfold(&plain, &mut meter)? };
        }
        let (graph, mut spread) = (&plain.graph, Spread::default());
        let mut arriving = budget.filled(BTreeMap::<u128, UBig>::new(), graph.place_count())?;
        for place in topological(graph, budget)?.ok_or(Halt::Infinite)? {
            let mut ways = std::mem::take(&mut arriving[place as usize]);
            if plain.from[place as usize] {
                *ways.entry(0).or_default() += 1u8;
            }
            if let Some(best) = telling.best_turns {
                ways = if best == Extreme::Shortest { ways.pop_first() } else { ways.pop_last() }.into_iter().collect();
            }
            let came_by = graph.links(place).find(|link| link.inward);
            for link in graph.exits(place) {
                let more = match telling.by {
                    Some(By::Length) => graph.length(link.passage).0,
                    Some(By::Turns) => {
                        came_by.is_some_and(|last| plain.turns_at(place, [last.passage, link.passage])).into()
                    }
                    _ => 1,
                };
                for (value, count) in &ways {
                    meter.tick(4 + count.as_words().len() / 8)?;
                    *arriving[link.other as usize].entry(value + more).or_default() += count;
                }
            }
            ways.into_iter()
                .filter(|_| plain.to[place as usize])
                .for_each(|(value, count)| spread.add(value, Tally::of(count), None));
        }
        Ok(spread)
    }
}
