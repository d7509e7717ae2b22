//! `unreachable-card`.

use indexmap::IndexMap;
use playsheet_ir::{Allowance, Landmark, LandmarkKind, Program};
use playsheet_source::{Code, Diagnostic, list};

use super::allow::covers;
use super::unreachable::{dead, might_be_dead, warning};
use super::{Check, Lint};
use crate::Proof;
use crate::judge::Evidence;
use crate::verdict::phase_name;

pub(super) const LINT: Lint = Lint {
    code: Code::UnreachableCard,
    why: "No game chooses the card, reads it where it lies, or runs its effect. It may always be \
          spent or removed before its phase, lie in a pile that is never shuffled in, wait for \
          another dead card to fetch it, or have a cost or a condition that is never met.\n\n\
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
    check: Check::Plain(check),
    might_warn: |evidence, allowance| {
        might_be_dead(evidence, allowance, |it| matches!(it, LandmarkKind::Card { .. }))
    },
};

/// The most cards that one warning names, and the most other rows that it points at.
const MOST_NAMED: usize = 6;

fn check(evidence: &Evidence<'_>) -> Vec<Diagnostic> {
    let cards = dead(evidence, |it| matches!(it, LandmarkKind::Card { .. }));
    let help = "give it a way into play, or take it out of the game";
    warn_of_cards(evidence.program, (Code::UnreachableCard, help), cards, |names, _| {
        format!("{names} can never come into play")
    })
}

/// One warning for the cards, or the effects in one column, that are dead for the same reason.
/// `never` says of their names and their column what never happens.
pub(super) fn warn_of_cards<'e>(
    program: &Program,
    (code, help): (Code, &str),
    dead: impl Iterator<Item = (&'e Landmark, &'e Proof)>,
    never: impl Fn(String, Option<&str>) -> String,
) -> Vec<Diagnostic> {
    let mut groups: IndexMap<_, (Vec<&Landmark>, &Proof)> = IndexMap::new();
    for (card, proof) in dead {
        let (deck, phase, column) = match card.kind {
            LandmarkKind::Card { deck, phase, .. } => (deck, phase, None),
            LandmarkKind::Effect { deck, phase, column, .. } => (deck, phase, column),
            _ => continue,
        };
        // A card with no copies has been switched off on purpose.
        if let LandmarkKind::Card { card, .. } | LandmarkKind::Effect { card, .. } = card.kind
            && program.domains[deck].members[card as usize].copies == 0
        {
            continue;
        }
        // An `allow` on one row must neither silence the rest nor be lost among them.
        let allows = |it: &Allowance| it.code == code && covers(it, card.span);
        let key = (phase, column, deck, &proof.reason, program.allowances.iter().position(allows));
        groups.entry(key).or_insert((Vec::new(), proof)).0.push(card);
    }
    let mut warnings = Vec::new();
    for ((phase, column, ..), (cards, proof)) in groups {
        let column = column.map(|name| program.sources.text(name));
        let never = never(card_names(cards.iter().copied()), column) + &in_phase(program, phase);
        let mut warning = warning(code, cards[0], proof, &never);
        for card in cards.iter().take(MOST_NAMED) {
            if warning.labels.iter().all(|it| it.span != card.span) {
                warning = warning.also(card.span, "nor can this");
            }
        }
        warnings.push(warning.help(help));
    }
    warnings
}

/// ` in phase Finale`, or nothing for a card that is in no phase's table.
pub(super) fn in_phase(program: &Program, phase: Option<u32>) -> String {
    phase.map(|it| format!(" in phase {}", phase_name(program, it))).unwrap_or_default()
}

/// Some cards as the subject of a sentence: `Fleet, Levy and 9 other cards`.
pub(super) fn card_names<'l>(cards: impl ExactSizeIterator<Item = &'l Landmark>) -> String {
    let count = cards.len();
    let named = if count > MOST_NAMED { MOST_NAMED - 1 } else { count };
    let others = (named < count).then(|| format!("{} other cards", count - named));
    let names = list(cards.take(named).map(|it| it.name.clone()).chain(others), "and");
    match (names.starts_with(char::is_numeric), count) {
        (false, _) => names,
        (true, 1) => format!("card {names}"),
        (true, _) => format!("cards {names}"),
    }
}
