//! The rules of scope.
//!
//! - `let`, `maze` and `table` change a name that is visible, and otherwise declare it until the end of the block.
//! - `for`, `start` and a parameter always declare a new one.
//! - A call looks past a variable, and past that to the built-in functions.

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::visible::Visible;
use super::{Importer, Kind, Meaning, Mention, Origin, Resolution, RoutineId, Symbol, SymbolId, Usage, unknown};
use crate::base::source::Span;
use crate::runtime::scope::Scope;
use crate::runtime::value::Value;
use crate::runtime::{functions, with_stack};
use crate::syntax::ast::{
    Argument, Broken, Declaration, Definition, Expr, ExprKind, Name, Pattern, Place, PlaceKind, Question, Stage,
    Statement, StatementKind,
};
use crate::syntax::visit::Visitor;

pub(super) struct Resolver<'r, 'i> {
    found: Resolution,
    scope: &'r Scope,
    /// The symbols made so far for what is in the scope, by name and by whether they are callable.
    from_scope: FxHashMap<(CompactString, bool), SymbolId>,
    importer: Option<Importer<'i>>,
    /// What each imported script declares, by its first statement. One that is still being read declares nothing.
    imported: FxHashMap<Span, Vec<SymbolId>>,
    blocks: usize,
    /// Those that have been entered, innermost last.
    routines: Vec<Span>,
}

impl<'r, 'i> Resolver<'r, 'i> {
    pub fn new(scope: &'r Scope, importer: Option<Importer<'i>>) -> Self {
        Resolver {
            found: Resolution { lacks_a_name: scope.lacks_a_name, ..Resolution::default() },
            scope,
            from_scope: FxHashMap::default(),
            importer,
            imported: FxHashMap::default(),
            blocks: 0,
            routines: Vec::new(),
        }
    }

    pub fn resolve(mut self, statements: &[Statement]) -> Resolution {
        self.statements(statements);
        if !self.found.viewpoints.is_empty() {
            self.take_default_mazes();
        }
        self.found
    }

    /// Makes a symbol for each maze in the scope that may be the default: the latest that the statement leaves alone,
    /// and all after it.
    fn take_default_mazes(&mut self) {
        for name in self.scope.maze_names() {
            let is_mentioned = self.found.symbols.iter().any(|symbol| symbol.name == name);
            self.in_scope(name, false);
            if !is_mentioned {
                break;
            }
        }
    }

    fn new_symbol(&mut self, name: &str, kind: Kind, origin: Origin) -> SymbolId {
        self.found.symbols.push(Symbol {
            name: name.into(),
            kind,
            parameters: Vec::new(),
            origin,
            has_rank: false,
            is_reassigned: false,
            is_unsteady: false,
            blocks: self.blocks,
            routines: self.routines.len(),
        });
        self.found.symbols.len() - 1
    }

    fn in_scope(&mut self, name: &str, is_callable: bool) -> Option<SymbolId> {
        let binding = self.scope.binding(name, is_callable)?;
        let key = (name.into(), is_callable);
        if let Some(&known) = self.from_scope.get(&key) {
            return Some(known);
        }
        let id = self.new_symbol(name, binding.kind, Origin::Scope(binding.clone()));
        let symbol = &mut self.found.symbols[id];
        symbol.blocks = 0;
        symbol.routines = 0;
        symbol.has_rank = binding.rank.is_some();
        if let Value::Function(closure) = &binding.value {
            symbol.parameters = closure.routine.heading.parameters.clone();
        }
        self.from_scope.insert(key, id);
        self.found.outer.push(id);
        Some(id)
    }

    /// What a name stands for where it is not called. That may be a function, which is then a mistake.
    fn find(&mut self, name: &str) -> Option<SymbolId> {
        self.find_nearest(name).or_else(|| self.find_callable(name))
    }

    /// As `find`, but it takes a function only if that hides a value.
    fn find_nearest(&mut self, name: &str) -> Option<SymbolId> {
        let local = self.found.visible.called(name).find(|&(_, hides_values)| hides_values);
        local.map(|(symbol, _)| symbol).or_else(|| self.in_scope(name, false))
    }

    fn find_value(&mut self, name: &str) -> Option<SymbolId> {
        self.find(name).filter(|&symbol| !self.kind(symbol).is_callable())
    }

    fn find_callable(&mut self, name: &str) -> Option<SymbolId> {
        let local = self.found.visible.called(name).find(|&(symbol, _)| self.kind(symbol).is_callable());
        local.map(|(symbol, _)| symbol).or_else(|| self.in_scope(name, true))
    }

    fn kind(&self, symbol: SymbolId) -> Kind {
        self.found.symbols[symbol].kind
    }

