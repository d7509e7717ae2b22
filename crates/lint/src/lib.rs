//! Internal to Playsheet: finds what can never happen in a game, and shows how the rest can.
//!
//! The checker marks each place that the writer expects play to come to: a
//! [`Landmark`](playsheet_ir::Landmark). `judge` gives each a [`Verdict`] by two means. `search`
//! plays games, and so finds witnesses, or tries them all. `approximate` computes a superset of
//! every state, and so finds proofs, which `explain` puts into words. Then each of the [`LINTS`]
//! reads that evidence and reports.

mod approximate;
mod explain;
mod judge;
mod lints;
mod outline;
mod search;
mod verdict;

use playsheet_interp::Machine;
use playsheet_ir::{Arena, LandmarkId, Value, VarId};
use playsheet_source::Diagnostic;

pub use approximate::{Approximation, approximations};
pub use lints::{LINTS, Lint};
pub use search::{Goal, Step, Witness};
pub use verdict::{CardVerdict, Method, Proof, Verdict};

/// How to lint.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The options that have one value. A proof holds for every value of the others.
    pub pinned: Vec<(VarId, Value)>,
    /// Whether trying every game may serve as a proof.
    pub exhaustive: bool,
    /// Multiplies every budget.
    pub effort: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Settings { pinned: Vec::new(), exhaustive: true, effort: 1 }
    }
}

/// How far the lint has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// What it is doing, such as "looking for proofs".
    pub doing: &'static str,
    /// How many landmarks have a witness or a proof.
    pub decided: usize,
    /// How many there are.
    pub total: usize,
}

/// What the lint found.
#[derive(Debug)]
pub struct Report {
    /// The verdict on each landmark.
    pub verdicts: Arena<LandmarkId, Verdict>,
    /// One entry for each card and each phase whose own table has a row for it, and one with no
    /// phase for each card that is named, or has a row elsewhere.
    pub cards: Vec<CardVerdict>,
    /// The warnings that no `allow` silences, in file order.
    pub diagnostics: Vec<Diagnostic>,
    /// The games that show warnings to be true, each with its position in `diagnostics`.
    pub witnesses: Vec<(usize, Witness)>,
    /// Whether more effort might settle what is unknown. It cannot once every game has been tried.
    pub could_go_on: bool,
}

/// Lints a program that was checked for the lint. The same program and settings give the same
/// report. `progress` is called often.
pub fn lint(machine: &Machine, settings: &Settings, progress: &mut dyn FnMut(Progress)) -> Report {
    let evidence = judge::judge(machine, settings, progress);
    let (mut diagnostics, mut witnesses) = (Vec::new(), Vec::new());
    for finding in lints::report(&evidence) {
        witnesses.extend(finding.game.map(|game| (diagnostics.len(), game)));
        diagnostics.push(finding.warning);
    }
    let cards = verdict::by_card(machine.program());
    let could_go_on = evidence.program.sequence.is_some() && !evidence.search.is_complete;
    Report { verdicts: evidence.verdicts, cards, diagnostics, witnesses, could_go_on }
}
