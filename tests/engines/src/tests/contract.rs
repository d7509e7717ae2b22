//! What an engine promises by itself, without the interpreter to compare it with.

use std::hint::black_box;

use playsheet_runtime::{Game, Log, Seeded, Turn};

use super::BUDGET;
use super::player::Transcript;

const GAMES: u64 = 10;

/// Plays a game at random, shows `visit` each position on the way, and gives the last.
fn walk<G: Game>(
    mut game: G,
    seed: u64,
    log: &mut impl Log<G::Event>,
    mut visit: impl FnMut(&G),
) -> G {
    let (mut dice, mut budget) = (Seeded::new(seed), BUDGET);
    loop {
        visit(&game);
        match game.turn() {
            None => _ = game.step(&mut budget, &mut dice, log),
            Some(Turn::Decide(_)) => game.apply(game.random_action(&mut dice).unwrap()).unwrap(),
            Some(Turn::Over(_)) => return game,
        }
    }
}

/// Events are compiled away when nobody listens, which must take no effect away with them.
pub(super) fn ignores_its_log<G: Game + Copy>(start: G) {
    for seed in 0..GAMES {
        let silent = walk(start, seed, &mut (), |_| {});
        let logged = walk(start, seed, &mut Transcript(&mut String::new()), |_| {});
        assert!(silent == logged, "seed {seed}, without a log:\n{silent}\nwith one:\n{logged}");
    }
}

pub(super) fn never_allocates<G: Game + Copy>(start: G) {
    let allocations = |work: &dyn Fn()| allocation_counter::measure(work).count_total;
    assert_eq!(allocations(&|| drop(black_box(Box::new(1)))), 1, "the counter must count");

    let look = |game: &G| {
        game.legal_actions().for_each(|action| drop(black_box(action)));
        game.sides().iter().for_each(|side| drop(black_box(game.view(side))));
    };
    assert_eq!(
        allocations(&|| (0..GAMES).for_each(|seed| _ = walk(start, seed, &mut (), look))),
        0
    );
}

#[cfg(feature = "serde")]
pub(super) fn survives_serde<G>(start: G)
where
    G: Game + Copy + serde::Serialize + serde::de::DeserializeOwned,
{
    for seed in 0..3 {
        walk(start, seed, &mut (), |game| {
            let saved = serde_json::to_string(game).unwrap();
            let loaded: G =
                serde_json::from_str(&saved).unwrap_or_else(|why| panic!("{why}: {saved}"));
            assert!(loaded == *game, "seed {seed}, saved:\n{game}\nloaded:\n{loaded}");
        });
    }
}
