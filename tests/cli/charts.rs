//! `playsheet odds` on the rulesets in `rules/`, against answers that were worked out without it.
//!
//! Each JSON file in `tests/odds/` is a list of [`Case`]s, so adding a file adds its tests.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;

use crate::{Desk, Run};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    /// A file in `rules/`.
    ruleset: String,
    ask: String,
    /// Each possible value, with its exact probability.
    odds: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Answer {
    outcomes: Vec<Outcome>,
}

#[derive(Deserialize)]
struct Outcome {
    value: String,
    probability: String,
}

#[test]
fn every_question_gets_its_exact_answer() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let mut cases = Vec::<Case>::new();
    let files = fs::read_dir(root.join("tests/odds")).unwrap().map(|file| file.unwrap().path());
    for file in files.filter(|file| file.extension().is_some_and(|it| it == "json")) {
        let text = fs::read_to_string(file).unwrap();
        cases.extend(serde_json::from_str::<Vec<_>>(&text).unwrap());
    }
    assert!(!cases.is_empty());

    let desk = Desk::new();
    for Case { ruleset, ask, odds } in cases {
        let mut command = desk.command("odds --format json");
        let run = Run::of(command.arg(root.join("rules").join(&ruleset)).arg(&ask), 0);
        let Answer { outcomes } = serde_json::from_str(&run.stdout).unwrap();
        let mut found: Vec<_> = outcomes.into_iter().map(|it| (it.value, it.probability)).collect();
        found.sort();
        assert_eq!(found, Vec::from_iter(odds), "{ruleset}: {ask}");
    }
}
