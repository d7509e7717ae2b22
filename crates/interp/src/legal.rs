//! The legal actions of the decision that is waiting, found once when the game pauses.
//!
//! An offer without a guard keeps its last argument as an unstarted walk, so that a choice among
//! hundreds of points costs a few words and is never spelt out unless someone lists it.

use smallvec::SmallVec;

use crate::code::{Code, Offer};
use crate::memory::Slot;

/// The arguments of an action, one word each.
pub(crate) type Args = SmallVec<[u64; 4]>;

/// Runs of actions, each as its offer, its count, its fixed arguments and the state of its walk.
#[derive(Clone, Debug, Default)]
pub(crate) struct Legal {
    words: Vec<u64>,
    count: usize,
}

/// Actions that differ only in their last argument, or one action.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub(crate) offer: &'a Offer,
    pub(crate) count: usize,
    fixed: &'a [u64],
    state: &'a [u64],
}

impl Offer {
    /// How many words its fixed arguments and its walk take.
    fn widths(&self) -> (usize, usize) {
        let arity = self.arity as usize;
        self.last.as_ref().map_or((arity, 0), |walk| (arity - 1, walk.width() as usize))
    }
}

impl Legal {
    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn clear(&mut self) {
        self.words.clear();
        self.count = 0;
    }

    /// Adds the run that the slots of an offer now describe.
    #[inline(never)]
    pub(crate) fn add(&mut self, code: &Code, index: u32, words: &[u64], state: Slot) {
        let offer = &code.offers[index as usize];
        let (fixed, width) = offer.widths();
        let state = &words[state.index()..][..width];
        let count = offer.last.as_ref().map_or(1, |walk| walk.count(state));
        if count > 0 {
            self.count += count;
            self.words.extend([index.into(), count as u64]);
            self.words.extend(words[offer.args.index()..][..fixed].iter().chain(state));
        }
    }

    pub(crate) fn runs<'a>(&'a self, code: &'a Code) -> impl Iterator<Item = Run<'a>> {
        let mut words = &self.words[..];
        std::iter::from_fn(move || {
            let (&[offer, count], rest) = words.split_first_chunk()?;
            let offer = &code.offers[offer as usize];
            let (fixed, width) = offer.widths();
            let (fixed, rest) = rest.split_at(fixed);
            let state;
            (state, words) = rest.split_at(width);
            Some(Run { offer, count: count as usize, fixed, state })
        })
    }

    /// The action at a position.
    pub(crate) fn nth<'a>(
        &'a self,
        code: &'a Code,
        mut position: usize,
    ) -> Option<(&'a Offer, Args)> {
        for run in self.runs(code) {
            if position < run.count {
                let last = run.offer.last.as_ref().and_then(|walk| walk.nth(run.state, position));
                return Some((run.offer, run.args(last)));
            }
            position -= run.count;
        }
        None
    }
}

impl Run<'_> {
    /// The arguments of each action.
    pub(crate) fn each(self) -> impl Iterator<Item = Args> {
        let mut state = Args::from_slice(self.state);
        let last = self.offer.last.as_ref();
        (0..self.count).map(move |_| self.args(last.and_then(|walk| walk.next(&mut state))))
    }

    pub(crate) fn contains(self, args: &[u64]) -> bool {
        match (&self.offer.last, args.split_last()) {
            (Some(walk), Some((&last, fixed))) => {
                fixed.iter().eq(self.fixed) && walk.contains(self.state, last as i64)
            }
            (Some(_), None) => false,
            (None, _) => args.iter().eq(self.fixed),
        }
    }

    fn args(self, last: Option<i64>) -> Args {
        self.fixed.iter().copied().chain(last.map(|last| last as u64)).collect()
    }
}
