//! A value as the rows of a spreadsheet, under a row of headings.

use crate::runtime::value::{Record, Value};

pub(super) type Rows = Vec<Vec<String>>;

/// A spreadsheet would take a leading `=`, `+`, `-` or `@` for a formula, so it gets a `'` before it. So does one that
/// has such quotes already, so that dropping one always gives the text back.
pub(super) fn inert(text: &str) -> String {
    if text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text.into()
    }
}

pub(super) fn header(names: &[&str]) -> Rows {
    vec![names.iter().map(|name| inert(name)).collect()]
}

/// A field that a record lacks is left empty.
pub(super) fn records(records: &[&Record]) -> Option<Rows> {
    let names: indexmap::IndexSet<&str> =
        records.iter().flat_map(|record| &record.fields).map(|(name, _)| name.as_str()).collect();
    let mut rows = header(&names.iter().copied().collect::<Vec<&str>>());
    rows.extend(
        records.iter().map(|record| names.iter().map(|name| record.get(name).map(cell).unwrap_or_default()).collect()),
    );
    (!names.is_empty()).then_some(rows)
}

pub(super) fn cell(value: &Value) -> String {
    match value {
        // A negative fraction would be worked out, and rounded.
        Value::Number(number) if !number.to_string().contains('/') => number.to_string(),
        _ => inert(&value.to_string()),
    }
}
