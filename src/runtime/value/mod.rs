//! The values that scripts compute with. All are immutable, and cheap to share.

pub(super) mod board;
pub(crate) mod booklet;
mod display;
mod equality;
mod expect;
pub(crate) mod fields;
mod order;
mod packing;
mod parts;
mod registers;
mod routes;
mod seating;
mod text;

use crate::base::budget::Budget;
use crate::model::maze::style::Style;
use crate::model::turns::Headings;
use std::sync::{Arc, OnceLock};

use compact_str::CompactString;
use fixedbitset::FixedBitSet;

use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::number::Number;
pub(crate) use crate::model::board::Board;
use crate::model::guided::{Choice, Guide};
use crate::model::maze::{Maze, Walk};
use crate::model::moreau;
use crate::model::query::Kind;
use crate::model::reason::Reason;
use crate::model::seating::Table;
pub(crate) use fields::Names;
pub(crate) use order::Sorter;
pub(crate) use packing::Unpacker;
pub(crate) use routes::RoutesValue;
pub(crate) use seating::SeatingValue;
pub(crate) use text::Text;

/// As `Arc`, but it finds out sooner whether a list has only one holder, and so can be changed where it is.
pub(crate) use triomphe::Arc as Shared;

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Number(Number),
    Boolean(bool),
    Text(Text),
    List(Shared<List>),
    /// A tuple of two small whole numbers, as a cell or a heading is.
    Pair([i64; 2]),
    /// Any other tuple.
    Tuple(Shared<List>),
    Board(Arc<Board>),
    Record(Arc<Record>),
    Maze(Arc<MazeValue>),
    Walk(Arc<WalkValue>),
    Routes(Arc<RoutesValue>),
    Table(Arc<Table>),
    Seating(Arc<SeatingValue>),
    Booklet(Arc<booklet::Booklet>),

    // Only a name or a register holds one of these. It is settled before it is computed with.
    /// A maze that has not been unfolded.
    Puzzle(Arc<super::puzzle::Puzzle>),
    /// A list that has not been made.
    Names(Names),
    /// A function or a family of the script.
    Function(Arc<super::code::Closure>),
    /// It has not been computed, or has been reported as wrong.
    Unknown,
}

/// How large a list or record is with all that it holds, so that printing and comparing it are known to end.
#[derive(Clone, Copy, Debug, Default)]
struct Bulk {
    depth: usize,
    items: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct List {
    pub items: Vec<Value>,
    /// Set by `list` when more walks fit than it gave.
    pub has_more: bool,
    pub made_by: Option<MadeBy>,
    bulk: Bulk,
}

/// The function that made a list, where it is shown in a way of its own.
#[derive(Clone, Debug)]
pub(crate) enum MadeBy {
    Moreau(Arc<[moreau::Row]>),
    RoundTable,
    /// Its items are records of two fields, of which the second is a number.
    Chart(Chart),
}

#[derive(Clone, Debug)]
pub(crate) enum Chart {
    Bars,
    /// A heat map: the place or passage that each item is about.
    Places(Arc<MazeValue>, Arc<[u32]>),
    Passages(Arc<MazeValue>, Arc<[u32]>),
}

#[derive(Debug)]
pub(crate) struct Record {
    pub fields: Vec<(CompactString, Value)>,
    /// The maze that `analyze` made it of, for drawing.
    pub about: Option<Arc<MazeValue>>,
    bulk: Bulk,
}

#[derive(Debug)]
pub(crate) struct MazeValue {
    pub maze: Maze,
    /// If `shade` made it: the whole maze, and which of its places are left.
    pub shading: Option<(Maze, FixedBitSet)>,
    headings: OnceLock<Arc<Headings>>,
    kept: Kept,
}

/// The answer to `solve`, or one item of a `list` or `sample`.
#[derive(Debug)]
pub(crate) struct WalkValue {
    pub of: Arc<MazeValue>,
    pub kind: Kind,
    pub outcome: Result<Walk, Option<Reason>>,
    pub guided: Option<Guided>,
    kept: Kept,
}

/// How a walk was made from inside. There is always a walk, but it may not reach the goal.
#[derive(Clone, Debug)]
pub(crate) struct Guided {
    pub guide: Guide,
    pub choices: Vec<Choice>,
    pub failure: Option<Reason>,
}

/// The lists `.places` and `.passages`, kept once made, since loops index them again and again.
#[derive(Debug, Default)]
struct Kept {
    places: OnceLock<Value>,
    passages: OnceLock<Value>,
    positions: OnceLock<Value>,
}

#[inline]
pub(crate) fn admit_items(items: usize) -> Result<(), Diagnostic> {
    if items > limits::LIST_ITEMS {
        return Err(Diagnostic::limit("this list is too long", limits::LIST_ITEMS, "items")
            .with_help("`for` can go through the items one at a time, with no list"));
    }
    Ok(())
}

impl Bulk {
    fn of<'a>(values: impl Iterator<Item = &'a Value>) -> Result<Bulk, Diagnostic> {
        Bulk::sum(values).admitted()
    }

