//! Records of some words each, with only the bits that their columns use.

#[derive(Clone)]
pub struct Squeezed {
    /// How many of the low bits of each column are kept.
    widths: Box<[u8]>,
    records: usize,
    bits: Box<[u64]>,
}

impl Squeezed {
    pub fn new(words: &[u64], columns: usize) -> Squeezed {
        let used = |column: usize| words[column..].iter().step_by(columns).fold(0, |all, word| all | word);
        let widths: Box<[u8]> = (0..columns).map(|column| (u64::BITS - used(column).leading_zeros()) as u8).collect();
        let records = words.len() / columns;
        let size = records * widths.iter().map(|&width| usize::from(width)).sum::<usize>();
        // Two words are touched for each, even at the end.
        let mut bits = vec![0; size / 64 + 2];
        let mut at = 0;
        for (&word, &width) in words.iter().zip(widths.iter().cycle()) {
            let shifted = u128::from(word) << (at % 64);
            bits[at / 64] |= shifted as u64;
            bits[at / 64 + 1] = (shifted >> 64) as u64;
            at += usize::from(width);
        }
        Squeezed { widths, records, bits: bits.into() }
    }

    pub fn words(&self) -> Vec<u64> {
        let mut words = Vec::with_capacity(self.records * self.widths.len());
        let mut at = 0;
        for &width in self.widths.iter().cycle().take(self.records * self.widths.len()) {
            let both = u128::from(self.bits[at / 64 + 1]) << 64 | u128::from(self.bits[at / 64]);
            words.push((both >> (at % 64) & ((1 << width) - 1)) as u64);
            at += usize::from(width);
        }
        words
    }
}
