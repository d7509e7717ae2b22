//! Rows that were pasted or typed, with a delimiter between their cells.
//!
//! That is not CSV: a cell may open with a quotation, or hold a lone inch mark, and a CSV parser
//! would drop those quotes or swallow the rows below. Here quotes guard a cell only if they close at
//! its end. Rows are numbered as a spreadsheet would show them, empty ones included.

use std::borrow::Cow;

use playsheet_source::Refusal;

use crate::grid::{Grid, Place};

/// What stands around a table that was copied from a chat or a forum.
pub(super) const FENCE: &str = "```";

pub(super) fn grid(text: &str, delimiter: char) -> Result<Grid, Refusal> {
    let mut grid = Grid::default();
    for (place, field) in fields(text, delimiter).filter(|(_, field)| !field.starts_with(FENCE)) {
        grid.put(place, &field)?;
    }
    Ok(grid)
}

pub(super) fn fields(text: &str, delimiter: char) -> impl Iterator<Item = (Place, Cow<'_, str>)> {
    let (mut rest, mut next) = (Some(text), Place::default());
    std::iter::from_fn(move || {
        let (text, place) = (rest?.trim_start_matches(' '), next);
        let (field, after) = quoted(text, delimiter).unwrap_or_else(|| {
            let (field, after) = text.split_at(text.find([delimiter, '\n']).unwrap_or(text.len()));
            (field.into(), after)
        });
        next = match after.starts_with('\n') {
            true => Place { row: place.row + 1, column: 0 },
            false => Place { column: place.column + 1, ..place },
        };
        rest = after.strip_prefix([delimiter, '\n']);
        Some((place, field))
    })
}

/// The field in quotes at the start of some text, and what follows it.
fn quoted(text: &str, delimiter: char) -> Option<(Cow<'_, str>, &str)> {
    let inside = text.strip_prefix('"')?;
    let mut end = inside.find('"')?;
    while inside[end..].starts_with("\"\"") {
        end += 2 + inside[end + 2..].find('"')?;
    }
    let after = inside[end + 1..].trim_start_matches(' ');
    let closes = after.is_empty() || after.starts_with([delimiter, '\n']);
    let inside = Some(&inside[..end]).filter(|it| closes && !is_several_cells(it, delimiter))?;
    Some((inside.replace("\"\"", "\"").into(), after))
}

/// Whether two quotes only seem to be a pair: the first is a ditto mark or is left open, and the
/// second is a ditto mark or an inch mark in another cell.
fn is_several_cells(inside: &str, delimiter: char) -> bool {
    let inside = inside.trim_matches(' ');
    let opens_alone = inside.starts_with([delimiter, '\n']);
    if delimiter == '\t' && inside.contains('\t') {
        return opens_alone || inside.contains('\n');
    }
    let ends_cell = inside.ends_with(|it: char| it == delimiter || it == '\n' || it.is_numeric());
    opens_alone && ends_cell && (inside.contains(delimiter) || inside == "\n")
}

/// Whether a line only underlines a header, or frames a table.
pub(super) fn is_ruled(line: &str) -> bool {
    let mut marks =
        line.split(|it: char| it == '|' || it.is_whitespace()).filter(|it| !it.is_empty());
    line.chars().all(|it| "|+:-=─ \t".contains(it))
        && marks.any(|mark| mark.chars().count() > 1 || line.starts_with("|-"))
}
