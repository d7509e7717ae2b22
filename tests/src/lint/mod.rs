//! Trials of the lint on games whose dead cards are known. The tests hold their results to
//! targets, and `cargo xtask bench lint` prints them.

mod hosts;
pub mod plants;
pub mod random;

use std::fs;

use playsheet_check::Purpose;
use playsheet_lint::{Report, Settings, Verdict};

use crate::compile;

/// Lints a ruleset as the command does.
pub fn lint_text(text: &str) -> Report {
    let machine = compile(text, Purpose::Lint);
    playsheet_lint::lint(&machine, &Settings::default(), &mut |_| {})
}

/// The verdicts on the effects of the cards that have a row in a phase's own table.
pub fn verdicts_in<'r>(report: &'r Report, phase: &str) -> Vec<&'r Verdict> {
    let cards = report.cards.iter().filter(|card| card.phase.as_deref() == Some(phase));
    cards.map(|card| &report.verdicts[card.effects[0]]).collect()
}

/// The text of `rules/NAME.rules`.
pub fn ruleset(name: &str) -> String {
    let path = crate::root().join(format!("rules/{name}.rules"));
    fs::read_to_string(path).expect("the ruleset can be read")
}

/// Replaces a passage that stands exactly once, so that a changed ruleset cannot spoil an edit
/// unnoticed.
pub fn edit(text: &str, old: &str, new: &str) -> String {
    assert_eq!(text.matches(old).count(), 1, "`{old}` must stand once in the ruleset");
    text.replace(old, new)
}
