//! Internal to Playsheet: plays many games and counts how they went.
//!
//! It knows games only through the runtime's `Game` trait, so an interpreted game and a generated
//! engine give the same figures.

mod games;
mod histogram;
mod merge;
mod old;
mod plan;
mod playout;
mod tally;

pub use games::Games;
pub use histogram::Histogram;
pub use merge::Mismatch;
pub use old::{OldTally, simulate};
pub use plan::{BotKind, Ending, Plan};
pub use playout::{game_seed, play_at_random};
pub use tally::{
    CardCount, CardTally, Details, FaultTally, PhaseTally, PieceTally, Scores, SideTally, Tally,
    Timing,
};
