//! Plots, as inline SVG that needs no script.
//!
//! One drawing must read on a phone, a desk and paper. So no plot has a `viewBox`, which would
//! shrink its words: it is as wide as its place, and everything in it is placed in per cent.
//! Colours come from classes, so they follow the page into the dark. A plot never holds a figure
//! that the words and tables around it do not.

mod frame;
mod row;

pub(crate) use frame::{Series, histogram, lines};
use maud::{Markup, html};
pub(crate) use row::{bar, change, interval, ruler, spread};

/// The class that colours a mark.
#[derive(Clone, Copy)]
pub(crate) enum Colour {
    /// One of a series, such as the sides. The colours repeat after eight.
    Nth(usize),
    Plain,
    Alarm,
}

impl Colour {
    fn class(self) -> String {
        match self {
            Colour::Nth(number) => format!("c{}", number % 8),
            Colour::Plain => "plain".into(),
            Colour::Alarm => "alarm".into(),
        }
    }
}

/// What each colour stands for.
pub(crate) fn legend<'a>(entries: impl IntoIterator<Item = (&'a str, Colour)>) -> Markup {
    html! {
        p.legend { @for (label, colour) in entries {
            span {
                svg class=(colour.class()) width="12" height="12" aria-hidden="true" {
                    rect width="12" height="12" rx="2" {}
                }
                (label)
            } " "
        } }
    }
}

/// The values along one edge of a plot.
#[derive(Clone, Copy)]
pub(crate) struct Axis {
    low: f64,
    high: f64,
    /// Between ticks.
    step: f64,
}

impl Axis {
    /// From none of the games to all of them.
    pub(crate) const SHARES: Axis = Axis { low: 0.0, high: 1.0, step: 0.25 };

    /// Covers `low` to `high` in at most about so many round `steps`, none below `finest`.
    pub(crate) fn covering(low: f64, high: f64, steps: u32, finest: f64) -> Self {
        let rough = (high - low) / f64::from(steps);
        let powers = std::iter::successors(Some(finest), |power| Some(power * 10.0));
        let mut rounds = powers.flat_map(|power| [power, power * 2.0, power * 5.0]).take(90);
        let step = rounds.find(|&step| step >= rough).unwrap_or(finest);
        let low = (low / step).floor() * step;
        Axis { low, high: ((high / step).ceil() * step).max(low + step), step }
    }

    fn ticks(self) -> impl Iterator<Item = f64> {
        let (first, last) = (self.low / self.step - 1e-9, self.high / self.step + 1e-9);
        (first.ceil() as i64..=last.floor() as i64).map(move |tick| tick as f64 * self.step)
    }

    /// How far along a value is, out of 100.
    fn along(self, value: f64) -> f64 {
        ((value - self.low) / (self.high - self.low) * 100.0).clamp(0.0, 100.0)
    }

    fn at(self, value: f64) -> String {
        per_cent(self.along(value))
    }

    fn between(self, low: f64, high: f64) -> String {
        per_cent(self.along(high) - self.along(low))
    }
}

fn per_cent(place: f64) -> String {
    format!("{}%", (place * 100.0).round() / 100.0)
}

/// A tick of an axis of shares.
pub(crate) fn share_tick(share: f64) -> String {
    format!("{}%", (share * 1e4).round() / 100.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_has_round_ticks_and_some_length() {
        let ticks = |low, high| Axis::covering(low, high, 4, 1.0).ticks().collect::<Vec<_>>();
        assert_eq!(ticks(3.0, 170.0), [0.0, 50.0, 100.0, 150.0, 200.0]);
        assert_eq!(ticks(-3.0, 3.0), [-4.0, -2.0, 0.0, 2.0, 4.0]);
        assert_eq!(ticks(7.0, 7.0), [7.0, 8.0]);
    }
}
