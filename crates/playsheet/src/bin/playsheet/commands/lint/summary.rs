//! The count of each verdict, and what is still unknown.

use indexmap::IndexMap;
use playsheet_ir::Program;
use playsheet_lint::{Report, Verdict};
use playsheet_source::{counted, list};
use unicode_width::UnicodeWidthStr;

use super::subject::{CARD, EFFECT, Subject};

const VERDICTS: [&str; 3] = ["reached", "unreachable", "unknown"];

pub(super) fn lines(
    file: &str,
    program: &Program,
    report: &Report,
    cards: &[Subject],
    others: &[Subject],
) -> Vec<String> {
    let warnings = match report.diagnostics.len() {
        0 => "no warnings".into(),
        count => counted(count, "warning"),
    };
    let mut lines = vec![format!("{file}: {warnings}")];
    let subjects = || cards.iter().chain(others);
    lines.extend(counts(report, subjects()));
    lines.extend(unknowns(program, report, subjects()));
    if program.sequence.is_none() {
        lines.push("\nThe rules have no `sequence`, so no game gets past its set-up.".into());
    }
    lines
}

/// What a subject is counted under: `Cards in Finale`, `Steps`.
fn heading(subject: &Subject) -> String {
    let plural = format!("{}{}s", subject.noun[..1].to_uppercase(), &subject.noun[1..]);
    match subject.within {
        Some(phase) if subject.noun == CARD => format!("{plural} in {phase}"),
        _ => plural,
    }
}

fn counts<'s>(report: &Report, subjects: impl Iterator<Item = &'s Subject<'s>>) -> Vec<String> {
    let mut rows: IndexMap<String, [usize; 3]> = IndexMap::new();
    for subject in subjects {
        let verdict = report.verdicts[subject.landmark].name();
        let row = rows.entry(heading(subject)).or_default();
        row.iter_mut().zip(VERDICTS).for_each(|(n, name)| *n += usize::from(name == verdict));
    }
    let Some(widest) = rows.keys().map(|heading| heading.width()).max() else { return Vec::new() };
    let line = |heading: &str, [reached, unreachable, unknown]: [String; 3]| {
        let gap = " ".repeat(widest - heading.width());
        format!("  {heading}{gap}  {reached:>7}  {unreachable:>11}  {unknown:>7}")
    };
    let rows = rows.iter().map(|(heading, row)| line(heading, row.map(|count| count.to_string())));
    [String::new(), line("", VERDICTS.map(String::from))].into_iter().chain(rows).collect()
}

/// Most share what was tried, so that is said once.
fn unknowns<'s>(
    program: &Program,
    report: &Report,
    subjects: impl Iterator<Item = &'s Subject<'s>>,
) -> Vec<String> {
    let mut attempts: IndexMap<&str, IndexMap<String, Vec<String>>> = IndexMap::new();
    for subject in subjects {
        let Verdict::Unknown(tried) = &report.verdicts[subject.landmark] else { continue };
        let placed = || format!("`{}` (line {})", subject.name, subject.line(program));
        let (heading, name) = match (subject.noun, subject.within) {
            (CARD, _) => (heading(subject), subject.name.to_owned()),
            (EFFECT, Some(place)) => (format!("{} in {place}", heading(subject)), placed()),
            (_, Some(table)) => (format!("{} of {table}", heading(subject)), placed()),
            (_, None) => (heading(subject), placed()),
        };
        attempts.entry(tried).or_default().entry(heading).or_default().push(name);
    }
    let mut lines = Vec::new();
    for (tried, groups) in &attempts {
        lines.push(format!("\nUnknown: {tried}"));
        lines
            .extend(groups.iter().map(|(what, names)| format!("  {what}: {}", list(names, "and"))));
    }
    if !lines.is_empty() && report.could_go_on {
        lines.push("\nTo search longer, add `--effort 10`.".into());
    }
    lines
}
