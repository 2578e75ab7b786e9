//! Answers and diagnostics as JSON, one object a line. Numbers that a script computes are strings, so that they stay
//! exact.

use serde_json::{Value as Json, json};

use super::{is_hazard, kinds};
use crate::base::diagnostic::Diagnostic;
use crate::runtime::value::Value;

pub(crate) fn answer(line: usize, value: &Value) -> String {
    let mut object = json!({ "line": line, "type": value.type_name(), "value": of(value) });
    if matches!(value, Value::List(list) if list.has_more) {
        object["more"] = true.into();
    }
    one_line(&object)
}

/// The value alone, for a file.
pub(crate) fn document(value: &Value) -> String {
    one_line(&of(value))
}

/// `file` is what to name if the diagnostic points at no source, as when a file cannot be read.
pub(crate) fn diagnostic(diagnostic: &Diagnostic, file: &str) -> String {
    let (start, end) = (diagnostic.position().unwrap_or((1, 1)), diagnostic.end_position().unwrap_or((1, 1)));
    let fix = diagnostic.0.fix.as_ref().and_then(|fix| {
        let [start, end] = diagnostic.corners(fix.span)?;
        Some(json!({
            "line": start.0,
            "column": start.1,
            "end_line": end.0,
            "end_column": end.1,
            "replacement": fix.replacement,
        }))
    });
    let mut object = json!({
        "file": diagnostic.file().unwrap_or(file),
        "line": start.0,
        "column": start.1,
        "end_line": end.0,
        "end_column": end.1,
        "severity": diagnostic.severity(),
        "code": diagnostic.code(),
        "message": diagnostic.message(),
        "help": diagnostic.help(),
        "fix": fix,
    });
    if let Some(figure) = diagnostic.figure() {
        object["figure"] = figure.into();
    }
    one_line(&object)
}

/// JSON allows some control characters raw in its strings, which is the only place where they can be.
fn one_line(object: &Json) -> String {
    let line = object.to_string();
    if !line.contains(is_hazard) {
        return line;
    }
    line.chars().map(|c| if is_hazard(c) { format!("\\u{:04x}", c as u32) } else { c.to_string() }).collect()
}

pub(super) fn of(value: &Value) -> Json {
    kinds::of(value).json()
}
