//! The sweep for routes and cycles on a lattice, holes and walls allowed, with no keys and no hash table.
//!
//! Strands in the plane cannot cross, so their ends on the frontier pair up like brackets. Such words have a
//! perfect ranking, so the counts lie in one array and are updated in place, mostly in long runs. The array holds one
//! remainder for each state, and the sweep is repeated for as many moduli as the count could need.
//!
//! After Iwashita, Nakazawa, Kawahara, Uno and Minato, "Efficient Computation of the Number of Paths in a Grid Graph
//! with Minimal Perfect Hash Functions" (Hokkaido University, TCS-TR-A-13-64, 2013).

mod arithmetic;
mod by_passage;
mod by_steps;
mod detours;
mod embedding;
mod kernel;
mod layout;
mod moves;
mod ranking;

use super::method::{Method, Offer, Request};
use super::residues;
use super::spread::Spread;
use super::sweep::Telling;
use crate::base::budget::{Budget, Halt, Meter};
use crate::base::sets::only;
use crate::engine::network::facts::Facts;
use crate::engine::tally::Tally;
use crate::model::query::By;
use crate::model::query::{Kind, Query};
use arithmetic::Modulo;
use dashu_int::UBig;
use kernel::Kernel;
use layout::Layout;

/// A wider frontier has more states than any machine has memory.
const WIDEST: usize = 25;

struct Lattice {
    layout: Layout,
    /// No more than 2 to this power fit.
    bits: f64,
    /// Where steps matter: those of a walk that leaves out no light place.
    most_steps: Option<u64>,
    /// Where the bound allows few numbers of steps: how many.
    few_terms: Option<usize>,
}

pub(super) fn offer(Request { query, budget, telling, .. }: Request) -> Offer {
    let applies = telling.by != Some(By::Length) || query.graph.uniform_length().is_some();
    let lattice = if applies { prepared(query, query.is_bounded() || telling.by.is_some(), budget)? } else { None };
    Ok(lattice.map(|lattice| Box::new(lattice) as Box<dyn Method>))
}

/// For each passage, how many routes use it. `None` unless this is a lattice, and the sweep costs less than `rival`.
pub(super) fn uses(query: &Query, rival: f64, budget: &Budget) -> Result<Option<Vec<UBig>>, Halt> {
    let applies = query.needs_only(crate::model::needs::needs![ROUTES, VIA]);
    let lattice =
        if applies { prepared(query, false, budget)? } else { None }.filter(|lattice| 30.0 * lattice.effort() < rival);
    lattice
        .map(|lattice| {
            by_passage::count(&Kernel::new(&lattice.layout, false, budget)?, &query.graph, lattice.bits, budget)
        })
        .transpose()
}

fn prepared(query: &Query, steps_matter: bool, budget: &Budget) -> Result<Option<Lattice>, Halt> {
    let graph = &query.graph;
    let ends = only(&query.from).zip(only(&query.to)).filter(|(start, goal)| start != goal);
    if query.kind == Kind::Routes && ends.is_none()
        || query.is_hopeless()
        || graph.places().any(|place| graph.degree(place) > 4)
    {
        return Ok(None);
    }
    let layout = embedding::positions(query).and_then(|positions| Layout::best(query, &positions, ends));
    let Some(layout) = layout.filter(|layout| layout.slots <= WIDEST) else { return Ok(None) };
    // A set of passages with given odd places is fixed by its part outside a spanning forest.
    let loops = (graph.passage_count() + Facts::new(graph, budget)?.parts - graph.place_count()) as f64;
    if !steps_matter {
        return Ok(Some(Lattice { layout, bits: loops, most_steps: None, few_terms: None }));
    }
    let light = || layout.steps.iter().filter(|step| step.is_light).filter_map(|step| step.place);
    let light_ends = light().filter(|&place| ends.is_some_and(|(start, goal)| place == start || place == goal));
    let most_steps = (2 * light().count() - light_ends.count()) as u64;
    let terms = (most_steps.min(query.steps.max) as i64 - layout.straight_steps).max(0) as usize / 2 + 1;
    let few_terms = (terms <= detours::MOST_TERMS).then_some(terms);
    Ok(Some(Lattice { layout, bits: loops.min(residues::most_bits(query)), most_steps: Some(most_steps), few_terms }))
}

impl Lattice {
    /// How many fit with each number of steps.
    fn by_steps(&self, query: &Query, most_steps: u64, budget: &Budget) -> Result<Vec<(u64, UBig)>, Halt> {
        if let Some(terms) = self.few_terms {
            let counts = detours::by_passages_walked_back(&self.layout, terms, self.bits, budget)?;
            let possible = (self.layout.straight_steps..)
                .step_by(2)
                .zip(counts)
                .filter_map(|(steps, ways)| Some((steps.try_into().ok()?, ways)));
            return Ok(possible.filter(|(steps, _)| query.steps.contains(*steps)).collect());
        }
        budget.reserve(self.layout.states().saturating_mul(8))?;
        let counts = by_steps::by_light_places_left_out(&Kernel::new(&self.layout, false, budget)?, self.bits, budget)?;
        Ok((0..=most_steps).rev().step_by(2).zip(counts).filter(|(steps, _)| query.steps.contains(*steps)).collect())
    }
}

impl Method for Lattice {
    fn describe(&self) -> String {
        let (width, states) = (self.layout.slots, self.layout.states());
        format!("a ranked sweep across a lattice, in place; the frontier's width is {width}, with {states} states")
    }

    fn effort(&self) -> f64 {
        let for_steps = self.most_steps.map_or(1, |_| 4 * by_steps::points(&self.layout)) as f64;
        let passes = match self.few_terms {
            Some(terms) => (detours::passes(self.bits) * terms.div_ceil(detours::LANES)) as f64,
            None => (1.0 + (self.bits / residues::BITS_EACH).floor()) * for_steps,
        };
        1e4 + (self.layout.states() as f64 + 300.0) * self.layout.steps.len() as f64 * passes / 20.0
    }

    fn spread(&self, query: &Query, telling: Telling, meter: &mut Meter) -> Result<Spread, Halt> {
        let unit = query.graph.uniform_length().filter(|_| telling.by == Some(By::Length)).map_or(1, |length| length.0);
        let mut spread = Spread::default();
        for (steps, ways) in self.by_steps(query, self.most_steps.ok_or(Halt::NoMethod)?, meter.budget)? {
            spread.add(u128::from(steps) * unit, Tally::of(ways), None);
        }
        Ok(spread)
    }

    fn count(&self, query: &Query, modulus: Option<u64>, meter: &mut Meter) -> Result<Tally, Halt> {
        let budget = meter.budget;
        if let Some(most_steps) = self.most_steps {
            return Ok(Tally::of(
                self.by_steps(query, most_steps, budget)?.into_iter().map(|(_, ways)| ways).sum::<UBig>(),
            ));
        }
        let mut counts = budget.filled(0, self.layout.states())?;
        let kernel = Kernel::new(&self.layout, false, budget)?;
        let remainder = |modulus| kernel.sweep(Modulo::<false>(modulus), &mut counts, budget).map(Into::into);
        residues::joined(&residues::moduli_for(self.bits, modulus), budget, remainder).map(Tally::of)
    }
}
