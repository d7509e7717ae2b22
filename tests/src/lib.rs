//! Internal to Playsheet: what its end-to-end tests share.
//!
//! Tests find rulesets by looking in folders, so adding a file adds its tests.

pub mod generated;
pub mod lint;
pub mod seeds;
pub mod truth;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, panic, thread};

use num_traits::ToPrimitive;
use playsheet::internal::{Ruleset, with_deep_stack};
use playsheet_check::{NoFiles, Purpose, check_with};
use playsheet_interp::Machine;
use playsheet_ir::{FunctionId, Program};
use playsheet_source::{Colour, Sources, render};

/// The variable that narrows the tests to paths that contain one of its comma-separated parts.
pub const ONLY: &str = "PLAYSHEET_ONLY";

/// The top of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this crate is inside the checkout")
}

/// The files at any depth in `folder` with an extension, in order. A folder named `used` holds
/// files that are there only for a `use`, and is left out; so is `frozen`, which has its own tests.
pub fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let pattern = format!("{}/**/*.{extension}", glob::Pattern::escape(&folder.to_string_lossy()));
    let paths = glob::glob(&pattern).expect("the pattern is valid").flatten();
    paths
        .filter(|path| {
            !below(folder, path).split('/').any(|part| ["used", "frozen"].contains(&part))
        })
        .collect()
}

/// The rulesets in `folder`, narrowed by [`ONLY`].
pub fn rulesets_in(folder: &Path) -> Vec<PathBuf> {
    let only = env::var(ONLY).unwrap_or_default();
    let wanted = |path: &PathBuf| only.split(',').any(|part| below(root(), path).contains(part));
    files_in(folder, "rules").into_iter().filter(wanted).collect()
}

/// A path from a folder above it, with `/` on any platform.
pub fn below(folder: &Path, path: &Path) -> String {
    path.strip_prefix(folder).unwrap_or(path).to_string_lossy().replace('\\', "/")
}

/// Loads a ruleset that should have no errors, and panics with its diagnostics if it has.
pub fn load_sound(path: &Path) -> Ruleset {
    let ruleset = with_deep_stack(|| Ruleset::load(path));
    let messages = || render(&ruleset.sources, &ruleset.diagnostics, Colour::Off);
    assert!(ruleset.program.is_some(), "\n{}", messages());
    ruleset
}

/// Checks and compiles a ruleset that is one text. Call it under a deep stack.
///
/// # Panics
/// If it has errors.
pub fn compile(text: &str, purpose: Purpose<'_>) -> Machine {
    let mut sources = Sources::default();
    let root = sources.add("game.rules", text);
    let checked = check_with(&mut sources, root, &mut NoFiles, purpose);
    let errors: Vec<_> = checked.diagnostics.into_iter().filter(|it| it.is_error()).collect();
    let errors = || render(&sources, &errors, Colour::Off);
    Machine::new(checked.program.unwrap_or_else(|| panic!("\n{}", errors())))
}

/// The rule or action with a name, which there must be.
pub fn function(program: &Program, name: &str) -> FunctionId {
    let found = program.functions.iter().find(|(_, function)| function.about.name == name);
    found.unwrap_or_else(|| panic!("nothing is called `{name}`")).0
}

/// Whether a count is within five standard errors of what its chance predicts. Two more are allowed
/// for rare outcomes, whose counts are far from normal.
pub fn is_within_error(count: u64, samples: u64, chance: &impl ToPrimitive) -> bool {
    let chance = chance.to_f64().expect("a chance is a number");
    let expected = samples as f64 * chance;
    (count as f64 - expected).abs() <= 5.0 * (expected * (1.0 - chance)).sqrt() + 2.0
}

/// Does some work for each item, on every core and under deep stacks, and keeps the order.
pub fn on_all_cores<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take = || {
        let position = next.fetch_add(1, Ordering::Relaxed);
        Some((position, work(items.get(position)?)))
    };
    let worker = || with_deep_stack(|| std::iter::from_fn(take).collect::<Vec<_>>());
    let mut results: Vec<_> = thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(worker)).collect();
        let results = workers.into_iter().map(|worker| worker.join());
        results.flat_map(|done| done.unwrap_or_else(|why| panic::resume_unwind(why))).collect()
    });
    results.sort_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}
