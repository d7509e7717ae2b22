//! The right way to write each thing, for the help under a message.

use playsheet_grammar::Rule;

/// An opening word, and how what it opens is written.
pub(super) type Form = (&'static str, &'static str);

const DECLARATIONS: &[Form] = &[
    ("format", "write `format 1`"),
    ("game", "write the title in quotes: `game \"Border skirmish\"`"),
    ("use", "write the file's name in quotes: `use \"core.rules\"`"),
    ("sides", "list the sides with commas: `sides North, South`"),
    ("field", "give the width and the depth: `field 120cm by 100cm`"),
    ("score", "give the range of a score: `score 0..20`"),
    ("option", "an option is written `option stands: 1..8 = 4`"),
    ("kind", "a kind is written `kind Arm { Infantry, Cavalry }`"),
    ("die", "a die is written `die Combat { Hit, Hit, Miss }`"),
    ("place", "a place is written `place village = (10cm, 20cm)`"),
    ("area", "an area is written `area wood = (0cm, 0cm) to (30cm, 20cm)`"),
    ("pieces", "write `pieces Unit {`, then the columns and the rows, then `}`"),
    ("deck", "a deck is written `deck Events { suits Hearts, Spades; ranks A, 2-10 }`"),
    ("map", "write `map squares 8 by 8`, `map hexes 20 by 12` or `map areas { ... }`"),
    ("state", "state is written `state supply: 0..9 = 3`, or `state supply[Side]: 0..9 = 3`"),
    ("pile", "a pile is written `pile hand[Side] of Events holds 5 seen by owner`"),
    ("rule", "a rule is written `rule shaken(unit: Unit) = unit.hits >= 2`"),
    ("action", "an action is written `action rally(unit: Unit) { unit.hits -= 1 }`"),
    ("table", "write `table dice_at(range: Length): 0..4 {`, then the rows, then `}`"),
    ("modifiers", "write `modifiers morale(in_cover: Flag = no) {`, then the rows, then `}`"),
    ("priorities", "write `priorities retreat(unit: Unit, to: Space) {`, then the rows, then `}`"),
    ("when", "a trigger is written `when unit.hits >= 3 for unit in Unit { remove unit }`"),
    (
        "end",
        "an ending is written `end when supply is 0 { North wins }`, or with `{ end game }` for the highest score",
    ),
    ("phase", "a phase is written `phase Assault \"The assault\" { begins when turn > 3 }`"),
    CARDS,
    ("setup", "write `setup { ... }` around what happens before the first turn"),
    ("sequence", "a sequence is written `sequence { step Movement { ... } }`"),
    ("always", "a check is written `always \"Supply never runs out\": supply > 0`"),
    ("example", "an example is written `example \"A hit counts\" { expect hits is 1 }`"),
    ("replace", "put `replace` before a whole declaration: `replace rule limit = 4`"),
    ASSUMED,
    ALLOW,
];

const CARDS: Form = ("cards", "write `cards Events {`, then one row for each card, then `}`");
const ASSUMED: Form =
    ("assumed", "give the reason in quotes: `assumed \"The sheet does not say.\"`");
pub(super) const ALLOW: Form = (
    "allow",
    "give the code of the warning, and the reason in quotes: `allow idle-card \"A bluff.\"`",
);

const STATEMENTS: &[Form] = &[
    ("let", "write `let dice = 2 * stands`, or with a range, `let left: 0..9 = 3`"),
    ("if", "write `if hits > 2 { ... } else { ... }`"),
    ("for", "write `for unit in Unit where unit.hits > 0 { ... }`"),
    ("repeat", "write `repeat 3 times { ... }`, `repeat until done { ... }` or `repeat { ... }`"),
    ("stop", "write `stop`, `stop with 3` or `stop repeating`"),
    ("results", "write `results roll 2d6 {`, then rows such as `| 2-5 | retire(unit)`, then `}`"),
    (
        "ask",
        "write `ask North Rally(unit from Unit) { ... }`, or `ask North { Stand { ... }; Run { ... } }`",
    ),
    ("may", "write `may ask North Rally(unit from Unit) { ... }`"),
    ("say", "put the sentence in quotes: `say \"{unit} breaks and runs.\"`"),
    ("nothing", "`nothing` stands alone; in a row a sentence may follow: `nothing \"A lull.\"`"),
    ("remove", "name the piece: `remove unit`"),
    (
        "return",
        "`return unit` brings a piece back into play; to give a result, write `stop with 3`",
    ),
    (
        "move",
        "write `move unit toward goal by 6cm stopping within 2cm of enemies`, or `move card to discards`",
    ),
    ("shuffle", "name the pile: `shuffle Events`"),
    ("reveal", "write `reveal hand[North]`, or `reveal hand[North] to South`"),
    ("resolve", "write `resolve draw Events`"),
    ("step", "a step is written `step Movement { ... }`"),
    ("together", "write `together for side in sides { ... }`, or `together { ... }`"),
    ("at", "write `at next Movement { ... }`, or `at end of next Movement for side { ... }`"),
    ("go", "name the phase: `go to Assault`"),
    ("nobody", "write `nobody wins`"),
    ("end", "write `end game`"),
    ASSUMED,
    ALLOW,
];

