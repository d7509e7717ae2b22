//! Tables of all kinds. A row opens with `|`; a trailing `|` and `|---|` rows are dropped.

use super::Labelled;
use playsheet_source::Span;

use super::{Block, Expr, Literal, Name, Sentence, Signature, Type};

/// What a key cell matches: alternatives with commas between them.
#[derive(Clone, Debug)]
pub struct Pattern {
    /// Empty for a blank cell.
    pub alternatives: Vec<Alternative>,
    pub span: Span,
}

/// One alternative of a [`Pattern`].
#[derive(Clone, Debug)]
pub enum Alternative {
    /// `Hearts`, `3`, `-1`, `+2`, `yes`, `none`, `3:2`, `8"`
    One(Key),
    /// `1-7`, `9-X`, `1..7`, `-3..-1`, `4"-8"`
    Between(Key, Key),
    /// `12+`, `12 or more`
    AtLeast(Key),
    /// `2 or less`
    AtMost(Key),
    /// `up to 8"`
    UpTo(Key),
    /// `Safe(limit)`
    Case(Name, Vec<Name>),
    /// `any`
    Any,
    /// `else`
    Else,
    Broken,
}

/// One value in a [`Pattern`].
#[derive(Clone, Debug)]
pub struct Key {
    pub kind: KeyKind,
    pub span: Span,
}

/// What a [`Key`] is.
#[derive(Clone, Debug)]
pub enum KeyKind {
    /// A member's name.
    Name(String),
    /// A literal, and whether a minus stands before it.
    Literal(Literal, bool),
}

/// The rows of a card table or of `results`: key cells, and an effect in the last cell.
#[derive(Clone, Debug)]
pub struct Rows {
    pub rows: Vec<EffectRow>,
    /// Whether a row was dropped because it could not be split into cells.
    pub broken: bool,
    pub span: Span,
}

/// `| KEY | ... | EFFECT`. In `| Q |` and `| | Q |` the effect is blank.
#[derive(Clone, Debug)]
pub struct EffectRow {
    pub keys: Vec<Pattern>,
    pub effect: Effect,
    pub span: Span,
}

/// What a card or a result does.
#[derive(Clone, Debug)]
pub struct Effect {
    pub kind: EffectKind,
    pub span: Span,
}

/// What an [`Effect`] is.
#[derive(Clone, Debug)]
pub enum EffectKind {
    /// `["sentence"] STATEMENT; ...`, or `nothing "sentence"`. A string alone is a block of one
    /// prose statement.
    Run {
        sentence: Option<Sentence>,
        body: Block,
    },
    /// `as in Phase`
    AsIn(Name),
    Blank,
    Broken,
}

/// `table SIGNATURE { [HEADER] ROW... }`. Each parameter is a key.
///
/// The first row is a header if it has a `\`, if the table has no result type, or if its first
/// cell is a parameter's name.
#[derive(Clone, Debug)]
pub struct Table {
    pub signature: Signature,
    pub header: Option<Header>,
    pub rows: Vec<TableRow>,
    /// Whether the header did not parse, or a row was dropped.
    pub broken: bool,
}

/// The first row of a [`Table`].
#[derive(Clone, Debug)]
pub struct Header {
    /// The leading cells, which name parameters.
    pub keys: Vec<Name>,
    pub results: Results,
    pub span: Span,
}

/// The cells of a [`Header`] after its keys.
#[derive(Clone, Debug)]
pub enum Results {
    /// `| size \ column | -1 | 0 | +1`: the name after the `\`, and a pattern for each column.
    Grid(Name, Vec<Pattern>),
    /// `| close: Length | long: Length or none`; a single result may leave its type out.
    Named(Vec<(Labelled, Option<Type>)>),
}

/// One row of a [`Table`]: as many keys as the header names (or one), and the cells after them.
#[derive(Clone, Debug)]
pub struct TableRow {
    pub keys: Vec<Pattern>,
    pub cells: Vec<Cell>,
    pub span: Span,
}

/// A result in a [`Table`]. `NA` and `-` are `none`, and dice need no `roll`: `2d6"`, `d6 + 1`.
#[derive(Clone, Debug)]
pub struct Cell {
    /// `None` if it is blank.
    pub value: Option<Expr>,
    /// The string after the value.
    pub printed: Option<String>,
    pub span: Span,
}

/// `modifiers SIGNATURE { ROW... }`. A result type, such as `-3..3 capped`, bounds the total.
#[derive(Clone, Debug)]
pub struct Modifiers {
    pub signature: Signature,
    pub rows: Vec<Modifier>,
}

/// One row of [`Modifiers`].
#[derive(Clone, Debug)]
pub struct Modifier {
    pub kind: ModifierKind,
    pub span: Span,
}

/// What a [`Modifier`] is.
#[derive(Clone, Debug)]
pub enum ModifierKind {
    /// `| AMOUNT | [per COUNT] [if CONDITION] | "label"`; the middle may be blank or `always`.
    Amount {
        amount: Expr,
        per: Option<Expr>,
        condition: Option<Expr>,
        label: Option<String>,
    },
    /// `include chart(...) [if CONDITION]`, on a line of its own or as a row.
    Include {
        call: Expr,
        condition: Option<Expr>,
    },
    Broken,
}

/// `priorities SIGNATURE { ROW... }`. The last parameter is the candidate.
#[derive(Clone, Debug)]
pub struct Priorities {
    pub signature: Signature,
    pub rows: Vec<Priority>,
}

/// `| must | EXPR [| "label"]`, or `prefer`, `most` or `least`.
#[derive(Clone, Debug)]
pub struct Priority {
    pub kind: PriorityKind,
    pub value: Expr,
    pub label: Option<String>,
    pub span: Span,
}

/// The first cell of a [`Priority`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PriorityKind {
    Must,
    Prefer,
    Most,
    Least,
}
