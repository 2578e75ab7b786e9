//! The values that scripts compute with. All are immutable, and cheap to share.

pub(super) mod board;
pub(crate) mod booklet;
mod clues;
mod display;
mod equality;
mod expect;
mod fields;
mod maze;
mod network;
mod order;
mod packing;
mod parts;
pub(crate) mod plan;
mod registers;
pub(crate) mod report;
mod routes;
mod seating;
mod text;
mod walk;

use std::fmt;
use std::sync::Arc;

use compact_str::CompactString;

use crate::base::budget::Budget;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::number::Number;
pub(crate) use crate::model::board::Board;
use crate::model::clues::Clues;
use crate::model::maze::Maze;
use crate::model::maze::marks::Sign;
use crate::model::rules::formula::Formula;
use crate::model::seating::Table;
pub(crate) use maze::{MAZE_FIELDS, MazeValue, Names, PENCIL_FIELDS};
pub(crate) use network::{NETWORK_FIELDS, NetworkValue};
pub(crate) use order::Sorter;
pub(crate) use packing::Unpacker;
pub(crate) use parts::FEW;
pub(crate) use registers::copy;
pub(crate) use report::Report;
pub(crate) use routes::{ROUTES_FIELDS, RoutesValue};
pub(crate) use seating::{SEATING_FIELDS, SeatingValue};
pub(crate) use text::Text;
pub(crate) use walk::{Guided, PLAY_FIELDS, WALK_FIELDS, WalkValue};

/// As `Arc`, but it finds out sooner whether a list has only one holder, and so can be changed where it is.
pub(crate) use triomphe::Arc as Shared;

/// With a tag of a whole word, it is moved as three words and not as scraps.
#[derive(Clone, Debug)]
#[repr(u64)]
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
    Network(Arc<NetworkValue>),
    /// What the manual calls an unknown: a number or a condition that depends on the answer.
    Formula(Formula),
    Clues(Arc<Clues>),
    Table(Arc<Table>),
    Seating(Arc<SeatingValue>),
    Party(Arc<crate::model::party::Party>),
    Plan(Arc<plan::PlanValue>),
    Booklet(Arc<booklet::Booklet>),
    Page(Arc<booklet::Page>),
    Sign(Arc<Sign>),
    Report(Arc<Report>),

    // Only a name or a register holds one of these, but for a puzzle of the library. It is settled before it is
    // computed with.
    /// A maze that has not been unfolded.
    Puzzle(Arc<super::puzzle::Puzzle>),
    /// A list that has not been made.
    Names(Names),
    /// A function or a family of the script.
    Function(Arc<super::code::Closure>),
    /// It has not been computed, or has been reported as wrong.
    Unknown,
}

/// What a script can do with a board, a maze, a walk and their like. `output::kinds` has how each is shown.
trait Object {
    /// The `type` in JSON.
    fn type_name(&self) -> &'static str;

    /// As one line of text, where it has one.
    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result;

    /// See [`Value::weight`].
    fn weight(&self) -> usize;

    fn field_names(&self) -> &'static [&'static str] {
        &[]
    }

    /// `name` is one of its [`Object::field_names`].
    fn field(&self, name: &str, _: &Budget) -> Result<Value, Diagnostic> {
        unreachable!("it has no field {name}")
    }

    /// The maze that it is drawn on.
    fn subject(&self) -> Option<&Maze> {
        None
    }

    fn is_drawable(&self) -> bool {
        self.subject().is_some()
    }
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
    bulk: Bulk,
}

#[derive(Debug)]
pub(crate) struct Record {
    pub fields: Vec<(CompactString, Value)>,
    bulk: Bulk,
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

    #[inline(always)]
    fn sum<'a>(values: impl Iterator<Item = &'a Value>) -> Bulk {
        let mut bulk = Bulk { depth: 1, items: 0 };
        for value in values {
            let inner = value.bulk();
            bulk = Bulk { depth: bulk.depth.max(inner.depth + 1), items: bulk.items.saturating_add(inner.items + 1) };
        }
        bulk
    }

    #[inline(always)]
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
        self.items
            .iter()
            .map(|item| if let Value::Record(record) = item.plain() { Some(&**record) } else { None })
            .collect()
    }
}

impl Value {
    /// Fills a slot that has no value yet.
    pub const NOTHING: Value = Value::Boolean(false);

    #[inline]
    pub const fn small(number: i64) -> Value {
        Value::Number(Number::Small(number))
    }