    #[inline]
    fn sum<'a>(values: impl Iterator<Item = &'a Value>) -> Bulk {
        let mut bulk = Bulk { depth: 1, items: 0 };
        for value in values {
            let inner = value.bulk();
            bulk = Bulk { depth: bulk.depth.max(inner.depth + 1), items: bulk.items.saturating_add(inner.items + 1) };
        }
        bulk
    }

    #[inline]
    fn admitted(self) -> Result<Bulk, Diagnostic> {
        if self.depth > limits::NESTING {
            return Err(Diagnostic::limit("these lists or records are nested too deeply", limits::NESTING, "levels")
                .with_help("keep the items side by side in one list"));
        }
        admit_items(self.items).map(|()| self)
    }
}

impl Record {
    fn by_name(&self) -> Vec<&(CompactString, Value)> {
        let mut fields = Vec::from_iter(&self.fields);
        fields.sort_by(|a, b| a.0.cmp(&b.0));
        fields
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.fields.iter().find(|(field, _)| field == name).map(|(_, value)| value)
    }
}

impl List {
    /// The items, if all are records.
    pub fn records(&self) -> Option<Vec<&Record>> {
        self.items.iter().map(|item| if let Value::Record(record) = item { Some(&**record) } else { None }).collect()
    }
}

impl MazeValue {
    pub fn headings(&self, budget: &Budget) -> Result<Arc<Headings>, Diagnostic> {
        let headings =
            self.headings.get().cloned().map_or_else(|| Headings::of(&self.maze, budget).map(Arc::new), Ok)?;
        Ok(self.headings.get_or_init(|| headings).clone())
    }

    pub fn styled(&self, style: Style) -> Arc<MazeValue> {
        let style = Arc::new(style);
        let styled = |maze: &Maze| Maze { style: style.clone(), ..maze.clone() };
        let shading = self.shading.as_ref().map(|(whole, unshaded)| (styled(whole), unshaded.clone()));
        Arc::new(MazeValue {
            maze: styled(&self.maze),
            shading,
            headings: self.headings.clone(),
            kept: Kept::default(),
        })
    }
}

impl WalkValue {
    pub fn styled(&self, style: Style) -> Value {
        let (of, outcome, guided) = (self.of.styled(style), self.outcome.clone(), self.guided.clone());
        Value::Walk(Arc::new(WalkValue { of, kind: self.kind, outcome, guided, kept: Kept::default() }))
    }

    pub fn is_found(&self) -> bool {
        self.outcome.is_ok() && self.guided.as_ref().is_none_or(|guided| guided.failure.is_none())
    }

    pub fn maze(&self) -> &Maze {
        &self.of.maze
    }
}

impl Value {
    /// Fills a slot that has no value yet.
    pub const NOTHING: Value = Value::Boolean(false);

    #[inline]
    pub const fn small(number: i64) -> Value {
        Value::Number(Number::Small(number))
    }

    #[inline]
    pub fn character(character: char) -> Value {
        Value::Text(character.into())
    }

    pub fn tuple(items: Vec<Value>) -> Result<Value, Diagnostic> {
        if let [Value::Number(Number::Small(a)), Value::Number(Number::Small(b))] = items[..] {
            return Ok(Value::Pair([a, b]));
        }
        Ok(Value::Tuple(Shared::new(List { bulk: Bulk::of(items.iter())?, items, has_more: false, made_by: None })))
    }

    #[inline]
    fn bulk(&self) -> Bulk {
        match self {
            Value::List(list) | Value::Tuple(list) => list.bulk,
            Value::Record(record) => record.bulk,
            _ => Bulk::default(),
        }
    }

    pub fn integer(value: impl Into<dashu_int::IBig>) -> Value {
        Value::Number(Number::integer(value))
    }

    pub fn text(text: &str) -> Value {
        Value::Text(text.into())
    }

    pub fn list(items: Vec<Value>) -> Result<Value, Diagnostic> {
        Value::partial_list(items, false)
    }

    /// For items that are within the limits.
    pub fn unchecked_list(items: Vec<Value>) -> Value {
        Value::List(Shared::new(List { bulk: Bulk::sum(items.iter()), items, has_more: false, made_by: None }))
    }

    pub fn partial_list(items: Vec<Value>, has_more: bool) -> Result<Value, Diagnostic> {
        Ok(Value::List(Shared::new(List { bulk: Bulk::of(items.iter())?, items, has_more, made_by: None })))
    }

    pub fn list_from(made_by: MadeBy, items: Vec<Value>) -> Result<Value, Diagnostic> {
        Ok(Value::List(Shared::new(List {
            bulk: Bulk::of(items.iter())?,
            items,
            has_more: false,
            made_by: Some(made_by),
        })))
    }

