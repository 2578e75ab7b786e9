//! The surroundings that a session gives to a running script.

use std::path::{Path, PathBuf};

use super::answer::{Answer, Listener, Output};
use super::files;
use super::saving::{Guard, Save};
use crate::base::budget::{Budget, Halt};
use crate::base::diagnostic::Diagnostic;
use crate::base::host::Host;
use crate::base::source::{Contents, Sources};
use crate::formats::Options;
use crate::output::footprint::{self, Medium};
use crate::output::save::SaveFormat;
use crate::runtime::load::{LACKS_FILES, no_files};
use crate::runtime::value::Value;
use crate::runtime::{Encoded, Shown, ShownBy, Surroundings};

pub(super) struct Outlet<'a> {
    pub host: &'a dyn Host,
    pub budget: &'a Budget,
    pub listener: &'a mut dyn Listener,
    pub medium: Medium,
    pub guard: &'a mut Guard,
    pub is_dry: bool,
}

impl Surroundings for Outlet<'_> {
    fn show(&mut self, shown: Shown) -> Result<(), Halt> {
        footprint::admit_answer(&shown.value, shown.by == ShownBy::Draw, self.medium, self.budget)?;
        self.listener.take(Output::Answer(Answer(shown)), self.budget);
        Ok(())
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.listener.take(Output::Warning(warning), self.budget);
    }

    fn declared(&mut self, line: String) {
        self.listener.take(Output::Declared(line), self.budget);
    }

    fn finished(&mut self, statements: usize) {
        self.listener.finished(statements);
    }

    fn side_by_side(&self, answers: [&Value; 2]) -> String {
        crate::output::contrast::side_by_side(answers)
    }

    fn is_heard(&self) -> bool {
        self.listener.is_listening()
    }

    fn read(&self, path: &Path, options: &Options) -> Result<Contents, Diagnostic> {
        if LACKS_FILES {
            return Err(no_files());
        }
        files::read(self.host, path, options)
    }

    #[cfg(feature = "images")]
    fn bytes(&self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        files::bytes(self.host, path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.host.identity(path)
    }

    fn check_name(&self, path: &Path) -> Result<(), Diagnostic> {
        if LACKS_FILES {
            return Err(no_files());
        }
        SaveFormat::of(path).map(drop)
    }

    fn encode(&self, value: &Value, path: &Path) -> Result<Encoded, Diagnostic> {
        if LACKS_FILES {
            return Err(no_files());
        }
        if self.is_dry { Ok(Encoded::default()) } else { SaveFormat::of(path)?.encode(value, self.budget) }
    }

    fn write(&mut self, path: &Path, bytes: &[u8], folder: &Path, read: &Sources) -> Result<(), Diagnostic> {
        if self.is_dry {
            return Ok(());
        }
        self.guard.save(self.host, read, Save { path, bytes, folder: Some(folder), is_script: false })
    }
}
