//! A maze from Python's nodes and edges.

use maze_lang::{MazeBuilder, Value};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyDict, PyInt, PyTuple};

use crate::problem;
use crate::values::{Handle, from_python};

/// `numbers` has the number of each node, and `names` their names in that order. An edge is two nodes and its length,
/// which `exact` is given unless it is an int.
#[pyfunction]
pub fn build(
    names: Vec<PyBackedStr>,
    numbers: &Bound<PyDict>,
    edges: &Bound<PyAny>,
    directed: bool,
    exact: &Bound<PyAny>,
) -> PyResult<Handle> {
    let (py, mut builder) = (edges.py(), MazeBuilder::new());
    names.iter().try_for_each(|name| builder.place(name).map(drop)).map_err(|error| problem(py, &error))?;
    let number = |node: Bound<PyAny>| {
        numbers
            .get_item(&node)?
            .ok_or_else(|| PyValueError::new_err(format!("{node:?} is no node")))?
            .extract::<usize>()
    };
    for (count, edge) in edges.try_iter()?.enumerate() {
        if count % 4096 == 0 {
            py.check_signals()?;
        }
        let edge = edge?.cast_into::<PyTuple>()?;
        let (from, to, length) = (number(edge.get_item(0)?)?, number(edge.get_item(1)?)?, edge.get_item(2)?);
        let length: Value =
            from_python(&if length.is_exact_instance_of::<PyInt>() { length } else { exact.call1((length,))? }, 0)?;
        let added =
            if directed { builder.one_way_passage(from, to, &length) } else { builder.passage(from, to, &length) };
        added.map_err(|error| problem(py, &error))?;
    }
    Ok(Handle(py.detach(|| builder.finish())))
}
