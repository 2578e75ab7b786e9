//! Reading files up to the limit on their size, and writing them all at once or not at all.

use std::fs::{File, FileType, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::base::limits;

pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = std::fs::metadata(path)?;
    match metadata.file_type() {
        kind if kind.is_dir() => Err(ErrorKind::IsADirectory.into()),
        // A device may never end, or never begin.
        kind if !kind.is_file() && !is_pipe(kind) => Err(io::Error::other("it is not an ordinary file or a pipe")),
        _ if metadata.len() > limits::FILE_BYTES => Err(ErrorKind::FileTooLarge.into()),
        _ => read_stream(File::open(path)?, metadata.len() as usize),
    }
}

#[cfg(unix)]
fn is_pipe(kind: FileType) -> bool {
    std::os::unix::fs::FileTypeExt::is_fifo(&kind)
}

#[cfg(not(unix))]
fn is_pipe(_: FileType) -> bool {
    false
}

pub(crate) fn read_stream(stream: impl Read, expected_bytes: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(expected_bytes)?;
    stream.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn list(folder: &Path) -> Vec<String> {
    let name = |entry: std::fs::DirEntry| {
        Some(entry.file_name().into_string().ok()? + if entry.path().is_dir() { "/" } else { "" })
    };
    Path::new(".").join(folder).read_dir().into_iter().flatten().flatten().filter_map(name).collect()
}

pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let path = Path::new(".").join(path);
    match (path.canonicalize(), path.parent().zip(path.file_name())) {
        (Err(error), Some((folder, name))) if error.kind() == ErrorKind::NotFound && !path.is_symlink() => {
            Ok(folder.canonicalize()?.join(name))
        }
        (found, _) => found,
    }
}

/// Waits for the write that is under way, and lets no other begin while it is held. Ending the process then leaves no
/// temporary file.
pub(crate) fn between_writes() -> MutexGuard<'static, ()> {
    static WRITING: Mutex<()> = Mutex::new(());
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn may_replace(path: &Path) -> io::Result<()> {
    if path.metadata().is_ok_and(|old| !old.is_file() || old.permissions().readonly()) {
        return Err(io::Error::other("it is read-only, or is not an ordinary file"));
    }
    Ok(())
}

/// On failure, an old file is left whole. It keeps its owner and its permissions.
pub(super) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    may_replace(path)?;
    let old = path.metadata().ok();
    let _writing = between_writes();
    // Made as any new file is, since a temporary file would by default be for its owner alone.
    let create = |path: &Path| File::create_new(path);
    let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(path), create)?;
    let is_given = old.as_ref().is_none_or(|old| give_to_owner(file.as_file(), old));
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    if is_given {
        return file.persist(path).map(drop).map_err(|failure| failure.error);
    }
    // Only root can give a file away, so another user's is written where it is. The copy has shown that there is room.
    drop(file);
    std::fs::write(path, bytes)
}

#[cfg(unix)]
fn give_to_owner(file: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    let owners = |metadata: &Metadata| (metadata.uid(), metadata.gid());
    file.metadata().is_ok_and(|new| owners(&new) == owners(old))
        || fchown(file, Some(old.uid()), Some(old.gid())).is_ok()
}

#[cfg(not(unix))]
fn give_to_owner(_: &File, _: &Metadata) -> bool {
    true
}
