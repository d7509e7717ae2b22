//! Which row heads a table, and where the next table begins.
//!
//! Nothing marks a header, so it is told by contrast: words over a column of numbers, or a corner
//! that is blank or has a `\`. An empty row ends a table only if another's header follows.

use crate::grid::{Cell, Origin, Row};
use crate::value::{Value, bracketed, is_label};
use crate::{headings, keys};

/// What the first column of a table is often called.
const HEADINGS: &str = "card condition dice die factor modifier name range result roll score \
                        situation terrain type unit weapon";
/// How many rows below a header are compared with it.
const SAMPLE_ROWS: usize = 20;

fn is_heading(corner: &Cell) -> bool {
    corner.is_among(&HEADINGS.split(' ').collect::<Vec<_>>())
}

pub(super) fn is_wide(row: &&Row) -> bool {
    row.filled() > 1
}

/// Whether a cell could be a value or a key, and so is an unlikely heading.
pub(super) fn is_data(cell: &Cell) -> bool {
    let text = bracketed(&cell.text).map_or(cell.text.as_str(), |(before, _)| before);
    !matches!(Value::of(text), Value::Words | Value::Blank) || keys::is_numeric(text)
}

/// Whether most of what some rows have in a column is data.
fn is_of_data(below: &[&Row], column: usize) -> bool {
    let cells =
        || below.iter().take(SAMPLE_ROWS).map(|row| &row.cells[column]).filter(|it| !it.is_blank());
    2 * cells().filter(|it| is_data(it)).count() > cells().count()
}

/// Whether a row has nothing but short words, as a header of a table of words has.
fn is_all_labels(row: &Row) -> bool {
    row.filled_cells().all(|cell| !is_data(cell) && is_label(&cell.text))
}

/// Whether the first row is taken for the header, though it is not plainly one.
pub(super) fn may_head(row: &Row, below: &[&Row]) -> bool {
    // A sum may stand in place of one heading.
    let is_over_data = |&at: &usize| {
        row.cells[at].is_filled() && !is_data(&row.cells[at]) && is_of_data(below, at)
    };
    let has_one_figure = row.filled_cells().filter(|it| is_data(it)).count() == 1
        && (0..row.cells.len()).filter(is_over_data).count() > 1;
    is_all_labels(row) || has_one_figure || row.filled_cells().next().is_some_and(is_heading)
}

/// Whether a row has no name or key, and only marks such as `$` or `kg` over columns of numbers.
pub(super) fn is_of_units(row: &Row, below: &[&Row], left: usize) -> bool {
    let is_void = |at: usize| matches!(Value::of(&row.cells[at].text), Value::Blank | Value::None);
    let is_unit = |at: usize| {
        !is_data(&row.cells[at]) && row.cells[at].text.len() < 10 && is_of_data(below, at)
    };
    is_void(left) && (left..row.cells.len()).all(|at| is_void(at) || is_unit(at))
}

/// Whether a row is plainly the header of those below, in a table that starts at column `left`.
fn heads(row: &Row, below: &[&Row], left: usize) -> bool {
    let corner = &row.cells[left];
    let is_dice = |cell: &Cell| matches!(Value::of(&cell.text), Value::Dice(_));
    let names_dice = |at: usize| {
        is_dice(&row.cells[at])
            && !below.iter().take(SAMPLE_ROWS).any(|it| is_dice(&it.cells[at]))
            && (at == left || row.filled_cells().filter(|it| is_data(it)).count() == 1)
    };
    let contrasts = |column: usize| {
        let cell = &row.cells[column];
        !cell.is_blank() && !is_data(cell) && is_of_data(below, column)
    };
    let tops: Vec<_> = row.cells[left + 1..].iter().filter(|it| it.is_filled()).collect();
    let is_alien =
        |cell: &&Cell| keys::is_numeric(&cell.text) && !Value::of(&cell.text).is_amount();
    let counts_up = tops.len() > 2 && tops.iter().zip(1..).all(|(it, n)| it.text == n.to_string());
    let are_keys = tops.iter().filter(|it| keys::is_numeric(&it.text)).count() > tops.len() / 2;
    let known = row.filled_cells().filter(|it| headings::is_known_heading(it)).count();
    !below.is_empty()
        && !keys::is_numeric(&corner.text)
        && (corner.text.contains('\\')
            || (left..row.cells.len()).any(names_dice)
            || known > 1
            || (corner.is_blank() && (are_keys || is_all_labels(row)))
            || (is_heading(corner) && tops.iter().all(|it| is_label(&it.text)))
            || counts_up
            || (tops.len() > 1 && tops.iter().all(is_alien))
            || contrasts(left)
            || (is_all_labels(row) && (left..row.cells.len()).any(contrasts)))
}

