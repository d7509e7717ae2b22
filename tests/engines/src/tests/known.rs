//! Who can tell two games apart, case by case, on both back ends.

use playsheet_runtime::{Explicit, Game, Node};

use super::transcript::Transcript;

/// Plays the outcomes and actions that a script names, and gives all that each side then knows.
fn knowledge<G: Game>(
    start: &G,
    script: &str,
) -> Vec<(G::View, Vec<String>, Option<Vec<G::Action>>)> {
    let mut log = Transcript::default();
    let mut at = Explicit::new(start.clone(), &mut log);
    for word in script.split_whitespace() {
        let outcome = at.outcomes().into_iter().find(|one| one.outcome.to_string() == word);
        let action = at.game().legal_actions().find(|action| action.to_string() == word);
        match (outcome, action) {
            (Some(one), _) => at.supply(one.outcome, &mut log).unwrap(),
            (_, Some(action)) => at.apply(action, &mut log).unwrap(),
            _ => panic!("`{word}` of `{script}` is not possible after:\n{log}"),
        }
    }
    let game = at.game();
    let actions = |side| (at.node() == Node::Decide(side)).then(|| game.legal_actions().collect());
    game.sides().iter().map(|side| (game.view(side), log.heard_by(side), actions(side))).collect()
}

/// Each case is a script with one or more `this|that` in it, and the sides that can tell which.
fn assert_told_apart<G: Game>(start: &G, cases: &[(String, &str)]) {
    for (script, expected) in cases {
        let [one, other] = [0, 1].map(|which| {
            let words = script.split_whitespace().map(|it| it.split('|').nth(which).unwrap_or(it));
            knowledge(start, &words.collect::<Vec<_>>().join(" "))
        });
        let sides = start.sides().iter().zip(one.iter().zip(&other));
        let telling = sides.filter(|(_, (one, other))| one != other);
        let names: Vec<_> = telling.map(|(side, _)| start.side_name(side)).collect();
        let heard: Vec<_> = one.iter().chain(&other).map(|(_, heard, _)| heard).collect();
        assert_eq!(names.join(" "), *expected, "after `{script}`, having heard {heard:#?}");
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
        "9 Bid(3)|Bid(12) Bid(2)" => "First Second",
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
        "{DEAL} {BIDS} Guess(1) Rumour|Confess" => "",
        "{DEAL} {BIDS} Guess(1) Rumour|Confess Keep" => "Ann",
        "{DEAL} {BIDS} Guess(1) Rumour|Confess Leave" => "Ann Bob Cy",
        "3|5  1 Bribe Spy  2 Rumour Theft  {CY} {BIDS} Guess(1) Rumour" => "",
        "3|5  1 Bribe Spy  2 Rumour Theft  {CY} {BIDS} Guess(3) Rumour" => "Ann Bob Cy",
        "3  1 Bribe Spy  2 Rumour|Confess Theft  {CY} {BIDS} Play(Spy) Bribe" => "Ann Bob",
        "{DEAL} {BIDS} Guess(1) Rumour Keep Play(Theft) Bribe|Unmask Rumour" => "Bob Cy",
    }
}
