//! `idle-piece`.

use playsheet_ir::{Domain, DomainId, DomainRole, Program};
use playsheet_source::{Code, Diagnostic};

use super::allow::covers;
use super::{Check, Lint};
use crate::judge::Evidence;

pub(super) const LINT: Lint = Lint {
    code: Code::IdlePiece,
    why: "Other pieces of its roster act, but in no game is this one chosen, picked, given to an \
          action, changed, removed, counted, found by a test, named by a rule or held in a state. \
          A card or a condition has probably left it out.",
    bad: r#"format 1
game "Ferry"
sides Crew
pieces Boat {
  trips: 0..9 capped = 0
  | name  | seats: 1..9
  | Punt  | 3
  | Skiff | 2
}
sequence once {
  step Cross { ask Crew Row(boat from Boat) if boat.seats >= 3 { boat.trips += 1 } }
}
"#,
    good: r#"format 1
game "Ferry"
sides Crew
pieces Boat {
  trips: 0..9 capped = 0
  | name  | seats: 1..9
  | Punt  | 3
  | Skiff | 2
}
sequence once {
  step Cross { ask Crew Row(boat from Boat) if boat.seats >= 2 { boat.trips += 1 } }
}
"#,
    check: Check::Plain(check),
    might_warn: |evidence, allowance| {
        let mut pieces = rosters(evidence.program).flat_map(|(_, roster)| &roster.members);
        pieces.any(|piece| covers(allowance, piece.about.span))
    },
};

fn rosters(program: &Program) -> impl Iterator<Item = (DomainId, &Domain)> {
    program.domains.iter().filter(|(_, it)| matches!(it.role, DomainRole::Pieces { .. }))
}

fn check(evidence: &Evidence<'_>) -> Vec<Diagnostic> {
    let (program, mut warnings) = (evidence.program, Vec::new());
    // Prose can do anything with any piece.
    if program.sequence.is_none() || evidence.approximations.iter().all(|notes| notes.meets_prose) {
        return warnings;
    }
    for (id, roster) in rosters(program) {
        let is_idle = |at: &i64| {
            evidence.approximations.iter().any(|notes| !notes.used_pieces.contains(&(id, *at)))
        };
        let idle: Vec<_> = (0..roster.members.len() as i64).filter(is_idle).collect();
        // A roster of which none acts is a table of facts.
        for &at in idle.iter().filter(|_| idle.len() < roster.members.len()) {
            let piece = &roster.members[at as usize].about;
            let message = format!("nothing can ever act with {}, or on it", piece.name);
            let help = "name it on a card or in a choice, or take it off the roster";
            warnings.push(Diagnostic::warning(Code::IdlePiece, piece.span, message).help(help));
        }
    }
    warnings
}
