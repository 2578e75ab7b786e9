//! The one way from a session to the world outside it.

use std::io;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

/// Each method has a default, which is to have none of these things, so a host says only what it does have.
#[expect(unused_variables)]
#[warn(missing_docs)]
pub trait Host: Send + Sync {
    /// The whole of a file, for `load`.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }

    /// Makes or replaces a file, for `save`. The path is one that [`Host::resolve`] gave.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    /// The names in a folder, with a `/` after those of folders. They are offered when a file's name is misspelt.
    fn list(&self, folder: &Path) -> Vec<String> {
        Vec::new()
    }

    /// Fails if something is there that must not be opened or replaced, such as a pipe.
    #[doc(hidden)]
    fn may_replace(&self, _path: &Path) -> io::Result<()> {
        Ok(())
    }

    /// The same for all the paths to one file.
    #[doc(hidden)]
    fn identity(&self, path: &Path) -> PathBuf {
        self.resolve(path).unwrap_or_else(|_| path.into())
    }

    /// The one path that all the ways to a file or folder lead to. The file need not exist yet. This decides whether a
    /// script may save there, so a host that has links follows them. The default only works out `.` and `..`.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        let mut resolved = PathBuf::new();
        for part in path.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir if resolved.file_name().is_some() => drop(resolved.pop()),
                _ => resolved.push(part),
            }
        }
        Ok(resolved)
    }

    /// The time since any fixed moment. With the default, time stands still and no time limit is ever reached.
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    /// How many threads to use, unless the session says otherwise.
    fn threads(&self) -> usize {
        1
    }

    /// The bytes of memory in use. A session's limit is on how much this grows.
    fn memory_used(&self) -> u64 {
        0
    }

    /// If `more` bytes would take the host past a limit of its own, that limit. The work then stops with an error.
    fn memory_limit_passed(&self, more: u64) -> Option<u64> {
        None
    }
}

/// It has nothing.
pub struct Bare;

impl Host for Bare {}
