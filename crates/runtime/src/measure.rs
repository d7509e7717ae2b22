//! Lengths, points and fractions, all as whole numbers.

use core::fmt::{self, Debug, Display};
use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use crate::support::text::{Decimal, Show, Style};

/// A unit that lengths are shown in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// `mm`
    Millimetres,
    /// `cm`
    #[default]
    Centimetres,
    /// `"`
    Inches,
}

impl Unit {
    /// One of this unit.
    pub const fn length(self) -> Length {
        Length(match self {
            Self::Millimetres => 1_000,
            Self::Centimetres => 10_000,
            Self::Inches => 25_400,
        })
    }

    /// What follows a number in this unit.
    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Millimetres => "mm",
            Self::Centimetres => "cm",
            Self::Inches => "\"",
        }
    }
}

/// A length in whole micrometres, so that metric and imperial lengths mix exactly.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Length(i64);

impl Length {
    /// No length.
    pub const ZERO: Self = Self(0);

    /// So many micrometres.
    #[inline]
    pub const fn um(micrometres: i64) -> Self {
        Self(micrometres)
    }

    /// So many millimetres.
    #[inline]
    pub const fn mm(millimetres: i64) -> Self {
        Self(millimetres * Unit::Millimetres.length().0)
    }

    /// So many centimetres.
    #[inline]
    pub const fn cm(centimetres: i64) -> Self {
        Self(centimetres * Unit::Centimetres.length().0)
    }

    /// So many inches.
    #[inline]
    pub const fn inches(inches: i64) -> Self {
        Self(inches * Unit::Inches.length().0)
    }

    /// The length in micrometres.
    #[inline]
    pub const fn micrometres(self) -> i64 {
        self.0
    }

    /// The length without its sign.
    #[inline]
    #[must_use]
    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// Displays it in a unit, to at most four decimals: `18cm`, `4.5"`.
    pub fn display(self, unit: Unit) -> impl Display {
        let number = Decimal { units: self.0, scale: unit.length().0 };
        fmt::from_fn(move |f| write!(f, "{number}{}", unit.symbol()))
    }
}

impl Add for Length {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Length {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Length {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul<i64> for Length {
    type Output = Self;

    #[inline]
    fn mul(self, times: i64) -> Self {
        Self(self.0 * times)
    }
}

impl Debug for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(Unit::Centimetres).fmt(f)
    }
}

/// A place on the field, or an offset. Each coordinate stops at a kilometre either way.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Point {
    x: i32,
    y: i32,
}

impl Point {
    /// The greatest coordinate. It keeps the square of any distance within an `i64`.
    pub const LIMIT: Length = Length(1_000_000_000);

    /// The point with these coordinates.
    #[inline]
    pub const fn new(x: Length, y: Length) -> Self {
        Self::um(x.0, y.0)
    }

    /// The point with these coordinates in micrometres.
    #[inline]
    pub const fn um(x: i64, y: i64) -> Self {
        Self { x: Self::coordinate(x), y: Self::coordinate(y) }
    }

    /// How far across it is.
    #[inline]
    pub const fn x(self) -> Length {
        Length(self.x as i64)
    }

    /// How far up it is.
    #[inline]
    pub const fn y(self) -> Length {
        Length(self.y as i64)
    }

    /// Both coordinates, in micrometres.
    #[inline]
    pub const fn micrometres(self) -> (i64, i64) {
        (self.x as i64, self.y as i64)
    }

    /// Displays it in a unit: `(12cm, 3.5cm)`.
    pub fn display(self, unit: Unit) -> impl Display {
        fmt::from_fn(move |f| self.show(f, Style::code(unit)))
    }

    #[inline]
    const fn coordinate(value: i64) -> i32 {
        let limit = Self::LIMIT.0;
        let held = if value > limit { limit } else { value };
        (if held < -limit { -limit } else { held }) as i32
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x() + other.x(), self.y() + other.y())
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x() - other.x(), self.y() - other.y())
    }
}

impl Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(Unit::Centimetres).fmt(f)
    }
}

macro_rules! assigning {
    ($($ty:ty),*) => {$(
        impl AddAssign for $ty {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $ty {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    )*};
}

assigning!(Length, Point);

/// A number in steps of `1/SCALE`: `Fixed::<2>::from_units(5)` is 2.5.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Fixed<const SCALE: i64>(i64);

impl<const SCALE: i64> Fixed<SCALE> {
    /// So many steps.
    #[inline]
    pub const fn from_units(units: i64) -> Self {
        Self(units)
    }

    /// A whole number.
    #[inline]
    pub const fn whole(number: i64) -> Self {
        Self(number * SCALE)
    }

    /// How many steps it is.
    #[inline]
    pub const fn units(self) -> i64 {
        self.0
    }
}

impl<const SCALE: i64> Display for Fixed<SCALE> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&Decimal { units: self.0, scale: SCALE }, f)
    }
}

impl<const SCALE: i64> Debug for Fixed<SCALE> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
