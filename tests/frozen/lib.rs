//! Internal to Playsheet: the client of each release, over engines that this version generates.
//!
//! `tests/cli/frozen.rs` tests the rest of each release's folder.

#[path = "0.1/client.rs"]
pub mod release_0_1;
