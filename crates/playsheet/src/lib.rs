//! Playsheet compiles the rules of a tabletop game to a typed Rust engine.

mod ruleset;

/// What the command line, `xtask` and the tests share. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::ruleset::{Ruleset, with_deep_stack};
}
