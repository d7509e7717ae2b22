//! Times random playouts of any game on one thread, through its public API.
//!
//! `cargo xtask bench playouts` compiles this with each generated crate, and with the interpreter.

use std::hint::black_box;
use std::time::Instant;

use playsheet_runtime::{Budget, Game, Seeded, Turn};

/// Plays for some seconds, and prints games and decisions per second, and the size of a game. The
/// manner is `whole`, for `play_out`, or `stepwise`, for a call of `apply` at each decision.
pub(crate) fn time<G: Game>(start: &G, manner: &str, seconds: &str) {
    let seconds = seconds.parse().expect("the time is a number");
    let (games, decisions) = match manner {
        "whole" => rates(seconds, |dice| {
            let playout = start.clone().play_out(&mut Budget::default(), dice, &mut ());
            black_box(playout.outcome);
            playout.decisions
        }),
        _ => rates(seconds, |dice| stepwise(start.clone(), dice)),
    };
    println!("{games} {decisions} {}", size_of::<G>());
}

fn stepwise<G: Game>(mut game: G, dice: &mut Seeded) -> u64 {
    let mut decisions = 0;
    while let Turn::Decide(_) = game.advance(dice, &mut ()) {
        let action = game.random_action(dice).expect("a decision has a legal action");
        game.apply(action).expect("a listed action is legal");
        decisions += 1;
    }
    black_box(game.turn());
    decisions
}

/// Each game has a seed of its own, as it has in `simulate`.
fn rates(seconds: f64, play: impl Fn(&mut Seeded) -> u64) -> (f64, f64) {
    let (clock, mut games, mut decisions) = (Instant::now(), 0, 0);
    while clock.elapsed().as_secs_f64() < seconds {
        let batch = games..games + 1 + games / 8;
        games = batch.end;
        decisions += batch.map(|seed| play(&mut Seeded::new(seed))).sum::<u64>();
    }
    let spent = clock.elapsed().as_secs_f64();
    (games as f64 / spent, decisions as f64 / spent)
}
