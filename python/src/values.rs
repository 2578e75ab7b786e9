//! Values on their way to and from Python. Numbers cross as bytes.

use maze_lang::Value;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyInt, PyList, PyString, PyTuple};

use crate::graphs::{Parts, PlainCourse};
use crate::problem;

/// Deeper than any value may be, so that a list that holds itself is refused.
const DEEPEST: usize = 120;

/// A value as the library has it.
#[pyclass(frozen, module = "maze_lang._native")]
pub struct Handle(pub Value);

#[pymethods]
impl Handle {
    #[getter]
    fn kind(&self) -> &str {
        self.0.type_name()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    #[getter]
    fn field_names(&self) -> Vec<&str> {
        self.0.field_names()
    }

    #[getter]
    fn maze(&self) -> Option<Parts> {
        self.0.maze().map(Parts)
    }

    #[getter]
    fn course(&self) -> Option<PlainCourse> {
        self.0.course().map(|course| (course.first, course.passages, course.kind))
    }

    #[getter]
    fn passages_counted(&self) -> Option<Vec<usize>> {
        self.0.passages_counted()
    }

    #[getter]
    fn table_rules(&self) -> Option<Vec<(&'static str, [String; 2])>> {
        self.0.table_rules()
    }

    /// As Python's own value. `wrap` is given each part that has no like in Python, such as a maze.
    fn unpacked<'py>(&self, wrap: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        to_python(&self.0, wrap)
    }

    /// `None` if it has no such field. `wrap` is given each handle in it.
    fn field<'py>(&self, name: &str, wrap: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
        wrap.py().detach(|| self.0.field(name)).map(|value| to_python(&value, wrap)).transpose()
    }
}

fn signed(py: Python) -> PyResult<Bound<PyDict>> {
    pyo3::types::IntoPyDict::into_py_dict([("signed", true)], py)
}

pub fn to_python<'py>(value: &Value, wrap: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let py = wrap.py();
    let all = |items: Vec<Value>| items.iter().map(|item| to_python(item, wrap)).collect::<PyResult<Vec<_>>>();
    if let Some(text) = value.as_text() {
        return text.into_bound_py_any(py);
    }
    match value.type_name() {
        "boolean" => value.as_bool().into_bound_py_any(py),
        "number" if let Some(small) = value.as_i128().and_then(|whole| i64::try_from(whole).ok()) => {
            small.into_bound_py_any(py)
        }
        "number" if let Some((above, below)) = value.as_fraction_bytes() => {
            let whole = |bytes: &[u8]| {
                py.get_type::<PyInt>().call_method(
                    "from_bytes",
                    (PyBytes::new(py, bytes), "little"),
                    Some(&signed(py)?),
                )
            };
            if below == [1] {
                whole(&above)
            } else {
                py.import("fractions")?.call_method1("Fraction", (whole(&above)?, whole(&below)?))
            }
        }
        "list" if let Some(items) = value.as_list() => Ok(PyList::new(py, all(items)?)?.into_any()),
        "tuple" if let Some(items) = value.as_tuple() => Ok(PyTuple::new(py, all(items)?)?.into_any()),
        "record" => {
            let record = PyDict::new(py);
            for name in value.field_names() {
                record.set_item(name, value.field(name).map(|field| to_python(&field, wrap)).transpose()?)?;
            }
            Ok(record.into_any())
        }
        _ => wrap.call1((Handle(value.clone()),)),
    }
}

fn bytes_of(whole: &Bound<PyAny>) -> PyResult<Vec<u8>> {
    let whole = whole.call_method0("__index__")?;
    let length = whole.call_method0("bit_length")?.extract::<usize>()? / 8 + 1;
    Ok(whole
        .call_method("to_bytes", (length, "little"), Some(&signed(whole.py())?))?
        .cast_into::<PyBytes>()?
        .as_bytes()
        .into())
}

pub fn from_python(object: &Bound<PyAny>, depth: usize) -> PyResult<Value> {
    if depth > DEEPEST {
        return Err(PyValueError::new_err("this value is nested too deeply"));
    }
    let items = || object.try_iter()?.map(|item| from_python(&item?, depth + 1)).collect::<PyResult<Vec<Value>>>();
    let made = if let Ok(truth) = object.cast::<PyBool>() {
        Ok(truth.is_true().into())
    } else if object.is_instance_of::<PyInt>()
        && let Ok(small) = object.extract::<i64>()
    {
        Ok(small.into())
    } else if let Ok(text) = object.cast::<PyString>() {
        Ok(text.to_str()?.into())
    } else if object.is_instance_of::<PyList>() {
        Value::list(items()?)
    } else if object.is_instance_of::<PyTuple>() {
        Value::tuple(items()?)
    } else if let Ok(record) = object.cast::<PyDict>() {
        let field = |(name, value): (Bound<PyAny>, Bound<PyAny>)| {
            Ok((name.extract::<String>()?, from_python(&value, depth + 1)?))
        };
        let fields = record.copy()?.iter().map(field).collect::<PyResult<Vec<_>>>()?;
        Value::record(fields.iter().map(|(name, value)| (name.as_str(), value.clone())))
    } else if let Ok(handle) = object.cast::<Handle>() {
        Ok(handle.get().0.clone())
    } else if let Some(handle) = object.getattr_opt("_handle")? {
        Ok(handle.cast::<Handle>()?.get().0.clone())
    } else if let Some((above, below)) = object.getattr_opt("numerator")?.zip(object.getattr_opt("denominator")?) {
        Value::from_fraction_bytes(&bytes_of(&above)?, &bytes_of(&below)?)
    } else {
        let kind = object.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "a {kind} is no value of the language; numbers are exact, so give an int or a Fraction"
        )));
    };
    made.map_err(|error| problem(object.py(), &error))
}
