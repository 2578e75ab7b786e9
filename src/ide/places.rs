//! Which places in a script are the same: those with one name in one maze, or in its copies.

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::symbols::{Kind, Mention, Symbol};
use crate::base::budget::Budget;
use crate::base::source::{Span, normalised};
use crate::runtime::functions::Takes;
use crate::runtime::resolve::{Meaning, Resolution, SymbolId};
use crate::syntax::ast::{Argument, Block, Declaration, Edit, Expr, ExprKind, Name, Pattern, Place, PlaceKind};
use crate::syntax::ast::{Statement, StatementKind};
use crate::syntax::visit::Visitor;

/// Adds a symbol for each place, and for each set of places that mazes share. Gives the mentions of the places.
pub(super) fn find(
    script: &[Statement],
    names: &Resolution,
    imports: &FxHashMap<Span, Block>,
    symbols: &mut Vec<Symbol>,
    budget: &Budget,
) -> Vec<Mention> {
    let mut finder = Finder {
        names,
        imports,
        budget,
        symbols,
        mentions: Vec::new(),
        places: FxHashMap::default(),
        held: FxHashMap::default(),
        imported: FxHashSet::default(),
        subject: None,
        is_writing: false,
    };
    finder.statements(script);
    finder.mentions
}

#[derive(Clone, Copy)]
struct Subject {
    /// The symbol of the maze that holds the places.
    home: SymbolId,
    /// The declaration of the copy that is meant.
    copy: Span,
}

struct Finder<'a> {
    names: &'a Resolution,
    imports: &'a FxHashMap<Span, Block>,
    budget: &'a Budget,
    symbols: &'a mut Vec<Symbol>,
    mentions: Vec<Mention>,
    places: FxHashMap<(SymbolId, CompactString), SymbolId>,
    /// The maze that each name was last given.
    held: FxHashMap<SymbolId, Subject>,
    /// The first statement of each script that has been gone through.
    imported: FxHashSet<Span>,
    /// The maze whose body or question is being read, and whether the places met now are written into it.
    subject: Option<Subject>,
    is_writing: bool,
}

impl Finder<'_> {
    fn symbol(&mut self, name: &str, kind: Kind, home: Option<SymbolId>) -> SymbolId {
        self.symbols.push(Symbol { name: name.into(), kind, home, parameters: None, is_from_elsewhere: false });
        self.symbols.len() - 1
    }

    fn about(&mut self, subject: Option<Subject>, is_writing: bool, work: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.subject, subject);
        let was_writing = std::mem::replace(&mut self.is_writing, is_writing);
        work(self);
        self.subject = outer;
        self.is_writing = was_writing;
    }

    fn give(&mut self, name: &Name, home: SymbolId) {
        if let Some(symbol) = self.names.symbol_at(name.span) {
            self.symbols[symbol].home = Some(home);
            self.held.insert(symbol, Subject { home, copy: name.span });
        }
    }

    /// The maze whose places an expression has, if that can be told.
    fn subject_of(&self, expr: &Expr) -> Option<Subject> {
        match &expr.kind {
            ExprKind::Name(name) | ExprKind::Call { name, .. }
                if let Some(symbol) = self.names.symbol_at(name.span) =>
            {
                self.held.get(&symbol).copied()
            }
            ExprKind::Call { name, arguments } if ["carve", "styled"].contains(&name.text.as_str()) => {
                self.subject_of(&arguments.first()?.value)
            }
            ExprKind::Survey { maze, .. } => self.subject_or_default(maze.as_deref(), expr.span),
            _ => None,
        }
    }

    fn subject_or_default(&self, written: Option<&Expr>, question: Span) -> Option<Subject> {
        if let Some(expr) = written {
            return self.subject_of(expr);
        }
        let default = self.names.visible_from(question).find(|&symbol| self.names.symbols[symbol].has_rank)?;
        self.held.get(&default).copied()
    }

    fn place_named(&mut self, name: &str, span: Span, is_text: bool) {
        let Some(Subject { home, copy }) = self.subject else { return };
        let key = (home, normalised(name));
        let symbol = self.places.get(&key).copied().unwrap_or_else(|| self.symbol(&key.1, Kind::Place, Some(home)));
        self.places.insert(key, symbol);
        self.mentions.push(Mention { span, symbol, declares: self.is_writing, maze: Some(copy), is_text });
    }

    fn body(&mut self, name: &Name, home: SymbolId, body: &[Statement]) {
        self.about(Some(Subject { home, copy: name.span }), true, |this| this.statements(body));
        self.give(name, home);
    }

    fn maze(&mut self, Declaration { name, base, is_puzzle, body, .. }: &Declaration) {
        self.expressions(base);
        let copied = base.as_ref().filter(|_| !is_puzzle).and_then(|base| self.subject_of(base));
        let home = copied.map_or_else(|| self.symbol(&name.text, Kind::Maze, None), |copied| copied.home);
        let is_of_cells = |base: &Expr| match &base.kind {
            ExprKind::Call { name, .. } => {
                name.text != "load" && matches!(self.names.meaning(name.span), Meaning::BuiltIn(it) if it.gives_maze)
            }
            _ => false,
        };
        let is_from_elsewhere = copied.is_none() && base.as_ref().is_some_and(|base| !is_of_cells(base));
        self.symbols[home].is_from_elsewhere |= is_from_elsewhere;
        self.body(name, home, body);
    }

    /// A text that a built-in function takes for a place.
    fn place_in_call(&mut self, name: &Name, arguments: &[Argument]) {
        if matches!(self.names.meaning(name.span), Meaning::BuiltIn(function) if function.name == "uses") {
            for value in arguments.iter().map(|argument| &argument.value) {
                let Some(text) = value.as_plain_text() else { continue };
                self.about(self.subject, false, |this| this.place_named(text, value.span, true));
            }
        }
        if let Meaning::BuiltIn(function) = self.names.meaning(name.span)
            && let [maze, place] = arguments
            && function.parameter(1, None).is_some_and(|parameter| matches!(parameter.takes, Takes::Place))
            && let Some(text) = place.value.as_plain_text()
        {
            self.about(self.subject_of(&maze.value), false, |this| this.place_named(text, place.value.span, true));
        }
    }
}

