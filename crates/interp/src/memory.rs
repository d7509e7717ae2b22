//! One address space for a game's own words and the constants that all games share.
//!
//! Constants lie far beyond any game's last word, so the bounds check that a read needs anyway is
//! also what tells the two apart, and no instruction needs a second form for a constant operand.

use std::ops::Add;

use playsheet_runtime::{Length, Point};

use crate::layout::{pack, unpack};

/// The address of a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Slot(pub(crate) u32);

impl Slot {
    pub(crate) const FIRST_CONSTANT: Slot = Slot(1 << 31);

    /// The slot some way off. It wraps, as a variable's base is moved back by its lowest index.
    #[inline]
    pub(crate) fn offset(self, words: i64) -> Slot {
        Slot(self.0.wrapping_add(words as u32))
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Add<u32> for Slot {
    type Output = Slot;

    #[inline]
    fn add(self, words: u32) -> Slot {
        self.offset(words.into())
    }
}

/// The words that code can read, of which it can write the game's.
pub(crate) struct Memory<'a, W = &'a mut [u64]> {
    pub(crate) words: W,
    pub(crate) constants: &'a [u64],
}

impl<W: AsRef<[u64]>> Memory<'_, W> {
    #[inline(always)]
    pub(crate) fn get(&self, slot: Slot) -> i64 {
        match self.words.as_ref().get(slot.index()) {
            Some(&word) => word as i64,
            None => self.constants[slot.index().wrapping_sub(Slot::FIRST_CONSTANT.index())] as i64,
        }
    }

    #[inline(always)]
    pub(crate) fn point(&self, slot: Slot) -> Point {
        unpack(self.get(slot))
    }

    #[inline(always)]
    pub(crate) fn length(&self, slot: Slot) -> Length {
        Length::um(self.get(slot))
    }

    /// The words from a slot onward.
    #[inline]
    pub(crate) fn from(&self, slot: Slot) -> &[u64] {
        match slot.index().checked_sub(Slot::FIRST_CONSTANT.index()) {
            Some(index) => &self.constants[index..],
            None => &self.words.as_ref()[slot.index()..],
        }
    }

    #[inline]
    pub(crate) fn slice(&self, slot: Slot, width: u32) -> &[u64] {
        &self.from(slot)[..width as usize]
    }
}

impl Memory<'_> {
    /// A copy to hand to another function, so that this one can stay in registers.
    #[inline(always)]
    pub(crate) fn reborrow(&mut self) -> Memory<'_> {
        Memory { words: self.words, constants: self.constants }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, slot: Slot, value: i64) {
        self.words[slot.index()] = value as u64;
    }

    #[inline]
    pub(crate) fn set_point(&mut self, slot: Slot, point: Point) {
        self.set(slot, pack(point));
    }

    #[inline]
    pub(crate) fn slice_mut(&mut self, slot: Slot, width: u32) -> &mut [u64] {
        &mut self.words[slot.index()..][..width as usize]
    }

    /// Copies a value to words that are its own or do not overlap it.
    #[inline]
    pub(crate) fn copy(&mut self, to: Slot, from: Slot, width: u32) {
        for word in 0..width {
            self.set(to + word, self.get(from + word));
        }
    }
}
