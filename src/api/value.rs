//! A value of the language, as the library shows it.

use std::fmt;

use crate::base::budget::Budget;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::number::Number;
use crate::base::wording::abridged;
use crate::runtime;
use crate::syntax::tokens::{TokenKind, tokens};

/// A number, boolean, text, list, record, maze, walk, table or seating. It is cheap to clone, and displays as it would
/// inside a text. Each `as_` method gives `None` for a value of another type.
///
/// ```
/// let answers = maze_lang::Session::new().run("", "solve grid(2, 3)").unwrap();
/// let walk = answers[0].value();
/// assert_eq!(walk.field("steps").unwrap().as_i128(), Some(3));
/// assert_eq!(walk.field("places").unwrap().as_list().unwrap()[0].as_text(), Some("(1, 1)"));
/// ```
#[derive(Clone, Debug)]
pub struct Value(pub(crate) runtime::value::Value);

impl Value {
    /// A number from its numerator and denominator, each as [`Value::as_fraction_bytes`] gives it.
    ///
    /// # Errors
    ///
    /// If the denominator is zero.
    pub fn from_fraction_bytes(numerator: &[u8], denominator: &[u8]) -> Result<Value, Diagnostic> {
        let [above, below] =
            [numerator, denominator].map(|bytes| Number::integer(dashu_int::IBig::from_le_bytes(bytes)));
        Ok(Value(runtime::value::Value::Number(above.over(&below)?)))
    }

    /// A list.
    ///
    /// # Errors
    ///
    /// If it is too long, or is nested too deeply.
    pub fn list(items: impl IntoIterator<Item = Value>) -> Result<Value, Diagnostic> {
        runtime::value::Value::list(items.into_iter().map(|item| item.0).collect()).map(Value)
    }

    /// A tuple.
    ///
    /// # Errors
    ///
    /// As for a list; or if it has fewer than two items.
    pub fn tuple(items: impl IntoIterator<Item = Value>) -> Result<Value, Diagnostic> {
        match Vec::from_iter(items.into_iter().map(|item| item.0)) {
            items if items.len() < 2 => {
                Err(Diagnostic::new(Code::BadValue, "a tuple has at least two items").with_help("use a list"))
            }
            items => runtime::value::Value::tuple(items).map(Value),
        }
    }

    /// A record. Of two fields with one name, the later is kept.
    ///
    /// # Errors
    ///
    /// As for a list; or if it has no field, or a name is not a word.
    pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Result<Value, Diagnostic> {
        let fields = fields
            .into_iter()
            .map(|(name, value)| Ok((word(name)?, value.0)))
            .collect::<Result<crate::model::maze::NameMap<_>, Diagnostic>>()?;
        if fields.is_empty() {
            return Err(Diagnostic::new(Code::BadValue, "a record has at least one field"));
        }
        runtime::value::Value::record(fields.into_iter().collect()).map(Value)
    }

    /// Its `type` in JSON, such as `number` or `walk`. Later releases may have more types.
    pub fn type_name(&self) -> &str {
        self.0.type_name()
    }

    /// `true` or `false`.
    pub fn as_bool(&self) -> Option<bool> {
        self.0.as_boolean().ok()
    }

    /// A text, such as the name of a place.
    pub fn as_text(&self) -> Option<&str> {
        self.0.as_text().ok()
    }

    /// A number, if it is whole and fits.
    pub fn as_i128(&self) -> Option<i128> {
        self.0.as_integer().ok()?.try_into().ok()
    }

    /// Any number, exactly: its numerator and its denominator, in lowest terms. Each is in two's complement, with the
    /// lowest byte first, as libraries of big numbers take them. Zero has no bytes.
    pub fn as_fraction_bytes(&self) -> Option<(Vec<u8>, Vec<u8>)> {
        let [numerator, denominator] =
            self.0.as_number().map(Number::parts).ok()?.map(|part| part.to_le_bytes().into());
        Some((numerator, denominator))
    }

    /// The items of a list.
    pub fn as_list(&self) -> Option<Vec<Value>> {
        Some(self.0.as_list().ok()?.items.iter().cloned().map(Value).collect())
    }

    /// The items of a tuple.
    pub fn as_tuple(&self) -> Option<Vec<Value>> {
        Some(self.0.members().filter(|_| self.type_name() == "tuple")?.iter().cloned().map(Value).collect())
    }

    /// The names of the fields of a record, maze, walk or seating. Other values have none.
    pub fn field_names(&self) -> Vec<&str> {
        self.0.field_names()
    }

    /// What `value.name` is in a script. `None` where that is an error, as for the `steps` of a walk that was not
    /// found.
    pub fn field(&self, name: &str) -> Option<Value> {
        self.0.field(name, &Budget::default()).ok().map(Value)
    }
}

/// A name for a variable or a field.
pub(super) fn word(name: &str) -> Result<compact_str::CompactString, Diagnostic> {
    let name = crate::base::source::normalised(name);
    match tokens(&name).map(|token| token.kind).eq([TokenKind::Word]) {
        true => Ok(name),
        false => Err(Diagnostic::new(Code::BadValue, format!("`{}` cannot be a name", abridged(&name)))
            .with_help("a name is one word")),
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Value {
        Value(runtime::value::Value::Boolean(truth))
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Value {
        Value(runtime::value::Value::small(number))
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value(runtime::value::Value::text(text))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
