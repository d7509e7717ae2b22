//! One answer as a bar chart.

use super::answer::{Answer, Mean};
use super::figures::{Figure, Legend, aligned};

const BAR: usize = 30;
const LONGEST_LABEL: usize = 44;
const LONGEST_FRACTION: usize = 25;

pub(super) fn bars(answer: &Answer) -> Vec<String> {
    let mut legend = Legend::default();
    let fractions: Vec<_> = answer.outcomes.iter().map(|(_, it)| fraction(it)).collect();
    let rows = answer.outcomes.iter().zip(&fractions).map(|((outcome, chance), fraction)| {
        let label = legend.shorten(&outcome.label, LONGEST_LABEL);
        vec![label, fraction.clone().unwrap_or_default(), chance.percent()]
    });
    let rows: Vec<_> = rows.collect();
    let chances = || answer.outcomes.iter().map(|(_, chance)| chance.approximate());
    let most = chances().fold(0.0, f64::max);
    let lines = aligned(&rows).into_iter().zip(chances());
    let mut lines: Vec<_> = lines
        .map(|(line, chance)| format!("{line}  {}", bar(chance / most)).trim_end().to_owned())
        .collect();
    lines.extend(answer.mean.iter().flat_map(|it| [String::new(), mean(it)]));
    lines.extend(legend.lines());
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

fn mean(Mean { figure, unit, .. }: &Mean) -> String {
    let rounded = format!("{}{}", figure.sign(""), figure.amount(unit));
    match fraction(figure).filter(|text| !text.is_empty()) {
        Some(whole) if figure.value.is_integer() => format!("  Mean {whole}{unit}"),
        Some(fraction) => format!("  Mean {rounded} ({fraction})"),
        None => format!("  Mean {rounded}"),
    }
}

/// A share of the full bar, to an eighth of a character.
fn bar(share: f64) -> String {
    let eighths = (share * (BAR * 8) as f64).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
