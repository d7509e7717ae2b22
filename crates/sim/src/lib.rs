//! Internal to Playsheet: plays many games and counts how they went.
//!
//! It knows games only through the runtime's traits, and a native engine's runner is built from
//! this very text, so an interpreted game and a generated engine give the same figures.
//!
//! A [`Plan`] says what to play. [`Work`] shares it among threads, each with a `counter` of its own
//! and a `watch` on the log, and their counts add up to a [`Tally`].

mod counter;
mod games;
mod histogram;
mod merge;
mod plan;
mod playout;
mod sources;
mod tally;
mod watch;
mod wire;
mod work;

pub use games::Games;
pub use histogram::Histogram;
pub use merge::Mismatch;
pub use plan::{BotKind, Ending, Plan};
pub use playout::{game_seed, play_at_random, play_with_bots, record_with_bots};
pub use sources::SOURCES;
pub use tally::{
    CardCount, CardTally, Details, FaultTally, PhaseTally, PieceTally, SideTally, Tally, Timing,
};
pub use wire::{Reply, Request, Wire};
pub use work::{Part, STACK_BYTES, Work, simulate};
