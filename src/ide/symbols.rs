//! Which names and places in a script are the same thing, through the scripts that it imports. Nothing is run.

use std::path::PathBuf;
use std::sync::Arc;

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use crate::api::files;
use crate::base::budget::Budget;
use crate::base::host::Host;
use crate::base::limits;
use crate::base::source::{Contents, Source, Sources, Span, normalised};
use crate::formats::Options;
use crate::syntax;
use crate::syntax::ast::{
    Block, Change, Declaration, Edit, Expr, ExprKind, Name, Pattern, Place, PlaceKind, Stage, Statement, StatementKind,
    TextPart,
};
use crate::syntax::marks::Mark;
use crate::syntax::visit::{Visitor, visit_block};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Variable,
    Parameter,
    Function,
    /// Or a puzzle, a table, or a family of them.
    Maze,
    /// Or a passage, a label or a guest.
    Place,
}

pub(crate) struct Symbol {
    pub name: CompactString,
    pub kind: Kind,
    /// The maze that this is a copy of or a place in. A maze and its copies share their places.
    pub home: Option<usize>,
    /// Of a function or a family.
    pub parameters: Option<Vec<CompactString>>,
    /// A maze of which some places are not written in any script.
    pub is_from_elsewhere: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Mention {
    pub span: Span,
    pub symbol: usize,
    pub declares: bool,
    /// For a place, the mention that declares the very maze that it is said to be in.
    pub maze: Option<Span>,
    /// Whether it is a text that stands for a place, which must keep its quotes.
    pub is_text: bool,
}

pub(crate) struct Index {
    pub source: Arc<Source>,
    pub sources: Sources,
    pub script: Block,
    pub marks: Vec<Mark>,
    pub symbols: Vec<Symbol>,
    /// In the order in which the script would come to them.
    pub mentions: Vec<Mention>,
}

impl Index {
    pub fn of(host: &dyn Host, path: &std::path::Path, text: &str, budget: &Budget) -> Option<Index> {
        let (mut sources, mut marks) = (Sources::default(), Vec::new());
        let source = sources.add(path, Contents::Text(text.into())).ok()?;
        let script = syntax::parse_with_marks(&source, budget, Some(&mut marks)).0;
        let mut resolver = Resolver {
            host,
            budget,
            sources,
            symbols: Vec::new(),
            mentions: Vec::new(),
            visible: Names::default(),
            places: FxHashMap::default(),
            subject: None,
            imported: FxHashMap::default(),
        };
        resolver.imported.insert(host.identity(path), Vec::new());
        resolver.statements(&script);
        let Resolver { sources, symbols, mentions, .. } = resolver;
        Some(Index { source, sources, script, marks, symbols, mentions })
    }

    /// The mention that an offset of the script itself is in or just after.
    pub fn at(&self, offset: usize) -> Option<Mention> {
        let at = self.source.span(offset..offset).start;
        self.mentions
            .iter()
            .filter(|mention| (mention.span.start..=mention.span.end).contains(&at))
            .max_by_key(|mention| mention.span.start)
            .copied()
    }

    pub fn mentions_of(&self, symbol: usize) -> impl DoubleEndedIterator<Item = Mention> + Clone {
        self.mentions.iter().copied().filter(move |mention| mention.symbol == symbol)
    }

    /// Where a name was last given a value; where a place is first written.
    pub fn definition(&self, of: Mention) -> Option<Mention> {
        let mut declaring = self.mentions_of(of.symbol).filter(|mention| mention.declares);
        if self.symbols[of.symbol].kind == Kind::Place {
            return declaring.next();
        }
        self.mentions_of(of.symbol)
            .take_while(|mention| mention.span != of.span)
            .chain([of])
            .filter(|mention| mention.declares)
            .last()
    }
}

/// A name that can be seen: its symbol, and where it was last given a value.
#[derive(Clone)]
struct Visible {
    name: CompactString,
    symbol: usize,
    span: Span,
    is_default_maze: bool,
}

#[derive(Default)]
struct Names {
    all: Vec<Visible>,
    by_name: FxHashMap<CompactString, Vec<usize>>,
}

impl Names {
    fn push(&mut self, visible: Visible) {
        self.by_name.entry(visible.name.clone()).or_default().push(self.all.len());
        self.all.push(visible);
    }

