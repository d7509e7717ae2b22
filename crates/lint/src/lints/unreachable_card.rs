//! `unreachable-card`.

use playsheet_ir::{Landmark, LandmarkKind};
use playsheet_source::{Code, Diagnostic, list};

use super::Lint;
use super::unreachable::{dead, warning};
use crate::Proof;
use crate::judge::Evidence;
use crate::verdict::phase_name;

pub(super) const LINT: Lint = Lint {
    code: Code::UnreachableCard,
    why: "The card's row, or its effect, is text that no game uses. The card may always be spent \
          or removed before its phase, lie in a pile that is never shuffled in, wait for another \
          dead card to fetch it, or have a cost or a condition that is never met.\n\n\
          Cards that are dead for the same reason share one warning.",
    bad: r#"format 1
game "Ferry"
sides Crew
state miles: 0..9 capped = 0
deck River { ranks Eddy, Current, Flood; reshuffle when empty }
pile late of River
cards River {
  | Eddy-Current | miles += 1
  | Flood        | miles += 3
}
setup { move Flood to late }
sequence {
  step Row {
    if turn is 6 { move late to River }
    resolve draw River
  }
}
end when miles >= 4 { Crew wins }
"#,
    good: r#"format 1
game "Ferry"
sides Crew
state miles: 0..9 capped = 0
deck River { ranks Eddy, Current, Flood; reshuffle when empty }
pile late of River
cards River {
  | Eddy-Current | miles += 1
  | Flood        | miles += 3
}
setup { move Flood to late }
sequence {
  step Row {
    if turn is 2 { move late to River }
    resolve draw River
  }
}
end when miles >= 4 { Crew wins }
"#,
    check,
};

/// The most cards that one warning names, and the most other rows that it points at.
const MOST_NAMED: usize = 6;

fn check(evidence: &Evidence<'_>) -> Vec<Diagnostic> {
    let program = evidence.program;
    let mut groups: indexmap::IndexMap<_, (Vec<&Landmark>, &Proof)> = indexmap::IndexMap::new();
    for (card, proof) in dead(evidence, |it| matches!(it, LandmarkKind::Card { .. })) {
        let LandmarkKind::Card { deck, phase, blank, .. } = card.kind else { continue };
        // A card that is only ever played for something else has no effect to miss.
        if blank && card.span != card.extent {
            continue;
        }
        // An `allow` on one row must neither silence the rest nor be lost among them.
        let allows = |it: &playsheet_ir::Allowance| {
            it.code == Code::UnreachableCard && super::needless_allow::covers(it, card.span)
        };
        let key = (deck, phase, &proof.reason, program.allowances.iter().position(allows));
        groups.entry(key).or_insert((Vec::new(), proof)).0.push(card);
    }
    let warn =
        |((_, phase, ..), (cards, proof)): ((_, Option<u32>, _, _), (Vec<&Landmark>, &Proof))| {
            let others = cards
                .len()
                .checked_sub(MOST_NAMED + 1)
                .map(|more| format!("{} other cards", more + 2));
            let named =
                cards.iter().take(if others.is_some() { MOST_NAMED - 1 } else { MOST_NAMED });
            let names = list(named.map(|it| it.name.clone()).chain(others), "and");
            let names =
                if names.starts_with(char::is_numeric) { format!("card {names}") } else { names };
            let place = phase
                .map(|it| format!(" in phase {}", phase_name(program, it)))
                .unwrap_or_default();
            let mut warning = warning(
                Code::UnreachableCard,
                cards[0],
                proof,
                &format!("{names} can never come into play{place}"),
            );
            for card in cards.iter().take(MOST_NAMED) {
                if warning.labels.iter().all(|it| it.span != card.span) {
                    warning = warning.also(card.span, "nor can this");
                }
            }
            warning.help("give it a way into play, or take it out of the game")
        };
    groups.into_iter().map(warn).collect()
}
