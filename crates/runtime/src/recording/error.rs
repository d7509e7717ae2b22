//! Why a save did not open.

use alloc::boxed::Box;
use alloc::string::String;
use core::fmt::{self, Debug, Display};

use super::Recording;
use crate::support::naming::clause;
use crate::{Entry, Recordable, Turn};

/// The error of [opening](Recording::open) a save that the rules cannot play to its end.
///
/// `Debug` shows the same text as `Display`, so that `?` and `unwrap` do not print a whole game.
#[derive(Clone)]
#[non_exhaustive]
pub enum OpenError<G> {
    /// Neither its title nor its fingerprint is this game's. Nothing was logged.
    #[non_exhaustive]
    OtherGame {
        /// The title in the save.
        title: String,
    },
    /// It gives an option a value that the rules do not allow. Nothing was logged.
    #[non_exhaustive]
    BadOption {
        /// The option.
        name: String,
        /// The value in the save.
        value: String,
    },
    /// One of its steps is not legal, or is an umpire's [correction](Entry::Correction), which an
    /// engine cannot make.
    #[non_exhaustive]
    IllegalStep {
        /// The first such step's position in [`steps`](crate::Save::steps), from 0. The message
        /// counts from 1.
        index: usize,
        /// That step.
        step: Entry,
        /// The game as if the save ended just before it, which is what the log has heard.
        so_far: Box<Recording<G>>,
    },
}

impl<G: Recordable> Display for OpenError<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OtherGame { title } => {
                write!(f, "the save is a game of \"{title}\", and not of \"{}\"", G::TITLE)
            }
            Self::BadOption { name, value } => {
                write!(f, "the save has `{name}` = `{value}`, which these rules do not allow")
            }
            Self::IllegalStep { index, step, so_far } => {
                write!(f, "step {}, in which {}, cannot be played: ", index + 1, clause(step))?;
                why(f, step, so_far.game())
            }
        }
    }
}

fn why<G: Recordable>(f: &mut fmt::Formatter<'_>, step: &Entry, game: &G) -> fmt::Result {
    match (step, game.turn()) {
        (Entry::Correction { .. }, _) => {
            f.write_str("an engine cannot make corrections; `playsheet replay` can")
        }
        (Entry::Choice { side, .. }, Some(Turn::Decide(asked)))
            if side == game.side_name(asked) =>
        {
            f.write_str("that is not among the choices")
        }
        (_, Some(Turn::Decide(asked))) => write!(f, "{} must choose here", game.side_name(asked)),
        (_, Some(Turn::Over(_))) => f.write_str("the game has ended"),
        (_, None) => f.write_str("the rules wait for a roll, draw or answer that cannot give it"),
    }
}

impl<G: Recordable> Debug for OpenError<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl<G: Recordable> core::error::Error for OpenError<G> {}
