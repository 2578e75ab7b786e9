//! The parts of lists, tuples, texts and boards: reading one, changing one, and looking for one.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Bulk, List, Value};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::number::Number;
use crate::base::wording::counted;

impl List {
    /// After a change it is no longer what a question or a function gave.
    fn rebulk(&mut self, added: Bulk, removed_items: usize) -> Result<(), Diagnostic> {
        (self.has_more, self.made_by) = (false, None);
        self.bulk =
            Bulk { depth: self.bulk.depth.max(added.depth), items: self.bulk.items + added.items - removed_items };
        self.bulk.admitted().map(drop)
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
        match self {
            Value::List(list) | Value::Tuple(list) => Some(Cow::Borrowed(&list.items)),
            Value::Pair(pair) => Some(Cow::Owned(pair.map(Value::small).into())),
            _ => None,
        }
    }

    /// The items of a list or tuple, or the characters of a text.
    pub fn as_items(&self) -> Result<Cow<'_, [Value]>, Diagnostic> {
        match self {
            Value::Text(text) => Ok(text.composed().chars().map(Value::character).collect()),
            Value::Board(_) => Err(self.is_not("a list").with_help("take its `.cells`")),
            Value::Number(_) => Err(self.is_not("a list").with_help("to count from 1 to n, write `1..n`")),
            _ => self.members().ok_or_else(|| self.is_not("a list")),
        }
    }

    /// How many items or characters it has.
    #[inline]
    pub fn size(&self) -> Option<usize> {
        match self {
            Value::List(list) | Value::Tuple(list) => Some(list.items.len()),
            Value::Pair(_) => Some(2),
            Value::Text(text) => Some(text.characters()),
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
            _ if let Value::Board(board) = self => board.index_of(position),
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
        match self {
            Value::List(list) | Value::Tuple(list) => list.items[offset].clone(),
            Value::Pair(pair) => Value::small(pair[offset]),
            Value::Text(text) => Value::character(text.character(offset).unwrap_or_default()),
            Value::Board(board) => Value::character(board.squares[offset]),
            _ => unreachable!("nothing else has an offset"),
        }
    }

    /// `self[position]`. A list of positions gives the text or the list of those.
    #[inline]
    pub fn part(&self, position: &Value) -> Result<Value, Diagnostic> {
        match position {
            Value::List(positions) if self.has_parts() => self.parts(positions),
            _ => Ok(self.part_at(self.offset(position)?)),
        }
    }

    pub fn has_parts(&self) -> bool {
        matches!(self, Value::List(_) | Value::Tuple(_) | Value::Pair(_) | Value::Text(_) | Value::Board(_))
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
        if let Value::List(list) = self {
            let list = Arc::make_mut(list);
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
            Value::Pair(pair) if let Value::Number(Number::Small(new)) = part => pair[offset] = new,
            _ => {
                let mut items = self.as_items()?.into_owned();
                items[offset] = part;
                *self = Value::tuple(items)?;
            }
        }
        Ok(())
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
            Value::Board(board) => Ok(item.as_cell()?.is_some_and(|cell| board.index(cell).is_some())),
            Value::Text(text) if let Value::Text(part) = item => Ok(match part.as_bytes() {
                [byte] if text.len() < 32 => text.composed().bytes().any(|own| own == *byte),
                _ => text.composed().contains(&*part.composed()),
            }),
            _ => Ok(self.find(item, 0)?.is_some()),
        }
    }

    /// The offset of the first item, character or square from `start` on that is `wanted`.
    pub fn find(&self, wanted: &Value, start: usize) -> Result<Option<usize>, Diagnostic> {
        let found = match self {
            Value::Board(board) => {
                let wanted = wanted.as_character()?;
                board.squares[start..].iter().position(|&square| square == wanted)
            }
            Value::Text(text) => {
                let (wanted, text) = (crate::base::source::composed(wanted.as_text()?), text.composed());
                let rest = text.char_indices().nth(start).map(|(byte, _)| &text[byte..]);
                rest.and_then(|rest| Some(rest[..rest.find(&*wanted)?].chars().count()))
            }
            _ => {
                let items = self.members().ok_or_else(|| self.is_not("a list, text or board"))?;
                for (offset, item) in items.iter().enumerate().skip(start) {
                    if wanted.equals(item)? {
                        return Ok(Some(offset));
                    }
                }
                None
            }
        };
        Ok(found.map(|further| start + further))
    }
}
