//! The values that scripts compute with. All are immutable, and cheap to share.

mod display;
pub(crate) mod fields;
mod seating;

use std::sync::{Arc, OnceLock};

use compact_str::CompactString;
use fixedbitset::FixedBitSet;

use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::maze::{Maze, Walk};
use crate::number::Number;
use crate::seating::{Table, moreau};
use crate::solve::reason::Reason;
use crate::solve::threading::Choice;
use crate::source::normalised;
use crate::terms::{Guide, Kind};
use crate::wording::{abridged, as_string};
pub(crate) use seating::SeatingValue;

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Number(Number),
    Boolean(bool),
    Text(Arc<str>),
    List(Arc<List>),
    Record(Arc<Record>),
    Maze(Arc<MazeValue>),
    Walk(Arc<WalkValue>),
    Table(Arc<Table>),
    Seating(Arc<SeatingValue>),
}

/// How large a list or record is with all that it holds, so that printing and comparing it are known to end.
#[derive(Clone, Copy, Debug, Default)]
struct Bulk {
    depth: usize,
    items: usize,
}

#[derive(Debug)]
pub(crate) struct List {
    pub items: Vec<Value>,
    /// Set by `list` when more walks fit than it gave.
    pub has_more: bool,
    pub origin: Option<Origin>,
    bulk: Bulk,
}

/// The function that made a list, where it is shown in a way of its own.
#[derive(Debug)]
pub(crate) enum Origin {
    Moreau(Vec<moreau::Row>),
    RoundTable,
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
    names: Names,
}

/// The answer to `solve`, or one item of a `list` or `sample`.
#[derive(Debug)]
pub(crate) struct WalkValue {
    pub of: Arc<MazeValue>,
    pub kind: Kind,
    pub outcome: Result<Walk, Option<Reason>>,
    pub guided: Option<Guided>,
    names: Names,
}

/// How a walk was made from inside. There is always a walk, but it may not reach the goal.
#[derive(Debug)]
pub(crate) struct Guided {
    pub guide: Guide,
    pub choices: Vec<Choice>,
    pub failure: Option<Reason>,
}

/// The lists `.places` and `.passages`, kept once made, since loops index them again and again.
#[derive(Debug, Default)]
struct Names {
    places: OnceLock<Value>,
    passages: OnceLock<Value>,
}

pub(crate) fn admit_items(items: usize) -> Result<(), Diagnostic> {
    if items > limits::LIST_ITEMS {
        return Err(Diagnostic::limit("this list is too long", limits::LIST_ITEMS, "items")
            .with_help("`for` can go through the items one at a time, with no list"));
    }
    Ok(())
}

impl Bulk {
    fn of<'a>(values: impl Iterator<Item = &'a Value>) -> Result<Bulk, Diagnostic> {
        let mut bulk = Bulk { depth: 1, items: 0 };
        for value in values {
            let inner = match value {
                Value::List(list) => list.bulk,
                Value::Record(record) => record.bulk,
                _ => Bulk::default(),
            };
            bulk = Bulk { depth: bulk.depth.max(inner.depth + 1), items: bulk.items.saturating_add(inner.items + 1) };
        }
        if bulk.depth > limits::NESTING {
            return Err(Diagnostic::limit("these lists or records are nested too deeply", limits::NESTING, "levels")
                .with_help("keep the items side by side in one list"));
        }
        admit_items(bulk.items).map(|()| bulk)
    }
}

impl Record {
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

impl WalkValue {
    pub fn is_found(&self) -> bool {
        self.outcome.is_ok() && self.guided.as_ref().is_none_or(|guided| guided.failure.is_none())
    }

    pub fn maze(&self) -> &Maze {
        &self.of.maze
    }
}

impl Value {
    pub fn integer(value: impl Into<dashu_int::IBig>) -> Value {
        Value::Number(Number::integer(value))
    }

    pub fn text(text: &str) -> Value {
        Value::Text(text.into())
    }

    pub fn list(items: Vec<Value>) -> Result<Value, Diagnostic> {
        Value::partial_list(items, false)
    }

    pub fn partial_list(items: Vec<Value>, has_more: bool) -> Result<Value, Diagnostic> {
        Ok(Value::List(Arc::new(List { bulk: Bulk::of(items.iter())?, items, has_more, origin: None })))
    }

    pub fn list_from(origin: Origin, items: Vec<Value>) -> Result<Value, Diagnostic> {
        Ok(Value::List(Arc::new(List { bulk: Bulk::of(items.iter())?, items, has_more: false, origin: Some(origin) })))
    }

