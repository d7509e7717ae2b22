//! Which generated rulesets a test tries.

use std::env;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};

use crate::on_all_cores;

/// The variable that holds one seed, or a range such as `0..500`.
pub const SEEDS: &str = "PLAYSHEET_SEEDS";

/// The seeds in [`SEEDS`], if it is set.
pub fn chosen_seeds() -> Option<Range<u64>> {
    let seeds = env::var(SEEDS).ok()?;
    let number = |text: &str| text.parse::<u64>().expect("a seed is a whole number");
    Some(match seeds.split_once("..") {
        Some((first, end)) => number(first)..number(end),
        None => number(&seeds)..number(&seeds) + 1,
    })
}

/// Does some work for the random ruleset of each seed, on every core.
///
/// # Panics
/// If the work does for any. They are named as `seed_7`, which `cargo xtask soak` looks for.
pub fn for_each_seed<T: Send>(seeds: Range<u64>, work: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let results = on_all_cores(&seeds.collect::<Vec<_>>(), |&seed| {
        let done = panic::catch_unwind(AssertUnwindSafe(|| work(seed)));
        done.inspect_err(|_| eprintln!("That was seed_{seed}.\n")).map_err(|_| seed)
    });
    let failed: Vec<_> = results.iter().filter_map(|result| result.as_ref().err()).collect();
    if let Some(first) = failed.first() {
        panic!("seeds {failed:?} fail; `cargo xtask soak 1 {first}` runs the first alone");
    }
    results.into_iter().flatten().collect()
}
