//! One answer as a bar chart.

use unicode_width::UnicodeWidthStr;

use super::answer::{Answer, Mean};
use super::figures::Figure;
use super::words::Outcome;
use crate::columns::aligned;

const BAR: usize = 30;
const SHORT_BAR: usize = 10;
const LONGEST_LABEL: usize = 28;
const LONGEST_FRACTION: usize = 31;

pub(super) fn bars(answer: &Answer) -> Vec<String> {
    let outcomes = &answer.outcomes;
    let fractions: Vec<_> = outcomes.iter().map(|(_, chance)| fraction(chance)).collect();
    let most = outcomes.iter().map(|(_, chance)| chance.approximate()).fold(0.0, f64::max);
    // Long labels go last, where they push nothing out of line.
    let labels_last = outcomes.iter().any(|(outcome, _)| outcome.label.width() > LONGEST_LABEL);
    let rows = outcomes.iter().zip(&fractions).map(|((outcome, chance), fraction)| {
        let label = if labels_last { String::new() } else { outcome.label.clone() };
        vec![label, fraction.clone().unwrap_or_default(), chance.percent()]
    });
    let line = |(figures, (outcome, chance)): (String, &(Outcome, Figure))| {
        let share = chance.approximate() / most;
        if labels_last {
            format!("{figures}  {:SHORT_BAR$}  {}", bar(share, SHORT_BAR), outcome.label)
        } else {
            format!("{figures}  {}", bar(share, BAR)).trim_end().to_owned()
        }
    };
    let figures = aligned(&rows.collect::<Vec<_>>());
    let mut lines: Vec<_> = figures.into_iter().zip(outcomes).map(line).collect();
    lines.extend((!answer.means.is_empty()).then(String::new));
    lines.extend(answer.means.iter().map(mean));
    if fractions.contains(&None) {
        let note = "Some fractions are too long to show; `--format json` has them all.";
        lines.extend([String::new(), note.into()]);
    }
    lines
}

/// The fraction, unless it is too long for a column. An estimate's would mislead, and is blank.
fn fraction(figure: &Figure) -> Option<String> {
    let text = if figure.error.is_some() { String::new() } else { figure.value.to_string() };
    (text.len() <= LONGEST_FRACTION).then_some(text)
}

fn mean(Mean { of, figure, unit, .. }: &Mean) -> String {
    let rounded = format!("{}{}", figure.sign(""), figure.amount(unit));
    let of = if of.is_empty() { String::new() } else { format!("{of}:") };
    match fraction(figure).filter(|text| !text.is_empty()) {
        Some(whole) if figure.value.is_integer() => format!("  Mean{of} {whole}{unit}"),
        Some(fraction) => format!("  Mean{of} {rounded} ({fraction})"),
        None => format!("  Mean{of} {rounded}"),
    }
}

/// A share of the full bar, to an eighth of a character.
fn bar(share: f64, full: usize) -> String {
    let eighths = (share * (full * 8) as f64).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
