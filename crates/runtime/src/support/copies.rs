//! Which bits of a set belong to which value.

use core::ops::Range;

use super::BitString;

/// Where each value's bits begin, and then where the last one's end; or nothing, if value `n` has
/// just bit `n`. A value's bits are filled from the lowest.
#[derive(Clone, Copy, Debug)]
pub struct Copies<'a>(pub &'a [u32]);

impl Copies<'_> {
    /// Whether every value has one copy.
    #[inline]
    pub const fn are_single(self) -> bool {
        self.0.is_empty()
    }

    /// How many bits a set of so many values needs.
    #[inline]
    pub const fn width(self, values: usize) -> usize {
        if self.are_single() { values } else { self.0[values] as usize }
    }

    /// The bits of a value.
    #[inline]
    pub const fn bits(self, value: usize) -> Range<usize> {
        self.width(value)..self.width(value + 1)
    }

    /// The value that a bit belongs to.
    #[inline]
    pub fn owner(self, bit: usize) -> usize {
        if self.are_single() { bit } else { self.0.partition_point(|&at| at as usize <= bit) - 1 }
    }

    /// Whether a set holds a value.
    #[inline]
    pub fn contains(self, set: &(impl BitString + ?Sized), value: usize) -> bool {
        let bits = self.bits(value);
        !bits.is_empty() && set.bit(bits.start)
    }

    /// Adds one copy of a value, and says whether there was one left to add.
    #[inline]
    pub fn insert(self, set: &mut (impl BitString + ?Sized), value: usize) -> bool {
        self.turn(set, value, self.bits(value), true)
    }

    /// Takes out one copy of a value, and says whether there was one.
    #[inline]
    pub fn remove(self, set: &mut (impl BitString + ?Sized), value: usize) -> bool {
        self.turn(set, value, self.bits(value).rev(), false)
    }

    /// Turns the first of a value's bits that is not yet as wanted.
    #[inline]
    fn turn(
        self,
        set: &mut (impl BitString + ?Sized),
        value: usize,
        mut bits: impl Iterator<Item = usize>,
        wanted: bool,
    ) -> bool {
        if self.are_single() {
            let changed = set.bit(value) != wanted;
            set.put(value, wanted);
            return changed;
        }
        bits.find(|&bit| set.bit(bit) != wanted).inspect(|&bit| set.put(bit, wanted)).is_some()
    }
}
