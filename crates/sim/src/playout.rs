//! One game, with every choice made at random.

use playsheet_runtime::{Budget, Game, Log, Playout, Seeded};

/// The seed of one game of a run. It depends on no other game, so a run can be split up, and any
/// game of it played again alone.
pub fn game_seed(run_seed: u64, number: u64) -> u64 {
    // Scrambled first, so that runs with neighbouring seeds share no games.
    Seeded::new(run_seed).next_u64().wrapping_add(number)
}

/// Plays a game to its end, or until the budget for a whole game is spent. Dice and choices come
/// from one stream.
pub fn play_at_random<G: Game>(
    game: &mut G,
    seed: u64,
    log: &mut impl Log<G::Event>,
) -> Playout<G::Side, G::Fault> {
    game.play_out(&mut Budget::default(), &mut Seeded::new(seed), log)
}
