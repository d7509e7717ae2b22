//! `unreachable-trigger`.

use playsheet_ir::LandmarkKind;
use playsheet_source::Code;

use super::Lint;
use super::unreachable::warn_of_each;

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
    check: |evidence| {
        let help = "change its test, or delete it";
        warn_of_each(
            evidence,
            (LandmarkKind::Trigger, Code::UnreachableTrigger),
            |_| "this `when` can never fire".into(),
            help,
        )
    },
};
