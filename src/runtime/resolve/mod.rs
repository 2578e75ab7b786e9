//! What each name in a script stands for. The compiler, the lints and the editor all go by this one pass.

mod resolver;
pub(super) mod unknown;
mod visible;

use std::sync::Arc;

use compact_str::CompactString;
use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::functions::Function;
use super::scope::{Binding, Scope};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::syntax::ast::{Expr, Statement};
use resolver::Resolver;
use visible::{Viewpoint, Visible};

pub(crate) type SymbolId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Variable,
    Parameter,
    /// Or a puzzle.
    Maze,
    /// Or a party.
    Table,
    Function,
    Family,
    /// At the prompt, the last value shown.
    LastValue,
    /// A statement that did not parse may have declared it as any of these.
    Unknown,
}

impl Kind {
    pub fn is_callable(self) -> bool {
        matches!(self, Kind::Function | Kind::Family)
    }
}

/// A variable, maze, table, function or family.
pub(crate) struct Symbol {
    pub name: CompactString,
    pub kind: Kind,
    /// Of a function or a family.
    pub parameters: Vec<CompactString>,
    pub(super) origin: Origin,
    /// Whether it may be a declared maze at some time.
    pub has_rank: bool,
    pub(super) is_reassigned: bool,
    /// Whether it is given a value in a block that may not run, or may run again. A preview cannot know what it holds.
    pub(super) is_unsteady: bool,
    /// How many blocks, and how many routines, its declaration is inside.
    blocks: usize,
    routines: usize,
}

pub(super) enum Origin {
    Declared(Span),
    /// An earlier statement has declared it.
    Scope(Binding),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Usage {
    Read,
    /// By `let`, which a lint expects to be followed by a use.
    Assigned,
    /// In any other way.
    Declared,
    /// A part of it, by `let xs[i] = …`; or by a move.
    Changed,
}

#[derive(Clone, Copy)]
pub(crate) struct Mention {
    pub span: Span,
    pub symbol: SymbolId,
    pub usage: Usage,
}

pub(crate) enum Meaning {
    Symbol(SymbolId),
    BuiltIn(&'static Function),
    Wrong(Diagnostic),
    /// A statement that did not parse may have declared it.
    Unknown,
}

/// Gives the statements of the script that an `import` names, if it can be read. For one script it gives the same
/// ones each time.
pub(crate) type Importer<'a> = &'a mut dyn FnMut(&Expr) -> Option<Arc<Vec<Statement>>>;

/// Code with registers of its own: a function, a family, a puzzle or its rules, each by the span of its name or of its
/// `start`; or with `None`, the statement itself.
pub(super) type RoutineId = Option<Span>;

#[derive(Default)]
pub(crate) struct Resolution {
    pub symbols: Vec<Symbol>,
    /// In the order in which the script would come to them.
    pub mentions: Vec<Mention>,
    /// Of each name as it is written, by where it starts.
    meanings: FxHashMap<u32, Meaning>,
    /// Where a place is written as the bare name of a variable.
    variables_as_places: FxHashSet<Span>,
    /// The symbols from outside a routine that it gives a value to.
    changed: FxHashMap<RoutineId, IndexSet<SymbolId>>,
    visible: Visible,
    /// What can be seen from each question about the default maze, and from each `import` in a block.
    viewpoints: FxHashMap<Span, Viewpoint>,
    /// Those that come from the scope.
    outer: Vec<SymbolId>,
    pub(super) lacks_a_name: bool,
}

impl Resolution {
    /// For running: one statement, which sees what is in the scope. What follows an `import` in a block is left out,
    /// since its names are known only when it is reached.
    pub(super) fn of_statement(statement: &Statement, scope: &Scope) -> Resolution {
        Resolver::new(scope, None).resolve(std::slice::from_ref(statement))
    }

    /// For reading: a whole script, with those that it imports.
    pub fn of_script(script: &[Statement], importer: Importer) -> Resolution {
        Resolver::new(&Scope::default(), Some(importer)).resolve(script)
    }

    pub fn meaning(&self, name: Span) -> &Meaning {
        self.meanings.get(&name.start).unwrap_or(&Meaning::Unknown)
    }

    pub fn symbol_at(&self, name: Span) -> Option<SymbolId> {
        if let Meaning::Symbol(symbol) = self.meaning(name) { Some(*symbol) } else { None }
    }

    pub(super) fn is_variable(&self, place: Span) -> bool {
        !self.variables_as_places.is_empty() && self.variables_as_places.contains(&place)
    }

    pub(super) fn changed_in(&self, routine: RoutineId) -> impl Iterator<Item = SymbolId> {
        self.changed.get(&routine).into_iter().flatten().copied()
    }

    /// What is declared outside any block, in order.
    pub fn declared(&self) -> impl Iterator<Item = SymbolId> {
        self.visible.in_order()
    }

    /// What can be seen from a question about the default maze, or from an `import` in a block. The latest comes first.
    pub fn visible_from(&self, span: Span) -> impl Iterator<Item = SymbolId> {
        let viewpoint = self.viewpoints.get(&span).copied().unwrap_or_default();
        let local = self.visible.seen_from(viewpoint);
        let outer = self.outer.iter().map(|&symbol| (symbol, !self.symbols[symbol].kind.is_callable()));
        let mut values_hidden = FxHashSet::default();
        let mut callables_hidden = FxHashSet::default();
        local.chain(outer).filter_map(move |(symbol, hides_values)| {
            let Symbol { name, kind, .. } = &self.symbols[symbol];
            let is_first_value = hides_values && values_hidden.insert(name);
            let is_seen = if kind.is_callable() { callables_hidden.insert(name) } else { is_first_value };
            is_seen.then_some(symbol)
        })
    }
}
