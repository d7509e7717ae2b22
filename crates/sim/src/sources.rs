//! This crate's own text, from which a native engine's runner is built.

macro_rules! sources {
    ($($path:literal,)*) => {
        /// Every source file, by its path under `src`. A copy needs only the runtime.
        pub const SOURCES: &[(&str, &str)] = &[$(($path, include_str!($path)),)*];
    };
}

sources! {
    "counter.rs",
    "games.rs",
    "histogram.rs",
    "lib.rs",
    "merge.rs",
    "plan.rs",
    "playout.rs",
    "sources.rs",
    "tally.rs",
    "watch.rs",
    "wire.rs",
    "work.rs",
}
