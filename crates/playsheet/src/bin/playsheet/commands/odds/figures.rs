//! Numbers and labels, as people read them.

use num_traits::{One, Signed, ToPrimitive, Zero};
use playsheet_odds::BigRational;
use unicode_width::UnicodeWidthStr;

/// An exact number, or an estimate of one.
#[derive(Clone, Default)]
pub(super) struct Figure {
    pub(super) value: BigRational,
    /// The standard error, if it is an estimate.
    pub(super) error: Option<f64>,
}

impl Figure {
    /// A probability, or a share of some samples.
    pub(super) fn chance(value: BigRational, samples: Option<u64>) -> Figure {
        let share = approximate(&value);
        let error = samples.map(|samples| (share * (1.0 - share) / samples as f64).sqrt());
        Figure { value, error }
    }

    /// How far it has moved from another. Estimates are drawn independently.
    pub(super) fn since(&self, before: &Figure) -> Figure {
        let errors = [self.error, before.error].into_iter().flatten();
        Figure { value: &self.value - &before.value, error: errors.reduce(f64::hypot) }
    }

    pub(super) fn approximate(&self) -> f64 {
        approximate(&self.value)
    }

    /// A probability. Only what is impossible rounds to nothing, and only what is certain to all.
    pub(super) fn percent(&self) -> String {
        let percent = format!("{:.2}", self.approximate().abs() * 100.0);
        let percent = match percent.as_str() {
            "0.00" if !self.value.is_zero() => "<0.01",
            "100.00" if !self.value.abs().is_one() => ">99.99",
            other => other,
        };
        let error = self.error.map(|error| format!(" ±{:.2}", error * 100.0));
        format!("{percent}%{}", error.unwrap_or_default())
    }

    /// The size of a number or a length.
    pub(super) fn amount(&self, unit: &str) -> String {
        let error = self.error.map(|error| format!(" ±{error:.3}")).unwrap_or_default();
        format!("{:.3}{unit}{error}", self.approximate().abs())
    }

    /// What stands before its size.
    pub(super) fn sign(&self, plus: &'static str) -> &'static str {
        match () {
            () if self.value.is_negative() => "-",
            () if self.value.is_zero() => "",
            () => plus,
        }
    }
}

pub(super) fn approximate(value: &BigRational) -> f64 {
    value.to_f64().unwrap_or(f64::NAN)
}

/// Keeps labels that are too long for a column out of it, behind numbers.
#[derive(Default)]
pub(super) struct Legend(Vec<String>);

impl Legend {
    pub(super) fn shorten(&mut self, label: &str, room: usize) -> String {
        if label.width() <= room {
            return label.to_owned();
        }
        let word = label.split_once(": ").map_or("", |(word, _)| word);
        let word = if word.width() < 12 { word } else { "" };
        let mark = format!("[{}]", self.0.len() + 1);
        self.0.push(format!("  {mark} {label}"));
        format!("{word} {mark}").trim_start().to_owned()
    }

    pub(super) fn lines(self) -> impl Iterator<Item = String> {
        (!self.0.is_empty()).then(String::new).into_iter().chain(self.0)
    }
}
