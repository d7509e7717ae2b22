//! Finds the tables in a sheet, and the title, header and body of each.
//!
//! Nothing marks a header, so it is told by contrast: words over a column of numbers, or a corner
//! that is blank or has a `\`. An empty row ends a table only if another's header follows.

use crate::Outcome;
use crate::draft::Draft;
use crate::grid::{Cell, Origin, Row};
use crate::keys;
use crate::names::quoted;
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
    pub(crate) title: Option<Cell>,
    /// A cell for each column, which is blank if it has no heading.
    pub(crate) header: Vec<Cell>,
    pub(crate) has_header: bool,
    /// For each column, the heading above its own that it may share with its neighbours.
    pub(crate) groups: Vec<&'g str>,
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

/// Which of some wide rows is plainly the header: the first, or one under a title or shared headings.
fn header_among(wide: &[&Row]) -> Option<usize> {
    let left = left_edge(wide);
    let tops = |at: usize| wide[at].cells[left + 1..].iter().filter(|it| it.is_filled());
    let is_header = |at: usize| heads(wide[at], &wide[at + 1..], left);
    let displaces = |&at: &usize| {
        let (corner, own, above) = (&wide[at].cells[left], tops(at).count(), tops(at - 1).count());
        let hangs =
            at == 1 && own >= above && (corner.origin == Origin::Above || corner.is_blank());
        let is_fullest = (0..at).all(|higher| own > tops(higher).count());
        // A row with numbers in it is a title only if it is far shorter, as in `Edition, 2`.
        let above_is_title =
            !tops(at - 1).any(is_data) || own > 2 * above || corner.is_among(&HEADINGS);
        (hangs || (is_fullest && above_is_title)) && is_header(at)
    };
    let lower = (1..wide.len().min(5)).find(displaces);
    lower.or((!wide.is_empty() && is_header(0)).then_some(0))
}

/// The row at which each table of a sheet begins.
fn starts(rows: &[Row]) -> Vec<usize> {
    let mut starts = vec![0];
    // The wide rows of the table so far, and where the last run of them ended.
    let (mut so_far, mut end, mut at) = (Vec::new(), 0, 0);
    for block in rows.chunk_by(|a, b| a.number() + 1 == b.number()) {
        let wide: Vec<_> = block.iter().filter(is_wide).collect();
        if let Some(header) = header_among(&wide).filter(|_| so_far.len() > 1) {
            let holds_title = header > 0 || block[0].filled() == 1;
            let follows_title = !holds_title && end < at;
            // Without a title it may be the same header on a new page, or a row that shares a key.
            let goes_on = wide[0].repeats(so_far[0])
                || (wide[0].cells[left_edge(&wide)].is_blank()
                    && wide[0].cells.iter().any(is_data));
            if holds_title || follows_title || !goes_on {
                starts.push(at - usize::from(follows_title));
                so_far.clear();
            }
        }
        at += block.len();
        if !wide.is_empty() {
            so_far.extend(wide);
            end = at;
        }
    }
    starts
}

/// Parts the rows from `top` down that belong to a table from all the others but its header.
fn body_and_notes<'g>(
    rows: &'g [Row],
    top: usize,
    left: usize,
    header: Option<&Row>,
) -> (Vec<&'g Row>, Vec<&'g Row>) {
    let last = rows.iter().rfind(is_wide);
    let (mut body, mut notes) = (Vec::<&Row>::new(), Vec::new());
    for row in rows.iter().filter(|row| !header.is_some_and(|header| header.repeats(row))) {
        // A key without results is a gap, where a line of words is a remark.
        let is_keyed = |row: &Row| keys::is_numeric(&row.cells[left].text);
        let is_inside = last.is_some_and(|last| row.number() < last.number());
        let lacks_results =
            is_keyed(row) && (is_inside || body.last().is_some_and(|it| is_keyed(it)));
        let is_total =
            !is_inside && !body.is_empty() && row.cells[left].is_among(&["total", "totals", "sum"]);
        let belongs = row.number() >= top && !is_total && (row.filled() > 1 || lacks_results);
        if belongs { &mut body } else { &mut notes }.push(row);
    }
    // Every row may be a copy of the header.
    if body.is_empty() {
        body.extend(last);
    }
    (body, notes)
}

impl<'g> Layout<'g> {
    /// The tables of a sheet, of which one row at least has several cells.
    pub(crate) fn all(rows: &'g [Row]) -> Vec<Self> {
        let mut starts = starts(rows);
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
        let (body, mut notes) = body_and_notes(rows, top, left, header);
        let placed = [title.map(|it| it.place.row), upper.map(Row::number)];
        notes.retain(|row| !placed.contains(&Some(row.number())));

        // A heading of its own above each, as `Range` is above `(cm)`, is the first line of it.
        let first_lines = upper.zip(header).is_some_and(|(upper, header)| {
            let mut pairs = upper.cells.iter().zip(&header.cells);
            pairs.all(|(above, own)| own.is_blank() || (above.is_filled() && !is_data(own)))
        });
        let heading = |column: usize| {
            let Some(own) = header.map(|header| &header.cells[column]) else {
                return body[0].cells[column].with("");
            };
            match upper.map(|upper| &upper.cells[column]).filter(|it| it.is_filled()) {
                Some(above) if own.is_blank() => above.clone(),
                Some(above) if first_lines && own.origin == Origin::Own => {
                    own.with(format!("{} {}", above.text, own.text))
                }
                _ => own.clone(),
            }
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
            group
        });
        let narrowed =
            |row: &&Row| Row { cells: columns.iter().map(|&at| row.cells[at].clone()).collect() };
        Self {
            title: title.cloned(),
            groups: groups.collect(),
            header: columns.iter().map(|&column| heading(column)).collect(),
            has_header: header.is_some(),
            body: body.iter().map(narrowed).collect(),
            notes,
            strays,
            upper: upper.filter(|_| !first_lines),
        }
    }

    /// Says what is outside the table, and keeps it.
    pub(crate) fn report(&mut self, draft: &mut Draft) {
        self.notes.iter().for_each(|row| draft.set_row_aside(row, "is not a row of the table"));
        self.strays.iter().for_each(|cell| draft.set_aside(cell, "is in no column of the table"));
        // A corner such as `Melee Table` names the whole, and not its first column.
        let corner = &mut self.header[0];
        if corner.mentions(&["table", "chart"]) {
            self.title.replace(corner.clone()).iter().for_each(|outer| draft.keep(outer));
            corner.text.clear();
        }
        for cell in self.upper.iter().flat_map(|row| row.filled_cells()) {
            let mut used = self.header.iter().chain(&self.title);
            if !used.any(|it| it.text == cell.text) {
                draft.set_aside(cell, "stands above the header");
            }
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
        self.title.as_ref().map(|it| format!(" {}", quoted(&it.text))).unwrap_or_default()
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
