//! Who can tell two games apart, case by case, on both back ends.

use playsheet_runtime::{Explicit, Game, Node, Seeded, Turn};

use super::transcript::Transcript;

/// Plays the outcomes and actions that a script names. Of each `this|that`, it takes `which`.
fn play<G: Game>(start: &G, script: &str, which: usize) -> (G, Transcript) {
    let mut log = Transcript::default();
    let mut at = Explicit::new(start.clone(), &mut log);
    for word in script.split_whitespace().map(|it| it.split('|').nth(which).unwrap_or(it)) {
        let outcome = at.outcomes().into_iter().find(|one| one.outcome.to_string() == word);
        let action = at.game().legal_actions().find(|action| action.to_string() == word);
        match (outcome, action) {
            (Some(one), _) => at.supply(one.outcome, &mut log).unwrap(),
            (_, Some(action)) => at.apply(action, &mut log).unwrap(),
            _ => panic!("`{word}` of `{script}` is not possible after:\n{log}"),
        }
    }
    assert_ne!(at.node(), Node::Chance, "`{script}` stops short");
    (at.game().clone(), log)
}

/// Each case is a script, and the sides that can tell which of its two games they are in. Unless it
/// is marked `held`, a new deal for any other side leaves no trace of the difference.
fn assert_told_apart<G: Game>(start: &G, cases: &[(String, &str)]) {
    for (script, expected) in cases {
        let twins = [0, 1].map(|which| play(start, script, which));
        let [(_, one), (_, other)] = &twins;
        for side in start.sides() {
            let name = start.side_name(side);
            let [first, second] = twins.each_ref().map(|(game, log)| {
                let deciding = game.turn() == Some(Turn::Decide(side));
                let actions: Vec<_> = game.legal_actions().filter(|_| deciding).collect();
                (game.view(side), log.heard_by(side), actions)
            });
            let can_tell = expected.contains(name);
            assert_eq!(first != second, can_tell, "{name}, `{script}`:\n{one}\nor:\n{other}");

            let [first, second] = twins.clone().map(|(mut game, _)| {
                game.resample(side, &mut Seeded::new(1));
                game
            });
            let is_kept = can_tell || expected.contains("held");
            assert!(is_kept || first == second, "{name} finds out `{script}` by resampling");
        }
    }
}

macro_rules! told_apart {
    ($module:ident, $($script:literal => $sides:literal,)*) => {
        let cases = [$((format!($script), $sides)),*];
        assert_told_apart(&super::$module::MACHINE.game(&[]), &cases);
        assert_told_apart(&crate::$module::Game::default(), &cases);
    };
}

#[cfg(engine = "rules_classics_kuhn_poker")]
#[test]
fn a_card_in_kuhn_poker_is_secret_until_the_showdown() {
    told_apart! {
        rules_classics_kuhn_poker,
        "K J|Q" => "Second",
        "J|Q K" => "First",
        "K J|Q Check Bet" => "Second",
        "K J|Q Bet Fold" => "Second",
        "K J|Q Check Bet Fold" => "Second",
        "K J|Q Bet Call" => "First Second",
        "K J|Q Check Check" => "First Second",
    }
}

#[cfg(engine = "rules_classics_goofspiel")]
#[test]
fn a_bid_in_goofspiel_is_secret_until_both_have_bid() {
    told_apart! {
        rules_classics_goofspiel,
        "9|4" => "First Second",
        "9 Bid(3)|Bid(12)" => "First",
        "9 Bid(3)|Bid(12) Bid(2) 4" => "First Second",
        "9 Bid(3) Bid(2) 4 Bid(1)|Bid(13)" => "First",
    }
}

#[cfg(engine = "games_secrets")]
#[test]
fn each_kind_of_secret_is_known_to_just_those_who_see_it() {
    // The vault, then each side's code and two cards.
    const CY: &str = "4 Bribe Unmask";
    const DEAL: &str = "3  1 Bribe Spy  2 Rumour Theft  4 Bribe Unmask";
    const BIDS: &str = "Bid(1) Bid(1) Bid(1)";
    told_apart! {
        games_secrets,
        "3|5  1 Bribe Spy  2 Rumour Theft  {CY}" => "",
        "3  1|6 Bribe Spy  2 Rumour Theft  {CY}" => "Ann",
        "3  1 Bribe Spy  2 Rumour|Confess Theft  {CY}" => "Bob",
        "{DEAL} Bid(1)|Bid(2) Bid(1)" => "Ann",
        "{DEAL} Bid(1)|Bid(2) Bid(1) Bid(1)" => "Ann Bob Cy",
        "{DEAL} {BIDS} Bury(Bribe)|Bury(Spy) Rumour" => "Ann",
        "{DEAL} {BIDS} Pledge(Bribe)|Pledge(Spy) Rumour" => "Ann Bob",
        "{DEAL} {BIDS} Sink(Bribe)|Sink(Spy) Rumour" => "Ann",
        "{DEAL} {BIDS} Stack(Bribe)|Stack(Spy) Keep" => "Ann",
        "{DEAL} {BIDS} Play(Bribe)|Play(Spy) Rumour" => "Ann Bob Cy",
        "{DEAL} {BIDS} Recode 2|5 Rumour" => "Ann",
        "{DEAL} {BIDS} Guess(1) Rumour|Confess" => "held",
        "{DEAL} {BIDS} Guess(1) Rumour|Confess Keep" => "Ann",
        "{DEAL} {BIDS} Guess(1) Rumour|Confess Leave" => "Ann Bob Cy",
        "3|5  1 Bribe Spy  2 Rumour Theft  {CY} {BIDS} Guess(1) Rumour" => "",
        "3|5  1 Bribe Spy  2 Rumour Theft  {CY} {BIDS} Guess(3) Rumour" => "Ann Bob Cy",
        "3  1 Bribe Spy  2 Rumour|Confess Theft  {CY} {BIDS} Play(Spy) Bribe" => "Ann Bob",
        "{DEAL} {BIDS} Guess(1) Rumour Keep Play(Theft) Bribe|Unmask Rumour" => "Bob Cy",
    }
}
