//! The record of a throw, for the log.

use crate::List;
use crate::support::{Keep, Reading};

/// Some dice that were thrown, and what was made of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Rolled {
    /// How many dice were thrown.
    pub count: u32,
    /// What the first 24 showed, each after its reroll and with its explosions added. A named
    /// face is given by its number.
    pub dice: List<i32, 24>,
    /// Which of them counted.
    #[doc(hidden)]
    pub keep: Keep,
    /// What was asked of them.
    #[doc(hidden)]
    pub reading: Reading,
    /// Their total, their successes, or for a pool how many are in it.
    pub value: i64,
}
