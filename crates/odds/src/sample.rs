//! An estimate, for a question that is too large to answer exactly.

use std::collections::BTreeMap;

use num_rational::BigRational;
use playsheet_interp::{Game, Machine, Query, Trace, dice_thrown};
use playsheet_ir::{Value, VarId};
use playsheet_runtime::{Game as _, Seeded};

use crate::question::{Question, Reached};
use crate::{Crossed, Outcome, Subject};

/// The instructions that one run of a function, or of a game, may take before it is counted as
/// endless.
const FUNCTION_FUEL: u64 = 5_000_000;
const GAME_FUEL: u64 = 50_000_000;
/// What a pause costs in those terms, besides its dice.
const PAUSE: u64 = 16;
/// Sampling stops once so much has gone on runs that were cut off.
const MOST_WASTED: u64 = 1_000_000_000;

/// What some runs gave.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    /// Each outcome that was seen, in rising order, with how often.
    pub counts: Vec<(Outcome, u64)>,
    /// How many runs there were: fewer than were asked for, if many had to be cut off.
    pub samples: u64,
    /// The decisions in an average game, if the subject is a game and every run of it ended.
    pub mean_decisions: Option<Mean>,
    /// What the runs took for granted.
    pub crossed: Crossed,
}

/// The mean of some counts.
#[derive(Clone, Debug, PartialEq)]
pub struct Mean {
    /// Their sum, over how many there are.
    pub value: BigRational,
    /// Its standard error.
    pub error: f64,
}

impl Mean {
    fn new(samples: u64, sum: u64, squares: u128) -> Self {
        let (count, mean) = (samples as f64, sum as f64 / samples as f64);
        let variance = (squares as f64 / count - mean * mean).max(0.0);
        Mean {
            value: BigRational::new(sum.into(), samples.into()),
            error: (variance / count).sqrt(),
        }
    }
}

/// Runs a subject as [`exact`](crate::exact) does, but with seeded dice. A run that goes on too
/// long is cut off, and counted as [`Outcome::Endless`].
pub fn sample(
    machine: &Machine,
    options: &[(VarId, Value)],
    subject: Subject,
    samples: u64,
    seed: u64,
) -> Estimate {
    let question = Question::new(machine, options, subject);
    let (mut game, mut dice) = (question.origin.clone(), Seeded::new(seed));
    let (mut counts, mut crossed) = (BTreeMap::new(), Crossed::default());
    let fuel = if question.is_whole_game() { GAME_FUEL } else { FUNCTION_FUEL };
    let (mut taken, mut wasted, mut sum, mut squares) = (0, 0, 0, 0);
    while taken < samples && wasted < MOST_WASTED {
        let (outcome, decisions) = run(&question, fuel, &mut game, &mut dice, &mut crossed);
        (taken, wasted) = (taken + 1, wasted + if outcome.is_none() { fuel } else { 0 });
        (sum, squares) = (sum + decisions, squares + u128::from(decisions).pow(2));
        *counts.entry(outcome.unwrap_or(Outcome::Endless)).or_default() += 1;
    }
    let ends = taken > 0 && !counts.contains_key(&Outcome::Endless);
    let mean_decisions = (question.is_whole_game() && ends).then(|| Mean::new(taken, sum, squares));
    Estimate { counts: counts.into_iter().collect(), samples: taken, mean_decisions, crossed }
}

/// The outcome of one run, unless it is cut off, and how many decisions it had.
fn run<'m>(
    question: &Question<'m>,
    fuel: u64,
    game: &mut Game<'m>,
    dice: &mut Seeded,
    crossed: &mut Crossed,
) -> (Option<Outcome>, u64) {
    let (mut stage, mut trace) = (question.first_stage(), Trace { fuel, prose: false });
    let mut decisions = 0;
    game.copy_from(&question.origin);
    loop {
        let reached = question.advance(game, &stage, &mut trace);
        crossed.prose |= trace.prose;
        trace.fuel = trace.fuel.saturating_sub(PAUSE + game.size() as u64 / 16);
        match reached {
            Reached::Chance => {
                match game.query() {
                    Some((Query::Roll(throw, _), _)) => {
                        trace.fuel = trace.fuel.saturating_sub(dice_thrown(&throw));
                        crossed.open_ended |= game.awaits_open_ended_roll();
                    }
                    Some((Query::Umpire(..), _)) => crossed.umpire = true,
                    Some((Query::Pick(_) | Query::Uniform(_), _)) | None => {}
                }
                game.draw(dice);
            }
            Reached::Decision => {
                (crossed.decision, decisions) = (true, decisions + 1);
                game.make_nth(dice.below(game.count_actions() as u32) as usize);
            }
            Reached::Stage(next) => stage = next,
            Reached::End(outcome) => return (Some(outcome), decisions),
            Reached::Spent => return (None, decisions),
        }
    }
}
