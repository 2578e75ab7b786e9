//! Values as few bytes, for the positions of a puzzle. Equal values have the same bytes, and no others do.

use std::sync::Arc;

use dashu_int::IBig;

use super::{Board, Bulk, Shared, Text, Value};
use crate::base::diagnostic::Diagnostic;
use crate::base::number::Number;

// The first byte says what follows. A small number or a plain character is that byte alone.
const LEAST_TINY: i64 = -16;
const CHARACTERS: u8 = 128;
const SMALL: u8 = 224;
const LARGE: u8 = 225;
const FALSE: u8 = 226;
const TRUE: u8 = 227;
const TEXT: u8 = 228;
const PAIR: u8 = 229;
const TUPLE: u8 = 230;
const LIST: u8 = 231;
const BOARD: u8 = 232;
const RECORD: u8 = 233;
/// A pair of numbers that take a byte each.
const CELL: u8 = 234;

/// Seven bits to a byte, the lowest first.
#[inline(always)]
fn put(mut number: u64, bytes: &mut Vec<u8>) {
    while number >= 128 {
        bytes.push(number as u8 | 128);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// The sign goes into the lowest bit.
#[inline(always)]
fn put_signed(number: i64, bytes: &mut Vec<u8>) {
    put((number << 1 ^ number >> 63) as u64, bytes);
}

fn put_run(run: &[u8], bytes: &mut Vec<u8>) {
    put(run.len() as u64, bytes);
    bytes.extend_from_slice(run);
}

impl Value {
    #[inline(always)]
    pub fn pack(&self, bytes: &mut Vec<u8>) -> Result<(), Diagnostic> {
        match self.packed_in_one_byte() {
            Some(byte) => bytes.push(byte),
            None if let Some(cell) = self.packed_as_cell() => bytes.extend_from_slice(&cell),
            None => self.pack_longer(bytes)?,
        }
        Ok(())
    }

    #[inline(always)]
    fn packed_in_one_byte(&self) -> Option<u8> {
        match self {
            &Value::Number(Number::Small(tiny)) if (LEAST_TINY..LEAST_TINY + i64::from(CHARACTERS)).contains(&tiny) => {
                Some((tiny - LEAST_TINY) as u8)
            }
            &Value::Text(Text::Byte(character @ b' '..=b'~')) => Some(character - b' ' + CHARACTERS),
            Value::Boolean(truth) => Some(if *truth { TRUE } else { FALSE }),
            _ => None,
        }
    }

    #[inline(always)]
    fn packed_as_cell(&self) -> Option<[u8; 3]> {
        let Value::Pair([row, column]) = *self else { return None };
        let byte = |number: i64| u8::try_from(number.wrapping_sub(LEAST_TINY)).ok();
        Some([CELL, byte(row)?, byte(column)?])
    }

    /// Writes this value over the bytes of another. With `None` it has done nothing, since they differ in size or type.
    #[inline(always)]
    pub fn pack_over(&self, packed: &mut [u8]) -> Option<()> {
        match (self, packed) {
            (Value::Number(_), [old @ ..CHARACTERS])
            | (Value::Text(_), [old @ CHARACTERS..SMALL])
            | (Value::Boolean(_), [old @ (FALSE | TRUE)]) => *old = self.packed_in_one_byte()?,
            (_, [CELL, row, column]) => [_, *row, *column] = self.packed_as_cell()?,
            _ => return None,
        }
        Some(())
    }

    /// For a change to one part of this value, which is packed in `size` bytes: where that lies, and its new byte.
    /// `None` unless every part takes one byte, and the change is no mistake.
    #[inline(always)]
    pub fn patch(&self, size: usize, index: &Value, new: &Value) -> Option<(usize, u8)> {
        // The parts come after the kind and the sizes, which take a byte each if they are small.
        let (offset, parts, before, byte) = match (self, index) {
            (Value::List(list), _) => (index.as_offset(), list.items.len(), 2, new.packed_in_one_byte()?),
            (Value::Board(board), &Value::Pair(cell)) => (board.square(cell)?, board.squares.len(), 3, new.as_byte()?),
            (Value::Text(text), _) if text.is_ascii() && text.len() > 1 => {
                (index.as_offset(), text.len(), 2, new.as_byte()?)
            }
            _ => return None,
        };
        (size == before + parts && offset < parts).then(|| (before + offset, byte))
    }

    fn pack_longer(&self, bytes: &mut Vec<u8>) -> Result<(), Diagnostic> {
        match self {
            Value::Number(Number::Small(small)) => {
                bytes.push(SMALL);
                put_signed(*small, bytes);
            }
            Value::Number(large) => {
                bytes.push(LARGE);
                for part in large.parts() {
                    put_run(&part.to_le_bytes(), bytes);
                }
            }
            Value::Text(text) => match text.composed().as_bytes() {
                [character @ b' '..=b'~'] => bytes.push(character - b' ' + CHARACTERS),
                run => {
                    bytes.push(TEXT);
                    put_run(run, bytes);
                }
            },
            Value::Pair([row, column]) => {
                bytes.push(PAIR);
                put_signed(*row, bytes);
                put_signed(*column, bytes);
            }
            Value::List(list) | Value::Tuple(list) => {
                bytes.push(if matches!(self, Value::List(_)) { LIST } else { TUPLE });
                put(list.items.len() as u64, bytes);
                for item in &list.items {
                    item.pack(bytes)?;
                }
            }
            Value::Board(board) => {
                bytes.push(BOARD);
                put(board.rows as u64, bytes);
                put(board.columns as u64, bytes);
                for &square in &board.squares {
                    put(square.into(), bytes);
                }
            }
            Value::Record(record) => {
                bytes.push(RECORD);
                put(record.fields.len() as u64, bytes);
                for (name, value) in record.by_name() {
                    put_run(name.as_bytes(), bytes);
                    value.pack(bytes)?;
                }
            }
            Value::Report(report) => report.plain().pack(bytes)?,
            _ => {
                return Err(self
                    .is_not("a number, boolean, text, tuple, list, record or board")
                    .with_help("a position holds only such values; name the other with `let` before the puzzle"));
            }
        }
        Ok(())
    }
}

/// Reads what [`Value::pack`] wrote.
pub(crate) struct Unpacker<'a>(pub &'a [u8]);

impl<'a> Unpacker<'a> {
    #[inline]
    fn byte(&mut self) -> u8 {
        let byte = self.0[0];
        self.0 = &self.0[1..];
        byte
    }

    #[inline(always)]
    fn number(&mut self) -> u64 {
        let mut number = 0;
        let mut shift = 0;
        loop {
            let byte = self.byte();
            number |= u64::from(byte & 127) << shift;
            if byte < 128 {
                return number;
            }
            shift += 7;
        }
    }

    #[inline(always)]
    fn signed(&mut self) -> i64 {
        let number = self.number();
        (number >> 1) as i64 ^ -(number as i64 & 1)
    }

    fn run(&mut self) -> &'a [u8] {
        let size = self.number() as usize;
        self.0.split_off(..size).unwrap_or_default()
    }

    fn text(&mut self) -> &'a str {
        str::from_utf8(self.run()).unwrap_or_default()
    }

    pub fn value(&mut self) -> Value {
        let mut value = Value::NOTHING;
        self.read_into(&mut value);
        value
    }

    /// Uses the memory of the old value again where it can.
    #[inline(always)]
    pub fn read_into(&mut self, value: &mut Value) {
        match self.byte() {
            tiny @ ..CHARACTERS => value.set_small(i64::from(tiny) + LEAST_TINY),
            character @ ..SMALL => value.set_byte(character - CHARACTERS + b' '),
            CELL => value.set_pair([self.byte(), self.byte()].map(|byte| i64::from(byte) + LEAST_TINY)),
            kind => *self = Unpacker(self.0).read_longer(kind, value),
        }
    }

    /// Gives what is left to read. It is passed by value so that it can stay in the processor's registers.
    fn read_longer(mut self, kind: u8, value: &mut Value) -> Self {
        const WAS_A_VALUE: &str = "what was packed was within the limits";
        let new = match kind {
            SMALL => Value::small(self.signed()),
            LARGE => {
                let [above, below] = [self.run(), self.run()].map(|run| Number::integer(IBig::from_le_bytes(run)));
                Value::Number(above.over(&below).expect(WAS_A_VALUE))
            }
            FALSE | TRUE => Value::Boolean(kind == TRUE),
            TEXT => Value::text(self.text()),
            PAIR => Value::Pair([self.signed(), self.signed()]),
            LIST if let Value::List(old) = value
                && let Some(list) = Shared::get_mut(old) =>
            {
                let size = self.number() as usize;
                list.resize(size);
                let before = self.0.len();
                for item in &mut list.items {
                    self.read_into(item);
                }
                let is_flat = before - self.0.len() == size;
                list.bulk = if is_flat { Bulk { depth: 1, items: size } } else { Bulk::sum(list.items.iter()) };
                return self;
            }
            LIST | TUPLE => {
                let items = (0..self.number()).map(|_| self.value()).collect();
                if kind == LIST { Value::list(items) } else { Value::tuple(items) }.expect(WAS_A_VALUE)
            }
            BOARD => {
                let rows = self.number() as usize;
                let columns = self.number() as usize;
                let mut board = match value.take() {
                    Value::Board(old) => old,
                    _ => Arc::new(Board { rows, columns, squares: Vec::new() }),
                };
                let own = Arc::make_mut(&mut board);
                own.rows = rows;
                own.columns = columns;
                own.squares.resize(rows * columns, ' ');
                if let Some((plain, rest)) = self.0.split_at_checked(rows * columns).filter(|(run, _)| run.is_ascii()) {
                    for (square, &byte) in own.squares.iter_mut().zip(plain) {
                        *square = byte.into();
                    }
                    self.0 = rest;
                } else {
                    own.squares.fill_with(|| char::from_u32(self.number() as u32).unwrap_or_default());
                }
                Value::Board(board)
            }
            _ => Value::record((0..self.number()).map(|_| (self.text().into(), self.value())).collect())
                .expect(WAS_A_VALUE),
        };
        value.set(new);
        self
    }
}
