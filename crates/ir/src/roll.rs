//! Dice. A whole throw is one statement, so that exact odds can treat it as a multiset.

use crate::{Audience, Comparison, Expr, LocalId, Type};

/// Throws some dice and stores what they read.
///
/// The expressions are evaluated first, in the order of the fields. Then the dice are thrown one
/// by one, each with its reroll and its explosions before the next. Then some are kept, and read.
/// The engine logs the throw.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Roll {
    /// Receives the reading.
    pub into: LocalId,
    /// How many dice; never negative.
    pub count: Expr,
    /// The die.
    pub die: Die,
    /// Faces that are thrown again, once. The second throw stands.
    pub reroll: Vec<i64>,
    /// Faces after which the die is thrown again and added to itself.
    pub explode: Vec<i64>,
    /// The most extra throws that one die gets by exploding.
    pub explosions: u32,
    /// Whether the writer set no such limit, so that it is [`Self::USUAL_EXPLOSIONS`].
    pub open_ended: bool,
    /// Which dice count, if not all.
    pub keep: Option<Keep>,
    /// What is made of them.
    pub reading: Reading,
    /// Who sees the throw.
    pub audience: Audience,
}

impl Roll {
    /// How often a die may explode when the writer sets no limit.
    pub const USUAL_EXPLOSIONS: u32 = 20;
}

impl Roll {
    /// The values that its reading depends on, besides the dice.
    pub fn operands(&self) -> impl Iterator<Item = &Expr> {
        let success = if let Reading::Successes(it) = &self.reading { Some(it) } else { None };
        let test = success.into_iter().flat_map(|it| [&it.modifier, &it.target]);
        [&self.count].into_iter().chain(self.keep.as_ref().map(|it| &it.count)).chain(test)
    }
}

/// One die. Each throw is a chance event with one equally likely ticket per face.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Die {
    /// What the log calls it: `d6`, `d66`, or its declared name.
    pub name: String,
    /// The type of a face: a whole number or a member.
    pub ty: Type,
    /// The faces. One may stand several times.
    pub faces: Vec<i64>,
}

/// Keeps the best or the worst dice of a throw.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Keep {
    /// Whether the highest are kept, or the lowest.
    pub highest: bool,
    /// How many; never negative. All are kept if there are no more than this.
    pub count: Expr,
}

/// What is made of the dice that were kept.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Reading {
    /// Their sum. For a single die with named faces, its face.
    Total,
    /// A list of them, highest first.
    Pool,
    /// How many succeed.
    Successes(Box<Success>),
}

/// When one die succeeds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Success {
    /// Added to the die before it is compared.
    pub modifier: Expr,
    /// How it is compared.
    pub comparison: Comparison,
    /// What it is compared with.
    pub target: Expr,
    /// A natural value that succeeds whatever the rest says.
    pub always: Option<i64>,
    /// A natural value that fails whatever the rest says.
    pub never: Option<i64>,
}
