//! Every way that an engine draws on [`Chance`]. Each holds the answer within its bounds, so that
//! no source can put a game in a state that it could not reach.

use super::{Keep, Reading, Universe};
use crate::{Chance, List, Rolled, Set};

/// One of `0..tickets`, of which there is at least one.
#[inline]
pub fn pick<O>(chance: &mut impl Chance<O>, tickets: usize, drawn: impl Fn(usize) -> O) -> usize {
    let last = tickets - 1;
    last.min(chance.pick(tickets as u32, |ticket| drawn(last.min(ticket as usize))) as usize)
}

/// One value of a set, with one ticket for each copy, in rising order.
///
/// # Panics
/// If the set is empty.
#[inline]
pub fn pick_from<U: Universe, O>(
    chance: &mut impl Chance<O>,
    set: Set<U>,
    drawn: impl Fn(U::Item) -> O,
) -> U::Item {
    let item = |ticket| set.nth(ticket).expect("the rules never pick from an empty set");
    item(pick(chance, set.len(), |ticket| drawn(item(ticket))))
}

/// One of `min..=max`. A chance event has at most `u32::MAX` tickets, so a wider range is cut short.
#[inline]
pub fn uniform<O>(
    chance: &mut impl Chance<O>,
    min: i64,
    max: i64,
    drawn: impl Fn(i64) -> O,
) -> i64 {
    let tickets = max.abs_diff(min).min(u64::from(u32::MAX - 1)) as usize + 1;
    min + pick(chance, tickets, |ticket| drawn(min + ticket as i64)) as i64
}

/// The umpire's answer, in `min..=max`.
#[inline]
pub fn umpire<O>(
    chance: &mut impl Chance<O>,
    question: &str,
    (min, max): (i64, i64),
    default: i64,
    drawn: impl Fn(i64) -> O,
) -> i64 {
    let held = |answer: i64| answer.max(min).min(max);
    held(chance.umpire(question, min..=max, default, |answer| drawn(held(answer))))
}

/// Some dice to throw. Write it as `Throw { keep, ..Throw::new(3, &D6) }`: all that is constant
/// or unused then folds away, the record included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Throw<'a> {
    /// How many dice.
    pub count: u32,
    /// The faces of one, each a ticket.
    pub faces: &'a [i64],
    /// Faces that are thrown again, once. Only a die's first throw is.
    pub reroll: &'a [i64],
    /// Faces after which the die is thrown again and added to itself.
    pub explode: &'a [i64],
    /// The most extra throws that one die gets by exploding.
    pub explosions: u32,
    /// Which dice count.
    pub keep: Keep,
    /// What is made of them.
    pub reading: Reading,
}

impl<'a> Throw<'a> {
    /// So many plain dice, added up.
    #[inline]
    pub const fn new(count: u32, faces: &'a [i64]) -> Self {
        let (keep, reading) = (Keep::All, Reading::Total);
        Self { count, faces, reroll: &[], explode: &[], explosions: 0, keep, reading }
    }

    /// Whether the dice must be sorted: to keep some of them, or to give a pool.
    #[inline(always)]
    pub const fn sorts(&self) -> bool {
        !matches!(self.keep, Keep::All) || matches!(self.reading, Reading::Pool)
    }

    /// Throws the dice. `drawn` names a face, and [`Rolled::value`] is the reading.
    ///
    /// If the throw [sorts](Self::sorts), `pool` must have room for every die. Those that count
    /// are left at its start, highest first.
    #[inline(always)]
    pub fn roll<O>(
        &self,
        chance: &mut impl Chance<O>,
        drawn: impl Fn(i64) -> O,
        pool: &mut [i64],
    ) -> Rolled {
        let Self { count, keep, reading, .. } = *self;
        let sorts = self.sorts();
        let mut rolled = Rolled { count, dice: List::new(), keep, reading, value: 0 };
        #[expect(clippy::needless_range_loop, reason = "the pool is empty if nothing is sorted")]
        for index in 0..count as usize {
            let die = self.one(chance, &drawn);
            rolled.dice.push(die as i32);
            if sorts {
                pool[index] = die;
            } else {
                rolled.value += self.worth(die);
            }
        }
        if sorts {
            rolled.value = self.kept(pool).iter().map(|&die| self.worth(die)).sum();
        }
        rolled
    }

    /// One die, with its reroll and its explosions.
    #[inline(always)]
    fn one<O>(&self, chance: &mut impl Chance<O>, drawn: &impl Fn(i64) -> O) -> i64 {
        let faces = self.faces;
        let mut throw = || faces[pick(chance, faces.len(), |ticket| drawn(faces[ticket]))];
        let mut face = throw();
        if self.reroll.contains(&face) {
            face = throw();
        }
        let (mut total, mut explosions) = (face, self.explosions);
        while explosions > 0 && self.explode.contains(&face) {
            face = throw();
            total += face;
            explosions -= 1;
        }
        total
    }

    #[inline]
    fn kept<'p>(&self, pool: &'p mut [i64]) -> &'p [i64] {
        let pool = &mut pool[..self.count as usize];
        pool.sort_unstable_by(|a, b| b.cmp(a));
        let kept = match self.keep {
            Keep::All => pool.len(),
            Keep::Highest(count) | Keep::Lowest(count) => pool.len().min(count as usize),
        };
        if let Keep::Lowest(_) = self.keep {
            pool.copy_within(pool.len() - kept.., 0);
        }
        &pool[..kept]
    }

    /// What a die that counts adds to the reading.
    #[inline(always)]
    fn worth(&self, die: i64) -> i64 {
        match &self.reading {
            Reading::Total => die,
            Reading::Pool => 1,
            Reading::Successes(success) => success.is_met_by(die).into(),
        }
    }
}
