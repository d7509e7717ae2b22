//! `needless-allow`.

use playsheet_ir::Allowance;
use playsheet_source::{Code, Diagnostic, FileId};

use super::{Check, LINTS, Lint};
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
    check: Check::Plain(check),
    might_warn: |_, _| true,
};

/// Warns of each `allow` that is needless unless it silences something. `allow::silence`
/// decides that.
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

fn may_be_needed(evidence: &Evidence<'_>, allowance: &Allowance) -> bool {
    LINTS.iter().any(|lint| lint.code == allowance.code && (lint.might_warn)(evidence, allowance))
}
