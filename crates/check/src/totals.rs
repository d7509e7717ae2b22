//! Limits on a ruleset as a whole.
//!
//! A few words can stand for thousands of cards or cells, so a file in which each thing is within
//! its own limit could still fill the memory. What is made is counted as it is made. Once a total
//! is passed nothing more is declared or lowered, and there is one message.

use playsheet_ir::{Program, Type};
use playsheet_source::{Code, Diagnostic, Span};

use crate::checker::{Checker, Lowered, Reported};

/// Something that is added up over the ruleset.
#[derive(Clone, Copy)]
pub(crate) enum Total {
    /// The members of every kind, roster, deck and map.
    Members,
    /// The values in every variable, by their [`width`].
    State,
    /// The cards of each card table.
    Cards,
    /// The members that constant sets and keys stand for, wherever one is written.
    Listed,
}

impl Total {
    /// The limit, what it counts, and how to stay within it.
    fn limit(self) -> (u64, &'static str, &'static str) {
        match self {
            Total::Members => (
                100_000,
                "members of kinds, rosters, decks and maps",
                "declare fewer of them, or smaller ones",
            ),
            Total::State => (
                1_000_000,
                "values of state",
                "give the largest `state`, piles and columns fewer indices, or smaller sets",
            ),
            Total::Cards => (
                100_000,
                "cards in card tables",
                "write one table outside the phases, and tables only in the phases that differ",
            ),
            Total::Listed => (
                10_000_000,
                "members of the sets and keys that are written",
                "go through the largest sets in fewer places, by way of a `rule` or an `action`",
            ),
        }
    }
}

#[derive(Default)]
pub(crate) struct Totals {
    counts: [u64; 4],
    /// Kept apart from the other diagnostics, which an attempt at lowering can take back.
    pub passed: Option<Diagnostic>,
}

/// How many values a cell of a type counts as.
pub(crate) fn width(program: &Program, ty: &Type) -> u64 {
    match ty {
        Type::Flag | Type::Number { .. } | Type::Length(_) | Type::Point | Type::Member(_) => 1,
        Type::Optional(inner) => width(program, inner),
        Type::Set(element) => program.capacity(element).div_ceil(64),
        Type::List(_, capacity) => u64::from(*capacity),
        Type::Record(record) => {
            let cases = program.records[*record].cases.iter();
            let held = cases.map(|case| case.fields.iter().map(|it| width(program, &it.ty)).sum());
            1 + held.max().unwrap_or(0)
        }
    }
}

impl Checker<'_> {
    /// Adds to a total, for what is written at `span`.
    pub(crate) fn tally(&mut self, total: Total, more: u64, span: Span) -> Lowered<()> {
        self.has_room()?;
        let (count, (limit, what, help)) = (&mut self.totals.counts[total as usize], total.limit());
        *count = count.saturating_add(more);
        if *count > limit {
            let message = format!("the limit is {limit} {what} in all, and this makes {count}");
            self.totals.passed = Some(Diagnostic::error(Code::Limit, span, message).help(help));
            self.names.incomplete = true;
        }
        self.has_room()
    }

    /// Whether every total is within its limit.
    pub(crate) fn has_room(&self) -> Lowered<()> {
        if self.totals.passed.is_none() { Ok(()) } else { Err(Reported) }
    }
}
