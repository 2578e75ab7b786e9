//! What long work may spend: time, memory and threads. Every long loop polls a [`Meter`].

mod threads;

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::host::{Bare, Host};
pub use threads::Threads;

/// Why work stopped before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Interrupted,
    Timeout(Duration),
    /// It needed more than this many bytes.
    Memory(u64),
    /// A trial run used up its steps. The planner that set the ration catches this.
    RationSpent,
    /// The steps of [`Budget::within_steps`] are used up. Only that catches this.
    OutOfSteps,
    /// The question has infinitely many answers.
    Infinite,
    /// No method supports all that the question asks.
    NoMethod,
    /// The method is left out of this build, which is the page's first engine.
    LeftOut,
    /// No sweep can hold the maze's frontier.
    TooWide,
    /// The count has more digits than a number may.
    TooManyDigits,
    /// A puzzle has more positions than may be kept.
    TooManyPositions,
}

impl Halt {
    /// Whether it is the method that gave up, so that another may yet succeed.
    pub fn is_too_hard(&self) -> bool {
        matches!(self, Halt::Memory(_) | Halt::NoMethod | Halt::TooWide)
    }
}

/// Told how far long work has come, as a fraction or `None` if that cannot be known, and what was last announced.
pub type Progress = Arc<dyn Fn(Option<f64>, &str) + Send + Sync>;

/// The limits that the user set, and the host that measures against them.
#[derive(Clone)]
pub struct Allowance {
    pub host: Arc<dyn Host>,
    pub timeout: Option<Duration>,
    /// On the growth of memory during one piece of work.
    pub max_memory: Option<u64>,
    pub threads: Option<NonZeroUsize>,
    pub interrupt: Arc<AtomicBool>,
    pub progress: Option<Progress>,
}

impl Default for Allowance {
    fn default() -> Allowance {
        Allowance {
            host: Arc::new(Bare),
            timeout: None,
            max_memory: None,
            threads: None,
            interrupt: Arc::default(),
            progress: None,
        }
    }
}

/// An allowance, and the clock that runs against it.
pub struct Budget {
    allowance: Allowance,
    started: Duration,
    memory_at_start: u64,
    /// Milliseconds from the start at which memory is next measured.
    next_measurement: AtomicU64,
    /// Of all meters together, and how far that may go.
    steps_spent: AtomicU64,
    last_step: AtomicU64,
    /// The bits of the fraction done, or of NaN.
    done: AtomicU64,
    /// Where the current pass starts within the whole, and its share of it.
    pass: Mutex<(f64, f64)>,
    announced: Mutex<String>,
    pool: OnceLock<Option<threads::Pool>>,
}

const MEASUREMENT_INTERVAL_MS: u64 = 10;
/// Smaller requests are left to the periodic measurement.
const LARGE_REQUEST: usize = 1 << 20;

impl Budget {
    pub fn new(allowance: Allowance) -> Budget {
        Budget {
            started: allowance.host.now(),
            memory_at_start: allowance.max_memory.map_or(0, |_| allowance.host.memory_used()),
            allowance,
            next_measurement: AtomicU64::new(MEASUREMENT_INTERVAL_MS),
            steps_spent: AtomicU64::new(0),
            last_step: AtomicU64::new(u64::MAX),
            done: AtomicU64::new(f64::NAN.to_bits()),
            pass: Mutex::new((0.0, 1.0)),
            announced: Mutex::default(),
            pool: OnceLock::new(),
        }
    }

    pub fn host(&self) -> &dyn Host {
        &*self.allowance.host
    }

