//! The host that the operating system provides.

mod files;
mod memory;

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::base::host::Host;
pub(crate) use files::{between_writes, read_stream};
pub(crate) use memory::ulimit_at;

pub(crate) struct Os {
    epoch: Instant,
    /// For the whole process; by default, three quarters of what is available.
    max_memory: Option<u64>,
}

impl Os {
    pub fn new(max_memory: Option<u64>) -> Os {
        Os { epoch: Instant::now(), max_memory }
    }
}

impl Host for Os {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        files::read(path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        files::write(path, bytes)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        files::list(folder)
    }

    fn may_replace(&self, path: &Path) -> io::Result<()> {
        files::may_replace(path)
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        files::resolve(path)
    }

    fn now(&self) -> Duration {
        self.epoch.elapsed()
    }

    fn threads(&self) -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }

    fn memory_used(&self) -> u64 {
        memory::Usage::now().resident
    }

    fn memory_limit_passed(&self, more: u64) -> Option<u64> {
        memory::limit_passed(more, self.max_memory)
    }
}
