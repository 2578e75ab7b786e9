//! Offers for the methods that need no preparation.

use super::spread::Spread;
use super::sweep::Telling;
use crate::engine::network::onward;
use dashu_int::UBig;

use super::method::{Method, Offer, Purpose, Request};
use crate::base::budget::{Budget, Halt, Meter};
use crate::engine::network::ordering::topological;
use crate::engine::search;
use crate::engine::tally::{Tally, Wanted};
use crate::engine::walks::powers::Powers;
use crate::engine::walks::{acyclic, memory, recurrence, turns_to_go};
use crate::model::maze::Walk;
use crate::model::query::{Kind, Query};

enum Plain {
    Nothing,
    Powers(Powers),
    Recurrence,
    Acyclic,
    Forgetting,
    Search,
}

struct Priced(Plain, f64);

fn offer(method: Plain, effort: f64, applies: bool) -> Offer {
    Ok(applies.then(|| Box::new(Priced(method, effort)) as Box<dyn Method>))
}

pub(super) fn offer_nothing(request: Request) -> Offer {
    offer(Plain::Nothing, 0.0, request.query.is_hopeless())
}

pub(super) fn offer_powers(Request { query, .. }: Request) -> Offer {
    let Some(powers) = Powers::new(query).filter(|powers| powers.order < powers.bounds.max as f64) else {
        return Ok(None);
    };
    let effort = powers.order * (query.graph.passage_count() as f64 + powers.order) * 20.0 + 1e5;
    offer(Plain::Powers(powers), effort, true)
}

pub(super) fn offer_recurrence(Request { query, .. }: Request) -> Offer {
    // It has no rival but the powers.
    let levels = Powers::new(query).map_or(0.0, |powers| powers.bounds.max as f64 * (query.stop_count() as f64).exp2());
    offer(Plain::Recurrence, 10.0 * levels * query.graph.passage_count() as f64, query.is_capped())
}

pub(super) fn offer_acyclic(Request { query, purpose, budget, telling, .. }: Request) -> Offer {
    let is_for_walks =
        query.kind == Kind::Walks && (purpose == Purpose::Pick || telling.by.is_some() || Powers::new(query).is_none());
    offer(
        Plain::Acyclic,
        0.0,
        is_for_walks || query.kind != Kind::Walks && topological(&query.graph, budget)?.is_some(),
    )
}

pub(super) fn offer_forgetting(Request { query, budget, .. }: Request) -> Offer {
    let steps: f64 = query.graph.places().map(|place| query.graph.degree(place) as f64).sum();
    let busiest = query.graph.places().map(|place| query.graph.degree(place) as f64).fold(0.0, f64::max);
    let states = memory::pasts_a_place(query, budget)? * (query.stop_count().min(8) as f64 + 1.0);
    offer(Plain::Forgetting, 40.0 * (steps * states + busiest * busiest), true)
}

pub(super) fn offer_search(Request { query, budget, .. }: Request) -> Offer {
    offer(Plain::Search, search_effort(query, budget)?, query.kind != Kind::Walks || query.is_capped())
}

pub(super) fn search_effort(query: &Query, budget: &Budget) -> Result<f64, Halt> {
    let graph = &query.graph;
    let onward = |place| (graph.exits(place).count() as f64 - 1.0).max(1.0).ln();
    let visits = |place| if query.kind == Kind::Trails { graph.degree(place).div_ceil(2) as f64 } else { 1.0 };
    let (choices, steps) = graph
        .places()
        .fold((0.0, 0.0), |(choices, steps), place| (choices + onward(place) * visits(place), steps + visits(place)));
    let share = (query.steps.max as f64 / steps).min(1.0);
    let passages = graph.passage_count() as f64;
    let from_other_starts = query.from.count_ones(..).saturating_sub(1) as f64 * passages.min(query.steps.max as f64);
    let mut effort = 10.0 * (passages + from_other_starts) * (choices * share).min(600.0).exp();
    if query.steps.max <= 64 {
        // The search tries no more walks than these; and nearly all of them, if they are short and may end almost
        // anywhere.
        let most = 10.0 * (passages + onward::arrivals(query).flatten().sum::<f64>());
        let tries_all = 4.0 * share < 1.0 && 2 * query.to.count_ones(..) > graph.place_count();
        effort = if tries_all { most } else { effort.min(most) };
    }
    if query.turns.max <= 16 && query.kind.has_ends() && query.kind != Kind::Walks {
        effort = effort.min(10.0 * (passages + turns_to_go::beginnings(query, &mut budget.meter())?));
    }
    Ok(effort)
}

impl Method for Priced {
    fn describe(&self) -> String {
        match self.0 {
            Plain::Nothing => "none is needed: the ends, stops and bounds leave nothing that could fit",
            Plain::Powers(_) => "find the recurrence that the counts follow, and jump along it",
            Plain::Recurrence => "a recurrence over the places, one step at a time",
            Plain::Acyclic => "add up the ways to each place, in an order in which no passage leads back",
            Plain::Forgetting => "add up the ways to each place, remembering only what could still be met again",
            Plain::Search => "exhaustive search, with pruning",
        }
        .into()
    }

    fn effort(&self) -> f64 {
        self.1
    }

    fn may_be_lucky(&self) -> bool {
        matches!(self.0, Plain::Forgetting | Plain::Search)
    }

    fn advice(&self) -> &'static str {
        match self.0 {
            Plain::Powers(_) | Plain::Recurrence => "fewer stops, or `modulo` a prime, would make it easier",
            _ => "a tighter bound, fewer stops or `avoiding` would make it easier",
        }
    }

    fn count(&self, query: &Query, modulus: Option<u64>, meter: &mut Meter) -> Result<Tally, Halt> {
        match &self.0 {
            Plain::Nothing => Ok(Tally::default()),
            Plain::Powers(powers) => {
                powers.count(query, modulus.map(UBig::from).as_ref(), &mut meter.budget.meter()).map(Tally::of)
            }
            Plain::Recurrence => recurrence::count(query, modulus, meter.budget),
            Plain::Acyclic => acyclic::count(query, modulus, &mut meter.budget.meter()),
            Plain::Forgetting => acyclic::count(query, modulus, meter),
            Plain::Search => search::count(query, meter),
        }
    }

    fn spread(&self, query: &Query, telling: Telling, meter: &mut Meter) -> Result<Spread, Halt> {
        match self.0 {
            Plain::Acyclic => Spread::of_walks(query, telling, meter.budget),
            Plain::Search => Spread::of_search(query, telling, meter),
            _ => Ok(Spread::default()),
        }
    }

    fn pick(&self, query: &Query, wanted: Wanted, meter: &mut Meter) -> Result<Vec<Walk>, Halt> {
        match self.0 {
            Plain::Nothing => Ok(Vec::new()),
            Plain::Powers(_) | Plain::Recurrence | Plain::Acyclic => {
                acyclic::pick(query, wanted, &mut meter.budget.meter())
            }
            Plain::Forgetting => acyclic::pick(query, wanted, meter),
            Plain::Search => search::pick(query, wanted, meter),
        }
    }
}