    pub fn record(fields: Vec<(CompactString, Value)>) -> Result<Value, Diagnostic> {
        Value::record_about(fields, None)
    }

    pub fn record_about(
        fields: Vec<(CompactString, Value)>,
        about: Option<Arc<MazeValue>>,
    ) -> Result<Value, Diagnostic> {
        Ok(Value::Record(Arc::new(Record { bulk: Bulk::of(fields.iter().map(|(_, value)| value))?, fields, about })))
    }

    pub fn maze(maze: Maze) -> Value {
        Value::Maze(Arc::new(MazeValue { maze, shading: None, names: Names::default() }))
    }

    pub fn shaded(maze: Maze, whole: Maze, unshaded: FixedBitSet) -> Value {
        Value::Maze(Arc::new(MazeValue { maze, shading: Some((whole, unshaded)), names: Names::default() }))
    }

    pub fn walk(of: Arc<MazeValue>, kind: Kind, outcome: Result<Walk, Option<Reason>>) -> Value {
        Value::Walk(Arc::new(WalkValue { of, kind, outcome, guided: None, names: Names::default() }))
    }

    pub fn guided_walk(of: Arc<MazeValue>, walk: Walk, guided: Guided) -> Value {
        let (outcome, guided) = (Ok(walk), Some(guided));
        Value::Walk(Arc::new(WalkValue { of, kind: Kind::Walks, outcome, guided, names: Names::default() }))
    }

    /// The maze that it is, or that it is a walk in or an analysis of.
    pub fn subject(&self) -> Option<&Maze> {
        match self {
            Value::Maze(value) => Some(&value.maze),
            Value::Walk(walk) => Some(walk.maze()),
            Value::Record(record) => Some(&record.about.as_ref()?.maze),
            Value::List(list) => list.items.first()?.subject(),
            _ => None,
        }
    }

    /// About the steps of a meter that it takes to make, copy or compare. Counting them keeps a loop over large values
    /// polling often.
    #[inline]
    pub fn weight(&self) -> usize {
        match self {
            Value::Number(number) => number.bits() / 512,
            Value::Boolean(_) => 0,
            Value::Text(text) => text.len() / 16,
            Value::List(list) => list.bulk.items,
            Value::Record(record) => record.bulk.items,
            Value::Maze(value) => value.maze.graph.place_count() + value.maze.graph.passage_count(),
            Value::Walk(walk) => walk.outcome.as_ref().map_or(0, |walk| walk.passages.len()),
            Value::Table(table) => table.names.len(),
            Value::Seating(seating) => seating.table.couples,
        }
    }

    /// The `type` in JSON.
    pub fn type_name(&self) -> &'static str {
        match self {
            Value::Number(_) => "number",
            Value::Boolean(_) => "boolean",
            Value::Text(_) => "text",
            Value::List(_) => "list",
            Value::Record(_) => "record",
            Value::Maze(_) => "maze",
            Value::Walk(_) => "walk",
            Value::Table(_) => "table",
            Value::Seating(_) => "seating",
        }
    }

    /// As a message would name it: "the number 3", "a list".
    pub fn described(&self) -> String {
        match self {
            Value::Number(_) => format!("the number {}", self.abridged()),
            Value::Boolean(truth) => format!("`{truth}`"),
            Value::Text(text) => format!("the text {}", as_string(&abridged(text))),
            _ => format!("a {}", self.type_name()),
        }
    }

    pub fn is_not(&self, wanted: &str) -> Diagnostic {
        Diagnostic::new(Code::WrongType, format!("{wanted} is needed here, not {}", self.described()))
    }

    pub fn as_number(&self) -> Result<&Number, Diagnostic> {
        match self {
            Value::Number(number) => Ok(number),
            Value::Walk(_) => Err(self.is_not("a number").with_help("a walk has a `.length` and `.steps`")),
            Value::Text(_) => Err(self.is_not("a number").with_help("to join texts, insert them in one: \"{a}{b}\"")),
            _ => Err(self.is_not("a number")),
        }
    }

    pub fn as_integer(&self) -> Result<&dashu_int::IBig, Diagnostic> {
        self.as_number()?.as_integer().ok_or_else(|| {
            let message = format!("a whole number is needed here, not {}", self.abridged());
            Diagnostic::new(Code::BadValue, message).with_help("`floor(x)` rounds down")
        })
    }

