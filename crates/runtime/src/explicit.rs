//! Chance made explicit, for tree searches and for real dice.
//!
//! An engine never pauses at a die, since that would slow every playout. So a position at a chance
//! event is the game as it last paused, and a tape of the tickets picked since. To go on, a copy
//! of the game is run again against the tape. The log is shut while the tape plays, and again once
//! an event is met that has no answer, so it hears each event once and none that did not happen.

use alloc::vec::Vec;
use core::cell::Cell;
use core::fmt::{self, Display};
use core::hash::{Hash, Hasher};

use crate::{Audience, Budget, Chance, Element, Game, IllegalAction, Log, Outcome, Seeded, Turn};

/// A game that stops at each die and each draw, as well as at each decision.
///
/// ```
/// use playsheet_runtime::{Explicit, Game, Node};
///
/// /// How many ways a game can go.
/// fn histories<G: Game>(position: &Explicit<G>) -> u64 {
///     let after = |play: &dyn Fn(&mut Explicit<G>)| {
///         let mut next = position.clone();
///         play(&mut next);
///         histories(&next)
///     };
///     match position.node() {
///         Node::Chance => (position.outcomes().iter())
///             .map(|one| after(&|next| next.supply(one.outcome.clone(), &mut ()).unwrap()))
///             .sum(),
///         Node::Decide(_) => (position.game().legal_actions())
///             .map(|action| after(&|next| next.apply(action.clone(), &mut ()).unwrap()))
///             .sum(),
///         Node::Over(_) => 1,
///     }
/// }
/// ```
///
/// A clone copies the game, and four bytes for each outcome supplied since the last decision or
/// step. Each call at a chance event runs the rules again from that point. Questions for an umpire
/// take their defaults. Positions are equal whatever is left of their budgets.
#[derive(Clone, Debug)]
pub struct Explicit<G> {
    game: G,
    budget: Budget,
    tape: Vec<u32>,
}

/// What an [`Explicit`] game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node<S: Element, F> {
    /// One of its [`outcomes`](Explicit::outcomes) must be [supplied](Explicit::supply).
    Chance,
    /// This side must choose an action.
    Decide(S),
    /// The game has ended, and stays so.
    Over(Outcome<S, F>),
}

/// One outcome of a chance event. Its probability is `weight / total`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Weighted<O> {
    /// The card or the face.
    pub outcome: O,
    /// How many cards or faces are like it.
    pub weight: u32,
    /// How many cards or faces there are.
    pub total: u32,
}

/// The error of supplying an outcome that chance could not give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImpossibleOutcome;

impl Display for ImpossibleOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("that outcome is not possible now")
    }
}

impl core::error::Error for ImpossibleOutcome {}

impl<G: Game> Explicit<G> {
    /// Plays a game to its next [`Node`], with a default [`Budget`] for all the rest of it.
    pub fn new(game: G, log: &mut impl Log<G::Event>) -> Self {
        Self::within(game, Budget::default(), log)
    }

    /// As [`new`](Self::new), with another budget.
    pub fn within(game: G, budget: Budget, log: &mut impl Log<G::Event>) -> Self {
        let mut explicit = Self { game, budget, tape: Vec::new() };
        explicit.run_on(log);
        explicit
    }

    /// What it is waiting for.
    pub fn node(&self) -> Node<G::Side, G::Fault> {
        match self.game.turn() {
            None => Node::Chance,
            Some(Turn::Decide(side)) => Node::Decide(side),
            Some(Turn::Over(outcome)) => Node::Over(outcome),
        }
    }

    /// The game, for its legal actions, views and scores. At a chance event it is still as it was
    /// after the last decision or step.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// What the chance event can give, each outcome once. Empty if none is waiting.
    pub fn outcomes(&self) -> Vec<Weighted<G::Drawn>> {
        let mut outcomes = Vec::<Weighted<G::Drawn>>::new();
        let mut list = |total, outcome: &dyn Fn(u32) -> G::Drawn| {
            for outcome in (0..total).map(outcome) {
                match outcomes.iter_mut().rfind(|listed| listed.outcome == outcome) {
                    Some(listed) => listed.weight += 1,
                    None => outcomes.push(Weighted { outcome, weight: 1, total }),
                }
            }
            None
        };
        self.rerun(Some(&mut list), &mut ());
        outcomes
    }

