//! Several answers side by side, for a terminal or a spreadsheet.
//!
//! There is a row for each case, or three if rulesets are compared, and a column for each outcome.
//! It is turned on its side when nothing varies, or when that is the way to fit a terminal.

use std::collections::HashSet;

use super::answer::{Answer, Mean, outcomes_of};
use super::figures::{Figure, Legend};
use super::report::Report;
use super::words::Outcome;
use crate::columns::{aligned, widths};

const TERMINAL: usize = 100;
const LONGEST_HEADING: usize = 24;

struct Grid<'r> {
    /// The headings of the columns that say what a row is for.
    keys: Vec<String>,
    outcomes: Vec<&'r Outcome>,
    /// One of each kind of mean.
    means: Vec<&'r Mean>,
    rows: Vec<Row>,
}

struct Row {
    keys: Vec<String>,
    chances: Vec<Figure>,
    means: Vec<Option<Figure>>,
    is_change: bool,
}

impl<'r> Grid<'r> {
    fn new(report: &'r Report) -> Self {
        let (means, mut seen) = (report.answers().flat_map(|it| &it.means), HashSet::new());
        let means = means.filter(|mean| seen.insert(mean.key())).collect();
        let outcomes = outcomes_of(report.answers());
        let mut grid = Grid { keys: report.names.clone(), outcomes, means, rows: Vec::new() };
        let now = &report.findings;
        let Some(before) = &report.against else {
            now.cases.iter().for_each(|(values, answer)| grid.add(values.clone(), answer));
            return grid;
        };
        grid.keys.push("rules".into());
        let dropped = before.cases.iter().filter(|(values, _)| now.answer(values).is_none());
        for (values, _) in now.cases.iter().chain(dropped) {
            let keys = |last: &str| [values.as_slice(), &[last.to_owned()]].concat();
            let first = grid.rows.len();
            for findings in [before, now] {
                findings
                    .answer(values)
                    .into_iter()
                    .for_each(|it| grid.add(keys(&findings.file), it));
            }
            if let [before, now] = &grid.rows[first..] {
                grid.rows.push(now.since(before, keys("change")));
            }
        }
        grid
    }

    fn add(&mut self, keys: Vec<String>, answer: &Answer) {
        let chances = answer.chances(&self.outcomes);
        let means = self.means.iter().map(|mean| answer.mean_like(mean).cloned()).collect();
        self.rows.push(Row { keys, chances, means, is_change: false });
    }

    fn headings(&self, mut label: impl FnMut(&str) -> String, with_units: bool) -> Vec<String> {
        let outcomes = self.outcomes.iter().map(|outcome| label(&outcome.label));
        let means = self.means.iter().map(|Mean { of, unit, .. }| {
            if with_units && !unit.is_empty() {
                format!("mean{of} ({unit})")
            } else {
                format!("mean{of}")
            }
        });
        self.keys.iter().cloned().chain(outcomes).chain(means).collect()
    }

    /// A row's cells, given how to write a chance, and a mean in a unit.
    fn cells(
        &self,
        row: &Row,
        chance: impl Fn(&Figure) -> String,
        mean: impl Fn(&Figure, &str) -> String,
    ) -> Vec<String> {
        let means = row.means.iter().zip(&self.means);
        let means =
            means.map(|(it, kind)| it.as_ref().map(|it| mean(it, kind.unit)).unwrap_or_default());
        row.keys.iter().cloned().chain(row.chances.iter().map(chance)).chain(means).collect()
    }
}

impl Row {
    fn since(&self, before: &Row, keys: Vec<String>) -> Row {
        let chances = self.chances.iter().zip(&before.chances).map(|(a, b)| a.since(b)).collect();
        let means = self.means.iter().zip(&before.means);
        let means = means.map(|(a, b)| Some(a.as_ref()?.since(b.as_ref()?))).collect();
        Row { keys, chances, means, is_change: true }
    }
}

pub(super) fn table(report: &Report) -> Vec<String> {
    let (grid, mut legend) = (Grid::new(report), Legend::default());
    let mut rows = vec![grid.headings(|label| legend.shorten(label, LONGEST_HEADING), false)];
    for row in &grid.rows {
        let plus = if row.is_change { "+" } else { "" };
        let chance = |it: &Figure| match it.sign("+") {
            "" => "·".to_owned(),
            _ => format!("{}{}", it.sign(plus), it.percent()),
        };
        let mean = |it: &Figure, unit: &str| format!("{}{}", it.sign(plus), it.amount(unit));
        rows.push(grid.cells(row, chance, mean));
    }
    let turned = transposed(&rows);
    let width = |rows: &[Vec<String>]| widths(rows).iter().map(|width| width + 2).sum::<usize>();
    let turn =
        report.names.is_empty() || (width(&rows) > TERMINAL && width(&turned) < width(&rows));
    let (rows, headings) = if turn { (turned, grid.keys.len()) } else { (rows, 1) };
    let mut lines = aligned(&rows);
    lines.insert(headings, format!("  {}", "─".repeat(width(&rows).saturating_sub(2))));
    lines.extend(legend.lines());
    lines
}

/// The figures are decimals, since a spreadsheet would take a fraction for a date.
pub(super) fn spreadsheet(report: &Report) -> Vec<Vec<String>> {
    let grid = Grid::new(report);
    let mut rows = vec![grid.headings(str::to_owned, true)];
    let value = |it: &Figure| it.approximate().to_string();
    let error = |it: &Figure| it.error.unwrap_or(0.0).to_string();
    let mut kinds = vec!["figure"];
    for row in &grid.rows {
        rows.push(grid.cells(row, value, |it, _| value(it)));
        if report.sampling.is_some() {
            rows.push(grid.cells(row, error, |it, _| error(it)));
            kinds.extend(["estimate", "standard error"]);
        } else {
            kinds.push("probability");
        }
    }
    if report.sampling.is_some() || grid.keys.is_empty() {
        rows.iter_mut().zip(kinds).for_each(|(row, kind)| row.insert(grid.keys.len(), kind.into()));
    }
    if report.names.is_empty() {
        rows = transposed(&rows);
        rows[0][0] = "value".into();
    }
    rows
}

fn transposed(rows: &[Vec<String>]) -> Vec<Vec<String>> {
    let column = |at: usize| rows.iter().map(|row| row[at].clone()).collect();
    (0..rows[0].len()).map(column).collect()
}
