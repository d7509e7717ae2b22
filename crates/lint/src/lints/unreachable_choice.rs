//! `unreachable-choice`.

use playsheet_ir::LandmarkKind;
use playsheet_source::{Code, Diagnostic};

use super::unreachable::{might_be_dead, warn_of_each};
use super::{Check, Lint};
use crate::judge::Evidence;

pub(super) const LINT: Lint = Lint {
    code: Code::UnreachableChoice,
    why: "The offer's `if` never holds when the question is asked, or there is never anything \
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
    check: Check::Plain(check),
    might_warn: |evidence, allowance| {
        might_be_dead(evidence, allowance, |it| it == LandmarkKind::Choice)
    },
};

fn check(evidence: &Evidence<'_>) -> Vec<Diagnostic> {
    let never = |name: &str| format!("{name} can never be chosen here");
    let help = "change its `if`, or delete it";
    warn_of_each(evidence, (LandmarkKind::Choice, Code::UnreachableChoice), never, help)
}
