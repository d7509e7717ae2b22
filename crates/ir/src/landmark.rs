//! What the lint needs to know of the text: the places that play may or may not come to, and what
//! the writer has said or left unsaid about them.

use playsheet_source::Code;

use crate::{DomainId, LandmarkId, Span};

/// Something that the writer expects to happen in some game. It happens when a
/// [`Mark`](crate::StmtKind::Mark) passes it, or passes an effect within it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Landmark {
    /// What it is.
    pub kind: LandmarkKind,
    /// What the writer calls it: `Finale`, `Hearts K`, `13+`.
    pub name: String,
    /// Where a message about it points.
    pub span: Span,
    /// All of its text.
    pub extent: Span,
    /// What it is part of: a card's phase, an effect's card, or a row's table.
    pub within: Option<LandmarkId>,
}

/// What a [`Landmark`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LandmarkKind {
    /// The phase at this position begins. The first has no landmark, since every game opens in it.
    Phase(u32),
    /// A step begins.
    Step,
    /// A card comes into play: it is chosen or read, or one of the effects within this runs.
    Card {
        /// Its deck.
        deck: DomainId,
        /// Its position in the deck.
        card: u32,
        /// The phase in which it does, if that phase's own table has a row for it.
        phase: Option<u32>,
    },
    /// A card is resolved by its row, or its cell in a column of effects.
    Effect {
        /// Its deck.
        deck: DomainId,
        /// Its position in the deck.
        card: u32,
        /// The phase whose own table has the row, if one does.
        phase: Option<u32>,
        /// The name of the column, if it is a cell.
        column: Option<Span>,
        /// Whether it has no statements of its own: it is `nothing`, `as in` or prose.
        blank: bool,
        /// Whether it is `nothing`.
        nothing: bool,
    },
    /// An option of an `ask` is chosen.
    Choice,
    /// A `when` fires.
    Trigger,
    /// The game ends here.
    Ending,
    /// A `table`, a `results` or a chart of modifiers is consulted.
    Table,
    /// A row of a table is selected.
    Row,
    /// A column of a grid is selected.
    Column,
    /// A row of a chart adds something to the total.
    Modifier,
    /// A `the` that has no `ties` finds several that are as good.
    Tie,
}

/// `allow CODE "why"`.
#[derive(Clone, Debug)]
pub struct Allowance {
    /// The lint that it silences.
    pub code: Code,
    /// The declaration, row or statement in which it does so.
    pub subject: Span,
    /// Its own text.
    pub span: Span,
}

/// Something that the writer declared, and might have no use for.
#[derive(Clone, Debug)]
pub struct Declaration {
    /// What it is.
    pub kind: DeclarationKind,
    /// Its name. An example has none.
    pub name: String,
    /// Where the name stands.
    pub span: Span,
    /// All of its text. Only a column lies inside another declaration.
    pub extent: Span,
    /// Each place that uses it, its own text included, in no order.
    pub uses: Vec<Span>,
}

/// What a [`Declaration`] declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum DeclarationKind {
    Option,
    State,
    Pile,
    Column {
        /// Whether a table gives it values.
        filled: bool,
    },
    Rule,
    Priorities,
    Action,
    Table,
    Chart,
    Kind,
    Die,
    Place,
    Area,
    Deck,
    Roster,
    Example,
}
