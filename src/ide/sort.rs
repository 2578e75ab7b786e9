//! What can be known of a value without working it out: which fields it has, and what they hold.

use std::rc::Rc;

use compact_str::CompactString;

use crate::runtime::resolve::SymbolId;
use crate::runtime::value::plan::PARTY_FIELDS;
use crate::runtime::value::{MAZE_FIELDS, PENCIL_FIELDS, PLAY_FIELDS, Value, WALK_FIELDS};

#[derive(Clone, Default, PartialEq)]
pub(super) enum Sort {
    #[default]
    Unknown,
    List(Rc<Sort>),
    /// With the sort of its positions, if it is a puzzle.
    Maze(Option<Rc<Sort>>),
    /// A puzzle of the library. Its own question decides what its answers are.
    Pencil,
    Party,
    /// A record, a walk, or anything else with these fields.
    Fields(Rc<[Field]>),
}

#[derive(Clone, PartialEq)]
pub(super) struct Field {
    pub name: CompactString,
    pub sort: Sort,
    /// In a position, the puzzle's variable that it is.
    pub variable: Option<SymbolId>,
}

impl Sort {
    /// With these fields, of which `inner` gives the sorts.
    pub fn with<'a>(names: impl IntoIterator<Item = &'a str>, inner: impl Fn(&str) -> Sort) -> Sort {
        let field = |name| Field { name: CompactString::from(name), sort: inner(name), variable: None };
        Sort::Fields(names.into_iter().map(field).collect())
    }

    pub fn flat<'a>(names: impl IntoIterator<Item = &'a str>) -> Sort {
        Sort::with(names, |_| Sort::Unknown)
    }

    pub fn list(self) -> Sort {
        Sort::List(self.into())
    }

    pub fn walk_in(maze: &Sort) -> Sort {
        let Sort::Maze(Some(position)) = maze else { return Sort::flat(WALK_FIELDS) };
        Sort::with(PLAY_FIELDS, |name| if name == "positions" { Sort::List(position.clone()) } else { Sort::Unknown })
    }

    pub fn of(value: &Value) -> Sort {
        let maze_with = |variables: Option<&[CompactString]>| {
            Sort::Maze(variables.map(|names| Sort::flat(names.iter().map(CompactString::as_str)).into()))
        };
        match value.plain() {
            Value::Puzzle(puzzle) => maze_with(Some(puzzle.variables())),
            Value::Maze(own) if own.maze.pencil.is_some() => Sort::Pencil,
            Value::Maze(own) => maze_with(own.maze.positions().map(|puzzle| &puzzle.variables[..])),
            Value::Party(_) => Sort::Party,
            Value::Walk(walk) => Sort::walk_in(&Sort::of(&Value::Maze(walk.of.clone()))),
            Value::List(list) => list.items.first().map(Sort::of).unwrap_or_default().list(),
            Value::Record(record) => {
                Sort::with(value.field_names(), |name| record.get(name).map(Sort::of).unwrap_or_default())
            }
            other => Sort::flat(other.field_names()),
        }
    }

    pub fn item(&self) -> Sort {
        if let Sort::List(item) = self { Sort::clone(item) } else { Sort::Unknown }
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        if let Sort::Fields(fields) = self { fields.iter().find(|field| field.name == name) } else { None }
    }

    /// `None` if they are not known.
    pub fn field_names(&self) -> Option<Vec<&str>> {
        match self {
            Sort::Unknown => None,
            Sort::List(_) => Some(Vec::new()),
            Sort::Maze(_) => Some(MAZE_FIELDS.into()),
            Sort::Pencil => Some(PENCIL_FIELDS.into()),
            Sort::Party => Some(PARTY_FIELDS.into()),
            Sort::Fields(fields) => Some(fields.iter().map(|field| field.name.as_str()).collect()),
        }
    }

    /// With no more than so many parts known. Names that are built from one another could double it on each line.
    pub fn cut(&self, parts: &mut usize) -> Sort {
        let Some(left) = parts.checked_sub(1) else { return Sort::Unknown };
        *parts = left;
        match self {
            Sort::List(item) => item.cut(parts).list(),
            Sort::Fields(fields) => Sort::Fields(
                fields.iter().map(|field| Field { sort: field.sort.cut(parts), ..field.clone() }).collect(),
            ),
            Sort::Unknown | Sort::Maze(_) | Sort::Pencil | Sort::Party => self.clone(),
        }
    }

    /// That of a value that may be either.
    pub fn or(self, other: Sort) -> Sort {
        if self == other { self } else { Sort::Unknown }
    }
}
