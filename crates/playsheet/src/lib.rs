//! Playsheet compiles the rules of a tabletop game to a typed Rust engine.
//!
//! Most people want the `playsheet` command. This library does the work of `playsheet build` from
//! a `build.rs`, so that an engine follows its rules without being committed: see [`generate`].

mod build_script;
mod chance;
mod fingerprint;
#[cfg(feature = "command")]
mod native;
mod ruleset;
#[cfg(feature = "command")]
mod simulator;
mod stamp;

pub use build_script::{Error, generate};

/// What the command line and the tests share. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::fingerprint::digest;
    pub use crate::ruleset::{
        Ruleset, is_ruleset, read_capped, read_used, used_path, with_deep_stack,
    };
    #[cfg(feature = "command")]
    pub use crate::simulator::{Control, Engine, Run, Simulator};
    pub use crate::stamp::Stamp;
}
