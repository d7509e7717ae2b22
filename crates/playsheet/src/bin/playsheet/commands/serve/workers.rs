//! The slow work, which is kept off the thread of the game.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender, TrySendError};
use std::thread::{self, Scope};

use playsheet::internal::{Stamp, with_deep_stack};
use playsheet_session::Thought;
use playsheet_table::Calculation;

use super::host::Event;
use super::http::Reply;
use crate::watch;

/// How many charts may wait to be worked out.
const QUEUE: usize = 4;

/// A flag that is raised when it is dropped, to tell a thread that its work is no longer wanted.
#[derive(Default)]
pub(super) struct Lease(Arc<AtomicBool>);

impl Drop for Lease {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Posts [`Event::Saved`] when one of some files has changed.
pub(super) fn watch(stamps: Vec<Stamp>, post: SyncSender<Event>) -> Lease {
    let lease = Lease::default();
    let stop = lease.0.clone();
    thread::spawn(move || watch::until_saved(&stamps, &stop) && post.send(Event::Saved).is_ok());
    lease
}

/// A bot at work. Dropping this stops it.
pub(super) struct Thinking {
    _lease: Lease,
    result: Receiver<usize>,
}

impl Thinking {
    pub(super) fn start<'scope>(
        scope: &'scope Scope<'scope, '_>,
        thought: Thought<'scope>,
        post: SyncSender<Event>,
    ) -> Self {
        let (lease, (give, result)) = (Lease::default(), mpsc::channel());
        let stop = lease.0.clone();
        scope.spawn(move || {
            _ = give.send(with_deep_stack(|| thought.decide(|| !stop.load(Ordering::Relaxed))));
            // If the inbox is full, the game's thread is awake already.
            _ = post.try_send(Event::Thought);
        });
        Self { _lease: lease, result }
    }

    pub(super) fn result(&self) -> Option<usize> {
        self.result.try_recv().ok()
    }
}

/// Works out charts, one at a time.
pub(super) struct Calculator(SyncSender<(Calculation, Sender<Reply>)>);

impl Calculator {
    pub(super) fn start() -> Self {
        let (queue, jobs) = mpsc::sync_channel::<(Calculation, Sender<Reply>)>(QUEUE);
        thread::spawn(move || {
            for (calculation, reply) in jobs {
                let answer = with_deep_stack(|| calculation.answer());
                _ = reply.send(answer.map_or_else(Reply::from, |it| Reply::json(it.to_string())));
            }
        });
        Self(queue)
    }

    pub(super) fn ask(&self, calculation: Calculation, reply: Sender<Reply>) {
        if let Err(TrySendError::Full((_, reply))) = self.0.try_send((calculation, reply)) {
            _ = reply.send(Reply::busy());
        }
    }
}
