//! Moving values in and out of registers, with no call for those that own no memory.

use super::{Bulk, Shared, Value};
use crate::base::number::Number;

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
            Value::Text(text) => !text.is_inline(),
            _ => false,
        }
    }

    /// As `clone`.
    #[inline(always)]
    pub fn copy(&self) -> Value {
        match self {
            Value::Number(Number::Small(small)) => Value::small(*small),
            Value::Pair(pair) => Value::Pair(*pair),
            Value::Text(text) => Value::Text(text.clone()),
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
        let owns_nothing = match self {
            Value::Number(Number::Small(_)) | Value::Pair(_) | Value::Boolean(_) => true,
            Value::Text(text) => text.is_inline(),
            _ => false,
        };
        if owns_nothing { std::mem::forget(std::mem::replace(self, new)) } else { *self = new }
    }

    #[inline(always)]
    pub fn set_small(&mut self, number: i64) {
        match self {
            Value::Number(Number::Small(old)) => *old = number,
            _ => self.set(Value::small(number)),
        }
    }

    /// Makes it an empty list, in the memory of the one that it was if nothing else holds that.
    #[inline]
    pub fn empty_list(&mut self) {
        const MOST_ROOM_KEPT: usize = 64;
        if let Value::List(old) = self
            && let Some(list) = Shared::get_mut(old).filter(|list| list.items.capacity() <= MOST_ROOM_KEPT)
        {
            list.items.clear();
            list.changed(Bulk::sum([].iter()));
        } else {
            *self = Value::unchecked_list(Vec::new());
        }
    }
}
