//! Internal to Playsheet: plays many games and counts how they went.
//!
//! It knows games only through the runtime's `Game` trait, so an interpreted game and a generated
//! engine give the same figures.

mod playout;
mod tally;

pub use playout::{game_seed, play_at_random};
pub use tally::{FaultCount, Tally, simulate};
