//! The page as a host: its clock, its memory, and the files that it has been given.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::api::session::Session;
use crate::base::host::Host;

const MEMORY: u64 = 1 << 30;

/// What the page provides.
#[derive(Clone, Copy)]
pub struct Page {
    /// In milliseconds.
    pub now: fn() -> f64,
    /// In bytes.
    pub memory_used: fn() -> u64,
    /// Takes news, as JSON, while a request is under way.
    pub tell: fn(&str),
    /// Takes a file that a script has saved.
    pub save: fn(&str, &[u8]),
}

type Files = BTreeMap<PathBuf, Arc<[u8]>>;

#[derive(Clone)]
pub(super) struct Browser {
    pub page: Page,
    disk: Arc<Mutex<Disk>>,
}

#[derive(Default)]
struct Disk {
    files: Files,
    /// Those that have been saved since the page was last told.
    unsent: Vec<PathBuf>,
}

impl Browser {
    pub fn new(page: Page) -> Browser {
        Browser { page, disk: Arc::default() }
    }

    fn disk(&self) -> MutexGuard<'_, Disk> {
        self.disk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn put(&self, name: &Path, bytes: Arc<[u8]>) {
        self.disk().files.insert(name.into(), bytes);
    }

    /// With the same files. What is saved in it stays there, so that no run changes what the next one reads.
    pub fn fork(&self) -> Browser {
        let disk = Disk { files: self.disk().files.clone(), unsent: Vec::new() };
        Browser { page: self.page, disk: Arc::new(Mutex::new(disk)) }
    }

    pub fn session(&self) -> Session {
        let mut session = Session::with_host(self.clone());
        // Saving is a download, which replaces nothing of the user's.
        session.guard.saves_anywhere = true;
        session.set_overwrite(true);
        session
    }

    /// What has been saved since this was last called.
    pub fn take_saved(&self) -> Vec<(PathBuf, Arc<[u8]>)> {
        let Disk { files, unsent } = &mut *self.disk();
        unsent.drain(..).map(|path| (path.clone(), files[&path].clone())).collect()
    }
}

impl Host for Browser {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let bytes = self.disk().files.get(&self.resolve(path)?).map(|bytes| bytes.to_vec());
        bytes.ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.put(path, bytes.into());
        self.disk().unsent.push(path.into());
        Ok(())
    }

    fn list(&self, _: &Path) -> Vec<String> {
        self.disk().files.keys().map(|path| path.to_string_lossy().into()).collect()
    }

    fn now(&self) -> Duration {
        Duration::from_secs_f64((self.page.now)() / 1000.0)
    }

    fn memory_used(&self) -> u64 {
        (self.page.memory_used)()
    }

    fn memory_limit_passed(&self, more: u64) -> Option<u64> {
        (self.memory_used().saturating_add(more) > MEMORY).then_some(MEMORY)
    }
}
