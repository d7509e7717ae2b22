//! Short, typed forms of what generated rules do often.

use core::ops::RangeInclusive;

use super::{BitString, Bits, Universe, reach};
use crate::{Audience, Element, Log, Set};

/// Logs events that are never built if there is no log.
pub trait Tell<E>: Log<E> {
    /// Logs an event that everyone may know.
    #[inline]
    fn tell(&mut self, event: impl FnOnce() -> E) {
        self.tell_some(|| (event(), Audience::All));
    }

    /// Logs an event for an audience.
    #[inline]
    fn tell_some(&mut self, secret: impl FnOnce() -> (E, Audience)) {
        if Self::ENABLED {
            let (event, audience) = secret();
            self.record(event, audience);
        }
    }
}

impl<E, L: Log<E>> Tell<E> for L {}

/// What some events cost, which is nothing if the log drops them.
#[inline]
pub fn if_logged<E, L: Log<E>>(_: &L, operations: u32) -> u32 {
    if L::ENABLED { operations } else { 0 }
}

/// A value, if it is within its bounds.
#[inline]
pub fn within<T: PartialOrd>(value: T, bounds: RangeInclusive<T>) -> Option<T> {
    bounds.contains(&value).then_some(value)
}

/// Whether a set or a list of narrow integers holds a number that may be wider than they are.
#[inline]
pub fn holds_number(numbers: impl IntoIterator<Item: Into<i64>>, number: i64) -> bool {
    numbers.into_iter().any(|held| held.into() == number)
}

/// Works out a value whose faults have been looked for already.
#[inline]
pub fn checked<T, F>(value: impl FnOnce() -> Result<T, F>) -> Option<T> {
    value().ok()
}

impl<T: Element> Set<T> {
    /// The set of these values.
    #[doc(hidden)]
    #[inline]
    pub fn of<const N: usize>(values: [T; N]) -> Self {
        values.into()
    }
}

impl<U: Universe> Set<U> {
    /// The values that pass a test, which is put to each copy in rising order.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn filter(self, mut test: impl FnMut(U::Item) -> bool) -> Self {
        if !U::COPY_STARTS.is_empty() {
            return self.iter().filter(|&item| test(item)).collect();
        }
        let (mut kept, mut rest) = (self.bits(), self.bits());
        while let Some(position) = rest.take_first() {
            kept.put(position, U::item(position).is_some_and(&mut test));
        }
        Self::from_bits(kept)
    }

    /// As [`filter`](Self::filter), for a quick test and a small type without copies. The test is
    /// put to every value of the type, with no branch, so that many can be tested at once.
    #[doc(hidden)]
    #[inline(always)]
    #[must_use]
    pub fn sift(self, test: impl Fn(U::Item) -> bool) -> Self {
        let mut passing = U::Bits::NONE;
        for position in 0..U::SIZE {
            let mut one = U::Bits::NONE;
            one.put(position, U::item(position).is_some_and(&test));
            passing = passing.or(one);
        }
        Self::from_bits(self.bits().and(passing))
    }
}

/// The spaces of a map of `N` that some path reaches within a budget, as [`reach`] has it.
///
/// # Errors
/// The first error of `cost`.
#[inline]
pub fn try_reachable<S: Element, const N: usize, E>(
    start: S,
    budget: i64,
    adjacent: impl Fn(S) -> Set<S>,
    mut cost: impl FnMut(S, S) -> Result<Option<i64>, E>,
) -> Result<Set<S>, E> {
    let space = |index| S::from_index(index).unwrap_or(start);
    let neighbours = |index| adjacent(space(index)).iter().map(S::index);
    let cost = |from, to| cost(space(from), space(to));
    Ok(reach(start.index(), budget, &mut [0; N], neighbours, cost)?.map(space).collect())
}

/// As [`try_reachable`], for a cost that cannot fault and is never below `least`.
#[inline]
pub fn reachable<S: Element, const N: usize>(
    start: S,
    budget: i64,
    least: i64,
    adjacent: impl Fn(S) -> Set<S>,
    cost: impl Fn(S, S) -> Option<i64>,
) -> Set<S> {
    // No one can tell in what order such costs are asked for. So each round goes on from all the
    // spaces that the last one found a better way to, and nothing is sorted.
    let mut left = [-1_i64; N];
    left[start.index()] = budget;
    let mut reached = Set::<S>::EMPTY.with(start);
    let mut improved = reached;
    while !improved.is_empty() {
        for from in core::mem::take(&mut improved) {
            let in_hand = left[from.index()];
            for to in adjacent(from) {
                if left[to.index()] < in_hand.saturating_sub(least)
                    && let Some(rest) = cost(from, to).map(|step| in_hand - step)
                    && rest > left[to.index()]
                {
                    left[to.index()] = rest;
                    reached.insert(to);
                    if rest >= least {
                        improved.insert(to);
                    }
                }
            }
        }
    }
    reached
}

/// The fewest links between two spaces, or the number of spaces if no path joins them.
pub fn links_between<S: Element>(from: S, to: S, adjacent: impl Fn(S) -> Set<S>) -> i64 {
    let (mut reached, mut links) = (Set::<S>::EMPTY.with(from), 0);
    let mut newest = reached;
    while !newest.contains(to) {
        if newest.is_empty() {
            return S::COUNT as i64;
        }
        newest = newest.iter().fold(Set::EMPTY, |next, space| next + adjacent(space)) - reached;
        reached += newest;
        links += 1;
    }
    links
}
