//! The tests that need neither the binary nor a generated engine.

mod approximation;
mod bots;
mod diagnostics;
mod examples;
mod lint_evidence;
mod lints;
mod manual;
mod marks;
mod mutations;
mod odds;
mod optimiser;
mod random;
mod secrets;
mod sessions;
mod sheets;
mod simulation;
mod typing;
mod witnesses;

use std::path::{Path, PathBuf};

use playsheet::internal::{Ruleset, with_deep_stack};
use playsheet_interp::Machine;
use playsheet_tests::{load_sound, root, rulesets_in};

/// The rulesets that are shipped, and those that are there to be played by tests.
fn games() -> Vec<PathBuf> {
    ["rules", "tests/games"].map(|folder| rulesets_in(&root().join(folder))).concat()
}

/// The interpreter of a ruleset, by its path from the top of the checkout.
fn machine(path: &str) -> Machine {
    Machine::new(load_sound(&root().join(path)).program.unwrap())
}

/// Loads a ruleset, and adds the failures of its examples to its diagnostics.
fn check_and_test(path: &Path) -> Ruleset {
    // Shown only on failure, where it names the file that a panic came from.
    println!("{}", path.display());
    with_deep_stack(|| {
        let mut ruleset = Ruleset::load(path);
        let results = ruleset.run_examples().into_iter();
        let failures: Vec<_> = results.filter_map(|(_, result)| result.err()).collect();
        ruleset.diagnostics.extend(failures);
        ruleset
    })
}

/// Fails with every problem found, so that one run shows them all.
fn assert_none(problems: &[String]) {
    assert!(problems.is_empty(), "{} failed\n\n{}", problems.len(), problems.join("\n\n"));
}
