//! The events that every game has: who is told of them, and how they read.
//!
//! A side is named by its label, which may be singular or plural, so no verb agrees with one.

use core::fmt::{self, Display, Formatter, Result};

use super::text::Style;
use super::{Comparison, Keep, Reading, Success};
use crate::{Audience, Element, Log, Outcome, Rolled, Unit};

/// How the other sides hear of a choice.
pub enum Heard<E> {
    /// As it was made.
    Openly,
    /// As this event.
    As(E),
    /// Not at all.
    Not,
}

/// Logs a choice.
#[inline]
pub fn log_choice<E>(log: &mut impl Log<E>, side: usize, chosen: E, heard: Heard<E>) {
    let is_open = matches!(heard, Heard::Openly);
    log.record(chosen, if is_open { Audience::All } else { Audience::Only(1 << side) });
    if let Heard::As(instead) = heard {
        log.record(instead, Audience::Others(1 << side));
    }
}

/// Logs the end of the game, whatever its outcome. It may come in the middle of simultaneous play,
/// and every side must still hear of it.
#[inline]
pub fn log_end<E>(log: &mut impl Log<E>, ended: E) {
    log.merge();
    log.record(ended, Audience::All);
}

/// `North: Retreat(Guards).`
pub fn chose(f: &mut Formatter<'_>, side: &str, action: &dyn Display) -> Result {
    write!(f, "{side}: {action}.")
}

/// `North: a secret choice.`, or `North: Bid, in secret.` if only the arguments are hidden.
pub fn chose_in_secret(f: &mut Formatter<'_>, side: &str, choice: Option<&str>) -> Result {
    match choice {
        Some(choice) => write!(f, "{side}: {choice}, in secret."),
        None => write!(f, "{side}: a secret choice."),
    }
}

/// A fault: `the deck is empty (line 12)`.
pub fn fault(f: &mut Formatter<'_>, message: &str, line: u32) -> Result {
    write!(f, "{message} (line {line})")
}

/// `The game is won by North.`
pub fn ended<'a, S: Element>(
    f: &mut Formatter<'_>,
    outcome: &Outcome<S, impl Display>,
    label: impl Fn(S) -> &'a str,
) -> Result {
    match outcome {
        Outcome::Won(_) | Outcome::Shared(_) => {
            f.write_str("The game is won by ")?;
            Style::prose(Unit::default()).items(f, outcome.winners().iter().map(label))?;
            f.write_str(".")
        }
        Outcome::Draw => f.write_str("The game is a draw."),
        Outcome::Unfinished => f.write_str("The game is left unfinished."),
        Outcome::Fault(fault) => write!(f, "The game stops on a fault: {fault}."),
    }
}

/// `Rolled 3d6, needing 5 or more: 2, 5, 6 (2 successes).`
///
/// `label` gives the label of a named face, and `None` for a die with numbers.
pub fn rolled<'a>(
    f: &mut Formatter<'_>,
    die: &str,
    rolled: &Rolled,
    label: impl Fn(i64) -> Option<&'a str>,
) -> Result {
    let face = |value: i64| {
        let label = label(value);
        fmt::from_fn(move |f| match label {
            Some(label) => f.write_str(label),
            None => write!(f, "{value}"),
        })
    };
    write!(f, "Rolled {}", dice(die, rolled.count, rolled.keep))?;
    if let Reading::Successes(success) = &rolled.reading {
        needing(f, success, &face)?;
    }
    for (position, &value) in rolled.dice.iter().enumerate() {
        write!(f, "{} {}", if position == 0 { ":" } else { "," }, face(value.into()))?;
    }
    match (rolled.count as usize).saturating_sub(rolled.dice.len()) {
        0 => {}
        more => write!(f, " and {more} more")?,
    }
    match (rolled.reading, rolled.value) {
        (Reading::Total, total) if rolled.count > 1 => write!(f, " (total {total})."),
        (Reading::Total | Reading::Pool, _) => f.write_str("."),
        (Reading::Successes(_), 1) => f.write_str(" (1 success)."),
        (Reading::Successes(_), count) => write!(f, " ({count} successes)."),
    }
}

/// Says what a die must show, with the modifier already taken from the target.
fn needing<D: Display>(
    f: &mut Formatter<'_>,
    success: &Success,
    face: &impl Fn(i64) -> D,
) -> Result {
    let needed = face(success.target.saturating_sub(success.modifier));
    write!(f, ", needing {}", threshold(success.comparison, needed))?;
    for (natural, verdict) in [(success.always, "always"), (success.never, "never")] {
        if let Some(natural) = natural {
            write!(f, ", {} {verdict}", face(natural))?;
        }
    }
    Ok(())
}

/// `d6`, `2 Melee` or `4d6, keeping the highest 3`.
pub fn dice(die: &str, count: u32, keep: Keep) -> impl Display {
    let is_numbered = die.strip_prefix('d').is_some_and(|sides| sides.parse::<u32>().is_ok());
    fmt::from_fn(move |f| {
        match (count, is_numbered) {
            (1, _) => f.write_str(die)?,
            (_, true) => write!(f, "{count}{die}")?,
            (_, false) => write!(f, "{count} {die}")?,
        }
        match keep {
            Keep::All => Ok(()),
            Keep::Highest(kept) => write!(f, ", keeping the highest {kept}"),
            Keep::Lowest(kept) => write!(f, ", keeping the lowest {kept}"),
        }
    })
}

/// `5 or more`.
pub fn threshold(comparison: Comparison, face: impl Display) -> impl Display {
    fmt::from_fn(move |f| match comparison {
        Comparison::Equal => write!(f, "{face}"),
        Comparison::NotEqual => write!(f, "anything but {face}"),
        Comparison::Less => write!(f, "less than {face}"),
        Comparison::AtMost => write!(f, "{face} or less"),
        Comparison::Greater => write!(f, "more than {face}"),
        Comparison::AtLeast => write!(f, "{face} or more"),
    })
}
