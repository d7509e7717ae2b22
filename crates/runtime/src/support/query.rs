//! One type for every source of chance, so that an engine is compiled once to record and to replay.

use core::fmt::Display;
use core::ops::RangeInclusive;

use super::naming::{answer_named, ticket_named};
use crate::{Chance, Entry};

/// The arguments of a call to a [`Chance`].
pub enum Query<'a, O> {
    /// The number of tickets, and the outcome of each.
    Pick(u32, &'a dyn Fn(u32) -> O),
    /// The question, its answers, its default, and the outcome of each answer.
    Umpire(&'a str, RangeInclusive<i64>, i64, &'a dyn Fn(i64) -> O),
}

impl<O: Display> Query<'_, O> {
    /// The ticket or the answer that a source of chance gives.
    pub fn put_to(self, chance: &mut impl Chance<O>) -> i64 {
        match self {
            Self::Pick(tickets, outcome) => chance.pick(tickets, outcome).into(),
            Self::Umpire(question, answers, default, outcome) => {
                chance.umpire(question, answers, default, outcome)
            }
        }
    }

    /// The ticket or the answer that a step of a save names, if it is possible here.
    pub fn read(&self, step: &Entry) -> Option<i64> {
        match (self, step) {
            (Self::Pick(tickets, outcome), Entry::Chance(name)) => {
                ticket_named(name, *tickets, outcome).map(i64::from)
            }
            (Self::Umpire(_, answers, default, outcome), Entry::Answer(name)) => {
                answer_named(name, answers.clone(), *default, outcome)
            }
            _ => None,
        }
    }
}

/// Gives what a function says to each query.
pub struct Source<'a, O>(pub &'a mut dyn FnMut(Query<'_, O>) -> i64);

impl<O> Chance<O> for Source<'_, O> {
    fn pick(&mut self, tickets: u32, outcome: impl Fn(u32) -> O) -> u32 {
        self.0(Query::Pick(tickets, &outcome)) as u32
    }

    fn umpire(
        &mut self,
        question: &str,
        answers: RangeInclusive<i64>,
        default: i64,
        outcome: impl Fn(i64) -> O,
    ) -> i64 {
        self.0(Query::Umpire(question, answers, default, &outcome))
    }
}
