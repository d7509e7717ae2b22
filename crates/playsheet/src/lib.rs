//! Playsheet compiles the rules of a tabletop game to a typed Rust engine.
//!
//! Most people want the `playsheet` command. This library does the work of `playsheet build` from
//! a `build.rs`, so that an engine follows its rules without being committed: see [`generate`].

mod build_script;
mod chance;
mod folder;
mod native;
mod ruleset;
mod simulator;

pub use build_script::{Error, generate};

/// What the command line, `xtask` and the tests share. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::folder::{Changes, FolderError, write_folder};
    pub use crate::ruleset::{Ruleset, with_deep_stack};
    pub use crate::simulator::{Control, Engine, EngineError, Run, Simulator};
}
