//! Statements: control flow, and everything that has an effect.

use crate::{
    ChoiceId, EventId, Expr, FaultId, FunctionId, LandmarkId, LocalId, LoopId, Overflow, Place,
    Range, Roll, Source, Span,
};

/// The most operations from one decision to the next. `check` refuses what is sure to take more,
/// and both back ends leave a game that does take more unfinished.
pub const MAX_OPERATIONS: u64 = 250_000_000;

/// The most legal actions in one decision. A game that comes to more is unfinished.
pub const MAX_ACTIONS: usize = 10_000_000;

/// Statements that run in order.
pub type Block = Vec<Stmt>;

/// One statement, and the text that it was lowered from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stmt {
    /// What it does.
    pub kind: StmtKind,
    /// Where it was written.
    pub span: Span,
}

/// What a [`Stmt`] does.
///
/// Each local is introduced exactly once: as a parameter, by `Let`, as a binder, or as the `into`
/// of a statement. It is in scope from there to the end of the enclosing block or construct.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum StmtKind {
    /// Introduces a local with its first value.
    Let(LocalId, Expr),
    /// Stores a value. The indices are evaluated before it.
    Assign(Place, Expr),
    /// Adds to or takes from what a place holds.
    Change(Change),
    /// Runs a function, and introduces a local for its result if one is given.
    Call {
        /// Receives the result.
        into: Option<LocalId>,
        /// The function.
        function: FunctionId,
        /// An argument for each parameter.
        args: Vec<Expr>,
    },
    /// A condition, what runs if it holds, and what runs if not.
    If(Expr, Block, Block),
    /// Runs the first arm whose patterns all match the subjects. Some arm always does.
    Match(Vec<Expr>, Vec<Arm>),
    /// Runs the body for each value.
    For {
        /// What `Break` calls this loop.
        label: LoopId,
        /// Holds each value in turn.
        binder: LocalId,
        /// The values.
        source: Source,
        /// The body.
        body: Block,
    },
    /// Runs the body until something leaves it.
    Loop(LoopId, Block),
    /// Leaves an enclosing loop.
    Break(LoopId),
    /// Leaves the function. One that has a result never runs off its end.
    Return(Option<Expr>),

    /// Throws dice.
    Roll(Box<Roll>),
    /// Introduces a local with one element of a set that is not empty. It is a chance event with
    /// one ticket per copy, in rising order, even if there is only one. Nothing is logged.
    Pick(LocalId, Expr),
    /// Introduces a local with any value of its scalar type, each as likely as the others.
    Uniform(LocalId),
    /// Waits for a side to decide.
    Ask(Box<Ask>),
    /// Introduces a scalar local with a fact from the people at a real table.
    Umpire {
        /// Receives the answer.
        into: LocalId,
        /// The question.
        question: String,
        /// The answer when nobody is there to ask.
        default: Expr,
    },

    /// Logs an event. Neither the arguments nor the audience can fault, so an engine without a
    /// log skips them.
    Emit(EventId, Vec<Expr>, Audience),
    /// Tells the log that a private branch begins, with the side that owns it if there is one.
    /// Other sides learn what happens in it only at `Merge`.
    Branch(Option<Expr>),
    /// Tells the log that the private branches are over.
    Merge,

    /// Passes the landmark at the position that a scalar gives, which is a literal or a local. It
    /// has no effect on the game. What it marks is the rest of its block.
    Mark(Vec<LandmarkId>, Expr),

    /// Charges one unit to the driver's budget. When none is left the game ends unfinished.
    Tick,
    /// Marks the end of an innermost step, where a driver may pause. Only in the sequence.
    Boundary,
    /// Ends the game, and logs that. The set of sides are the winners; none is a draw.
    End(Expr),
    /// Ends the game with a fault, and logs that.
    Fault(FaultId),
}

/// `place += amount` or `place -= amount`, on a number, length, point or set. It is kept apart
/// from `Assign` because simultaneous changes add up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    /// What changes.
    pub place: Place,
    /// Whether the amount is taken away.
    pub subtract: bool,
    /// The amount, in the place's units.
    pub amount: Expr,
    /// How the result is fitted to the place's type, if it might not fit.
    pub overflow: Option<Overflow>,
}

/// One arm of a match.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Arm {
    /// A pattern for each subject.
    pub patterns: Vec<Pattern>,
    /// What runs.
    pub body: Block,
}

/// The values that an [`Arm`] takes. On an optional, all but `Any` and `None` match what is
/// present.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// Everything.
    Any,
    /// `none`.
    None,
    /// A scalar in one of these ranges, which rise, do not touch, and lie within its type.
    Among(Vec<Range>),
    /// This case of a record, introducing a local for each field that has one.
    Case(u32, Vec<Option<LocalId>>),
}

/// A decision.
///
/// The legal actions are each offer in turn, with every combination of arguments that its guard
/// allows, the first argument varying slowest. Copies of a card count once. Every source and guard
/// is evaluated before the game pauses, so that a fault in one happens there; `side` comes first.
/// The engine logs the action that is chosen.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ask {
    /// Who decides.
    pub side: Expr,
    /// What is offered. No two offers have the same choice.
    pub offers: Vec<Offer>,
    /// Runs, with no pause, if nothing is legal.
    pub otherwise: Block,
}

/// What the other sides do not learn of a choice, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Secrecy {
    /// They learn all of it.
    Open,
    /// They learn its name, but not its arguments.
    Arguments,
    /// They learn only that something was chosen.
    Whole,
    /// They hear nothing, since it is one of several picks that they are told of as one.
    Silent,
}

/// One named alternative of an [`Ask`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Offer {
    /// The name and the types of the arguments.
    pub choice: ChoiceId,
    /// Each argument, and where it comes from. A source may read the arguments before it, and
    /// is never a list.
    pub args: Vec<(LocalId, Source)>,
    /// Which combinations are legal.
    pub guard: Option<Expr>,
    /// What the other sides do not learn of it.
    pub secrecy: Secrecy,
    /// Runs when it is chosen.
    pub body: Block,
    /// Where it was written.
    pub span: Span,
}

/// Who learns of an event.
///
/// In a program for a table a set may instead be of numbers: those of the sides, and the next for the
/// onlookers. An onlooker is in no set of sides.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Audience {
    /// Everyone.
    All,
    /// This set of sides, and the full log.
    Only(Expr),
    /// The sides outside this set, and not the full log: what they get instead of a secret.
    Others(Expr),
}
