//! The types that a [`Set`](crate::Set) can hold.

use core::fmt::Debug;
use core::hash::Hash;
use core::marker::PhantomData;

use crate::Fixed;
use crate::support::Bits;

/// A type with a fixed list of values, numbered from 0. Only engines implement it.
pub trait Element: Copy + Eq + Hash + Debug {
    /// How many values there are.
    const COUNT: usize;

    /// Holds a set of them: one bit for each copy of each value.
    #[doc(hidden)]
    type Bits: Bits;

    /// Where each value's bits begin, and then where the last one's end. Empty if every value has
    /// one copy.
    #[doc(hidden)]
    const STARTS: &'static [u32] = &[];

    /// This value's number.
    fn index(self) -> usize;

    /// The value with a number.
    fn from_index(index: usize) -> Option<Self>;

    /// How many times a set can hold this value. More than 1 only for a card.
    #[inline]
    fn copies(self) -> usize {
        crate::support::Copies(Self::STARTS).bits(self.index()).len()
    }
}

/// One of the named things of a game: a side, a piece, a card, a space, or a member of a kind.
pub trait Member: Element + 'static {
    /// Every member, in the order of the rules.
    const ALL: &'static [Self];

    /// Its name, as the rules write it.
    fn name(self) -> &'static str;

    /// What sentences call it.
    fn label(self) -> &'static str {
        self.name()
    }

    /// The member with exactly this name.
    fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|member| member.name() == name)
    }
}

impl Element for bool {
    const COUNT: usize = 2;
    type Bits = u8;

    #[inline]
    fn index(self) -> usize {
        self.into()
    }

    #[inline]
    fn from_index(index: usize) -> Option<Self> {
        (index < 2).then_some(index == 1)
    }
}

/// Makes a [`Set`](crate::Set) hold values of the number type `T` from `MIN` to `MAX`, in the bits
/// of a `B`.
#[derive(Clone, Copy, Debug)]
pub struct Numbers<T, B, const MIN: i64, const MAX: i64>(PhantomData<(T, B)>);

/// All that a set could hold: the values of an [`Element`], or some [`Numbers`].
pub trait Universe {
    /// One value.
    type Item: Copy;
    /// See [`Element::Bits`].
    type Bits: Bits;
    /// See [`Element::COUNT`].
    const SIZE: usize;
    /// See [`Element::STARTS`].
    const COPY_STARTS: &'static [u32];

    /// A value's number, if it is in the universe.
    fn position(item: Self::Item) -> Option<usize>;

    /// The value with a number.
    fn item(position: usize) -> Option<Self::Item>;
}

impl<T: Element> Universe for T {
    type Item = T;
    type Bits = T::Bits;
    const SIZE: usize = T::COUNT;
    const COPY_STARTS: &'static [u32] = T::STARTS;

    #[inline]
    fn position(item: T) -> Option<usize> {
        Some(item.index())
    }

    #[inline]
    fn item(position: usize) -> Option<T> {
        T::from_index(position)
    }
}

impl<T, B, const MIN: i64, const MAX: i64> Universe for Numbers<T, B, MIN, MAX>
where
    T: Copy + Into<i64> + TryFrom<i64>,
    B: Bits,
{
    type Item = T;
    type Bits = B;
    const SIZE: usize = (MAX - MIN + 1) as usize;
    const COPY_STARTS: &'static [u32] = &[];

    #[inline]
    fn position(item: T) -> Option<usize> {
        let value = item.into();
        (MIN..=MAX).contains(&value).then(|| (value - MIN) as usize)
    }

    #[inline]
    fn item(position: usize) -> Option<T> {
        T::try_from(MIN + position as i64).ok()
    }
}

/// As [`Numbers`], for those from `MIN` to `MAX` steps of `1/SCALE`.
#[derive(Clone, Copy, Debug)]
pub struct Fractions<B, const SCALE: i64, const MIN: i64, const MAX: i64>(PhantomData<B>);

impl<B: Bits, const SCALE: i64, const MIN: i64, const MAX: i64> Universe
    for Fractions<B, SCALE, MIN, MAX>
{
    type Item = Fixed<SCALE>;
    type Bits = B;
    const SIZE: usize = (MAX - MIN + 1) as usize;
    const COPY_STARTS: &'static [u32] = &[];

    #[inline]
    fn position(item: Fixed<SCALE>) -> Option<usize> {
        (MIN..=MAX).contains(&item.units()).then(|| (item.units() - MIN) as usize)
    }

    #[inline]
    fn item(position: usize) -> Option<Fixed<SCALE>> {
        Some(Fixed::from_units(MIN + position as i64))
    }
}
