//! Ctrl-C and the time limit. Work polls for both; this is for the one multiplication, or the read, that cannot.

use std::io::Write;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::Status;
use crate::budget::{Allowance, Halt};
use crate::render::{self, Look};

/// How long the work has to stop by itself, and say where it was.
const GRACE: Duration = Duration::from_millis(600);

/// At the prompt the process is never ended, since that would lose what has been declared.
pub(super) fn start(allowance: &Allowance, is_interactive: bool, look: Look) {
    let interrupt = allowance.interrupt.clone();
    // If there can be no handler, Ctrl-C ends the process as usual.
    let _ = ctrlc::set_handler(move || {
        interrupt.store(true, Ordering::Relaxed);
        if !is_interactive {
            end_after(GRACE, Halt::Interrupted, look);
        }
    });
    if let Some(timeout) = allowance.timeout.filter(|_| !is_interactive) {
        let _ = std::thread::Builder::new().spawn(move || end_after(timeout + GRACE, Halt::Timeout(timeout), look));
    }
}

fn end_after(delay: Duration, halt: Halt, look: Look) {
    std::thread::sleep(delay);
    let error = halt.into_diagnostic();
    let clear_line = if look.width.is_some() && look.colour { "\r\x1b[K" } else { "" };
    let _ = write!(std::io::stderr(), "{clear_line}{}", render::diagnostics::human(&error, look));
    std::process::exit(Status::after(&[error]) as i32);
}