impl<'s> Visitor<'s> for Finder<'_> {
    fn statement(&mut self, statement: &'s Statement) {
        match &statement.kind {
            _ if self.budget.poll().is_err() => {}
            StatementKind::Let(assignment) => {
                self.expression(&assignment.value);
                if let (Pattern::Name(name), Some(subject)) = (&assignment.pattern, self.subject_of(&assignment.value))
                {
                    self.give(name, subject.home);
                }
            }
            StatementKind::Declare(declaration) => self.maze(declaration),
            StatementKind::Party(party) => {
                let copied = party.base.as_ref().and_then(|base| self.subject_of(base));
                let home = copied.map_or_else(|| self.symbol(&party.name.text, Kind::Maze, None), |base| base.home);
                self.expressions(&party.base);
                self.body(&party.name, home, &party.body);
            }
            StatementKind::Table(table) => {
                let home = self.symbol(&table.name.text, Kind::Maze, None);
                self.body(&table.name, home, &table.body);
            }
            StatementKind::Import(path) => {
                let imports = self.imports;
                if let Some(script) = imports.get(&path.span)
                    && script.first().is_some_and(|first| self.imported.insert(first.span))
                {
                    stacker::maybe_grow(4 << 20, 8 << 20, || self.statements(script));
                }
            }
            StatementKind::Edit(edit) => match &**edit {
                Edit::Places(_) | Edit::Position { .. } => edit.visit_parts(self),
                Edit::Label { label, places } => {
                    self.place(label);
                    self.about(self.subject, false, |this| this.places(places));
                }
                _ => self.about(self.subject, false, |this| edit.visit_parts(this)),
            },
            StatementKind::Ask(_) => self.about(self.subject, false, |this| statement.visit_parts(this)),
            _ => statement.visit_parts(self),
        }
    }

    fn expression(&mut self, expr: &'s Expr) {
        match &expr.kind {
            ExprKind::Call { name, arguments } => {
                expr.visit_parts(self);
                self.place_in_call(name, arguments);
            }
            ExprKind::Question(question) => {
                let subject = self.subject_or_default(question.subject.as_ref(), expr.span);
                self.about(subject, false, |this| expr.visit_parts(this));
            }
            _ => expr.visit_parts(self),
        }
    }

    fn place(&mut self, place: &'s Place) {
        match &place.kind {
            PlaceKind::Bare(word) => self.place_named(word, place.span, false),
            PlaceKind::Quoted(text) if let Some(name) = text.as_plain_text() => {
                self.place_named(name, place.span, false)
            }
            _ => place.visit_parts(self),
        }
    }
}
