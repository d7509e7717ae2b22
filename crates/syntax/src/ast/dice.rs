//! Dice.

use super::{BinaryOp, Expr, Name, Pattern, Unit};

/// `roll DICE [UNIT]`, then in any order `reroll`, `explode`, `keep` and `sorted`, then a count.
#[derive(Clone, Debug)]
pub struct Roll {
    /// `4` in `4d6` or `4 Combat`, `(n)` in `(n)d6` or `(n) Combat`; `None` in `d6`.
    pub count: Option<Expr>,
    pub die: Die,
    /// `2d6"`, `d6cm`, `2d6 cm`
    pub unit: Option<Unit>,
    /// `reroll 1`, `reroll 1-2`, `reroll Miss`; one alternative.
    pub reroll: Option<Pattern>,
    pub explode: Option<Explode>,
    pub keep: Option<Keep>,
    /// `sorted`
    pub sorted: bool,
    pub successes: Option<Successes>,
}

/// Which die a [`Roll`] throws.
#[derive(Clone, Debug)]
pub enum Die {
    /// `d6`, `D6`, `d66`
    Sides(u64),
    /// A declared die.
    Named(Name),
}

/// `explode 6 [up to 9 times]`
#[derive(Clone, Debug)]
pub struct Explode {
    pub faces: Pattern,
    pub times: Option<Expr>,
}

/// `keep highest [3]`, `keep lowest [(n)]`
#[derive(Clone, Debug)]
pub struct Keep {
    pub highest: bool,
    pub count: Option<Expr>,
}

/// `[each + MODIFIER] count TEST [, 6 always] [, 1 never]`. `each - m` is a negated modifier.
#[derive(Clone, Debug)]
pub struct Successes {
    pub modifier: Option<Expr>,
    /// A comparison, `is`, `is not` or `in`. `count 4+` is `>=`, and `count Hit` is `is`.
    pub test: BinaryOp,
    /// An expression of the precedence of `+`.
    pub target: Expr,
    pub always: Option<Expr>,
    pub never: Option<Expr>,
}

impl Roll {
    /// One die, with nothing done to it.
    pub fn plain(die: Die) -> Box<Roll> {
        Box::new(Roll {
            count: None,
            die,
            unit: None,
            reroll: None,
            explode: None,
            keep: None,
            sorted: false,
            successes: None,
        })
    }
}
