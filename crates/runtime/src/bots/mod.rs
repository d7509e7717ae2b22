//! Players for any game.
//!
//! Each has a seeded stream of its own, so it neither uses up nor foresees the game's dice, and a
//! seed gives the same choices on every engine and platform.

mod mcts;
mod reward;

pub use mcts::MctsBot;

use crate::{Game, Seeded};

/// Makes decisions in games of type `G`.
pub trait Bot<G: Game> {
    /// A legal action for the side that must decide, or `None` if nobody must.
    fn choose(&mut self, game: &G) -> Option<G::Action>;
}

/// Chooses any legal action, each as often as the others.
#[derive(Clone, Debug)]
pub struct RandomBot(Seeded);

impl RandomBot {
    /// A bot whose choices follow from a seed.
    pub fn new(seed: u64) -> Self {
        Self(Seeded::new(seed))
    }
}

impl<G: Game> Bot<G> for RandomBot {
    fn choose(&mut self, game: &G) -> Option<G::Action> {
        game.random_action(&mut self.0)
    }
}