    #[inline(always)]
    pub fn character(character: char) -> Value {
        Value::Text(character.into())
    }

    pub fn tuple(items: Vec<Value>) -> Result<Value, Diagnostic> {
        if let [Value::Number(Number::Small(a)), Value::Number(Number::Small(b))] = items[..] {
            return Ok(Value::Pair([a, b]));
        }
        Ok(Value::Tuple(Shared::new(List { bulk: Bulk::of(items.iter())?, items, has_more: false })))
    }

    #[inline(always)]
    fn bulk(&self) -> Bulk {
        match self {
            Value::List(list) | Value::Tuple(list) => list.bulk,
            Value::Record(record) => record.bulk,
            Value::Report(report) => report.bulk(),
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
    #[inline]
    pub fn unchecked_list(items: Vec<Value>) -> Value {
        Value::List(Shared::new(List { bulk: Bulk::sum(items.iter()), items, has_more: false }))
    }

    pub fn partial_list(items: Vec<Value>, has_more: bool) -> Result<Value, Diagnostic> {
        Ok(Value::List(Shared::new(List { bulk: Bulk::of(items.iter())?, items, has_more })))
    }

    pub fn record(fields: Vec<(CompactString, Value)>) -> Result<Value, Diagnostic> {
        Ok(Value::Record(Arc::new(Record { bulk: Bulk::of(fields.iter().map(|(_, value)| value))?, fields })))
    }

    /// For fields that are each within the limits.
    pub fn unchecked_record(fields: Vec<(CompactString, Value)>) -> Value {
        Value::Record(Arc::new(Record { bulk: Bulk::sum(fields.iter().map(|(_, value)| value)), fields }))
    }

    /// The list or record that a report is to a script. Any other value is itself.
    #[inline]
    pub fn plain(&self) -> &Value {
        if let Value::Report(report) = self { report.plain() } else { self }
    }

    fn object(&self) -> Option<&dyn Object> {
        Some(match self {
            Value::Board(board) => &**board,
            Value::Maze(maze) => &**maze,
            Value::Walk(walk) => &**walk,
            Value::Routes(routes) => &**routes,
            Value::Network(network) => &**network,
            Value::Formula(formula) => formula,
            Value::Clues(clues) => &**clues,
            Value::Table(table) => &**table,
            Value::Seating(seating) => &**seating,
            Value::Party(party) => &**party,
            Value::Plan(plan) => &**plan,
            Value::Booklet(booklet) => &**booklet,
            Value::Page(page) => &**page,
            Value::Sign(sign) => &**sign,
            _ => return None,
        })
    }

    /// The maze that it is, or that it or its first item is about.
    pub fn subject(&self) -> Option<&Maze> {
        match self {
            Value::Report(report) => report.subject(),
            Value::List(list) => list.items.first()?.subject(),
            _ => self.object()?.subject(),
        }
    }

    /// Whether there is one picture of it.
    pub fn is_drawable(&self) -> bool {
        match self {
            Value::List(list) => matches!(&list.items[..], [only] if only.is_drawable()),
            Value::Report(report) if matches!(**report, Report::Chart(_)) => true,
            Value::Report(report) => report.subject().is_some(),
            _ => self.object().is_some_and(Object::is_drawable),
        }
    }

    /// About the steps of a meter that it takes to make, copy or compare. Counting them keeps a loop over large values
    /// polling often.
    #[inline(always)]
    pub fn weight(&self) -> usize {
        match self {
            Value::Number(Number::Small(_)) | Value::Pair(_) | Value::Text(Text::Byte(_)) => 0,
            Value::List(list) => list.bulk.items,
            _ => self.rarer_weight(),
        }
    }

    fn rarer_weight(&self) -> usize {
        match self.plain() {
            Value::Number(number) => number.bits() / 512,
            Value::Text(text) => text.len() / 16,
            other => other.object().map_or(other.bulk().items, Object::weight),
        }
    }

    /// The `type` in JSON.
    pub fn type_name(&self) -> &'static str {
        match self.plain() {
            Value::Number(_) => "number",
            Value::Boolean(_) => "boolean",
            Value::Text(_) => "text",
            Value::List(_) | Value::Names(_) => "list",
            Value::Record(_) => "record",
            Value::Pair(_) | Value::Tuple(_) => "tuple",
            Value::Puzzle(_) => "maze",
            Value::Function(_) => "function",
            other => other.object().map_or("unknown value", Object::type_name),
        }
    }
}
