//! Which of two values comes first.

use std::cmp::Ordering;

use super::{Record, Text, Value};
use crate::base::diagnostic::{Code, Diagnostic};

/// Gives any two values an order, as sorting needs, and keeps the first mistake for the end.
#[derive(Default)]
pub(crate) struct Sorter {
    /// Whether booleans, boards and records may be put in some order too.
    pub is_lenient: bool,
    mistake: Option<Diagnostic>,
}

impl Sorter {
    pub fn lenient() -> Sorter {
        Sorter { is_lenient: true, mistake: None }
    }

    #[inline]
    pub fn order(&mut self, a: &Value, b: &Value) -> Ordering {
        match (a, b) {
            (Value::Number(a), Value::Number(b)) => a.cmp(b),
            (Value::Pair(a), Value::Pair(b)) => a.cmp(b),
            (Value::Text(Text::Byte(a)), Value::Text(Text::Byte(b))) => a.cmp(b),
            _ => self.order_others(a.plain(), b.plain()),
        }
    }

    fn order_others(&mut self, a: &Value, b: &Value) -> Ordering {
        match (a, b) {
            (Value::Text(a), Value::Text(b)) => a.composed().cmp(&b.composed()),
            (Value::Boolean(a), Value::Boolean(b)) if self.is_lenient => a.cmp(b),
            (Value::Board(a), Value::Board(b)) if self.is_lenient => a.cmp(b),
            (Value::Record(a), Value::Record(b)) if self.is_lenient => {
                let [a, b] = [a, b].map(|record| Record::by_name(record));
                let mut fields = a.iter().zip(&b).map(|(a, b)| a.0.cmp(&b.0).then_with(|| self.order(&a.1, &b.1)));
                fields.find(|order| order.is_ne()).unwrap_or(a.len().cmp(&b.len()))
            }
            _ if a.type_name() == b.type_name()
                && let Some((a, b)) = a.members().zip(b.members()) =>
            {
                let mut items = a.iter().zip(&*b).map(|(a, b)| self.order(a, b));
                items.find(|order| order.is_ne()).unwrap_or(a.len().cmp(&b.len()))
            }
            _ => {
                self.mistake.get_or_insert_with(|| {
                    if a.is_formula() || b.is_formula() {
                        return crate::runtime::unknowns::too_soon();
                    }
                    let message = format!("cannot put {} and {} in order", a.described(), b.described());
                    Diagnostic::new(Code::WrongType, message)
                        .with_help("numbers, texts, lists and tuples have an order, each among their own type")
                });
                a.type_name().cmp(b.type_name())
            }
        }
    }

    pub fn finish<T>(self, result: T) -> Result<T, Diagnostic> {
        self.mistake.map_or(Ok(result), Err)
    }
}
