//! `unreachable-ending`.

use playsheet_ir::LandmarkKind;
use playsheet_source::Code;

use super::Lint;
use super::unreachable::warn_of_each;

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
    check: |evidence| {
        let help = "change its test, or delete it";
        warn_of_each(
            evidence,
            (LandmarkKind::Ending, Code::UnreachableEnding),
            |_| "the game can never end in this way".into(),
            help,
        )
    },
};