    /// The names that a slip is looked for among: the latest, so that a long script's mistakes cost little each.
    fn recent_names(&self) -> Vec<&str> {
        const MOST: usize = 2000;
        let local = self.found.visible.seen_from(self.found.visible.viewpoint());
        let local = local.map(|(symbol, _)| self.found.symbols[symbol].name.as_str());
        let mut names = Vec::from_iter(local.chain(self.scope.names().rev()).take(MOST));
        names.reverse();
        names
    }

    fn note(&mut self, span: Span, meaning: Meaning, usage: Usage) {
        if let Meaning::Symbol(symbol) = meaning {
            self.found.mentions.push(Mention { span, symbol, usage });
        }
        self.found.meanings.insert(span.start, meaning);
    }

    fn note_viewpoint(&mut self, span: Span) {
        self.found.viewpoints.insert(span, self.found.visible.viewpoint());
    }

    fn value_meant(&mut self, name: &str, is_subject: bool) -> Meaning {
        match self.find(name) {
            Some(symbol) if self.kind(symbol).is_callable() => {
                Meaning::Wrong(unknown::callable_as_value(&self.found.symbols[symbol]))
            }
            Some(symbol) => Meaning::Symbol(symbol),
            None if self.found.lacks_a_name => Meaning::Unknown,
            None => Meaning::Wrong(unknown::no_value(name, &self.recent_names(), is_subject)),
        }
    }

    fn callable_meant(&mut self, name: &str) -> Meaning {
        let value = self.find_value(name);
        if value.is_some_and(|symbol| self.kind(symbol) == Kind::Unknown) {
            return Meaning::Unknown;
        }
        if let Some(symbol) = self.find_callable(name) {
            return Meaning::Symbol(symbol);
        }
        match (functions::named(name), value) {
            (Some(function), _) => Meaning::BuiltIn(function),
            (None, Some(_)) => Meaning::Wrong(unknown::value_as_callable(name)),
            (None, None) if self.found.lacks_a_name => Meaning::Unknown,
            (None, None) => Meaning::Wrong(unknown::no_callable(name, &self.recent_names())),
        }
    }

    fn declare(&mut self, name: &Name, kind: Kind, usage: Usage) -> SymbolId {
        let symbol = self.new_symbol(&name.text, kind, Origin::Declared(name.span));
        self.found.visible.add(&name.text, symbol, true);
        self.note(name.span, Meaning::Symbol(symbol), usage);
        symbol
    }

