//! The offer of the frontier sweep, for routes, cycles and trails: shrink the maze, find an order, estimate the cost.

use super::frontier::Frontier;
use super::order::{Order, Search};
use super::plan::{Method, Offer, Purpose, Tender};
use super::routes::{self, Routes};
use super::skeleton::Skeleton;
use super::sweep::{self, Scoring};
use super::trails::{self, Trails};
use crate::budget::{Budget, Halt, Meter};
use crate::maze::Walk;
use crate::query::Query;
use crate::tally::{Tally, Wanted};
use crate::terms::Kind;
use crate::wording::counted;

struct FrontierSweep {
    scoring: Scoring,
    skeleton: Skeleton,
    frontier: Frontier,
    effort: f64,
}

/// No key holds a wider frontier.
const WIDEST: usize = 200;

pub(super) fn offer(Tender { query, purpose, rival, budget }: Tender) -> Offer {
    if query.kind == Kind::Walks || query.is_hopeless() {
        return Ok(None);
    }
    let Some(scoring) = Scoring::new(query, budget)? else { return Ok(None) };
    let skeleton = Skeleton::new(query, &scoring, budget)?;
    let is_trail = query.kind == Kind::Trails;
    let effort_a_state =
        scoring.slowdown() * if is_trail { 12.0 } else { 3.0 } * if purpose == Purpose::Pick { 5.0 } else { 1.0 };
    let order = narrow_order(&skeleton, is_trail, effort_a_state, rival, budget)?;
    let effort = order.states * effort_a_state + 100.0 * skeleton.edges.len() as f64;
    let frontier = Frontier::new(&skeleton, order.nodes);
    let fits = frontier.width <= WIDEST
        && if is_trail {
            Trails::new(query, &skeleton, &frontier).is_some()
        } else {
            Routes::packing(query, &frontier).is_some()
        };
    Ok(fits.then(|| Box::new(FrontierSweep { scoring, skeleton, frontier, effort }) as Box<dyn Method>))
}

/// Searches for as long as a better order is likely to repay: a small share of what the count would now cost.
fn narrow_order(
    skeleton: &Skeleton,
    is_trail: bool,
    effort_a_state: f64,
    rival: f64,
    budget: &Budget,
) -> Result<Order, Halt> {
    const SHARE: f64 = 0.04;
    const MOST_EFFORT: f64 = 3e8;
    let neighbours_of = |node: u32| {
        let mut neighbours: Vec<u32> =
            skeleton.edges_at(node).map(|(_, edge)| edge.other_end(node)).filter(|&other| other != node).collect();
        neighbours.sort_unstable();
        neighbours
    };
    let neighbours: Vec<Vec<u32>> = (0..skeleton.nodes.len() as u32).map(neighbours_of).collect();
    let weight = |node: u32, swept, left| match is_trail {
        true => trails::weight(swept),
        false => routes::weight(skeleton.nodes[node as usize].is_required, swept, left),
    };
    let search = Search::new(&neighbours, &weight);
    let mut order = search.quick(budget)?;
    let (mut effort, mut spent) = (2e3 * neighbours.len() as f64, 0.0);
    for seed in 0.. {
        // An order that is hopeless by a factor of billions will not be mended.
        let is_beyond_help = order.states > 1e22;
        if is_beyond_help || spent + effort > (SHARE * rival.min(order.states * effort_a_state)).min(MOST_EFFORT) {
            break;
        }
        order = search.annealed(&order, effort, seed, budget)?;
        (spent, effort) = (spent + effort, 2.0 * effort);
    }
    Ok(order)
}

/// Runs `$run` with the machine for the question's kind.
macro_rules! with_machine {
    ($sweep:expr, $query:expr, |$machine:ident| $run:expr) => {{
        let FrontierSweep { skeleton, frontier, scoring, .. } = $sweep;
        if $query.kind == Kind::Trails {
            let $machine = &Trails::new($query, skeleton, frontier).expect("the offer checked that it fits a key");
            $run
        } else {
            let $machine = &Routes::new($query, skeleton, frontier, scoring.most().is_some())
                .expect("the offer checked that it fits a key");
            $run
        }
    }};
}

impl Method for FrontierSweep {
    fn describe(&self) -> String {
        let places = counted(self.skeleton.nodes.len(), "place");
        format!(
            "a frontier sweep over the {places} left after shrinking; the frontier's width is {}",
            self.frontier.width
        )
    }

    fn effort(&self) -> f64 {
        self.effort
    }

    fn count(&self, query: &Query, modulus: Option<u64>, meter: &mut Meter) -> Result<Tally, Halt> {
        with_machine!(self, query, |machine| sweep::count(machine, &self.scoring, modulus, meter))
    }

    fn pick(&self, query: &Query, wanted: Wanted, meter: &mut Meter) -> Result<Vec<Walk>, Halt> {
        with_machine!(self, query, |machine| sweep::pick(machine, &self.scoring, wanted, meter))
    }
}
