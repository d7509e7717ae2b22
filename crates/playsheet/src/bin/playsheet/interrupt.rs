//! Ctrl-C, for a command that has something to show for part of its work.
//!
//! The first asks the work to stop, and the second ends the process at once.

use std::process;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// What shells expect of a command that was interrupted.
pub(crate) const EXIT_CODE: u8 = 130;

/// Tools such as `timeout` signal a process and then its group, which is still one request.
const SAME_REQUEST: Duration = Duration::from_millis(200);

/// A flag that Ctrl-C sets from now on.
pub(crate) fn watch() -> &'static AtomicBool {
    static STOP: AtomicBool = AtomicBool::new(false);
    let mut first = None;
    // Without a handler Ctrl-C still ends the process, which is no reason not to start.
    _ = ctrlc::set_handler(move || {
        if first.get_or_insert_with(Instant::now).elapsed() > SAME_REQUEST {
            process::exit(EXIT_CODE.into());
        }
        STOP.store(true, Ordering::Relaxed);
    });
    &STOP
}
