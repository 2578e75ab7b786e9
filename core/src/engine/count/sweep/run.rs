//! Runs a machine from its first step to its last, keeping only the layer before and the layer after.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use dashu_int::UBig;

use super::layer::{Bucket, Record};
use super::table::Table;
use super::{Cost, Key, Machine, Move, Scoring, mix, with_key_size};
use crate::base::budget::{Budget, Halt, Meter};
use crate::engine::count::residues;
use crate::engine::tally::Tally;

/// So many states make a table that stays in the second-level cache.
const STATES_PER_BUCKET: usize = 1 << 11;
const MOST_BUCKETS: usize = 1 << 11;
/// Squeezing costs time, so a smaller layer is squeezed only if memory is short.
const BYTES_WORTH_SQUEEZING: usize = 1 << 27;
/// Fewer states than this are done before a second thread has woken.
const STATES_WORTH_SHARING: usize = 1 << 13;

/// With `moduli`, which must be below 2^63 and share no factor, the count is only congruent to the true one modulo
/// their product.
pub fn count(machine: &impl Machine, scoring: &Scoring, moduli: &[u64], meter: &mut Meter) -> Result<Tally, Halt> {
    let mut tally = Tally::default();
    by_cost(machine, scoring, moduli, meter, &mut |cost, count| {
        tally.add(scoring.tally(cost, count), scoring.extreme())
    })?;
    Ok(tally)
}

/// Hands `take` the answers as they are completed, so many of one cost at a time, whether or not that is within the
/// bounds.
pub fn by_cost(
    machine: &impl Machine,
    scoring: &Scoring,
    moduli: &[u64],
    meter: &mut Meter,
    take: &mut dyn FnMut(Cost, UBig),
) -> Result<(), Halt> {
    with_key_size!(machine.words() + scoring.key_words(), count_with(machine, scoring, moduli, meter, take))
}

fn count_with<const W: usize>(
    machine: &impl Machine,
    scoring: &Scoring,
    moduli: &[u64],
    meter: &mut Meter,
    take: &mut dyn FnMut(Cost, UBig),
) -> Result<(), Halt> {
    let sweep = Sweep::<_, W> { machine, scoring, moduli, budget: meter.budget };
    let mut layer = vec![Bucket::first::<W>(scoring, moduli.len().max(1))];
    for step in 0..machine.steps() {
        meter.budget.report(Some(step as f64 / machine.steps() as f64));
        let states: usize = layer.iter().map(|bucket| bucket.states).sum();
        if states == 0 {
            break;
        }
        let buckets = (states / STATES_PER_BUCKET).next_power_of_two().min(MOST_BUCKETS);
        let bytes: usize = layer.iter().map(Bucket::plain_bytes).sum();
        let is_large = bytes >= BYTES_WORTH_SQUEEZING || meter.budget.reserve(8 * bytes).is_err();
        let next = vec![Bucket::new(is_large); buckets];
        let output = sweep.step(step, layer, &next, states >= STATES_WORTH_SHARING, meter)?;
        output.finished.into_iter().for_each(|done| take(done.cost, done.count));
        layer = output.buckets;
    }
    Ok(())
}

/// Answers that one step completed, all of one cost.
pub(super) struct Finished<const W: usize> {
    /// Zero but for the costs that are kept in keys.
    pub key: Key<W>,
    pub cost: Cost,
    pub count: UBig,
}

pub(super) struct Output<const W: usize> {
    pub buckets: Vec<Bucket>,
    pub finished: Vec<Finished<W>>,
}

pub(super) struct Sweep<'a, M, const W: usize> {
    pub machine: &'a M,
    pub scoring: &'a Scoring,
    pub moduli: &'a [u64],
    pub budget: &'a Budget,
}

/// A move as the sweep sees it: with costs added, and within the bounds.
pub(super) struct Arrival<const W: usize> {
    pub key: Key<W>,
    pub base: u64,
    pub by: Move<W>,
}