    fn truncate(&mut self, len: usize) {
        self.all.drain(len..).for_each(|gone| _ = self.by_name.get_mut(&gone.name).and_then(Vec::pop));
    }

    /// The latest first.
    fn called(&self, name: &str) -> impl Iterator<Item = &Visible> {
        self.by_name.get(name).into_iter().flatten().rev().map(|&index| &self.all[index])
    }
}

/// The symbol of the maze that holds the places, and the declaration of the copy that is meant.
type Subject = Option<(usize, Span)>;

struct Resolver<'a> {
    host: &'a dyn Host,
    budget: &'a Budget,
    sources: Sources,
    symbols: Vec<Symbol>,
    mentions: Vec<Mention>,
    visible: Names,
    places: FxHashMap<(usize, CompactString), usize>,
    /// The maze whose body or question is being read, and whether the places met now are written into it.
    subject: Option<(Subject, bool)>,
    /// What each script declares. One that is still being read declares nothing.
    imported: FxHashMap<PathBuf, Vec<Visible>>,
}

fn literal(expr: &Expr) -> Option<&str> {
    if let ExprKind::Text(parts) = &expr.kind
        && let [TextPart::Literal(text)] = &parts[..]
    {
        Some(text)
    } else {
        None
    }
}

impl Resolver<'_> {
    fn symbol(&mut self, name: &str, kind: Kind, home: Option<usize>) -> usize {
        self.symbols.push(Symbol { name: name.into(), kind, home, parameters: None, is_from_elsewhere: false });
        self.symbols.len() - 1
    }

    /// A call looks past a variable.
    fn find(&self, name: &str, is_called: bool) -> Option<&Visible> {
        self.visible.called(name).find(|own| !is_called || self.symbols[own.symbol].parameters.is_some())
    }

    fn mention(&mut self, name: &str, span: Span, is_called: bool) {
        if let Some(&Visible { symbol, .. }) = self.find(name, is_called) {
            self.mentions.push(Mention { span, symbol, declares: false, maze: None, is_text: false });
        }
    }

    /// Gives a name a value. Unless it `is_new`, that changes the one that is visible.
    fn declare(&mut self, name: &Name, kind: Kind, is_new: bool, parameters: Option<&[Name]>) -> usize {
        let same = self.find(&name.text, parameters.is_some()).map(|own| own.symbol);
        let same = same.filter(|&symbol| !is_new && self.symbols[symbol].parameters.is_some() == parameters.is_some());
        let symbol = same.unwrap_or_else(|| self.symbol(&name.text, kind, None));
        self.symbols[symbol].parameters = parameters.map(|names| names.iter().map(|name| name.text.clone()).collect());
        self.mentions.push(Mention { span: name.span, symbol, declares: true, maze: None, is_text: false });
        self.visible.push(Visible { name: name.text.clone(), symbol, span: name.span, is_default_maze: false });
        symbol
    }

    fn bind(&mut self, pattern: &Pattern, is_new: bool) {
        pattern.names().into_iter().for_each(|name| _ = self.declare(name, Kind::Variable, is_new, None));
    }

    fn scoped(&mut self, parameters: &[Name], work: impl FnOnce(&mut Self)) {
        let outer = self.visible.all.len();
        parameters.iter().for_each(|name| _ = self.declare(name, Kind::Parameter, true, None));
        work(self);
        self.visible.truncate(outer);
    }

    fn about(&mut self, subject: Subject, writes: bool, work: impl FnOnce(&mut Self)) {
        let outer = self.subject.replace((subject, writes));
        work(self);
        self.subject = outer;
    }

    /// The maze whose places an expression has, if that can be told. With none, it is the default maze.
    fn subject_of(&self, expr: Option<&Expr>) -> Subject {
        let own = match expr.map(|expr| &expr.kind) {
            None => self.visible.all.iter().rfind(|own| own.is_default_maze),
            Some(ExprKind::Name(name)) => self.find(name, false),
            Some(ExprKind::Call(name, arguments)) => match self.find(&name.text, true) {
                None if ["carve", "styled"].contains(&name.text.as_str()) => {
                    return self.subject_of(Some(&arguments.first()?.value));
                }
                own => own,
            },
            Some(ExprKind::Survey(_, maze)) => return self.subject_of(maze.as_deref()),
            _ => None,
        }?;
        Some((self.symbols[own.symbol].home?, own.span))
    }

    fn place_named(&mut self, name: &str, span: Span, is_text: bool) {
        let Some((Some((home, maze)), declares)) = self.subject else { return };
        let key = (home, normalised(name));
        let symbol = self.places.get(&key).copied().unwrap_or_else(|| self.symbol(&key.1, Kind::Place, Some(home)));
        self.places.insert(key, symbol);
        self.mentions.push(Mention { span, symbol, declares, maze: Some(maze), is_text });
    }

    fn change(&mut self, change: &Change) {
        change.indexes.iter().chain([&change.value]).for_each(|part| self.expression(part));
        self.mention(&change.variable.text, change.variable.span, false);
    }

    fn statements(&mut self, block: &[Statement]) {
        let budget = self.budget;
        for statement in block.iter().take_while(|_| budget.poll().is_ok()) {
            match &statement.kind {
                StatementKind::Let(assignment) => {
                    self.expression(&assignment.1);
                    let subject = self.subject_of(Some(&assignment.1));
                    self.bind(&assignment.0, false);
                    if let (Pattern::Name(_), Some((home, _)), Some(own)) =
                        (&assignment.0, subject, self.visible.all.last())
                    {
                        self.symbols[own.symbol].home = Some(home);
                    }
                }
                StatementKind::Change(change) => self.change(change),
                StatementKind::Function(function) => {
                    self.declare(&function.name, Kind::Function, false, Some(&function.parameters));
                    self.scoped(&function.parameters, |this| this.statements(&function.body));
                }
                StatementKind::For(each) => {
                    self.expression(&each.1);
                    self.scoped(&[], |this| {
                        this.bind(&each.0, true);
                        this.statements(&each.2);
                    });
                }
                StatementKind::While(each) => {
                    self.expression(&each.0);
                    self.scoped(&[], |this| this.statements(&each.1));
                }
                StatementKind::If(branches) => branches.iter().for_each(|(condition, block)| {
                    condition.iter().for_each(|condition| self.expression(condition));
                    self.scoped(&[], |this| this.statements(block));
                }),
                StatementKind::Start(variables) => variables.iter().for_each(|variable| {
                    self.expression(&variable.value);
                    self.declare(&variable.name, Kind::Variable, true, None);
                }),
                StatementKind::Move(line) => {
                    line.name.iter().chain(&line.length).chain(&line.condition).for_each(|part| self.expression(part));
                    line.changes.iter().for_each(|change| self.change(change));
                }
                StatementKind::Declare(declaration) => self.maze(declaration),
                StatementKind::Table(table) => {
                    let home = self.declare(&table.0, Kind::Maze, false, None);
                    self.about(Some((home, table.0.span)), true, |this| {
                        this.scoped(&[], |this| this.statements(&table.1))
                    });
                }
                StatementKind::Import(path) => _ = self.import(path),
                StatementKind::Edit(edit) if !matches!(**edit, Edit::Places(_) | Edit::Position(..)) => {
                    let subject = self.subject.and_then(|(subject, _)| subject);
                    if let Edit::Label(label, places) = &**edit {
                        self.place(label);
                        self.about(subject, false, |this| places.iter().for_each(|place| this.place(place)));
                    } else {
                        self.about(subject, false, |this| edit.visit_parts(this));
                    }
                }
                _ => visit_block(std::slice::from_ref(statement), self),
            }
        }
    }

    fn maze(&mut self, declaration: &Declaration) {
        let Declaration { name, parameters, base, is_puzzle, body, .. } = declaration;
        let mut home = 0;
        self.scoped(parameters.as_deref().unwrap_or_default(), |this| {
            base.iter().for_each(|base| this.expression(base));
            let copied = base.as_ref().filter(|_| !is_puzzle).and_then(|base| this.subject_of(Some(base)));
            home = copied.map_or_else(|| this.symbol(&name.text, Kind::Maze, None), |(home, _)| home);
            let is_of_cells = |base: &Expr| match &base.kind {
                ExprKind::Call(name, _) => {
                    name.text != "load" && crate::runtime::maze_function_names().any(|own| own == name.text)
                }
                _ => false,
            };
            this.symbols[home].is_from_elsewhere |=
                copied.is_none() && base.as_ref().is_some_and(|base| !is_of_cells(base));
            this.about(Some((home, name.span)), true, |this| this.statements(body));
        });
        let symbol = self.declare(name, Kind::Maze, false, parameters.as_deref());
        self.symbols[symbol].home = Some(home);
        self.visible.all.last_mut().into_iter().for_each(|own| own.is_default_maze = parameters.is_none());
    }

    fn import(&mut self, path: &Expr) -> Option<()> {
        let path = self.sources.holding(path.span).folder.join(literal(path)?);
        let identity = self.host.identity(&path);
        if !self.imported.contains_key(&identity) && self.imported.len() < 4 * limits::CALL_DEPTH {
            self.imported.insert(identity.clone(), Vec::new());
            let source = self.sources.add(&path, files::read(self.host, &path, &Options::default()).ok()?).ok()?;
            let outer = std::mem::take(&mut self.visible);
            stacker::maybe_grow(4 << 20, 8 << 20, || self.statements(&syntax::parse(&source, self.budget).0));
            let own = std::mem::replace(&mut self.visible, outer);
            self.imported.insert(identity.clone(), own.all);
        }
        self.imported.get(&identity)?.iter().for_each(|own| self.visible.push(own.clone()));
        Some(())
    }
}

