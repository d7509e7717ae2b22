//! The parts of a view that a side may not be able to see.

use crate::Set;
use crate::member::Universe;

/// A value that some sides cannot see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Secret<T> {
    /// This side sees it.
    Seen(T),
    /// This side does not.
    Hidden,
}

impl<T> Secret<T> {
    /// The value, if this side sees it.
    pub fn seen(self) -> Option<T> {
        match self {
            Self::Seen(value) => Some(value),
            Self::Hidden => None,
        }
    }
}

/// A pile whose cards some sides cannot see. Everyone can count them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum PileView<T> {
    /// This side sees these cards.
    Seen(T),
    /// This side sees the backs of so many cards.
    Hidden(usize),
}

impl<T> PileView<T> {
    /// The cards, if this side sees them.
    pub fn seen(self) -> Option<T> {
        match self {
            Self::Seen(cards) => Some(cards),
            Self::Hidden(_) => None,
        }
    }
}

impl<U: Universe> PileView<Set<U>> {
    /// How many cards there are, seen or not.
    pub fn len(self) -> usize {
        match self {
            Self::Seen(cards) => cards.len(),
            Self::Hidden(count) => count,
        }
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }
}
