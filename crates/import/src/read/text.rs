//! Tables in text: CSV and its kin, and Markdown.
//!
//! Pasted text is not CSV: a cell may open with a quotation, or hold a lone inch mark, and a CSV
//! parser would drop those quotes or swallow the rows below. Here quotes guard a cell only if they
//! close at its end. Rows are numbered as a spreadsheet would show them, empty ones included.

use std::borrow::Cow;
use std::collections::BTreeMap;

use playsheet_source::Refusal;

use super::spaces;
use crate::grid::{Grid, Place};

/// How much of the text is looked at to tell how it is laid out.
const SAMPLE_BYTES: usize = 64 << 10;
/// What stands around a table that was copied from a chat or a forum.
pub(super) const FENCE: &str = "```";

pub(super) fn grid(text: &str) -> Result<Grid, Refusal> {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let lines = |test: fn(&str) -> bool| sample.lines().filter(|line| test(line.trim())).count();
    if lines(|line| line.starts_with('|')) > 1
        || lines(|line| line.contains('|') && is_ruled(line)) > 0
    {
        return markdown(text);
    }
    // Excel's way to name the delimiter.
    let hint = text.split_once('\n').filter(|(first, _)| first.trim_matches('"').len() == 5);
    if let Some((first, rest)) = hint
        && let Some(delimiter) = first.trim_matches('"').strip_prefix("sep=")
    {
        return delimited(rest, delimiter.chars().next().unwrap_or(','));
    }
    // Of those that suit equally many rows, the last is taken.
    let layouts = [
        (None, lines(|line| line.contains("  "))),
        (Some('|'), agreeing(sample, '|')),
        (Some(','), agreeing(sample, ',')),
        (Some(';'), agreeing(sample, ';')),
        (Some('\t'), lines(|line| line.contains('\t')).max(agreeing(sample, '\t'))),
    ];
    match layouts.into_iter().max_by_key(|&(_, rows)| rows).and_then(|(delimiter, _)| delimiter) {
        Some(delimiter) => delimited(text, delimiter),
        None => spaces::grid(text),
    }
}

/// The most rows that a delimiter cuts into the same number of cells, if that is several.
fn agreeing(text: &str, delimiter: char) -> usize {
    let last_columns: BTreeMap<_, _> =
        fields(text, delimiter).map(|(at, _)| (at.row, at.column)).collect();
    let mut rows = BTreeMap::new();
    for column in last_columns.into_values().filter(|&column| column > 0) {
        *rows.entry(column).or_insert(0) += 1;
    }
    rows.into_values().max().unwrap_or(0)
}

fn delimited(text: &str, delimiter: char) -> Result<Grid, Refusal> {
    let mut grid = Grid::default();
    for (place, field) in fields(text, delimiter).filter(|(_, field)| !field.starts_with(FENCE)) {
        grid.put(place, &field)?;
    }
    Ok(grid)
}

fn fields(text: &str, delimiter: char) -> impl Iterator<Item = (Place, Cow<'_, str>)> {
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

fn markdown(text: &str) -> Result<Grid, Refusal> {
    // A character that decoded text never holds stands in for an escaped bar.
    const BAR: &str = "\0";
    let mut grid = Grid::default();
    for (number, line) in text.lines().map(str::trim).enumerate() {
        if line.is_empty() || is_ruled(line) || line.starts_with(FENCE) {
            continue;
        }
        let line = line.replace("\\|", BAR);
        let line = line.strip_prefix('|').unwrap_or(line.trim_start_matches('#'));
        for (column, cell) in line.split('|').enumerate().filter(|(_, cell)| !cell.is_empty()) {
            grid.put(Place { row: number, column }, &unstyled(cell.trim()).replace(BAR, "|"))?;
        }
    }
    Ok(grid)
}

/// A cell of Markdown without its emphasis and escapes.
fn unstyled(cell: &str) -> String {
    let paired = cell.matches("**").count().is_multiple_of(2) && !cell.trim_matches('*').is_empty();
    let cell = if paired { cell.replace("**", "") } else { cell.to_owned() };
    let inside = |mark| {
        cell.strip_prefix(mark)?
            .strip_suffix(mark)
            .filter(|it| !it.is_empty() && !it.contains(mark))
    };
    let mut characters =
        ["__", "*", "_", "`"].into_iter().find_map(inside).unwrap_or(&cell).chars().peekable();
    let next = || {
        let character = characters.next()?;
        let escaped = characters.next_if(|next| character == '\\' && next.is_ascii_punctuation());
        Some(escaped.unwrap_or(character))
    };
    std::iter::from_fn(next).collect()
}
