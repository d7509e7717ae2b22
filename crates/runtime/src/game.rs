//! The interface of every engine.

use core::fmt::{self, Debug, Display};
use core::hash::Hash;

use crate::{Chance, Element, Log, Seeded, Set};

/// A game in progress.
///
/// It runs by itself until a side must decide: [`advance`](Self::advance) it, look at the
/// [`legal_actions`](Self::legal_actions), [`apply`](Self::apply) one, and advance it again. It
/// holds no history and no dice, so equal positions are equal and hash equally. It displays as
/// one `name = value` line for each part of its state, secrets included.
///
/// Every generated engine implements it. Other types should not, since it may gain items.
pub trait Game: Clone + Eq + Hash + Display {
    /// One of those who decide. There are at most 32.
    type Side: Element;
    /// Something that a side can choose. It displays as the rules would write it.
    type Action: Clone + Eq + Hash + Debug + Display;
    /// Something that happened. It displays as a sentence.
    type Event: Clone + Debug + Display;
    /// What one side can see of the state.
    type View: Clone + Eq + Hash + Display;
    /// Something that the rules did not allow for, such as a draw from an empty deck.
    type Fault: Copy + Eq + Hash + Debug + Display;
    /// One outcome of chance, such as a card or the face of a die.
    type Drawn: Clone + Eq + Debug + Display;

    /// Plays until a side must decide or the game is over, with a fresh default [`Budget`].
    ///
    /// If that is so already, nothing happens.
    #[inline]
    fn advance(
        &mut self,
        chance: &mut impl Chance<Self::Drawn>,
        log: &mut impl Log<Self::Event>,
    ) -> Turn<Self::Side, Self::Fault> {
        self.advance_within(&mut Budget::default(), chance, log)
    }

    /// As [`advance`](Self::advance), with a budget that the caller keeps for the whole game.
    #[inline]
    fn advance_within(
        &mut self,
        budget: &mut Budget,
        chance: &mut impl Chance<Self::Drawn>,
        log: &mut impl Log<Self::Event>,
    ) -> Turn<Self::Side, Self::Fault> {
        loop {
            if let Some(turn) = self.step(budget, chance, log) {
                return turn;
            }
        }
    }

    /// As [`advance_within`](Self::advance_within), but also pauses at the end of each step of
    /// the turn sequence, and then gives `None`.
    fn step(
        &mut self,
        budget: &mut Budget,
        chance: &mut impl Chance<Self::Drawn>,
        log: &mut impl Log<Self::Event>,
    ) -> Option<Turn<Self::Side, Self::Fault>>;

    /// Who must decide, or how the game ended. `None` if it is waiting to be advanced.
    fn turn(&self) -> Option<Turn<Self::Side, Self::Fault>>;

    /// What the deciding side can choose, in a fixed order. Empty only if nobody is deciding.
    fn legal_actions(&self) -> impl Iterator<Item = Self::Action>;

    /// How many actions are legal.
    #[inline]
    fn count_actions(&self) -> usize {
        self.legal_actions().count()
    }

    /// The legal action at a position, from 0.
    #[inline]
    fn nth_action(&self, position: usize) -> Option<Self::Action> {
        self.legal_actions().nth(position)
    }

    /// Any legal action, each as likely as the others: the one at `dice.below(count)`.
    #[inline]
    fn random_action(&self, dice: &mut Seeded) -> Option<Self::Action> {
        match self.count_actions() {
            0 => None,
            count => self.nth_action(dice.below(count as u32) as usize),
        }
    }

    /// Makes the decision. The next [`advance`](Self::advance) logs it and carries it out.
    ///
    /// # Errors
    /// If the action is not legal now. The game is then unchanged.
    fn apply(&mut self, action: Self::Action) -> Result<(), IllegalAction>;

    /// Plays on to the end, with every choice made at random. It is the game that
    /// [`step`](Self::step), [`random_action`](Self::random_action) and [`apply`](Self::apply) play
    /// with the same dice, but an engine need not stop on the way.
    #[inline]
    fn play_out(
        &mut self,
        budget: &mut Budget,
        dice: &mut Seeded,
        log: &mut impl Log<Self::Event>,
    ) -> Playout<Self::Side, Self::Fault> {
        crate::support::Counts::default().play_on(self, budget, dice, log)
    }

    /// What a side can see.
    fn view(&self, side: Self::Side) -> Self::View;

    /// Deals again all that a side cannot see, leaving its view as it is.
    fn resample(&mut self, side: Self::Side, chance: &mut impl Chance<Self::Drawn>);

    /// A side's score, if the game keeps one, in parts of [`score_scale`](Self::score_scale).
    fn score(&self, side: Self::Side) -> Option<i64>;

