//! Whose field each `.name` in a script is, as far as that shows without running it.

use std::rc::Rc;

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::sort::{Field, Sort};
use crate::base::budget::Budget;
use crate::base::source::{Contents, Sources, Span};
use crate::runtime::resolve::{Meaning, Resolution, SymbolId};
use crate::runtime::value::plan::{PLAN_FIELDS, SEAT_FIELDS};
use crate::runtime::value::{MAZE_FIELDS, NETWORK_FIELDS, ROUTES_FIELDS, SEATING_FIELDS, WALK_FIELDS};
use crate::runtime::{ANALYSIS_FIELDS, Scope, library};
use crate::syntax::ast::{self, Block, Declaration, Expr, ExprKind, Name, Operand, Pattern, Question, Stage};
use crate::syntax::ast::{Statement, StatementKind, Survey, Topic, Verb};
use crate::syntax::tokens::{Token, TokenKind};
use crate::syntax::visit::Visitor;

/// A field's name, after a dot or in a record.
pub(super) struct Use {
    pub name: Name,
    pub owner: Sort,
}

pub(super) struct Reader<'a> {
    names: &'a Resolution,
    imports: &'a FxHashMap<Span, Block>,
    /// What is known of the names that the text does not declare, or that its sorts say nothing of.
    scope: &'a Scope,
    pub uses: Vec<Use>,
    /// Those of each puzzle so far.
    pub positions: Vec<Rc<Sort>>,
    /// What each name was last given; for a function or a family, what it gives.
    held: FxHashMap<SymbolId, Sort>,
    /// The names whose sort a block changes. It may not run, or may run again, so nothing is known of them.
    unsteady: FxHashSet<SymbolId>,
    blocks: usize,
    /// The statements that could not be parsed.
    pub broken: Vec<Span>,
    imported: FxHashSet<Span>,
    /// What the function that is being read has returned so far.
    returned: Option<Sort>,
    /// Those of the puzzle whose question is being read.
    asked: Option<Rc<Sort>>,
}

/// The fields that could follow a text that ends with a dot.
pub(super) fn after(text: &str, tokens: &[Token], scope: &Scope) -> Vec<String> {
    let mut closers = Vec::new();
    for token in tokens {
        match token.text {
            "(" => closers.push(")"),
            "[" => closers.push("]"),
            "{" => closers.push("\n}"),
            ")" | "]" | "}" => drop(closers.pop()),
            _ => {}
        }
    }
    closers.reverse();
    let whole = format!("{text}field{}", closers.concat());
    let Ok(source) = Sources::default().add("".as_ref(), Contents::Text(whole)) else { return Vec::new() };
    let script = crate::syntax::parse(&source, &Budget::default()).0;
    let names = Resolution::of_script(&script, &mut |_| None);
    let imports = FxHashMap::default();
    let reader = Reader::through(&script, &names, &imports, scope);
    let typed = reader.uses.iter().find(|own| source.range(own.name.span).start == text.len());
    // A line such as `if best.` cannot be parsed yet.
    let owner = match (typed, tokens) {
        (Some(typed), _) => typed.owner.clone(),
        (None, [.., name, _]) if name.kind == TokenKind::Word => {
            reader.sort_of_name(name.text, names.symbols.iter().rposition(|symbol| symbol.name == name.text))
        }
        (None, _) => Sort::Unknown,
    };
    let fields = owner.field_names().unwrap_or_else(|| {
        let variables = reader.positions.iter().flat_map(|position| position.field_names()).flatten();
        variables.chain(WALK_FIELDS).chain(MAZE_FIELDS).collect()
    });
    fields.into_iter().map(String::from).collect()
}

