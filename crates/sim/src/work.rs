//! Shares a plan's games among threads, which the caller brings.
//!
//! Each thread takes the next chunk of numbers from one counter, and touches nothing shared until
//! it has played them. So the games played are always the plan's first so many, less those that a
//! stop cut short, and saying which takes no memory. A chunk grows until it is worth the trip to
//! the counter, and shrinks near the end, so that the threads finish together.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use playsheet_runtime::support::Census;

use crate::counter::Counter;
use crate::playout::any_searches;
use crate::{Ending, Plan, Tally};

/// The stack that a thread should have. An engine keeps its games there, however large.
pub const STACK_BYTES: usize = 64 << 20;
/// The decisions and steps that a chunk should have.
const CHUNK_EFFORT: u64 = 20_000;
const BETWEEN_REPORTS: Duration = Duration::from_millis(50);

/// A plan that is being played.
#[derive(Debug)]
pub struct Work<'a> {
    plan: &'a Plan,
    threads: u64,
    stop: &'a AtomicBool,
    /// The lowest number that no thread has taken.
    next: AtomicU64,
    finished: AtomicU64,
}

/// What one thread did.
#[derive(Debug)]
pub struct Part {
    tally: Tally,
    /// The endings of each chunk, after its first number.
    endings: Vec<(u64, Vec<Ending>)>,
    /// The games that it took and did not finish.
    dropped: Range<u64>,
}

impl<'a> Work<'a> {
    /// Work for so many threads, which ends early once `stop` is set.
    pub fn new(plan: &'a Plan, threads: usize, stop: &'a AtomicBool) -> Self {
        let (next, threads) = (AtomicU64::new(plan.games.start), threads.max(1) as u64);
        Self { plan, threads, stop, next, finished: AtomicU64::new(0) }
    }

    /// Plays games from `start` until none is left. Each thread calls it once.
    pub fn play<G: Census>(&self, start: &G) -> Part {
        let has_time = || !self.stop.load(Relaxed);
        let mut counter = Counter::new(start, self.plan);
        let (mut size, mut endings, mut dropped) = (1, Vec::new(), 0..0);
        while dropped.is_empty()
            && has_time()
            && let Some(chunk) = self.take(size)
        {
            let before = counter.effort();
            dropped = counter.play(chunk.clone(), has_time);
            let games = dropped.start - chunk.start;
            self.finished.fetch_add(games, Relaxed);
            if self.plan.endings {
                endings.push((chunk.start, std::mem::take(&mut counter.endings)));
            }
            if !any_searches(&self.plan.bots) {
                let effort = counter.effort() - before + games;
                size = (games * CHUNK_EFFORT / effort).clamp(1, size * 2);
            }
        }
        Part { tally: counter.finish(), endings, dropped }
    }

    fn take(&self, size: u64) -> Option<Range<u64>> {
        let end_from = |first: u64| {
            let left = self.plan.games.end.saturating_sub(first);
            (left > 0).then(|| first + size.min(left.div_ceil(2 * self.threads)))
        };
        let first = self.next.fetch_update(Relaxed, Relaxed, end_from).ok()?;
        Some(first..end_from(first)?)
    }

    /// Waits until every sender is gone, telling `progress` now and then how many games are
    /// finished. Gives the tally of all the parts, and the endings by rising number.
    pub fn gather(
        &self,
        sent: &Receiver<Part>,
        mut progress: impl FnMut(u64),
    ) -> (Tally, Vec<Ending>) {
        let mut parts = Vec::new();
        loop {
            match sent.recv_timeout(BETWEEN_REPORTS) {
                Ok(part) => parts.push(part),
                Err(RecvTimeoutError::Timeout) => progress(self.finished.load(Relaxed)),
                Err(RecvTimeoutError::Disconnected) => return self.join(parts),
            }
        }
    }

    fn join(&self, mut parts: Vec<Part>) -> (Tally, Vec<Ending>) {
        parts.sort_by_key(|part| part.dropped.start);
        let (mut played, mut from) = (Vec::new(), self.plan.games.start);
        for part in parts.iter().filter(|part| !part.dropped.is_empty()) {
            played.push(from..part.dropped.start);
            from = part.dropped.end;
        }
        played.push(from..self.next.load(Relaxed));

        let mut chunks: Vec<_> = parts.iter_mut().flat_map(|part| part.endings.drain(..)).collect();
        chunks.sort_by_key(|chunk| chunk.0);
        let tally = parts.into_iter().map(|part| part.tally).reduce(|mut sum, part| {
            sum.absorb(&part);
            sum
        });
        let tally = Tally { played: played.into(), ..tally.unwrap_or_default() };
        (tally, chunks.into_iter().flat_map(|chunk| chunk.1).collect())
    }
}

/// Plays a whole plan on the caller's thread.
pub fn simulate<G: Census>(start: &G, plan: &Plan) -> Tally {
    let never = AtomicBool::new(false);
    let work = Work::new(plan, 1, &never);
    work.join(vec![work.play(start)]).0
}
