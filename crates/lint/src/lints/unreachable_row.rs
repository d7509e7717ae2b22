//! `unreachable-row`.

use playsheet_ir::LandmarkKind;
use playsheet_source::{Code, Diagnostic};

use super::unreachable::{might_be_dead, warn_of_each};
use super::{Check, Lint};
use crate::judge::Evidence;

pub(super) const LINT: Lint = Lint {
    code: Code::UnreachableRow,
    why: "No roll with its modifiers, and no other key that the rules look up, selects the row \
          or the column: 13+ on 2d6, say. Either a modifier has been forgotten, or the row can \
          go.\n\n\
          A table that the rules name, but only where play never comes, is reported once.",
    bad: r#"format 1
game "Ferry"
sides Crew
state miles: 0..9 capped = 0
sequence once {
  results roll 2d6 {
    | 12 or less | miles += 1
    | 13+        | miles += 3
  }
}
"#,
    good: r#"format 1
game "Ferry"
sides Crew
state miles: 0..9 capped = 0
sequence once {
  results roll 2d6 + 1 {
    | 12 or less | miles += 1
    | 13+        | miles += 3
  }
}
"#,
    check: Check::Plain(check),
    might_warn: |evidence, allowance| {
        might_be_dead(evidence, allowance, |it| {
            matches!(it, LandmarkKind::Row | LandmarkKind::Column)
        })
    },
};

fn check(evidence: &Evidence<'_>) -> Vec<Diagnostic> {
    let code = Code::UnreachableRow;
    let line = |kind, word: &str| {
        let never = |keys: &str| format!("the {word} for {keys} can never be selected");
        let help = format!(
            "add the modifier that would reach it; or delete the {word}, and narrow the key to match"
        );
        warn_of_each(evidence, (kind, code), never, &help)
    };
    let never = |name: &str| format!("`{name}` is never consulted");
    let tables = warn_of_each(
        evidence,
        (LandmarkKind::Table, code),
        never,
        "change what leads to it, or delete it",
    );
    [line(LandmarkKind::Row, "row"), line(LandmarkKind::Column, "column"), tables].concat()
}
