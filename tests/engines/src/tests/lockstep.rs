//! The interpreter and an engine play the same seeded games side by side. After every step and
//! every decision they must agree on the events, the actor, the legal actions, the state, each
//! side's view, the budget and the dice. Every third game is also resampled as it goes.

use std::num::NonZero;
use std::{env, iter, thread};

use playsheet_interp::Machine;

use super::player::{Player, seat};

/// Starts an engine's game from a seed.
type Engine<'a> = &'a (dyn Fn(u64) -> Box<dyn Player> + Sync);

pub(super) fn run(path: &str, machine: &Machine, engine: Engine) {
    let games = match env::var("PLAYSHEET_GAMES") {
        Ok(games) => games.parse().expect("PLAYSHEET_GAMES is a whole number"),
        Err(_) if path == "rules/poltava.rules" => 1000,
        Err(_) => 30,
    };
    let threads = thread::available_parallelism().map_or(1, NonZero::get);
    thread::scope(|scope| {
        for first in 0..threads as u64 {
            scope.spawn(move || {
                for seed in (first..games).step_by(threads) {
                    let players = [seat(machine.game(&[]), seed), engine(seed)];
                    if let Err(difference) = compare(players, seed % 3 == 2) {
                        panic!("{path}, seed {seed}, {difference}");
                    }
                }
            });
        }
    });
}

/// Plays a game on the interpreter and the engine, in that order, as far as they agree.
fn compare(mut players: [Box<dyn Player + '_>; 2], resamples: bool) -> Result<(), String> {
    let mut texts = [String::new(), String::new()];
    let mut moves = 0;
    loop {
        for (player, text) in iter::zip(&mut players, &mut texts) {
            text.clear();
            if moves > 0 {
                player.play(text);
            }
            if resamples {
                // A prime, so that no side is always resampled at the same point of a turn.
                player.resample(moves % 7);
            }
            player.describe(text).unwrap();
        }
        if texts[0] != texts[1] {
            return Err(format!("move {moves}:\n{}", first_difference(&texts)));
        }
        if players[0].is_over() {
            return Ok(());
        }
        moves += 1;
    }
}

fn first_difference([interpreted, generated]: &[String; 2]) -> String {
    const SHOWN: usize = 8;
    let pairs = iter::zip(interpreted.lines(), generated.lines());
    let same = pairs.take_while(|(one, other)| one == other).count();
    let part = |who: &str, text: &str, from: usize, count: usize| -> String {
        text.lines().skip(from).take(count).map(|line| format!("{who:>11} | {line}\n")).collect()
    };
    let from = same.saturating_sub(SHOWN);
    part("both", interpreted, from, same - from)
        + &part("interpreter", interpreted, same, SHOWN)
        + &part("engine", generated, same, SHOWN)
}
