//! `idle-card`.

use indexmap::IndexMap;
use playsheet_ir::{LandmarkId, LandmarkKind, Span};
use playsheet_source::{Code, Diagnostic};

use super::allow::covered;
use super::unreachable_card::{card_names, in_phase};
use super::{Check, Lint};
use crate::judge::Evidence;

pub(super) const LINT: Lint = Lint {
    code: Code::IdleCard,
    why: "The card is drawn and its effect runs, but under every option it leaves the game just \
          as it was: its `if` never holds, say, or it adds to something that is always full. A \
          row that says `nothing` is not reported, and nor is prose.",
    bad: r#"format 1
game "Ferry"
sides Crew
state wind: 0..9 capped = 0
state miles: 0..9 capped = 0
deck River { ranks 1-3; reshuffle when empty }
cards River {
  | 1 | miles += 1
  | 2 | wind = roll d4
  | 3 | if wind > 4 { miles += 3 }
}
sequence { step Row { resolve draw River } }
end when miles >= 6 { Crew wins }
"#,
    good: r#"format 1
game "Ferry"
sides Crew
state wind: 0..9 capped = 0
state miles: 0..9 capped = 0
deck River { ranks 1-3; reshuffle when empty }
cards River {
  | 1 | miles += 1
  | 2 | wind = roll d4
  | 3 | if wind > 2 { miles += 3 }
}
sequence { step Row { resolve draw River } }
end when miles >= 6 { Crew wins }
"#,
    check: Check::Plain(check),
    might_warn: |evidence, allowance| {
        covered(evidence.program, allowance)
            .any(|(_, it)| matches!(it.kind, LandmarkKind::Effect { .. }))
    },
};

fn check(evidence: &Evidence<'_>) -> Vec<Diagnostic> {
    let program = evidence.program;
    let is_idle = |id: LandmarkId, blank: bool| {
        let mut effects = evidence.approximations.iter().filter_map(|notes| notes.effects.get(&id));
        evidence.verdicts[id].witness().is_some()
            && effects.any(|it| !it.changes && (it.tries || !blank))
    };
    let mut rows: IndexMap<(Span, Option<u32>), Vec<LandmarkId>> = IndexMap::new();
    for (id, card) in program.landmarks.iter() {
        if let LandmarkKind::Effect { phase, blank, .. } = card.kind
            && is_idle(id, blank)
        {
            rows.entry((card.span, phase)).or_default().push(id);
        }
    }
    let warn = |((span, phase), cards): ((Span, Option<u32>), Vec<LandmarkId>)| {
        let names = card_names(cards.iter().map(|&it| &program.landmarks[it]));
        let place = in_phase(program, phase);
        let proof = evidence.idleness.get(&cards[0]);
        let reason = proof.map(|it| format!(": {}", it.reason)).unwrap_or_default();
        let message =
            format!("{names} can come into play{place}, but can never change anything{reason}");
        let help =
            "look at its conditions and amounts; if it is meant to do nothing, write `nothing`";
        let mut warning = Diagnostic::warning(Code::IdleCard, span, message).help(help);
        warning.labels.extend(proof.into_iter().flat_map(|it| it.causes.clone()));
        warning
    };
    rows.into_iter().map(warn).collect()
}
