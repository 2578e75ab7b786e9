//! What a count is, and what one step of the sweep does to the few counts that it combines.

use std::cell::Cell;

use super::layout::Step;

type Slot<'a, A> = &'a Cell<<A as Arithmetic>::Count>;

/// `x` and `y` stand for brackets below. The two slots are those of the place being swept, and of the next.
pub(super) trait Arithmetic: Copy + Sync {
    type Count: Copy + Default + Send;
    /// Whether each step is turned round, so that it takes the ways to finish after it to those before it.
    const IS_BACKWARD: bool = false;
    /// Whether it counts the passages that are walked up or to the left, and so needs [`Step::leads_back`].
    const HEEDS_DIRECTION: bool = false;

    fn one(self) -> Self::Count;
    fn plus(self, a: Self::Count, b: Self::Count) -> Self::Count;
    /// The count if the mask is all ones, and 0 if it is all zeros. Loops with a branch would not be vectorised.
    fn masked(count: Self::Count, mask: u64) -> Self::Count;

    /// What becomes of a count when a passage is walked up or to the left.
    #[inline(always)]
    fn turned_back(count: Self::Count) -> Self::Count {
        count
    }

    /// What becomes of a count when the strand at the place is led on, by a passage that has this mask.
    #[inline(always)]
    fn led_on(step: &Step, count: Self::Count, mask: u64) -> Self::Count {
        Self::masked(if step.leads_back { Self::turned_back(count) } else { count }, mask)
    }

    /// The same for taking both passages, of which one is walked each way.
    #[inline(always)]
    fn led_through(step: &Step, count: Self::Count) -> Self::Count {
        Self::masked(Self::turned_back(count), step.down & step.right)
    }

    /// What becomes of a count when the place is left out.
    #[inline(always)]
    fn unvisited(self, step: &Step, count: Self::Count) -> Self::Count {
        Self::masked(count, step.unvisited)
    }

    /// `.y` may stay, or take `y` through both places, which fills the next; `y.` may go down or right.
    #[inline(always)]
    fn carry(self, step: &Step, empty: Slot<Self>, strand: Slot<Self>, full: Slot<Self>) {
        let (was_empty, was_strand, was_full) = (empty.get(), strand.get(), full.get());
        let stays = self.unvisited(step, was_empty);
        if Self::IS_BACKWARD {
            empty.set(self.plus(stays, Self::led_through(step, was_full)));
            strand.set(self.plus(Self::led_on(step, was_strand, step.down), Self::led_on(step, was_empty, step.right)));
            full.set(was_empty);
        } else {
            empty.set(self.plus(self.plus(stays, was_full), Self::led_on(step, was_strand, step.right)));
            strand.set(Self::led_on(step, was_strand, step.down));
            full.set(Self::led_through(step, was_empty));
        }
    }

    /// `..` may stay, or open the strand `()`.
    #[inline(always)]
    fn open(self, step: &Step, empty: Slot<Self>, pair: Slot<Self>, full: Slot<Self>) {
        let (was_empty, was_pair) = (empty.get(), pair.get());
        self.end_row(step, empty, full);
        if Self::IS_BACKWARD {
            empty.set(self.plus(empty.get(), Self::led_through(step, was_pair)));
            pair.set(Self::led_on(step, was_pair, step.down));
        } else {
            pair.set(self.plus(Self::led_on(step, was_pair, step.down), Self::led_through(step, was_empty)));
        }
    }

    /// In `xy`, `x` may go down, or go right and fill the next place.
    #[inline(always)]
    fn merge(self, step: &Step, strands: Slot<Self>, full: Slot<Self>) {
        let [down, right] = [step.down, step.right];
        if Self::IS_BACKWARD {
            return strands
                .set(self.plus(Self::led_on(step, strands.get(), down), Self::led_on(step, full.get(), right)));
        }
        full.set(self.plus(full.get(), Self::led_on(step, strands.get(), right)));
        if step.changes_on_the_way_down() {
            strands.set(Self::led_on(step, strands.get(), down));
        }
    }

    /// A place that is full and one that is left out both leave an empty slot.
    #[inline(always)]
    fn end_row(self, step: &Step, empty: Slot<Self>, full: Slot<Self>) {
        let stays = self.unvisited(step, empty.get());
        if Self::IS_BACKWARD {
            full.set(empty.replace(stays));
        } else {
            empty.set(self.plus(stays, full.take()));
        }
    }
}

/// Remainders for a modulus below 2^63.
#[derive(Clone, Copy)]
pub(super) struct Modulo<const IS_BACKWARD: bool = false>(pub u64);

impl<const BACKWARD: bool> Arithmetic for Modulo<BACKWARD> {
    type Count = u64;
    const IS_BACKWARD: bool = BACKWARD;

    fn one(self) -> u64 {
        1 % self.0
    }

    #[inline(always)]
    fn plus(self, a: u64, b: u64) -> u64 {
        let reduced = (a + b).wrapping_sub(self.0);
        if (reduced as i64) < 0 { a + b } else { reduced }
    }

    #[inline(always)]
    fn masked(count: u64, mask: u64) -> u64 {
        count & mask
    }
}
