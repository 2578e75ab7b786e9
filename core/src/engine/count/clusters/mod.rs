//! Routes through a maze that is made of dense clusters.
//!
//! Each cluster is taken to be complete, and the difference is a sparse graph of flaws: passages between clusters,
//! which count +1, and missing passages within one, which count -1. Only the flaws are swept. A place that no chosen
//! flaw touches is like every other in its cluster, so the ways through a cluster have a closed form.

mod factors;
mod machine;
mod partition;

use super::method::{Method, Offer, Request};
use super::order::{Order, Search};
use super::sweep::{self, Scoring};
use super::{residues, routes};
use crate::base::budget::{Budget, Halt, Meter};
use crate::base::sets::only;
use crate::base::wording::counted;
use crate::engine::tally::Tally;
use crate::model::query::Query;
use machine::Flaws;
use partition::Partition;

const EFFORT_A_STATE: f64 = 30.0;

struct Clusters {
    partition: Partition,
    scoring: Scoring,
    order: Order,
    bits: f64,
}

pub(super) fn offer(Request { query, budget, rival, .. }: Request) -> Offer {
    let graph = &query.graph;
    let Some(ends) = only(&query.from).zip(only(&query.to)).filter(|(start, goal)| start != goal) else {
        return Ok(None);
    };
    let Some(partition) = Partition::new(graph, ends.into(), budget)? else { return Ok(None) };
    // The terms that cancel can be shorter than any real route.
    let mut completed = query.clone();
    completed.graph = partition.completed(graph).into();
    let Some(scoring) = Scoring::new(&completed, budget)? else { return Ok(None) };
    let order = order(&partition, rival, budget)?;
    let fits = Flaws::new(&partition, &order.nodes, &scoring, &[2]).is_some();
    Ok(fits
        .then(|| Box::new(Clusters { partition, scoring, order, bits: residues::most_bits(query) }) as Box<dyn Method>))
}

/// An order of the flawed places, and of the clusters, which are numbered after them.
fn order(partition: &Partition, rival: f64, budget: &Budget) -> Result<Order, Halt> {
    let neighbours = partition.neighbours();
    let weight = |node: u32, swept: usize, left: usize| match (node as usize) < partition.flawed.len() {
        true => routes::weight(false, swept, left + 1),
        false => 2.0 * (1.0 + swept as f64).ln(),
    };
    Search::new(&neighbours, &weight).best(EFFORT_A_STATE, rival, budget)
}

impl Method for Clusters {
    fn describe(&self) -> String {
        let (clusters, flaws) =
            (counted(self.partition.sizes.len(), "dense cluster"), counted(self.partition.flaws.len(), "passage"));
        format!("take {clusters} as complete, and sweep only the {flaws} that differ")
    }

    fn effort(&self) -> f64 {
        self.order.states * EFFORT_A_STATE
    }

    fn count(&self, _: &Query, modulus: Option<u64>, meter: &mut Meter) -> Result<Tally, Halt> {
        crate::engine::require_whole_build()?;
        // The states cost more than their counts, unless each has very many.
        let together = (24 / self.scoring.terms()).clamp(1, factors::MOST_MODULI);
        let (moduli, mut remainders) = (residues::moduli_for(self.bits, modulus), Vec::new());
        for (pass, some) in moduli.chunks(together).enumerate() {
            let machine = Flaws::new(&self.partition, &self.order.nodes, &self.scoring, some)
                .expect("the offer checked that it fits a key");
            let budget = meter.budget;
            let tally = budget.in_pass(pass, moduli.len().div_ceil(together), || {
                sweep::count(&machine, &self.scoring, some, meter)
            })?;
            remainders.extend(some.iter().map(|&modulus| &tally.count % modulus));
        }
        Ok(Tally::of(residues::least_with(&moduli, &remainders)))
    }
}