    fn declare_all<'n>(&mut self, names: impl IntoIterator<Item = &'n Name>, kind: Kind) {
        for name in names {
            self.declare(name, kind, Usage::Declared);
        }
    }

    fn mark_changed(&mut self, id: SymbolId) {
        let symbol = &mut self.found.symbols[id];
        symbol.is_reassigned = true;
        symbol.is_unsteady |= symbol.blocks < self.blocks;
        let is_from_scope = matches!(symbol.origin, Origin::Scope(_));
        if is_from_scope || symbol.routines < self.routines.len() {
            let routine: RoutineId = self.routines.last().copied();
            self.found.changed.entry(routine).or_default().insert(id);
        }
    }

    /// Changes the name if it is visible, and otherwise declares it.
    fn assign(&mut self, name: &Name, kind: Kind, usage: Usage) -> SymbolId {
        let Some(id) = self.find_value(&name.text) else { return self.declare(name, kind, usage) };
        self.mark_changed(id);
        self.note(name.span, Meaning::Symbol(id), usage);
        let symbol = &mut self.found.symbols[id];
        // A declared maze that is given another maze stays a declared maze.
        if kind != Kind::Variable || !matches!(symbol.kind, Kind::Maze | Kind::Parameter) {
            symbol.kind = kind;
        }
        id
    }

    fn assign_maze(&mut self, name: &Name, kind: Kind) {
        let symbol = self.assign(name, kind, Usage::Declared);
        self.found.symbols[symbol].has_rank = true;
        self.found.visible.add(&name.text, symbol, true);
    }

    /// Changes the function or family of that name if one is visible, unless it is the one being declared around this.
    fn callable_symbol(&mut self, name: &Name, kind: Kind, parameters: &[Name]) -> SymbolId {
        let running = self.routines.last().and_then(|&routine| self.found.symbol_at(routine));
        let id = match self.find_callable(&name.text).filter(|&old| Some(old) != running) {
            Some(old) => {
                self.mark_changed(old);
                old
            }
            None => self.new_symbol(&name.text, kind, Origin::Declared(name.span)),
        };
        let symbol = &mut self.found.symbols[id];
        if symbol.routines == self.routines.len() {
            symbol.kind = kind;
            symbol.parameters = parameters.iter().map(|parameter| parameter.text.clone()).collect();
        }
        self.note(name.span, Meaning::Symbol(id), Usage::Declared);
        id
    }

    /// The names declared in `work` end with it.
    fn in_block(&mut self, work: impl FnOnce(&mut Self)) {
        let before = self.found.visible.viewpoint();
        self.blocks += 1;
        with_stack(|| work(self));
        self.blocks -= 1;
        self.found.visible.go_back_to(before);
    }

    fn in_routine(&mut self, routine: Span, work: impl FnOnce(&mut Self)) {
        self.routines.push(routine);
        self.in_block(work);
        self.routines.pop();
    }

    fn function(&mut self, Definition { name, parameters, body }: &Definition) {
        let symbol = self.callable_symbol(name, Kind::Function, parameters);
        self.in_routine(name.span, |this| {
            this.found.visible.add(&name.text, symbol, false);
            this.declare_all(parameters, Kind::Parameter);
            this.statements(body);
        });
        self.found.visible.add(&name.text, symbol, true);
    }

    /// `kind` is that of its name, unless it is a family.
    fn declaration(&mut self, declaration: &Declaration, kind: Kind) {
        let Declaration { name, parameters, base, is_puzzle, body, .. } = declaration;
        let contents = |this: &mut Self| {
            this.declare_all(parameters.iter().flatten(), Kind::Parameter);
            this.expressions(base);
            let Some(puzzle) = declaration.parts() else { return this.statements(body) };
            this.statements(puzzle.before);
            for variable in puzzle.variables {
                this.expression(&variable.value);
                this.declare(&variable.name, Kind::Variable, Usage::Declared);
            }
            this.in_routine(puzzle.start, |this| this.statements(puzzle.rules));
        };
        if *is_puzzle || parameters.is_some() {
            self.in_routine(name.span, contents);
        } else {
            self.in_block(contents);
        }
        match parameters {
            Some(parameters) => {
                let symbol = self.callable_symbol(name, Kind::Family, parameters);
                self.found.visible.add(&name.text, symbol, true);
            }
            None if kind == Kind::Maze => self.assign_maze(name, kind),
            None => {
                self.assign(name, kind, Usage::Declared);
            }
        }
    }

    /// Takes whatever a broken statement may have declared as unknown, so that using it is no further error.
    fn broken(&mut self, broken: &Broken, span: Span) {
        self.found.lacks_a_name |= broken.lacks_name;
        for name in &broken.perhaps_declared {
            if self.find(name).is_none() {
                let symbol = self.new_symbol(name, Kind::Unknown, Origin::Declared(span));
                self.found.visible.add(name, symbol, true);
            }
        }
        if let Some(name) = &broken.declared {
            self.assign_maze(name, Kind::Unknown);
            // The name has no place of its own.
            self.found.mentions.pop();
        }
    }

    /// An import that is reached in a block may give any name a new value, and any a rank.
    fn import_when_reached(&mut self, span: Span) {
        for name in self.scope.names() {
            self.in_scope(name, false);
            self.in_scope(name, true);
        }
        self.note_viewpoint(span);
        for symbol in Vec::from_iter(self.found.visible_from(span)) {
            self.mark_changed(symbol);
            self.found.symbols[symbol].has_rank = !self.kind(symbol).is_callable();
        }
    }

    fn import_now(&mut self, script: &[Statement]) {
        let Some(first) = script.first() else { return };
        if !self.imported.contains_key(&first.span) {
            self.imported.insert(first.span, Vec::new());
            let importer: Visible = self.found.visible.hide_all();
            with_stack(|| self.statements(script));
            self.imported.insert(first.span, self.found.declared().collect());
            self.found.visible.show_only(importer);
        }
        for &symbol in &self.imported[&first.span] {
            self.found.visible.add(&self.found.symbols[symbol].name, symbol, true);
        }
    }

    fn key(&mut self, argument: &Argument) {
        let ExprKind::Name(name) = &argument.value.kind else {
            let error = unknown::no_key("`by:` takes just the name of a function".into());
            return self.note(argument.value.span, Meaning::Wrong(error), Usage::Read);
        };
        let not_of_one = |usage| unknown::no_key(format!("`by:` needs a function of one argument, not `{usage}`"));
        let meaning = match self.callable_meant(&name.text) {
            Meaning::BuiltIn(function) if !function.arguments().contains(&1) => {
                Meaning::Wrong(not_of_one(function.usage()))
            }
            Meaning::Symbol(id) if self.found.symbols[id].is_known_not_to_take(1) => {
                Meaning::Wrong(not_of_one(self.found.symbols[id].usage()))
            }
            meaning => meaning,
        };
        self.note(name.span, meaning, Usage::Read);
    }

    fn question(&mut self, question: &Question, span: Span) {
        question.visit_parts(self);
        match &question.subject {
            Some(Expr { kind: ExprKind::Name(name), .. }) if self.find(&name.text).is_none() => {
                let meaning = self.value_meant(&name.text, true);
                self.note(name.span, meaning, Usage::Read);
            }
            Some(_) => {}
            None => self.note_viewpoint(span),
        }
        if let Some((word, span)) = question.word_like_a_maze()
            && let Some(symbol) = self.find_value(word)
        {
            let meaning = match self.kind(symbol) {
                Kind::Maze => Meaning::Wrong(unknown::keyword_or_maze(word, span)),
                _ => Meaning::Symbol(symbol),
            };
            // It is no mention, since renaming the variable must leave the keyword alone.
            self.found.meanings.insert(span.start, meaning);
        }
    }
}

