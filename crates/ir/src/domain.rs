//! Domains: the fixed lists of named things.

use crate::{About, DomainId, VarId};

/// A fixed list of named things, such as the sides or the cards of a deck.
#[derive(Clone, Debug)]
pub struct Domain {
    /// Its name and documentation.
    pub about: About,
    /// What its members are.
    pub role: DomainRole,
    /// The members, in declaration order. Empty only for sides, phases or steps.
    pub members: Vec<Member>,
}

/// One thing in a [`Domain`].
#[derive(Clone, Debug)]
pub struct Member {
    /// Its name as the language writes it (`Västmanlands`, `Hearts Q`, `3:2`, `0305`).
    pub about: About,
    /// How many times a set can hold it. More than 1 only for a card.
    pub copies: u32,
}

/// What the members of a [`Domain`] are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DomainRole {
    /// Those who decide.
    Sides,
    /// The phases of the game.
    Phases,
    /// The steps of the sequence.
    Steps,
    /// The members of a `kind`, a deck's suits or ranks, or a die's faces.
    Kind,
    /// A roster.
    Pieces {
        /// The set of those that have not been removed.
        in_play: VarId,
    },
    /// The cards of a deck.
    Cards,
    /// The spaces of a map.
    Spaces(Map),
}

/// How the spaces of a map lie. A grid's space number is `row * columns + column`, from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Map {
    /// Squares, with row 0 at the bottom.
    Squares {
        /// The width.
        columns: u32,
        /// The height.
        rows: u32,
        /// Whether squares that share only a corner are adjacent.
        diagonals: bool,
    },
    /// Flat-topped hexes, with row 0 at the top, and columns 1, 3, 5… half a hex lower.
    Hexes {
        /// The width.
        columns: u32,
        /// The height.
        rows: u32,
    },
    /// Areas, each with its neighbours in rising order. Links go both ways.
    Areas(Vec<Vec<u32>>),
}

/// The variables that make up a pile of cards, or one pile per index.
#[derive(Clone, Debug)]
pub struct Pile {
    /// The deck that its cards belong to.
    pub deck: DomainId,
    /// The set of all its cards. The pile has this variable's name, indices and visibility.
    pub cards: VarId,
    /// A list of those cards known to lie on top, the topmost last.
    pub top: Option<VarId>,
    /// A list of those cards known to lie at the bottom, the lowest last.
    pub bottom: Option<VarId>,
}
