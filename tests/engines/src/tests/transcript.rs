//! The one log that these tests use, since an engine is compiled again for each type of log.

use std::fmt::{self, Display};

use playsheet_runtime::{Audience, Element, Log, SideLog};

/// Every call that a game made to its log, with the events as text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Transcript(Vec<Call>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Call {
    Record(String, Audience),
    Branch(Option<usize>),
    Merge,
}

impl Transcript {
    /// Forgets the events, but not whose private branch is running.
    pub(super) fn forget(&mut self) {
        let branch = self.0.drain(..).rfind(|call| !matches!(call, Call::Record(..)));
        self.0.extend(branch);
    }

    /// Whether a private branch is running.
    pub(super) fn is_in_branch(&self) -> bool {
        matches!(
            self.0.iter().rfind(|call| !matches!(call, Call::Record(..))),
            Some(Call::Branch(_))
        )
    }

    /// Every event, secrets included.
    pub(super) fn whole(&self) -> Vec<&str> {
        let event = |call| match call {
            &Call::Record(ref event, audience) if audience.in_full_log() => Some(event.as_str()),
            _ => None,
        };
        self.0.iter().filter_map(event).collect()
    }

    /// What a side has learnt.
    pub(super) fn heard_by(&self, side: impl Element) -> Vec<String> {
        let mut log = SideLog::new(side);
        for call in &self.0 {
            match call {
                Call::Record(event, audience) => log.record(event.clone(), *audience),
                Call::Branch(owner) => log.branch(*owner),
                Call::Merge => log.merge(),
            }
        }
        log.take()
    }
}

impl<E: Display> Log<E> for Transcript {
    fn record(&mut self, event: E, audience: Audience) {
        self.0.push(Call::Record(event.to_string(), audience));
    }

    fn branch(&mut self, owner: Option<usize>) {
        self.0.push(Call::Branch(owner));
    }

    fn merge(&mut self) {
        self.0.push(Call::Merge);
    }
}

impl Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|call| match call {
            Call::Record(event, audience) => writeln!(f, "event for {audience:?}: {event}"),
            Call::Branch(owner) => writeln!(f, "branch of {owner:?}"),
            Call::Merge => writeln!(f, "merge"),
        })
    }
}
