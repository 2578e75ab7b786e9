//! The fields of values, and the lists that some of them are.

use std::sync::OnceLock;

use compact_str::CompactString;

use super::{MAZE_FIELDS, Value, admit_items};
use crate::base::budget::{Budget, Halt};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::wording::quoted_series;

pub(super) fn listed(count: usize, values: impl Iterator<Item = Value>, budget: &Budget) -> Result<Value, Diagnostic> {
    admit_items(count)?;
    budget.reserve(count * 2 * size_of::<Value>()).map_err(Halt::into_diagnostic)?;
    let mut items = Vec::with_capacity(count);
    let mut meter = budget.meter();
    for value in values {
        meter.tick(4 + value.weight()).map_err(Halt::into_diagnostic)?;
        items.push(value);
    }
    Value::list(items)
}

pub(super) fn names(
    count: usize,
    names: impl Iterator<Item = CompactString>,
    budget: &Budget,
) -> Result<Value, Diagnostic> {
    listed(count, names.map(|name| Value::text(&name)), budget)
}

/// For a list that loops index again and again.
pub(super) fn kept(
    store: &OnceLock<Value>,
    make: impl FnOnce() -> Result<Value, Diagnostic>,
) -> Result<Value, Diagnostic> {
    let value = store.get().map_or_else(make, |value| Ok(value.clone()))?;
    Ok(store.get_or_init(|| value).clone())
}

pub(super) fn none_found(noun: &str, field: &str) -> Diagnostic {
    let message = format!("no {noun} was found, so there is no `.{field}`");
    Diagnostic::new(Code::NoneFound, message).with_help("test `.found` first")
}

impl Value {
    pub fn field_names(&self) -> Vec<&str> {
        match self.plain() {
            Value::Record(record) => record.fields.iter().map(|(name, _)| name.as_str()).collect(),
            Value::Puzzle(_) => MAZE_FIELDS.into(),
            other => other.object().map_or(Vec::new(), |object| object.field_names().into()),
        }
    }

    pub fn field(&self, name: &str, budget: &Budget) -> Result<Value, Diagnostic> {
        match (self.plain(), self.object()) {
            (Value::Record(record), _) if let Some(value) = record.get(name) => Ok(value.copy()),
            (_, Some(object)) if object.field_names().contains(&name) => object.field(name, budget),
            (plain, _) => Err(plain.lacks_field(name)),
        }
    }

    fn lacks_field(&self, name: &str) -> Diagnostic {
        let known = self.field_names();
        let help = match self {
            Value::Pair(_) | Value::Tuple(_) => {
                "its items are `t[1]` and `t[2]`; `let (row, column) = t` names them".into()
            }
            Value::List(_) => "`len(xs)` is the size of a list, and `xs[1]` its first item".into(),
            _ if known.is_empty() => "only records, boards, mazes, walks and seatings have fields".into(),
            _ => format!("its fields are {}", quoted_series(&known, "and")),
        };
        let message = format!("{} has no field `{name}`", self.described());
        Diagnostic::new(Code::UnknownField, message).with_help(help).suggesting(name, known)
    }
}
