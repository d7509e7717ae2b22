//! Declarations that list things with columns: pieces, decks and maps.

use playsheet_source::Span;

use super::{Effect, Expr, Labelled, Name, Param, Pattern, SeenBy, Type};

/// Column lines and at most one table, whose first row is its header.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    /// Columns on lines of their own: `hits: 0..4 capped = 0`.
    pub columns: Vec<Column>,
    /// The header's cells, the key (such as `name`) included.
    pub header: Vec<Column>,
    pub rows: Vec<RosterRow>,
    /// Whether a column line or the header did not parse.
    pub broken: bool,
}

/// `name [(PARAM, ...)] ["label"] [: Type] [= default] [seen by WHO]`
#[derive(Clone, Debug)]
pub struct Column {
    pub name: Labelled,
    /// `None` without parentheses. With them and no type, the cells are effects.
    pub params: Option<Vec<Param>>,
    pub ty: Option<Type>,
    pub default: Option<Expr>,
    pub seen_by: Option<SeenBy>,
    pub doc: String,
    pub span: Span,
}

/// One row under a roster's header. It has as many cells as the header, blanks added at the end.
#[derive(Clone, Debug)]
pub struct RosterRow {
    pub cells: Vec<RosterCell>,
    pub doc: String,
    pub span: Span,
}

/// One cell of a [`RosterRow`]. The header's cell decides how it is read.
#[derive(Clone, Debug)]
pub enum RosterCell {
    /// The first cell, where the rows declare things: `Kropotov "Horse Grenadiers"`.
    Name(Labelled),
    /// The first cell of a grid's row, or the first two of an edge's: `0305, 0401-0403`.
    Key(Pattern),
    /// A value, and what is printed for it if a string follows. `NA` and `-` are `none`. Under
    /// `links`, `A, B` is the list `[A, B]`.
    Value(Expr, Option<String>),
    /// A string alone in a cell that holds a value.
    Words(String, Span),
    /// A cell under a header with parentheses and no type.
    Effect(Effect),
    Blank(Span),
    Broken(Span),
}

/// `deck Name ["label"] { [suits ...] [ranks ...] [RESHUFFLE] [seen by WHO] [ROSTER] }`
#[derive(Clone, Debug)]
pub struct Deck {
    pub name: Labelled,
    /// `suits Hearts "Books", Spades`
    pub suits: Vec<Labelled>,
    /// `ranks A, 2-10, J "Unter"`
    pub ranks: Vec<Ranks>,
    pub reshuffle: Option<Reshuffle>,
    pub seen_by: Option<SeenBy>,
    /// Named cards. Its `broken` covers the deck's other lines too.
    pub roster: Roster,
}

/// One item after `ranks`.
#[derive(Clone, Debug)]
pub enum Ranks {
    One(Labelled),
    /// `2-10` or `2..10`
    Run {
        first: u32,
        last: u32,
        span: Span,
    },
}

/// `reshuffle [pile] when empty`
#[derive(Clone, Debug)]
pub struct Reshuffle {
    pub pile: Option<Name>,
    pub span: Span,
}

/// `map [Name] ["label"] SHAPE [{ ROSTER [edges { ROSTER }] }]`. Without a name it is `Space`.
#[derive(Clone, Debug)]
pub struct Map {
    pub name: Labelled,
    pub shape: Shape,
    pub spaces: Roster,
    pub edges: Option<Roster>,
}

/// How a map is laid out.
#[derive(Clone, Debug)]
pub enum Shape {
    /// `squares 7 by 6 [with diagonals]`
    Squares { columns: u64, rows: u64, diagonals: bool, span: Span },
    /// `hexes 20 by 12`
    Hexes { columns: u64, rows: u64, span: Span },
    /// `areas`; the rows of the roster declare them.
    Areas,
}
