//! The files as the editor has them: those that are open hide those on the disk, and none can be written.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use rustc_hash::FxHashMap;

use crate::base::host::Host;
use crate::os::Os;

/// What tells one state of a file from another.
#[derive(Clone, PartialEq)]
pub(super) enum Stamp {
    Open(Arc<str>),
    OnDisk(Option<(SystemTime, u64)>),
}

#[derive(Clone)]
pub(super) struct Workspace {
    os: Arc<Os>,
    /// By their identities.
    pub open: FxHashMap<PathBuf, Arc<str>>,
    /// Each file that has been asked for, whether or not it was there.
    read: Arc<Mutex<FxHashMap<PathBuf, Stamp>>>,
}

impl Workspace {
    pub fn new() -> Workspace {
        Workspace { os: Arc::new(Os::new(None)), open: FxHashMap::default(), read: Arc::default() }
    }

    /// A copy that has read nothing yet.
    pub fn snapshot(&self) -> Workspace {
        Workspace { read: Arc::default(), ..self.clone() }
    }

    fn stamp(&self, path: &Path) -> Stamp {
        let on_disk = || Stamp::OnDisk(path.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len()))));
        self.open.get(&self.identity(path)).cloned().map_or_else(on_disk, Stamp::Open)
    }

    /// Whether a file that a snapshot has read is no longer as it was.
    pub fn has_outdated(&self, snapshot: &Workspace) -> bool {
        snapshot
            .read
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
            .any(|(path, stamp)| self.stamp(path) != *stamp)
    }
}

impl Host for Workspace {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let stamp = self.stamp(path);
        self.read.lock().unwrap_or_else(PoisonError::into_inner).entry(path.into()).or_insert_with(|| stamp.clone());
        match stamp {
            Stamp::Open(text) => Ok(text.as_bytes().into()),
            // A pipe may never end, and one of them is the editor's own.
            Stamp::OnDisk(Some(_)) if !path.is_file() && !path.is_dir() => {
                Err(io::Error::other("it is not an ordinary file"))
            }
            Stamp::OnDisk(_) => self.os.read(path),
        }
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.os.list(folder)
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        self.os.resolve(path)
    }

    fn now(&self) -> Duration {
        self.os.now()
    }

    fn memory_used(&self) -> u64 {
        self.os.memory_used()
    }

    fn memory_limit_passed(&self, more: u64) -> Option<u64> {
        self.os.memory_limit_passed(more)
    }
}
