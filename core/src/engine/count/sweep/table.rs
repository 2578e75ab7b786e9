//! A hash table that adds up the counts arriving at each state.

use super::layer::{Record, Shape};
use super::scoring::Keep;
use super::{Key, Scoring, mix};
use crate::base::budget::{Budget, Halt};

pub(super) struct Table<const W: usize> {
    pub shape: Shape,
    stride: usize,
    keep: Keep,
    most: u64,
    moduli: Vec<u64>,
    /// Open addressing: a record's number plus one, or 0.
    slots: Vec<u32>,
    /// In the order of arrival, and followed by room for more.
    words: Vec<u64>,
    len: usize,
    room: usize,
    /// Set when a count did not fit its limbs. The table is then of no use, and must be filled again with more.
    pub overflowed: bool,
}

impl<const W: usize> Table<W> {
    pub fn new(scoring: &Scoring, moduli: &[u64]) -> Table<W> {
        let shape = Shape::new(scoring, 1);
        let (keep, most) = (scoring.keep, scoring.main_bounds.max);
        Table {
            shape,
            stride: 0,
            keep,
            most,
            moduli: moduli.to_vec(),
            slots: Vec::new(),
            words: Vec::new(),
            len: 0,
            room: 0,
            overflowed: false,
        }
    }

    pub fn reset(&mut self, limbs: usize, expected: usize, budget: &Budget) -> Result<(), Halt> {
        self.shape.limbs = limbs;
        (self.stride, self.len, self.overflowed) = (self.shape.stride::<W>(), 0, false);
        self.make_room(expected, budget)
    }

    #[cold]
    fn make_room(&mut self, records: usize, budget: &Budget) -> Result<(), Halt> {
        self.room = records.max(4).next_power_of_two();
        if self.room > 1 << 30 {
            return Err(Halt::Memory((self.room * self.stride * 8) as u64));
        }
        let more = (self.room * self.stride).saturating_sub(self.words.len());
        budget.grow(&mut self.words, more)?;
        self.words.resize(self.words.len() + more, 0);
        self.slots.clear();
        budget.grow(&mut self.slots, 2 * self.room)?;
        self.slots.resize(2 * self.room, 0);
        for number in 0..self.len {
            let key = self.shape.read::<W>(&self.words[number * self.stride..]).key;
            if let Err(slot) = self.find(&key) {
                self.slots[slot] = number as u32 + 1;
            }
        }
        Ok(())
    }

    /// Where the key's record starts; or else its empty slot.
    #[inline(always)]
    fn find(&self, key: &Key<W>) -> Result<usize, usize> {
        let mask = self.slots.len() - 1;
        let mut slot = key.iter().fold(0, |hash, &word| mix(hash, word)) as usize & mask;
        loop {
            let Some(number) = (self.slots[slot] as usize).checked_sub(1) else { return Err(slot) };
            if self.words[number * self.stride..].first_chunk::<W>() == Some(key) {
                return Ok(number * self.stride);
            }
            slot = (slot + 1) & mask;
        }
    }

    /// Adds `ways` times the counts of `source` to the state `key`, with `base` as the cost of the first of them.
    #[inline(always)]
    pub fn add(
        &mut self,
        key: Key<W>,
        base: u64,
        source: &Record<W>,
        ways: &[u64],
        budget: &Budget,
    ) -> Result<(), Halt> {
        let (start, is_new) = match self.find(&key) {
            Ok(start) => (start, false),
            Err(slot) => {
                self.len += 1;
                self.slots[slot] = self.len as u32;
                let start = (self.len - 1) * self.stride;
                self.words[start..start + W].copy_from_slice(&key);
                (start, true)
            }
        };
        let value = &mut self.words[start + W..start + self.stride];
        self.overflowed |= match (self.shape.has_base, &self.moduli[..], &mut *value, source.counts) {
            // The commonest shapes, spelt out so that they compile to a few instructions.
            (false, [], [sum], &[count]) if ways[0] == 1 => {
                let overflowed;
                (*sum, overflowed) = count.overflowing_add(if is_new { 0 } else { *sum });
                overflowed
            }
            (false, [], [low, high], &[count_low, count_high]) if ways[0] == 1 => {
                let before = if is_new { 0 } else { u128::from(*high) << 64 | u128::from(*low) };
                let (sum, overflowed) = before.overflowing_add(u128::from(count_high) << 64 | u128::from(count_low));
                (*low, *high) = (sum as u64, (sum >> 64) as u64);
                overflowed
            }
            _ => Adder { keep: self.keep, most: self.most, moduli: &self.moduli, limbs: self.shape.limbs, ways }
                .add(value, is_new, base, source),
        };
        if self.len == self.room { self.make_room(2 * self.room, budget) } else { Ok(()) }
    }

