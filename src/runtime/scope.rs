//! What the statements of a script have declared so far.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicI64, Ordering};

use compact_str::CompactString;

use super::resolve::Kind;
use super::value::Value;
use crate::model::maze::NameMap;

/// The name of the last value at the prompt, unless the user has declared it.
pub(crate) const LAST_VALUE: &str = "it";

/// Each declaration of a maze gets a higher one than any before. The visible maze with the highest is the default.
pub(super) type Rank = i64;

pub(super) fn next_rank() -> Rank {
    static NEXT: AtomicI64 = AtomicI64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

#[derive(Clone)]
pub(super) struct Binding {
    pub value: Value,
    pub kind: Kind,
    /// Only a declared maze has one.
    pub rank: Option<Rank>,
}

/// A variable cannot be called, so it may have the name of a function that is still in use.
#[derive(Clone, Default)]
struct Meanings {
    value: Option<Binding>,
    callable: Option<Binding>,
}

#[derive(Clone, Default)]
pub struct Scope {
    /// In the order declared.
    names: NameMap<Meanings>,
    mazes: BTreeMap<Rank, CompactString>,
    /// In a rehearsal: a broken declaration may have been of any name.
    pub(super) lacks_a_name: bool,
}

impl Scope {
    pub(super) fn binding(&self, name: &str, is_callable: bool) -> Option<&Binding> {
        let meanings = self.names.get(name)?;
        if is_callable { meanings.callable.as_ref() } else { meanings.value.as_ref() }
    }

    /// `None` for a family or function too.
    pub(crate) fn value(&self, name: &str) -> Option<&Value> {
        Some(&self.binding(name, false)?.value).filter(|value| !matches!(value, Value::Unknown))
    }

    pub(crate) fn names(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.names.keys().map(CompactString::as_str)
    }

    /// The latest first.
    pub(super) fn maze_names(&self) -> impl Iterator<Item = &str> {
        self.mazes.values().rev().map(CompactString::as_str)
    }

    pub(crate) fn default_maze_name(&self) -> Option<&str> {
        self.maze_names().next()
    }

    /// A line about a name and what it stands for.
    pub(super) fn describe(&self, name: &str) -> Option<String> {
        let binding = self.binding(name, false).or_else(|| self.binding(name, true))?;
        match &binding.value {
            Value::Unknown => None,
            Value::Function(closure) if binding.kind == Kind::Family => {
                Some(format!("{}: a family of mazes", closure.routine.heading.usage()))
            }
            Value::Function(closure) => Some(format!("{}: a function", closure.routine.heading.usage())),
            value => Some(format!("{name}: {}", value.summary())),
        }
    }

    pub(crate) fn described(&self) -> impl Iterator<Item = String> {
        let mark = |name| if self.default_maze_name() == Some(name) { "  (questions are about this one)" } else { "" };
        self.names().filter_map(move |name| Some(self.describe(name)? + mark(name)))
    }

    pub(super) fn bind(&mut self, name: &CompactString, binding: Binding) {
        if binding.kind.is_callable() {
            self.names.entry(name.clone()).or_default().callable = Some(binding);
            return;
        }
        self.remove_value(name);
        if let Some(rank) = binding.rank {
            self.mazes.insert(rank, name.clone());
        }
        self.names.entry(name.clone()).or_default().value = Some(binding);
    }

    /// For a name that has been declared anew as a function or a family.
    pub(super) fn remove_value(&mut self, name: &str) {
        let old = self.names.get_mut(name).and_then(|meanings| meanings.value.take());
        if let Some(rank) = old.and_then(|old| old.rank) {
            self.mazes.remove(&rank);
        }
    }

    pub(crate) fn declare_variable(&mut self, name: &CompactString, value: Value) {
        self.bind(name, Binding { value, kind: Kind::Variable, rank: None });
    }

    pub(crate) fn declare_maze(&mut self, name: &CompactString, value: Value) {
        self.bind(name, Binding { value, kind: Kind::Maze, rank: Some(next_rank()) });
    }

    pub(super) fn keep_as_last(&mut self, value: Value) {
        let own = self.binding(LAST_VALUE, false).or_else(|| self.binding(LAST_VALUE, true));
        if own.is_none_or(|own| own.kind == Kind::LastValue) {
            self.bind(&LAST_VALUE.into(), Binding { value, kind: Kind::LastValue, rank: None });
        }
    }

    /// Takes in all that another scope declares.
    pub(super) fn absorb(&mut self, other: Scope) {
        self.lacks_a_name |= other.lacks_a_name;
        for (name, Meanings { value, callable }) in other.names {
            self.remove_value(&name);
            for binding in value.into_iter().chain(callable) {
                self.bind(&name, binding);
            }
        }
    }
}
