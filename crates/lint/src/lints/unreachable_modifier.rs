//! `unreachable-modifier`.

use playsheet_ir::LandmarkKind;
use playsheet_source::Code;

use super::Lint;
use super::unreachable::warn_of_each;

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
    check: |evidence| {
        let help = "change its condition, or delete the row";
        warn_of_each(
            evidence,
            (LandmarkKind::Modifier, Code::UnreachableModifier),
            |name| format!("the modifier \"{name}\" never applies"),
            help,
        )
    },
};
