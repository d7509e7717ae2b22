//! Where a session's dice come from.

use playsheet_runtime::{Chance, Seeded};

/// Where a game's luck comes from.
#[derive(Clone, Copy)]
pub enum Seed {
    /// The same number and the same choices give the same game.
    Given(u64),
    /// Each call gives 64 bits that nobody can foretell. A seeded stream will not do between
    /// people, since a player could work it out from the rolls so far, and with it every hand.
    Secure(fn() -> u64),
}

impl From<u64> for Seed {
    fn from(seed: u64) -> Self {
        Self::Given(seed)
    }
}

impl Seed {
    /// The seed of another stream, which for a secure source is just more of it.
    #[must_use]
    pub fn map(self, change: impl FnOnce(u64) -> u64) -> Self {
        match self {
            Self::Given(seed) => Self::Given(change(seed)),
            Self::Secure(_) => self,
        }
    }
}

/// The numbers that a [`Seed`] gives.
#[derive(Clone)]
#[expect(missing_docs, reason = "they are those of `Seed`")]
pub enum Dice {
    Seeded(Seeded),
    Secure(fn() -> u64),
}

impl Dice {
    /// The stream of a seed.
    pub fn new(seed: Seed) -> Self {
        match seed {
            Seed::Given(seed) => Self::Seeded(Seeded::new(seed)),
            Seed::Secure(source) => Self::Secure(source),
        }
    }

    /// A seed for another game.
    pub fn next_seed(&mut self) -> Seed {
        match self {
            Self::Seeded(stream) => Seed::Given(stream.next_u64()),
            Self::Secure(source) => Seed::Secure(*source),
        }
    }

    pub(crate) fn next_u64(&mut self) -> u64 {
        match self {
            Self::Seeded(stream) => stream.next_u64(),
            Self::Secure(source) => source(),
        }
    }
}

impl<O> Chance<O> for Dice {
    fn pick(&mut self, tickets: u32, _: impl Fn(u32) -> O) -> u32 {
        match self {
            Self::Seeded(stream) => stream.below(tickets),
            // A stream that is used once shows nothing of the next.
            Self::Secure(source) => Seeded::new(source()).below(tickets),
        }
    }
}
