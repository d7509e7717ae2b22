//! A failure that has no place in the rules to point at.

use std::fmt::Display;

/// Why something that a person asked for cannot be done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// What is wrong.
    pub message: String,
    /// What to do instead.
    pub help: String,
}

impl Refusal {
    /// One with these words.
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: help.into() }
    }

    /// Names the file that it is about.
    #[must_use]
    pub fn about(self, file: impl Display) -> Self {
        Self { message: format!("{file}: {}", self.message), ..self }
    }
}
