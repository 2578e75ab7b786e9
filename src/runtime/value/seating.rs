//! A table and a seating as values.

use std::fmt;
use std::sync::{Arc, OnceLock};

use compact_str::CompactString;

use super::fields::{kept, names, none_found};
use super::{Object, Value};
use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::base::wording::{as_place, counted};
use crate::model::seating::{Layout, Refusal, Seating, Table};

pub(crate) const SEATING_FIELDS: [&str; 2] = ["found", "people"];

/// The answer to `solve menage`, or one item of a `list` or `sample`.
#[derive(Debug)]
pub(crate) struct SeatingValue {
    pub table: Arc<Table>,
    pub layout: Layout,
    pub outcome: Result<Seating, Box<Refusal>>,
    /// `.people`, kept once made.
    people: OnceLock<Value>,
}

impl SeatingValue {
    /// Everybody in order; nobody if there is no seating.
    pub fn names(&self) -> impl Iterator<Item = CompactString> {
        self.outcome.iter().flatten().map(|&person| self.table.name(person))
    }

    pub(super) fn is_same_as(&self, other: &SeatingValue) -> bool {
        self.outcome.is_ok() == other.outcome.is_ok() && self.names().eq(other.names())
    }
}

impl Object for SeatingValue {
    fn type_name(&self) -> &'static str {
        "seating"
    }

    /// The names with spaces between, so one that is not a word is in quotes.
    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.outcome {
            Err(_) => return f.write_str("no seating"),
            Ok(people) if people.is_empty() => return f.write_str("nobody"),
            Ok(_) => {}
        }
        for (chair, name) in self.names().enumerate() {
            write!(f, "{}{}", if chair > 0 { " " } else { "" }, as_place(&name))?;
        }
        Ok(())
    }

    fn weight(&self) -> usize {
        self.table.couples
    }

    fn field_names(&self) -> &'static [&'static str] {
        &SEATING_FIELDS
    }

    fn field(&self, name: &str, budget: &Budget) -> Result<Value, Diagnostic> {
        match &self.outcome {
            _ if name == "found" => Ok(Value::Boolean(self.outcome.is_ok())),
            Ok(people) => kept(&self.people, || names(people.len(), self.names(), budget)),
            Err(_) => Err(none_found("seating", name)),
        }
    }

    fn is_drawable(&self) -> bool {
        true
    }
}

impl fmt::Display for SeatingValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write(f)
    }
}

impl Object for Table {
    fn type_name(&self) -> &'static str {
        "table"
    }

    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a table of {}", counted(self.couples, "couple"))
    }

    fn weight(&self) -> usize {
        self.names.len()
    }
}

impl Value {
    pub fn seating(table: Arc<Table>, layout: Layout, outcome: Result<Seating, Refusal>) -> Value {
        let outcome = outcome.map_err(Box::new);
        Value::Seating(Arc::new(SeatingValue { table, layout, outcome, people: OnceLock::new() }))
    }
}
