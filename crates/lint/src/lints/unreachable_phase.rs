//! `unreachable-phase`.

use playsheet_ir::{Landmark, LandmarkKind};
use playsheet_source::{Code, Diagnostic, counted};

use super::unreachable::{dead, might_be_dead, warning};
use super::{Check, Lint};
use crate::judge::Evidence;

pub(super) const LINT: Lint = Lint {
    code: Code::UnreachablePhase,
    why: "None of its cards can come into play. Its trigger may ask for a value that is out of \
          range, that nothing moves toward, or that only the phase itself could bring about. Or \
          a later phase, or the end of the game, always comes first.\n\n\
          The phase is reported once, and not once for each card.",
    bad: r#"format 1
game "Ferry"
sides Crew
state wind: 0..9 capped = 0
phase Calm
phase Storm { begins when wind >= 5 }
sequence once {
  step Weather { wind = roll d4 }
  step Cross { if phase is Calm { Crew wins } }
}
"#,
    good: r#"format 1
game "Ferry"
sides Crew
state wind: 0..9 capped = 0
phase Calm
phase Storm { begins when wind >= 5 }
sequence once {
  step Weather { wind = roll d6 }
  step Cross { if phase is Calm { Crew wins } }
}
"#,
    check: Check::Plain(check),
    might_warn: |evidence, allowance| {
        might_be_dead(evidence, allowance, |it| matches!(it, LandmarkKind::Phase(_)))
    },
};

fn check(evidence: &Evidence<'_>) -> Vec<Diagnostic> {
    let warn = |(phase, proof): (&Landmark, _)| {
        let is_inside =
            |it: &&Landmark| it.within.is_some_and(|it| evidence.program.landmarks[it] == *phase);
        let label = match evidence.program.landmarks.values().filter(is_inside).count() {
            0 => String::new(),
            cards => format!("{} can never come into play here", counted(cards, "card")),
        };
        warning(
            Code::UnreachablePhase,
            phase,
            proof,
            &format!("phase {} can never begin", phase.name),
        )
        .label(label)
        .help("change its trigger, or let something in an earlier phase bring it about")
    };
    dead(evidence, |it| matches!(it, LandmarkKind::Phase(_))).map(warn).collect()
}
