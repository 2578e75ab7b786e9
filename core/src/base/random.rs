//! Seeded random numbers. The range and shuffle code is ours, so that a seed means the same in every release.

use dashu_base::BitTest;
use dashu_int::UBig;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Random {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Random(ChaCha8Rng::from_seed(key))
    }

    /// Uniform in `0..bound`, which must not be empty.
    pub fn below(&mut self, bound: usize) -> usize {
        let mask = (bound as u64).next_power_of_two() - 1;
        loop {
            let drawn = self.0.next_u64() & mask;
            if drawn < bound as u64 {
                return drawn as usize;
            }
        }
    }

    /// Uniform in `0..bound`, which must not be empty.
    pub fn below_big(&mut self, bound: &UBig) -> UBig {
        let bits = bound.bit_len();
        let mut bytes = vec![0; bits.div_ceil(8)];
        loop {
            self.0.fill_bytes(&mut bytes);
            let drawn = UBig::from_le_bytes(&bytes) >> (bytes.len() * 8 - bits);
            if drawn < *bound {
                return drawn;
            }
        }
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform between 0 and 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// For many small choices: it spends only the bits that each needs.
pub struct Dice {
    random: Random,
    bits: u64,
    left: u32,
}

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice { random: Random::new(seed), bits: 0, left: 0 }
    }

    /// Uniform in `0..bound`, which must be from 1 to 2^32.
    #[inline(always)]
    pub fn below(&mut self, bound: usize) -> usize {
        let width = usize::BITS - (bound - 1).leading_zeros();
        loop {
            if self.left < width {
                (self.bits, self.left) = (self.random.word(), u64::BITS);
            }
            let drawn = (self.bits & ((1 << width) - 1)) as usize;
            (self.bits, self.left) = (self.bits >> width, self.left - width);
            if drawn < bound {
                return drawn;
            }
        }
    }

    pub fn toss(&mut self) -> bool {
        self.below(2) == 1
    }

    pub fn happens(&mut self, chance: f64) -> bool {
        self.random.fraction() < chance
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }

    /// Takes any one item out.
    pub fn draw<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.random.shuffle(items)
    }
}
