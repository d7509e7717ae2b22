//! `unreachable-step`.

use playsheet_ir::LandmarkKind;
use playsheet_source::{Code, Diagnostic};

use super::unreachable::{might_be_dead, warn_of_each};
use super::{Check, Lint};
use crate::judge::Evidence;

pub(super) const LINT: Lint = Lint {
    code: Code::UnreachableStep,
    why: "The step stands under a test that never holds, or after a point at which the game \
          always ends. What is inside it is not reported as well.",
    bad: r#"format 1
game "Ferry"
sides Crew
state wind: 0..9 capped = 0
sequence once {
  step Weather { wind = roll d6 }
  if wind > 6 {
    step Bail { wind -= 1 }
  }
}
"#,
    good: r#"format 1
game "Ferry"
sides Crew
state wind: 0..9 capped = 0
sequence once {
  step Weather { wind = roll d6 }
  if wind > 4 {
    step Bail { wind -= 1 }
  }
}
"#,
    check: Check::Plain(check),
    might_warn: |evidence, allowance| {
        might_be_dead(evidence, allowance, |it| it == LandmarkKind::Step)
    },
};

fn check(evidence: &Evidence<'_>) -> Vec<Diagnostic> {
    let never = |name: &str| format!("step {name} can never begin");
    let help = "change what leads to it, or delete it";
    warn_of_each(evidence, (LandmarkKind::Step, Code::UnreachableStep), never, help)
}
