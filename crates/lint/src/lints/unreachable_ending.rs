//! `unreachable-ending`.

use playsheet_ir::LandmarkKind;
use playsheet_source::{Code, Diagnostic};

use super::unreachable::{might_be_dead, warn_of_each};
use super::{Check, Lint};
use crate::judge::Evidence;

pub(super) const LINT: Lint = Lint {
    code: Code::UnreachableEnding,
    why: "A way of winning or losing that cannot happen is usually a number out of step with the \
          rest, and it may leave a side with no way to win at all.",
    bad: r#"format 1
game "Ferry"
sides North, South
state miles: 0..9 capped = 0
end when miles >= 7 { North wins }
sequence once {
  step Row { miles += roll d6 }
  step Dusk { South wins }
}
"#,
    good: r#"format 1
game "Ferry"
sides North, South
state miles: 0..9 capped = 0
end when miles >= 4 { North wins }
sequence once {
  step Row { miles += roll d6 }
  step Dusk { South wins }
}
"#,
    check: Check::Plain(check),
    might_warn: |evidence, allowance| {
        might_be_dead(evidence, allowance, |it| it == LandmarkKind::Ending)
    },
};

fn check(evidence: &Evidence<'_>) -> Vec<Diagnostic> {
    let never = |_: &str| "the game can never end in this way".into();
    let help = "change its test, or delete it";
    warn_of_each(evidence, (LandmarkKind::Ending, Code::UnreachableEnding), never, help)
}
