//! `fault`.

use playsheet_ir::{Fault, FaultKind};
use playsheet_source::{Code, Diagnostic};

use super::{Check, Lint};
use crate::judge::Evidence;
use crate::{Goal, Witness};

pub(super) const LINT: Lint = Lint {
    code: Code::Fault,
    why: "A fault stops a game with no winner: a number leaves its range, a card is drawn from an \
          empty pile, or a value that is needed is `none`. One that takes rare dice may never show \
          in `simulate`, so the lint steers games toward each place where a fault can happen.\n\n\
          Every warning comes with a game that has been played to the fault. Having no warning does \
          not prove that there is none.",
    bad: r#"format 1
game "Ferry"
sides North, South
state cargo: 0..5 = 0
sequence once {
  repeat 3 times { cargo += roll d2 }
  if cargo >= 5 { North wins }
  South wins
}
"#,
    good: r#"format 1
game "Ferry"
sides North, South
state cargo: 0..5 capped = 0
sequence once {
  repeat 3 times { cargo += roll d2 }
  if cargo >= 5 { North wins }
  South wins
}
"#,
    check: Check::WithGames(check),
    might_warn: |_, _| true,
};

fn check(evidence: &Evidence<'_>) -> Vec<(Diagnostic, Witness)> {
    reached(evidence, |fault| {
        let help = match fault.kind {
            FaultKind::Claim => return None,
            FaultKind::Range => {
                "widen the range, or write `capped` after it so that the value stops at its ends"
            }
            FaultKind::Missing => {
                "give a value to use instead with `else`, or test for it with `if let`"
            }
            FaultKind::Other => "test for this case with `if`, and say what happens then",
        };
        let message = format!("a game can end in a fault: {}", fault.message);
        Some(Diagnostic::warning(Code::Fault, fault.span, message).help(help))
    })
}

/// The faults that have a warning, and that some game comes to.
pub(super) fn reached(
    evidence: &Evidence<'_>,
    warning: impl Fn(&Fault) -> Option<Diagnostic>,
) -> Vec<(Diagnostic, Witness)> {
    let shown = |(id, fault)| Some((warning(fault)?, evidence.search.witness_of(Goal::Fault(id))?));
    evidence.program.faults.iter().filter_map(shown).collect()
}
