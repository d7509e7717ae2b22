//! How values, actions and states are written.

use core::fmt::{self, Display, Formatter, Result};

use super::Universe;
use crate::{Fixed, Length, List, Member, PileView, Point, Secret, Set, Unit};

/// How to write a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// The unit of lengths.
    pub unit: Unit,
    /// Whether it stands in a sentence, with labels for names and `a, b and c` for `[a, b, c]`.
    pub prose: bool,
}

impl Style {
    /// As the rules write it.
    pub const fn code(unit: Unit) -> Self {
        Self { unit, prose: false }
    }

    /// As a sentence says it.
    pub const fn prose(unit: Unit) -> Self {
        Self { unit, prose: true }
    }

    /// Displays a value in this style.
    pub fn of(self, value: impl Show) -> impl Display {
        fmt::from_fn(move |f| value.show(f, self))
    }

    /// Writes a set or a list: `[a, b, c]`, or in a sentence `a, b and c` or `nothing`.
    pub fn items(self, f: &mut Formatter<'_>, items: impl IntoIterator<Item: Show>) -> Result {
        if !self.prose {
            return self.enclosed(f, "[", items, "]");
        }
        let mut items = items.into_iter().peekable();
        let Some(first) = items.next() else { return f.write_str("nothing") };
        first.show(f, self)?;
        while let Some(item) = items.next() {
            f.write_str(if items.peek().is_some() { ", " } else { " and " })?;
            item.show(f, self)?;
        }
        Ok(())
    }

    /// Writes an action or a record: `Pass`, `Safe(2.5)`.
    pub fn call(self, f: &mut Formatter<'_>, name: &str, fields: &[&dyn Show]) -> Result {
        f.write_str(name)?;
        if fields.is_empty() { Ok(()) } else { self.enclosed(f, "(", fields, ")") }
    }

    /// Writes what a chart of modifiers gave: `+1 Uphill, -2 Shaken`, or `none`. Each row is its
    /// label, its amount, and whether that is above zero.
    pub fn modifiers<'r>(
        self,
        f: &mut Formatter<'_>,
        rows: impl Iterator<Item = (&'r str, impl Show, bool)>,
    ) -> Result {
        let mut gap = "";
        for (label, amount, adds) in rows {
            write!(f, "{gap}{}{} {label}", if adds { "+" } else { "" }, self.of(amount))?;
            gap = ", ";
        }
        if gap.is_empty() { f.write_str("none") } else { Ok(()) }
    }

    /// Writes the line for a cell of the state: `weather = Rain`, `stake[First] = 2`.
    pub fn cell(
        self,
        f: &mut Formatter<'_>,
        name: &str,
        indices: &[&dyn Show],
        value: &dyn Show,
    ) -> Result {
        f.write_str(name)?;
        if !indices.is_empty() {
            self.enclosed(f, "[", indices, "]")?;
        }
        writeln!(f, " = {}", self.of(value))
    }

    /// Writes the line for a cell of a column: `Guards.hits = 1`.
    pub fn column(
        self,
        f: &mut Formatter<'_>,
        owner: &dyn Show,
        name: &str,
        value: &dyn Show,
    ) -> Result {
        write!(f, "{}.", self.of(owner))?;
        self.cell(f, name, &[], value)
    }

    fn enclosed(
        self,
        f: &mut Formatter<'_>,
        open: &str,
        items: impl IntoIterator<Item: Show>,
        close: &str,
    ) -> Result {
        f.write_str(open)?;
        for (position, item) in items.into_iter().enumerate() {
            f.write_str(if position == 0 { "" } else { ", " })?;
            item.show(f, self)?;
        }
        f.write_str(close)
    }
}

/// A value of a game.
pub trait Show {
    /// Writes it.
    fn show(&self, f: &mut Formatter<'_>, style: Style) -> Result;
}

/// So many parts of `1/scale`, shown to the nearest of four decimals, without trailing zeros.
#[derive(Clone, Copy, Debug)]
pub struct Decimal {
    /// The parts.
    pub units: i64,
    /// How many make a whole; above 0.
    pub scale: i64,
}

impl Display for Decimal {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let scale = u128::from(self.scale.unsigned_abs());
        let rounded = (u128::from(self.units.unsigned_abs()) * 20_000 + scale) / (2 * scale);
        let sign = if self.units < 0 && rounded > 0 { "-" } else { "" };
        write!(f, "{sign}{}", rounded / 10_000)?;
        let (mut decimals, mut width) = (rounded % 10_000, 4);
        if decimals == 0 {
            return Ok(());
        }
        while decimals % 10 == 0 {
            (decimals, width) = (decimals / 10, width - 1);
        }
        write!(f, ".{decimals:0width$}")
    }
}

macro_rules! shown_as_displayed {
    ($($ty:ty),*) => {$(
        impl Show for $ty {
            fn show(&self, f: &mut Formatter<'_>, _: Style) -> Result {
                write!(f, "{self}")
            }
        }
    )*};
}

shown_as_displayed!(i8, i16, i32, i64, u8, u16, u32, u64, Decimal, &str);

impl<const SCALE: i64> Show for Fixed<SCALE> {
    fn show(&self, f: &mut Formatter<'_>, _: Style) -> Result {
        write!(f, "{self}")
    }
}

impl Show for bool {
    fn show(&self, f: &mut Formatter<'_>, _: Style) -> Result {
        f.write_str(if *self { "yes" } else { "no" })
    }
}

impl Show for Length {
    fn show(&self, f: &mut Formatter<'_>, style: Style) -> Result {
        write!(f, "{}", self.display(style.unit))
    }
}

impl Show for Point {
    fn show(&self, f: &mut Formatter<'_>, style: Style) -> Result {
        style.enclosed(f, "(", [self.x(), self.y()], ")")
    }
}

impl<T: Member> Show for T {
    fn show(&self, f: &mut Formatter<'_>, style: Style) -> Result {
        f.write_str(if style.prose { self.label() } else { self.name() })
    }
}

impl Show for &dyn Show {
    fn show(&self, f: &mut Formatter<'_>, style: Style) -> Result {
        (**self).show(f, style)
    }
}

impl Show for &&dyn Show {
    fn show(&self, f: &mut Formatter<'_>, style: Style) -> Result {
        (***self).show(f, style)
    }
}

impl<T: Show> Show for Option<T> {
    fn show(&self, f: &mut Formatter<'_>, style: Style) -> Result {
        match self {
            Some(value) => value.show(f, style),
            None => f.write_str("none"),
        }
    }
}

impl<U: Universe<Item: Show>> Show for Set<U> {
    fn show(&self, f: &mut Formatter<'_>, style: Style) -> Result {
        style.items(f, *self)
    }
}

impl<T: Show + Copy, const N: usize> Show for List<T, N> {
    fn show(&self, f: &mut Formatter<'_>, style: Style) -> Result {
        style.items(f, *self)
    }
}

impl<T: Show> Show for Secret<T> {
    fn show(&self, f: &mut Formatter<'_>, style: Style) -> Result {
        match self {
            Self::Seen(value) => value.show(f, style),
            Self::Hidden => f.write_str("?"),
        }
    }
}

impl<T: Show> Show for PileView<T> {
    fn show(&self, f: &mut Formatter<'_>, style: Style) -> Result {
        match self {
            Self::Seen(cards) => cards.show(f, style),
            Self::Hidden(1) => f.write_str("1 card"),
            Self::Hidden(count) => write!(f, "{count} cards"),
        }
    }
}