    pub fn records(&self) -> impl Iterator<Item = &[u64]> {
        self.words[..self.len * self.stride].chunks_exact(self.stride)
    }
}

struct Adder<'a> {
    keep: Keep,
    most: u64,
    moduli: &'a [u64],
    limbs: usize,
    /// One for each modulus; or one, with none.
    ways: &'a [u64],
}

impl Adder<'_> {
    /// Adds to a record's value, which is all of it after the key. True on overflow.
    #[inline]
    fn add<const W: usize>(&self, value: &mut [u64], is_new: bool, base: u64, source: &Record<W>) -> bool {
        if is_new {
            value.fill(0);
        }
        let (sums, counts) = match self.keep {
            Keep::Nothing | Keep::InKey => (value, source.counts),
            Keep::Best(extreme) => {
                if is_new || extreme.prefers(base, value[0]) {
                    value.fill(0);
                    value[0] = base;
                }
                if value[0] != base {
                    return false;
                }
                (&mut value[1..], source.counts)
            }
            Keep::Band { terms, stride_shift } => {
                let (own_base, sums) = value.split_first_mut().expect("a band starts with its base");
                let words_between =
                    |low: u64, high: u64| (((high - low) >> stride_shift) as usize).min(terms) * self.limbs;
                if !is_new && base < *own_base {
                    let shift = words_between(base, *own_base);
                    sums.copy_within(..sums.len() - shift, shift);
                    sums[..shift].fill(0);
                }
                *own_base = if is_new { base } else { base.min(*own_base) };
                let affordable = (((self.most - base) >> stride_shift).min(terms as u64 - 1) + 1) as usize;
                (&mut sums[words_between(*own_base, base)..], &source.counts[..affordable * source.limbs])
            }
        };
        match (self.moduli, self.limbs) {
            (&[modulus], _) => {
                sums.iter_mut()
                    .zip(counts)
                    .for_each(|(sum, &count)| *sum = add_modulo(*sum, count, self.ways[0], modulus));
                false
            }
            ([_, ..], lanes) => {
                for (sums, counts) in sums.chunks_exact_mut(lanes).zip(counts.chunks_exact(lanes)) {
                    for lane in 0..lanes {
                        sums[lane] = add_modulo(sums[lane], counts[lane], self.ways[lane], self.moduli[lane]);
                    }
                }
                false
            }
            ([], 1) if self.ways[0] == 1 => sums.iter_mut().zip(counts).fold(false, |overflowed, (sum, &count)| {
                *sum = sum.wrapping_add(count);
                overflowed | (*sum < count)
            }),
            _ => {
                let terms = sums.chunks_exact_mut(self.limbs).zip(counts.chunks_exact(source.limbs));
                terms.fold(false, |overflowed, (sum, count)| overflowed | self.add_limbs(sum, count))
            }
        }
    }

    #[inline(always)]
    fn add_limbs(&self, sum: &mut [u64], count: &[u64]) -> bool {
        let mut carry = 0;
        for (index, limb) in sum.iter_mut().enumerate() {
            (*limb, carry) = count.get(index).unwrap_or(&0).carrying_mul_add(self.ways[0], *limb, carry);
        }
        carry != 0
    }
}

#[inline(always)]
fn add_modulo(sum: u64, count: u64, ways: u64, modulus: u64) -> u64 {
    if ways == 1 {
        (sum + count).min((sum + count).wrapping_sub(modulus))
    } else if ways == modulus - 1 {
        sum.wrapping_sub(count).min(sum.wrapping_sub(count).wrapping_add(modulus))
    } else {
        ((u128::from(count) * u128::from(ways) + u128::from(sum)) % u128::from(modulus)) as u64
    }
}
