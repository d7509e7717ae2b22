//! Statements.

use playsheet_source::Span;

use super::{Binder, Condition, Expr, Labelled, Name, Rows, Sentence, Type};

/// `{ ... }`: statements with line breaks or `;` between them.
#[derive(Clone, Debug)]
pub struct Block {
    pub stmts: Vec<Stmt>,
    pub span: Span,
}

/// A statement.
#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

/// What a [`Stmt`] is.
#[derive(Clone, Debug)]
pub enum StmtKind {
    /// A call, or the value of the block that it ends.
    Expr(Expr),
    /// `let name [: Type] = value`
    Let {
        name: Name,
        ty: Option<Type>,
        value: Expr,
    },
    /// `target = value [until MOMENT]`, or with `+=` or `-=`.
    Assign {
        target: Expr,
        op: AssignOp,
        value: Expr,
        until: Option<Moment>,
    },
    /// `if CONDITION { ... } else if CONDITION { ... } else { ... }`
    If {
        branches: Vec<(Condition, Block)>,
        otherwise: Option<Block>,
    },
    /// `for BINDER, ... { ... }`
    For {
        binders: Vec<Binder>,
        body: Block,
    },
    /// `repeat HOW { ... }`
    Repeat {
        how: Repeat,
        body: Block,
    },
    /// `stop repeating`
    StopRepeating,
    /// `stop [with VALUE]`
    Stop(Option<Expr>),
    /// `results VALUE { ROWS }`
    Results {
        value: Expr,
        rows: Rows,
    },
    Ask(Box<Ask>),

    /// `say "sentence"`
    Say(Sentence),
    /// A string alone.
    Prose(Sentence),
    /// `nothing`
    Nothing,

    /// `remove PIECE`
    Remove(Expr),
    /// `return PIECE`
    Return(Expr),
    Travel(Box<Travel>),
    /// `move CARDS [from PILE] to [top of | bottom of] PILE`
    Move {
        what: Expr,
        from: Option<Expr>,
        position: Option<Position>,
        to: Expr,
    },
    /// `shuffle PILE`
    Shuffle(Expr),
    /// `reveal SECRET [to SIDE]`
    Reveal {
        what: Expr,
        to: Option<Expr>,
    },
    /// `resolve draw Deck`, `resolve card`, `resolve card.event(side)`
    Resolve(Expr),

    /// `step Name ["label"] { ... }`. In `step Name together for ... { ... }` and
    /// `step Name for ... { ... }` the body is that one statement.
    Step {
        name: Labelled,
        body: Block,
    },
    /// `together for BINDER, ... { ... }`; or `together { ... }`, where each statement is a branch.
    Together {
        binders: Vec<Binder>,
        body: Block,
    },
    /// `at MOMENT { ... }`
    Delay {
        moment: Moment,
        body: Block,
    },
    /// `go to Phase`
    GoTo(Name),
    /// `SIDE wins`, `SIDES win`
    Wins(Expr),
    /// `nobody wins`
    NobodyWins,
    /// `end game`
    EndGame,
    /// A statement that did not parse, with the name that it binds if it opens with `let`.
    Broken(Option<Name>),
}

/// `=`, `+=` or `-=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssignOp {
    Set,
    Add,
    Subtract,
}

/// What follows `repeat`.
#[derive(Clone, Debug)]
pub enum Repeat {
    Forever,
    /// `3 times`
    Times(Expr),
    /// `until CONDITION`
    Until(Expr),
    /// `while CONDITION`
    While(Expr),
}

/// `[end of] next Step [for SIDE]`
#[derive(Clone, Debug)]
pub struct Moment {
    pub end_of: bool,
    pub step: Name,
    pub side: Option<Expr>,
    pub span: Span,
}

/// `top of` or `bottom of`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Top,
    Bottom,
}

/// `move PIECE toward GOAL [by LENGTH] [stopping within LENGTH of OBSTACLES]`, or `away from`.
/// `up to` may stand for `by`.
#[derive(Clone, Debug)]
pub struct Travel {
    pub piece: Expr,
    pub away: bool,
    pub goal: Expr,
    pub by: Option<Expr>,
    pub stopping: Option<(Expr, Expr)>,
}

/// `[may] ask SIDE [secretly] OFFER [otherwise { ... }]`, or with `{ OFFER... }`.
/// SIDE is a name with any `.name`, `(...)` and `[...]` that touch it, or is in parentheses.
#[derive(Clone, Debug)]
pub struct Ask {
    pub may: bool,
    pub side: Expr,
    pub secretly: bool,
    pub offers: Vec<Offer>,
    pub otherwise: Option<Block>,
    /// Whether an offer was dropped because it did not parse.
    pub broken: bool,
}

/// `Name [(ARG, ...)] ["label"] [if GUARD] [for each in any order] { ... }`
#[derive(Clone, Debug)]
pub struct Offer {
    pub name: Labelled,
    pub args: Vec<OfferArg>,
    pub guard: Option<Expr>,
    pub in_any_order: bool,
    pub body: Block,
    pub span: Span,
}

/// `name from [HOW MANY of] SOURCE`
#[derive(Clone, Debug)]
pub struct OfferArg {
    pub name: Name,
    pub subset: Option<Subset>,
    pub source: Expr,
}

/// How many of its source an [`OfferArg`] takes, one at a time. A count is a literal, a name, or
/// in parentheses.
#[derive(Clone, Debug)]
pub enum Subset {
    /// `some of`
    Some,
    /// `2 of`
    Exactly(Expr),
    /// `up to 2 of`
    UpTo(Expr),
}
