//! How a generated engine stops in the middle of its rules, and carries on later.
//!
//! A function that can pause has a type `P` that says where it is. It pauses by returning that as
//! an error, and each caller wraps it in its own on the way out.

use crate::{Budget, Element, Game, Log, Outcome, Playout, Seeded, Turn};

/// Why the rules stopped running.
#[derive(Clone, Copy, Debug)]
pub enum Stop<P, S: Element, F> {
    /// This side must decide.
    Ask(S, P),
    /// A step of the turn sequence is over.
    Step(P),
    /// The game is over.
    Over(Outcome<S, F>),
}

impl<P, S: Element, F> From<Outcome<S, F>> for Stop<P, S, F> {
    #[inline]
    fn from(outcome: Outcome<S, F>) -> Self {
        Self::Over(outcome)
    }
}

impl<P, S: Element, F> From<F> for Stop<P, S, F> {
    #[inline]
    fn from(fault: F) -> Self {
        Self::Over(Outcome::Fault(fault))
    }
}

impl<S: Element, F> From<F> for Outcome<S, F> {
    #[inline]
    fn from(fault: F) -> Self {
        Self::Fault(fault)
    }
}

/// The result of a function that can pause.
pub trait Pausing<T, P, S: Element, F> {
    /// Makes it a result of the caller, which `caller` says where to resume.
    ///
    /// # Errors
    /// If the function has stopped.
    fn paused<Q>(self, caller: impl FnOnce(P) -> Q) -> Result<T, Stop<Q, S, F>>;
}

impl<T, P, S: Element, F> Pausing<T, P, S, F> for Result<T, Stop<P, S, F>> {
    #[inline]
    fn paused<Q>(self, caller: impl FnOnce(P) -> Q) -> Result<T, Stop<Q, S, F>> {
        self.map_err(|stop| match stop {
            Stop::Ask(side, at) => Stop::Ask(side, caller(at)),
            Stop::Step(at) => Stop::Step(caller(at)),
            Stop::Over(outcome) => Stop::Over(outcome),
        })
    }
}

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Progress<P, A, S: Element, F> {
    /// It has not been advanced yet.
    New,
    /// It is between two steps, or at a decision that a new deal has left with nothing legal.
    Stepped(P),
    /// It waits for a side to decide.
    Asked(S, P),
    /// The side has decided, and the action is yet to be carried out.
    Chosen(S, P, A),
    /// It has ended.
    Over(Outcome<S, F>),
}

impl<P, A, S: Element, F: Copy> Progress<P, A, S, F> {
    /// Where running the rules left the game. Rules that come to their end leave it unfinished.
    #[inline]
    pub fn after(run: Result<(), Stop<P, S, F>>) -> Self {
        match run {
            Ok(()) => Self::Over(Outcome::Unfinished),
            Err(Stop::Ask(side, at)) => Self::Asked(side, at),
            Err(Stop::Step(at)) => Self::Stepped(at),
            Err(Stop::Over(outcome)) => Self::Over(outcome),
        }
    }

    /// As [`Game::turn`](crate::Game::turn).
    #[inline]
    pub fn turn(&self) -> Option<Turn<S, F>> {
        match self {
            Self::New | Self::Stepped(_) | Self::Chosen(..) => None,
            Self::Asked(side, _) => Some(Turn::Decide(*side)),
            Self::Over(outcome) => Some(Turn::Over(*outcome)),
        }
    }
}

/// What a game that is played out has come through.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    /// The choices made.
    pub decisions: u64,
    /// The steps played to their end.
    pub steps: u64,
}

impl Counts {
    /// Notes a choice that is about to be carried out.
    #[inline]
    pub fn decided(&mut self, budget: &mut Budget) {
        self.decisions += 1;
        budget.decided();
    }

    /// The whole of a game that has ended so.
    #[inline]
    pub fn ending<S: Element, F>(self, outcome: Outcome<S, F>) -> Playout<S, F> {
        Playout { outcome, decisions: self.decisions, steps: self.steps }
    }

    /// [`Game::play_out`], from pause to pause.
    #[inline]
    pub fn play_on<G: Game>(
        mut self,
        game: &mut G,
        budget: &mut Budget,
        dice: &mut Seeded,
        log: &mut impl Log<G::Event>,
    ) -> Playout<G::Side, G::Fault> {
        loop {
            match game.step(budget, dice, log) {
                None => self.steps += 1,
                Some(Turn::Decide(_)) => {
                    let action = game.random_action(dice).expect("a decision has a legal action");
                    game.apply(action).expect("a listed action is legal");
                    self.decisions += 1;
                }
                Some(Turn::Over(outcome)) => return self.ending(outcome),
            }
        }
    }
}
