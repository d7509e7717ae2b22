//! The lints, one to a file, and what `allow` and `unreachable` give them to share.
//!
//! A lint only reads the [`Evidence`]: it neither searches nor proves. All that is known of one is
//! in its [`Lint`], so a new one needs nothing here but its `mod` and its place in [`LINTS`].

mod allow;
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
mod unreachable_effect;
mod unreachable_ending;
mod unreachable_modifier;
mod unreachable_phase;
mod unreachable_row;
mod unreachable_step;
mod unreachable_trigger;
mod unused_declaration;

use playsheet_ir::Allowance;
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
    check: Check,
    /// Whether it might warn of what an `allow` covers, given more effort or other options. If not,
    /// an `allow` that has silenced nothing is needless.
    might_warn: fn(&Evidence<'_>, &Allowance) -> bool,
}

/// How a lint finds its warnings.
enum Check {
    Plain(fn(&Evidence<'_>) -> Vec<Diagnostic>),
    /// Each comes with a game that shows it to be true.
    WithGames(fn(&Evidence<'_>) -> Vec<(Diagnostic, Witness)>),
}

/// A warning, and the game that shows it if there is one.
pub(crate) struct Finding {
    pub warning: Diagnostic,
    pub game: Option<Witness>,
}

/// Every lint, in the order of the manual.
pub const LINTS: &[Lint] = &[
    unreachable_phase::LINT,
    unreachable_card::LINT,
    unreachable_effect::LINT,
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

impl Lint {
    /// Whether each of its warnings comes with a [`Witness`].
    pub fn finds_games(&self) -> bool {
        matches!(self.check, Check::WithGames(_))
    }

    fn run(&self, evidence: &Evidence<'_>) -> Vec<Finding> {
        let plain = |warning| Finding { warning, game: None };
        let with_game = |(mut warning, game): (Diagnostic, Witness)| {
            warning.help += &format!("\nto see it happen: {}", game.summary(evidence.machine));
            Finding { warning, game: Some(game) }
        };
        match self.check {
            Check::Plain(check) => check(evidence).into_iter().map(plain).collect(),
            Check::WithGames(check) => check(evidence).into_iter().map(with_game).collect(),
        }
    }
}

/// Runs every lint. Keeps, in file order, what is neither allowed nor about unused text.
pub(crate) fn report(evidence: &Evidence<'_>) -> Vec<Finding> {
    let mut findings: Vec<_> = LINTS.iter().flat_map(|lint| lint.run(evidence)).collect();
    let dead = unused_declaration::dead_text(evidence.program);
    findings.retain(|Finding { warning, .. }| {
        warning.code == Code::UnusedDeclaration
            || !dead.iter().any(|text| text.contains(warning.span()))
    });
    allow::silence(&evidence.program.allowances, &mut findings);
    findings.sort_by_key(|it| it.warning.span());
    findings
}
