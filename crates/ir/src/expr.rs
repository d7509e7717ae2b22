//! Expressions. They read and may fault, but never write, roll or ask.

use crate::{DomainId, FaultId, FunctionId, LocalId, Type, Value, VarId};

/// A computation and the type of its result. Operands are evaluated left to right.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Expr {
    /// What it computes.
    pub kind: ExprKind,
    /// What it gives.
    pub ty: Type,
}

/// What an [`Expr`] computes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ExprKind {
    /// A constant.
    Literal(Value),
    /// The value in a place.
    Read(Place),
    /// The result of a function that has no effect but faults.
    Call(FunctionId, Vec<Expr>),
    /// An operation on its operands, all of which are evaluated.
    Apply(Op, Vec<Expr>),
    /// The second flag if the first holds, which is not evaluated otherwise.
    And(Box<Expr>, Box<Expr>),
    /// The second flag unless the first holds, which is not evaluated otherwise.
    Or(Box<Expr>, Box<Expr>),
    /// A condition, the value if it holds, and the value if not.
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    /// Stores the first expression in a local, for the second to read.
    Let(LocalId, Box<Expr>, Box<Expr>),
    /// One value out of many.
    Fold(Box<Fold>),
    /// The set of indices at which a variable with one index holds the value.
    Where(VarId, Box<Expr>),
    /// The spaces that can be reached for a price.
    Reach(Box<Reach>),
}

/// Somewhere that holds a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// A local of the running function.
    Local(LocalId),
    /// One cell of a variable, with an expression for each of the variable's indices.
    Cell(VarId, Vec<Expr>),
}

/// A strict operation. Arithmetic is on raw units, whatever the operands' types: the checker has
/// matched the scales, and the type of the [`Expr`] says what the result is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// `(flag)`
    Not,
    /// `(a, b)`: scalars are ordered; any two values of one type can be equal or not.
    Compare(Comparison),
    /// `(a, b)`: numbers or lengths; points, by coordinate, held within [`Range::LENGTH`]; or
    /// sets, whose copies add up as far as there are any.
    ///
    /// [`Range::LENGTH`]: crate::Range::LENGTH
    Add,
    /// `(a, b)`: as [`Op::Add`], taking away.
    Subtract,
    /// `(a, b)`
    Multiply,
    /// `(a, b)`, where `b` is never 0.
    Divide(Rounding),
    /// `(a, b)`, where `b` is above 0: what is left after dividing and rounding down.
    Remainder,
    /// `(a, b)`: the lesser number or length.
    Min,
    /// `(a, b)`: the greater number or length.
    Max,
    /// `(a)`
    Abs,
    /// `(a)`: brings a number or length into the bounds of the result's type, or a point onto the
    /// field.
    Fit(Overflow),
    /// `(scalar)`: the same raw value as another scalar type, whose bounds it is known to be in.
    Cast,

    /// `(value)`: an optional that is present.
    Present,
    /// `(optional)`: its value. If the fault is not given, it is known to be present.
    Unwrap(Option<FaultId>),

    /// `(elements...)`: the set or list of them.
    Collect,
    /// `(set, set)`: what both hold.
    Intersect,
    /// `(set or list, element)`. The element may be outside the bounds of a set of numbers.
    Contains,
    /// `(set or list)`: how many it holds.
    Count,
    /// `(set)`: its lowest element, as an optional.
    First,
    /// `(list, position from 0)`: the item, as an optional. The position may be anything.
    Item,
    /// `(list, item)`: the list with the item at its end, or unchanged if it is full.
    Push,
    /// `(list, item)`: the list without the last item equal to this, if there is one.
    Without,

    /// `(fields...)`: this case of the result's record.
    Build(u32),
    /// `(record)`: this field of a record with one case.
    Field(u32),

    /// `(x, y)`
    Point,
    /// `(point)`
    X,
    /// `(point)`
    Y,
    /// `(point, point)`: the length between them, rounded up.
    Distance,
    /// `(from, to)`: whole degrees clockwise from the y axis, 0 to 359, to the nearest.
    Bearing,
    /// `(from, to, length)`: the point that far along, never farther and never past `to`. A
    /// negative length leads directly away.
    Toward,
    /// `(from, to, obstacle, length)`: where the move first comes within that length of the
    /// obstacle, or `to`. A move that starts that close stays at `from` if it leads closer.
    StopShort,

    /// `(space)`: the set of its neighbours.
    Adjacent(DomainId),
    /// `(space, space)`: the fewest links between them, or the number of spaces if no path joins
    /// them.
    Links(DomainId),
    /// `(set of spaces, number)`: whether that many lie in a straight unbroken line of a grid. On
    /// squares a diagonal always counts.
    InARow(DomainId),
}

/// How two values may be compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// Where a quotient goes when it is not whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    /// Toward minus infinity.
    Down,
    /// Toward plus infinity.
    Up,
    /// To the nearest, with halves going up.
    Nearest,
}

/// What becomes of a value outside its bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Overflow {
    /// It stops at the bound.
    Cap,
    /// The game ends with this fault.
    Fault(FaultId),
}

/// Values to go through, fixed before the first is visited.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// The elements of a set in rising order, or the items of a list.
    Items(Expr),
    /// Numbers or lengths from the first as far as the second, in steps of so many units.
    Range(Expr, Expr, i64),
    /// The points of a square lattice around a centre that lie on the field and within a
    /// distance, by rising y and then x. The centre is one of them.
    Points {
        /// The middle of the lattice.
        centre: Expr,
        /// The greatest distance.
        within: Expr,
        /// The spacing in micrometres, above 0.
        every: i64,
    },
}

/// Goes through a source and reduces the values that pass a filter to one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fold {
    /// Holds each value in turn.
    pub binder: LocalId,
    /// The values.
    pub source: Source,
    /// Which of them count.
    pub filter: Option<Expr>,
    /// What is made of them.
    pub reduce: Reduce,
}

/// What a [`Fold`] makes of its values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Reduce {
    /// Whether there is one. Stops at the first.
    Any,
    /// The set or list of the expression's values. A list that is full takes no more.
    Collect(Expr),
    /// The sum of a number or length; or of sets, as [`Op::Add`] has it.
    Sum(Expr),
    /// The first value whose scalar key is least, as an optional.
    Least(Expr),
    /// The first value whose scalar key is greatest, as an optional.
    Most(Expr),
}

/// The spaces that some path from `start` reaches within a budget, `start` included.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reach {
    /// The map.
    pub map: DomainId,
    /// Where the paths begin.
    pub start: Expr,
    /// The most that a path may cost, in the units of the cost.
    pub budget: Expr,
    /// Takes `args`, the space left and the space entered. Gives an optional number that is not
    /// negative, where `none` bars the way.
    pub cost: FunctionId,
    /// The first arguments of `cost`.
    pub args: Vec<Expr>,
}
