//! Internal to Playsheet: the exact odds of what some rules do, or of a whole game.
//!
//! The odds must be those of the game itself, so they come from running the IR on the interpreter.
//! A question that is too large must be refused soon, and alike on every machine.
//!
//! `explore` follows every way on from each roll, draw and decision, and merges equal states into
//! a graph. A whole throw is one step, whose odds `dice` works out. `solve` then passes the chance
//! of being in each state down the graph, and `eliminate` solves each loop on the way.

mod dice;
mod eliminate;
mod explore;
mod graph;
mod limits;
mod mass;
mod question;
mod sample;
mod solve;
#[cfg(test)]
mod tests;

pub use num_rational::BigRational;
use playsheet_interp::{Game, Machine};
use playsheet_ir::{FaultId, FunctionId, Roll, Value, VarId};
use playsheet_runtime::support::Throw;

use limits::Meter;
pub use limits::{Limits, TooLarge};
use question::Question;
pub use sample::{Estimate, Mean, sample};

/// What odds are asked of. Either starts from a new game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A function without parameters. The set-up runs first if it writes something that the
    /// function reads.
    Function(FunctionId),
    /// The whole game.
    Game,
}

/// One way for a [`Subject`] to end.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Outcome {
    /// It gave this value.
    Value(Value),
    /// It gives no value, and left these public cells, each with its indices, other than they were
    /// when it began.
    Changes(Vec<(VarId, Vec<i64>, Value)>),
    /// The game ended.
    Ended {
        /// The numbers of the sides that won. None is a draw.
        winners: Vec<usize>,
        /// Each side's score, if the subject is a game that keeps one.
        scores: Vec<Value>,
    },
    /// The game ended with a fault.
    Fault(FaultId),
    /// It never ends.
    Endless,
}

/// What was passed on the way that the rules do not settle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Crossed {
    /// A decision. Each legal action was taken to be as likely as the others.
    pub decision: bool,
    /// Prose, which changed nothing.
    pub prose: bool,
    /// A question to the umpire, which got its default answer.
    pub umpire: bool,
    /// A die that may explode without limit, which was stopped as it is in play.
    pub open_ended: bool,
}

/// What to tell a reader of odds that are [open-ended](Crossed::open_ended).
pub fn explosions_note() -> String {
    format!(
        "An exploding die was stopped at {} extra throws, as it is in play, so longer runs are not \
         counted. `up to N times` sets another limit.",
        Roll::USUAL_EXPLOSIONS
    )
}

/// The exact odds of a [`Subject`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distribution {
    /// Each outcome that is possible, in rising order, with its chance. They add up to 1.
    pub outcomes: Vec<(Outcome, BigRational)>,
    /// The decisions in an average game, if the subject is a game that is sure to end.
    pub mean_decisions: Option<BigRational>,
    /// What the odds take for granted.
    pub crossed: Crossed,
    /// How many different states were waiting for chance or a decision.
    pub states: usize,
}

/// The odds of each outcome.
///
/// # Errors
/// If working them out would pass one of the limits.
pub fn exact(
    machine: &Machine,
    options: &[(VarId, Value)],
    subject: Subject,
    limits: &Limits,
) -> Result<Distribution, TooLarge> {
    answer(&Question::new(machine, options, subject), limits)
}

/// The odds of a function on a copy of a game as it stands, whatever that is in the middle of.
///
/// # Errors
/// If working them out would pass one of the limits.
pub fn exact_from(
    game: &Game<'_>,
    function: FunctionId,
    limits: &Limits,
) -> Result<Distribution, TooLarge> {
    answer(&Question::on(game.clone(), None, function), limits)
}

/// Every reading that a throw can have, in rising order, and the work that it took to list them.
pub fn readings(throw: &Throw<'_>, limits: &Limits) -> (Result<Vec<Value>, TooLarge>, u64) {
    let meter = &mut Meter::new(limits);
    let weighted = dice::readings(throw, meter);
    let readings = weighted.map(|all| all.into_iter().map(|(reading, _)| reading).collect());
    (readings, limits.work - meter.work_left())
}

fn answer(question: &Question<'_>, limits: &Limits) -> Result<Distribution, TooLarge> {
    let meter = &mut Meter::new(limits);
    let explored = explore::explore(question, meter)?;
    let solution = solve::solve(&explored.graph, meter)?;
    let mut outcomes: Vec<_> = explored.outcomes.into_iter().zip(solution.ends).collect();
    outcomes.retain(|(_, chance)| *chance != BigRational::ZERO);
    outcomes.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
    let ends = outcomes.iter().all(|(outcome, _)| *outcome != Outcome::Endless);
    let mean_decisions = (question.is_whole_game() && ends).then_some(solution.visits);
    Ok(Distribution {
        outcomes,
        mean_decisions,
        crossed: explored.crossed,
        states: explored.states,
    })
}
