//! The searching bot plays well, ends on any rules, and knows only what its side can see.

use std::collections::HashMap;

use playsheet::internal::with_deep_stack;
use playsheet_check::Purpose;
use playsheet_interp::Machine;
use playsheet_runtime::{Bot, Game, MctsBot, RandomBot, Seeded, Turn};
use playsheet_sim::{BotKind, Plan, simulate};
use playsheet_tests::{compile, is_within_error};

use crate::machine;

fn written(rules: &str) -> Machine {
    with_deep_stack(|| compile(&format!("format 1\ngame \"Test\"\n{rules}"), Purpose::Play))
}

/// The games that one searching side wins against random play.
fn wins(machine: &Machine, side: usize, iterations: u32, games: u64) -> u64 {
    let mut bots = vec![BotKind::Random; side];
    bots.push(BotKind::Mcts(iterations));
    simulate(&machine.game(&[]), &Plan { bots, ..Plan::random(1, 0..games) }).sides[side].wins
}

fn first_choice(machine: &Machine, mut bot: MctsBot) -> String {
    let mut game = machine.game(&[]);
    game.advance(&mut Seeded::new(0), &mut ());
    bot.choose(&game).unwrap().to_string()
}

#[test]
fn it_wins_connect_four_as_either_side() {
    let machine = machine("rules/classics/connect_four.rules");
    assert_eq!([0, 1].map(|side| wins(&machine, side, 1000, 4)), [4, 4]);
}

#[test]
fn games_that_differ_only_in_secrets_get_the_same_choice() {
    for path in ["kuhn_poker", "leduc_poker", "goofspiel", "whist"] {
        let machine = machine(&format!("rules/classics/{path}.rules"));
        let mut twins = 0;
        for seed in 0..8 {
            let (mut game, mut dice) = (machine.game(&[]), Seeded::new(seed));
            let mut player = RandomBot::new(seed);
            for _ in 0..4 {
                let Turn::Decide(side) = game.advance(&mut dice, &mut ()) else { break };
                let mut twin = game.clone();
                twin.resample(side, &mut dice);
                twins += u32::from(twin != game);
                let choice = |game| MctsBot::new(seed, 12).choose(game);
                assert_eq!(choice(&game), choice(&twin), "{path}:\n{game}\n{twin}");
                game.apply(player.choose(&game).unwrap()).unwrap();
            }
        }
        assert!(twins > 0, "{path} had no secret to differ in");
    }
}

/// Here the games come from real deals, so the test does not lean on resampling.
#[test]
fn the_other_hand_makes_no_difference() {
    let machine = machine("rules/classics/kuhn_poker.rules");
    let mut by_view = HashMap::new();
    for seed in 0..40 {
        let mut game = machine.game(&[]);
        let Turn::Decide(side) = game.advance(&mut Seeded::new(seed), &mut ()) else { panic!() };
        let choices: Vec<_> = (0..10).map(|bot| MctsBot::new(bot, 9).choose(&game)).collect();
        assert_eq!(*by_view.entry(game.view(side).to_string()).or_insert(choices.clone()), choices);
    }
    assert_eq!(by_view.len(), 3);
}

#[test]
fn it_cannot_call_a_die_that_is_yet_to_be_thrown() {
    let machine = written(
        "sides Caller, Bank
         sequence once { step Toss {
           ask Caller { Call(face from 1..6) { if roll d6 is face { Caller wins } } }
           Bank wins
         } }",
    );
    assert!(is_within_error(wins(&machine, 0, 30, 300), 300, &(1.0 / 6.0)));
}

#[test]
fn it_does_well_among_hundreds_of_actions_as_the_third_side() {
    let machine = written(
        "sides Red, Green, Blue
         sequence once { step Bid {
           ask Blue { Offer(amount from 1..900) { if amount > 850 and roll d6 > 1 { Blue wins } } }
           if roll d6 > 3 { Blue wins }
           Red wins
         } }",
    );
    for seed in 0..3 {
        let choice = first_choice(&machine, MctsBot::new(seed, 1000));
        let amount: u32 = choice.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap();
        assert!(amount > 850, "{choice}");
    }
}

#[test]
fn it_plays_to_win_unless_told_to_play_for_the_score() {
    let machine = written(
        "sides Golfer, Course
         score 0..9
         sequence once { step Hole {
           ask Golfer {
             Putt { Golfer.score = 1; Golfer wins }
             Slice { Golfer.score = 9; Course wins }
           }
         } }",
    );
    assert_eq!(first_choice(&machine, MctsBot::new(1, 50)), "Putt");
    assert_eq!(first_choice(&machine, MctsBot::new(1, 50).for_score()), "Slice");
}

#[test]
fn in_an_endless_game_it_plays_for_the_score() {
    let machine = written(
        "sides Saver
         score 0..1
         state is_first: Flag = yes
         sequence { step Day {
           ask Saver {
             Spend { }
             Save { if is_first { Saver.score = 1 } }
             Sleep { }
           }
           is_first = no
         } }",
    );
    assert_eq!(first_choice(&machine, MctsBot::new(1, 50)), "Save");
}
