//! Strings of bits, lowest first: one integer, an array of words, or a slice of them.

use core::fmt::Debug;
use core::hash::Hash;

/// Bits whose number need not be known at compile time. No position is past the end.
pub trait BitString {
    /// Whether a bit is set.
    fn bit(&self, position: usize) -> bool;

    /// Sets or clears a bit.
    fn put(&mut self, position: usize, value: bool);

    /// How many bits are set.
    fn count(&self) -> usize;

    /// The position of the set bit that has so many set bits below it.
    fn nth(&self, below: usize) -> Option<usize>;

    /// Clears the lowest set bit, and gives its position.
    fn take_first(&mut self) -> Option<usize>;
}

/// A fixed number of bits.
pub trait Bits: BitString + Copy + Eq + Hash + Debug {
    /// No bit set.
    const NONE: Self;

    /// So many of the lowest bits set.
    fn lowest(count: usize) -> Self;

    /// The bits set in both.
    #[must_use]
    fn and(self, other: Self) -> Self;

    /// The bits set in either.
    #[must_use]
    fn or(self, other: Self) -> Self;

    /// The bits set here and not in the other.
    #[must_use]
    fn and_not(self, other: Self) -> Self;

    /// The lowest 64 bits.
    fn low_word(self) -> u64;
}

