//! The cells of a variable that has few values, as one set of keys for each bit of a value.
//!
//! Finding every cell that holds a value then takes an operation for each plane, and none for each
//! cell. To those who save or show a game, it is the same as [`Cells`].

use core::fmt::{self, Debug};
use core::marker::PhantomData;

use super::{BitString, Bits, Cells};
use crate::{Element, Member, Set};

/// A type whose values can be numbered from 0.
pub trait Few: Copy {
    /// Its number.
    fn code(self) -> usize;
    /// The value with a number, which some value has.
    fn of_code(code: usize) -> Self;
}

impl Few for bool {
    #[inline]
    fn code(self) -> usize {
        self.into()
    }

    #[inline]
    fn of_code(code: usize) -> Self {
        code != 0
    }
}

impl<T: Member> Few for T {
    #[inline]
    fn code(self) -> usize {
        self.index()
    }

    #[inline]
    fn of_code(code: usize) -> Self {
        T::from_index(code).unwrap_or(T::ALL[0])
    }
}

impl<T: Element> Few for Option<T> {
    #[inline]
    fn code(self) -> usize {
        self.map_or(0, |value| value.index() + 1)
    }

    #[inline]
    fn of_code(code: usize) -> Self {
        T::from_index(code.wrapping_sub(1))
    }
}

/// One `T` for each of the `N` values of `K`, which have no copies. A `T` has `BITS` bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Planes<K: Element, T, const N: usize, const BITS: usize>([Set<K>; BITS], PhantomData<T>);

impl<K: Element, T: Few, const N: usize, const BITS: usize> Planes<K, T, N, BITS> {
    /// The same value in every cell.
    #[inline]
    pub fn filled(value: T) -> Self {
        let plane =
            |bit: usize| if value.code() >> bit & 1 == 1 { Set::full() } else { Set::EMPTY };
        Self(core::array::from_fn(plane), PhantomData)
    }

    /// The value for each key.
    #[inline]
    pub fn from_fn(mut value: impl FnMut(K) -> T) -> Self {
        let mut planes = Self([Set::EMPTY; BITS], PhantomData);
        for key in (0..N).filter_map(K::from_index) {
            planes.replace(key, value(key));
        }
        planes
    }

    /// The value in a cell.
    #[inline]
    pub fn get(&self, key: K) -> T {
        let bit = |at: usize| usize::from(self.0[at].bits().bit(key.index())) << at;
        T::of_code((0..BITS).map(bit).sum())
    }

    /// Stores a value, and gives the one that was there.
    #[inline]
    pub fn replace(&mut self, key: K, value: T) -> T {
        let old = self.get(key);
        for (at, plane) in self.0.iter_mut().enumerate() {
            let mut bits = plane.bits();
            bits.put(key.index(), value.code() >> at & 1 == 1);
            *plane = Set::from_bits(bits);
        }
        old
    }

    /// The keys of the cells that hold a value.
    #[inline]
    pub fn holding(&self, value: T) -> Set<K> {
        let keep = |keys: K::Bits, (at, plane): (usize, &Set<K>)| {
            if value.code() >> at & 1 == 1 {
                keys.and(plane.bits())
            } else {
                keys.and_not(plane.bits())
            }
        };
        Set::from_bits(self.0.iter().enumerate().fold(Set::<K>::full().bits(), keep))
    }

    /// Each key with its value.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (K, T)> {
        Set::<K>::full().iter().map(|key| (key, self.get(key)))
    }

    fn cells(&self) -> Cells<K, T, N> {
        Cells::from_fn(|key| self.get(key))
    }
}

impl<K: Element, T: Few + Debug, const N: usize, const BITS: usize> Debug
    for Planes<K, T, N, BITS>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells().fmt(f)
    }
}

#[cfg(feature = "serde")]
impl<K: Element, T, const N: usize, const BITS: usize> serde::Serialize for Planes<K, T, N, BITS>
where
    T: Few + serde::Serialize,
{
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.cells().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, K: Element, T, const N: usize, const BITS: usize> serde::Deserialize<'de>
    for Planes<K, T, N, BITS>
where
    T: Few + serde::Deserialize<'de>,
{
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Cells::<K, T, N>::deserialize(deserializer).map(|cells| Self::from_fn(|key| cells[key]))
    }
}