/// The first column that any of some rows fills.
pub(super) fn left_edge(rows: &[&Row]) -> usize {
    rows.iter().filter_map(|row| row.cells.iter().position(Cell::is_filled)).min().unwrap_or(0)
}

/// Whether a row with no corner of its own holds the second line of the headings above it.
fn hangs(upper: &Row, row: &Row, below: &[&Row], left: usize) -> bool {
    let columns = || (left + 1..row.cells.len()).filter(|&at| row.cells[at].is_filled());
    let is_unit = |at: usize| {
        let cell = &row.cells[at];
        cell.text.starts_with('(') || (!is_data(cell) && is_of_data(below, at))
    };
    let corner = &row.cells[left];
    (corner.origin == Origin::Above || corner.is_blank())
        && columns().count() >= upper.cells[left + 1..].iter().filter(|it| it.is_filled()).count()
        && (columns().any(|at| !upper.cells[at].is_filled()) || columns().all(is_unit))
}

/// Which of some wide rows is plainly the header: the first, or one under a title or shared headings.
pub(super) fn among(wide: &[&Row]) -> Option<usize> {
    let left = left_edge(wide);
    let tops = |at: usize| wide[at].cells[left + 1..].iter().filter(|it| it.is_filled());
    let is_header = |at: usize| heads(wide[at], &wide[at + 1..], left);
    let displaces = |&at: &usize| {
        let (own, above) = (tops(at).count(), tops(at - 1).count());
        let is_fullest = (0..at).all(|higher| own > tops(higher).count());
        // A row with numbers in it is a title only if it is far shorter, as in `Edition, 2`.
        let above_is_title = (!tops(at - 1).any(is_data) && above < 3)
            || own > 2 * above
            || is_heading(&wide[at].cells[left]);
        let is_plainer = is_heading(&wide[at].cells[left])
            && is_all_labels(wide[at])
            && (left..wide[at].cells.len()).any(|it| is_of_data(&wide[at + 1..], it))
            && !wide[at - 1]
                .filled_cells()
                .any(|it| is_heading(it) || headings::is_known_heading(it));
        let is_second = at == 1 && (is_plainer || hangs(wide[0], wide[1], &wide[2..], left));
        (is_second || (is_fullest && above_is_title)) && is_header(at)
    };
    let lower = (1..wide.len().min(5)).find(displaces);
    lower.or((!wide.is_empty() && is_header(0)).then_some(0))
}

/// The row at which each table of a sheet begins.
pub(super) fn starts(rows: &[Row]) -> Vec<usize> {
    let mut starts = vec![0];
    // The wide rows of the table so far, and where the last run of them ended.
    let (mut so_far, mut end, mut at) = (Vec::new(), 0, 0);
    for block in rows.chunk_by(|a, b| a.number() + 1 == b.number()) {
        let wide: Vec<_> = block.iter().filter(is_wide).collect();
        if let Some(header) = among(&wide).filter(|_| so_far.len() > 1) {
            let holds_title = header > 0 || block[0].filled() == 1;
            let follows_title = !holds_title && end < at;
            // Without a title it may be the same header on a new page, or a row that shares a key.
            let goes_on =
                wide[0].repeats(so_far[0]) || wide[0].cells[left_edge(&so_far[..2])].is_blank();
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
