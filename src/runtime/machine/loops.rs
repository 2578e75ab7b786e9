//! Going through a range or the items of a value.

use super::{Frame, Machine};
use crate::base::number::Number;
use crate::base::source::Span;
use crate::runtime::code::{Operand, Register};
use crate::runtime::operators::range_size;
use crate::runtime::value::{Value, admit_items};
use crate::runtime::{Outcome, Placed, Stop};

impl Machine<'_, '_> {
    /// Puts the first number in `cursor`, and the last after it. Gives how many there are.
    pub(super) fn begin_range(
        &mut self,
        cursor: Register,
        ends: [Operand; 2],
        is_listed: bool,
        spans: [Span; 2],
        frame: &mut Frame,
    ) -> Outcome<usize> {
        let first = self.settled(frame.get(ends[0]), spans[0])?.as_integer().at(spans[0])?;
        let last = self.settled(frame.get(ends[1]), spans[1])?.as_integer().at(spans[1])?;
        let total = range_size(&first, &last);
        if is_listed {
            admit_items(total)?;
        }
        frame.set(cursor, Value::integer(first));
        frame.set(cursor.next(), Value::integer(last));
        Ok(total)
    }

    /// False at the end.
    pub(super) fn next_number(
        &mut self,
        item: Register,
        cursor: Register,
        address: usize,
        frame: &mut Frame,
    ) -> Outcome<bool> {
        let [Value::Number(number), Value::Number(last), ..] = &frame.registers[cursor.index()..] else {
            return Err(Stop::Unknown);
        };
        if number > last {
            return Ok(false);
        }
        let number = number.clone();
        self.go_round(address, frame)?;
        self.meter().tick(number.bits() / 64)?;
        frame.set(cursor, Value::Number(number.plus(&Number::Small(1))?));
        frame.set(item, Value::Number(number));
        Ok(true)
    }

    /// `cursor` counts the items that are done. The register after it has the items in a form that is quick to index.
    /// Gives how many items there are.
    pub(super) fn begin_items(
        &mut self,
        cursor: Register,
        items: Operand,
        span: Span,
        frame: &mut Frame,
    ) -> Outcome<usize> {
        let whole = self.settled(frame.get(items), span)?;
        let total = whole.size().unwrap_or(0);
        let list = match &*whole {
            Value::List(_) | Value::Text(_) if whole.steps_to_index() == 0 => whole.into_owned(),
            _ => {
                self.meter().budget.reserve(total * size_of::<Value>())?;
                self.meter().tick(total)?;
                Value::unchecked_list(whole.as_items()?.into_owned())
            }
        };
        frame.set(cursor, Value::small(0));
        frame.set(cursor.next(), list);
        Ok(total)
    }

    /// False at the end.
    pub(super) fn next_item(
        &mut self,
        item: Register,
        items: Operand,
        cursor: Register,
        address: usize,
        frame: &mut Frame,
    ) -> Outcome<bool> {
        let number = frame.registers[cursor.index()].as_small().ok_or(Stop::Unknown)? + 1;
        let whole = match frame.get(items) {
            list @ Value::List(_) => list,
            _ => &frame.registers[cursor.next().index()],
        };
        if whole.size().is_none_or(|size| number > size as i64) {
            return Ok(false);
        }
        let value = whole.part(&Value::small(number))?;
        self.go_round(address, frame)?;
        frame.set(item, value);
        frame.set(cursor, Value::small(number));
        Ok(true)
    }
}