const EXAMPLE_LINES: &[Form] = &[
    ("given", "write `given supply = 3`"),
    ("next", "write `next roll is 6, 2` or `next draw is Hearts Q`"),
    ("choose", "write `choose Rally(Guards)`"),
    ("play", "write `play 1 step` or `play 3 steps`"),
    ("expect", "write `expect supply is 3`, `expect North wins` or `expect can choose Pass`"),
];

const DECK_LINES: &[Form] = &[
    ("suits", "list the suits with commas: `suits Hearts, Spades \"Swords\"`"),
    ("ranks", "list the ranks with commas: `ranks A, 2-10, J, Q, K`"),
    ("reshuffle", "write `reshuffle when empty`, or `reshuffle discards when empty`"),
    ("seen", "write `seen by all`, `seen by nobody` or `seen by North`"),
];

const PHASE_LINES: &[Form] = &[("begins", "write `begins when turn > 3`"), CARDS];

const MODIFIER_LINES: &[Form] = &[("include", "write `include terrain(unit) if in_cover`")];

/// The forms that open with a word inside an expression.
pub(super) const VALUES: &[Form] = &[
    (
        "roll",
        "dice are written `roll 2d6`, `roll (stands)d6 count >= 4` or `roll 4d6 keep highest 3`",
    ),
    ("those", "write `those unit in Unit where unit.hits > 0`"),
    ("any", "write `any unit in Unit: unit.hits > 0`"),
    ("all", "write `all unit in Unit: unit.hits > 0`"),
    ("the", "write `the unit in Unit with least unit.hits ties random`"),
    ("random", "write `random Unit`, or `random 2 of Unit`"),
    ("draw", "name the pile: `draw Events`"),
    (
        "within",
        "write `points within 12cm of unit.at every 1cm`, or in a move, `stopping within 2cm of enemies`",
    ),
    ("umpire", "write `ask umpire \"Is it in cover?\": Flag = no`"),
    ("as", "odds are written `(attack : defence as Odds round down)`"),
    ("until", "write `ready = no until next Movement`, or `repeat until done { ... }`"),
];

/// What some text was meant to be: a line of some body, a cell of some column, or a whole.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Context {
    File,
    Value,

    Declaration,
    Statement,
    Offer,
    Example,
    Member,
    Face,
    Roster,
    Deck,
    Map,
    Phase,
    Row,
    Modifier,

    Key,
    Effect,
    Result,
    Property,
    Links,
    Label,
    RowName,
    Column,
    KeyHeading,
    Heading,
    Amount,
    Applies,
    Priority,
}

