//! A maze from Python's nodes and edges, and its parts for Python.

use maze_lang::{Course, MazeBuilder, MazeView, Value};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyDict, PyInt, PyTuple};

use crate::problem;
use crate::values::{Handle, from_python, to_python};

/// `numbers` has the number of each node, and `names` and `positions` theirs in that order. An edge begins with two
/// nodes and its length, which `lengths` is called with unless it is an int. `lengths.blame` names a bad edge.
#[pyfunction]
pub fn build(
    names: Vec<PyBackedStr>,
    numbers: &Bound<PyDict>,
    positions: Vec<[Bound<PyAny>; 2]>,
    edges: &Bound<PyAny>,
    directed: bool,
    lengths: &Bound<PyAny>,
) -> PyResult<Handle> {
    let py = edges.py();
    let mut builder = MazeBuilder::new();
    for name in &names {
        builder.place(name).map_err(|error| problem(py, &error))?;
    }
    for (place, [row, column]) in positions.iter().enumerate() {
        builder
            .position(place, &from_python(row, 0)?, &from_python(column, 0)?)
            .map_err(|error| problem(py, &error))?;
    }
    let number = |node: Bound<PyAny>| {
        numbers.get_item(&node)?.ok_or_else(|| PyValueError::new_err(format!("{node:?} is no node")))?.extract()
    };
    let mut add = |edge: &Bound<PyTuple>| {
        let from = number(edge.get_item(0)?)?;
        let to = number(edge.get_item(1)?)?;
        let length = edge.get_item(2)?;
        let exact = if length.is_exact_instance_of::<PyInt>() { length } else { lengths.call1((length,))? };
        let length: Value = from_python(&exact, 0)?;
        let added =
            if directed { builder.one_way_passage(from, to, &length) } else { builder.passage(from, to, &length) };
        added.map_err(|error| problem(py, &error))
    };
    for (count, edge) in edges.try_iter()?.enumerate() {
        if count % 4096 == 0 {
            py.check_signals()?;
        }
        let edge = edge?.cast_into::<PyTuple>()?;
        if let Err(error) = add(&edge) {
            return Err(PyErr::from_value(lengths.call_method1("blame", (edge, error))?));
        }
    }
    Ok(Handle(py.detach(|| builder.finish())))
}

#[pyfunction]
pub fn build_of_walls(py: Python, walls: Vec<Vec<bool>>) -> PyResult<Handle> {
    py.detach(|| MazeBuilder::of_walls(&walls)).map(Handle).map_err(|error| problem(py, &error))
}

/// Its first place, its passages and its kind.
pub type PlainCourse = (usize, Vec<usize>, String);
/// Its two places, whether it is one-way, its length and its name.
type PlainPassage<'py> = (usize, usize, bool, Bound<'py, PyAny>, Option<String>);

fn course((first, passages, kind): PlainCourse) -> Course {
    Course { first, passages, kind }
}

/// A maze, with its places and passages by number.
#[pyclass(frozen, module = "maze_lang._native")]
pub struct Parts(pub MazeView);

#[pymethods]
impl Parts {
    #[getter]
    fn handle(&self) -> Handle {
        Handle(self.0.value())
    }

    #[getter]
    fn is_bridges(&self) -> bool {
        self.0.is_bridges()
    }

    #[getter]
    fn has_cells(&self) -> bool {
        self.0.has_cells()
    }

    #[getter]
    fn has_positions(&self) -> bool {
        self.0.has_positions()
    }

    fn place(&self, name: &str) -> Option<usize> {
        self.0.place(name)
    }

    fn passages<'py>(&self, py: Python<'py>) -> PyResult<Vec<PlainPassage<'py>>> {
        let no_wrap = py.None().into_bound(py);
        let passages = self.0.passages().into_iter();
        passages
            .map(|own| Ok((own.from, own.to, own.is_one_way, to_python(&own.length, &no_wrap)?, own.name)))
            .collect()
    }

    fn walls(&self, py: Python) -> PyResult<Vec<Vec<bool>>> {
        self.0.walls().map_err(|error| problem(py, &error))
    }

    fn with_ends(&self, py: Python, starts: Vec<usize>, goals: Vec<usize>) -> PyResult<Parts> {
        self.0.with_ends(&starts, &goals).map(Parts).map_err(|error| problem(py, &error))
    }

    fn with_passages_named(&self, py: Python, names: Vec<(usize, String)>) -> PyResult<Parts> {
        self.0.with_passages_named(&names).map(Parts).map_err(|error| problem(py, &error))
    }

    fn walk(&self, py: Python, plain: Option<PlainCourse>) -> PyResult<Handle> {
        self.0.walk(plain.map(course).as_ref()).map(Handle).map_err(|error| problem(py, &error))
    }

    fn routes(&self, py: Python, plain: Vec<PlainCourse>) -> PyResult<Handle> {
        self.0.routes(&Vec::from_iter(plain.into_iter().map(course))).map(Handle).map_err(|error| problem(py, &error))
    }
}