impl<'a> Reader<'a> {
    pub fn through(
        script: &[Statement],
        names: &'a Resolution,
        imports: &'a FxHashMap<Span, Block>,
        scope: &'a Scope,
    ) -> Reader<'a> {
        let read = |unsteady| {
            let mut reader = Reader {
                names,
                imports,
                scope,
                uses: Vec::new(),
                positions: Vec::new(),
                held: FxHashMap::default(),
                unsteady,
                blocks: 0,
                broken: Vec::new(),
                imported: FxHashSet::default(),
                returned: None,
                asked: None,
            };
            reader.statements(script);
            reader
        };
        // In a loop, a use may come before the line that makes its name unsteady.
        let first = read(FxHashSet::default());
        if first.unsteady.is_empty() { first } else { read(first.unsteady) }
    }

    fn give(&mut self, name: &Name, sort: Sort) {
        const MOST_PARTS: usize = 200;
        let Some(symbol) = self.names.symbol_at(name.span) else { return };
        let sort = if self.unsteady.contains(&symbol) { Sort::Unknown } else { sort.cut(&mut { MOST_PARTS }) };
        if self.held.insert(symbol, sort.clone()).is_some_and(|old| old != sort) && self.blocks > 0 {
            self.unsteady.insert(symbol);
        }
    }

    fn give_pattern(&mut self, pattern: &Pattern, sort: Sort) {
        let sort = if matches!(pattern, Pattern::Name(_)) { sort } else { Sort::Unknown };
        for name in pattern.names() {
            self.give(name, sort.clone());
        }
    }

    fn sort_of_name(&self, name: &str, symbol: Option<SymbolId>) -> Sort {
        let held = symbol.and_then(|symbol| self.held.get(&symbol)).filter(|&sort| *sort != Sort::Unknown);
        held.cloned().or_else(|| self.scope.value(name).map(Sort::of)).unwrap_or_default()
    }

    fn declaration(&mut self, declaration: &Declaration) {
        let base = declaration.base.as_ref().map(|base| self.sort(base));
        let sort = match (declaration.parts(), base) {
            (Some(puzzle), _) => {
                let field = |variable: &ast::Variable| Field {
                    name: variable.name.text.clone(),
                    sort: Sort::Unknown,
                    variable: self.names.symbol_at(variable.name.span),
                };
                let position = Rc::new(Sort::Fields(puzzle.variables.iter().map(field).collect()));
                self.positions.push(position.clone());
                Sort::Maze(Some(position))
            }
            (None, Some(maze @ (Sort::Maze(_) | Sort::Pencil))) => maze,
            (None, _) => Sort::Maze(None),
        };
        self.statements(&declaration.body);
        self.give(&declaration.name, sort);
    }

    /// Reads all of an expression.
    fn sort(&mut self, expr: &Expr) -> Sort {
        match &expr.kind {
            ExprKind::Name(name) => self.sort_of_name(&name.text, self.names.symbol_at(name.span)),
            ExprKind::Field { owner, name } => {
                let owner = self.sort(owner);
                let sort = owner.field(&name.text).map(|field| field.sort.clone());
                self.uses.push(Use { name: name.clone(), owner });
                sort.unwrap_or_default()
            }
            ExprKind::Index { whole, index } => {
                let whole = self.sort(whole);
                if matches!(self.sort(index), Sort::List(_)) { whole } else { whole.item() }
            }
            ExprKind::Range { .. } => {
                expr.visit_parts(self);
                Sort::Unknown.list()
            }
            ExprKind::List(items) => {
                items.iter().map(|item| self.sort(item)).reduce(Sort::or).unwrap_or_default().list()
            }
            ExprKind::Comprehension(list) => {
                for stage in &list.stages {
                    match stage {
                        Stage::For { pattern, items } => self.each(pattern, items),
                        Stage::If(condition) => self.expression(condition),
                    }
                }
                self.sort(&list.item).list()
            }
            ExprKind::Choice { condition, then, otherwise } => {
                self.expression(condition);
                self.sort(then).or(self.sort(otherwise))
            }
            ExprKind::Record(fields) => self.record(fields),
            ExprKind::Call { name, arguments } => {
                let sorts = Vec::from_iter(arguments.iter().map(|argument| self.sort(&argument.value)));
                self.result_of_call(name, sorts.into_iter().next().unwrap_or_default())
            }
            ExprKind::Picture(_) => Sort::Maze(None),
            ExprKind::Survey { survey, maze } => {
                let maze = self.subject(maze.as_deref(), expr.span);
                if *survey == Survey::Analyze { Sort::flat(ANALYSIS_FIELDS) } else { maze }
            }
            ExprKind::Question(question) => self.answer(question, expr.span),
            _ => {
                expr.visit_parts(self);
                Sort::Unknown
            }
        }
    }

    fn each(&mut self, pattern: &Pattern, items: &Expr) {
        let item = self.sort(items).item();
        self.give_pattern(pattern, item);
    }

    /// One that has just the variables of a puzzle is a position of it.
    fn record(&mut self, fields: &[ast::Field]) -> Sort {
        let sorts: FxHashMap<&CompactString, Sort> =
            fields.iter().map(|field| (&field.name.text, self.sort(&field.value))).collect();
        let fits = |position: &&Rc<Sort>| {
            position.field_names().is_some_and(|names| names.len() == fields.len())
                && fields.iter().all(|field| position.field(&field.name.text).is_some())
        };
        let fitting = Vec::from_iter(self.positions.iter().filter(fits));
        let sort = match (self.asked.as_ref().filter(fits), &fitting[..]) {
            (Some(position), _) | (None, &[position]) => Sort::clone(position),
            (None, []) => Sort::with(fields.iter().map(|field| field.name.text.as_str()), |name| {
                sorts[&CompactString::from(name)].clone()
            }),
            (None, _) => Sort::Unknown,
        };
        self.uses.extend(fields.iter().map(|field| Use { name: field.name.clone(), owner: sort.clone() }));
        sort
    }

    fn result_of_call(&self, name: &Name, first: Sort) -> Sort {
        match self.names.meaning(name.span) {
            Meaning::Symbol(symbol) => self.held.get(symbol).cloned().unwrap_or_default(),
            Meaning::BuiltIn(function) => match function.name {
                name if name == "compose" || library::kind_named(name).is_some() => Sort::Pencil,
                _ if function.gives_maze => Sort::Maze(None),
                "styled" | "sorted" | "reversed" | "shuffled" | "set" => first,
                "min" | "max" => first.item(),
                "exits" => Sort::flat(["to", "length", "name", "heading"]).list(),
                "distances" => Sort::flat(["place", "distance"]).list(),
                "clue_board" => Sort::flat(["rows", "columns", "cells", "given"]),
                "difficulty" if first == Sort::Pencil => Sort::flat(["level", "steps"]),
                "difficulty" => Sort::flat(["steps", "turns", "choices", "deepest", "effort"]),
                _ => Sort::Unknown,
            },
            _ => Sort::Unknown,
        }
    }

    fn subject(&mut self, written: Option<&Expr>, question: Span) -> Sort {
        if let Some(expr) = written {
            return self.sort(expr);
        }
        let default = self.names.visible_from(question).find(|&symbol| self.names.symbols[symbol].has_rank);
        let name = default.map(|symbol| self.names.symbols[symbol].name.as_str()).or(self.scope.default_maze_name());
        self.sort_of_name(name.unwrap_or_default(), default)
    }

    fn answer(&mut self, question: &Question, span: Span) -> Sort {
        let subject = self.subject(question.subject.as_ref(), span);
        let position = if let Sort::Maze(position) = &subject { position.clone() } else { None };
        let outer = std::mem::replace(&mut self.asked, position);
        if let Verb::List(quantity) | Verb::Sample(quantity) = &question.verb {
            self.expressions(quantity);
        }
        question.visit_clauses(self);
        self.asked = outer;
        let one =
            match question.topic {
                Topic::Seatings => Sort::flat(SEATING_FIELDS),
                Topic::Walks if subject == Sort::Party => Sort::with(PLAN_FIELDS, |name| {
                    if name == "seats" { Sort::flat(SEAT_FIELDS).list() } else { Sort::Unknown }
                }),
                Topic::Walks if question.kind.is_some_and(|kind| !kind.is_walked()) => Sort::flat(NETWORK_FIELDS),
                Topic::Walks if question.kind.is_none() && subject == Sort::Pencil => Sort::Unknown,
                Topic::Walks if question.clauses.iter().any(|clause| clause.word == "joining") => {
                    let routes = Sort::walk_in(&subject).list();
                    Sort::with(ROUTES_FIELDS, |name| if name == "routes" { routes.clone() } else { Sort::Unknown })
                }
                // The maze may be a puzzle, whose walks have more fields.
                Topic::Walks if subject == Sort::Unknown => Sort::walk_in(&Sort::Maze(Some(Rc::default()))),
                Topic::Walks => Sort::walk_in(&subject),
            };
        let by = question.clauses.iter().find_map(|clause| match clause.operand {
            Operand::By(by) => Some(by.word()),
            _ => None,
        });
        match (&question.verb, by) {
            _ if question.explain => Sort::flat([]),
            (Verb::Count, Some(word)) => Sort::flat([word, "ways"]).list(),
            (Verb::Count, None) => Sort::flat([]),
            (Verb::Solve, _) => one,
            (Verb::List(_) | Verb::ListAll | Verb::Sample(_), _) => one.list(),
        }
    }
}