impl Context {
    /// The rule that reads it, what it is called, and how it is written.
    fn parts(self) -> (Rule, &'static str, &'static str) {
        match self {
            Self::File => (Rule::file, "a declaration", Self::Declaration.form()),
            Self::Value => (
                Rule::lone_expr,
                "a value",
                "a value is written like `hits + 1`, `roll 2d6` or `weather is Rain`",
            ),
            Self::Declaration => (
                Rule::declaration_line,
                "a declaration",
                "a declaration opens with a word such as `sides`, `kind`, `deck`, `rule`, `action` or `sequence`; a comment opens with `#`",
            ),
            Self::Statement => (
                Rule::statement,
                "something to do",
                "write one thing to do on each line, such as `unit.hits += 1` or `rally(unit, 2)`",
            ),
            Self::Offer => (
                Rule::offer_line,
                "a choice",
                "each choice has a line of its own, such as `Rally(unit from Unit) if ready { ... }`",
            ),
            Self::Example => (
                Rule::example_line,
                "a line of an example",
                "an example's lines open with `given`, `next`, `choose`, `play` or `expect`, or call an action",
            ),
            Self::Member => (
                Rule::member_line,
                "a member",
                "list the members with commas: `Infantry, HeavyCavalry \"heavy cavalry\"`",
            ),
            Self::Face => (
                Rule::face_line,
                "a face",
                "list the faces with commas: `Hit, Hit, Miss` or `2, 3, 3, 4`",
            ),
            Self::Roster | Self::Map => (
                if self == Self::Map { Rule::map_line } else { Rule::roster_line },
                "a column or a row",
                "a column is written `hits: 0..4 = 0`, and a row opens with `|`",
            ),
            Self::Deck => (
                Rule::deck_line,
                "a line of a deck",
                "a deck holds `suits`, `ranks`, `reshuffle when empty`, columns such as `cost: 0..4 = 1`, and rows that open with `|`",
            ),
            Self::Phase => (
                Rule::phase_line,
                "`begins when` or `cards`",
                "a phase holds `begins when ...` and card tables, `cards Events { ... }`",
            ),
            Self::Row => (
                Rule::row_line,
                "a row",
                "each row opens with `|` and stays on one line, except inside `( )` or `{ }`",
            ),
            Self::Modifier => (
                Rule::modifier_line,
                "a row",
                "a row is written `| +1 | if in_cover | \"In cover\"`, or `include terrain(unit) if near`",
            ),
            Self::Key => (
                Rule::pattern_cell,
                "a key",
                "a key is a value, a list or a range, with no arithmetic: `Hearts`, `1, 3`, `2-7`, `12+`, `up to 8\"`, `any` or `else`",
            ),
            Self::Effect => (
                Rule::effect_cell,
                "an effect",
                "an effect is words in quotes, things to do with `;` between them, or both: `\"They charge.\" advance(unit); fire(unit)`",
            ),
            Self::Result => (
                Rule::result_cell,
                "a result",
                "a result is one value, such as `4`, `8\"`, `2d6` or `Rain`, or `NA` for none",
            ),
            Self::Property => (
                Rule::value_cell,
                "a value",
                "this cell holds one value, such as `4`, `Infantry` or `(10cm, 20cm)`, or `NA` for none",
            ),
            Self::Links => {
                (Rule::links_cell, "a list of areas", "list the areas with commas: `Ford, Mill`")
            }
            Self::Label => (Rule::label_cell, "a label", "put the label in quotes: `\"In cover\"`"),
            Self::RowName => (
                Rule::name_cell,
                "a name",
                "a name is one word, and a label in quotes may follow: `OldGuard \"Old Guard\"`",
            ),
            Self::Column => (
                Rule::column_cell,
                "a column",
                "the first row is the header, such as `| name | side: Side | stands: 1..8`",
            ),
            Self::KeyHeading => (
                Rule::key_cell,
                "the name of a key",
                "the header names the keys first: `| weapon | range: Length`, or for a grid, `| size \\ column | 1 | 2`",
            ),
            Self::Heading => (
                Rule::heading_cell,
                "the name of a result",
                "the header names each result and its type, as in `| weapon | range: Length`; a table with one result can say it after its name: `table range(weapon: Weapon): Length`",
            ),
            Self::Amount => (Rule::amount_cell, "an amount", Self::Modifier.form()),
            Self::Applies => (
                Rule::applies_cell,
                "`if`, `per` or `always`",
                "say when it applies: `if in_cover`, `per stands_lost` or `always`",
            ),
            Self::Priority => (
                Rule::priority_cell,
                "`must`, `prefer`, `most` or `least`",
                "a row is written `| must | not blocked(to) | \"Never into the enemy\"`",
            ),
        }
    }

    pub(crate) fn rule(self) -> Rule {
        self.parts().0
    }

    pub(super) fn noun(self) -> &'static str {
        self.parts().1
    }

    pub(crate) fn form(self) -> &'static str {
        self.parts().2
    }

    /// The forms that open with a word here.
    pub(crate) fn forms(self) -> impl Iterator<Item = Form> + Clone {
        let (own, shared): (&[Form], &[Form]) = match self {
            Self::Declaration => (DECLARATIONS, &[]),
            Self::Statement | Self::Effect => (STATEMENTS, &[]),
            Self::Example => (EXAMPLE_LINES, STATEMENTS),
            Self::Deck => (DECK_LINES, &[]),
            Self::Phase => (PHASE_LINES, &[]),
            Self::Modifier | Self::Amount => (MODIFIER_LINES, &[]),
            _ => (&[], &[]),
        };
        own.iter().chain(shared).copied()
    }

    pub(crate) fn opens_with(self, word: &str) -> bool {
        self.forms().any(|(opening, _)| opening == word)
    }
}