    /// A whole number that is `least` or more. `what` names it in the error.
    pub fn as_at_least(&self, least: usize, what: &str) -> Result<dashu_int::UBig, Diagnostic> {
        let whole =
            self.as_number()?.as_integer().and_then(|whole| whole.as_ubig()).filter(|&whole| *whole >= least.into());
        whole.cloned().ok_or_else(|| {
            Diagnostic::new(
                Code::BadValue,
                format!("{what} must be a whole number, {least} or more, not {}", self.abridged()),
            )
        })
    }

    /// As [`Value::as_at_least`], for a size. One too large for the machine becomes the largest, which is past every limit.
    pub fn as_size(&self, least: usize, what: &str) -> Result<usize, Diagnostic> {
        Ok(usize::try_from(self.as_at_least(least, what)?).unwrap_or(usize::MAX))
    }

    pub fn as_seed(&self) -> Result<u64, Diagnostic> {
        u64::try_from(self.as_at_least(0, "a seed")?).map_err(|_| {
            Diagnostic::new(Code::BadValue, "a seed must be below 2^64").with_help("any small number will do")
        })
    }

    pub fn as_boolean(&self) -> Result<bool, Diagnostic> {
        match self {
            Value::Boolean(truth) => Ok(*truth),
            Value::Walk(_) | Value::Seating(_) => {
                Err(self.is_not("`true` or `false`").with_help("to ask whether there is one, use `.found`"))
            }
            _ => Err(self.is_not("`true` or `false`").with_help("compare it with something, as in `n > 0`")),
        }
    }

    pub fn as_text(&self) -> Result<&str, Diagnostic> {
        if let Value::Text(text) = self { Ok(text) } else { Err(self.is_not("text in quotes")) }
    }

    pub fn as_list(&self) -> Result<&Arc<List>, Diagnostic> {
        if let Value::List(list) = self { Ok(list) } else { Err(self.is_not("a list")) }
    }

    pub fn as_maze(&self) -> Result<&Arc<MazeValue>, Diagnostic> {
        match self {
            Value::Maze(maze) => Ok(maze),
            Value::Text(_) => {
                Err(self.is_not("a maze").with_help("write `load(\"file\")`, or `picture \"\"\"…\"\"\"`"))
            }
            Value::Table(_) => {
                Err(self.is_not("a maze").with_help("put `menage` before a table: `count menage dinner`"))
            }
            _ => Err(self.is_not("a maze")),
        }
    }

    /// Values of different types are an error, not unequal: `w.places[1] == 7` is a mistake for `"7"`.
    pub fn equals(&self, other: &Value) -> Result<bool, Diagnostic> {
        let all = |pairs: &mut dyn Iterator<Item = (&Value, Option<&Value>)>| {
            pairs
                .map(|(a, b)| b.map_or(Ok(false), |b| a.equals(b)))
                .find(|same| !matches!(same, Ok(true)))
                .unwrap_or(Ok(true))
        };
        Ok(match (self, other) {
            (Value::Number(a), Value::Number(b)) => a == b,
            (Value::Boolean(a), Value::Boolean(b)) => a == b,
            (Value::Text(a), Value::Text(b)) => a == b || normalised(a) == normalised(b),
            (Value::List(a), Value::List(b)) => {
                a.items.len() == b.items.len() && all(&mut a.items.iter().zip(b.items.iter().map(Some)))?
            }
            (Value::Record(a), Value::Record(b)) => {
                a.fields.len() == b.fields.len() && all(&mut a.fields.iter().map(|(name, value)| (value, b.get(name))))?
            }
            (Value::Walk(a), Value::Walk(b))
                if Arc::ptr_eq(&a.maze().graph, &b.maze().graph) && a.kind != Kind::Cycles =>
            {
                a.outcome.as_ref().ok() == b.outcome.as_ref().ok()
            }
            (Value::Seating(a), Value::Seating(b)) => a.is_same_as(b),
            _ => {
                let help = match (self, other) {
                    (Value::Number(_), Value::Text(_)) | (Value::Text(_), Value::Number(_)) => {
                        "a place is text: write \"7\" or \"{n}\""
                    }
                    (Value::Maze(_) | Value::Walk(_), _) => "compare a field, such as `.places` or `.passages`",
                    (Value::Seating(_), _) => "compare its `.people`",
                    (Value::Table(_), _) => "compare its seatings, as in `menage a == menage b`",
                    _ => "only values of one type can be compared",
                };
                let message = format!("cannot compare {} with {}", self.described(), other.described());
                return Err(Diagnostic::new(Code::WrongType, message).with_help(help));
            }
        })
    }
}
