//! Sharing work among threads. Without the `threads` feature, or with one core, the calling thread does it all.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::Halt;

#[cfg(feature = "threads")]
pub(super) type Pool = rayon_core::ThreadPool;
#[cfg(not(feature = "threads"))]
pub(super) enum Pool {}

/// `None` if the threads cannot be had.
pub(super) fn start(threads: usize) -> Option<Pool> {
    match threads {
        #[cfg(feature = "threads")]
        2.. => rayon_core::ThreadPoolBuilder::new().num_threads(threads).build().ok(),
        _ => None,
    }
}

#[derive(Clone, Copy)]
pub struct Threads<'a>(pub(super) Option<&'a Pool>);

impl Threads<'_> {
    pub fn count(self) -> usize {
        match self.0 {
            #[cfg(feature = "threads")]
            Some(pool) => pool.current_num_threads(),
            _ => 1,
        }
    }

    /// Runs `work` once on each thread.
    pub fn each<T: Send>(self, work: impl Fn() -> T + Sync) -> Vec<T> {
        match self.0 {
            #[cfg(feature = "threads")]
            Some(pool) => pool.broadcast(|_| work()),
            _ => vec![work()],
        }
    }

    pub fn join<A: Send, B: Send>(self, one: impl FnOnce() -> A + Send, other: impl FnOnce() -> B + Send) -> (A, B) {
        match self.0 {
            #[cfg(feature = "threads")]
            Some(pool) => pool.join(one, other),
            _ => (one(), other()),
        }
    }

    /// Does the tasks numbered below `tasks`. Each thread folds those that it takes into a total of its own.
    pub fn fold<T: Default + Send>(
        self,
        tasks: usize,
        add: impl Fn(T, usize) -> Result<T, Halt> + Sync,
    ) -> Result<Vec<T>, Halt> {
        let next = AtomicUsize::new(0);
        let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&task| task < tasks);
        let work = || {
            std::iter::from_fn(take).try_fold(T::default(), &add).inspect_err(|_| next.store(tasks, Ordering::Relaxed))
        };
        self.each(work).into_iter().collect()
    }

    /// The result of each task, in order.
    pub fn map<T: Send>(self, tasks: usize, work: impl Fn(usize) -> Result<T, Halt> + Sync) -> Result<Vec<T>, Halt> {
        let shares = self.fold(tasks, |mut done: Vec<(usize, T)>, task| {
            done.push((task, work(task)?));
            Ok(done)
        })?;
        let mut all: Vec<(usize, T)> = shares.into_iter().flatten().collect();
        all.sort_by_key(|&(task, _)| task);
        Ok(all.into_iter().map(|(_, result)| result).collect())
    }
}
