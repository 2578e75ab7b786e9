//! Which names and places in a script are the same thing, through the scripts that it imports. Nothing is run.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::fields::Reader;
use super::sort::Sort;
use super::{manual, places};
use crate::api::files;
use crate::base::budget::Budget;
use crate::base::host::Host;
use crate::base::limits;
use crate::base::source::{Contents, Source, Sources, Span};
use crate::formats::Options;
use crate::runtime::Scope;
use crate::runtime::load::LACKS_FILES;
use crate::runtime::resolve::{self, Resolution, Usage};
use crate::syntax;
use crate::syntax::ast::{Block, Expr, Statement};
use crate::syntax::marks::Mark;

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
    pub script: Vec<Statement>,
    pub marks: Vec<Mark>,
    pub symbols: Vec<Symbol>,
    /// Those of each symbol are in the order in which the script would come to them.
    pub mentions: Vec<Mention>,
    /// Fields that may or may not be a puzzle's variable, each with that variable.
    pub doubtful: Vec<Mention>,
    /// The statements that could not be parsed, whose mentions are not known.
    pub broken: Vec<Span>,
}

impl Index {
    pub fn of(host: &dyn Host, path: &Path, text: &str, budget: &Budget) -> Option<Index> {
        let mut sources = Sources::default();
        let mut marks = Vec::new();
        let source = sources.add(path, Contents::Text(text.into())).ok()?;
        let script = syntax::parse_with_marks(&source, budget, Some(&mut marks)).0;
        let scripts = FxHashMap::from_iter([(host.identity(path), Block::default())]);
        let mut imports = Imports { host, budget, sources, scripts, by_path: FxHashMap::default() };
        let names = Resolution::of_script(&script, &mut |path| imports.read(path));
        let mut symbols = Vec::from_iter(names.symbols.iter().map(Symbol::from));
        let mut mentions = Vec::from_iter(names.mentions.iter().map(Mention::from));
        mentions.extend(places::find(&script, &names, &imports.by_path, &mut symbols, budget));
        let no_scope = Scope::default();
        let reader = Reader::through(&script, &names, &imports.by_path, &no_scope);
        let (sure, doubtful) = variables_as_fields(&reader);
        let broken = reader.broken;
        mentions.extend(sure);
        Some(Index { source, sources: imports.sources, script, marks, symbols, mentions, doubtful, broken })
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

/// The fields that are a puzzle's variables, and those that may be. A field of a value of unknown sort is one for sure
/// only if nothing else has a field of that name.
fn variables_as_fields(reader: &Reader) -> (Vec<Mention>, Vec<Mention>) {
    let of_records =
        reader.uses.iter().filter(|own| own.owner.field(&own.name.text).is_some_and(|it| it.variable.is_none()));
    let of_records = FxHashSet::from_iter(of_records.map(|own| &own.name.text));
    let mut sure = Vec::new();
    let mut doubtful = Vec::new();
    for own in &reader.uses {
        let name = &own.name.text;
        let mention = |symbol| Mention { span: own.name.span, symbol, declares: false, maze: None, is_text: false };
        if own.owner != Sort::Unknown {
            sure.extend(own.owner.field(name).and_then(|field| field.variable).map(mention));
            continue;
        }
        let variables = Vec::from_iter(reader.positions.iter().filter_map(|position| position.field(name)?.variable));
        let is_only = variables.len() == 1 && !of_records.contains(name) && manual::field(name).is_none();
        if is_only { &mut sure } else { &mut doubtful }.extend(variables.into_iter().map(mention));
    }
    (sure, doubtful)
}

impl From<&resolve::Symbol> for Symbol {
    fn from(symbol: &resolve::Symbol) -> Symbol {
        let kind = match symbol.kind {
            resolve::Kind::Variable | resolve::Kind::LastValue | resolve::Kind::Unknown => Kind::Variable,
            resolve::Kind::Parameter => Kind::Parameter,
            resolve::Kind::Function => Kind::Function,
            resolve::Kind::Maze | resolve::Kind::Table | resolve::Kind::Family => Kind::Maze,
        };
        let parameters = symbol.kind.is_callable().then(|| symbol.parameters.clone());
        Symbol { name: symbol.name.clone(), kind, home: None, parameters, is_from_elsewhere: false }
    }
}

impl From<&resolve::Mention> for Mention {
    fn from(&resolve::Mention { span, symbol, usage }: &resolve::Mention) -> Mention {
        let declares = matches!(usage, Usage::Assigned | Usage::Declared);
        Mention { span, symbol, declares, maze: None, is_text: false }
    }
}

/// The scripts that have been imported.
struct Imports<'a> {
    host: &'a dyn Host,
    budget: &'a Budget,
    sources: Sources,
    scripts: FxHashMap<PathBuf, Block>,
    /// By where each `import` names one.
    by_path: FxHashMap<Span, Block>,
}

impl Imports<'_> {
    fn read(&mut self, written: &Expr) -> Option<Block> {
        let path = self.sources.holding(written.span).folder.join(written.as_plain_text()?);
        let identity = self.host.identity(&path);
        if LACKS_FILES {
            return None;
        }
        if !self.scripts.contains_key(&identity) && self.scripts.len() < 4 * limits::CALL_DEPTH {
            let source = self.sources.add(&path, files::read(self.host, &path, &Options::default()).ok()?).ok()?;
            let script = stacker::maybe_grow(4 << 20, 8 << 20, || syntax::parse(&source, self.budget).0);
            self.scripts.insert(identity.clone(), Arc::new(script));
        }
        let script = self.scripts.get(&identity)?;
        self.by_path.insert(written.span, script.clone());
        Some(script.clone())
    }
}
