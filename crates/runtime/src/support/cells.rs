//! The cells of an indexed variable, as an array that only the right kind of value can index.

use core::fmt::{self, Debug};
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::ops::{Index, IndexMut};

use super::{BitString, Bits, Universe};
use crate::Set;

/// One `T` for each of the `N` values of `U`.
pub struct Cells<U, T, const N: usize>([T; N], PhantomData<U>);

impl<U: Universe, T: Copy, const N: usize> Cells<U, T, N> {
    /// The cells with these values, in the order of their keys.
    #[inline]
    pub const fn new(values: [T; N]) -> Self {
        Self(values, PhantomData)
    }

    /// The same value in every cell.
    #[inline]
    pub const fn filled(value: T) -> Self {
        Self::new([value; N])
    }

    /// The value for each key.
    #[inline]
    pub fn from_fn(mut value: impl FnMut(U::Item) -> T) -> Self {
        const { assert!(N == U::SIZE) };
        Self::new(core::array::from_fn(|at| value(U::item(at).expect("there are N keys"))))
    }

    /// Each key with its value.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (U::Item, T)> {
        self.0.iter().enumerate().filter_map(|(at, &value)| Some((U::item(at)?, value)))
    }

    /// Whether every value passes a test.
    #[inline]
    pub fn all(&self, test: impl FnMut(T) -> bool) -> bool {
        self.0.iter().copied().all(test)
    }

    /// The keys of the cells that hold a value, each once.
    #[inline]
    pub fn holding(&self, value: T) -> Set<U>
    where
        T: PartialEq,
    {
        if !U::COPY_STARTS.is_empty() {
            return self.iter().filter(|(_, held)| *held == value).map(|(key, _)| key).collect();
        }
        let mut bits = U::Bits::NONE;
        self.0.iter().enumerate().for_each(|(at, held)| bits.put(at, *held == value));
        Set::from_bits(bits)
    }
}

/// A number outside the universe stands for its first value.
impl<U: Universe, T, const N: usize> Index<U::Item> for Cells<U, T, N> {
    type Output = T;

    #[inline]
    fn index(&self, key: U::Item) -> &T {
        &self.0[U::position(key).unwrap_or(0)]
    }
}

impl<U: Universe, T, const N: usize> IndexMut<U::Item> for Cells<U, T, N> {
    #[inline]
    fn index_mut(&mut self, key: U::Item) -> &mut T {
        &mut self.0[U::position(key).unwrap_or(0)]
    }
}

// Deriving these would ask the same of `U`, which is only a marker.
impl<U, T: Copy, const N: usize> Copy for Cells<U, T, N> {}

impl<U, T: Copy, const N: usize> Clone for Cells<U, T, N> {
    #[inline]
    fn clone(&self) -> Self {
        *self
    }
}

impl<U, T: Eq, const N: usize> Eq for Cells<U, T, N> {}

impl<U, T: PartialEq, const N: usize> PartialEq for Cells<U, T, N> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<U, T: Hash, const N: usize> Hash for Cells<U, T, N> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        T::hash_slice(&self.0, state);
    }
}

impl<U: Universe<Item: Debug>, T: Copy + Debug, const N: usize> Debug for Cells<U, T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

#[cfg(feature = "serde")]
impl<U, T: serde::Serialize, const N: usize> serde::Serialize for Cells<U, T, N> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.0)
    }
}

#[cfg(feature = "serde")]
impl<'de, U, T, const N: usize> serde::Deserialize<'de> for Cells<U, T, N>
where
    T: Copy + serde::Deserialize<'de>,
{
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        /// Gives any value the `Default` that a list needs.
        #[derive(Clone, Copy)]
        struct Slot<T>(Option<T>);

        impl<T> Default for Slot<T> {
            fn default() -> Self {
                Self(None)
            }
        }

        impl<'de, T: serde::Deserialize<'de>> serde::Deserialize<'de> for Slot<T> {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                T::deserialize(input).map(|value| Self(Some(value)))
            }
        }

        let slots = crate::List::<Slot<T>, N>::deserialize(deserializer)?;
        let Ok(slots) = <[Slot<T>; N]>::try_from(&*slots) else {
            return Err(serde::de::Error::invalid_length(slots.len(), &"a value for each cell"));
        };
        Ok(Self(slots.map(|slot| slot.0.expect("each slot was loaded")), PhantomData))
    }
}
