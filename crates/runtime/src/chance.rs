//! Where dice and draws come from.

use core::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// Settles everything that no side decides. `O` is the game's [`Drawn`](crate::Game::Drawn).
///
/// A source that only needs randomness ignores `outcome`, which then costs nothing. One that
/// records, replays or reads real dice calls it to learn what each ticket stands for.
pub trait Chance<O> {
    /// Picks one of `0..tickets`, which are equally likely. There is at least one, and several
    /// may have the same outcome. An answer that is too high counts as the last ticket.
    fn pick(&mut self, tickets: u32, outcome: impl Fn(u32) -> O) -> u32;

    /// Answers a question that the rules leave to the people at a real table. An answer outside
    /// `answers` counts as the nearest inside.
    #[inline]
    fn umpire(
        &mut self,
        question: &str,
        answers: RangeInclusive<i64>,
        default: i64,
        outcome: impl Fn(i64) -> O,
    ) -> i64 {
        let _ = (question, answers, outcome);
        default
    }
}

/// Pseudo-random chance. A seed gives the same numbers on every platform and in every release.
///
/// It is not cryptographic: a player who sees enough rolls could work out the rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seeded(Xoshiro256PlusPlus);

impl Seeded {
    /// The stream for a seed.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// The next 64 bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`, each exactly as likely as the others; or 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        // Lemire's method. `rand` has its own, but does not promise to keep its results.
        let bound = u64::from(bound);
        loop {
            let product = u128::from(self.next_u64()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as u32;
            }
        }
    }
}

impl<O> Chance<O> for Seeded {
    #[inline]
    fn pick(&mut self, tickets: u32, _: impl Fn(u32) -> O) -> u32 {
        self.below(tickets)
    }
}
