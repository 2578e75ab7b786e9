//! The parts of lists, tuples, texts and boards: reading one, changing one, and looking for one.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Bulk, List, Shared, Text, Value};
use crate::base::budget::{Budget, Halt};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::number::Number;
use crate::base::wording::counted;
use crate::model::clues::Clues;
use crate::runtime::functions::as_clue;

/// So many items can be looked through with no word to the meter.
pub(crate) const FEW: usize = 64;

impl List {
    /// After a change it is no longer what a question gave.
    #[inline]
    pub(super) fn changed(&mut self, bulk: Bulk) {
        self.has_more = false;
        self.bulk = bulk;
    }

    #[inline]
    fn rebulk(&mut self, added: Bulk, removed_items: usize) -> Result<(), Diagnostic> {
        let items = self.bulk.items + added.items - removed_items;
        self.changed(Bulk { depth: self.bulk.depth.max(added.depth), items }.admitted()?);
        Ok(())
    }

    pub fn copy_with_room(&self, more: usize, budget: &Budget) -> Result<List, Halt> {
        let mut items = Vec::new();
        budget.grow(&mut items, self.items.len() + more)?;
        items.extend(self.items.iter().map(Value::copy));
        Ok(List { items, has_more: false, bulk: self.bulk })
    }

    #[inline]
    pub fn push(&mut self, item: Value, budget: &Budget) -> Result<(), Diagnostic> {
        self.rebulk(Bulk::sum([&item].into_iter()), 0)?;
        budget.grow(&mut self.items, 1).map_err(Halt::into_diagnostic)?;
        self.items.push(item);
        Ok(())
    }

    /// How far after `start` a small number, a cell or a character comes; if it is not there, how many items are left.
    /// `None` if it meets any other kind of item.
    #[inline(always)]
    pub fn find_at_hand(&self, wanted: &Value, start: usize) -> Option<usize> {
        #[inline(always)]
        fn find<T: PartialEq>(items: &[Value], wanted: T, read: impl Fn(&Value) -> Option<T>) -> Option<usize> {
            for (offset, item) in items.iter().enumerate() {
                if read(item)? == wanted {
                    return Some(offset);
                }
            }
            Some(items.len())
        }
        let cell = |value: &Value| if let Value::Pair(cell) = *value { Some(cell) } else { None };
        let items = &self.items[start..];
        match wanted {
            Value::Number(_) => find(items, wanted.as_small()?, Value::as_small),
            Value::Pair(wanted) => find(items, *wanted, cell),
            _ => find(items, wanted.as_byte()?, Value::as_byte),
        }
    }

    /// As [`List::push`], for a small number, where there is room.
    #[inline(always)]
    pub fn push_at_hand(&mut self, small: i64) -> Option<()> {
        (self.items.len() < self.items.capacity() && self.bulk.items < limits::LIST_ITEMS).then(|| {
            self.bulk.items += 1;
            self.items.push(Value::small(small));
        })
    }

    pub fn append(&mut self, more: &List) -> Result<(), Diagnostic> {
        self.rebulk(more.bulk, 0)?;
        self.items.extend_from_slice(&more.items);
        Ok(())
    }
}

