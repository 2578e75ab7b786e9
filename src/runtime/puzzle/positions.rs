//! Packed positions as values.

use compact_str::{CompactString, ToCompactString};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::normalised;
use crate::base::wording::quoted_series;
use crate::model::maze::PlaceId;
use crate::model::maze::positions::Positions;
use crate::runtime::value::{Record, Unpacker, Value};

pub(super) fn values(position: &[u8]) -> impl Iterator<Item = Value> {
    let mut rest = Unpacker(position);
    std::iter::from_fn(move || (!rest.0.is_empty()).then(|| rest.value()))
}

pub(super) fn record(variables: &[CompactString], position: &[u8]) -> Value {
    Value::unchecked_record(variables.iter().cloned().zip(values(position)).collect())
}

pub(super) fn describe(variables: &[CompactString], position: &[u8]) -> CompactString {
    record(variables, position).to_compact_string()
}

pub(crate) fn values_at(positions: &Positions, place: PlaceId) -> impl Iterator<Item = Value> {
    values(positions.packed.get(place))
}

pub(crate) fn record_at(positions: &Positions, place: PlaceId) -> Value {
    record(&positions.variables, positions.packed.get(place))
}

/// The position with these variables, in whatever order they are written.
pub(in crate::runtime) fn packed(variables: &[CompactString], written: &Record) -> Result<Vec<u8>, Diagnostic> {
    let wrong = |message| {
        Diagnostic::new(Code::UnknownField, message)
            .with_help(format!("a position is named by all of {}", quoted_series(variables, "and")))
    };
    if let Some((name, _)) = written.fields.iter().find(|(name, _)| !variables.contains(name)) {
        return Err(wrong(format!("`{name}` is not a variable of the puzzle")));
    }
    let mut position = Vec::new();
    for name in variables {
        written.get(name).ok_or_else(|| wrong(format!("this position lacks `{name}`")))?.pack(&mut position)?;
    }
    Ok(position)
}

pub(in crate::runtime) fn name_of(positions: &Positions, written: &Record) -> Result<CompactString, Diagnostic> {
    Ok(normalised(&describe(&positions.variables, &packed(&positions.variables, written)?)))
}

/// A variable keeps its type, so a position with another is surely a slip.
pub(in crate::runtime) fn check_types(variables: &[CompactString], own: &[u8], start: &[u8]) -> Result<(), Diagnostic> {
    let mut all = variables.iter().zip(values(own).zip(values(start)));
    all.find(|(_, (own, first))| own.type_name() != first.type_name()).map_or(Ok(()), |(name, (own, first))| {
        let message = format!("`{name}` is a {}, so it is never {}", first.type_name(), own.described());
        Err(Diagnostic::new(Code::WrongType, message).with_help("a variable keeps the type that `start` gives it"))
    })
}
