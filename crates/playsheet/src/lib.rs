//! Playsheet compiles the rules of a tabletop game to a typed Rust engine.
//!
//! Most people want the `playsheet` command. This library does the work of `playsheet build` from
//! a `build.rs`, so that an engine follows its rules without being committed: see [`generate`].

mod build_script;
mod chance;
mod fingerprint;
mod folder;
mod native;
mod page_file;
mod ruleset;
mod simulator;
mod stamp;
mod whole_file;

pub use build_script::{Error, generate};

/// What the command line, `xtask` and the tests share. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::fingerprint::digest;
    pub use crate::folder::{Changes, FolderError, write_folder};
    pub use crate::page_file::PageFile;
    pub use crate::ruleset::{Ruleset, is_ruleset, read_used, with_deep_stack};
    pub use crate::simulator::{Control, Engine, EngineError, Run, Simulator};
    pub use crate::stamp::Stamp;
    pub use crate::whole_file::{create_file, replace_file};
}
