//! Finds the answers of given ranks, by going back through the layers from where each was completed.
//!
//! Only every so many layers are kept on the way forward, and those between are made again on the way back, so memory
//! grows with the square root of the number of steps.

use dashu_base::DivRem;
use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::layer::{Bucket, Record};
use super::run::{Arrival, Finished, Sweep};
use super::{Key, Machine, Replay, Scoring, Taken, with_key_size};
use crate::base::budget::{Halt, Meter};
use crate::engine::tally::{Tally, Wanted, share_of};
use crate::model::maze::Walk;

pub fn pick(machine: &impl Replay, scoring: &Scoring, wanted: Wanted, meter: &mut Meter) -> Result<Vec<Walk>, Halt> {
    with_key_size!(machine.words() + scoring.key_words(), pick_with(machine, scoring, wanted, meter))
}

/// An answer being traced back: where it is, and its rank among the ways to get there at that cost.
struct Trace<const W: usize> {
    last_step: usize,
    key: Key<W>,
    base: u64,
    rank: UBig,
    moves: Vec<Taken>,
}

fn pick_with<const W: usize>(
    machine: &impl Replay,
    scoring: &Scoring,
    wanted: Wanted,
    meter: &mut Meter,
) -> Result<Vec<Walk>, Halt> {
    let sweep = Sweep::<_, W> { machine, scoring, moduli: &[], budget: meter.budget };
    // One bucket on one thread keeps each state in one record, and the records in the same order on every run.
    let advance = |step: usize, layer: Bucket, meter: &mut Meter| {
        let output = sweep.step(step, vec![layer], &[Bucket::default()], false, meter);
        output.map(|mut output| (output.buckets.remove(0), output.finished))
    };
    let interval = machine.steps().isqrt().max(1);
    let (mut checkpoints, mut finished) = (Vec::new(), Vec::new());
    let mut layer = Bucket::first::<W>(scoring, 1);
    for step in 0..machine.steps() {
        meter.budget.report(Some(step as f64 / machine.steps() as f64 / 3.0));
        checkpoints.extend(step.is_multiple_of(interval).then(|| (step, layer.clone())));
        let done;
        (layer, done) = advance(step, layer, meter)?;
        finished.extend(done.into_iter().map(|done| (step, done)));
    }
    let mut traces = start_traces(finished, scoring, wanted, meter)?;
    let steps = traces.iter().map(|trace| trace.last_step + 1).max().unwrap_or(0);
    for (first, checkpoint) in checkpoints.into_iter().rev().filter(|&(first, _)| first < steps) {
        meter.budget.report(Some(1.0 - first as f64 / steps as f64 / 1.5));
        let mut layers = vec![checkpoint];
        for step in first..(first + interval).min(steps) - 1 {
            layers.push(advance(step, layers[step - first].clone(), meter)?.0);
        }
        for (offset, layer) in layers.into_iter().enumerate().rev() {
            sweep.step_back(first + offset, &layer, &mut traces, meter)?;
        }
    }
    let replay = |mut trace: Trace<W>| {
        meter.tick(10 * trace.moves.len())?;
        trace.moves.reverse();
        Ok(machine.replay(&trace.moves))
    };
    traces.into_iter().map(replay).collect()
}

fn start_traces<const W: usize>(
    mut finished: Vec<(usize, Finished<W>)>,
    scoring: &Scoring,
    wanted: Wanted,
    meter: &mut Meter,
) -> Result<Vec<Trace<W>>, Halt> {
    let tally_of = |done: &Finished<W>| scoring.tally(done.cost, done.count.clone());
    let mut total = Tally::default();
    finished.iter().for_each(|(_, done)| total.add(tally_of(done), scoring.extreme()));
    finished.retain(|(_, done)| !tally_of(done).count.is_zero() && tally_of(done).length == total.length);
    let ranks = wanted.ranks(&total.count, meter.budget)?;
    let start = |mut rank: UBig| {
        meter.tick(finished.len())?;
        let (last_step, done) = share_of(&mut rank, finished.iter().map(|entry| (entry, &entry.1.count)));
        Ok(Trace { last_step: *last_step, key: done.key, base: done.cost.main, rank, moves: Vec::new() })
    };
    ranks.into_iter().map(start).collect()
}

impl<M: Machine, const W: usize> Sweep<'_, M, W> {
    /// Moves every trace from its state after `step` to one in `layer`, the states before it.
    fn step_back(&self, step: usize, layer: &Bucket, traces: &mut [Trace<W>], meter: &mut Meter) -> Result<(), Halt> {
        let mut waiting: FxHashMap<(bool, Key<W>), Vec<&mut Trace<W>>> = FxHashMap::default();
        for trace in traces.iter_mut().filter(|trace| trace.last_step >= step) {
            waiting.entry((trace.last_step == step, trace.key)).or_default().push(trace);
        }
        for record in layer.records::<W>() {
            let mut effort = 1;
            self.arrivals(step, &record, |arrival| {
                effort += 2;
                if let Some(here) = waiting.get_mut(&(arrival.by.next.is_none(), arrival.key)) {
                    effort += 10 * here.len();
                    here.retain_mut(|trace| !self.claims(&record, &arrival, trace));
                }
            });
            meter.tick(effort)?;
        }
        Ok(())
    }

    /// Takes a trace back along this move if its rank falls in the move's share; else takes that share off the rank.
    fn claims(&self, record: &Record<W>, arrival: &Arrival<W>, trace: &mut Trace<W>) -> bool {
        let fits =
            |&term: &usize| !self.scoring.has_base() || self.scoring.cost_of_term(arrival.base, term) == trace.base;
        let Some(term) = (0..self.scoring.terms()).find(fits) else { return false };
        let share = record.count(term) * arrival.by.ways;
        if trace.rank >= share {
            trace.rank -= share;
            return false;
        }
        let way;
        (trace.rank, way) = (&trace.rank).div_rem(arrival.by.ways);
        (trace.key, trace.base) = (record.key, self.scoring.cost_of_term(record.base, term));
        trace.moves.push(Taken { choice: arrival.by.choice, way });
        true
    }
}
