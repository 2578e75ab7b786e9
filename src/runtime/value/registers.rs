//! Moving values in and out of registers, with no call for those that own no memory.

use super::{Bulk, FEW, List, Shared, Text, Value};
use crate::base::number::Number;

/// `*register = value.clone()`, where the two may be in one slice. The commonest values are written field by field:
/// reading one whole, just after its fields have been written, stalls the processor.
macro_rules! copy {
    ($value:expr => $register:expr) => {{
        use $crate::runtime::value::{Text, Value};
        match *$value {
            Value::Number($crate::base::number::Number::Small(small)) => $register.set_small(small),
            Value::Pair(pair) => $register.set_pair(pair),
            Value::Text(Text::Byte(byte)) => $register.set_byte(byte),
            ref other => $register = other.clone(),
        }
    }};
}
pub(crate) use copy;

impl Value {
    #[inline(always)]
    pub fn as_small(&self) -> Option<i64> {
        if let Value::Number(Number::Small(small)) = *self { Some(small) } else { None }
    }

    #[inline(always)]
    pub fn is_settled(&self) -> bool {
        !matches!(self, Value::Puzzle(_) | Value::Names(_) | Value::Unknown)
    }

    pub fn may_be_maze(&self) -> bool {
        matches!(self, Value::Maze(_) | Value::Puzzle(_) | Value::Unknown)
    }

    /// Whether changing it may mean copying it first.
    #[inline]
    pub fn is_shared(&self) -> bool {
        match self {
            Value::List(list) => !list.is_unique(),
            Value::Board(board) => std::sync::Arc::strong_count(board) > 1,
            Value::Text(Text::Long(long)) => !long.is_unique(),
            _ => false,
        }
    }

    /// As `clone`.
    #[inline(always)]
    pub fn copy(&self) -> Value {
        match self {
            Value::Number(Number::Small(small)) => Value::small(*small),
            Value::Pair(pair) => Value::Pair(*pair),
            Value::Text(Text::Byte(byte)) => Value::Text(Text::Byte(*byte)),
            _ => self.clone(),
        }
    }

    #[inline(always)]
    pub fn take(&mut self) -> Value {
        std::mem::replace(self, Value::NOTHING)
    }

    /// As `=`.
    #[inline(always)]
    pub fn set(&mut self, new: Value) {
        let owns_nothing = matches!(
            self,
            Value::Number(Number::Small(_)) | Value::Pair(_) | Value::Boolean(_) | Value::Text(Text::Byte(_))
        );
        if !owns_nothing {
            self.release();
        }
        std::mem::forget(std::mem::replace(self, new));
    }

    #[inline(never)]
    fn release(&mut self) {
        *self = Value::NOTHING;
    }

    #[inline(always)]
    pub fn as_byte(&self) -> Option<u8> {
        if let Value::Text(Text::Byte(byte)) = *self { Some(byte) } else { None }
    }

    #[inline(always)]
    pub fn set_small(&mut self, number: i64) {
        match self {
            Value::Number(Number::Small(old)) => *old = number,
            _ => self.set(Value::small(number)),
        }
    }

    #[inline(always)]
    pub fn set_pair(&mut self, pair: [i64; 2]) {
        match self {
            Value::Pair(old) => *old = pair,
            _ => self.set(Value::Pair(pair)),
        }
    }

    #[inline(always)]
    pub fn set_byte(&mut self, byte: u8) {
        match self {
            Value::Text(Text::Byte(old)) => *old = byte,
            _ => self.set(Value::Text(Text::Byte(byte))),
        }
    }

    /// Makes it a list of cells, in the memory of the list that it was if nothing else holds that.
    #[inline(always)]
    pub fn set_cells(&mut self, cells: &[[i64; 2]]) {
        if let Value::List(old) = self
            && let Some(list) = Shared::get_mut(old).filter(|list| list.items.capacity() <= FEW)
        {
            list.resize(cells.len());
            for (item, &cell) in list.items.iter_mut().zip(cells) {
                item.set_pair(cell);
            }
            list.changed(Bulk { depth: 1, items: cells.len() });
        } else {
            *self = Value::unchecked_list(cells.iter().copied().map(Value::Pair).collect());
        }
    }

    /// Keeps its memory likewise.
    #[inline(never)]
    pub fn empty_list(&mut self) {
        self.set_cells(&[]);
    }
}

impl List {
    /// As `Vec::resize`, with no call for an item that owns no memory. The caller sets the bulk.
    #[inline(always)]
    pub(super) fn resize(&mut self, size: usize) {
        while self.items.len() > size
            && let Some(mut last) = self.items.pop()
        {
            last.set(Value::NOTHING);
            std::mem::forget(last);
        }
        while self.items.len() < size {
            self.items.push(Value::NOTHING);
        }
    }
}
