//! Waits for a file to be saved.
//!
//! It polls, which works alike on every system and on shared drives, and costs little for the few
//! files of a ruleset.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use playsheet::internal::Stamp;

const POLL: Duration = Duration::from_millis(100);
/// How many polls a file may be missing or empty before that is taken to be meant.
const PATIENCE: usize = 10;

/// Waits until a file differs from its stamp and has come to rest. False if `stop` is set first.
pub(crate) fn until_saved(checked: &[Stamp], stop: &AtomicBool) -> bool {
    let (mut last, mut at_rest) = (checked.to_vec(), 0);
    while !stop.load(Ordering::Relaxed) {
        thread::sleep(POLL);
        let now: Vec<_> = checked.iter().map(Stamp::again).collect();
        at_rest = if now == last { at_rest + 1 } else { 0 };
        let is_half_saved =
            now.iter().zip(checked).any(|(now, then)| now.is_empty() && now != then);
        if now != checked && at_rest >= if is_half_saved { PATIENCE } else { 1 } {
            return true;
        }
        last = now;
    }
    false
}
