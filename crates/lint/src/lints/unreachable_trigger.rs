//! `unreachable-trigger`.

use playsheet_ir::LandmarkKind;
use playsheet_source::{Code, Diagnostic};

use super::unreachable::{might_be_dead, warn_of_each};
use super::{Check, Lint};
use crate::judge::Evidence;

pub(super) const LINT: Lint = Lint {
    code: Code::UnreachableTrigger,
    why: "Its test is never true when the game settles. Triggers are looked at before each `ask` \
          and after each step, so a value that comes and goes within one action sets off \
          nothing.",
    bad: r#"format 1
game "Ferry"
sides Crew
state leaks: 0..9 capped = 0
when leaks >= 5 { nobody wins }
sequence once {
  step Cross { leaks += roll d4 }
  step Land { Crew wins }
}
"#,
    good: r#"format 1
game "Ferry"
sides Crew
state leaks: 0..9 capped = 0
when leaks >= 4 { nobody wins }
sequence once {
  step Cross { leaks += roll d4 }
  step Land { Crew wins }
}
"#,
    check: Check::Plain(check),
    might_warn: |evidence, allowance| {
        might_be_dead(evidence, allowance, |it| it == LandmarkKind::Trigger)
    },
};

fn check(evidence: &Evidence<'_>) -> Vec<Diagnostic> {
    let never = |_: &str| "this `when` can never fire".into();
    let help = "change its test, or delete it";
    warn_of_each(evidence, (LandmarkKind::Trigger, Code::UnreachableTrigger), never, help)
}