impl Value {
    /// The items of a list or tuple.
    #[inline]
    pub fn members(&self) -> Option<Cow<'_, [Value]>> {
        match self.plain() {
            Value::List(list) | Value::Tuple(list) => Some(Cow::Borrowed(&list.items)),
            Value::Pair(pair) => Some(Cow::Owned(pair.map(Value::small).into())),
            _ => None,
        }
    }

    /// The items of a list or tuple, or the characters of a text.
    pub fn as_items(&self) -> Result<Cow<'_, [Value]>, Diagnostic> {
        match self {
            Value::Text(text) => Ok(text.composed().chars().map(Value::character).collect()),
            Value::Board(_) | Value::Clues(_) => Err(self.is_not("a list").with_help("take its `.cells`")),
            Value::Number(_) => Err(self.is_not("a list").with_help("to count from 1 to n, write `1..n`")),
            _ => self.members().ok_or_else(|| self.is_not("a list")),
        }
    }

    /// How many items or characters it has.
    #[inline]
    pub fn size(&self) -> Option<usize> {
        match self.plain() {
            Value::List(list) | Value::Tuple(list) => Some(list.items.len()),
            Value::Pair(_) => Some(2),
            Value::Text(text) => Some(text.characters()),
            Value::Names(names) => Some(names.count()),
            _ => None,
        }
    }

    /// Where a position lies, counted from 0.
    #[inline]
    fn offset(&self, position: &Value) -> Result<usize, Diagnostic> {
        match (self.size(), position) {
            (Some(size), &Value::Number(Number::Small(position))) if (1..=size as i64).contains(&position) => {
                Ok(position as usize - 1)
            }
            _ if let Value::Board(board) = self => position.as_square_of(board),
            _ if let Value::Clues(clues) = self => position.as_square_among(clues),
            (size, _) => Err(self.lacks(size, position)),
        }
    }

    #[cold]
    fn lacks(&self, size: Option<usize>, position: &Value) -> Diagnostic {
        let Some(size) = size else { return self.is_not("a list") };
        let noun = if matches!(self, Value::Text(_)) { "character" } else { "item" };
        position.as_integer().err().unwrap_or_else(|| {
            let message = format!(
                "there is no {noun} {} in a {} of {}",
                position.abridged(),
                self.type_name(),
                counted(size, noun)
            );
            Diagnostic::new(Code::BadValue, message)
                .with_help(format!("the first {noun} is `xs[1]`, and the last `xs[len(xs)]`"))
        })
    }

    #[inline]
    fn part_at(&self, offset: usize) -> Value {
        match self.plain() {
            Value::List(list) | Value::Tuple(list) => list.items[offset].copy(),
            Value::Pair(pair) => Value::small(pair[offset]),
            Value::Text(text) => Value::character(text.character(offset).unwrap_or_default()),
            Value::Board(board) => Value::character(board.squares[offset]),
            Value::Clues(clues) => Value::text(&clues.words[offset]),
            _ => unreachable!("nothing else has an offset"),
        }
    }

    /// `self[position]`. A list of positions gives the text or the list of those.
    #[inline]
    pub fn part(&self, position: &Value) -> Result<Value, Diagnostic> {
        match position.plain() {
            Value::List(positions) if self.has_parts() => self.parts(positions),
            _ => Ok(self.part_at(self.offset(position)?)),
        }
    }

    /// Where a small number points in a list, counted from 0. Anything else is past the end of any list.
    #[inline(always)]
    pub fn as_offset(&self) -> usize {
        self.as_small()
            .and_then(|number| usize::try_from(number).ok())
            .map_or(usize::MAX, |number| number.wrapping_sub(1))
    }

    /// The steps of a meter that it takes to find a part. A text may have to be read from its start.
    pub fn steps_to_index(&self) -> usize {
        match self {
            Value::Text(text) if !text.is_ascii() => 1 + text.len() / 4,
            _ => 0,
        }
    }

    /// Likewise, to change the part that a path leads to. What is shared on the way is copied.
    pub fn steps_to_change(&self, path: &[Value]) -> usize {
        match (self, path) {
            _ if self.is_shared() => self.weight(),
            (Value::List(list), [index, further @ ..]) if !further.is_empty() => {
                list.items.get(index.as_offset()).map_or(0, |item| item.steps_to_change(further))
            }
            _ => self.steps_to_index(),
        }
    }

    pub fn has_parts(&self) -> bool {
        use Value::{Board, Clues, List, Pair, Text, Tuple};
        matches!(self.plain(), List(_) | Tuple(_) | Pair(_) | Text(_) | Board(_) | Clues(_))
    }

    fn parts(&self, positions: &List) -> Result<Value, Diagnostic> {
        let parts = positions.items.iter().map(|position| Ok(self.part_at(self.offset(position)?)));
        let parts = parts.collect::<Result<Vec<Value>, Diagnostic>>()?;
        match self {
            Value::Text(_) => Ok(Value::text(&parts.iter().flat_map(Value::as_text).collect::<String>())),
            _ => Value::list(parts),
        }
    }

    /// Exchanges `other` with the part that the path leads to. Copies of this value stay as they were.
    pub fn swap_part(&mut self, path: &[Value], other: &mut Value) -> Result<(), Diagnostic> {
        let Some((position, further)) = path.split_first() else {
            std::mem::swap(self, other);
            return Ok(());
        };
        let offset = self.offset(position)?;
        if let Value::Report(report) = self {
            *self = report.plain().clone();
        }
        if let Value::List(list) = self {
            let list = Shared::make_mut(list);
            let item = &mut list.items[offset];
            let removed = item.bulk().items;
            item.swap_part(further, other)?;
            let added = Bulk { depth: item.bulk().depth + 1, ..item.bulk() };
            return list.rebulk(added, removed);
        }
        let mut part = self.part_at(offset);
        part.swap_part(further, other)?;
        match self {
            Value::Text(text) => text.replace(offset, part.as_character()?),
            Value::Board(board) => Arc::make_mut(board).squares[offset] = part.as_character()?,
            Value::Clues(clues) => Arc::make_mut(clues).words[offset] = Clues::word(&as_clue(&part)?),
            Value::Pair(pair) if let Value::Number(Number::Small(new)) = part => pair[offset] = new,
            _ => {
                let mut items = self.as_items()?.into_owned();
                items[offset] = part;
                *self = Value::tuple(items)?;
            }
        }
        Ok(())
    }

    /// Empties the item of lists within lists that the path leads to, if there is one.
    pub fn let_go(&mut self, path: &[Value]) {
        let item = path.iter().try_fold(&*self, |whole, index| match whole {
            Value::List(list) => list.items.get(index.as_offset()),
            _ => None,
        });
        if item.is_some() {
            let mut nothing = Value::NOTHING;
            self.swap_part(path, &mut nothing).expect("the item is there, and the list grows no larger");
        }
    }

    /// As [`Value::holds`], where that is a few steps and no mistake.
    #[inline(always)]
    pub fn holds_at_hand(&self, item: &Value) -> Option<bool> {
        match (self, item) {
            (Value::Board(board), &Value::Pair(cell)) => Some(board.square(cell).is_some()),
            // With no early way out, all the bytes are compared at once. Those past the end are 0.
            (Value::Text(Text::Short { bytes, .. }), &Value::Text(Text::Byte(wanted @ 1..))) => {
                Some(bytes.iter().fold(false, |is_found, &byte| is_found | (byte == wanted)))
            }
            (Value::Text(text), &Value::Text(Text::Byte(wanted))) if text.is_ascii() && text.len() <= FEW => {
                Some(text.as_bytes().contains(&wanted))
            }
            (Value::List(list), _) if list.items.len() <= FEW => Some(list.find_at_hand(item, 0)? < list.items.len()),
            _ => None,
        }
    }

    /// `item in self`.
    #[inline]
    pub fn holds(&self, item: &Value) -> Result<bool, Diagnostic> {
        match self {
            Value::Board(board)
                if let Value::Text(text) = item
                    && let Some(character) = text.only() =>
            {
                Ok(board.squares.contains(&character))
            }
            Value::Board(board) => Ok(item.as_cell()?.is_some_and(|cell| board.square(cell).is_some())),
            Value::Clues(clues) => Ok(item.as_cell()?.is_some_and(|cell| clues.square(cell).is_some())),
            Value::Text(text) if let Value::Text(part) = item => Ok(text.composed().contains(&*part.composed())),
            _ => Ok(self.find(item, 0)?.is_some()),
        }
    }

    /// The offset of the first item, character or square from `start` on that is `wanted`.
    #[inline(always)]
    pub fn find(&self, wanted: &Value, start: usize) -> Result<Option<usize>, Diagnostic> {
        let found = match self {
            Value::List(list) if let Some(found) = list.find_at_hand(wanted, start) => {
                Some(found).filter(|found| start + found < list.items.len())
            }
            Value::Board(board) => {
                let wanted = wanted.as_character()?;
                board.squares[start..].iter().position(|&square| square == wanted)
            }
            _ => self.find_other(wanted, start)?,
        };
        Ok(found.map(|further| start + further))
    }

    /// Gives how far after `start` it comes.
    fn find_other(&self, wanted: &Value, start: usize) -> Result<Option<usize>, Diagnostic> {
        Ok(match self {
            Value::Text(text) => {
                let wanted = crate::base::source::composed(wanted.as_text()?);
                let text = text.composed();
                let rest = text.char_indices().nth(start).map(|(byte, _)| &text[byte..]);
                rest.and_then(|rest| Some(rest[..rest.find(&*wanted)?].chars().count()))
            }
            _ => {
                let items = self.members().ok_or_else(|| self.is_not("a list, text or board"))?;
                for (offset, item) in items[start..].iter().enumerate() {
                    if wanted.equals(item)? {
                        return Ok(Some(offset));
                    }
                }
                None
            }
        })
    }
}