    /// Settles the chance event, and plays to the next node.
    ///
    /// # Errors
    /// If that is not one of the [`outcomes`](Self::outcomes). Nothing is then changed or logged.
    pub fn supply(
        &mut self,
        outcome: G::Drawn,
        log: &mut impl Log<G::Event>,
    ) -> Result<(), ImpossibleOutcome> {
        let mut find = |total, of: &dyn Fn(u32) -> G::Drawn| (0..total).find(|&t| of(t) == outcome);
        let run = self.rerun(Some(&mut find), log);
        let ticket = run.ticket.ok_or(ImpossibleOutcome)?;
        self.tape.push(ticket);
        if let Some(paused) = run.paused {
            self.tape.clear();
            (self.game, self.budget) = paused;
            self.run_on(log);
        }
        Ok(())
    }

    /// Any of the [`outcomes`](Self::outcomes), each as likely as its weight says.
    pub fn random_outcome(&self, dice: &mut Seeded) -> Option<G::Drawn> {
        let mut picked = None;
        let mut pick = |total, outcome: &dyn Fn(u32) -> G::Drawn| {
            picked = Some(outcome(dice.below(total)));
            None
        };
        self.rerun(Some(&mut pick), &mut ());
        picked
    }

    /// Makes the decision, and plays to the next node.
    ///
    /// # Errors
    /// If the action is not legal now. Nothing is then changed or logged.
    pub fn apply(
        &mut self,
        action: G::Action,
        log: &mut impl Log<G::Event>,
    ) -> Result<(), IllegalAction> {
        self.game.apply(action)?;
        self.run_on(log);
        Ok(())
    }

    /// Plays through every step that needs no chance.
    fn run_on(&mut self, log: &mut impl Log<G::Event>) {
        while self.game.turn().is_none()
            && let Some(paused) = self.rerun(None, log).paused
        {
            (self.game, self.budget) = paused;
        }
    }

    /// Runs a copy through the tape and the chance event after it, if there is an `answer` for
    /// that. The log hears what follows the answer, or else what follows the last pause.
    fn rerun(&self, answer: Option<Answer<'_, G::Drawn>>, log: &mut impl Log<G::Event>) -> Run<G> {
        let (mut game, mut budget) = (self.game.clone(), self.budget);
        let open = &Cell::new(answer.is_none());
        let answer = answer.map(|answer| answer as Answer<'_, G::Drawn>);
        let mut tape = Tape { tickets: self.tape.iter(), answer, given: None, filler: None, open };
        game.step(&mut budget, &mut tape, &mut Gate { log, open });
        Run { ticket: tape.given, paused: tape.filler.is_none().then_some((game, budget)) }
    }
}

impl<G: Eq> Eq for Explicit<G> {}

impl<G: PartialEq> PartialEq for Explicit<G> {
    fn eq(&self, other: &Self) -> bool {
        (&self.game, &self.tape) == (&other.game, &other.tape)
    }
}

impl<G: Hash> Hash for Explicit<G> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.game, &self.tape).hash(state);
    }
}

/// Given the number of tickets and the outcome of each, picks one or declines. It is `dyn` so that
/// an engine is compiled once for all its uses.
type Answer<'a, O> = &'a mut dyn FnMut(u32, &dyn Fn(u32) -> O) -> Option<u32>;

/// What came of running a copy.
struct Run<G> {
    /// What the answer picked.
    ticket: Option<u32>,
    /// Where the copy paused, unless it met a chance event that had no answer.
    paused: Option<(G, Budget)>,
}

struct Tape<'a, O> {
    tickets: core::slice::Iter<'a, u32>,
    answer: Option<Answer<'a, O>>,
    given: Option<u32>,
    /// Takes a copy that will be thrown away to its pause. A fixed ticket might never leave a loop.
    filler: Option<Seeded>,
    open: &'a Cell<bool>,
}

impl<O> Chance<O> for Tape<'_, O> {
    fn pick(&mut self, tickets: u32, outcome: impl Fn(u32) -> O) -> u32 {
        if let Some(&ticket) = self.tickets.next() {
            return ticket;
        }
        let answered = self.answer.take().and_then(|answer| answer(tickets, &outcome));
        self.open.set(answered.is_some());
        self.given = self.given.or(answered);
        answered.unwrap_or_else(|| self.filler.get_or_insert_with(|| Seeded::new(0)).below(tickets))
    }
}

/// A log that hears nothing while it is shut.
pub(crate) struct Gate<'a, L> {
    pub(crate) log: &'a mut L,
    pub(crate) open: &'a Cell<bool>,
}

impl<E, L: Log<E>> Log<E> for Gate<'_, L> {
    const ENABLED: bool = L::ENABLED;

    fn record(&mut self, event: E, audience: Audience) {
        if self.open.get() {
            self.log.record(event, audience);
        }
    }

    fn branch(&mut self, owner: Option<usize>) {
        if self.open.get() {
            self.log.branch(owner);
        }
    }

    fn merge(&mut self) {
        if self.open.get() {
            self.log.merge();
        }
    }
}
