//! An estimate, for a question that is too large to answer exactly.

use std::collections::BTreeMap;

use playsheet_interp::{Game, Machine, Query, Trace};
use playsheet_ir::{FunctionId, Value, VarId};
use playsheet_runtime::{Game as _, Seeded};

use crate::question::{Question, Reached};
use crate::{Crossed, Outcome};

/// The instructions that one run may take before it is counted as endless.
const FUEL: u64 = 5_000_000;
/// What a pause costs in those terms, besides its dice.
const PAUSE: u64 = 16;
/// Each run that is cut off has taken all of its fuel, so sampling stops after this many.
const MOST_CUT_OFF: u64 = 200;

/// What some runs of a function gave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Estimate {
    /// Each outcome that was seen, in rising order, with how often.
    pub counts: Vec<(Outcome, u64)>,
    /// How many runs there were: fewer than were asked for, if many had to be cut off.
    pub samples: u64,
    /// What the runs took for granted.
    pub crossed: Crossed,
}

/// Runs a function as [`exact`](crate::exact) does, but with seeded dice. A run that goes on too
/// long is cut off, and counted as [`Outcome::Endless`].
pub fn sample(
    machine: &Machine,
    options: &[(VarId, Value)],
    function: FunctionId,
    samples: u64,
    seed: u64,
) -> Estimate {
    let question = Question::new(machine, options, function);
    let (mut game, mut dice) = (question.origin.clone(), Seeded::new(seed));
    let (mut counts, mut crossed) = (BTreeMap::new(), Crossed::default());
    let (mut taken, mut cut_off) = (0, 0);
    while taken < samples && cut_off < MOST_CUT_OFF {
        let outcome = run(&question, &mut game, &mut dice, &mut crossed);
        (taken, cut_off) = (taken + 1, cut_off + u64::from(outcome.is_none()));
        *counts.entry(outcome.unwrap_or(Outcome::Endless)).or_default() += 1;
    }
    Estimate { counts: counts.into_iter().collect(), samples: taken, crossed }
}

/// The outcome of one run, unless it is cut off.
fn run<'m>(
    question: &Question<'m>,
    game: &mut Game<'m>,
    dice: &mut Seeded,
    crossed: &mut Crossed,
) -> Option<Outcome> {
    let (mut stage, mut trace) = (question.first_stage(), Trace { fuel: FUEL, prose: false });
    game.copy_from(&question.origin);
    loop {
        let reached = question.advance(game, &stage, &mut trace);
        crossed.prose |= trace.prose;
        trace.fuel = trace.fuel.saturating_sub(PAUSE + game.size() as u64 / 16);
        match reached {
            Reached::Chance => {
                match game.query() {
                    Some((Query::Roll(throw, _), _)) => {
                        trace.fuel = trace.fuel.saturating_sub(throw.count.into());
                    }
                    Some((Query::Umpire(..), _)) => crossed.umpire = true,
                    Some((Query::Pick(_) | Query::Uniform(_), _)) | None => {}
                }
                game.draw(dice);
            }
            Reached::Decision => {
                crossed.decision = true;
                game.make_nth(dice.below(game.count_actions() as u32) as usize);
            }
            Reached::Stage(next) => stage = next,
            Reached::End(outcome) => return Some(outcome),
            Reached::Spent => return None,
        }
    }
}
