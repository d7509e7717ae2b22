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

    // Names
    UnknownName "unknown-name" "A name is used and never declared.",

    // Examples
    ExampleFailed "example-failed" "An example did not go as it says.",
}
