//! A source of chance that reads a record.

use std::fmt::Display;
use std::ops::RangeInclusive;

use playsheet_runtime::support::naming::{answer_named, ticket_named};
use playsheet_runtime::{Chance, Entry, Seeded};

/// Why a record did not settle a chance statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lack {
    /// It ended first.
    Short,
    /// The entry at this position cannot come there.
    Misfit(usize),
}

/// Gives what some entries say, and then what the dice do, if there are any.
pub(crate) struct Feed<'a> {
    pub(crate) given: &'a [Entry],
    pub(crate) dice: Option<&'a mut Seeded>,
    /// Everything that it has given.
    pub(crate) made: Vec<Entry>,
    /// Once this is set, what it gives is only to let the statement finish.
    pub(crate) lack: Option<Lack>,
}

impl Feed<'_> {
    fn next<T>(
        &mut self,
        read: impl FnOnce(&Entry) -> Option<T>,
        make: impl FnOnce(&mut Seeded) -> T,
    ) -> Option<T> {
        if self.lack.is_some() {
            return None;
        }
        let given = match self.given.get(self.made.len()) {
            Some(entry) => read(entry).ok_or(Lack::Misfit(self.made.len())),
            None => self.dice.as_deref_mut().map(make).ok_or(Lack::Short),
        };
        given.map_err(|lack| self.lack = Some(lack)).ok()
    }
}

impl<O: Display> Chance<O> for Feed<'_> {
    fn pick(&mut self, tickets: u32, outcome: impl Fn(u32) -> O) -> u32 {
        let read = |entry: &Entry| match entry {
            Entry::Chance(name) => ticket_named(name, tickets, &outcome),
            _ => None,
        };
        let ticket = self.next(read, |dice| dice.below(tickets));
        self.made.extend(ticket.map(|ticket| Entry::Chance(outcome(ticket).to_string())));
        ticket.unwrap_or(0)
    }

    fn umpire(
        &mut self,
        _: &str,
        answers: RangeInclusive<i64>,
        default: i64,
        outcome: impl Fn(i64) -> O,
    ) -> i64 {
        let read = |entry: &Entry| match entry {
            Entry::Answer(name) => answer_named(name, answers, default, &outcome),
            _ => None,
        };
        let answer = self.next(read, |_| default);
        self.made.extend(answer.map(|answer| Entry::Answer(outcome(answer).to_string())));
        answer.unwrap_or(default)
    }
}
