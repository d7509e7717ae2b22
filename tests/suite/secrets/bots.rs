//! A bot knows what its side has learnt, and no more.

use playsheet_runtime::{Element, Game as _, Outcome};
use playsheet_sim::{BotKind, play_with_bots};

use crate::machine;

const GAMES: u64 = 120;

/// How many games a side wins by search, against random play.
fn wins(ruleset: &str, side: usize) -> u64 {
    let machine = machine(&format!("tests/secrets/{ruleset}.rules"));
    let mut bots = [BotKind::Random; 2];
    bots[side] = BotKind::Mcts(120);
    let is_won = |seed: &u64| {
        let mut game = machine.game(&[]);
        let outcome = play_with_bots(&mut game, *seed, &bots, &mut ()).outcome;
        assert!(matches!(outcome, Outcome::Won(_)), "{ruleset}, {seed}: {outcome:?}");
        game.sides().iter().any(|it| it.index() == side && outcome == Outcome::Won(it))
    };
    (0..GAMES).filter(is_won).count() as u64
}

/// Each is a guess of one in four: 30 of 120, with a standard deviation of 4.7.
#[test]
fn a_secret_is_hidden_wherever_it_lives() {
    let places = "face_down_card secret_argument held_aside delay kept_in_a_let unseen_pick \
        old_value secret_branch secret_loop asked_in_each_branch asked_in_else_if \
        asked_in_nested_tests asked_after_each_test asked_before_a_stop asked_in_one_round";
    for ruleset in places.split(' ') {
        let won = wins(ruleset, 1);
        assert!((14..=46).contains(&won), "the Hound wins {won} of {GAMES} in {ruleset}");
    }
}

/// In each, what Ann has seen is enough to win for certain.
#[test]
fn a_side_keeps_what_it_has_learnt() {
    for ruleset in ["known_decks", "built_decks", "peek", "known_top", "pile_on_top"] {
        assert_eq!(wins(ruleset, 0), GAMES, "{ruleset}");
    }
}
