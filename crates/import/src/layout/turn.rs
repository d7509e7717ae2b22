//! Tables that are folded or laid on their side to fit a page.

use std::collections::HashSet;

use super::Layout;
use crate::draft::Draft;
use crate::grid::{Cell, Row};
use crate::value::ONE;
use crate::{Outcome, keys};

impl Layout {
    /// The table that a folded one stands for, or each of several that stand side by side.
    pub(super) fn unfolded(self, draft: &mut Draft) -> Vec<Self> {
        let width = self.header.len();
        let mut periods = (2..=width / 2).filter(|it| width.is_multiple_of(*it));
        let Some(period) = periods.find(|&it| self.repeats_after(it)) else { return vec![self] };
        let part = |first: usize| {
            let columns = first..first + period;
            let rows = self.body.iter().map(|row| Row { cells: row.cells[columns.clone()].into() });
            let body = rows.filter(|row| row.filled() > 0).collect();
            let (header, groups) =
                (self.header[columns.clone()].into(), self.groups[columns].into());
            Self {
                title: self.title.clone(),
                header,
                lacks_header: self.lacks_header,
                groups,
                body,
            }
        };
        let mut parts: Vec<Self> = (0..width).step_by(period).map(part).collect();
        parts.retain(|it| !it.body.is_empty());
        let rows: Vec<&Row> = parts.iter().flat_map(|it| &it.body).collect();
        let keys: HashSet<_> = rows.iter().map(|row| &row.cells[0].text).collect();
        if 4 * keys.len() < 3 * rows.len() {
            for part in parts.iter_mut().filter(|it| !it.header[1].is_blank()) {
                part.title.replace(part.header[1].clone()).iter().for_each(|it| draft.keep(it));
            }
            return parts;
        }
        let mut body: Vec<Row> = rows.into_iter().cloned().collect();
        // The keys may run along the rows, and not down the columns.
        let start =
            |row: usize, column: usize| keys::start(&self.body.get(row)?.cells[column].text);
        if start(0, period).zip(start(1, 0)).is_some_and(|(beside, below)| beside < below) {
            body.sort_by_key(|row| row.cells[0].place);
        }
        for (at, heading) in self.header.iter().enumerate() {
            if !heading.text.eq_ignore_ascii_case(&self.header[at % period].text) {
                draft.set_aside(heading, "heads a later part of a folded table");
            }
        }
        vec![Self { body, ..parts.swap_remove(0) }]
    }

    /// Whether the first heading comes round again, or a column of keys with its words does.
    fn repeats_after(&self, period: usize) -> bool {
        let is_again =
            |(at, it): (usize, &Cell)| it.text.eq_ignore_ascii_case(&self.header[at % period].text);
        let is_keyed = |at: usize| {
            let heading = &self.header[at];
            (heading.is_blank() || keys::is_rolled(&heading.text))
                && self.has_keys(at)
                && !self.has_keys(at + 1)
        };
        (self.header[0].is_filled() && self.header.iter().enumerate().step_by(period).all(is_again))
            || (0..self.header.len()).step_by(period).all(is_keyed)
            || (period == 2 && self.is_folded_list())
    }

    /// Whether a table with no headings has names and numbers by turns, and no name twice.
    fn is_folded_list(&self) -> bool {
        let names = self.body.iter().flat_map(|row| row.cells.iter().step_by(2));
        let mut seen = HashSet::new();
        self.lacks_header
            && self.body.len() > 3
            && (0..self.header.len()).all(|at| self.has_keys(at) == (at % 2 == 1))
            && names.filter(|it| !it.is_blank()).all(|it| seen.insert(&it.text))
    }

    /// Whether all that is in a column is numbers, ranges or odds.
    pub(crate) fn has_keys(&self, column: usize) -> bool {
        let mut cells = self.column(column).into_iter().filter(|it| !it.is_blank()).peekable();
        cells.peek().is_some() && cells.all(|it| keys::is_numeric(&it.text))
    }

    /// Puts first a column of rising keys that is headed by its die.
    pub(super) fn keys_first(mut self) -> Self {
        let is_die = |&at: &usize| {
            let starts: Vec<_> = self.column(at).iter().map(|it| keys::start(&it.text)).collect();
            keys::is_rolled(&self.header[at].text)
                && !self.header[at].text.contains(' ')
                && starts.len() > 1
                && starts[0].is_some_and(|it| it <= 2 * ONE)
                && starts.is_sorted_by(|a, b| a < b)
        };
        if let Some(at) = (1..self.header.len()).find(is_die).filter(|_| !self.has_keys(0)) {
            self.put_first(at);
        }
        self
    }

    pub(crate) fn put_first(&mut self, column: usize) {
        self.header[..=column].rotate_right(1);
        self.groups[..=column].rotate_right(1);
        self.body.iter_mut().for_each(|row| row.cells[..=column].rotate_right(1));
    }

    /// Has the keys run down the side, if they run along the top over rows of results.
    pub(super) fn upright(self, draft: &mut Draft) -> Self {
        let (corner, tops) = (&self.header[0], &self.header[1..]);
        let is_sideways = tops.len() > 1
            && tops.iter().all(|it| keys::is_numeric(&it.text))
            && self.column(0).iter().all(|it| !keys::is_numeric(&it.text))
            && !corner.text.contains('\\')
            && (self.body.len() == 1 || keys::is_rolled(&corner.text));
        if !is_sideways {
            return self;
        }
        draft.find(
            Outcome::Read,
            corner.place,
            "this table lies on its side, so each of its columns becomes a row",
        );
        let line = |at: usize| [&self.header[at]].into_iter().chain(self.column(at)).cloned();
        Self {
            header: line(0).map(|it| it.with(it.one_line())).collect(),
            groups: vec![String::new(); self.body.len() + 1],
            body: (1..self.header.len()).map(|at| Row { cells: line(at).collect() }).collect(),
            ..self.clone()
        }
    }
}
