//! The catalogue of diagnostics. The tests demand a snapshot of each.

macro_rules! codes {
    ($($variant:ident $name:literal $summary:literal,)*) => {
        /// A kind of mistake, with the name that messages show in brackets.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Code {
            $(#[doc = $summary] $variant,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Code] = &[$(Code::$variant,)*];

            /// The name, such as `card-without-row`.
            pub fn name(self) -> &'static str {
                match self { $(Code::$variant => $name,)* }
            }

            /// What it means, in one sentence.
            pub fn summary(self) -> &'static str {
                match self { $(Code::$variant => $summary,)* }
            }
        }
    };
}

codes! {
    // Files
    Limit "limit" "The ruleset is past one of Playsheet's limits.",
    UnreadableFile "unreadable-file" "A file is missing, or is not text.",
    UnknownFormat "unknown-format" "The file is in a format that this Playsheet does not read.",
    UseCycle "use-cycle" "A file uses itself.",
    NothingToReplace "nothing-to-replace" "`replace` has no earlier declaration to override.",

    // Syntax
    Syntax "syntax" "The text is not in the form that the language expects.",
    UnclosedBracket "unclosed-bracket" "A bracket or brace is opened and never closed.",
    UnopenedBracket "unopened-bracket" "A bracket or brace closes nothing.",
    UnclosedText "unclosed-text" "Text in quotes does not end on its line.",
    InchMarkInText "inch-mark-in-text" "An inch mark inside quotes has no backslash before it.",
    WrongQuotes "wrong-quotes" "Text stands between single quotes.",
    WrongComment "wrong-comment" "A comment does not start with `#`.",
    WrongSymbol "wrong-symbol" "A symbol from another language is spelt differently here.",
    AmbiguousComma "ambiguous-comma" "A comma between digits could mark decimals, thousands or a list.",
    EqualsInCondition "equals-in-condition" "`=` is used to compare, which is the job of `is`.",
    MissingRoll "missing-roll" "Dice are written without `roll`.",
    IncompleteIf "incomplete-if" "An `if` that gives a value lacks its `then` or its `else`.",
    UnknownKeyword "unknown-keyword" "A word of the language is misspelt.",
    NameOrKeyword "name-or-keyword" "A word with capitals is read as a name where a word of the language is needed, or the other way about.",
    ReservedWord "reserved-word" "A word of the language is used as a name.",
    Misplaced "misplaced" "A line is well formed, but cannot stand where it is.",
    SaidTwice "said-twice" "Something that can be said once is said again.",
    WrongCellCount "wrong-cell-count" "A row has more or fewer cells than its table.",

    // Names
    UnknownName "unknown-name" "A name is used and never declared.",
    DoubledName "doubled-name" "Two things have one name.",
    AmbiguousName "ambiguous-name" "A name could mean members of several kinds, or names that differ only in their capitals.",
    MissingDeclaration "missing-declaration" "Something needs sides, a field, phases or steps, and there are none.",
    EmptyDeclaration "empty-declaration" "A kind, roster or deck has nothing in it.",

    // Values
    InvalidType "invalid-type" "A type is missing, or does not suit its place.",
    TypeMismatch "type-mismatch" "A value is not of the type that is needed.",
    LengthAndNumber "length-and-number" "A length is mixed with a plain number.",
    OutOfRange "out-of-range" "A value can never lie within its range.",
    BackwardRange "backward-range" "A range runs from high to low.",
    NeedsRounding "needs-rounding" "A fraction is kept where it may not fit.",
    NotAValue "not-a-value" "A name that is not a value is used as one.",
    NotConstant "not-constant" "Something that is fixed before play depends on play.",
    MissingValue "missing-value" "A value is needed, and none is given.",
    UnusedValue "unused-value" "A value is worked out, and nothing uses it.",
    InvalidDice "invalid-dice" "These dice cannot be thrown in this way.",

    // Rules and actions
    WrongArguments "wrong-arguments" "A call or an index does not give what is asked for.",
    MisplacedEach "misplaced-each" "`each` stands where several calls cannot be made.",
    Recursion "recursion" "A rule or an action uses itself.",
    EffectInRule "effect-in-rule" "Something that may only read rolls, asks or changes the game.",
    CannotAssign "cannot-assign" "Something that cannot change is given a value.",
    ChoiceMismatch "choice-mismatch" "One choice is offered with different arguments.",
    NotTogether "not-together" "Something is done simultaneously that cannot be.",

    // Tables and cards
    BlankCell "blank-cell" "A cell that needs a value is blank.",
    InvalidKey "invalid-key" "A key cell holds something that cannot select a row.",
    CardWithoutRow "card-without-row" "A card can be drawn and has no row.",
    MissingRow "missing-row" "A table has no row for some of its keys.",
    BlankRow "blank-row" "A row has no effect.",
    DoubledRow "doubled-row" "Two rows are for the same card or key.",
    UnknownSuit "unknown-suit" "A row names a suit that the deck lacks.",
    UnknownRank "unknown-rank" "A row names a rank that the deck lacks.",

    // Maps
    NotNeighbours "not-neighbours" "An edge or a link is between spaces that cannot have one.",

    // Piles and secrets
    UnknownPile "unknown-pile" "A card with copies is moved without saying from where.",
    SharedByCopies "shared-by-copies" "A column is changed for one copy of a card, and so for them all.",
    UnknownOrder "unknown-order" "The top card of a shuffled pile is read.",
    NoOwner "no-owner" "Something is seen by its owner, and has none.",
    LeakedSecret "leaked-secret" "What a side may choose depends on something that it cannot see.",

    // Lints
    UnreachablePhase "unreachable-phase" "A phase can never begin.",
    UnreachableCard "unreachable-card" "A card can never come into play.",
    UnreachableEffect "unreachable-effect" "A card can come into play, but its effect can never run.",
    UnreachableStep "unreachable-step" "A step can never begin.",
    UnreachableChoice "unreachable-choice" "An offer of an `ask` can never be chosen.",
    UnreachableTrigger "unreachable-trigger" "A `when` can never fire.",
    UnreachableEnding "unreachable-ending" "The game can never end in this way.",
    UnreachableRow "unreachable-row" "A row or a column of a table can never be selected.",
    UnreachableModifier "unreachable-modifier" "A modifier can never apply.",
    IdleCard "idle-card" "A card comes into play, and never changes anything.",
    IdlePiece "idle-piece" "Nothing can act with a piece, or on it.",
    UnusedDeclaration "unused-declaration" "Something is declared, and nothing uses it.",
    UnbrokenTie "unbroken-tie" "Two things can be equally good, and the rules do not say which is meant.",
    Fault "fault" "Some game ends in a fault.",
    BrokenAlways "broken-always" "In some game an `always` does not hold.",
    EndlessGame "endless-game" "Some game comes to a position from which it can never end.",
    NeedlessAllow "needless-allow" "An `allow` has nothing to silence.",

    // Examples
    ExampleFailed "example-failed" "An example did not go as it says.",
}

impl Code {
    /// Whether it is a warning of `playsheet lint`, which an `allow` can silence.
    pub fn is_lint(self) -> bool {
        (Code::UnreachablePhase..=Code::NeedlessAllow).contains(&self)
    }
}
