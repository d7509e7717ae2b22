//! From a game, its options, outcomes and answers to their names in a save, and back.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display};
use core::ops::RangeInclusive;

use crate::{Chance, Entry, Save, Unit};

/// No list of names is longer, so more answers than this are numbers or lengths.
const MOST_NAMES: u64 = 4096;

/// A source of chance, and the record of what it gives.
#[derive(Debug)]
pub struct Noting<'a, C>(pub &'a mut C, pub &'a mut Vec<Entry>);

impl<O: Display, C: Chance<O>> Chance<O> for Noting<'_, C> {
    fn pick(&mut self, tickets: u32, outcome: impl Fn(u32) -> O) -> u32 {
        let ticket = self.0.pick(tickets, &outcome);
        self.1.push(Entry::Chance(outcome(ticket).to_string()));
        ticket
    }

    /// Gives the answer as a replay will read it, which for a length may be rounded.
    fn umpire(
        &mut self,
        question: &str,
        answers: RangeInclusive<i64>,
        default: i64,
        outcome: impl Fn(i64) -> O,
    ) -> i64 {
        let answer = self.0.umpire(question, answers.clone(), default, &outcome);
        let name = outcome(answer).to_string();
        let answer = answer_named(&name, answers, default, outcome).unwrap_or(answer);
        self.1.push(Entry::Answer(name));
        answer
    }
}

/// Whether a save is not for some rules. A game may be renamed or be changed, but not both.
pub fn is_of_other_game(save: &Save, title: &str, fingerprint: &str) -> bool {
    save.game != title && save.rules != fingerprint
}

/// An option's value as it is `shown` in the rules' unit, if that `reads_back` as the same value.
pub fn option_text(
    unit: Unit,
    shown: impl Fn(Unit) -> String,
    reads_back: impl Fn(&str) -> bool,
) -> String {
    // An inch is shown to four decimals, and a millimetre exactly.
    Some(shown(unit)).filter(|text| reads_back(text)).unwrap_or_else(|| shown(Unit::Millimetres))
}

/// What happens in a step, for a message about it: ``chance gives `5` ``.
pub fn clause(step: &Entry) -> impl Display {
    fmt::from_fn(move |f| match step {
        Entry::Chance(outcome) => write!(f, "chance gives `{outcome}`"),
        Entry::Choice { side, action } => write!(f, "{side} chooses `{action}`"),
        Entry::Answer(answer) => write!(f, "the umpire answers `{answer}`"),
        Entry::Prose(_) => f.write_str("prose is carried out"),
        Entry::Correction { cell, value } => write!(f, "the umpire makes `{cell}` `{value}`"),
    })
}

/// The first ticket whose outcome is written as `name`.
pub fn ticket_named<O: Display>(
    name: &str,
    tickets: u32,
    outcome: impl Fn(u32) -> O,
) -> Option<u32> {
    (0..tickets).find(|&ticket| outcome(ticket).to_string() == name)
}

/// The answer of an umpire that is written as `name`.
///
/// A length is shown rounded, so several may be. It is then the default if that is one of them,
/// and else the middle one, which is exact for any length that is typed as it is shown.
pub fn answer_named<O: Display>(
    name: &str,
    answers: RangeInclusive<i64>,
    default: i64,
    outcome: impl Fn(i64) -> O,
) -> Option<i64> {
    let shown = |answer: i64| outcome(answer).to_string();
    if shown(default) == name {
        return Some(default);
    }
    let (first, last) = answers.into_inner();
    let (low, high) = if first.abs_diff(last) < MOST_NAMES {
        let mut same = (first..=last).filter(|&answer| shown(answer) == name);
        let low = same.next()?;
        (low, same.next_back().unwrap_or(low))
    } else {
        let wanted = amount(name)?;
        let after = |is_before: &dyn Fn(i128) -> bool| {
            bisect(first, last, |answer| amount(&shown(answer)).is_some_and(is_before))
        };
        (after(&|it| it < wanted), after(&|it| it <= wanted) - 1)
    };
    Some(low.midpoint(high)).filter(|&answer| low <= high && shown(answer) == name)
}

/// The first of `low..=high` that is not before, or else one past them.
fn bisect(mut low: i64, high: i64, is_before: impl Fn(i64) -> bool) -> i64 {
    let mut end = high + 1;
    while low < end {
        let middle = low + (end - low) / 2;
        if is_before(middle) { low = middle + 1 } else { end = middle }
    }
    low
}

/// The figure that a number or a length begins with, in millionths.
fn amount(text: &str) -> Option<i128> {
    let figure = text.trim_end_matches(|mark: char| !mark.is_ascii_digit());
    let (whole, decimals) = figure.split_once('.').unwrap_or((figure, ""));
    alloc::format!("{whole}{decimals:0<6.6}").parse().ok()
}
