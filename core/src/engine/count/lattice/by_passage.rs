//! How many routes use each passage of a lattice, from one pass each way.
//!
//! The ways to reach each state before a step, times the ways to finish from each after it, count the routes; and with
//! a passage shut for that one step, those that do without it. Only every so many layers are kept on the way forward.

use dashu_int::UBig;

use super::arithmetic::Modulo;
use super::kernel::Kernel;
use super::layout::Step;
use crate::base::budget::{Budget, Halt};
use crate::engine::count::residues;
use crate::model::maze::{Graph, PassageId};

pub(super) fn count(kernel: &Kernel, graph: &Graph, bits: f64, budget: &Budget) -> Result<Vec<UBig>, Halt> {
    let (steps, states) = (&kernel.layout.steps, kernel.layout.states());
    let interval = steps.len().isqrt().max(1);
    budget.reserve((2 * interval + 5).saturating_mul(states).saturating_mul(size_of::<u64>()))?;
    residues::each_joined(&residues::moduli_for(bits, None), budget, |modulus| {
        let forward =
            |steps: &[Step], counts: &mut [u64]| kernel.run(Modulo::<false>(modulus), steps, counts, budget).map(drop);
        let (mut counts, mut to_finish, mut checkpoints) = (vec![0; states], vec![0; states], Vec::new());
        (counts[kernel.end_index(0)], to_finish[kernel.end_index(1)]) = (1, 1);
        for some in steps.chunks(interval) {
            checkpoints.push(counts.clone());
            forward(some, &mut counts)?;
        }
        let (total, mut uses) = (counts[kernel.end_index(1)], vec![0; graph.passage_slots()]);
        for (part, checkpoint) in checkpoints.into_iter().enumerate().rev() {
            let (indexes, mut layers) = (part * interval..steps.len().min((part + 1) * interval), vec![checkpoint]);
            for index in indexes.start..indexes.end - 1 {
                let mut next = layers[index - indexes.start].clone();
                forward(&steps[index..=index], &mut next)?;
                layers.push(next);
            }
            for (index, before) in indexes.zip(layers).rev() {
                for (passage, shut) in without_each_passage(steps, index, graph) {
                    counts.copy_from_slice(&before);
                    forward(&[shut], &mut counts)?;
                    uses[passage as usize] = (total + (modulus - product(&counts, &to_finish, modulus))) % modulus;
                }
                kernel.run(Modulo::<true>(modulus), &steps[index..=index], &mut to_finish, budget)?;
            }
        }
        Ok(uses)
    })
}

/// Each passage that leads right or down from the place of a step, and the step with that passage shut.
fn without_each_passage(steps: &[Step], index: usize, graph: &Graph) -> impl Iterator<Item = (PassageId, Step)> {
    let (step, mut later) = (steps[index], steps[index + 1..].iter());
    let right =
        later.clone().next().filter(|_| step.may_go_right()).map(|next| (next.place, Step { right: 0, ..step }));
    let down = step
        .may_go_down()
        .then(|| later.find(|next| next.position == step.position))
        .flatten()
        .map(|next| (next.place, Step { down: 0, ..step }));
    right.into_iter().chain(down).filter_map(move |(other, shut)| {
        Some((graph.links(step.place?).find(|link| Some(link.other) == other)?.passage, shut))
    })
}

/// The sum of the products, with one division in all.
fn product(a: &[u64], b: &[u64], modulus: u64) -> u64 {
    let (mut low, mut overflows, modulus) = (0u128, 0u128, u128::from(modulus));
    for (&a, &b) in a.iter().zip(b) {
        let (sum, has_overflowed) = low.overflowing_add(u128::from(a) * u128::from(b));
        (low, overflows) = (sum, overflows + u128::from(has_overflowed));
    }
    ((overflows * ((u128::MAX % modulus) + 1) + low % modulus) % modulus) as u64
}
