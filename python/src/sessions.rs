//! A session that works on a thread of its own, so that Python goes on and Ctrl-C is seen.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use maze_lang::{Host, Report, Session};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::values::{Handle, from_python};
use crate::{problem, problem_of};

/// As much as a main thread has, which the limits on nesting count on.
const STACK_BYTES: usize = 8 << 20;
const SIGNAL_INTERVAL: Duration = Duration::from_millis(30);

/// The one file of a session that is kept from the disk, by whatever name.
#[derive(Clone)]
struct File(Arc<Mutex<Vec<u8>>>);

impl File {
    fn bytes(&self) -> std::sync::MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Host for File {
    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        Ok(self.bytes().clone())
    }

    fn write(&self, _: &Path, bytes: &[u8]) -> io::Result<()> {
        *self.bytes() = bytes.into();
        Ok(())
    }
}

/// An answer's value, and its text if that was wanted.
type Answer = (Handle, Option<String>);

#[pyclass(module = "maze_lang._native")]
pub struct Engine {
    session: Session,
    file: Option<File>,
    /// Whether its scripts are the user's own, and not the package's.
    is_users: bool,
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (timeout=None, max_memory=None, threads=None, file=None, overwrite=false, is_users=false))]
    fn new(
        timeout: Option<f64>,
        max_memory: Option<u64>,
        threads: Option<i64>,
        file: Option<&[u8]>,
        overwrite: bool,
        is_users: bool,
    ) -> PyResult<Engine> {
        let file = file.map(|bytes| File(Arc::new(Mutex::new(bytes.into()))));
        let mut session = file.clone().map_or_else(Session::new, Session::with_host);
        let timeout = timeout.map(Duration::try_from_secs_f64).transpose();
        session
            .set_timeout(timeout.map_err(|_| PyValueError::new_err("the timeout is a number of seconds, 0 or more"))?);
        session.set_max_memory(max_memory);
        let threads = threads.map(|number| usize::try_from(number).ok().and_then(NonZeroUsize::new).ok_or(()));
        session.set_threads(threads.transpose().map_err(|()| PyValueError::new_err("`threads` is 1 or more"))?);
        session.set_overwrite(overwrite || file.is_some());
        Ok(Engine { session, file, is_users })
    }

    #[getter]
    fn file<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        self.file.as_ref().map_or_else(|| PyBytes::new(py, b""), |file| PyBytes::new(py, &file.bytes()))
    }

    fn set(&mut self, name: &str, value: &Bound<PyAny>) -> PyResult<()> {
        self.session.set(name, from_python(value, 0)?).map_err(|error| problem(value.py(), &error))
    }

    /// Gives the warning, if there is one.
    fn save(&mut self, value: &Bound<PyAny>, path: PathBuf) -> PyResult<Option<PyErr>> {
        let py = value.py();
        let value = from_python(value, 0)?;
        let saved = self.work(py, |session| session.save_and_warn(&value, path))?;
        Ok(saved.map_err(|error| problem(py, &error))?.map(|warning| problem(py, &warning)))
    }

    /// The answers, and then the warnings and the errors.
    fn run(&mut self, py: Python, script: &str, with_texts: bool) -> PyResult<(Vec<Answer>, Vec<PyErr>)> {
        let Report { answers, warnings, errors, .. } = self.work(py, |session| session.execute("<script>", script))?;
        Ok((
            answers.iter().map(|answer| (Handle(answer.value()), with_texts.then(|| answer.to_string()))).collect(),
            warnings.iter().chain(&errors).map(|diagnostic| problem_of(py, diagnostic, self.is_users)).collect(),
        ))
    }
}

impl Engine {
    fn work<T: Send>(&mut self, py: Python, task: impl FnOnce(&mut Session) -> T + Send) -> PyResult<T> {
        let canceller = self.session.canceller();
        let session = &mut self.session;
        py.detach(|| {
            std::thread::scope(|scope| {
                let (running, ended) = std::sync::mpsc::channel::<()>();
                let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                    let _running = running;
                    task(session)
                })?;
                let mut signal = Ok(());
                while signal.is_ok()
                    && ended.recv_timeout(SIGNAL_INTERVAL) == Err(std::sync::mpsc::RecvTimeoutError::Timeout)
                {
                    signal = Python::attach(|py| py.check_signals()).inspect_err(|_| canceller.cancel());
                }
                let outcome = worker
                    .join()
                    .map_err(|_| PyRuntimeError::new_err("maze met a fault of its own; please report the script"));
                signal.and(outcome)
            })
        })
    }
}
