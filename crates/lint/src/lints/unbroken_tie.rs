//! `unbroken-tie`.

use playsheet_ir::LandmarkKind;
use playsheet_source::{Code, Diagnostic};

use super::allow::covered;
use super::{Check, Lint};
use crate::Witness;
use crate::judge::Evidence;

pub(super) const LINT: Lint = Lint {
    code: Code::UnbrokenTie,
    why: "When `the` finds several things that are as good and has no `ties`, the engine takes the \
          first listed. Players at a table would have to ask, and the order of a roster would \
          decide a game without anyone having meant it to.\n\n\
          It is reported only with a game in which the tie comes up.",
    bad: r#"format 1
game "Ferry"
sides North, South
state fares[Side]: 0..6 = 0
sequence once {
  for side in sides { fares[side] = roll d6 }
  let richest = the side in sides with most fares[side]
  richest wins
}
"#,
    good: r#"format 1
game "Ferry"
sides North, South
state fares[Side]: 0..6 = 0
sequence once {
  for side in sides { fares[side] = roll d6 }
  let richest = the side in sides with most fares[side] ties random
  richest wins
}
"#,
    check: Check::WithGames(check),
    might_warn: |evidence, allowance| {
        covered(evidence.program, allowance).any(|(_, it)| it.kind == LandmarkKind::Tie)
    },
};

fn check(evidence: &Evidence<'_>) -> Vec<(Diagnostic, Witness)> {
    let ties = evidence.program.landmarks.iter().filter(|(_, it)| it.kind == LandmarkKind::Tie);
    let shown = ties.filter_map(|(id, tie)| {
        let witness = evidence.verdicts[id].witness()?.clone();
        let message = "several can tie here, and the rules do not say which is meant";
        let warning = Diagnostic::warning(Code::UnbrokenTie, tie.span, message)
            .label("the first listed is taken")
            .help(
                "end it with `ties first`, `ties none`, `ties random` or `ties chosen by` a side",
            );
        Some((warning, witness))
    });
    shown.collect()
}
