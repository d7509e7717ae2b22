//! Finds the tables in a sheet, and the title, header and body of each.
//!
//! Nothing marks a header, so it is told by contrast: words over a column of numbers, or a corner
//! that is blank or has a `\`. An empty row ends a table only if another's header follows.

use crate::Outcome;
use crate::draft::Draft;
use crate::grid::{Cell, Origin, Row};
use crate::keys;
use crate::value::{Value, are_sentences, bracketed};

/// What the first column of a table is often called.
const HEADINGS: [&str; 16] = [
    "card",
    "condition",
    "dice",
    "die",
    "factor",
    "modifier",
    "name",
    "range",
    "result",
    "roll",
    "score",
    "situation",
    "terrain",
    "type",
    "unit",
    "weapon",
];
/// How many rows below a header are compared with it.
const SAMPLE_ROWS: usize = 20;

pub(crate) struct Layout<'g> {
    pub(crate) title: Option<&'g Cell>,
    /// A cell for each column, which is blank if it has no heading.
    pub(crate) header: Vec<Cell>,
    pub(crate) has_header: bool,
    /// For each column, the heading above its own that it may share with its neighbours.
    pub(crate) groups: Vec<String>,
    /// At least one row, with a cell for each column.
    pub(crate) body: Vec<Row>,
    /// Rows that are no part of the table.
    notes: Vec<&'g Row>,
    /// Cells that are in none of its columns.
    strays: Vec<&'g Cell>,
    /// The row of shared headings.
    upper: Option<&'g Row>,
}

/// The cell that stands alone at the top of a sheet.
pub(crate) fn title(rows: &[Row]) -> Option<&Cell> {
    rows.first().filter(|row| row.filled() == 1)?.filled_cells().next()
}

fn is_wide(row: &&Row) -> bool {
    row.filled() > 1
}

/// Whether a cell could be a value or a key, and so is an unlikely heading.
fn is_data(cell: &Cell) -> bool {
    let text = bracketed(&cell.text).map_or(cell.text.as_str(), |(before, _)| before);
    !matches!(Value::of(text), Value::Words | Value::Blank) || keys::is_numeric(text)
}

/// Whether a row is plainly the header of those below, in a table that starts at column `left`.
fn heads(row: &Row, below: &[&Row], left: usize) -> bool {
    let below = &below[..below.len().min(SAMPLE_ROWS)];
    let corner = &row.cells[left];
    let contrasts = |(column, cell): (usize, &Cell)| {
        let cells = || below.iter().map(move |row| &row.cells[column]).filter(|it| !it.is_blank());
        let is_dice = |cell: &Cell| matches!(Value::of(&cell.text), Value::Dice(_));
        let is_name = !is_data(cell) || (is_dice(cell) && column == left && !cells().any(is_dice));
        !cell.is_blank()
            && is_name
            && 2 * cells().filter(|it| is_data(it)).count() > cells().count()
    };
    let tops: Vec<_> = row.cells[left + 1..].iter().filter(|it| it.is_filled()).collect();
    let is_alien =
        |cell: &&Cell| keys::is_numeric(&cell.text) && !Value::of(&cell.text).is_amount();
    let counts_up = tops.len() > 2 && tops.iter().zip(1..).all(|(it, n)| it.text == n.to_string());
    let has_key = keys::is_numeric(&corner.text);
    !below.is_empty()
        && !has_key
        && (corner.is_blank()
            || corner.text.contains('\\')
            || corner.is_among(&HEADINGS)
            || counts_up
            || (tops.len() > 1 && tops.iter().all(is_alien))
            || row.cells.iter().enumerate().any(contrasts))
}

/// The first column that any of some rows fills.
fn left_edge(rows: &[&Row]) -> usize {
    rows.iter().filter_map(|row| row.cells.iter().position(Cell::is_filled)).min().unwrap_or(0)
}

