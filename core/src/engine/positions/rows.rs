//! Many short runs of bytes. All but the latest are coded, since a column has few different bytes.

use crate::base::budget::{Budget, Halt};
use crate::model::maze::positions::{Packed, are_same};

const BLOCK: usize = 1 << 12;
/// So many of the latest blocks stay plain, which is quicker to read.
const PLAIN_BLOCKS: usize = 256;

#[derive(Default)]
pub(super) struct Rows {
    blocks: Vec<Block>,
    count: usize,
    /// As they were given.
    byte_count: usize,
}

enum Block {
    Plain(Packed),
    Coded(Coded),
}

/// Rows of one length. Each byte has become its number among those of its column.
struct Coded {
    columns: Vec<Column>,
    alphabets: Vec<u8>,
    row_bits: usize,
    /// With two bytes to spare, so that any number can be read as part of two.
    bits: Vec<u8>,
}

struct Column {
    alphabet: usize,
    bits: usize,
}

impl Coded {
    fn of(plain: &Packed) -> Option<Coded> {
        let width = plain.get(0).len();
        let rows = || (0..BLOCK as u32).map(|row| plain.get(row));
        if rows().any(|row| row.len() != width) {
            return None;
        }
        let mut is_used = vec![[false; 256]; width];
        for row in rows() {
            is_used.iter_mut().zip(row).for_each(|(column, &byte)| column[usize::from(byte)] = true);
        }
        let (mut columns, mut alphabets) = (Vec::new(), Vec::new());
        let mut numbers = vec![[0u8; 256]; width];
        for (is_used, numbers) in is_used.iter().zip(&mut numbers) {
            let alphabet = alphabets.len();
            for byte in (0..=u8::MAX).filter(|&byte| is_used[usize::from(byte)]) {
                numbers[usize::from(byte)] = (alphabets.len() - alphabet) as u8;
                alphabets.push(byte);
            }
            columns.push(Column { alphabet, bits: (alphabets.len() - alphabet).next_power_of_two().ilog2() as usize });
        }
        let row_bits: usize = columns.iter().map(|column| column.bits).sum();
        let mut bits = Vec::with_capacity(row_bits * BLOCK / 8 + 2);
        let (mut pending, mut pending_bits) = (0u64, 0);
        for row in rows() {
            for ((column, numbers), &byte) in columns.iter().zip(&numbers).zip(row) {
                pending |= u64::from(numbers[usize::from(byte)]) << pending_bits;
                pending_bits += column.bits;
                if pending_bits >= 32 {
                    bits.extend((pending as u32).to_le_bytes());
                    (pending, pending_bits) = (pending >> 32, pending_bits - 32);
                }
            }
        }
        // A block has a multiple of 32 rows, so nothing is pending.
        bits.extend([0; 2]);
        Some(Coded { columns, alphabets, row_bits, bits })
    }

    #[inline]
    fn row(&self, row: usize) -> impl Iterator<Item = u8> {
        let mut at = row * self.row_bits;
        self.columns.iter().map(move |column| {
            let both = usize::from(u16::from_le_bytes([self.bits[at / 8], self.bits[at / 8 + 1]]));
            let number = both >> (at % 8) & ((1 << column.bits) - 1);
            at += column.bits;
            self.alphabets[column.alphabet + number]
        })
    }
}

impl Rows {
    #[inline]
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn byte_count(&self) -> usize {
        self.byte_count
    }

    /// `scratch` holds it, if it has been coded.
    #[inline]
    pub fn get<'a>(&'a self, row: usize, scratch: &'a mut Vec<u8>) -> &'a [u8] {
        match &self.blocks[row / BLOCK] {
            Block::Plain(plain) => plain.get((row % BLOCK) as u32),
            Block::Coded(coded) => {
                scratch.clear();
                scratch.extend(coded.row(row % BLOCK));
                scratch
            }
        }
    }

    #[inline(always)]
    pub fn is(&self, row: usize, bytes: &[u8]) -> bool {
        match &self.blocks[row / BLOCK] {
            Block::Plain(plain) => are_same(plain.get((row % BLOCK) as u32), bytes),
            Block::Coded(coded) => coded.row(row % BLOCK).eq(bytes.iter().copied()),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, bytes: &[u8], budget: &Budget) -> Result<(), Halt> {
        if self.count == self.blocks.len() * BLOCK {
            self.begin_block();
        }
        let Some(Block::Plain(last)) = self.blocks.last_mut() else { unreachable!("the latest blocks are plain") };
        last.push(bytes, budget)?;
        self.count += 1;
        self.byte_count += bytes.len();
        Ok(())
    }

    #[cold]
    fn begin_block(&mut self) {
        if let Some(old) = self.blocks.len().checked_sub(PLAIN_BLOCKS)
            && let Block::Plain(plain) = &self.blocks[old]
            && let Some(coded) = Coded::of(plain)
        {
            self.blocks[old] = Block::Coded(coded);
        }
        self.blocks.push(Block::Plain(Packed::default()));
    }
}
