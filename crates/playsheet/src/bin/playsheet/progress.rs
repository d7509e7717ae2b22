//! How far a long command has come, on stderr.
//!
//! A quick run shows nothing. After that a terminal gets a bar, which is wiped at the end, and a
//! log gets a plain line now and then.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const BEFORE_A_BAR: Duration = Duration::from_millis(200);
const BEFORE_A_LINE: Duration = Duration::from_secs(1);
const BETWEEN_LINES: Duration = Duration::from_secs(2);

/// The progress of one piece of work.
pub(crate) struct Meter {
    bar: ProgressBar,
    /// What the count is, as the end of "3 of 10".
    counting: &'static str,
    /// When there is next something to show.
    due: Instant,
}

impl Meter {
    pub(crate) fn start(counting: &'static str) -> Self {
        let template = format!("{{bar:30}} {{pos}} of {{len}} {counting}: {{wide_msg}}");
        let style = ProgressStyle::with_template(&template).expect("the template is valid");
        let bar = ProgressBar::no_length().with_style(style);
        let due = Instant::now() + if bar.is_hidden() { BEFORE_A_LINE } else { BEFORE_A_BAR };
        Meter { bar, counting, due }
    }

    /// Cheap enough to call thousands of times a second.
    pub(crate) fn show(&mut self, doing: &'static str, done: u64, total: u64) {
        const BETWEEN_FRAMES: Duration = Duration::from_millis(50);
        let now = Instant::now();
        if now < self.due {
            return;
        }
        if self.bar.is_hidden() {
            self.due = now + BETWEEN_LINES;
            // Progress that cannot be shown is no reason to stop.
            _ = writeln!(io::stderr(), "{done} of {total} {}: {doing}", self.counting);
        } else {
            self.due = now + BETWEEN_FRAMES;
            self.bar.update(|state| {
                state.set_len(total);
                state.set_pos(done);
            });
            self.bar.set_message(doing);
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
