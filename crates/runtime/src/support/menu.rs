//! Iterators for legal actions. Unlike the standard ones they pass `count` and `nth` down to their
//! source, so that a random action costs a popcount and a select, and no list.

use super::{Lattice, Universe};
use crate::{Point, Seeded, Set};

/// The legal actions of a decision.
pub trait Menu: Iterator + Clone {
    /// Counts them, and keeps what it has worked out, so that no guard is tested twice.
    #[inline]
    fn settle(&mut self) -> usize {
        self.clone().count()
    }
}

/// Any action, each as likely as the others.
#[inline]
pub fn choose<A>(mut actions: impl Menu<Item = A>, dice: &mut Seeded) -> Option<A> {
    match actions.settle() {
        0 => None,
        count => actions.nth(dice.below(count as u32) as usize),
    }
}

impl<A: Clone> Menu for core::option::IntoIter<A> {}
impl<A: Clone> Menu for core::iter::Once<A> {}
impl<A> Menu for core::iter::Empty<A> {}

/// An action for each value of a source.
#[inline]
pub fn offer<I: Iterator + Clone, A>(
    source: I,
    action: impl Fn(I::Item) -> A + Clone,
) -> impl Menu<Item = A> {
    Offer(source, action)
}

/// An action for each value of a set, without copies, that passes a guard.
#[inline]
pub fn sieve<U: Universe, A>(
    values: Set<U>,
    guard: impl Fn(U::Item) -> bool + Clone,
    action: impl Fn(U::Item) -> A + Clone,
) -> impl Menu<Item = A> {
    Sieve { values, is_sifted: false, guard, action }
}

/// One action, if a guard holds.
#[inline]
pub fn only_if<A: Clone>(guard: bool, action: A) -> impl Menu<Item = A> {
    guard.then_some(action).into_iter()
}

/// The actions of one offer, and then those of another.
#[inline]
pub fn either<A>(first: impl Menu<Item = A>, second: impl Menu<Item = A>) -> impl Menu<Item = A> {
    Either { first, in_first: None, second }
}

#[derive(Clone)]
struct Offer<I, F>(I, F);

impl<I: Iterator + Clone, A, F: Fn(I::Item) -> A + Clone> Menu for Offer<I, F> {}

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

struct Sieve<U: Universe, G, F> {
    values: Set<U>,
    /// Whether they have all passed the guard.
    is_sifted: bool,
    guard: G,
    action: F,
}

impl<U: Universe, G: Clone, F: Clone> Clone for Sieve<U, G, F> {
    #[inline]
    fn clone(&self) -> Self {
        Sieve { guard: self.guard.clone(), action: self.action.clone(), ..*self }
    }
}

impl<U: Universe, A, G, F> Menu for Sieve<U, G, F>
where
    G: Fn(U::Item) -> bool + Clone,
    F: Fn(U::Item) -> A + Clone,
{
    #[inline]
    fn settle(&mut self) -> usize {
        if !core::mem::replace(&mut self.is_sifted, true) {
            self.values = self.values.filter(&self.guard);
        }
        self.values.len()
    }
}

impl<U: Universe, A, G, F> Iterator for Sieve<U, G, F>
where
    G: Fn(U::Item) -> bool + Clone,
    F: Fn(U::Item) -> A + Clone,
{
    type Item = A;

    /// Tests no more than it must, since often all that is asked is whether anything is legal.
    #[inline]
    fn next(&mut self) -> Option<A> {
        let mut values = core::iter::from_fn(|| self.values.pop_first());
        values.find(|&value| self.is_sifted || (self.guard)(value)).map(&self.action)
    }

    #[inline]
    fn count(mut self) -> usize {
        self.settle()
    }

    #[inline]
    fn nth(&mut self, position: usize) -> Option<A> {
        self.settle();
        self.values.pop_nth(position).map(&self.action)
    }
}

#[derive(Clone)]
struct Either<I, J> {
    first: I,
    /// How many are left of the first, once they have been counted.
    in_first: Option<usize>,
    second: J,
}

impl<I: Menu, J: Menu<Item = I::Item>> Either<I, J> {
    #[inline]
    fn in_first(&mut self) -> usize {
        *self.in_first.get_or_insert_with(|| self.first.settle())
    }
}

impl<I: Menu, J: Menu<Item = I::Item>> Menu for Either<I, J> {
    #[inline]
    fn settle(&mut self) -> usize {
        self.in_first() + self.second.settle()
    }
}

impl<I: Menu, J: Menu<Item = I::Item>> Iterator for Either<I, J> {
    type Item = I::Item;

    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        let action = if self.in_first == Some(0) { None } else { self.first.next() };
        self.in_first = action.is_none().then_some(0);
        action.or_else(|| self.second.next())
    }

    #[inline]
    fn count(mut self) -> usize {
        self.settle()
    }

    #[inline]
    fn nth(&mut self, position: usize) -> Option<I::Item> {
        let in_first = self.in_first();
        self.in_first = Some(in_first.saturating_sub(position.saturating_add(1)));
        if position < in_first {
            self.first.nth(position)
        } else {
            self.second.nth(position - in_first)
        }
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
