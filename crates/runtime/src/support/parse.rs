//! Values from text, as [`text`](super::text) writes them in the style of the rules.
//!
//! Nothing here knows the range that the rules give a number or a length. The caller checks that.

use super::Universe;
use super::text::Show;
use crate::{Fixed, Length, Member, Point, Set, Unit};

/// A value that can be read back.
pub trait Parse: Sized {
    /// The value that some text names. The text has no spaces at its ends.
    fn parse(text: &str) -> Option<Self>;
}

/// The place of one option, whatever its type.
pub trait Slot: Show {
    /// Stores the value that some text names, and says whether it names one.
    fn set(&mut self, text: &str) -> bool;
}

impl<T: Parse + Show> Slot for T {
    fn set(&mut self, text: &str) -> bool {
        T::parse(text.trim()).map(|value| *self = value).is_some()
    }
}

/// An option's name in the rules, and the way to its place among the options `O`.
pub type Setting<O> = (&'static str, fn(&mut O) -> &mut dyn Slot);

/// The value that the next of some [`parts`] names.
pub fn next<'a, T: Parse>(parts: &mut impl Iterator<Item = &'a str>) -> Option<T> {
    T::parse(parts.next()?)
}

/// What stands between two brackets, split at the commas that are in no inner bracket.
pub fn parts(text: &str, open: char, close: char) -> Option<impl Iterator<Item = &str> + Clone> {
    let inside = text.strip_prefix(open)?.strip_suffix(close)?.trim();
    let mut depth = 0_i64;
    let is_separator = move |c: char| {
        depth += i64::from("([".contains(c)) - i64::from(")]".contains(c));
        c == ',' && depth == 0
    };
    Some(inside.split(is_separator).map(str::trim).filter(move |_| !inside.is_empty()))
}

/// The fields of `Storm(South, 4)` or of `Wait`, if it has this name and so many of them.
pub fn fields<'a>(
    text: &'a str,
    name: &str,
    count: usize,
) -> Option<impl Iterator<Item = &'a str> + use<'a>> {
    let rest = text.strip_prefix(name)?.trim_start();
    parts(if rest.is_empty() { "()" } else { rest }, '(', ')')
        .filter(|fields| fields.clone().count() == count)
}

/// A number, as so many steps of `1/scale`. A step that four decimals cannot show is known by its
/// rounded form, so `0.0313` is 1/32.
pub fn number(text: &str, scale: i64) -> Option<i64> {
    let (scaled, divisor) = fraction(text, scale)?;
    let steps = scaled.checked_add(divisor / 2)?.div_euclid(divisor);
    let error = steps.checked_mul(divisor)?.abs_diff(scaled);
    let is_rounded =
        || divisor <= 10_000 && error * 20_000 <= (divisor * i128::from(scale)).unsigned_abs();
    (error == 0 || is_rounded()).then_some(steps)?.try_into().ok()
}

/// A decimal number times a scale, as a numerator and a denominator.
fn fraction(text: &str, scale: i64) -> Option<(i128, i128)> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (whole, decimals) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    if whole.is_empty() || decimals.is_empty() {
        return None;
    }
    let digits = whole.chars().chain(decimals.chars()).try_fold(0_i128, |number, digit| {
        number.checked_mul(10)?.checked_add(digit.to_digit(10)?.into())
    })?;
    let signed = if text.starts_with('-') { -digits } else { digits };
    Some((signed.checked_mul(scale.into())?, 10_i128.checked_pow(decimals.len().try_into().ok()?)?))
}

macro_rules! whole_numbers {
    ($($ty:ty),*) => {$(
        impl Parse for $ty {
            fn parse(text: &str) -> Option<Self> {
                number(text, 1)?.try_into().ok()
            }
        }
    )*};
}

whole_numbers!(i8, i16, i32, i64, u8, u16, u32);

impl<const SCALE: i64> Parse for Fixed<SCALE> {
    fn parse(text: &str) -> Option<Self> {
        number(text, SCALE).map(Self::from_units)
    }
}

impl Parse for bool {
    fn parse(text: &str) -> Option<Self> {
        matches!(text, "yes" | "no").then_some(text == "yes")
    }
}

/// In any unit, if it comes to whole micrometres.
impl Parse for Length {
    fn parse(text: &str) -> Option<Self> {
        let units = [Unit::Millimetres, Unit::Centimetres, Unit::Inches];
        let mut units =
            units.map(|unit| (unit.symbol(), unit)).into_iter().chain([("in", Unit::Inches)]);
        let (scaled, divisor) = units.find_map(|(symbol, unit)| {
            fraction(text.strip_suffix(symbol)?.trim_end(), unit.length().micrometres())
        })?;
        (scaled % divisor == 0).then_some(scaled / divisor)?.try_into().ok().map(Self::um)
    }
}

impl Parse for Point {
    fn parse(text: &str) -> Option<Self> {
        let mut coordinates = fields(text, "", 2)?;
        let (x, y) = (next(&mut coordinates)?, next(&mut coordinates)?);
        Some(Self::new(x, y)).filter(|point| (point.x(), point.y()) == (x, y))
    }
}

impl<T: Member> Parse for T {
    fn parse(text: &str) -> Option<Self> {
        T::from_name(text)
    }
}

impl<T: Parse> Parse for Option<T> {
    fn parse(text: &str) -> Option<Self> {
        if text == "none" { Some(None) } else { T::parse(text).map(Some) }
    }
}

impl<U: Universe<Item: Parse>> Parse for Set<U> {
    fn parse(text: &str) -> Option<Self> {
        parts(text, '[', ']')?
            .try_fold(Self::EMPTY, |mut set, part| set.insert(Parse::parse(part)?).then_some(set))
    }
}