impl<M: Machine, const W: usize> Sweep<'_, M, W> {
    /// Takes one step with every state, and sorts the new states into copies of the empty buckets `next`.
    pub fn step(
        &self,
        step: usize,
        layer: Vec<Bucket>,
        next: &[Bucket],
        shared: bool,
        meter: &mut Meter,
    ) -> Result<Output<W>, Halt> {
        let queue = Mutex::new(layer);
        let (spent, ration) = (AtomicUsize::new(0), meter.left());
        let work = || {
            let outcome = self.work(step, &queue, next, &mut self.budget.rationed(ration), &spent);
            if outcome.is_err()
                && let Ok(mut rest) = queue.lock()
            {
                rest.clear();
            }
            outcome
        };
        let mut outputs = self.budget.threads(shared).each(work).into_iter().collect::<Result<Vec<_>, Halt>>()?;
        meter.tick(spent.into_inner())?;
        if self.machine.has_lost_states() {
            return Err(Halt::TooWide);
        }
        let mut all = outputs.swap_remove(0);
        for output in outputs {
            all.buckets.iter_mut().zip(output.buckets).for_each(|(bucket, more)| bucket.append(more));
            all.finished.extend(output.finished);
        }
        Ok(all)
    }

    /// One thread's share of a step. Each bucket is freed as soon as it is done.
    fn work(
        &self,
        step: usize,
        queue: &Mutex<Vec<Bucket>>,
        next: &[Bucket],
        meter: &mut Meter,
        spent: &AtomicUsize,
    ) -> Result<Output<W>, Halt> {
        let mut output = Output { buckets: next.to_vec(), finished: Vec::new() };
        let mut tables = [Table::new(self.scoring, self.moduli), Table::new(self.scoring, self.moduli)];
        let before = meter.left();
        while let Some(mut bucket) = queue.lock().ok().and_then(|mut queue| queue.pop()) {
            if bucket.states == 0 {
                continue;
            }
            bucket.unsqueeze();
            let mut limbs = bucket.limbs();
            while !self.fill(step, &bucket, limbs, &mut tables, meter)? {
                limbs += 1;
            }
            drop(bucket);
            self.empty(step, &tables, &mut output, meter)?;
        }
        spent.fetch_add((before - meter.left()) as usize, Ordering::Relaxed);
        Ok(output)
    }

    /// Adds up a bucket's moves: those that go on in the first table, those that finish in the second. False on
    /// overflow.
    fn fill(
        &self,
        step: usize,
        bucket: &Bucket,
        limbs: usize,
        [going, done]: &mut [Table<W>; 2],
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        going.reset(limbs, bucket.states + bucket.states / 2, self.budget)?;
        done.reset(limbs, 0, self.budget)?;
        let effort = 2 + going.shape.stride::<W>() / 8;
        for (shape, words) in bucket.runs() {
            let (mut moves, mut outcome) = (0, Ok(()));
            for record in words.chunks_exact(shape.stride::<W>()).map(|words| shape.read(words)) {
                self.arrivals(step, &record, |Arrival { key, base, by }| {
                    let table = if by.next.is_some() { &mut *going } else { &mut *done };
                    if outcome.is_ok() {
                        outcome = table.add(key, base, &record, self.machine.remainders(&by.ways), self.budget);
                    }
                    moves += 1;
                });
            }
            outcome?;
            meter.tick(moves * effort)?;
        }
        Ok(!going.overflowed && !done.overflowed)
    }

    #[inline(always)]
    pub fn arrivals(&self, step: usize, record: &Record<W>, mut arrive: impl FnMut(Arrival<W>)) {
        let (scoring, mut key) = (self.scoring, record.key);
        let has_costs_in_key = scoring.key_words() > 0;
        let carried = if has_costs_in_key { scoring.take(&mut key) } else { Cost::default() };
        self.machine.expand(step, key, &mut |by: Move<W>| {
            let mut key = by.next.unwrap_or([0; W]);
            let base = record.base + by.cost.main;
            let least = base + self.machine.least_to_finish(&key);
            if least <= scoring.main_bounds.max && (!has_costs_in_key || scoring.put(&mut key, carried + by.cost)) {
                arrive(Arrival { key, base, by });
            }
        });
    }

    fn count_of(&self, record: &Record<W>, term: usize) -> UBig {
        match self.moduli {
            [] | [_] => record.count(term),
            moduli => residues::least_with(moduli, &record.counts[term * moduli.len()..]),
        }
    }

    fn empty(
        &self,
        step: usize,
        [going, done]: &[Table<W>; 2],
        output: &mut Output<W>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        for record in done.records().map(|words| done.shape.read::<W>(words)) {
            let carried = self.scoring.take(&mut record.key.clone());
            for term in 0..done.shape.terms {
                let cost = carried + Cost { main: self.scoring.cost_of_term(record.base, term), extra: 0 };
                output.finished.push(Finished { key: record.key, cost, count: self.count_of(&record, term) });
            }
        }
        if step + 1 == self.machine.steps() {
            return Ok(());
        }
        let (mask, most) = (output.buckets.len() - 1, self.scoring.most());
        for words in going.records() {
            let Record { mut key, base, .. } = going.shape.read::<W>(words);
            let spent = base + self.scoring.take(&mut key).main;
            if let Some(most) = most {
                meter.tick(4)?;
                if most.checked_sub(spent).is_none_or(|spare| self.machine.needs_more(step, &key, spare)) {
                    continue;
                }
            }
            let family = if mask == 0 { 0 } else { mix(0, self.machine.family(step + 1, &key)) };
            output.buckets[family as usize & mask].push(going.shape, words);
        }
        Ok(())
    }
}
