//! Proves that every combination of keys has exactly one row, or says which have none or two.
//!
//! A row with `else` takes what the others leave, wherever it stands. Where two such rows meet,
//! the one that names the earlier key wins.

use playsheet_ir::Range;
use playsheet_source::{Code, Diagnostic, Span};

use super::axis::Axis;
use super::keys::{Key, Keyed};
use super::sweep::{Claim, Region, overlap, sweep};
use crate::checker::{Checker, Lowered, Reported};

/// What is being proved, for messages.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    /// The table's name, or the value of a `results`.
    pub span: Span,
    /// "row", or "column" for the headings of a grid.
    pub line: &'static str,
    /// Whether a row was lost to an earlier mistake, so that a gap proves nothing.
    pub broken: bool,
    /// What a new row would follow, and what it would hold after its keys.
    pub new_row: Option<(Span, &'static str)>,
}

/// The rows that can be selected, in the order in which to try them.
pub(super) type Order = Vec<usize>;

impl Checker<'_> {
    /// Checks the rows, and narrows each one's keys to the values that can select it.
    pub(super) fn prove(
        &mut self,
        subject: Subject,
        axes: &[Axis],
        rows: &mut [Keyed<'_>],
    ) -> Lowered<Order> {
        let (order, claims) = ranked(rows);
        let needed: Region = axes.iter().map(|axis| axis.needed.clone()).collect();
        let Some(findings) = sweep(&needed, &claims) else {
            let message = "these rows cross in too many ways to be checked";
            let help = "split the table into several with fewer keys";
            return Err(self.error(Code::Limit, subject.span, message, help));
        };
        for (&later, &earlier) in &findings.overlaps {
            let both = overlap(&overlap(&claims[earlier].region, &claims[later].region), &needed);
            let pair = [earlier, later].map(|at| &rows[order[at]]);
            self.report_doubled_keys(subject, axes, &both, pair);
        }
        let certain = !subject.broken && order.len() == rows.len();
        if certain && !findings.gaps.is_empty() {
            self.report_missing_keys(subject, axes, &findings.gaps);
        }
        if !(certain && findings.gaps.is_empty() && findings.overlaps.is_empty()) {
            return Err(Reported);
        }
        let winners = order.into_iter().zip(findings.won).filter(|(_, won)| !won[0].is_empty());
        let narrow = |(at, won): (usize, Region)| {
            let keys = rows[at].keys.iter_mut().flatten();
            for ((key, values), axis) in keys.zip(won).zip(axes) {
                key.values = axis.bridged(values);
            }
            at
        };
        Ok(winners.map(narrow).collect())
    }

    fn describe_region(&self, axes: &[Axis], region: &[Vec<Range>]) -> String {
        let parts = axes.iter().zip(region).map(|(axis, values)| self.describe_keys(axis, values));
        parts.collect::<Vec<_>>().join(" with ")
    }

    fn report_doubled_keys(
        &mut self,
        Subject { line, .. }: Subject,
        axes: &[Axis],
        both: &[Vec<Range>],
        [earlier, later]: [&Keyed<'_>; 2],
    ) {
        let keys = self.describe_region(axes, both);
        let at_edge = |(axis, values): (&Axis, &Vec<Range>)| {
            axis.is_length() && matches!(values[..], [only] if only.min == only.max)
        };
        let help = if later.keys.iter().flatten().all(|key| key.yields) {
            format!("keep one `else` {line}")
        } else if axes.iter().zip(both).any(at_edge) {
            "write the bands with `up to`, which starts just above the band before, and `else`"
                .to_owned()
        } else {
            format!("take it out of one; a {line} with `else` covers only what the others leave")
        };
        let message = format!("there are two {line}s for {keys}");
        let diagnostic = Diagnostic::error(Code::DoubledRow, later.span, message);
        self.report(diagnostic.label("and this one").also(earlier.span, "this one").help(help));
    }

    fn report_missing_keys(&mut self, subject: Subject, axes: &[Axis], gaps: &[Region]) {
        const SHOWN: usize = 4;
        let Subject { span, line, .. } = subject;
        let named = gaps.iter().take(SHOWN).map(|gap| self.describe_region(axes, gap));
        let more = (gaps.len() > SHOWN).then(|| "others".to_owned());
        let missing = named.chain(more).collect::<Vec<_>>().join("; nor for ");
        let keys = |gap: &Region, most: usize| {
            let cell = |(at, axis): (usize, &Axis)| match gap.get(at) {
                Some(values) => self
                    .key_runs(axis, values)
                    .into_iter()
                    .take(most)
                    .collect::<Vec<_>>()
                    .join(", "),
                None => "any".to_owned(),
            };
            format!("| {} |", axes.iter().enumerate().map(cell).collect::<Vec<_>>().join(" | "))
        };
        let has_bands = axes.iter().zip(&gaps[0]).any(|(axis, _)| axis.is_length());
        let help = if has_bands {
            "write the bands with `up to`, which leaves no gap, and end them with `else`".into()
        } else {
            format!("add a {line} for `{}`, or one with `else`", keys(&gaps[0], 8))
        };
        let message = match axes[0].name {
            Some(_) => format!("`{}` has no {line} for {missing}", self.quote(span)),
            None => format!("`{}` can be {missing}, and no row says what then", self.quote(span)),
        };
        let mut mistake = Diagnostic::error(Code::MissingRow, span, message).help(help);
        if let Some((after, rest)) = subject.new_row.filter(|_| !has_bands) {
            let rows: Vec<_> = gaps.iter().map(|gap| keys(gap, usize::MAX) + rest).collect();
            mistake = self.add_rows(mistake, after, &rows);
        }
        self.report(mistake);
    }
}

/// The rows whose keys were understood and what each claims, with `else` rows last.
fn ranked(rows: &[Keyed<'_>]) -> (Order, Vec<Claim>) {
    let yielding = |keys: &[Key<'_>]| keys.iter().map(|key| key.yields).collect::<Vec<_>>();
    let mut sound: Vec<_> = rows
        .iter()
        .enumerate()
        .filter_map(|(at, row)| Some((at, row.keys.as_deref().ok()?)))
        .collect();
    sound.sort_by_cached_key(|(_, keys)| yielding(keys));
    let ranks = sound.chunk_by(|a, b| yielding(a.1) == yielding(b.1)).enumerate();
    let claim = |rank, &(at, keys): &(usize, &[Key<'_>])| {
        (at, Claim { region: keys.iter().map(|key| key.values.clone()).collect(), rank })
    };
    ranks.flat_map(|(rank, rows)| rows.iter().map(move |row| claim(rank, row))).unzip()
}
