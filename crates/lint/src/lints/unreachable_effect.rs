//! `unreachable-effect`.

use playsheet_ir::LandmarkKind;
use playsheet_source::{Code, Diagnostic};

use super::unreachable::{dead, might_be_dead};
use super::unreachable_card::warn_of_cards;
use super::{Check, Lint};
use crate::judge::Evidence;

pub(super) const LINT: Lint = Lint {
    code: Code::UnreachableEffect,
    why: "The card may be bought, discarded or counted, but its row, or its cell in a column of \
          effects, is text that no game uses. It may have a cost or a condition that is never \
          met, or nothing may resolve it.\n\n\
          An effect that says `nothing` is not reported, and nor is that of a card which never \
          comes into play.",
    bad: r#"format 1
game "Ferry"
sides Crew
state coins: 0..4 capped = 0
state miles: 0..9 capped = 0
deck Gear {
  | name | cost: 0..9 | event()
  | Oar  | 1          | miles += 1
  | Sail | 5          | miles += 3
}
sequence {
  step Trade {
    ask Crew {
      Use(c from Gear) if c.cost <= coins { coins -= c.cost; resolve c.event() }
      Pawn(c from Gear) { coins += 1 }
    }
  }
}
end when miles >= 4 { Crew wins }
"#,
    good: r#"format 1
game "Ferry"
sides Crew
state coins: 0..4 capped = 0
state miles: 0..9 capped = 0
deck Gear {
  | name | cost: 0..9 | event()
  | Oar  | 1          | miles += 1
  | Sail | 3          | miles += 3
}
sequence {
  step Trade {
    ask Crew {
      Use(c from Gear) if c.cost <= coins { coins -= c.cost; resolve c.event() }
      Pawn(c from Gear) { coins += 1 }
    }
  }
}
end when miles >= 4 { Crew wins }
"#,
    check: Check::Plain(check),
    might_warn: |evidence, allowance| might_be_dead(evidence, allowance, is_effect),
};

fn is_effect(kind: LandmarkKind) -> bool {
    matches!(kind, LandmarkKind::Effect { nothing: false, .. })
}

fn check(evidence: &Evidence<'_>) -> Vec<Diagnostic> {
    let help = "give it a way to be resolved, or write `nothing` in its place";
    let never = |names, column: Option<&str>| match column {
        Some(column) => format!("the `{column}` of {names} can never run"),
        None => format!("the effect of {names} can never run"),
    };
    warn_of_cards(
        evidence.program,
        (Code::UnreachableEffect, help),
        dead(evidence, is_effect),
        never,
    )
}
