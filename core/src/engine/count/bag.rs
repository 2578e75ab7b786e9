//! A state that is a sorted list of small numbers, none of them zero, and how it is packed into a key.

use std::ops::Deref;

use super::sweep::{Key, MOST_WORDS};

/// It is copied at every branch, so its room `N` is kept near what its key can hold.
#[derive(Clone, Copy)]
pub(super) struct Bag<const N: usize> {
    items: [u16; N],
    len: u16,
}

/// Calls a method that is generic over the sizes of a key and of a bag, with a bag that has room for such a key.
macro_rules! with_bag_size {
    ($words:ident, $this:ident.$method:ident($($argument:expr),*)) => {
        match $words {
            ..=2 => $this.$method::<$words, 31>($($argument),*),
            3..=4 => $this.$method::<$words, 63>($($argument),*),
            _ => $this.$method::<$words, 383>($($argument),*),
        }
    };
}
pub(super) use with_bag_size;

impl<const N: usize> Deref for Bag<N> {
    type Target = [u16];

    #[inline(always)]
    fn deref(&self) -> &[u16] {
        &self.items[..self.len as usize]
    }
}

impl<const N: usize> Bag<N> {
    #[inline(always)]
    pub fn insert(&mut self, item: u16) {
        let mut carried = item;
        for slot in &mut self.items[..self.len as usize] {
            (*slot, carried) = (carried.min(*slot), carried.max(*slot));
        }
        self.items[self.len as usize] = carried;
        self.len += 1;
    }

    #[inline(always)]
    pub fn with(mut self, item: u16) -> Bag<N> {
        self.insert(item);
        self
    }

    #[inline(always)]
    pub fn remove(&mut self, index: usize) -> u16 {
        self.len -= 1;
        let mut carried = self.items[self.len as usize];
        self.items[index..self.len as usize].iter_mut().rev().for_each(|slot| std::mem::swap(slot, &mut carried));
        carried
    }

    /// Changes each item, and puts them in order again.
    #[inline(always)]
    pub fn map(&mut self, change: impl Fn(u16) -> u16) {
        let items = &mut self.items[..self.len as usize];
        items.iter_mut().for_each(|item| *item = change(*item));
        items.sort_unstable();
    }

    /// Each different item: the index of its first copy, itself, and how many copies there are.
    #[inline(always)]
    pub fn distinct(&self) -> impl Iterator<Item = (usize, u16, u64)> {
        self.chunk_by(|a, b| a == b).scan(0, |index, copies| {
            Some((std::mem::replace(index, *index + copies.len()), copies[0], copies.len() as u64))
        })
    }
}

/// How bags of up to some size are packed.
pub(super) struct Bags {
    bits: u32,
    in_a_word: usize,
    most_items: usize,
}

impl Bags {
    /// No more than twelve items go in a word, which leaves every bag room for seven more in the middle of a step.
    const LEAST_BITS: u32 = 5;

    /// `None` if such a bag does not fit a key.
    pub fn new(most_items: usize, bits: u32) -> Option<Bags> {
        let bits = bits.max(Bags::LEAST_BITS);
        let bags = Bags { bits, in_a_word: (64 / bits) as usize, most_items };
        (bits <= u16::BITS && bags.words() <= MOST_WORDS - 2).then_some(bags)
    }

    pub fn words(&self) -> usize {
        self.most_items.div_ceil(self.in_a_word).max(1)
    }

    /// `None` for a bag with too many items.
    #[inline(always)]
    pub fn packed<const W: usize>(&self, bag: &[u16]) -> Option<Key<W>> {
        let mut key = [0; W];
        for (word, items) in key.iter_mut().zip(bag.chunks(self.in_a_word)) {
            *word = items.iter().rfold(0, |word, &item| word << self.bits | u64::from(item));
        }
        (bag.len() <= self.most_items).then_some(key)
    }

    /// Plain loops, since this is the innermost work of two machines.
    #[inline(always)]
    pub fn for_each<const W: usize>(&self, key: &Key<W>, mut visit: impl FnMut(u16)) {
        for mut rest in key.iter().copied().take_while(|&word| word != 0) {
            while rest != 0 {
                visit((rest & ((1 << self.bits) - 1)) as u16);
                rest >>= self.bits;
            }
        }
    }

    #[inline(always)]
    pub fn unpacked<const W: usize, const N: usize>(&self, key: &Key<W>) -> Bag<N> {
        let mut bag = Bag { items: [0; N], len: 0 };
        self.for_each(key, |item| {
            bag.items[bag.len as usize] = item;
            bag.len += 1;
        });
        bag
    }
}
