//! `unreachable-choice`.

use playsheet_ir::LandmarkKind;
use playsheet_source::Code;

use super::Lint;
use super::unreachable::warn_of_each;

pub(super) const LINT: Lint = Lint {
    code: Code::UnreachableChoice,
    why: "The option's `if` never holds when the question is asked, or there is never anything \
          to choose from. The players read of a choice that they never have.",
    bad: r#"format 1
game "Ferry"
sides Crew
state coins: 0..9 capped = 0
sequence once {
  step Earn { coins += roll d4 }
  step Cross {
    ask Crew {
      Swim { nobody wins }
      Pay if coins >= 5 { Crew wins }
    }
  }
}
"#,
    good: r#"format 1
game "Ferry"
sides Crew
state coins: 0..9 capped = 0
sequence once {
  step Earn { coins += roll d4 }
  step Cross {
    ask Crew {
      Swim { nobody wins }
      Pay if coins >= 3 { Crew wins }
    }
  }
}
"#,
    check: |evidence| {
        let help = "change its `if`, or delete it";
        warn_of_each(
            evidence,
            (LandmarkKind::Choice, Code::UnreachableChoice),
            |name| format!("{name} can never be chosen here"),
            help,
        )
    },
};