macro_rules! integers {
    ($($int:ty),*) => {$(
        impl BitString for $int {
            #[inline]
            fn bit(&self, position: usize) -> bool {
                *self >> position & 1 == 1
            }

            #[inline]
            fn put(&mut self, position: usize, value: bool) {
                *self = *self & !(1 << position) | Self::from(value) << position;
            }

            #[inline]
            fn count(&self) -> usize {
                self.count_ones() as usize
            }

            #[inline]
            fn nth(&self, below: usize) -> Option<usize> {
                let low = *self as u64;
                if Self::BITS <= 64 {
                    return select(low, below, Self::BITS);
                }
                [low, (*self as u128 >> 64) as u64].nth(below)
            }

            #[inline]
            fn take_first(&mut self) -> Option<usize> {
                let position = (*self != 0).then(|| self.trailing_zeros() as usize)?;
                *self &= *self - 1;
                Some(position)
            }
        }

        impl Bits for $int {
            const NONE: Self = 0;

            #[inline]
            fn lowest(count: usize) -> Self {
                !Self::MAX.checked_shl(count as u32).unwrap_or(0)
            }

            #[inline]
            fn and(self, other: Self) -> Self {
                self & other
            }

            #[inline]
            fn or(self, other: Self) -> Self {
                self | other
            }

            #[inline]
            fn and_not(self, other: Self) -> Self {
                self & !other
            }

            #[inline]
            fn low_word(self) -> u64 {
                self as u64
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, u128);

/// For each byte, the positions of its set bits, and then 8s.
static POSITIONS: [[u8; 8]; 256] = {
    let mut table = [[8; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut found) = (byte as u8, 0);
        while rest != 0 {
            table[byte][found] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            found += 1;
        }
        byte += 1;
    }
    table
};

/// [`BitString::nth`] on a word of which only the lowest `width` bits can be set.
#[inline]
fn select(word: u64, below: usize, width: u32) -> Option<usize> {
    #[cfg(all(target_arch = "x86_64", target_feature = "bmi2"))]
    if width > 8 {
        return (below < word.count_ones() as usize).then(|| deposit(word, below));
    }
    select_by_sums(word, below, width)
}

/// The position of a set bit that is there, in two instructions.
#[cfg(all(target_arch = "x86_64", any(test, target_feature = "bmi2")))]
#[allow(unsafe_code, reason = "an intrinsic")]
#[inline]
fn deposit(word: u64, below: usize) -> usize {
    // SAFETY: this is compiled only for a processor that has the instruction, or for the test,
    // which asks first.
    unsafe { core::arch::x86_64::_pdep_u64(1 << below, word) }.trailing_zeros() as usize
}

/// The position is random in play, so there is no loop whose end the processor would have to guess.
#[inline]
fn select_by_sums(word: u64, below: usize, width: u32) -> Option<usize> {
    const ONES: u64 = 0x0101_0101_0101_0101;
    const TOPS: u64 = ONES << 7;
    if width == 8 {
        let position = *POSITIONS[word as u8 as usize].get(below)?;
        return (position < 8).then_some(position.into());
    }
    let pairs = word - (word >> 1 & (0x55 * ONES));
    let nibbles = (pairs & (0x33 * ONES)) + (pairs >> 2 & (0x33 * ONES));
    // Each byte counts the set bits in itself and in all the bytes below it.
    let totals = ((nibbles + (nibbles >> 4)) & (0x0f * ONES)).wrapping_mul(ONES);
    if below >= (totals >> 56) as usize {
        return None;
    }
    let passed = (((below as u64 * ONES) | TOPS) - totals) & TOPS;
    let shift = (!passed & TOPS).trailing_zeros() as usize & 56;
    let within = below - (totals << 8 >> shift) as u8 as usize;
    Some(shift + usize::from(POSITIONS[(word >> shift) as u8 as usize][within & 7]))
}

impl BitString for [u64] {
    #[inline]
    fn bit(&self, position: usize) -> bool {
        self[position / 64].bit(position % 64)
    }

    #[inline]
    fn put(&mut self, position: usize, value: bool) {
        self[position / 64].put(position % 64, value);
    }

    #[inline]
    fn count(&self) -> usize {
        self.iter().map(BitString::count).sum()
    }

    #[inline]
    fn nth(&self, mut below: usize) -> Option<usize> {
        for (index, word) in self.iter().enumerate() {
            if let Some(position) = word.nth(below) {
                return Some(index * 64 + position);
            }
            below -= word.count();
        }
        None
    }

    #[inline]
    fn take_first(&mut self) -> Option<usize> {
        self.iter_mut().enumerate().find_map(|(index, word)| Some(index * 64 + word.take_first()?))
    }
}

impl<const N: usize> BitString for [u64; N] {
    #[inline]
    fn bit(&self, position: usize) -> bool {
        self[..].bit(position)
    }

    #[inline]
    fn put(&mut self, position: usize, value: bool) {
        self[..].put(position, value);
    }

    #[inline]
    fn count(&self) -> usize {
        self[..].count()
    }

    #[inline]
    fn nth(&self, below: usize) -> Option<usize> {
        self[..].nth(below)
    }

    #[inline]
    fn take_first(&mut self) -> Option<usize> {
        self[..].take_first()
    }
}

impl<const N: usize> Bits for [u64; N] {
    const NONE: Self = [0; N];

    #[inline]
    fn lowest(count: usize) -> Self {
        core::array::from_fn(|index| u64::lowest(count.saturating_sub(index * 64)))
    }

    #[inline]
    fn and(self, other: Self) -> Self {
        core::array::from_fn(|index| self[index] & other[index])
    }

    #[inline]
    fn or(self, other: Self) -> Self {
        core::array::from_fn(|index| self[index] | other[index])
    }

    #[inline]
    fn and_not(self, other: Self) -> Self {
        core::array::from_fn(|index| self[index] & !other[index])
    }

    #[inline]
    fn low_word(self) -> u64 {
        self.first().copied().unwrap_or(0)
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    extern crate std;

    #[test]
    fn the_intrinsic_agrees_with_its_fallback() {
        let mut dice = crate::Seeded::new(0);
        let words = (0..10_000).map(|round| dice.next_u64() & dice.next_u64() >> (round % 64));
        for word in words.chain([u64::MAX]).filter(|_| std::is_x86_feature_detected!("bmi2")) {
            for below in 0..word.count_ones() as usize {
                assert_eq!(
                    super::select_by_sums(word, below, 64),
                    Some(super::deposit(word, below))
                );
            }
        }
    }
}
