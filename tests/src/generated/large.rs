//! A card-driven game of 500 named cards, whose dead cards are known by construction.
//!
//! The cards come in twenty sets of 25, each with the same roles and with random numbers. Every
//! live card can be played by this plan: discard for gold, play the plain card that raises its
//! track or the card that it needs, wait for its age, and draw it. A side takes 36 turns at
//! playing a card, and the plan needs at most ten.

use super::Luck;

const SETS: usize = 20;
const TRACKS: [&str; 5] = ["Faith", "Trade", "Arms", "Law", "Art"];

const RULES: &str = "
pile hand[Side] of Cards seen by owner
pile discards of Cards
pile removed of Cards
pile aside[Batch] of Cards

phase Dawn { }
phase Noon { begins when turn >= 4 }
phase Dusk { begins when turn >= 8 }
phase Night { begins when turn >= 14 }

setup {
  for batch in Batch where batch is not Early {
    move (those c in Cards where c.batch is batch) to aside[batch]
  }
}

action play_card(side: Side) {
  ask side {
    Event(c from hand[side]) if c.cost <= gold[side] and c.playable(side) {
      gold[side] -= c.cost
      if c.once { move c to removed } else { move c to discards }
      resolve c.event(side)
    }
    Sell(c from hand[side]) { move c to discards; gold[side] += 2 }
  }
}

sequence {
  step Deal {
    if phase is Noon { move aside[Middle] to Cards }
    if phase is Dusk { move aside[Late] to Cards }
    if phase is Night { move aside[Last] to Cards }
    for side in sides {
      repeat while count(hand[side]) < 5 { move draw Cards to hand[side] }
    }
  }
  repeat 3 times {
    step Round { for side in sides { play_card(side) } }
  }
  if turn is 12 { end game }
}
";

/// The game from [`large_game`].
pub struct LargeGame {
    /// The ruleset.
    pub text: String,
    /// Each card's name, and whether it can be played.
    pub cards: Vec<(String, bool)>,
}

/// The game for a seed.
pub fn large_game(seed: u64) -> LargeGame {
    let mut luck = Luck::new(seed);
    let mut text = format!(
        "format 1\ngame \"Five Hundred\"\nsides North, South\nscore 0..99 capped\n\n\
         kind Track {{ {} }}\nkind Batch {{ Early, Middle, Late, Last, Vault }}\n\
         state gold[Side]: 0..12 capped = 3\nstate level[Track]: 0..6 capped = 0\n\
         state cursed: Flag = no\n\ndeck Cards {{\n  | name | batch: Batch | once: Flag | \
         cost: 0..20 | playable(side: Side): Flag | event(side: Side)\n",
        TRACKS.join(", ")
    );
    let mut cards = Vec::new();
    for set in 1..=SETS {
        for (role, alive, cells) in roles(set, &mut luck) {
            text += &format!("  | {role}{set} | {cells}\n");
            cards.push((format!("{role}{set}"), alive));
        }
    }
    LargeGame { text: text + "  reshuffle discards when empty\n}\n" + RULES, cards }
}

/// The cards of one set: each one's role, whether it is alive, and its cells.
fn roles(set: usize, luck: &mut Luck) -> Vec<(&'static str, bool, String)> {
    let own = TRACKS[set % TRACKS.len()];
    let (any, need, price) = (luck.pick(&TRACKS), luck.between(1, 4), luck.between(4, 10));
    let mut card = |role, alive, batch, cost: usize, playable: &str, event: &str| {
        let gain = match luck.between(0, 2) {
            0 => format!("side.score += {}", luck.between(1, 3)),
            1 => format!("gold[side] += roll d{}", luck.between(2, 4)),
            _ => format!("gold[other(side)] -= {}", luck.between(1, 2)),
        };
        let event = if event.is_empty() { &gain } else { event };
        let once = if matches!(role, "Charter" | "Heir" | "Quest") { "yes" } else { "no" };
        (role, alive, format!("{batch} | {once} | {cost} | {playable} | {event}"))
    };
    let fetch =
        |role| format!("if {role}{set} in aside[Vault] {{ move {role}{set} to hand[side] }}");
    let played = |role| format!("{role}{set} in removed");
    // One dead role in each set takes turns among three causes.
    let (last_batch, last_test, last_event) = match set % 3 {
        // Only these cards set `cursed`.
        0 => ("Early", "cursed".to_owned(), "cursed = yes"),
        // It joins the deck at dusk, and no phase comes back.
        1 => ("Late", "phase is Dawn".to_owned(), ""),
        // A Fair is never removed.
        _ => ("Early", played("Fair"), ""),
    };
    // These take turns at costing more than a side can hold, and needing more than a track has.
    let (folly_cost, folly_test) = if set.is_multiple_of(2) {
        (13, "yes".to_owned())
    } else {
        (0, format!("level[{any}] > 6"))
    };
    vec![
        card("Patron", true, "Early", 0, "yes", &format!("level[{own}] += 1")),
        card("School", true, "Early", 2, "yes", &format!("level[{own}] += 2")),
        card("Riot", true, "Early", 0, "yes", &format!("level[{any}] -= 1")),
        card("Fair", true, "Early", 0, "yes", ""),
        card("Toll", true, "Early", 1, "yes", ""),
        card("Charter", true, "Early", 1, "yes", ""),
        card("Palace", true, "Early", price, "yes", ""),
        card("Guild", true, "Early", 1, &format!("level[{any}] >= {need}"), ""),
        card("Theft", true, "Early", 0, "gold[other(side)] >= 6", ""),
        card("Omen", true, "Early", 0, "phase is Dawn", ""),
        card("Quest", true, "Early", 1, "yes", &fetch("Relic")),
        card("Relic", true, "Vault", 2, "yes", ""),
        card("Envoy", true, "Middle", 0, "yes", ""),
        card("Fleet", true, "Middle", 3, "side is South", ""),
        card("Heir", true, "Middle", 2, &played("Charter"), ""),
        card("Synod", true, "Middle", 1, &format!("level[{own}] >= {need}"), ""),
        card("Feud", true, "Middle", 0, "phase is Dusk", ""),
        card("Siege", true, "Late", price, "yes", ""),
        card("Truce", true, "Late", 0, "gold[side] <= 2", ""),
        card("Crown", true, "Late", 2, &played("Heir"), ""),
        card("Folly", false, "Early", folly_cost, &folly_test, ""),
        // Night would begin two turns after the game has ended.
        card("Comet", false, "Last", 0, "yes", ""),
        // Nothing else takes these two from the vault.
        card("Lock", false, "Vault", 0, "yes", &fetch("Key")),
        card("Key", false, "Vault", 0, "yes", &fetch("Lock")),
        card("Ghost", false, last_batch, 0, &last_test, last_event),
    ]
}
