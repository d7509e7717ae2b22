//! The lints warn where `lints/**/NAME.rules` says that they do, and nowhere else.
//!
//! The cases are written as those of `diagnostics.rs` are. Every lint also has a near miss, which
//! is a case named `CODE.silent.rules`.

use std::fs;
use std::path::Path;

use playsheet::internal::{Ruleset, with_deep_stack};
use playsheet_check::Purpose;
use playsheet_interp::Machine;
use playsheet_lint::{LINTS, Settings};
use playsheet_source::{Code, Colour, render};
use playsheet_tests::rulesets_in;

use crate::assert_none;
use crate::diagnostics::{LINT_FOLDER, compare};

/// Loads a ruleset, and adds the lint's warnings to its diagnostics.
fn check_and_lint(path: &Path) -> Ruleset {
    // Shown only on failure, where it names the file that a panic came from.
    println!("{}", path.display());
    with_deep_stack(|| {
        let mut ruleset = Ruleset::load_with(path, Purpose::Lint);
        if let Some(machine) = ruleset.program.take().map(Machine::new) {
            let report = playsheet_lint::lint(&machine, &Settings::default(), &mut |_| {});
            ruleset.diagnostics.extend(report.diagnostics);
        }
        ruleset
    })
}

#[test]
fn cases_give_the_warnings_that_they_state() {
    let cases = rulesets_in(Path::new(LINT_FOLDER));
    let problems = cases.iter().filter_map(|case| compare(case, &check_and_lint(case)));
    assert_none(&problems.collect::<Vec<_>>());
}

#[test]
fn every_lint_is_listed_once_and_has_a_near_miss() {
    let mut listed: Vec<_> = LINTS.iter().map(|lint| lint.code).collect();
    listed.sort();
    assert_eq!(listed, Code::ALL.iter().copied().filter(|it| it.is_lint()).collect::<Vec<_>>());
    for code in listed {
        let case = Path::new(LINT_FOLDER).join(format!("{}.silent.rules", code.name()));
        assert!(case.exists() && !case.with_extension("stderr").exists(), "{}", case.display());
    }
}

#[test]
fn each_bad_example_has_its_own_warning_alone_and_each_good_one_has_none() {
    let folder = tempfile::tempdir().unwrap();
    let mut problems = Vec::new();
    for lint in LINTS {
        for (which, text, wanted) in [("bad", lint.bad, &[lint.code][..]), ("good", lint.good, &[])]
        {
            let path = folder.path().join(format!("{}.{which}.rules", lint.code.name()));
            fs::write(&path, text).unwrap();
            let Ruleset { sources, diagnostics, .. } = check_and_lint(&path);
            let mut given: Vec<_> = diagnostics.iter().map(|it| it.code).collect();
            given.dedup();
            if given != wanted {
                let messages = render(&sources, &diagnostics, Colour::Off);
                problems.push(format!("---- {}\n{messages}", path.display()));
            }
        }
    }
    assert_none(&problems);
}
