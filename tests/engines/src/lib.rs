//! Internal to Playsheet: an engine generated from every ruleset in the project.
//!
//! `rules/NAME.rules` becomes the module `rules_NAME`, and `tests/games/NAME.rules` becomes
//! `games_NAME`. Set `PLAYSHEET_ONLY` to part of a path to build and test fewer.

include!(concat!(env!("OUT_DIR"), "/all-modules.rs"));

#[cfg(test)]
mod tests;