/// Which of some wide rows is plainly the header: the first, or a fuller one just under it.
fn header_among(wide: &[&Row]) -> Option<usize> {
    let left = left_edge(wide);
    let tops = |at: usize| wide[at].cells[left + 1..].iter().filter(|it| it.is_filled()).count();
    let is_header = |at: usize| heads(wide[at], &wide[at + 1..], left);
    let deeper = |&at: &usize| {
        let corner = &wide[at].cells[left];
        let hangs = corner.origin == Origin::Above || corner.is_blank();
        (hangs || (0..at).all(|above| tops(at) > tops(above)))
            && tops(at) >= tops(at - 1)
            && is_header(at)
            && (hangs && at == 1
                || !wide[at - 1].cells[left + 1..].iter().any(is_data)
                || corner.text.contains('\\')
                || tops(at) > 2 * tops(at - 1))
    };
    let lower = (1..wide.len().min(4)).find(deeper);
    lower.or((!wide.is_empty() && is_header(0)).then_some(0))
}

fn same_text(a: &Row, b: &Row) -> bool {
    a.cells.iter().zip(&b.cells).all(|(a, b)| a.text == b.text)
}

impl<'g> Layout<'g> {
    /// The tables of a sheet, of which one row at least has several cells.
    pub(crate) fn all(rows: &'g [Row]) -> Vec<Self> {
        let mut starts = vec![0];
        // The first wide row of the table so far, how many it has, and where its last one ends.
        let (mut first, mut count, mut end, mut at) = (None, 0, 0, 0);
        for block in rows.chunk_by(|a, b| a.number() + 1 == b.number()) {
            let wide: Vec<_> = block.iter().filter(is_wide).collect();
            if let Some(&top) = wide.first() {
                let header = header_among(&wide).map(|at| wide[at]);
                let titled = end < at
                    || block[0].filled() == 1
                    || header.is_some_and(|it| it.number() > top.number());
                let repeats = !titled && first.is_some_and(|first| same_text(first, top));
                let plain = header.is_some_and(|it| {
                    titled
                        || !it.cells[left_edge(&wide)].is_blank()
                        || !it.cells.iter().any(is_data)
                });
                if count > 1 && plain && !repeats {
                    // A line between two tables is the second's title if it is the last before it.
                    starts.push(
                        if block[0].filled() == 1
                            || end == at
                            || header.is_some_and(|it| it.number() > top.number())
                        {
                            at
                        } else {
                            at - 1
                        },
                    );
                    (first, count) = (None, 0);
                }
                first = first.or(Some(top));
                count += wide.len();
                end = at + block.len();
            }
            at += block.len();
        }
        starts.push(rows.len());
        starts.windows(2).map(|ends| Self::new(&rows[ends[0]..ends[1]])).collect()
    }

