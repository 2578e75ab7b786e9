//! Signals that would end the process in the middle of a write.

/// Call it before any thread is started, since each takes over the signals that are blocked.
#[cfg(unix)]
pub(super) fn spare_writes() {
    use nix::sys::signal::{SIGHUP, SIGTERM, SIGXFSZ, SigSet, raise};

    // Under `ulimit -f`, this leaves an error to report.
    let _ = SigSet::from(SIGXFSZ).thread_block();
    let endings = SigSet::from_iter([SIGTERM, SIGHUP]);
    let _ = endings.thread_block();
    let waiter = std::thread::Builder::new().stack_size(64 << 10).spawn(move || {
        while let Ok(signal) = endings.wait() {
            let _no_write = crate::os::between_writes();
            // It now does what it would have done: that is nothing under `nohup`.
            let _ = endings.thread_unblock().and(raise(signal)).and(endings.thread_block());
        }
    });
    if waiter.is_err() {
        let _ = endings.thread_unblock();
    }
}

#[cfg(not(unix))]
pub(super) fn spare_writes() {}
