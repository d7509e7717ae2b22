//! The `example` blocks of every ruleset in the project pass.

use std::path::Path;

use playsheet_source::{Colour, render};
use playsheet_tests::{root, rulesets_in};

use crate::{assert_none, check_and_test};

#[test]
fn every_ruleset_checks_cleanly_and_its_examples_pass() {
    let mut paths = rulesets_in(&root().join("rules"));
    paths.extend(rulesets_in(&root().join("tests")));
    paths.retain(|path| !path.starts_with(root().join("tests/diagnostics")));
    assert_none(&paths.iter().filter_map(|path| run(path)).collect::<Vec<_>>());
}

/// The messages that a ruleset and its examples give, if any.
fn run(path: &Path) -> Option<String> {
    let ruleset = check_and_test(path);
    Some(render(&ruleset.sources, &ruleset.diagnostics, Colour::Off))
        .filter(|text| !text.is_empty())
}
