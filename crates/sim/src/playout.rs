//! One game, with every choice made at random.

use playsheet_runtime::{Budget, Game, Log, Outcome, Seeded, Turn};

/// How one game went.
pub struct Playout<G: Game> {
    /// How it ended.
    pub outcome: Outcome<G::Side, G::Fault>,
    /// The choices made, by all sides.
    pub decisions: u64,
    /// The steps of the turn sequence that were played to their end.
    pub steps: u64,
}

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
) -> Playout<G> {
    let (mut dice, mut budget) = (Seeded::new(seed), Budget::default());
    let (mut decisions, mut steps) = (0, 0);
    loop {
        match game.step(&mut budget, &mut dice, log) {
            None => steps += 1,
            Some(Turn::Decide(_)) => {
                let action = game.random_action(&mut dice).expect("a decision has a legal action");
                game.apply(action).expect("a listed action is legal");
                decisions += 1;
            }
            Some(Turn::Over(outcome)) => return Playout { outcome, decisions, steps },
        }
    }
}
