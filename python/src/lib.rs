//! The part of the Python package that is Rust. It uses only the public library.

mod graphs;
mod sessions;
mod values;

use maze_lang::{Diagnostic, OptionValue, Suggestion};
use pyo3::prelude::*;

/// The exception or the warning that the package makes of a diagnostic.
fn problem(py: Python, diagnostic: &Diagnostic) -> PyErr {
    problem_of(py, diagnostic, false)
}

/// `is_about_script` if the user wrote the script that it comes from, so that an option of `load` belongs there.
fn problem_of(py: Python, diagnostic: &Diagnostic, is_about_script: bool) -> PyErr {
    let details = (
        diagnostic.code(),
        diagnostic.message(),
        diagnostic.help_with(|suggestion| keyword(suggestion, is_about_script)),
        diagnostic.file(),
        diagnostic.position(),
        diagnostic.is_error(),
    );
    py.import("maze_lang._errors")
        .and_then(|errors| errors.call_method1("problem", details))
        .map_or_else(|error| error, PyErr::from_value)
}

fn keyword(suggestion: &Suggestion, is_about_script: bool) -> Option<String> {
    match suggestion {
        Suggestion::LoadOption { .. } if is_about_script => None,
        Suggestion::LoadOption { name, value: OptionValue::Text(text) } => Some(format!("`{name}={text:?}`")),
        Suggestion::LoadOption { name, value: OptionValue::Truth(truth) } => {
            Some(format!("`{name}={}`", if *truth { "True" } else { "False" }))
        }
        Suggestion::LoadOption { name, value } => Some(format!("`{name}={value}`")),
        Suggestion::TimeLimit => Some("`timeout`".into()),
        Suggestion::Overwrite => Some("`overwrite=True`".into()),
        _ => None,
    }
}

#[pyfunction]
fn run_program(py: Python, words: Vec<std::ffi::OsString>) -> u8 {
    py.detach(|| maze_lang::run_program(words))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::graphs::{Parts, build, build_of_walls};
    #[pymodule_export]
    use super::run_program;
    #[pymodule_export]
    use super::sessions::Engine;
    #[pymodule_export]
    use super::values::Handle;
}
