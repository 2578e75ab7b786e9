//! Records of some words each, in few bits. They come back sorted by their first words.
//!
//! Each word is kept as its length, and then the bits below its highest. A first word is kept as the gap from the one
//! before, which is far shorter.

#[derive(Clone)]
pub struct Squeezed {
    columns: Box<[Lengths]>,
    records: usize,
    bits: Box<[u64]>,
}

/// How the lengths of a column's words are kept: as what they have over the least, in so many bits.
#[derive(Clone, Copy)]
struct Lengths {
    least: u8,
    width: u8,
}

impl Squeezed {
    pub fn new(words: &[u64], columns: usize) -> Squeezed {
        let words = with_gaps(words, columns);
        let columns: Box<[Lengths]> =
            (0..columns).map(|column| Lengths::of(words[column..].iter().step_by(columns))).collect();
        // No word takes twice its own room.
        let mut bits = Bits { words: vec![0; 2 * words.len() + 1], at: 0 };
        for record in words.chunks_exact(columns.len()) {
            for (&word, lengths) in record.iter().zip(&columns) {
                let length = length_of(word);
                bits.put((length - lengths.least).into(), lengths.width);
                bits.put(word ^ highest_bit(length), length.saturating_sub(1));
            }
        }
        Squeezed { records: words.len() / columns.len(), columns, bits: bits.words[..bits.at / 64 + 2].into() }
    }

    pub fn words(&self) -> Vec<u64> {
        let mut words = vec![0; self.records * self.columns.len()];
        let (mut bits, mut first) = (Bits { words: &self.bits[..], at: 0 }, 0);
        for record in words.chunks_exact_mut(self.columns.len()) {
            for (word, lengths) in record.iter_mut().zip(&self.columns) {
                let length = lengths.least + bits.take(lengths.width) as u8;
                *word = highest_bit(length) | bits.take(length.saturating_sub(1));
            }
            first += record[0];
            record[0] = first;
        }
        words
    }
}

/// The records in order, each with its gap in place of its first word.
fn with_gaps(words: &[u64], columns: usize) -> Vec<u64> {
    let mut records = Vec::from_iter(words.chunks_exact(columns).map(|record| (record[0], &record[1..])));
    records.sort_unstable_by_key(|&(first, _)| first);
    let (mut sorted, mut before) = (Vec::with_capacity(words.len()), 0);
    for (first, rest) in records {
        sorted.push(first - before);
        sorted.extend(rest.iter().copied());
        before = first;
    }
    sorted
}

impl Lengths {
    fn of<'a>(column: impl Iterator<Item = &'a u64>) -> Lengths {
        let (least, most) = column.fold((u64::MAX, 0), |(least, most), &word| (least.min(word), most.max(word)));
        Lengths { least: length_of(least), width: length_of((length_of(most) - length_of(least)).into()) }
    }
}

fn length_of(word: u64) -> u8 {
    (u64::BITS - word.leading_zeros()) as u8
}

fn highest_bit(length: u8) -> u64 {
    (1u128 << length >> 1) as u64
}

/// A place among bits. Two words are touched for each field, even at the end.
struct Bits<Words> {
    words: Words,
    at: usize,
}

impl Bits<Vec<u64>> {
    #[inline(always)]
    fn put(&mut self, field: u64, width: u8) {
        let shifted = u128::from(field) << (self.at % 64);
        self.words[self.at / 64] |= shifted as u64;
        self.words[self.at / 64 + 1] = (shifted >> 64) as u64;
        self.at += usize::from(width);
    }
}

impl Bits<&[u64]> {
    #[inline(always)]
    fn take(&mut self, width: u8) -> u64 {
        let both = u128::from(self.words[self.at / 64 + 1]) << 64 | u128::from(self.words[self.at / 64]);
        let field = (both >> (self.at % 64)) as u64 & ((1 << width) - 1);
        self.at += usize::from(width);
        field
    }
}
