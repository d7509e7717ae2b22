//! The things that get a verdict, as the output names them.

use playsheet_interp::Machine;
use playsheet_ir::{LandmarkId, LandmarkKind, Program};
use playsheet_lint::{Report, Verdict};
use serde_json::{Value, json};

/// A card in a phase, or another landmark.
#[derive(Clone)]
pub(super) struct Subject<'p> {
    /// What it is, in a word whose plural ends in `s`.
    pub(super) noun: &'static str,
    /// A card's phase, or the table of a row, column or modifier.
    pub(super) within: Option<&'p str>,
    pub(super) name: &'p str,
    pub(super) landmark: LandmarkId,
}

pub(super) const CARD: &str = "card";

/// The word for a landmark, unless it is there only for the lints' own use.
fn noun(kind: LandmarkKind) -> Option<&'static str> {
    Some(match kind {
        LandmarkKind::Card { .. } => CARD,
        LandmarkKind::Phase(_) => "phase",
        LandmarkKind::Step => "step",
        LandmarkKind::Choice => "choice",
        LandmarkKind::Trigger => "trigger",
        LandmarkKind::Ending => "ending",
        LandmarkKind::Row => "row",
        LandmarkKind::Column => "column",
        LandmarkKind::Modifier => "modifier",
        LandmarkKind::Table | LandmarkKind::Tie => return None,
    })
}

/// Every landmark that is listed, in file order. A card has one for each of its effects.
pub(super) fn all(program: &Program) -> Vec<Subject<'_>> {
    let subjects = program.landmarks.iter().filter_map(|(id, landmark)| {
        let within = match landmark.kind {
            LandmarkKind::Card { phase, .. } => phase.map(|at| phases(program)[at as usize]),
            _ => landmark.within.map(|whole| program.landmarks[whole].name.as_str()),
        };
        Some(Subject { noun: noun(landmark.kind)?, within, name: &landmark.name, landmark: id })
    });
    let mut subjects: Vec<_> = subjects.collect();
    subjects.sort_by_key(|subject| program.landmarks[subject.landmark].span);
    subjects
}

/// Each card, once for each phase.
pub(super) fn cards(report: &Report) -> Vec<Subject<'_>> {
    let cards = report.cards.iter().map(|card| Subject {
        noun: CARD,
        within: card.phase.as_deref(),
        name: &card.card,
        landmark: card.landmark,
    });
    cards.collect()
}

/// All but the cards.
pub(super) fn others(program: &Program) -> Vec<Subject<'_>> {
    all(program).into_iter().filter(|subject| subject.noun != CARD).collect()
}

/// The names of the phases, in order.
pub(super) fn phases(program: &Program) -> Vec<&str> {
    crate::commands::member_names(program, &playsheet_ir::DomainRole::Phases)
}

impl Subject<'_> {
    /// Its name after that of its phase or table.
    pub(super) fn full_name(&self) -> String {
        self.within.map_or_else(|| self.name.into(), |within| format!("{within} {}", self.name))
    }

    pub(super) fn line(&self, program: &Program) -> u32 {
        program.sources.line(program.landmarks[self.landmark].span)
    }

    pub(super) fn json(&self, machine: &Machine, report: &Report) -> Value {
        let (program, verdict) = (machine.program(), &report.verdicts[self.landmark]);
        let reason = match verdict {
            Verdict::Reached(witness) => witness.summary(machine),
            Verdict::Unreachable(proof) => proof.reason.clone(),
            Verdict::Unknown(tried) => tried.clone(),
        };
        let mut entry = match self.noun {
            CARD => json!({ "phase": self.within, "card": self.name }),
            kind => json!({ "kind": kind, "within": self.within, "name": self.name }),
        };
        entry["verdict"] = verdict.name().into();
        entry["reason"] = reason.into();
        let file = program.landmarks[self.landmark].span.file;
        entry["file"] = program.sources.file(file).name.as_str().into();
        entry["line"] = self.line(program).into();
        entry
    }
}
