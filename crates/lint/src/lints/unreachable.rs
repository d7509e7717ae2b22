//! What the lints on unreachable things share.

use playsheet_ir::{Allowance, Landmark, LandmarkKind};
use playsheet_source::{Code, Diagnostic};

use super::allow::covered;
use crate::Proof;
use crate::judge::Evidence;

/// The dead landmarks of some kinds that do not just follow from others.
pub(super) fn dead<'e>(
    evidence: &'e Evidence<'_>,
    is_wanted: impl Fn(LandmarkKind) -> bool,
) -> impl Iterator<Item = (&'e Landmark, &'e Proof)> {
    let wanted = evidence.program.landmarks.iter().filter(move |(_, it)| is_wanted(it.kind));
    wanted
        .filter_map(|(id, it)| Some((it, evidence.verdicts[id].proof().filter(|it| !it.follows)?)))
}

/// Whether an `allow` covers a landmark of some kinds that no game has been seen to come to.
pub(super) fn might_be_dead(
    evidence: &Evidence<'_>,
    allowance: &Allowance,
    is_wanted: impl Fn(LandmarkKind) -> bool,
) -> bool {
    let mut landmarks = covered(evidence.program, allowance);
    landmarks.any(|(id, it)| is_wanted(it.kind) && evidence.verdicts[id].witness().is_none())
}

/// A warning that says what never happens and why, and points at the causes.
pub(super) fn warning(code: Code, landmark: &Landmark, proof: &Proof, never: &str) -> Diagnostic {
    let mut warning =
        Diagnostic::warning(code, landmark.span, format!("{never}: {}", proof.reason));
    warning.labels.extend(proof.causes.iter().filter(|it| it.span != landmark.span).cloned());
    warning
}

/// One warning for each dead landmark of a kind. `never` says of its name what never happens.
pub(super) fn warn_of_each(
    evidence: &Evidence<'_>,
    (kind, code): (LandmarkKind, Code),
    never: impl Fn(&str) -> String,
    help: &str,
) -> Vec<Diagnostic> {
    let each = dead(evidence, |it| it == kind);
    each.map(|(it, proof)| warning(code, it, proof, &never(&it.name)).help(help)).collect()
}