    fn new(rows: &'g [Row]) -> Self {
        let wide: Vec<_> = rows.iter().filter(is_wide).collect();
        let left = left_edge(&wide);
        // In a table of nothing but words, short ones at the top are taken for headings.
        let is_label =
            |cell: &Cell| !is_data(cell) && !are_sentences([cell.text.as_str()].into_iter());
        let by_default = wide.len() > 1 && wide[0].cells.iter().all(is_label);
        let at = header_among(&wide).or(by_default.then_some(0));
        let header = at.map(|at| wide[at]);
        let upper = at.and_then(|at| wide.get(at.checked_sub(1)?).copied());
        let upper =
            upper.filter(|upper| header.is_some_and(|it| upper.number() + 1 == it.number()));

        let top = header.map_or(wide[0].number(), |header| header.number() + 1);
        let title = title(rows).filter(|title| title.place.row < top);
        let bottom = wide[wide.len() - 1].number();
        let (mut body, mut notes) = (Vec::new(), Vec::new());
        let mut keyed = false;
        for row in rows {
            let key = &row.cells[left];
            // A key without results is a gap, where a line of words is a remark.
            let lacks_results = keys::is_numeric(&key.text) && (keyed || row.number() < bottom);
            let repeats = header.is_some_and(|header| same_text(header, row));
            if row.number() >= top && !repeats && (row.filled() > 1 || lacks_results) {
                keyed = keys::is_numeric(&key.text);
                body.push(row);
            } else if !repeats
                && title.is_none_or(|it| it.place.row != row.number())
                && upper.is_none_or(|it| it.number() != row.number())
            {
                notes.push(row);
            }
        }
        if body.is_empty() {
            body.push(wide[wide.len() - 1]);
        }

        let heading = |column: usize| {
            let own = header.map(|header| &header.cells[column]);
            let above = upper.map(|upper| &upper.cells[column]).filter(|it| it.is_filled());
            let blank = || body[0].cells[column].with("");
            own.filter(|own| !own.is_blank() || above.is_none())
                .or(above)
                .cloned()
                .unwrap_or_else(blank)
        };
        let is_column = |&column: &usize| {
            let filled = body.iter().filter(|row| row.cells[column].is_filled()).count();
            column == left
                || 2 * filled > body.len()
                || (header.is_some() && heading(column).is_filled() && column > left)
        };
        let (columns, others): (Vec<_>, Vec<_>) = (0..rows[0].cells.len()).partition(is_column);
        let cells_of = |row: &'g Row| others.iter().map(move |&column| &row.cells[column]);
        let strays = body.iter().copied().chain(header).flat_map(cells_of).collect();
        let mut group = "";
        let groups = columns.iter().map(|&column| {
            let above = upper.map(|upper| upper.cells[column].text.as_str());
            group = above.filter(|text| !text.is_empty() && column > left).unwrap_or(group);
            group.to_owned()
        });
        let narrowed =
            |row: &&Row| Row { cells: columns.iter().map(|&at| row.cells[at].clone()).collect() };
        Self {
            title,
            groups: groups.collect(),
            header: columns.iter().map(|&column| heading(column)).collect(),
            has_header: header.is_some(),
            body: body.iter().map(narrowed).collect(),
            notes,
            strays,
            upper,
        }
    }

    /// Says what is outside the table, and keeps it.
    pub(crate) fn report(&mut self, draft: &mut Draft) {
        self.notes.iter().for_each(|row| draft.set_row_aside(row, "is not a row of the table"));
        self.strays.iter().for_each(|cell| draft.set_aside(cell, "is in no column of the table"));
        if let Some(upper) = self.upper {
            draft.set_row_aside(upper, "stands above the header");
        }
        // A corner such as `Melee Table` names the whole, and not its first column.
        if self.header[0].mentions(&["table", "chart"]) {
            if self.upper.is_none_or(|upper| upper.number() != self.header[0].place.row) {
                draft.keep(&self.header[0]);
            }
            self.header[0].text.clear();
        }
    }

    /// Says that the columns' names are made up, if they are.
    pub(crate) fn report_no_header(&self, draft: &mut Draft) {
        if !self.has_header {
            let message = "no header was found, so this is read as the first row of the table";
            draft.find(Outcome::Read, self.header[0].place, message);
        }
    }

    pub(crate) fn column(&self, column: usize) -> Vec<&Cell> {
        self.body.iter().map(|row| &row.cells[column]).collect()
    }

    /// The title, as a label that follows a name.
    pub(crate) fn label(&self) -> String {
        self.title.map(|it| format!(" {}", crate::names::quoted(&it.text))).unwrap_or_default()
    }

    /// The row of the source at which the table itself begins.
    pub(crate) fn top(&self) -> usize {
        self.header.iter().map(|cell| cell.place.row).max().unwrap_or(0)
    }

    /// A column's heading, with the one above it if its own does not tell it from the others.
    pub(crate) fn heading(&self, column: usize) -> String {
        let own = &self.header[column].text;
        match self.header.iter().filter(|other| other.text == *own).count() {
            1 => own.clone(),
            _ => format!("{} {own}", self.groups[column]).trim().to_owned(),
        }
    }
}
