//! The offer of the frontier sweep, for routes, cycles and trails: shrink the maze, find an order, estimate the cost.

use super::frontier::Frontier;
use super::method::{Method, Offer, Purpose, Request};
use super::order::{Order, Search};
use super::routes::{self, Ring, Routes};
use super::skeleton::Skeleton;
use super::spread::Spread;
use super::sweep::Telling;
use super::sweep::{self, Scoring};
use super::trails::{self, Trails};
use super::{euler, residues};
use crate::base::budget::{Budget, Halt, Meter};
use crate::base::wording::counted;
use crate::engine::network::facts::Facts;
use crate::engine::tally::{Tally, Wanted};
use crate::model::maze::{PlaceId, Walk};
use crate::model::query::{Kind, Query};

struct FrontierSweep {
    scoring: Scoring,
    skeleton: Skeleton,
    frontier: Frontier,
    effort: f64,
    /// Set where closed trails are counted from this place, in place of those that were asked for.
    circuits_from: Option<PlaceId>,
    /// Of the frontier of places alone.
    width: usize,
    ring: Option<Ring>,
    /// Not for picking, since dropping states changes the order of the others.
    looks_ahead: bool,
}

/// No key holds a wider frontier.
const WIDEST: usize = 200;

pub(super) fn offer(request: Request) -> Offer {
    if request.query.is_hopeless() {
        return Ok(None);
    }
    let Some(scoring) = Scoring::telling(request.query, request.telling, request.budget)? else { return Ok(None) };
    let Request { query, purpose, rival, budget, .. } = request;
    // Circuits can be counted from any place, and cost least from the one that is swept last.
    let is_trail = query.kind == Kind::Trails;
    let facts = (is_trail && purpose != Purpose::Pick && request.telling.by.is_none())
        .then(|| Facts::new(&query.graph, budget))
        .transpose()?;
    let is_circuit = facts.is_some_and(|facts| euler::is_asked(query, &facts) && facts.odd_places == 0);
    let mut skeleton = Skeleton::new(&if is_circuit { query.without_ends() } else { query.clone() }, &scoring, budget)?;
    let effort_a_state =
        scoring.slowdown() * if is_trail { 12.0 } else { 3.0 } * if purpose == Purpose::Pick { 5.0 } else { 1.0 };
    // A route whose end may be anywhere has about ten times the states, so a better order repays a longer search.
    let has_free_end = query.from.count_ones(..) + query.to.count_ones(..) > query.graph.place_count();
    let at_stake = effort_a_state * if has_free_end && !is_trail { 10.0 } else { 1.0 };
    let mut order = narrow_order(&skeleton, is_trail, at_stake, rival, budget)?;
    let width = Frontier::new(&skeleton, order.nodes.clone()).width;
    let effort = order.states * effort_a_state + 100.0 * skeleton.edges.len() as f64;
    let last = order.nodes.last().filter(|_| is_circuit).map(|&last| &mut skeleton.nodes[last as usize]);
    let circuits_from = last.map(|last| {
        (last.is_start, last.is_goal) = (true, true);
        last.place
    });
    let ring = if purpose == Purpose::Pick { None } else { Ring::close(query, &mut skeleton, &mut order.nodes) };
    let frontier = Frontier::new(&skeleton, order.nodes);
    let fits = frontier.width <= WIDEST
        && if is_trail {
            Trails::new(query, &skeleton, &frontier).is_some()
        } else {
            Routes::packing(query, &frontier, ring).is_some()
        };
    Ok(fits.then(|| {
        Box::new(FrontierSweep {
            scoring,
            skeleton,
            frontier,
            effort,
            circuits_from,
            width,
            ring,
            looks_ahead: purpose != Purpose::Pick,
        }) as Box<dyn Method>
    }))
}

fn narrow_order(
    skeleton: &Skeleton,
    is_trail: bool,
    effort_a_state: f64,
    rival: f64,
    budget: &Budget,
) -> Result<Order, Halt> {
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
    Search::new(&neighbours, &weight).trusting_weights().best(effort_a_state, rival, budget)
}

/// Runs `$run` with the machine for the question's kind.
macro_rules! with_machine {
    ($sweep:expr, $query:expr, $meter:expr, |$machine:ident| $run:expr) => {{
        let FrontierSweep { skeleton, frontier, scoring, ring, .. } = $sweep;
        if $query.kind == Kind::Trails {
            let $machine = &Trails::new($query, skeleton, frontier).expect("the offer checked that it fits a key");
            $run
        } else {
            let mut machine = Routes::new($query, skeleton, frontier, *ring, scoring.most().is_some())
                .expect("the offer checked that it fits a key");
            if $sweep.looks_ahead {
                machine.look_ahead(frontier, $sweep.effort, $meter.budget)?;
            }
            let $machine = &machine;
            $run
        }
    }};
}

impl Method for FrontierSweep {
    fn describe(&self) -> String {
        let places = counted(self.ring.map_or(self.skeleton.nodes.len(), |ring| ring.hub as usize), "place");
        format!("a frontier sweep over the {places} left after shrinking; the frontier's width is {}", self.width)
    }

    fn effort(&self) -> f64 {
        self.effort
    }

    fn count(&self, query: &Query, modulus: Option<u64>, meter: &mut Meter) -> Result<Tally, Halt> {
        let budget = meter.budget;
        let mut run = |modulus: Option<u64>| {
            with_machine!(self, query, meter, |machine| sweep::count(machine, &self.scoring, modulus.as_slice(), meter))
        };
        let mut tally = match run(modulus.filter(|_| self.circuits_from.is_none())) {
            // Whole counts did not fit, but one remainder at a time may.
            Err(Halt::Memory(_))
                if modulus.is_none() && query.extreme.is_none() && residues::most_bits(query) > 64.0 =>
            {
                let moduli = residues::moduli_for(residues::most_bits(query), None);
                Tally::of(residues::joined(&moduli, budget, |modulus| Ok(run(Some(modulus))?.count))?)
            }
            outcome => outcome?,
        };
        if let Some(place) = self.circuits_from {
            tally.count = tally.count / (query.graph.degree(place) / 2) * euler::beginnings(query);
        }
        Ok(tally)
    }

    fn spread(&self, query: &Query, telling: Telling, meter: &mut Meter) -> Result<Spread, Halt> {
        with_machine!(self, query, meter, |machine| Spread::of_sweep(machine, &self.scoring, query, telling, meter))
    }

    fn pick(&self, query: &Query, wanted: Wanted, meter: &mut Meter) -> Result<Vec<Walk>, Halt> {
        with_machine!(self, query, meter, |machine| sweep::pick(machine, &self.scoring, wanted, meter))
    }
}
