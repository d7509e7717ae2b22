//! What an `allow` covers and silences.

use playsheet_ir::{Allowance, Landmark, LandmarkId, Program, Span};
use playsheet_source::Code;
use rustc_hash::FxHashSet;

use super::Finding;

/// A warning may point at a whole row, and the `allow` stand in one cell of it.
pub(super) fn covers(allowance: &Allowance, span: Span) -> bool {
    allowance.subject.contains(span) || span.contains(allowance.subject)
}

/// The landmarks that it covers.
pub(super) fn covered<'p>(
    program: &'p Program,
    allowance: &Allowance,
) -> impl Iterator<Item = (LandmarkId, &'p Landmark)> {
    program.landmarks.iter().filter(move |(_, landmark)| covers(allowance, landmark.span))
}

/// Drops the warnings that are allowed, and the doubts about each `allow` that had one to drop.
pub(super) fn silence(allowances: &[Allowance], findings: &mut Vec<Finding>) {
    // What is not to be called needless, and what is only allowed to be.
    let mut excused = FxHashSet::default();
    findings.retain(|Finding { warning, .. }| {
        let silences = |it: &&Allowance| it.code == warning.code && covers(it, warning.span());
        let silencers: Vec<_> = allowances.iter().filter(silences).map(|it| it.span).collect();
        excused.extend(silencers.iter().copied());
        silencers.is_empty()
    });
    for blanket in allowances.iter().filter(|it| it.code == Code::NeedlessAllow) {
        let beside = allowances.iter().filter(|it| it.subject == blanket.subject);
        excused.extend(beside.map(|it| it.span));
    }
    findings.retain(|Finding { warning, .. }| {
        warning.code != Code::NeedlessAllow || !excused.contains(&warning.span())
    });
}
