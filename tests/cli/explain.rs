//! `playsheet explain`.

use std::collections::BTreeSet;

use playsheet_source::Code;
use serde_json::Value;

use crate::Desk;

/// The codes that the command which finds `code` gives for some rules.
fn codes_of(desk: &Desk, code: Code, rules: &Value) -> BTreeSet<String> {
    desk.write("game.rules", rules.as_str().unwrap());
    let command = if code.is_lint() { "lint" } else { "test" };
    let output = desk.command(&format!("{command} game.rules --format json")).output().unwrap();
    let document: Value = serde_json::from_slice(&output.stdout).unwrap();
    let diagnostics = document["diagnostics"].as_array().unwrap();
    diagnostics.iter().map(|it| it["code"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn every_code_has_an_example_that_gets_it_and_one_that_is_clean() {
    let desk = Desk::new();
    desk.write("core.rules", "rule pace = 12cm\n");
    let mut problems = Vec::new();
    for &code in Code::ALL {
        let name = code.name();
        let lesson = desk.json(&format!("explain {name}"), 0);
        let [wrong, right] = ["wrong", "right"].map(|key| codes_of(&desk, code, &lesson[key]));
        if wrong != BTreeSet::from([name.to_owned()]) || !right.is_empty() {
            problems.push(format!("{name}: the wrong one gets {wrong:?}, the right one {right:?}"));
        }
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

#[test]
fn a_code_is_found_as_it_was_pasted_or_else_suggested() {
    let desk = Desk::new();
    let text = desk.run("explain error[Missing-Roll]:", 0).stdout;
    assert!(text.starts_with("missing-roll: ") && text.contains("\nWrong:\n"), "{text}");
    desk.run("explain mising-roll", 2).complains("did you mean `missing-roll`?");
    assert_eq!(desk.run("explain", 0).stdout.lines().count(), Code::ALL.len());
}
