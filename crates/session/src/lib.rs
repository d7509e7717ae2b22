//! Internal to Playsheet: one game as people play it, whether in a terminal or a browser.
//!
//! A [`Session`] is a record of choices and outcomes, and the position that they lead to. Nothing
//! else decides that position, so saving is writing the record, and undo is playing less of it.
//! What a person is shown always goes through a [`Viewer`](playsheet_interp::Viewer).

mod announce;
mod bots;
mod cells;
mod dice;
mod feed;
mod file;
mod journal;
mod playback;
mod position;
mod prompt;
mod rolls;
mod rulebook;
mod session;
mod undo;
mod words;

pub use bots::Thought;
pub use cells::{cell_name, correctable, hides_state, shown_vars};
pub use dice::{Dice, Seed};
pub use file::{SaveText, blank_save, is_like_a_save, read_save, write_save};
pub use journal::{Line, LineKind};
pub use prompt::{Need, Prompt};
pub use rulebook::Rulebook;
pub use session::{Seats, Session};
pub use words::{action_words, caption, choice_words, describe, plain_words, side_label};
