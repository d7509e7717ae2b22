//! Every way on from a fork.
//!
//! Throws that read the same lead to the same game, so one stands for them all. The readings are
//! those that exact odds go through, and here each is given dice that show it.

use std::collections::BTreeMap;
use std::rc::Rc;

use playsheet_interp::Game;
use playsheet_ir::Value;
use playsheet_odds::Limits;
use playsheet_runtime::support::{Keep, Reading, Throw};
use rustc_hash::{FxHashMap, FxHashSet};

use super::reply::{Faces, Fork, Reply};

/// The most replies that are listed for one fork, and the most dice in them all.
const MOST_REPLIES: usize = 100_000;
const MOST_DICE: usize = 1 << 20;
/// What listing one throw may take, in the units of odds, of which four are about one of ours.
const LIMITS: Limits = Limits { states: 0, work: 40_000_000, bits: 1 << 14, memory: 32 << 20 };

/// Lists replies, and remembers those of each throw.
#[derive(Default)]
pub(super) struct Outcomes<'m>(FxHashMap<Throw<'m>, Option<Rc<[Reply]>>>);

impl<'m> Outcomes<'m> {
    /// A reply for each game that a fork can lead to, unless they are too many.
    pub(super) fn at(&mut self, game: &Game<'m>, spent: &mut u64) -> Option<Rc<[Reply]>> {
        let mut can_list = |count: u64| {
            *spent += if count <= MOST_REPLIES as u64 { count } else { 0 };
            count <= MOST_REPLIES as u64
        };
        match Fork::of(game) {
            Fork::Among(mut values) => {
                values.dedup();
                Some(values.into_iter().map(Reply::Value).collect())
            }
            Fork::Within(range) => {
                can_list(range.count()).then(|| (range.min..=range.max).map(Reply::Value).collect())
            }
            Fork::Actions(count) => {
                can_list(count as u64).then(|| (0..count).map(Reply::Action).collect())
            }
            Fork::Dice(throw) => {
                self.0.entry(throw).or_insert_with(|| throws(&throw, spent)).clone()
            }
        }
    }
}

fn throws(throw: &Throw<'_>, spent: &mut u64) -> Option<Rc<[Reply]>> {
    let (readings, work) = playsheet_odds::readings(throw, &LIMITS);
    *spent += work / 4;
    let (readings, count) = (readings.ok()?, throw.count as usize);
    if readings.len() > MOST_REPLIES || readings.len() * count > MOST_DICE {
        return None;
    }
    *spent += 10 * (readings.len() * count) as u64;
    let die = one_die(throw);
    let (kept, dropped) = match throw.keep {
        Keep::All => (count, None),
        Keep::Highest(kept) => (count.min(kept as usize), die.values().next()),
        Keep::Lowest(kept) => (count.min(kept as usize), die.values().next_back()),
    };
    let worth = |value: i64| match throw.reading {
        Reading::Total | Reading::Pool => value,
        Reading::Successes(success) => success.is_met_by(value).into(),
    };
    let by_worth: BTreeMap<i64, &Faces> =
        die.iter().rev().map(|(&value, faces)| (worth(value), faces)).collect();
    let mut sums = Sums { terms: by_worth.keys().copied().collect(), dead: FxHashSet::default() };
    let reply = |reading: &Value| {
        let scalar = |die: &Value| if let Value::Scalar(die) = *die { Some(die) } else { None };
        let worths = match reading {
            Value::List(pool) => pool.iter().map(scalar).collect::<Option<_>>()?,
            total => sums.split(scalar(total)?, kept, spent)?,
        };
        let mut faces = Faces::new();
        for worth in worths {
            faces.extend_from_slice(by_worth.get(&worth)?);
        }
        for _ in kept..count {
            faces.extend_from_slice(dropped?);
        }
        Some(Reply::Dice(faces))
    };
    readings.iter().map(reply).collect()
}

/// What one die can come to, each with throws that give it.
fn one_die(throw: &Throw<'_>) -> BTreeMap<i64, Faces> {
    let (mut settled, mut exploding) = (BTreeMap::new(), BTreeMap::from([(0, Faces::new())]));
    for explosions in 0..=throw.explosions {
        for (total, so_far) in std::mem::take(&mut exploding) {
            for &face in throw.faces {
                let explodes = explosions < throw.explosions && throw.explode.contains(&face);
                let sums = if explodes { &mut exploding } else { &mut settled };
                // A face that is thrown again stands if it comes up twice.
                let times = 1 + usize::from(explosions == 0 && throw.reroll.contains(&face));
                let faces = so_far.iter().copied().chain(std::iter::repeat_n(face, times));
                sums.entry(total + face).or_insert_with(|| faces.collect());
            }
        }
    }
    settled
}

/// Splits totals into terms, by backtracking.
struct Sums {
    /// In rising order.
    terms: Vec<i64>,
    /// Totals that so many terms cannot make.
    dead: FxHashSet<(i64, usize)>,
}

impl Sums {
    fn split(&mut self, mut total: i64, count: usize, spent: &mut u64) -> Option<Vec<i64>> {
        let (least, most) = (*self.terms.first()?, *self.terms.last()?);
        let mut chosen = Vec::new();
        while chosen.len() < count {
            let rest = count - chosen.len() - 1;
            let first = self.terms.partition_point(|term| total - term > most * rest as i64);
            let fitting = self.terms[first..].iter();
            let mut fitting = fitting.take_while(|&term| total - term >= least * rest as i64);
            if let Some(&term) = fitting.find(|&term| !self.dead.contains(&(total - term, rest))) {
                total -= term;
                chosen.push(term);
            } else if self.dead.len() < MOST_DICE {
                *spent += 10 * self.terms.len() as u64;
                self.dead.insert((total, rest + 1));
                total += chosen.pop()?;
            } else {
                return None;
            }
        }
        Some(chosen)
    }
}
