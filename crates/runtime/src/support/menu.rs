//! Iterators for legal actions. Unlike the standard ones they pass `count` and `nth` down to their
//! source, so that a random action costs a popcount and a select, and no list.

use super::Lattice;
use crate::Point;

/// An action for each value of a source.
#[inline]
pub fn offer<I: Iterator + Clone, A>(
    source: I,
    action: impl Fn(I::Item) -> A + Clone,
) -> impl Iterator<Item = A> + Clone {
    Offer(source, action)
}

/// The actions of one offer, and then those of another.
#[inline]
pub fn either<A>(
    first: impl Iterator<Item = A> + Clone,
    second: impl Iterator<Item = A> + Clone,
) -> impl Iterator<Item = A> + Clone {
    Either(Some(first), second)
}

#[derive(Clone)]
struct Offer<I, F>(I, F);

impl<I: Iterator, A, F: Fn(I::Item) -> A> Iterator for Offer<I, F> {
    type Item = A;

    #[inline]
    fn next(&mut self) -> Option<A> {
        self.0.next().map(&self.1)
    }

    #[inline]
    fn count(self) -> usize {
        self.0.count()
    }

    #[inline]
    fn nth(&mut self, position: usize) -> Option<A> {
        self.0.nth(position).map(&self.1)
    }
}

#[derive(Clone)]
struct Either<I, J>(Option<I>, J);

impl<I: Iterator + Clone, J: Iterator<Item = I::Item>> Iterator for Either<I, J> {
    type Item = I::Item;

    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        self.0.as_mut().and_then(Iterator::next).or_else(|| {
            self.0 = None;
            self.1.next()
        })
    }

    #[inline]
    fn count(self) -> usize {
        self.0.map_or(0, Iterator::count) + self.1.count()
    }

    #[inline]
    fn nth(&mut self, position: usize) -> Option<I::Item> {
        let in_first = self.0.clone().map_or(0, Iterator::count);
        if position < in_first {
            return self.0.as_mut()?.nth(position);
        }
        self.0 = None;
        self.1.nth(position - in_first)
    }
}

impl Lattice {
    /// Every point, counted and skipped a row at a time.
    #[inline]
    pub fn menu(self) -> impl Iterator<Item = Point> + Clone {
        Points { lattice: self, last: None, passed: 0 }
    }
}

#[derive(Clone)]
struct Points {
    lattice: Lattice,
    last: Option<Point>,
    passed: usize,
}

impl Iterator for Points {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        if self.last.is_none() && self.passed > 0 {
            return None;
        }
        self.passed += 1;
        self.last = self.lattice.after(self.last);
        self.last
    }

    #[inline]
    fn count(self) -> usize {
        self.lattice.count().saturating_sub(self.passed)
    }

    #[inline]
    fn nth(&mut self, position: usize) -> Option<Point> {
        let position = self.passed.saturating_add(position);
        (self.last, self.passed) = (self.lattice.nth(position), position.saturating_add(1));
        self.last
    }
}
