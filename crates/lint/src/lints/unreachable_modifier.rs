//! `unreachable-modifier`.

use playsheet_ir::LandmarkKind;
use playsheet_source::{Code, Diagnostic};

use super::unreachable::{might_be_dead, warn_of_each};
use super::{Check, Lint};
use crate::judge::Evidence;

pub(super) const LINT: Lint = Lint {
    code: Code::UnreachableModifier,
    why: "Wherever the rules use the chart, the row's condition is false, or what it counts is \
          0. A row of `0` is there to be read, and is not reported.",
    bad: r#"format 1
game "Ferry"
sides Crew
state wind: 0..9 capped = 0
modifiers headway(wind: 0..9) {
  | +1 | if wind >= 2 | "A fair breeze"
  | -2 | if wind >= 8 | "A gale"
}
sequence once {
  step Weather { wind = roll d6 }
  step Cross { if roll d6 + headway(wind) >= 4 { Crew wins } }
}
"#,
    good: r#"format 1
game "Ferry"
sides Crew
state wind: 0..9 capped = 0
modifiers headway(wind: 0..9) {
  | +1 | if wind >= 2 | "A fair breeze"
  | -2 | if wind >= 6 | "A gale"
}
sequence once {
  step Weather { wind = roll d6 }
  step Cross { if roll d6 + headway(wind) >= 4 { Crew wins } }
}
"#,
    check: Check::Plain(check),
    might_warn: |evidence, allowance| {
        might_be_dead(evidence, allowance, |it| it == LandmarkKind::Modifier)
    },
};

fn check(evidence: &Evidence<'_>) -> Vec<Diagnostic> {
    let never = |name: &str| format!("the modifier \"{name}\" never applies");
    let help = "change its condition, or delete the row";
    warn_of_each(evidence, (LandmarkKind::Modifier, Code::UnreachableModifier), never, help)
}
