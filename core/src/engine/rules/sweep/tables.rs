//! A gate as a table for each of its terms: from what must be remembered before that term, to what must be after it.

use crate::base::budget::{Halt, Meter};
use crate::model::rules::circuit::Gate;

/// No answer goes on from here.
pub(super) const DEAD: u32 = u32::MAX;

/// Over all the terms of one gate.
const MOST_SUMS: usize = 4_000_000;

/// For each class of sums, the next one if the term is off, and if it is on. After the last term, that is the gate's
/// value.
pub(super) type Table = Vec<[u32; 2]>;

/// A sum so far; or the gate's value, once the other terms make no difference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Partial {
    Decided(bool),
    Sum(i128),
}

/// `weights` are in the order of the sweep. Sums that have the same future are one class, and the first class is that
/// of no terms. `None` if there are too many sums.
pub(super) fn of(
    gate: &Gate,
    weights: &[i128],
    may_be: [bool; 2],
    meter: &mut Meter,
) -> Result<Option<Vec<Table>>, Halt> {
    let after = |partial: Partial, more: i128, rest: i128| match partial {
        Partial::Sum(sum) => {
            gate.verdict([sum + more, sum + more + rest]).map_or(Partial::Sum(sum + more), Partial::Decided)
        }
        decided => decided,
    };
    let mut layers = vec![vec![Partial::Sum(0)]];
    let mut rest = gate.total();
    let mut sums = 0;
    for (index, &weight) in weights.iter().enumerate() {
        rest -= weight;
        let mut next =
            Vec::from_iter(layers[index].iter().flat_map(|&own| [0, weight].map(|more| after(own, more, rest))));
        next.sort_unstable();
        next.dedup();
        meter.tick(20 * next.len())?;
        sums += next.len().saturating_sub(4);
        if sums > MOST_SUMS {
            return Ok(None);
        }
        layers.push(next);
    }
    let value = |partial: &Partial| match *partial {
        Partial::Decided(value) if may_be[usize::from(value)] => value.into(),
        _ => DEAD,
    };
    let mut classes: Vec<u32> = layers[weights.len()].iter().map(value).collect();
    let mut tables = Vec::new();
    for (index, &weight) in weights.iter().enumerate().rev() {
        let class_of = |partial| classes[layers[index + 1].partition_point(|&other| other < partial)];
        let mut table = indexmap::IndexSet::<[u32; 2], rustc_hash::FxBuildHasher>::default();
        let earlier = layers[index].iter().map(|&own| match [0, weight].map(|more| class_of(after(own, more, rest))) {
            [DEAD, DEAD] if index > 0 => DEAD,
            row => table.insert_full(row).0 as u32,
        });
        classes = earlier.collect();
        tables.push(table.into_iter().collect());
        rest += weight;
    }
    tables.reverse();
    Ok(Some(tables))
}
