//! Lists with a fixed capacity.

use core::fmt::{self, Debug};
use core::hash::{Hash, Hasher};
use core::ops::Deref;

/// Up to `N` values in order, without the heap. It reads as a slice.
#[derive(Clone, Copy)]
pub struct List<T, const N: usize> {
    items: [T; N],
    len: u32,
}

impl<T: Copy + Default, const N: usize> List<T, N> {
    /// An empty list.
    #[inline]
    pub fn new() -> Self {
        Self { items: [T::default(); N], len: 0 }
    }

    /// Adds an item at the end, and says whether there was room.
    #[doc(hidden)]
    #[inline]
    pub fn push(&mut self, item: T) -> bool {
        let Some(free) = self.items.get_mut(self.len as usize) else { return false };
        *free = item;
        self.len += 1;
        true
    }

    /// This list with an item at its end, or unchanged if it is full.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn with(mut self, item: T) -> Self {
        self.push(item);
        self
    }

    /// This list without the last item that equals this one, if there is one.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn without(mut self, item: T) -> Self
    where
        T: PartialEq,
    {
        if let Some(position) = self.iter().rposition(|held| *held == item) {
            self.items.copy_within(position + 1..self.len as usize, position);
            self.len -= 1;
        }
        self
    }

    /// Takes out the first item.
    #[doc(hidden)]
    #[inline]
    pub fn pop_first(&mut self) -> Option<T> {
        let first = *self.first()?;
        self.items.copy_within(1..self.len as usize, 0);
        self.len -= 1;
        Some(first)
    }

    /// The item at a position from 0, which may be any number.
    #[doc(hidden)]
    #[inline]
    pub fn item(&self, position: i64) -> Option<T> {
        self.get(usize::try_from(position).ok()?).copied()
    }
}

impl<T, const N: usize> Deref for List<T, N> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items[..N.min(self.len as usize)]
    }
}

impl<T: Copy + Default, const N: usize> Default for List<T, N> {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

/// Takes the first `N` items, and runs through the rest.
impl<T: Copy + Default, const N: usize> FromIterator<T> for List<T, N> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::new();
        for item in items {
            list.push(item);
        }
        list
    }
}

impl<T, const N: usize> IntoIterator for List<T, N> {
    type Item = T;
    type IntoIter = core::iter::Take<core::array::IntoIter<T, N>>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.items.into_iter().take(self.len as usize)
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a List<T, N> {
    type Item = &'a T;
    type IntoIter = core::slice::Iter<'a, T>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: Eq, const N: usize> Eq for List<T, N> {}

impl<T: PartialEq, const N: usize> PartialEq for List<T, N> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Hash, const N: usize> Hash for List<T, N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl<T: Debug, const N: usize> Debug for List<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