    /// How many parts make a whole point: 2 if there are half points.
    fn score_scale(&self) -> i64 {
        1
    }

    /// Every side. [`Element::index`] numbers them from 0.
    fn sides(&self) -> Set<Self::Side>;

    /// A side's name, as the rules write it.
    fn side_name(&self, side: Self::Side) -> &str;

    /// The name of each phase, in order. A game may have none.
    fn phase_names(&self) -> impl Iterator<Item = &str>;

    /// The number of the phase, from 0, if this event says that one began.
    fn phase_begun(event: &Self::Event) -> Option<usize>;
}

/// How a game went, from where it was [played out](Game::play_out).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Playout<S: Element, F> {
    /// How it ended.
    pub outcome: Outcome<S, F>,
    /// The choices made, by all sides.
    pub decisions: u64,
    /// The steps of the turn sequence that were played to their end.
    pub steps: u64,
}

/// Why a game has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Turn<S: Element, F> {
    /// This side must choose an action.
    Decide(S),
    /// The game has ended, and stays so.
    Over(Outcome<S, F>),
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Outcome<S: Element, F> {
    /// One side won.
    Won(S),
    /// Several sides won together.
    Shared(Set<S>),
    /// Nobody won.
    Draw,
    /// The [`Budget`] ran out, or the rules have no turn sequence.
    Unfinished,
    /// Something happened that the rules did not allow for.
    Fault(F),
}

impl<S: Element, F> Outcome<S, F> {
    /// The outcome with these winners.
    #[inline]
    pub fn won_by(winners: Set<S>) -> Self {
        match winners.first() {
            None => Self::Draw,
            Some(side) if winners.len() == 1 => Self::Won(side),
            Some(_) => Self::Shared(winners),
        }
    }

    /// The sides that won, if any did.
    pub fn winners(&self) -> Set<S> {
        match self {
            Self::Won(side) => Set::EMPTY.with(*side),
            Self::Shared(sides) => *sides,
            Self::Draw | Self::Unfinished | Self::Fault(_) => Set::EMPTY,
        }
    }
}

/// The error of choosing an action that is not on offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IllegalAction;

impl Display for IllegalAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("that action is not legal now")
    }
}

impl core::error::Error for IllegalAction {}

/// How long a game may run before it ends [unfinished](Outcome::Unfinished).
///
/// The rules are charged one unit for each step and each pass of a loop that might never end.
/// Apart from those units, they may do 250,000,000 operations from one decision to the next.
#[derive(Clone, Copy, Eq)]
pub struct Budget {
    between_decisions: u64,
    left_until_decision: u64,
    left_in_game: u64,
    most_operations: u64,
    /// Those that were done since the last decision.
    operations: u64,
}

impl Budget {
    /// More than any game can spend.
    pub const UNLIMITED: Self = Self { most_operations: u64::MAX, ..Self::new(u64::MAX, u64::MAX) };

    /// For engines: the operations that are allowed from one decision to the next.
    #[doc(hidden)]
    pub const OPERATIONS: u64 = 250_000_000;

    /// So many units from one decision to the next, and so many in all.
    pub const fn new(between_decisions: u64, per_game: u64) -> Self {
        Self {
            between_decisions,
            left_until_decision: between_decisions,
            left_in_game: per_game,
            most_operations: Self::OPERATIONS,
            operations: 0,
        }
    }

    /// For engines: takes one unit, or says that none is left.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn tick(&mut self) -> bool {
        if self.left_until_decision == 0 || self.left_in_game == 0 {
            return false;
        }
        self.left_until_decision -= 1;
        self.left_in_game -= 1;
        true
    }

    /// For engines: counts some operations, or says that they are too many.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn spend(&mut self, operations: u32) -> bool {
        self.operations = self.operations.saturating_add(operations.into());
        self.operations <= self.most_operations
    }

    /// For engines: an action that was applied is about to be carried out.
    #[doc(hidden)]
    #[inline]
    pub fn decided(&mut self) {
        self.left_until_decision = self.between_decisions;
        self.operations = 0;
    }
}

/// Compares the units. Operations are left out, since each back end counts them in its own way.
impl PartialEq for Budget {
    fn eq(&self, other: &Self) -> bool {
        let units = |it: &Self| (it.between_decisions, it.left_until_decision, it.left_in_game);
        units(self) == units(other)
    }
}

/// Shows what is compared.
impl Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("between_decisions", &self.between_decisions)
            .field("left_until_decision", &self.left_until_decision)
            .field("left_in_game", &self.left_in_game)
            .finish_non_exhaustive()
    }
}

/// 100,000 units between decisions, and 1,000,000 in a game.
impl Default for Budget {
    #[inline]
    fn default() -> Self {
        Self::new(100_000, 1_000_000)
    }
}
