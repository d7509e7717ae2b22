//! Expressions.
//!
//! From the loosest binding to the tightest: `else`; `or`; `and`; `not`; comparisons, `is` and
//! `in`; `..`; `round` and `shifted`; `+` and `-`; `*`, `/` and `mod`; a sign; then `.name`,
//! `(...)` and `[...]`. A form that opens with a word runs as far right as it can, except that
//! `draw` takes an operand of the tightest kind.

use playsheet_source::Span;

use super::{Name, Roll, Successes, Type};

/// An expression.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// What an [`Expr`] is.
#[derive(Clone, Debug)]
pub enum ExprKind {
    Literal(Literal),
    /// A name; or a card, `Hearts Q` or `Hearts 1`, as its two words with one space between.
    Name(String),
    /// `value.name`, `Cover.Light`
    Field(Box<Expr>, Name),
    /// `name(ARG, ...)`, `card.event(ARG, ...)`
    Call(Box<Expr>, Vec<Arg>),
    /// `name[a, b]`
    Index(Box<Expr>, Vec<Expr>),
    /// `(x, y)`
    Point(Box<Expr>, Box<Expr>),
    /// `[a, b]`
    List(Vec<Expr>),
    /// `low..high [by step]`
    Range {
        low: Box<Expr>,
        high: Box<Expr>,
        step: Option<Box<Expr>>,
    },
    /// `-x`. A leading `+` leaves no node.
    Negate(Box<Expr>),
    /// `not x`. `a not in b` and `s is not empty` are the `not` of their plain forms.
    Not(Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// `s is empty`
    IsEmpty(Box<Expr>),
    /// `x round up`, `x round down`, `x round nearest`
    Round(Box<Expr>, Rounding),
    /// `(attack : defence as Odds round down)`, always in parentheses.
    Odds {
        attack: Box<Expr>,
        defence: Box<Expr>,
        kind: Name,
        rounding: Rounding,
    },
    /// `if CONDITION then a else b`
    If(Box<Condition>, Box<Expr>, Box<Expr>),
    /// `those x in S where C`
    Those(Box<Binder>),
    /// `any x in S, y in T: C` or `all ...`. After `any`, `: C` may be left out.
    Quantified {
        all: bool,
        binders: Vec<Binder>,
        condition: Option<Box<Expr>>,
    },
    /// `name(x in S [where C], ... [: E])`, for `sum`, `min`, `max` and `count`.
    Aggregate {
        function: Name,
        binders: Vec<Binder>,
        value: Option<Box<Expr>>,
    },
    The(Box<The>),
    /// `random [N of] S`
    Random {
        count: Option<Box<Expr>>,
        from: Box<Expr>,
    },
    /// `draw pile`
    Draw(Box<Expr>),
    Roll(Box<Roll>),
    /// `pool [each + m] count >= 4`, on dice that were rolled earlier.
    Count(Box<Expr>, Box<Successes>),
    /// `points within LENGTH of POINT every LENGTH`
    Points {
        within: Box<Expr>,
        centre: Box<Expr>,
        every: Box<Expr>,
    },
    /// `ask umpire "question": Type = default`
    Umpire {
        question: String,
        ty: Box<Type>,
        default: Box<Expr>,
    },
    /// `ask umpire chart(ARG, ...)`
    UmpireCall(Box<Expr>),
    Broken,
}

/// A value that is written out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Literal {
    /// `4`, `2.5` or `0305`, as written: digits, with at most one point.
    Number(String),
    /// `18cm`, `18 cm`, `4.5"`, `2in`: digits as for a number, and the unit.
    Length(String, Unit),
    /// `3:2`, with no spaces.
    Odds(String),
    /// `yes`, `no`
    Flag(bool),
    /// `none`
    None,
}

/// `mm`, `cm`, and `in` or `"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Millimetres,
    Centimetres,
    Inches,
}

/// An operator between two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// `mod`
    Remainder,
    /// `is`
    Is,
    /// `is not`
    IsNot,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    And,
    Or,
    /// `optional else default`
    Else,
    /// `column shifted n`
    Shifted,
}

/// The word after `round`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    Down,
    Up,
    Nearest,
}

/// `[name:] [each] value`
#[derive(Clone, Debug)]
pub struct Arg {
    pub name: Option<Name>,
    /// The word `each`, if it is there.
    pub each: Option<Span>,
    pub value: Expr,
}

/// `name in SOURCE [where CONDITION]`
#[derive(Clone, Debug)]
pub struct Binder {
    pub name: Name,
    pub source: Expr,
    pub filter: Option<Expr>,
}

/// What an `if` tests: `EXPR`, or `let name = OPTIONAL`.
#[derive(Clone, Debug)]
pub struct Condition {
    pub binding: Option<Name>,
    pub value: Expr,
}

/// `the BINDER [with least KEY | with most KEY] [TIES]`
#[derive(Clone, Debug)]
pub struct The {
    pub binder: Binder,
    /// The key, and whether the greatest is wanted.
    pub key: Option<(Expr, bool)>,
    pub ties: Ties,
}

/// How [`The`] settles a tie.
#[derive(Clone, Debug)]
pub enum Ties {
    /// Nothing is said: the first listed wins.
    Unsaid,
    /// `ties first`
    First,
    /// `ties chosen by SIDE`
    ChosenBy(Expr),
    /// `ties random`
    Random,
    /// `ties none`
    None,
}
