//! What a built-in function takes. The checks, the defaults, the editor's offers and the usage all come from this.

use crate::base::diagnostic::Diagnostic;
use crate::base::wording::as_string;
use crate::runtime::value::Value;

#[derive(Clone, Copy)]
pub struct Parameter {
    pub name: &'static str,
    pub takes: Takes,
    pub role: Role,
    pub default: Option<Literal>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Needed,
    /// It may be left off the end.
    Optional,
    /// The rest of the arguments, however many.
    Rest,
    /// It is given by its name, or not at all.
    Named,
}

#[derive(Clone, Copy)]
pub enum Takes {
    /// Values of several types, which the function tells apart.
    Various,
    Number,
    Boolean,
    Text,
    List,
    /// A list, a tuple or a text.
    Items,
    /// As `Items`, of which it needs only the number.
    Sized,
    Board,
    Maze,
    /// One of the maze that comes before it.
    Place,
    /// Its name, relative to the script.
    File,
    /// The name of an image, or a board.
    FileOrBoard,
    /// The name of a function of one argument.
    Key,
    /// One of some texts. `what` names them in an error.
    OneOf {
        what: &'static str,
        names: fn() -> Vec<&'static str>,
    },
}

#[derive(Clone, Copy)]
pub enum Literal {
    Number(i64),
    Boolean(bool),
    Text(&'static str),
}

pub(super) const fn needed(name: &'static str, takes: Takes) -> Parameter {
    Parameter { name, takes, role: Role::Needed, default: None }
}

pub(super) const fn optional(name: &'static str, takes: Takes) -> Parameter {
    Parameter { role: Role::Optional, ..needed(name, takes) }
}

pub(super) const fn rest(takes: Takes) -> Parameter {
    Parameter { role: Role::Rest, ..needed("…", takes) }
}

pub(super) const fn named(name: &'static str, takes: Takes) -> Parameter {
    Parameter { role: Role::Named, ..needed(name, takes) }
}

impl Parameter {
    pub(super) const fn or(self, default: Literal) -> Parameter {
        Parameter { default: Some(default), ..self }
    }

    /// The texts that it takes, if there are only some.
    pub fn choices(&self) -> Vec<&'static str> {
        if let Takes::OneOf { names, .. } = self.takes { names() } else { Vec::new() }
    }

    /// As it stands in a usage: `rows`, `"file"` or `seed: 1`.
    pub fn shown(&self) -> String {
        match (self.role, self.takes, self.default) {
            (Role::Named, _, Some(default)) => format!("{}: {}", self.name, default.value().abridged()),
            (Role::Named, ..) => format!("{}:", self.name),
            (_, Takes::File | Takes::FileOrBoard, _) => as_string(self.name),
            _ => self.name.into(),
        }
    }

    /// Whether a value is of its type. The function may still refuse it.
    pub(in crate::runtime) fn admit(&self, value: &Value) -> Result<(), Diagnostic> {
        match self.takes {
            Takes::Number => value.as_number().map(drop),
            Takes::Boolean => value.as_boolean().map(drop),
            Takes::Text | Takes::File => value.as_text().map(drop),
            Takes::List => value.as_list().map(drop),
            Takes::Items => value.as_items().map(drop),
            Takes::Sized => super::lists::size_of_value(value).map(drop),
            Takes::Board => value.as_board().map(drop),
            Takes::Maze => value.as_maze().map(drop),
            Takes::OneOf { .. } => self.choice(value).map(drop),
            Takes::Various | Takes::Place | Takes::FileOrBoard | Takes::Key => Ok(()),
        }
    }

    /// The number of the choice that a text names, in any letter case.
    pub(in crate::runtime) fn choice(&self, value: &Value) -> Result<usize, Diagnostic> {
        let what = if let Takes::OneOf { what, .. } = self.takes { what } else { self.name };
        value.as_one_of(what, self.choices().into_iter().zip(0..))
    }
}

impl Literal {
    #[inline]
    pub(in crate::runtime) fn value(self) -> Value {
        match self {
            Literal::Number(number) => Value::small(number),
            Literal::Boolean(truth) => Value::Boolean(truth),
            Literal::Text(text) => Value::text(text),
        }
    }
}
