//! The names that are visible, and their values.

use super::calls::{Callee, Function};
use std::sync::Arc;

use compact_str::{CompactString, format_compact};
use rustc_hash::FxHashMap;

use crate::model::maze::NameMap;
use crate::runtime::value::Value;
use crate::syntax::ast::Declaration;

/// The name of the last value at the prompt, unless the user has declared it.
pub(crate) const LAST_VALUE: &str = "it";

#[derive(Clone)]
pub(super) enum Binding {
    /// Of `let`, `for` or a parameter. In a rehearsal its value may be unknown.
    Variable(Option<Value>),
    /// The higher `turn`, the later it was declared.
    Maze {
        value: Option<Value>,
        turn: u64,
    },
    Family(Arc<Family>),
    Function(Arc<Function>),
    Table(Option<Value>),
    /// At the prompt, the last value shown.
    Last(Option<Value>),
    /// In a rehearsal: it could be any of these.
    Unknown {
        turn: u64,
    },
}

pub(super) struct Family {
    pub declaration: Arc<Declaration>,
    pub captured: Scope,
    /// How long a chain of families it begins.
    pub depth: usize,
    pub chain_depth: usize,
}

#[derive(Clone, Default)]
pub struct Scope {
    /// In the order declared, so that a block's own names are the last.
    bindings: NameMap<Binding>,
    turns: u64,
    /// In a rehearsal: a broken declaration may have been of any name.
    pub(super) lacks_a_name: bool,
    /// How many names there were at the last commit, and what those that have changed since were then.
    committed: usize,
    journal: FxHashMap<usize, Binding>,
}

/// What a loop's variable or a parameter has hidden.
pub(super) struct Hidden {
    names: usize,
    bindings: Vec<(usize, Binding)>,
}

impl Scope {
    pub(super) fn get(&self, name: &str) -> Option<&Binding> {
        self.bindings.get(name)
    }

    pub(super) fn is_variable(&self, name: &str) -> bool {
        matches!(self.get(name), Some(Binding::Variable(_)))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.bindings.keys().map(CompactString::as_str).filter(|name| !name.ends_with('('))
    }

    /// The names that a slip is looked for among: the latest, so that a long script's mistakes cost little each.
    pub(super) fn recent_names(&self) -> impl Iterator<Item = &str> {
        const MOST: usize = 2000;
        self.bindings[self.bindings.len().saturating_sub(MOST)..].keys().map(|name| name.trim_end_matches('('))
    }

    /// What `name(` stands for. It looks past a variable, which cannot be called.
    pub(super) fn callee(&self, name: &str) -> Option<Callee> {
        let declared = |key: &str| match self.get(key)? {
            Binding::Function(function) => Some(Callee::Function(function.clone())),
            Binding::Family(family) => Some(Callee::Family(family.clone())),
            _ => None,
        };
        declared(name)
            .or_else(|| declared(&callable(name)))
            .or_else(|| super::functions::named(name).map(Callee::BuiltIn))
    }

    pub(super) fn declare_callable(&mut self, name: &CompactString, binding: Binding) {
        self.set(&callable(name), binding.clone());
        self.set(name, binding);
    }

    /// Inside a function, its own name can be called, and is still any variable that it was.
    pub(super) fn see_itself(&mut self, name: &CompactString, function: Binding) {
        self.set(&callable(name), function.clone());
        self.bindings.entry(name.clone()).or_insert(function);
    }

    /// Takes in all that another scope declares.
    pub(super) fn absorb(&mut self, other: Scope) {
        self.lacks_a_name |= other.lacks_a_name;
        for (name, mut binding) in other.bindings {
            if let Binding::Maze { turn, .. } | Binding::Unknown { turn: turn @ 1.. } = &mut binding {
                *turn += self.turns;
            }
            self.set(&name, binding);
        }
        self.turns += other.turns;
    }

    /// Drops the value of a variable that is about to be given a new one, so that a list can be changed without a copy.
    pub(super) fn release(&mut self, name: &CompactString) {
        if self.is_variable(name) {
            self.set(name, Binding::Variable(None));
        }
    }

    /// `None` for a family or function too.
    pub(crate) fn value(&self, name: &str) -> Option<&Value> {
        match self.get(name)? {
            Binding::Variable(value) | Binding::Maze { value, .. } | Binding::Table(value) | Binding::Last(value) => {
                value.as_ref()
            }
            Binding::Family(_) | Binding::Function(_) | Binding::Unknown { .. } => None,
        }
    }

    /// A line about a name and what it stands for.
    pub(super) fn describe(&self, name: &str) -> Option<String> {
        Some(match self.get(name)? {
            Binding::Function(function) => format!("{}: a function", function.usage()),
            Binding::Family(family) => format!("{}: a family of mazes", family.usage()),
            _ => format!("{name}: {}", self.value(name)?.summary()),
        })
    }

