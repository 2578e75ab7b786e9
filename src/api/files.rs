//! Files through a host, with its errors put into words.

use std::io::{self, ErrorKind};
use std::path::Path;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::host::Host;
use crate::base::limits;
use crate::base::source::Contents;
use crate::formats::{self, Options};

pub(crate) fn read(host: &dyn Host, path: &Path, options: &Options) -> Result<Contents, Diagnostic> {
    formats::decoded(&path.display().to_string(), bytes(host, path)?, options)
}

pub(crate) fn bytes(host: &dyn Host, path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let name = path.display().to_string();
    match host.read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let neighbours = host.list(path.parent().unwrap_or(path));
            Err(unreadable(&name, &error)
                .with_help("a path in a script is relative to the script's folder, and any other to the current one")
                .suggesting(
                    &path.file_name().unwrap_or_default().to_string_lossy(),
                    neighbours.iter().map(String::as_str),
                ))
        }
        bytes => within_limit(&name, bytes),
    }
}

pub(crate) fn within_limit(name: &str, bytes: io::Result<Vec<u8>>) -> Result<Vec<u8>, Diagnostic> {
    match bytes {
        Ok(bytes) if bytes.len() as u64 > limits::FILE_BYTES => Err(unreadable(name, &ErrorKind::FileTooLarge.into())),
        bytes => bytes.map_err(|error| unreadable(name, &error)),
    }
}

/// Without the system's number for it.
fn cause(error: &io::Error) -> String {
    if error.kind() == ErrorKind::Other { error.to_string() } else { error.kind().to_string() }
}

pub(crate) fn unreadable(name: &str, error: &io::Error) -> Diagnostic {
    let message = match error.kind() {
        ErrorKind::FileTooLarge => {
            return Diagnostic::limit(&format!("`{name}` is too large"), limits::FILE_BYTES >> 20, "MB");
        }
        ErrorKind::NotFound => format!("there is no file called `{name}`"),
        ErrorKind::IsADirectory => format!("`{name}` is a folder, not a file"),
        _ => format!("cannot read `{name}`: {}", cause(error)),
    };
    Diagnostic::new(Code::UnreadableFile, message)
}

pub(crate) fn is_named_as_script(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("maze"))
}

pub(super) fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    let why = if error.kind() == ErrorKind::NotFound { "its folder does not exist".into() } else { cause(error) };
    Diagnostic::new(Code::CannotSave, format!("cannot write `{}`: {why}", path.display()))
}

/// It asks nothing. Whatever saves goes through [`super::saving::Guard`].
pub(crate) fn write(host: &dyn Host, path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    host.resolve(path).and_then(|target| host.write(&target, bytes)).map_err(|error| unwritable(path, &error))
}
