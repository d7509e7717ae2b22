//! The lints, one to a file.

mod broken_always;
mod endless_game;
mod fault;
mod idle_card;
mod idle_piece;
mod needless_allow;
mod unbroken_tie;
mod unreachable;
mod unreachable_card;
mod unreachable_choice;
mod unreachable_ending;
mod unreachable_modifier;
mod unreachable_phase;
mod unreachable_row;
mod unreachable_step;
mod unreachable_trigger;
mod unused_declaration;

use playsheet_source::{Code, Diagnostic};

use crate::Witness;
use crate::judge::Evidence;

/// One kind of warning, with its page of the manual.
pub struct Lint {
    /// Its code, whose summary says what it finds.
    pub code: Code,
    /// Why that matters, and how it is found, in Markdown.
    pub why: &'static str,
    /// A whole ruleset that has this warning and no other.
    pub bad: &'static str,
    /// The same ruleset, mended, which has none.
    pub good: &'static str,
    check: fn(&Evidence<'_>) -> Vec<Diagnostic>,
}

/// Every lint, in the order of the manual.
pub const LINTS: &[Lint] = &[
    unreachable_phase::LINT,
    unreachable_card::LINT,
    unreachable_step::LINT,
    unreachable_choice::LINT,
    unreachable_trigger::LINT,
    unreachable_ending::LINT,
    unreachable_row::LINT,
    unreachable_modifier::LINT,
    idle_card::LINT,
    idle_piece::LINT,
    unused_declaration::LINT,
    unbroken_tie::LINT,
    fault::LINT,
    broken_always::LINT,
    endless_game::LINT,
    needless_allow::LINT,
];

/// Runs every lint, and keeps the warnings that are neither allowed nor about unused text.
pub(crate) fn report(evidence: &Evidence<'_>) -> Vec<Diagnostic> {
    let mut diagnostics: Vec<_> = LINTS.iter().flat_map(|lint| (lint.check)(evidence)).collect();
    let dead = unused_declaration::dead_text(evidence.program);
    diagnostics.retain(|it| {
        it.code == Code::UnusedDeclaration || !dead.iter().any(|text| text.contains(it.span()))
    });
    needless_allow::silence(&evidence.program.allowances, &mut diagnostics);
    diagnostics.sort_by_key(Diagnostic::span);
    diagnostics
}

/// A warning, and the game that shows it.
type Shown = (Diagnostic, Witness);

/// Adds a game to the help of a warning.
fn show(evidence: &Evidence<'_>, mut warning: Diagnostic, witness: Witness) -> Shown {
    warning.help += &format!("\nto see it happen: {}", witness.summary(evidence.machine));
    (warning, witness)
}

fn warnings(shown: Vec<Shown>) -> Vec<Diagnostic> {
    shown.into_iter().map(|(warning, _)| warning).collect()
}

/// The game of each of some warnings that has one, with the warning's position.
pub(crate) fn witnesses(evidence: &Evidence<'_>, kept: &[Diagnostic]) -> Vec<(usize, Witness)> {
    let lints = [unbroken_tie::find, fault::find, broken_always::find, endless_game::find];
    let place = |(warning, witness)| Some((kept.iter().position(|it| *it == warning)?, witness));
    let mut all: Vec<_> = lints.iter().flat_map(|find| find(evidence)).filter_map(place).collect();
    all.sort_by_key(|&(position, _)| position);
    all
}
