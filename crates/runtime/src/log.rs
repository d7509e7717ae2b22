//! Where events go.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use crate::Element;

/// Receives a game's events.
///
/// `()` drops them at no cost, a `Vec` keeps the whole story with its secrets, and a `SideLog`
/// keeps what one side may know.
pub trait Log<E> {
    /// Whether events are wanted at all. If not, the engine never builds them.
    const ENABLED: bool = true;

    /// Something happened.
    fn record(&mut self, event: E, audience: Audience);

    /// One branch of simultaneous play begins, and any earlier one ends. Until the next
    /// [`merge`](Self::merge), only the side with this number may learn what happens in it.
    #[inline]
    fn branch(&mut self, owner: Option<usize>) {
        let _ = owner;
    }

    /// Simultaneous play is over, if any was going on.
    #[inline]
    fn merge(&mut self) {}
}

/// Who may learn of an event. Sides are given as bits, by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Audience {
    /// Everyone.
    All,
    /// A secret of these sides.
    Only(u32),
    /// What the sides other than these learn in place of a secret.
    Others(u32),
}

impl Audience {
    /// Whether a side learns of the event.
    #[inline]
    pub fn includes(self, side: impl Element) -> bool {
        self.includes_number(side.index())
    }

    /// Whether the event belongs in a log that holds every secret.
    #[inline]
    pub fn in_full_log(self) -> bool {
        !matches!(self, Self::Others(_))
    }

    #[inline]
    fn includes_number(self, side: usize) -> bool {
        let among = |sides: u32| side < 32 && sides >> side & 1 == 1;
        match self {
            Self::All => true,
            Self::Only(sides) => among(sides),
            Self::Others(sides) => !among(sides),
        }
    }
}

impl<E> Log<E> for () {
    const ENABLED: bool = false;

    #[inline]
    fn record(&mut self, _: E, _: Audience) {}
}

#[cfg(feature = "alloc")]
impl<E> Log<E> for Vec<E> {
    #[inline]
    fn record(&mut self, event: E, audience: Audience) {
        if audience.in_full_log() {
            self.push(event);
        }
    }
}

/// Tells several logs, such as one for each side.
impl<E: Clone, L: Log<E>, const N: usize> Log<E> for [L; N] {
    const ENABLED: bool = L::ENABLED;

    fn record(&mut self, event: E, audience: Audience) {
        self.iter_mut().for_each(|log| log.record(event.clone(), audience));
    }

    fn branch(&mut self, owner: Option<usize>) {
        self.iter_mut().for_each(|log| log.branch(owner));
    }

    fn merge(&mut self) {
        self.iter_mut().for_each(Log::merge);
    }
}

/// The events that one side may know, in the order in which it learns them.
#[cfg(feature = "alloc")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SideLog<E> {
    side: usize,
    known: Vec<E>,
    withheld: Vec<E>,
    in_other_branch: bool,
}

#[cfg(feature = "alloc")]
impl<E> SideLog<E> {
    /// An empty log for a side.
    pub fn new(side: impl Element) -> Self {
        Self { side: side.index(), known: Vec::new(), withheld: Vec::new(), in_other_branch: false }
    }

    /// What the side has learnt.
    pub fn events(&self) -> &[E] {
        &self.known
    }

    /// Takes out what the side has learnt, so that each event is handed on once.
    pub fn take(&mut self) -> Vec<E> {
        core::mem::take(&mut self.known)
    }
}

#[cfg(feature = "alloc")]
impl<E> Log<E> for SideLog<E> {
    fn record(&mut self, event: E, audience: Audience) {
        if audience.includes_number(self.side) {
            let events = if self.in_other_branch { &mut self.withheld } else { &mut self.known };
            events.push(event);
        }
    }

    fn branch(&mut self, owner: Option<usize>) {
        self.in_other_branch = owner != Some(self.side);
    }

    fn merge(&mut self) {
        self.in_other_branch = false;
        self.known.append(&mut self.withheld);
    }
}