    pub fn record(fields: Vec<(CompactString, Value)>) -> Result<Value, Diagnostic> {
        Value::record_about(fields, None)
    }

    /// For fields that are each within the limits.
    pub fn unchecked_record(fields: Vec<(CompactString, Value)>) -> Value {
        Value::Record(Arc::new(Record { bulk: Bulk::sum(fields.iter().map(|(_, value)| value)), fields, about: None }))
    }

    pub fn record_about(
        fields: Vec<(CompactString, Value)>,
        about: Option<Arc<MazeValue>>,
    ) -> Result<Value, Diagnostic> {
        Ok(Value::Record(Arc::new(Record { bulk: Bulk::of(fields.iter().map(|(_, value)| value))?, fields, about })))
    }

    pub fn maze(maze: Maze) -> Value {
        Value::Maze(Arc::new(MazeValue { maze, headings: OnceLock::new(), shading: None, kept: Kept::default() }))
    }

    pub fn shaded(maze: Maze, whole: Maze, unshaded: FixedBitSet) -> Value {
        Value::Maze(Arc::new(MazeValue {
            maze,
            headings: OnceLock::new(),
            shading: Some((whole, unshaded)),
            kept: Kept::default(),
        }))
    }

    pub fn walk(of: Arc<MazeValue>, kind: Kind, outcome: Result<Walk, Option<Reason>>) -> Value {
        Value::Walk(Arc::new(WalkValue { of, kind, outcome, guided: None, kept: Kept::default() }))
    }

    pub fn guided_walk(of: Arc<MazeValue>, walk: Walk, guided: Guided) -> Value {
        let (outcome, guided) = (Ok(walk), Some(guided));
        Value::Walk(Arc::new(WalkValue { of, kind: Kind::Walks, outcome, guided, kept: Kept::default() }))
    }

    /// The maze that it is, or that it is a walk in or an analysis of.
    pub fn subject(&self) -> Option<&Maze> {
        match self {
            Value::Maze(value) => Some(&value.maze),
            Value::Walk(walk) => Some(walk.maze()),
            Value::Routes(routes) => Some(&routes.of.maze),
            Value::List(list)
                if let Some(MadeBy::Chart(Chart::Places(of, _) | Chart::Passages(of, _))) = &list.made_by =>
            {
                Some(&of.maze)
            }
            Value::Record(record) => Some(&record.about.as_ref()?.maze),
            Value::List(list) => list.items.first()?.subject(),
            _ => None,
        }
    }

    pub fn as_bars(&self) -> Option<&List> {
        self.as_list().ok().filter(|list| matches!(list.made_by, Some(MadeBy::Chart(Chart::Bars))))
    }

    pub fn is_about_one_maze(&self) -> bool {
        match self {
            Value::List(list) if !matches!(list.made_by, Some(MadeBy::Chart(_))) => {
                matches!(&list.items[..], [only] if only.is_about_one_maze())
            }
            _ => self.subject().is_some(),
        }
    }

    /// About the steps of a meter that it takes to make, copy or compare. Counting them keeps a loop over large values
    /// polling often.
    #[inline]
    pub fn weight(&self) -> usize {
        match self {
            Value::Number(number) => number.bits() / 512,
            Value::Boolean(_) | Value::Pair(_) => 0,
            Value::Puzzle(_) | Value::Names(_) | Value::Function(_) | Value::Unknown => 0,
            Value::Board(board) => board.squares.len() / 4,
            Value::Text(text) => text.len() / 16,
            Value::List(list) | Value::Tuple(list) => list.bulk.items,
            Value::Record(record) => record.bulk.items,
            Value::Maze(value) => value.maze.graph.place_count() + value.maze.graph.passage_count(),
            Value::Walk(walk) => walk.outcome.as_ref().map_or(0, |walk| walk.passages.len()),
            Value::Routes(routes) => routes.steps(),
            Value::Table(table) => table.names.len(),
            Value::Seating(seating) => seating.table.couples,
            Value::Booklet(booklet) => booklet.entries.len(),
        }
    }

    /// The `type` in JSON.
    pub fn type_name(&self) -> &'static str {
        match self {
            Value::Number(_) => "number",
            Value::Boolean(_) => "boolean",
            Value::Text(_) => "text",
            Value::List(_) | Value::Names(_) => "list",
            Value::Record(_) => "record",
            Value::Pair(_) | Value::Tuple(_) => "tuple",
            Value::Board(_) => "board",
            Value::Maze(_) | Value::Puzzle(_) => "maze",
            Value::Walk(_) => "walk",
            Value::Routes(_) => "routes",
            Value::Table(_) => "table",
            Value::Seating(_) => "seating",
            Value::Booklet(_) => "booklet",
            Value::Function(_) => "function",
            Value::Unknown => "unknown value",
        }
    }
}
