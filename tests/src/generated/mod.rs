//! Rulesets that are written by a program. A seed always gives the same text, which has no errors.

mod large;
mod phrases;
mod random;
mod small;

use playsheet_runtime::Seeded;

pub use large::{LargeGame, large_game};
pub use random::random_game;
pub use small::{PROSE, SmallGame, small_game};

/// A card's name, and the phase whose own table has its row, if one does.
pub type Entry = (Option<String>, String);

/// The source of a generator's choices.
struct Luck(Seeded);

impl Luck {
    fn new(seed: u64) -> Self {
        Luck(Seeded::new(seed))
    }

    /// Both ends are included.
    fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.0.below((high - low + 1) as u32) as usize
    }

    fn percent(&mut self, chance: usize) -> bool {
        self.between(1, 100) <= chance
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.between(0, items.len() - 1)].clone()
    }
}
