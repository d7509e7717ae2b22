//! Saved games.
//!
//! A save holds what was decided and what chance gave, by name, and none of the state. So it does
//! not depend on how an engine is laid out, and after the rules change it still plays as far as it
//! stays legal.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

/// The record of a game from its start. As JSON it is the file that `playsheet play` writes.
///
/// It holds every secret.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(expecting = "a saved game of Playsheet"))]
pub struct Save {
    playsheet_save: Version,
    /// The game's title.
    pub game: String,
    /// The fingerprint of the rules, which ignores their comments and layout.
    pub rules: String,
    /// The value of each option, as the rules write it. One that is left out has its default.
    pub options: BTreeMap<String, String>,
    /// The bot that played a side, by the side's name. It has no effect on a replay.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "BTreeMap::is_empty"))]
    pub bots: BTreeMap<String, String>,
    /// Whether an umpire enters its dice and cards, if that is known. It has no effect on a replay.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub umpire: Option<bool>,
    /// Whether the game settles as each turn begins. Release 0.1 did not, and its saves, which lack
    /// this, are played to their end as it played them.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "core::ops::Not::not"))]
    pub settles_turns: bool,
    /// All that the rules left open, in order.
    pub steps: Vec<Entry>,
}

/// One step of a [`Save`]. Values are written as in the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Entry {
    /// One die's face, a card, or anything else that chance gave, even if it could give no other.
    Chance(String),
    /// A decision.
    Choice {
        /// Who made it.
        side: String,
        /// What was chosen.
        action: String,
    },
    /// The answer to an `ask umpire`.
    Answer(String),
    /// The umpire carried out these words. It changes nothing, and a save need not have it.
    Prose(String),
    /// The umpire changed the state.
    Correction {
        /// What was changed, such as `Guards.hits`.
        cell: String,
        /// Its new value.
        value: String,
    },
}

/// The version of the format, of which there is one so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "u64", try_from = "u64"))]
struct Version;

impl From<Version> for u64 {
    fn from(Version: Version) -> u64 {
        1
    }
}

impl TryFrom<u64> for Version {
    type Error = &'static str;

    fn try_from(number: u64) -> Result<Self, Self::Error> {
        let is_known = number == u64::from(Version);
        is_known.then_some(Version).ok_or("the game was saved by a newer Playsheet")
    }
}