impl Visitor for Resolver<'_> {
    fn expression(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Name(name) => {
                // The span takes in any parentheses round the name.
                let word = syntax::tokens::significant_tokens(self.sources.text(expr.span))
                    .find(|token| token.text != "(")
                    .map_or(0..0, |word| word.range);
                self.mention(
                    name,
                    Span { start: expr.span.start + word.start as u32, end: expr.span.start + word.end as u32 },
                    false,
                );
            }
            ExprKind::Call(name, arguments) => {
                self.mention(&name.text, name.span, true);
                for argument in arguments {
                    match &argument.value.kind {
                        ExprKind::Name(key) if argument.name.as_ref().is_some_and(|name| name.text == "by") => {
                            self.mention(key, argument.value.span, true)
                        }
                        _ => self.expression(&argument.value),
                    }
                }
                let takes_place = crate::runtime::signature(&name.text)
                    .is_some_and(|(usage, _)| usage.ends_with("(maze, place)") || name.text == "degree");
                if let [maze, place] = &arguments[..]
                    && let Some(text) =
                        literal(&place.value).filter(|_| takes_place && self.find(&name.text, true).is_none())
                {
                    self.about(self.subject_of(Some(&maze.value)), false, |this| {
                        this.place_named(text, place.value.span, true)
                    });
                }
            }
            ExprKind::Comprehension(list) => self.scoped(&[], |this| {
                for stage in &list.stages {
                    let (Stage::For(_, part) | Stage::If(part)) = stage;
                    this.expression(part);
                    if let Stage::For(pattern, _) = stage {
                        this.bind(pattern, true);
                    }
                }
                this.expression(&list.item);
            }),
            ExprKind::Question(question) => {
                self.about(self.subject_of(question.maze.as_ref()), false, |this| expr.visit_parts(this))
            }
            _ => expr.visit_parts(self),
        }
    }

    fn place(&mut self, place: &Place) {
        match &place.kind {
            PlaceKind::Bare(word) => self.place_named(word, place.span, false),
            PlaceKind::Quoted(text) if let Some(name) = literal(text) => self.place_named(name, place.span, false),
            _ => place.visit_parts(self),
        }
    }

    fn assigned(&mut self, name: &Name) {
        if !name.text.is_empty() {
            self.declare(name, Kind::Variable, false, None);
        }
    }
}
