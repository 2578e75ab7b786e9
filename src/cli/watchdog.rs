//! Ctrl-C and the limits on time and memory. Work polls for them; this is for the one multiplication, matching or
//! drawing that cannot.

use std::io::Write;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::Status;
use crate::base::budget::{Allowance, Budget, Halt};
use crate::output::Look;

/// How long the work has to stop by itself, and say where it was.
const GRACE: Duration = Duration::from_millis(600);
/// The time between two looks.
pub(super) const INTERVAL: Duration = Duration::from_millis(20);

/// Looks at an allowance from outside the work.
pub(super) struct Watchdog {
    budget: Budget,
    exceeded_since: Option<Instant>,
}

impl Watchdog {
    pub fn new(allowance: &Allowance) -> Watchdog {
        Watchdog { budget: Budget::new(Allowance { progress: None, ..allowance.clone() }), exceeded_since: None }
    }

    /// Why the work should have stopped by now, if it should. Work that gives memory back in time may go on.
    pub fn overdue(&mut self) -> Option<Halt> {
        let halt = self.budget.poll().err();
        self.exceeded_since = halt.map(|_| self.exceeded_since.unwrap_or_else(Instant::now));
        halt.filter(|_| self.exceeded_since.is_some_and(|since| since.elapsed() >= GRACE))
    }
}

/// At the prompt the process is never ended, since that would lose what has been declared.
pub(super) fn start(allowance: &Allowance, is_interactive: bool, look: Look) {
    let interrupt = allowance.interrupt.clone();
    // If there can be no handler, Ctrl-C ends the process as usual.
    let _ = ctrlc::set_handler(move || interrupt.store(true, Ordering::Relaxed));
    if is_interactive {
        return;
    }
    let mut watchdog = Watchdog::new(allowance);
    let _ = std::thread::Builder::new().spawn(move || {
        loop {
            std::thread::sleep(INTERVAL);
            if let Some(halt) = watchdog.overdue() {
                end(halt, look);
            }
        }
    });
}

fn end(halt: Halt, look: Look) {
    let error = halt.into_diagnostic();
    let clear_line = if look.width.is_some() && look.colour { "\r\x1b[K" } else { "" };
    let _ = write!(std::io::stderr(), "{clear_line}{}", super::report::human(&error, look));
    let _no_write = crate::os::between_writes();
    std::process::exit(Status::after(&[error]) as i32);
}