impl<'s> Visitor<'s> for Reader<'_> {
    fn statement(&mut self, statement: &'s Statement) {
        let has_block = statement.kind.blocks().next().is_some();
        self.blocks += usize::from(has_block);
        match &statement.kind {
            StatementKind::Broken(_) => self.broken.push(statement.span),
            StatementKind::Start(variables) => {
                for variable in variables {
                    let sort = self.sort(&variable.value);
                    self.give(&variable.name, if variable.takes_each { sort.item() } else { sort });
                }
            }
            StatementKind::Let(assignment) => {
                let sort = self.sort(&assignment.value);
                self.give_pattern(&assignment.pattern, sort);
            }
            StatementKind::For(each) => {
                self.each(&each.pattern, &each.items);
                self.statements(&each.block);
            }
            StatementKind::Function(definition) => {
                let outer = self.returned.take();
                self.statements(&definition.body);
                let returned = std::mem::replace(&mut self.returned, outer);
                self.give(&definition.name, returned.unwrap_or_default());
            }
            StatementKind::Return(value) => {
                let sort = self.sort(value);
                self.returned = self.returned.take().into_iter().chain([sort]).reduce(Sort::or);
            }
            StatementKind::Declare(declaration) => self.declaration(declaration),
            StatementKind::Party(party) => {
                statement.visit_parts(self);
                self.give(&party.name, Sort::Party);
            }
            StatementKind::Import(path) => {
                let imports = self.imports;
                if let Some(script) = imports.get(&path.span)
                    && script.first().is_some_and(|first| self.imported.insert(first.span))
                {
                    stacker::maybe_grow(4 << 20, 8 << 20, || self.statements(script));
                }
            }
            _ => statement.visit_parts(self),
        }
        self.blocks -= usize::from(has_block);
    }

    fn expression(&mut self, expr: &'s Expr) {
        self.sort(expr);
    }
}
