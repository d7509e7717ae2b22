//! Ways to play at random.
//!
//! Fair play seldom does the same thing twenty times running, and rare landmarks often need just
//! that. So each stretch of play has a style, which gives some statements a habit.

use std::hash::BuildHasher;

use playsheet_interp::Game;
use playsheet_ir::Range;
use playsheet_runtime::{Game as _, Seeded};
use rustc_hash::FxBuildHasher;

use super::reply::{Fork, Reply};

/// How many counts of replies are kept. Those that collide share one.
const TALLIES: usize = 1 << 16;
/// A draw or a choice is the least tried of so many.
const CANDIDATES: usize = 3;

pub(super) fn one_in(times: u32, random: &mut Seeded) -> bool {
    random.below(times) == 0
}

pub(super) fn one_of<'a, T>(items: &'a [T], random: &mut Seeded) -> Option<&'a T> {
    items.get(random.below(items.len() as u32) as usize)
}

/// Any value in a range, but often one of its ends.
pub(super) fn any_in(range: Range, random: &mut Seeded) -> i64 {
    match random.below(6) {
        0 => range.min,
        1 => range.max,
        _ => range.min + (random.next_u64() % range.count().max(1)) as i64,
    }
}

/// Makes up replies.
pub(super) struct Improviser {
    pub(super) random: Seeded,
    style: Style,
    /// How often each draw and action has been tried in each phase.
    tried: Vec<u16>,
}

#[derive(Clone, Copy)]
enum Style {
    Fair,
    /// Every die has the same habit.
    Dice(Habit),
    /// Each statement has a habit or none, as this number decides.
    Mixed(u64),
}

/// Which reply is given, as a fraction of the way through them all.
#[derive(Clone, Copy)]
struct Habit(u16);

impl Habit {
    const FIRST: Habit = Habit(0);
    const LAST: Habit = Habit(u16::MAX);

    fn among(self, count: u64) -> u64 {
        let position = (u128::from(count) * u128::from(self.0)) / u128::from(u16::MAX);
        (position as u64).min(count - 1)
    }
}

impl Improviser {
    pub(super) fn new() -> Self {
        Improviser { random: Seeded::new(0), style: Style::Fair, tried: vec![0; TALLIES] }
    }

    pub(super) fn change_style(&mut self) {
        self.style = match self.random.below(8) {
            0..3 => Style::Fair,
            3 => Style::Dice(Habit::FIRST),
            4 => Style::Dice(Habit::LAST),
            _ => Style::Mixed(self.random.next_u64()),
        };
    }

    /// A reply to the fork at which a game waits.
    pub(super) fn reply(&mut self, game: &Game<'_>) -> Reply {
        let fork = Fork::of(game);
        let habit = self.habit(game.site(), matches!(fork, Fork::Dice(_)));
        let among = |count: usize| habit.map(|habit| habit.among(count as u64) as usize);
        match fork {
            Fork::Dice(throw) => {
                let (faces, random) = (throw.faces, &mut self.random);
                if let Some(position) = among(faces.len()) {
                    return Reply::Dice([faces[position]].into_iter().collect());
                }
                let spare = !throw.reroll.is_empty() || !throw.explode.is_empty();
                let throws = 0..u64::from(throw.count) * if spare { 3 } else { 1 };
                Reply::Dice(throws.filter_map(|_| one_of(faces, random).copied()).collect())
            }
            Fork::Within(range) => Reply::Value(match habit {
                Some(habit) => range.min + habit.among(range.count()) as i64,
                None => any_in(range, &mut self.random),
            }),
            Fork::Among(values) => Reply::Value(
                values[among(values.len()).unwrap_or_else(|| {
                    self.least_tried(game, |random| {
                        let position = random.below(values.len() as u32) as usize;
                        (position, values[position] as u64)
                    })
                })],
            ),
            Fork::Actions(count) => Reply::Action(among(count).unwrap_or_else(|| {
                // An offer of one action gets as many turns as an offer of hundreds.
                let offers = game.offers().count() as u32;
                self.least_tried(game, |random| {
                    let mut counts = game.offers();
                    let before: usize = counts.by_ref().take(random.below(offers) as usize).sum();
                    let position =
                        before + random.below(counts.next().unwrap_or(0) as u32) as usize;
                    (position, FxBuildHasher.hash_one(game.nth_action(position)))
                })
            })),
        }
    }

    fn habit(&mut self, site: u32, is_throw: bool) -> Option<Habit> {
        match self.style {
            Style::Fair => None,
            Style::Dice(habit) => is_throw.then_some(habit),
            Style::Mixed(seed) => {
                let mut random = Seeded::new(seed ^ u64::from(site));
                match random.below(6) {
                    0 => Some(Habit::FIRST),
                    1 => Some(Habit::LAST),
                    2 | 3 => Some(Habit(random.next_u64() as u16)),
                    _ => None,
                }
            }
        }
    }

    /// One of a few candidates, each a position and a number for what it is.
    fn least_tried(
        &mut self,
        game: &Game<'_>,
        mut candidate: impl FnMut(&mut Seeded) -> (usize, u64),
    ) -> usize {
        let candidates: [_; CANDIDATES] = std::array::from_fn(|_| {
            let (position, what) = candidate(&mut self.random);
            (position, FxBuildHasher.hash_one((game.phase(), game.site(), what)) as usize % TALLIES)
        });
        // Once all have been tried often, evening them out would only make play less varied.
        let times = |&(_, tally): &(usize, usize)| self.tried[tally].min(8);
        let (position, tally) = candidates.into_iter().min_by_key(times).unwrap_or(candidates[0]);
        self.tried[tally] = self.tried[tally].saturating_add(1);
        position
    }
}
