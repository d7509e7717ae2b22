//! This crate's own text, which a generated crate carries with it.

macro_rules! sources {
    ($($path:literal,)*) => {
        /// Every source file, by its path under `src`. A copy builds as a crate of its own, with
        /// the features `alloc`, `serde` and `sources`, and the dependencies `rand` and `serde`.
        pub const SOURCES: &[(&str, &str)] = &[$(($path, include_str!(concat!("../", $path))),)*];
    };
}

sources! {
    "bots/mcts.rs",
    "bots/mod.rs",
    "bots/reward.rs",
    "chance.rs",
    "explicit.rs",
    "game.rs",
    "lib.rs",
    "list.rs",
    "log.rs",
    "measure.rs",
    "member.rs",
    "recordable.rs",
    "recording/error.rs",
    "recording/mod.rs",
    "recording/options.rs",
    "rolled.rs",
    "save.rs",
    "saving.rs",
    "secret.rs",
    "set.rs",
    "support/arithmetic.rs",
    "support/bits.rs",
    "support/cells.rs",
    "support/census.rs",
    "support/copies.rs",
    "support/geometry.rs",
    "support/grid.rs",
    "support/lattice.rs",
    "support/memo.rs",
    "support/menu.rs",
    "support/mod.rs",
    "support/naming.rs",
    "support/parse.rs",
    "support/paths.rs",
    "support/pausing.rs",
    "support/planes.rs",
    "support/query.rs",
    "support/reading.rs",
    "support/sampling.rs",
    "support/sources.rs",
    "support/story.rs",
    "support/text.rs",
    "support/typed.rs",
}
