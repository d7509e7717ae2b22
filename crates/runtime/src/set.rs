//! Sets as bits. A value with several copies has a bit for each, filled from the lowest, so that
//! counting and picking need not know about copies.

use core::fmt::{self, Debug};
use core::hash::{Hash, Hasher};
use core::ops::{Add, AddAssign, BitAnd, Sub, SubAssign};

use crate::member::Universe;
use crate::support::{BitString, Bits, Copies};

/// Some of the values of a type, in a few machine words.
///
/// A card can be in it as many times as the deck has copies of that card. `+` and `-` add and take
/// away other sets, copy by copy, and `&` keeps what both hold.
pub struct Set<U: Universe>(U::Bits);

impl<U: Universe> Set<U> {
    /// The set that holds nothing.
    pub const EMPTY: Self = Self(U::Bits::NONE);

    const COPIES: Copies<'static> = Copies(U::COPY_STARTS);

    /// The set that holds every copy of every value.
    #[inline]
    pub fn full() -> Self {
        Self(U::Bits::lowest(Self::COPIES.width(U::SIZE)))
    }

    /// For engines: the set with these bits, which must be those of a set.
    #[doc(hidden)]
    #[inline]
    pub const fn from_bits(bits: U::Bits) -> Self {
        Self(bits)
    }

    /// For engines: the bits.
    #[doc(hidden)]
    #[inline]
    pub const fn bits(self) -> U::Bits {
        self.0
    }

    /// How many it holds, counting each copy.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count()
    }

    /// Whether it holds nothing.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == U::Bits::NONE
    }

    /// Whether it holds a value.
    #[inline]
    pub fn contains(self, item: U::Item) -> bool {
        U::position(item).is_some_and(|position| Self::COPIES.contains(&self.0, position))
    }

    /// Adds one copy of a value, and says whether there was one left to add.
    #[inline]
    pub fn insert(&mut self, item: U::Item) -> bool {
        U::position(item).is_some_and(|position| Self::COPIES.insert(&mut self.0, position))
    }

    /// Takes out one copy of a value, and says whether there was one.
    #[inline]
    pub fn remove(&mut self, item: U::Item) -> bool {
        U::position(item).is_some_and(|position| Self::COPIES.remove(&mut self.0, position))
    }

    /// This set with one more copy of a value.
    #[inline]
    #[must_use]
    pub fn with(mut self, item: U::Item) -> Self {
        self.insert(item);
        self
    }

    /// This set with one copy fewer of a value.
    #[inline]
    #[must_use]
    pub fn without(mut self, item: U::Item) -> Self {
        self.remove(item);
        self
    }

    /// The lowest value.
    #[inline]
    pub fn first(self) -> Option<U::Item> {
        self.iter().next()
    }

    /// Takes out one copy of the lowest value.
    #[doc(hidden)]
    #[inline]
    pub fn pop_first(&mut self) -> Option<U::Item> {
        if Self::COPIES.are_single() {
            return Self::item_at(self.0.take_first()?);
        }
        self.first().inspect(|&first| *self = self.without(first))
    }

    /// The value at a position in rising order, from 0, counting each copy.
    #[inline]
    pub fn nth(self, position: usize) -> Option<U::Item> {
        Self::item_at(self.0.nth(position)?)
    }

    /// This set with no more than one copy of each value.
    #[inline]
    #[must_use]
    pub fn distinct(self) -> Self {
        if Self::COPIES.are_single() {
            return self;
        }
        let once = |set: Self, item| if set.contains(item) { set } else { set.with(item) };
        self.iter().fold(Self::EMPTY, once)
    }

    /// The values in rising order, once for each copy.
    #[inline]
    pub fn iter(self) -> SetIter<U> {
        SetIter(self)
    }

    /// Takes out the value at a position, and all before it.
    #[inline]
    pub(crate) fn pop_nth(&mut self, position: usize) -> Option<U::Item> {
        let bit = self.0.nth(position);
        self.0 = bit.map_or(U::Bits::NONE, |bit| self.0.and_not(U::Bits::lowest(bit + 1)));
        Self::item_at(bit?)
    }

    #[inline]
    fn item_at(bit: usize) -> Option<U::Item> {
        U::item(Self::COPIES.owner(bit))
    }
}

impl<U: Universe> Add for Set<U> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        if Self::COPIES.are_single() {
            Self(self.0.or(other.0))
        } else {
            other.iter().fold(self, Self::with)
        }
    }
}

impl<U: Universe> Sub for Set<U> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        if Self::COPIES.are_single() {
            Self(self.0.and_not(other.0))
        } else {
            other.iter().fold(self, Self::without)
        }
    }
}

impl<U: Universe> BitAnd for Set<U> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0.and(other.0))
    }
}

impl<U: Universe> AddAssign for Set<U> {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<U: Universe> SubAssign for Set<U> {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<U: Universe> Extend<U::Item> for Set<U> {
    #[inline]
    fn extend<I: IntoIterator<Item = U::Item>>(&mut self, items: I) {
        *self = items.into_iter().fold(*self, Self::with);
    }
}

impl<U: Universe> FromIterator<U::Item> for Set<U> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = U::Item>>(items: I) -> Self {
        items.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<U: Universe, const N: usize> From<[U::Item; N]> for Set<U> {
    #[inline]
    fn from(items: [U::Item; N]) -> Self {
        items.into_iter().collect()
    }
}

impl<U: Universe> IntoIterator for Set<U> {
    type Item = U::Item;
    type IntoIter = SetIter<U>;

    #[inline]
    fn into_iter(self) -> SetIter<U> {
        self.iter()
    }
}

// Deriving these would ask the same of `U`, which is only a marker.
impl<U: Universe> Copy for Set<U> {}

impl<U: Universe> Clone for Set<U> {
    #[inline]
    fn clone(&self) -> Self {
        *self
    }
}

impl<U: Universe> Eq for Set<U> {}

impl<U: Universe> PartialEq for Set<U> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<U: Universe> Hash for Set<U> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<U: Universe> Default for Set<U> {
    #[inline]
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<U: Universe<Item: Debug>> Debug for Set<U> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// The values of a [`Set`], in rising order.
pub struct SetIter<U: Universe>(Set<U>);

impl<U: Universe> Iterator for SetIter<U> {
    type Item = U::Item;

    #[inline]
    fn next(&mut self) -> Option<U::Item> {
        Set::<U>::item_at(self.0.0.take_first()?)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }

    #[inline]
    fn count(self) -> usize {
        self.0.len()
    }

    #[inline]
    fn nth(&mut self, position: usize) -> Option<U::Item> {
        self.0.pop_nth(position)
    }
}

impl<U: Universe> ExactSizeIterator for SetIter<U> {}

impl<U: Universe> Clone for SetIter<U> {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

impl<U: Universe<Item: Debug>> Debug for SetIter<U> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
