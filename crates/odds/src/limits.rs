//! How large a question may be, and the arithmetic that keeps count.
//!
//! Nothing here reads a clock or asks the allocator, so a question gets the same answer on every
//! machine. Each cost is an estimate, and is paid before the work is done.

use std::fmt::{self, Display};

use dashu_int::UBig;
use dashu_int::ops::{BitTest, Gcd};

/// The work of the smallest sum, with finding where it goes.
const STEP: u64 = 30;
/// What more it takes if the result is too long to be held without allocating.
const ALLOCATION: u64 = 120;
/// How many multiplications a division and a common divisor are each worth.
const DIVISION: u64 = 2;
const DIVISOR: u64 = 8;

pub(crate) type Result<T = ()> = std::result::Result<T, TooLarge>;

/// The most that a question may take. By default that is a few seconds, and under 1 GiB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Different states.
    pub states: usize,
    /// Units of work, each about a nanosecond.
    pub work: u64,
    /// Bits in one number.
    pub bits: u64,
    /// Bytes held at once, without what tables keep spare.
    pub memory: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Limits { states: 1_000_000, work: 3_000_000_000, bits: 1 << 18, memory: 400 << 20 }
    }
}

/// Which of the [`Limits`] a question passed, and its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named after its limit")]
pub enum TooLarge {
    States(usize),
    Work(u64),
    Bits(u64),
    Memory(u64),
}

impl Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            TooLarge::States(limit) => write!(f, "it passes through more than {limit} states"),
            TooLarge::Work(limit) => write!(f, "it takes more than {limit} steps to work out"),
            TooLarge::Bits(limit) => {
                write!(f, "its fractions have more than {} digits", limit / 10 * 3)
            }
            TooLarge::Memory(limit) => write!(f, "it needs more than {} MiB", limit >> 20),
        }
    }
}

impl std::error::Error for TooLarge {}

/// What a question has used so far.
pub(crate) struct Meter {
    pub(crate) limits: Limits,
    work: u64,
    memory: u64,
}

impl Meter {
    pub(crate) fn new(limits: &Limits) -> Self {
        Meter { limits: *limits, work: 0, memory: 0 }
    }

    pub(crate) fn work_left(&self) -> u64 {
        self.limits.work.saturating_sub(self.work)
    }

    #[inline]
    pub(crate) fn spend(&mut self, work: u64) -> Result {
        self.work = self.work.saturating_add(work);
        if self.work > self.limits.work { Err(TooLarge::Work(self.limits.work)) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn hold(&mut self, bytes: usize) -> Result {
        self.memory += bytes as u64;
        let limit = self.limits.memory;
        if self.memory > limit { Err(TooLarge::Memory(limit)) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn release(&mut self, bytes: usize) {
        self.memory = self.memory.saturating_sub(bytes as u64);
    }

    /// Does something, and then releases all that it held.
    pub(crate) fn briefly<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let before = self.memory;
        let result = work(self);
        self.memory = before;
        result
    }

    /// Adds to a number that is being kept.
    #[inline]
    pub(crate) fn add(&mut self, sum: &mut UBig, term: UBig) -> Result {
        let before = bytes(sum);
        *sum += term;
        self.spend(STEP + words(sum))?;
        self.hold(bytes(sum) - before)
    }

    #[inline]
    pub(crate) fn product(&mut self, a: &UBig, b: &UBig) -> Result<UBig> {
        if 64 * (words(a) + words(b)) > self.limits.bits {
            self.allow_bits((a.bit_len() + b.bit_len()) as u64)?;
        }
        self.spend_on(a, b, 1)?;
        Ok(a * b)
    }

    pub(crate) fn power(&mut self, base: &UBig, exponent: u64) -> Result<UBig> {
        let bits = exponent.saturating_mul(base.bit_len().saturating_sub(1) as u64);
        self.allow_bits(bits)?;
        self.spend(STEP + (bits / 64).pow(2))?;
        Ok(base.pow(exponent as usize))
    }

    pub(crate) fn quotient(&mut self, a: &UBig, b: &UBig) -> Result<UBig> {
        self.spend_on(a, b, DIVISION)?;
        Ok(a / b)
    }

    /// The greatest common divisor of some numbers, or 0 if all are.
    pub(crate) fn divisor<'n>(&mut self, all: impl IntoIterator<Item = &'n UBig>) -> Result<UBig> {
        let mut divisor = UBig::ZERO;
        for number in all.into_iter().filter(|number| !number.is_zero()) {
            self.spend_on(number, &divisor, DIVISION)?;
            self.spend_on(&divisor, &divisor, DIVISOR)?;
            divisor = divisor.gcd(number);
            if divisor.is_one() {
                break;
            }
        }
        Ok(divisor)
    }

    #[inline(always)]
    fn spend_on(&mut self, a: &UBig, b: &UBig, times: u64) -> Result {
        let (a, b) = (words(a), words(b));
        self.spend(times * (STEP + a * b) + if a + b > 2 { ALLOCATION + a + b } else { 0 })
    }

    #[inline]
    fn allow_bits(&self, bits: u64) -> Result {
        if bits > self.limits.bits { Err(TooLarge::Bits(self.limits.bits)) } else { Ok(()) }
    }
}

/// The bytes in a number's digits.
#[inline]
pub(crate) fn bytes(number: &UBig) -> usize {
    8 * words(number) as usize
}

#[inline(always)]
fn words(number: &UBig) -> u64 {
    size_of_val(number.as_words()).div_ceil(8) as u64
}