impl Symbol {
    /// Whether an earlier statement has left it with no known value.
    pub fn is_unknown(&self) -> bool {
        matches!(&self.origin, Origin::Scope(binding) if matches!(binding.value, Value::Unknown))
    }

    fn is_known_not_to_take(&self, arguments: usize) -> bool {
        !self.is_unknown() && !self.is_reassigned && self.parameters.len() != arguments
    }
}

impl<'a> Visitor<'a> for Resolver<'_, '_> {
    fn statements(&mut self, statements: &'a [Statement]) {
        for statement in statements {
            if matches!(statement.kind, StatementKind::Import(_)) && self.blocks > 0 && self.importer.is_none() {
                return self.import_when_reached(statement.span);
            }
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &'a Statement) {
        match &statement.kind {
            StatementKind::Let(assignment) => {
                self.expression(&assignment.value);
                for name in assignment.pattern.names() {
                    self.assign(name, Kind::Variable, Usage::Assigned);
                }
            }
            StatementKind::Change(change) => {
                statement.visit_parts(self);
                let meaning = self.value_meant(&change.variable.text, false);
                if let Meaning::Symbol(symbol) = meaning {
                    self.mark_changed(symbol);
                }
                self.note(change.variable.span, meaning, Usage::Changed);
            }
            StatementKind::Function(definition) => self.function(definition),
            StatementKind::For(each) => {
                self.expression(&each.items);
                self.in_block(|this| {
                    this.declare_all(each.pattern.names(), Kind::Variable);
                    this.statements(&each.block);
                });
            }
            StatementKind::While(each) => {
                self.expression(&each.condition);
                self.in_block(|this| this.statements(&each.block));
            }
            StatementKind::If(branches) => {
                for branch in branches {
                    self.expressions(&branch.condition);
                    self.in_block(|this| this.statements(&branch.block));
                }
            }
            StatementKind::Move(_) | StatementKind::Promise(_) => {
                statement.visit_parts(self);
                for change in statement.kind.changes() {
                    let meaning = self.find_value(&change.variable.text).map_or(Meaning::Unknown, Meaning::Symbol);
                    self.note(change.variable.span, meaning, Usage::Changed);
                }
            }
            StatementKind::Declare(declaration) => self.declaration(declaration, Kind::Maze),
            StatementKind::Party(declaration) => self.declaration(declaration, Kind::Table),
            StatementKind::Table(table) => {
                self.in_block(|this| this.statements(&table.body));
                self.assign(&table.name, Kind::Table, Usage::Declared);
            }
            StatementKind::Import(path) => {
                self.expression(path);
                if let Some(script) = self.importer.as_mut().and_then(|importer| importer(path)) {
                    self.import_now(&script);
                }
            }
            StatementKind::Broken(broken) => self.broken(broken, statement.span),
            _ => statement.visit_parts(self),
        }
    }

    fn expression(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Name(name) => {
                let meaning = self.value_meant(&name.text, false);
                self.note(name.span, meaning, Usage::Read);
            }
            ExprKind::Call { name, arguments } => {
                let meaning = self.callable_meant(&name.text);
                self.note(name.span, meaning, Usage::Read);
                for argument in arguments {
                    if functions::is_key(argument) { self.key(argument) } else { self.expression(&argument.value) }
                }
            }
            ExprKind::Comprehension(list) => self.in_block(|this| {
                for stage in &list.stages {
                    let (Stage::For { items: part, .. } | Stage::If(part)) = stage;
                    this.expression(part);
                    if let Stage::For { pattern, .. } = stage {
                        this.declare_all(Pattern::names(pattern), Kind::Variable);
                    }
                }
                this.expression(&list.item);
            }),
            ExprKind::Question(question) => self.question(question, expr.span),
            ExprKind::Survey { maze: None, .. } => self.note_viewpoint(expr.span),
            _ => with_stack(|| expr.visit_parts(self)),
        }
    }

    fn place(&mut self, place: &'a Place) {
        let PlaceKind::Bare(word) = &place.kind else { return place.visit_parts(self) };
        if self.find_nearest(word).is_some_and(|symbol| matches!(self.kind(symbol), Kind::Variable | Kind::Parameter)) {
            self.found.variables_as_places.insert(place.span);
        }
    }
}