    pub fn meter(&self) -> Meter<'_> {
        self.rationed(u64::MAX)
    }

    /// A meter that stops with [`Halt::RationSpent`] after `steps`. Steps, unlike seconds, are the same on every run.
    pub fn rationed(&self, steps: u64) -> Meter<'_> {
        Meter { budget: self, steps: 0, last_poll: 0, next_poll: POLL_INTERVAL.min(steps), ration: steps }
    }

    /// For a side question: that it is too hard says nothing of the one that was asked, and so gives `None`.
    pub fn trial<T>(&self, steps: u64, work: impl FnOnce() -> Result<T, Halt>) -> Result<Option<T>, Halt> {
        match self.within_steps(steps, work) {
            Err(halt) if halt.is_too_hard() => Ok(None),
            outcome => outcome,
        }
    }

    /// `None` if the work fails once it has taken more than about so many steps, on all the meters that it makes.
    pub fn within_steps<T, E>(&self, steps: u64, work: impl FnOnce() -> Result<T, E>) -> Result<Option<T>, E> {
        let own = self.steps_spent().saturating_add(steps);
        let outer = self.last_step.fetch_min(own, Ordering::Relaxed);
        let outcome = work();
        self.last_step.store(outer, Ordering::Relaxed);
        match outcome {
            Err(_) if self.steps_spent() > own && self.steps_spent() <= outer => Ok(None),
            other => other.map(Some),
        }
    }

    pub fn steps_spent(&self) -> u64 {
        self.steps_spent.load(Ordering::Relaxed)
    }

    fn spend(&self, steps: u64) -> Result<(), Halt> {
        let spent = self.steps_spent.fetch_add(steps, Ordering::Relaxed).saturating_add(steps);
        if spent > self.last_step.load(Ordering::Relaxed) { Err(Halt::OutOfSteps) } else { Ok(()) }
    }

    pub fn poll(&self) -> Result<(), Halt> {
        if self.allowance.interrupt.load(Ordering::Relaxed) {
            return Err(Halt::Interrupted);
        }
        let elapsed = self.allowance.host.now().saturating_sub(self.started);
        if let Some(timeout) = self.allowance.timeout.filter(|&timeout| elapsed > timeout) {
            return Err(Halt::Timeout(timeout));
        }
        let now = elapsed.as_millis() as u64;
        if now < self.next_measurement.load(Ordering::Relaxed) {
            return Ok(());
        }
        self.next_measurement.store(now + MEASUREMENT_INTERVAL_MS, Ordering::Relaxed);
        if let Some(progress) = &self.allowance.progress {
            let done = Some(f64::from_bits(self.done.load(Ordering::Relaxed))).filter(|done| !done.is_nan());
            progress(done, &self.announced());
        }
        self.admit(0)
    }

    fn admit(&self, bytes: u64) -> Result<(), Halt> {
        let Allowance { host, max_memory, .. } = &self.allowance;
        let growth = || host.memory_used().saturating_sub(self.memory_at_start).saturating_add(bytes);
        let passed = max_memory.filter(|&limit| growth() > limit).or_else(|| host.memory_limit_passed(bytes));
        passed.map_or(Ok(()), |limit| Err(Halt::Memory(limit)))
    }

    /// Asks, before allocating them, whether `bytes` more may be used.
    pub fn reserve(&self, bytes: usize) -> Result<(), Halt> {
        if bytes < LARGE_REQUEST { Ok(()) } else { self.admit(bytes as u64) }
    }

    /// Makes room for `more` items, at least doubling the room where it has to grow.
    #[inline]
    pub fn grow<T>(&self, items: &mut Vec<T>, more: usize) -> Result<(), Halt> {
        if items.capacity() - items.len() >= more {
            return Ok(());
        }
        let bytes = more.max(items.capacity()).saturating_mul(size_of::<T>());
        self.reserve(bytes)?;
        items.try_reserve(more).map_err(|_| Halt::Memory(bytes as u64))
    }

    /// `vec![value; len]`, if there is memory for it.
    pub fn filled<T: Clone>(&self, value: T, len: usize) -> Result<Vec<T>, Halt> {
        let mut items = Vec::new();
        self.grow(&mut items, len)?;
        items.resize(len, value);
        Ok(items)
    }

    /// Says what fraction of the current question is done, or that it is not known.
    pub fn report(&self, done: Option<f64>) {
        let (start, share) = self.pass.lock().map_or((0.0, 1.0), |pass| *pass);
        self.done.store(done.map_or(f64::NAN, |done| start + share * done).to_bits(), Ordering::Relaxed);
    }

    /// Says which method is at work and what would make that easier, for someone who has to wait. Its progress is
    /// unknown.
    pub fn announce(&self, work: String) {
        self.report(None);
        if let Ok(mut announced) = self.announced.lock() {
            *announced = work;
        }
    }

    pub fn announced(&self) -> String {
        self.announced.lock().map(|announced| announced.clone()).unwrap_or_default()
    }

    /// Does pass number `index` of `passes`, so that what it reports is shown as a part of the whole.
    pub fn in_pass<T>(&self, index: usize, passes: usize, work: impl FnOnce() -> T) -> T {
        let set = |pass: (f64, f64)| {
            if let Ok(mut current) = self.pass.lock() {
                *current = pass;
            }
        };
        let (start, share) = self.pass.lock().map_or((0.0, 1.0), |pass| *pass);
        set((start + share * index as f64 / passes as f64, share / passes as f64));
        let result = work();
        set((start, share));
        result
    }

    /// The threads for work that `is_worth_sharing`, or else just this one. They start on first use.
    pub fn threads(&self, is_worth_sharing: bool) -> Threads<'_> {
        let Allowance { host, threads, .. } = &self.allowance;
        let start = || threads::start(threads.map_or_else(|| host.threads(), NonZeroUsize::get));
        Threads(if is_worth_sharing { self.pool.get_or_init(start).as_ref() } else { None })
    }
}

impl Default for Budget {
    fn default() -> Budget {
        Budget::new(Allowance::default())
    }
}

const POLL_INTERVAL: u64 = 1 << 14;

/// Counts the steps of one thread's work, and polls the budget now and then. A step is roughly ten nanoseconds.
pub struct Meter<'a> {
    pub budget: &'a Budget,
    steps: u64,
    last_poll: u64,
    next_poll: u64,
    ration: u64,
}

impl Meter<'_> {
    #[inline]
    pub fn tick(&mut self, steps: usize) -> Result<(), Halt> {
        self.steps += steps as u64;
        if self.steps < self.next_poll { Ok(()) } else { self.poll() }
    }

    pub fn spent(&self) -> u64 {
        self.steps
    }

    /// The steps that are left of the ration.
    pub fn left(&self) -> u64 {
        self.ration.saturating_sub(self.steps)
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Halt> {
        self.budget.spend(self.steps - std::mem::replace(&mut self.last_poll, self.steps))?;
        if self.steps >= self.ration {
            return Err(Halt::RationSpent);
        }
        self.next_poll = (self.steps + POLL_INTERVAL).min(self.ration);
        self.budget.poll()
    }
}

/// Turns a spent ration into `None`, for a caller that has something else to try.
pub(crate) fn unless_spent<T>(outcome: Result<T, Halt>) -> Result<Option<T>, Halt> {
    match outcome {
        Err(Halt::RationSpent) => Ok(None),
        other => other.map(Some),
    }
}
