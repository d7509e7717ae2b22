//! `needless-allow`, and what an `allow` silences.

use playsheet_ir::{Allowance, DomainRole, LandmarkKind as Kind, Program, Span};
use playsheet_source::{Code, Diagnostic, FileId};

use super::Lint;
use crate::judge::Evidence;

pub(super) const LINT: Lint = Lint {
    code: Code::NeedlessAllow,
    why: "An `allow` that silences nothing is in the wrong place, or has outlived its reason, and \
          would hide the next mistake there.\n\n\
          It is reported only when that is certain. So it is not reported where a verdict is \
          unknown, where a longer search might yet find a game to warn of, or in a file that comes \
          in by `use`.",
    bad: r#"format 1
game "Ferry"
sides North, South
sequence once {
  results roll d6 {
    | 1-5 | North wins
    | 6   | South wins  allow unreachable-row "Only with a loaded die."
  }
}
"#,
    good: r#"format 1
game "Ferry"
sides North, South
sequence once {
  results roll d6 {
    | 1-5 | North wins
    | 6   | South wins
  }
}
"#,
    check,
};

/// Warns of each `allow` that is needless unless it silences something. `silence` decides that.
fn check(evidence: &Evidence<'_>) -> Vec<Diagnostic> {
    let doubted = evidence.program.allowances.iter().filter(|allowance| {
        allowance.span.file == FileId::default() && !may_be_needed(evidence, allowance)
    });
    let warning = |allowance: &Allowance| {
        let message = format!("there is no `{}` warning here to allow", allowance.code.name());
        Diagnostic::warning(Code::NeedlessAllow, allowance.span, message)
            .help("delete the `allow`, or put it just after what the warning points at")
    };
    doubted.map(warning).collect()
}

/// Whether the lint might warn in the subject, given more effort or other options.
fn may_be_needed(evidence: &Evidence<'_>, allowance: &Allowance) -> bool {
    let program = evidence.program;
    let mut landmarks = program.landmarks.iter().filter(|(_, it)| covers(allowance, it.span));
    match allowance.code {
        Code::UnusedDeclaration => false,
        Code::IdleCard => landmarks.any(|(_, it)| matches!(it.kind, Kind::Card { .. })),
        Code::UnbrokenTie => landmarks.any(|(_, it)| it.kind == Kind::Tie),
        Code::IdlePiece => pieces(program).any(|name| covers(allowance, name)),
        Code::Fault | Code::BrokenAlways | Code::EndlessGame | Code::NeedlessAllow => true,
        code => landmarks.any(|(id, it)| {
            if_unreachable(it.kind) == Some(code) && evidence.verdicts[id].witness().is_none()
        }),
    }
}

/// The lint that reports a landmark which no game comes to.
fn if_unreachable(kind: Kind) -> Option<Code> {
    Some(match kind {
        Kind::Phase(_) => Code::UnreachablePhase,
        Kind::Step => Code::UnreachableStep,
        Kind::Card { .. } => Code::UnreachableCard,
        Kind::Choice => Code::UnreachableChoice,
        Kind::Trigger => Code::UnreachableTrigger,
        Kind::Ending => Code::UnreachableEnding,
        Kind::Row | Kind::Column => Code::UnreachableRow,
        Kind::Modifier => Code::UnreachableModifier,
        Kind::Table | Kind::Tie => return None,
    })
}

fn pieces(program: &Program) -> impl Iterator<Item = Span> {
    let rosters =
        program.domains.values().filter(|it| matches!(it.role, DomainRole::Pieces { .. }));
    rosters.flat_map(|roster| &roster.members).map(|piece| piece.about.span)
}

/// A warning may point at a whole row, and the `allow` stand in one cell of it.
pub(super) fn covers(allowance: &Allowance, span: Span) -> bool {
    allowance.subject.contains(span) || span.contains(allowance.subject)
}

/// Drops the warnings that are allowed, and the doubts about each `allow` that had one to drop.
pub(super) fn silence(allowances: &[Allowance], diagnostics: &mut Vec<Diagnostic>) {
    // What is not to be called needless, and what is only allowed to be.
    let mut excused = rustc_hash::FxHashSet::default();
    diagnostics.retain(|warning| {
        let silences = |it: &&Allowance| it.code == warning.code && covers(it, warning.span());
        let silencers: Vec<_> = allowances.iter().filter(silences).map(|it| it.span).collect();
        excused.extend(silencers.iter().copied());
        silencers.is_empty()
    });
    for blanket in allowances.iter().filter(|it| it.code == Code::NeedlessAllow) {
        excused
            .extend(allowances.iter().filter(|it| it.subject == blanket.subject).map(|it| it.span));
    }
    diagnostics.retain(|it| it.code != Code::NeedlessAllow || !excused.contains(&it.span()));
}