    pub(crate) fn described(&self) -> impl Iterator<Item = String> {
        let mark = |name| if self.default_maze_name() == Some(name) { "  (questions are about this one)" } else { "" };
        self.names().filter_map(move |name| Some(self.describe(name)? + mark(name)))
    }

    pub(super) fn keep_as_last(&mut self, value: Option<Value>) {
        if matches!(self.get(LAST_VALUE), None | Some(Binding::Last(_))) {
            self.set(&LAST_VALUE.into(), Binding::Last(value));
        }
    }

    pub(crate) fn default_maze_name(&self) -> Option<&str> {
        self.default_maze().map(CompactString::as_str)
    }

    pub(super) fn next_turn(&mut self) -> u64 {
        self.turns += 1;
        self.turns
    }

    /// The name of the last maze declared that is still visible.
    pub(super) fn default_maze(&self) -> Option<&CompactString> {
        let turn = |binding: &Binding| {
            if let Binding::Maze { turn, .. } | Binding::Unknown { turn } = binding { Some(*turn) } else { None }
        };
        let mut latest_first = self.bindings.iter().rev().filter_map(|(name, binding)| Some((turn(binding)?, name)));
        let latest = latest_first.clone().find(|&(turn, _)| turn == self.turns);
        latest.or_else(|| latest_first.by_ref().max()).map(|(_, name)| name)
    }

    /// Updates a visible name, or else declares it.
    pub(super) fn set(&mut self, name: &CompactString, binding: Binding) {
        if let (index, Some(old)) = self.bindings.insert_full(name.clone(), binding)
            && index < self.committed
        {
            self.journal.entry(index).or_insert(old);
        }
    }

    /// As `let` does: a declared maze that is given another maze stays a declared maze.
    pub(crate) fn assign(&mut self, name: &CompactString, value: Option<Value>) {
        let binding = match (self.get(name), &value) {
            (Some(&Binding::Maze { turn, .. }), None | Some(Value::Maze(_) | Value::Puzzle(_))) => {
                Binding::Maze { value, turn }
            }
            _ => Binding::Variable(value),
        };
        self.set(name, binding);
    }

    pub(crate) fn declare_maze(&mut self, name: &CompactString, value: Option<Value>) {
        let turn = self.next_turn();
        self.set(name, Binding::Maze { value, turn });
    }

    /// Marks the start of a block, with any variables of its own.
    pub(super) fn enter(&mut self, variables: Variables) -> Hidden {
        let names = self.bindings.len();
        let hide = |(name, value): (&CompactString, _)| {
            let (index, old) = self.bindings.insert_full(name.clone(), Binding::Variable(value));
            let old = old?;
            if index < self.committed {
                self.journal.entry(index).or_insert_with(|| old.clone());
            }
            Some((index, old))
        };
        Hidden { names, bindings: variables.into_iter().filter_map(hide).collect() }
    }

    pub(super) fn leave(&mut self, hidden: Hidden) {
        while self.bindings.len() > hidden.names {
            self.bindings.pop();
        }
        for (index, binding) in hidden.bindings.into_iter().rev().filter(|&(index, _)| index < hidden.names) {
            self.bindings[index] = binding;
        }
    }

    /// A scope with only these names, and the default maze.
    pub(super) fn capture<'a>(&'a self, names: impl Iterator<Item = &'a CompactString>) -> Scope {
        let bindings = names
            .chain(self.default_maze())
            .flat_map(|name| [name.clone(), callable(name)])
            .filter_map(|name| Some((name.clone(), self.get(&name)?.clone())));
        Scope { bindings: bindings.collect(), turns: self.turns, lacks_a_name: self.lacks_a_name, ..Scope::default() }
    }

    pub(super) fn family_depth(&self) -> usize {
        self.bindings
            .values()
            .map(|binding| if let Binding::Family(family) = binding { family.depth } else { 0 })
            .max()
            .unwrap_or(0)
    }

    /// The longest chain of functions, families and puzzles here, each of which holds the one before.
    pub(super) fn chain_depth(&self) -> usize {
        let depth = |binding: &Binding| match binding {
            Binding::Function(function) => function.depth,
            Binding::Family(family) => family.chain_depth,
            Binding::Variable(Some(Value::Puzzle(puzzle)))
            | Binding::Maze { value: Some(Value::Puzzle(puzzle)), .. } => puzzle.depth,
            _ => 0,
        };
        self.bindings.values().map(depth).max().unwrap_or(0)
    }

    pub(super) fn commit(&mut self) {
        self.committed = self.bindings.len();
        self.journal.clear();
    }

    pub(super) fn roll_back(&mut self) {
        self.bindings.truncate(self.committed);
        self.journal.drain().for_each(|(index, binding)| self.bindings[index] = binding);
    }
}

/// Names, and the values that they are to have. In a rehearsal those may be unknown.
pub(super) type Variables<'a> = Vec<(&'a CompactString, Option<Value>)>;

/// A function or family is kept under this too, where no variable can hide it.
fn callable(name: &str) -> CompactString {
    format_compact!("{name}(")
}
