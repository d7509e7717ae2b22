//! `unreachable-step`.

use playsheet_ir::LandmarkKind;
use playsheet_source::Code;

use super::Lint;
use super::unreachable::warn_of_each;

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
    check: |evidence| {
        let help = "change what leads to it, or delete it";
        warn_of_each(
            evidence,
            (LandmarkKind::Step, Code::UnreachableStep),
            |name| format!("step {name} can never begin"),
            help,
        )
    },
};
