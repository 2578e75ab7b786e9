//! Writing files: only where a script may, and all at once or not at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::diagnostic::{Code, Diagnostic};

fn failed(path: &Path, error: &io::Error) -> Diagnostic {
    let error = match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".into(),
        kind => kind.to_string(),
    };
    Diagnostic::new(Code::CannotSave, format!("cannot write `{}`: {error}", path.display()))
}

/// The file that writing to `path` would change, with every `..` and link followed.
fn destination(path: &Path) -> io::Result<PathBuf> {
    match path.canonicalize() {
        Err(error) if error.kind() == io::ErrorKind::NotFound && !path.is_symlink() => {
            let name = path.file_name().ok_or(error)?;
            Ok(Path::new(".").join(path.parent().unwrap_or(Path::new(""))).canonicalize()?.join(name))
        }
        found => found,
    }
}

/// With `confined_to`, the file must lie under that folder or the current one. On failure, an old file is left whole.
pub(crate) fn save(path: &Path, bytes: &[u8], confined_to: Option<&Path>) -> Result<(), Diagnostic> {
    let target = destination(path).map_err(|error| failed(path, &error))?;
    let is_under =
        |folder: &Path| Path::new(".").join(folder).canonicalize().is_ok_and(|folder| target.starts_with(folder));
    if confined_to.is_some_and(|folder| !is_under(folder) && !is_under(Path::new("."))) {
        let message = format!("`{}` is outside the script's folder and the current one", path.display());
        return Err(Diagnostic::new(Code::CannotSave, message)
            .with_help("if you trust the script, run it with `--save-anywhere`"));
    }
    let old = target.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        return Err(Diagnostic::new(
            Code::CannotSave,
            format!("`{}` is read-only, or is not an ordinary file", path.display()),
        ));
    }
    replace(&target, bytes, old.map(|old| old.permissions())).map_err(|error| failed(path, &error))
}

fn replace(target: &Path, bytes: &[u8], permissions: Option<std::fs::Permissions>) -> io::Result<()> {
    // Made as any new file is, since a temporary file would by default be for its owner alone.
    let create = |path: &Path| std::fs::File::create_new(path);
    let mut file = tempfile::Builder::new().make_in(target.parent().unwrap_or(target), create)?;
    file.write_all(bytes)?;
    permissions.map_or(Ok(()), |permissions| file.as_file().set_permissions(permissions))?;
    file.as_file().sync_all()?;
    file.persist(target).map(drop).map_err(|failure| failure.error)
}
