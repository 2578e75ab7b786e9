//! For a cycle through every node: the outlines from which each node that is ahead can still get its two passages.
//!
//! An outline says only how many passages each slot has, so there are far fewer of them than states. They are found
//! backwards from the last step, for as long as that is cheap. In the second half of a tour, most states have no
//! prospects.

use rustc_hash::FxHashSet;

use super::steps::Step;
use crate::base::budget::{Budget, Halt};
use crate::engine::count::sweep::{MOST_WORDS, Packing, mix};

/// The passages of each slot, in two bits.
type Outline = u64;

/// Holds every outline that was put in, and by chance a few more, which costs only time.
pub(super) struct Sieve(Vec<u64>);

/// For each step, the outlines after it; none for the early steps.
#[derive(Default)]
pub(super) struct Prospects(Vec<Option<Sieve>>);

impl Sieve {
    #[inline(always)]
    fn bits(&self, words: &[u64]) -> (usize, u64) {
        let hash = words.iter().fold(0, |hash, &word| mix(hash, word));
        (hash as usize & (self.0.len() - 1), 1 << (hash >> 58) | 1 << (hash >> 52 & 63))
    }

    /// The words are those of [`super::Routes::outline`].
    #[inline(always)]
    pub fn may_hold(&self, words: &[u64]) -> bool {
        let (index, bits) = self.bits(words);
        self.0[index] & bits == bits
    }

    fn of(outlines: &FxHashSet<Outline>, packing: &Packing, budget: &Budget) -> Result<Sieve, Halt> {
        let mut sieve = Sieve(budget.filled(0, (outlines.len() / 5).next_power_of_two())?);
        let codes = [super::UNTOUCHED, 1 << (packing.bits() - 1), super::FULL];
        for &outline in outlines {
            let mut key = [0; MOST_WORDS];
            (0..packing.len()).for_each(|slot| packing.set(&mut key, slot, codes[passages(outline, slot) as usize]));
            let (index, bits) = sieve.bits(&key[..packing.words()]);
            sieve.0[index] |= bits;
        }
        Ok(sieve)
    }
}

fn passages(outline: Outline, slot: usize) -> u64 {
    outline >> (2 * slot) & 3
}

impl Prospects {
    pub fn new(
        steps: &[Step],
        width: usize,
        packing: &Packing,
        effort: f64,
        budget: &Budget,
    ) -> Result<Prospects, Halt> {
        const EFFORT_AN_OUTLINE: usize = 20;
        const SHARE: f64 = 0.02;
        const WORTHWHILE: f64 = 1e6;
        const MOST_OUTLINES: usize = 1 << 22;
        if 2 * width > Outline::BITS as usize || effort < WORTHWHILE {
            return Ok(Prospects::default());
        }
        // For each step and each of its exits, the edges that lead to that exit's slot from earlier steps.
        let mut reached = vec![0; width];
        let reached_before = |step: &Step| {
            step.slot.into_iter().for_each(|slot| reached[slot] = 0);
            let before: Vec<u64> = step.exits.iter().map(|exit| reached[exit.slot]).collect();
            step.exits.iter().for_each(|exit| reached[exit.slot] += 1);
            before
        };
        let reached: Vec<Vec<u64>> = steps.iter().map(reached_before).collect();
        let mut sieves: Vec<Option<Sieve>> = steps.iter().map(|_| None).collect();
        let (mut outlines, mut spent, mut meter) = (FxHashSet::from_iter([0]), 0.0, budget.meter());
        // In the first half, the outlines that could be finished are more than those that can be reached.
        for (index, step) in steps.iter().enumerate().skip(steps.len() * 2 / 5).rev() {
            sieves[index] = Some(Sieve::of(&outlines, packing, budget)?);
            spent += (EFFORT_AN_OUTLINE * outlines.len()) as f64;
            if spent > SHARE * effort || outlines.len() > MOST_OUTLINES {
                break;
            }
            budget.reserve(64 * outlines.len())?;
            for outline in std::mem::take(&mut outlines) {
                meter.tick(EFFORT_AN_OUTLINE)?;
                each_before(step, &reached[index], outline, |before| _ = outlines.insert(before));
            }
        }
        Ok(Prospects(sieves))
    }

    #[inline(always)]
    pub fn after(&self, step: usize) -> Option<&Sieve> {
        self.0.get(step)?.as_ref()
    }
}

/// Undoes each choice of none, one or two exits that could have led to this outline.
fn each_before(step: &Step, reached: &[u64], after: Outline, mut visit: impl FnMut(Outline)) {
    let undone = |outline: Outline, exit: usize| {
        let slot = step.exits[exit].slot;
        (passages(outline, slot) > 0).then(|| outline - (1 << (2 * slot)))
    };
    let mut offer = |outline: Outline, own_passages: u64| {
        let is_possible = step.exits.iter().zip(reached).all(|(exit, &edges)| passages(outline, exit.slot) <= edges);
        if is_possible && (step.slot.is_some() || own_passages == 0) {
            visit(outline | step.slot.map_or(0, |slot| own_passages << (2 * slot)));
        }
    };
    offer(after, 2);
    for (first, one) in (0..step.exits.len()).filter_map(|first| Some((first, undone(after, first)?))) {
        offer(one, 1);
        (0..first).filter_map(|second| undone(one, second)).for_each(|two| offer(two, 0));
    }
}
