//! A log without its type, so that the core loop is compiled only once for all of them.

use playsheet_runtime::{Audience, Log};

use crate::Event;

/// A log of any type, if events are wanted.
pub(crate) struct Sink<'a, 'm>(Option<&'a mut dyn FnMut(Note<'m>)>);

pub(crate) enum Note<'m> {
    Event(Event<'m>, Audience),
    Branch(Option<usize>),
    Merge,
}

impl<'m> Sink<'_, 'm> {
    pub(crate) fn quiet() -> Self {
        Sink(None)
    }

    /// Lends out a sink that tells a log.
    #[inline]
    pub(crate) fn with<L: Log<Event<'m>>, T>(
        log: &mut L,
        run: impl FnOnce(&mut Sink<'_, 'm>) -> T,
    ) -> T {
        let mut tell = |note| match note {
            Note::Event(event, audience) => log.record(event, audience),
            Note::Branch(owner) => log.branch(owner),
            Note::Merge => log.merge(),
        };
        run(&mut Sink(if L::ENABLED { Some(&mut tell) } else { None }))
    }

    pub(crate) fn is_quiet(&self) -> bool {
        self.0.is_none()
    }

    fn tell(&mut self, note: Note<'m>) {
        if let Some(tell) = &mut self.0 {
            tell(note);
        }
    }
}

impl<'m> Log<Event<'m>> for Sink<'_, 'm> {
    fn record(&mut self, event: Event<'m>, audience: Audience) {
        self.tell(Note::Event(event, audience));
    }

    fn branch(&mut self, owner: Option<usize>) {
        self.tell(Note::Branch(owner));
    }

    fn merge(&mut self) {
        self.tell(Note::Merge);
    }
}
