//! Internal to Playsheet: the interpreter, which is all that a writer without Rust has.
//!
//! It must play exactly the game that a generated engine plays, nearly as fast, and be a base for
//! searches that copy, compare and hash many positions.
//!
//! A [`Machine`] compiles the IR to a register bytecode. No function is recursive, so every local
//! has a fixed slot, and a [`Game`] is one short array of words and a place in the code. The core
//! loop knows nothing of dice or players: it stops at each decision, step and chance statement,
//! and its caller supplies the answer.

mod census;
mod chance;
mod code;
mod compile;
mod event;
mod example;
mod execute;
mod game;
mod layout;
mod legal;
mod links;
mod machine;
mod memory;
mod operate;
mod pack;
mod parse;
mod play;
mod scout;
mod search;
mod show;
mod sink;
mod stamina;
mod view;
mod walk;

pub use chance::{Drawn, Query, comparison};
pub use event::{Action, Event, Fault, Side};
pub use game::{Game, Pause};
pub use links::Links;
pub use machine::Machine;
pub use parse::parse;
pub use scout::{Facts, Gap, Scout};
pub use search::{Halt, Move, Trace};
pub use show::{label, show, show_in, tell, unit};
pub use stamina::dice_thrown;
pub use view::{Sight, View, Viewer};
