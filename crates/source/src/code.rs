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

    // Syntax
    Syntax "syntax" "The text is not in the form that the language expects.",
    UnclosedBracket "unclosed-bracket" "A bracket or brace is opened and never closed.",
    UnopenedBracket "unopened-bracket" "A bracket or brace closes nothing.",
    UnclosedText "unclosed-text" "Text in quotes does not end on its line.",
    InchMarkInText "inch-mark-in-text" "An inch mark inside quotes has no backslash before it.",
    WrongQuotes "wrong-quotes" "Text stands between curly or single quotes.",
    WrongComment "wrong-comment" "A comment does not start with `#`.",
    WrongSymbol "wrong-symbol" "A symbol from another language or a typeset page is spelt differently here.",
    EqualsInCondition "equals-in-condition" "`=` is used to compare, which is the job of `is`.",
    MissingRoll "missing-roll" "Dice are written without `roll`.",
    IncompleteIf "incomplete-if" "An `if` that gives a value lacks its `then` or its `else`.",
    UnknownKeyword "unknown-keyword" "A word of the language is misspelt or has a capital.",
    ReservedWord "reserved-word" "A word of the language is used as a name.",
    Misplaced "misplaced" "A line is well formed, but cannot stand where it is.",
    SaidTwice "said-twice" "Something that can be said once is said again.",
    WrongCellCount "wrong-cell-count" "A row has more or fewer cells than its table.",

    // Names
    UnknownName "unknown-name" "A name is used and never declared.",

    // Examples
    ExampleFailed "example-failed" "An example did not go as it says.",
}
