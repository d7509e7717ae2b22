//! Random play, and the positions that it passes.

use playsheet_runtime::{Budget, Game, Log, Seeded, Turn};

use super::BUDGET;
use super::transcript::Transcript;

/// A game at a pause.
pub(super) struct Position<G> {
    pub(super) game: G,
    /// Empty of events, and ready for those that follow.
    pub(super) log: Transcript,
}

/// Makes the decision that is waiting, or else plays to the next pause. Says if the game was on.
pub(super) fn play<G: Game>(
    game: &mut G,
    budget: &mut Budget,
    dice: &mut Seeded,
    log: &mut impl Log<G::Event>,
) -> bool {
    match game.turn() {
        None => _ = game.step(budget, dice, log),
        Some(Turn::Decide(_)) => {
            let action = game.random_action(dice).expect("a decision has a legal action");
            game.apply(action).expect("a listed action is legal");
        }
        Some(Turn::Over(_)) => return false,
    }
    true
}

/// Plays a game at random, shows `visit` each position on the way, and gives the last.
pub(super) fn walk<G: Game>(
    mut game: G,
    seed: u64,
    log: &mut impl Log<G::Event>,
    mut visit: impl FnMut(&G),
) -> G {
    let (mut dice, mut budget) = (Seeded::new(seed), BUDGET);
    loop {
        visit(&game);
        if !play(&mut game, &mut budget, &mut dice, log) {
            return game;
        }
    }
}

/// So many positions, picked at random from at least five games.
pub(super) fn positions<G: Game>(start: &G, count: usize) -> Vec<Position<G>> {
    let mut all = Vec::new();
    let (mut dice, mut games) = (Seeded::new(4), 0);
    while games < 5 || all.len() < count {
        let (mut game, mut budget, mut log) = (start.clone(), BUDGET, Transcript::default());
        loop {
            log.forget();
            all.push(Position { game: game.clone(), log: log.clone() });
            if !play(&mut game, &mut budget, &mut dice, &mut log) {
                break;
            }
        }
        games += 1;
    }
    (0..count).map(|_| all.swap_remove(dice.below(all.len() as u32) as usize)).collect()
}

/// Any of some items.
pub(super) fn any<'a, T>(items: &'a [T], dice: &mut Seeded) -> Option<&'a T> {
    items.get(dice.below(items.len() as u32) as usize)
}
