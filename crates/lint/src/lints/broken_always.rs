//! `broken-always`.

use playsheet_ir::FaultKind;
use playsheet_source::{Code, Diagnostic};

use super::{Check, Lint, fault};
use crate::Witness;
use crate::judge::Evidence;

pub(super) const LINT: Lint = Lint {
    code: Code::BrokenAlways,
    why: "An `always` says what the designer believes of every game, and a game in which it fails \
          ends in a fault. Either the belief or some rule is wrong. The lint steers games toward \
          breaking each one.\n\n\
          Every warning comes with a game that has been played until the `always` fails. Having no \
          warning does not prove that it holds.",
    bad: r#"format 1
game "Ferry"
sides North, South
state aboard: 0..9 capped = 0
always "The ferry holds five": aboard <= 5
sequence once {
  repeat 3 times { step Board { aboard += roll d2 } }
  North wins
}
"#,
    good: r#"format 1
game "Ferry"
sides North, South
state aboard: 0..9 capped = 0
always "The ferry holds five": aboard <= 5
sequence once {
  repeat 3 times { step Board { aboard = min(5, aboard + roll d2) } }
  North wins
}
"#,
    check: Check::WithGames(check),
    might_warn: |_, _| true,
};

fn check(evidence: &Evidence<'_>) -> Vec<(Diagnostic, Witness)> {
    fault::reached(evidence, |fault| {
        (fault.kind == FaultKind::Claim).then(|| {
            let message = format!("in some games {}", fault.message);
            Diagnostic::warning(Code::BrokenAlways, fault.span, message)
                .help("mend the rule that breaks it, or have the `always` claim less")
        })
    })
}
