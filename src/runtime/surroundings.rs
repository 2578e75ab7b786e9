//! What a running script needs from outside: somewhere for its answers to go, and files.

use std::path::{Path, PathBuf};

use super::value::Value;
use crate::base::budget::Halt;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Contents, Sources};
use crate::formats::Options;

/// The statement that gave a value out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShownBy {
    Expression,
    Print,
    Draw,
}

/// A value that a script gives out.
#[derive(Clone, Debug)]
pub(crate) struct Shown {
    pub line: usize,
    pub value: Value,
    /// For a count, what was counted; and for a maze from a file, how that was read.
    pub note: Option<String>,
    pub by: ShownBy,
}

/// The contents of a file that is to be saved.
#[derive(Default)]
pub(crate) struct Encoded {
    pub bytes: Vec<u8>,
    /// Of something in it that will be hard to read, or that it leaves out.
    pub warning: Option<Diagnostic>,
}

pub(crate) trait Surroundings {
    fn show(&mut self, shown: Shown) -> Result<(), Halt>;

    fn warn(&mut self, warning: Diagnostic);

    /// At the prompt, a line about a name that has just been declared.
    fn declared(&mut self, line: String);

    /// So many statements of the script that is being run have succeeded.
    fn finished(&mut self, statements: usize);

    /// Two answers in one maze as text, with what differs made to stand out.
    fn side_by_side(&self, answers: [&Value; 2]) -> String;

    /// False once the answers go to nobody.
    fn is_heard(&self) -> bool;

    fn read(&self, path: &Path, options: &Options) -> Result<Contents, Diagnostic>;

    #[cfg(feature = "images")]
    fn bytes(&self, path: &Path) -> Result<Vec<u8>, Diagnostic>;

    /// The same for all the paths to one file.
    fn identity(&self, path: &Path) -> PathBuf;

    /// Succeeds if the name says which format to save in.
    fn check_name(&self, path: &Path) -> Result<(), Diagnostic>;

    /// What a file of this name holds for a value.
    fn encode(&self, value: &Value, path: &Path) -> Result<Encoded, Diagnostic>;

    /// `folder` is that of the script that saves.
    fn write(&mut self, path: &Path, bytes: &[u8], folder: &Path, read: &Sources) -> Result<(), Diagnostic>;
}
