//! What a save needs to know of an engine.
//!
//! It needs no heap, so that an engine is the same code whatever features the runtime has.

use core::fmt::Debug;

use crate::support::parse::Setting;
use crate::{Game, Unit};

/// A game that a `Recording` can save and open. Every generated engine is one, and the trait is
/// not for other types to implement.
pub trait Recordable: Game {
    /// What is fixed when a game starts.
    type Options: Copy + Debug + Default + Eq + 'static;

    /// The game's title.
    const TITLE: &'static str;

    /// The fingerprint of its rules, which ignores their comments and layout.
    const FINGERPRINT: &'static str;

    /// The unit that the rules show lengths in.
    #[doc(hidden)]
    const UNIT: Unit;

    /// Every option.
    #[doc(hidden)]
    const OPTIONS: &'static [Setting<Self::Options>];

    /// The nearest options that the rules allow.
    #[doc(hidden)]
    fn clamp_options(options: Self::Options) -> Self::Options;

    /// A game that is about to be set up.
    #[doc(hidden)]
    fn start(options: Self::Options) -> Self;

    /// Stops such a game from settling as each turn begins, if its rules would.
    #[doc(hidden)]
    fn notice_turns_late(&mut self) {}
}
