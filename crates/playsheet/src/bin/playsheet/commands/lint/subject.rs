//! The things that get a verdict, as the output names them.

use std::collections::{BTreeSet, HashMap};

use playsheet_interp::Machine;
use playsheet_ir::{DomainId, LandmarkId, LandmarkKind, Program, StmtKind, walk_stmts};
use playsheet_lint::{Report, Verdict};
use serde_json::{Value, json};

/// A card in a phase, or another landmark.
#[derive(Clone)]
pub(super) struct Subject<'p> {
    /// What it is, in a word whose plural ends in `s`.
    pub(super) noun: &'static str,
    /// A card's phase, an effect's phase or column, or the table of a row, column or modifier.
    pub(super) within: Option<&'p str>,
    pub(super) name: &'p str,
    pub(super) landmark: LandmarkId,
}

pub(super) const CARD: &str = "card";
pub(super) const EFFECT: &str = "effect";

/// The word for a landmark, unless it is there only for the lints' own use.
fn noun(kind: LandmarkKind) -> Option<&'static str> {
    Some(match kind {
        LandmarkKind::Card { .. } => CARD,
        LandmarkKind::Effect { .. } => EFFECT,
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

/// The decks whose cards can come into play without being resolved.
fn decks_in_use(program: &Program) -> BTreeSet<DomainId> {
    let mut decks = BTreeSet::new();
    for function in program.functions.values() {
        walk_stmts(&function.body, &mut |stmt| {
            if let StmtKind::Mark(landmarks, _) = &stmt.kind
                && let LandmarkKind::Card { deck, .. } = program.landmarks[landmarks[0]].kind
            {
                decks.insert(deck);
            }
        });
    }
    decks
}

/// Every landmark that is listed, in file order. An effect is, if its verdict can differ from that
/// of its card.
pub(super) fn all(program: &Program) -> Vec<Subject<'_>> {
    let in_use = decks_in_use(program);
    let mut effects: HashMap<_, usize> = HashMap::new();
    program.landmarks.values().for_each(|it| *effects.entry(it.within).or_default() += 1);
    let subjects = program.landmarks.iter().filter_map(|(id, landmark)| {
        let within = match landmark.kind {
            LandmarkKind::Effect { deck, nothing, .. }
                if nothing || (!in_use.contains(&deck) && effects[&landmark.within] == 1) =>
            {
                return None;
            }
            LandmarkKind::Effect { column: Some(name), .. } => Some(program.sources.text(name)),
            LandmarkKind::Card { phase, .. } | LandmarkKind::Effect { phase, .. } => {
                phase.map(|at| phases(program)[at as usize])
            }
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
