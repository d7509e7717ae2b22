//! Declarations.

use playsheet_source::Span;

use super::{
    Binder, Block, Deck, Example, Expr, Labelled, Map, Modifiers, Name, Param, Priorities, Roster,
    Rows, SeenBy, Sentence, Table, Type,
};

/// `[replace] KIND`, at the top level of a file.
#[derive(Clone, Debug)]
pub struct Decl {
    pub kind: DeclKind,
    pub replace: bool,
    /// The comment lines directly above it, or else the comment that ends its first line.
    pub doc: String,
    /// All of it, `assumed` and `allow` aside.
    pub span: Span,
}

/// What a [`Decl`] declares.
#[derive(Clone, Debug)]
pub enum DeclKind {
    /// `format 1`
    Format(u32),
    /// `game "Title"`
    Game(String),
    /// `use "core.rules"`
    Use(String),
    /// `sides Swedes, Russians "the Tsar's army"`
    Sides(Vec<Labelled>),
    /// `field 120cm by 100cm`
    Field {
        width: Expr,
        depth: Expr,
    },
    /// `score -2..2 [= 0]`
    Score {
        ty: Type,
        initial: Option<Expr>,
    },
    /// `option name ["label"]: Type = default`
    Option(Param),
    /// `kind Name { A "label", B(x: 0..3 = 0), 3:2 }`; commas or line breaks separate members.
    Kind {
        name: Name,
        members: Vec<KindMember>,
    },
    /// `die Name { Hit, Hit, Miss }` or `die Average { 2, 3, 3, 4, 4, 5 }`; a face may be `-1`.
    Die {
        name: Name,
        faces: Vec<Labelled>,
    },
    /// `place name ["label"] = (10cm, 20cm)`
    Place {
        name: Labelled,
        at: Expr,
    },
    /// `area name ["label"] = (0cm, 0cm) to (30cm, 20cm)`
    Area {
        name: Labelled,
        from: Expr,
        to: Expr,
    },
    /// `pieces Name ["label"] { ROSTER }`
    Pieces {
        name: Labelled,
        roster: Roster,
    },
    Deck(Deck),
    Map(Map),
    State(State),
    Pile(Pile),
    Rule(Rule),
    Action(Action),
    Table(Table),
    Modifiers(Modifiers),
    Priorities(Priorities),
    /// `when CONDITION [for x in S, ...] { ... }`
    When(Trigger),
    /// `end when CONDITION [for x in S, ...] { ... }`
    EndWhen(Trigger),
    Phase(Phase),
    /// A card table that holds in every phase.
    Cards(Cards),
    /// `setup { ... }`
    Setup(Block),
    /// `sequence [once] { ... }`
    Sequence {
        once: bool,
        body: Block,
    },
    /// `always "claim": CONDITION`
    Always {
        claim: String,
        condition: Expr,
    },
    Example(Example),
    /// A declaration that did not parse: its opening word, and the words in it that could be names
    /// which it declares.
    Broken {
        keyword: Option<String>,
        names: Vec<Name>,
    },
}

/// `Name [(PARAM, ...)] ["label"]`
#[derive(Clone, Debug)]
pub struct KindMember {
    pub name: Labelled,
    pub fields: Vec<Param>,
}

/// `state name[Type, ...] ["label"]: Type [= initial] [seen by WHO]`; the indices are optional.
#[derive(Clone, Debug)]
pub struct State {
    pub name: Labelled,
    pub indices: Vec<Type>,
    pub ty: Type,
    pub initial: Option<Expr>,
    pub seen_by: Option<SeenBy>,
}

/// `pile name[Type, ...] ["label"] of Deck [holds N] [seen by WHO]`; the indices are optional.
#[derive(Clone, Debug)]
pub struct Pile {
    pub name: Labelled,
    pub indices: Vec<Type>,
    pub deck: Name,
    pub holds: Option<Expr>,
    pub seen_by: Option<SeenBy>,
}

/// `name [(PARAM, ...)] [: Type] ["sentence"]`; the sentence may also come before the `:`.
#[derive(Clone, Debug)]
pub struct Signature {
    pub name: Name,
    pub params: Vec<Param>,
    pub result: Option<Type>,
    pub sentence: Option<Sentence>,
}

/// `rule SIGNATURE = EXPR`, which is a block of that one expression, or `rule SIGNATURE { ... }`
#[derive(Clone, Debug)]
pub struct Rule {
    pub signature: Signature,
    pub body: Block,
}

/// `action SIGNATURE { ... }`
#[derive(Clone, Debug)]
pub struct Action {
    pub signature: Signature,
    pub body: Block,
}

/// The parts of a `when` or an `end when`.
#[derive(Clone, Debug)]
pub struct Trigger {
    pub condition: Expr,
    pub binders: Vec<Binder>,
    pub body: Block,
}

/// `phase Name ["label"] [{ [begins when CONDITION] [CARDS]... }]`
#[derive(Clone, Debug)]
pub struct Phase {
    pub name: Labelled,
    pub begins: Option<Expr>,
    pub cards: Vec<Cards>,
    /// Whether a line in it, other than a row, did not parse.
    pub broken: bool,
}

/// `cards Deck { ROWS }`
#[derive(Clone, Debug)]
pub struct Cards {
    pub deck: Name,
    pub rows: Rows,
}
