//! Tables in text: which kind a text is, and CSV.

use std::collections::BTreeMap;

use playsheet_source::Refusal;

use super::{Section, markdown, paste, spaces};
use crate::draft::Draft;
use crate::grid::{Grid, Place};
use crate::{Outcome, Request};

/// How much of the text is looked at to tell how it is laid out.
const SAMPLE_BYTES: usize = 64 << 10;
/// Of those that suit equally many rows, the last is taken.
const DELIMITERS: [char; 4] = ['|', ',', ';', '\t'];

pub(super) fn sections(
    text: &str,
    request: &Request<'_>,
    draft: &mut Draft,
) -> Result<Vec<Section>, Refusal> {
    // Excel's way to name the delimiter.
    let hint = text.split_once('\n').and_then(|(first, rest)| {
        let mut named = first.trim_matches('"').strip_prefix("sep=")?.chars();
        Some((named.next().filter(|_| named.next().is_none())?, rest))
    });
    let text = hint.map_or(text, |(_, rest)| rest);
    let grid = match request.delimiter.or(hint.map(|(delimiter, _)| delimiter)) {
        Some(' ') => spaces::grid(text)?,
        Some(delimiter) => delimited(text, delimiter)?,
        None => match layout(text, draft) {
            Layout::Markdown => return markdown::sections(text, draft),
            Layout::Delimited(delimiter) => delimited(text, delimiter)?,
            Layout::Spaces => spaces::grid(text)?,
        },
    };
    Ok(vec![Section::of(grid.finish(draft)?)])
}

enum Layout {
    Markdown,
    Delimited(char),
    Spaces,
}

fn layout(text: &str, draft: &mut Draft) -> Layout {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let fits = DELIMITERS.map(|it| (it, Fit::of(sample, it)));
    let (best, fit) = *fits
        .iter()
        .max_by_key(|(_, fit)| (fit.agreeing == fit.rows && fit.rows > 1, fit.agreeing))
        .expect("there are some");
    // Bars inside the quotes of a CSV file are text.
    if markdown::has_table(text) && (best == '|' || fit.parted < fit.rows) {
        return Layout::Markdown;
    }
    let is_spaced = |line: &&str| line.trim().contains("  ");
    let first = sample.lines().find(|line| is_spaced(line) || line.contains(best));
    let leads = first.is_some_and(|line| line.contains(best)) && 2 * fit.parted > fit.rows;
    // In a list of names, one may have a comma in it.
    let is_one_column = best != '\t' && fit.parted < 2 && fit.rows > 2;
    if !leads && (is_one_column || sample.lines().filter(is_spaced).count() > fit.parted) {
        return Layout::Spaces;
    }
    let rival =
        fits.iter().find(|(it, rival)| *it != best && rival.agreeing == fit.rows && fit.rows > 1);
    if let Some((rival, _)) = rival.filter(|_| best != '\t') {
        let message = format!(
            "cells are parted at `{best}`, though every row has a `{rival}` too; `--delimiter` says which"
        );
        draft.find(Outcome::Read, Place::default(), message);
    }
    if fit.parted > 0 && 2 * fit.parted <= fit.rows {
        let mark = if best == '\t' { "tabs".into() } else { format!("`{best}`") };
        let message = format!(
            "cells are parted at {mark}, which suits only some rows; `--delimiter` names another"
        );
        draft.find(Outcome::Read, Place::default(), message);
    }
    Layout::Delimited(best)
}

/// How well a delimiter suits some rows.
#[derive(Clone, Copy)]
struct Fit {
    rows: usize,
    /// Those that it cuts into several cells.
    parted: usize,
    /// Those that it cuts into the commonest number of cells. A tab is never mere punctuation.
    agreeing: usize,
}

impl Fit {
    fn of(text: &str, delimiter: char) -> Self {
        let fields = paste::fields(text, delimiter)
            .filter(|(at, it)| at.column > 0 || !it.trim().is_empty());
        let last_columns: BTreeMap<_, _> = fields.map(|(at, _)| (at.row, at.column)).collect();
        let mut widths = BTreeMap::new();
        for &column in last_columns.values().filter(|&&column| column > 0) {
            *widths.entry(column).or_insert(0) += 1;
        }
        let parted = widths.values().sum();
        let agreeing =
            if delimiter == '\t' { parted } else { widths.into_values().max().unwrap_or(0) };
        Self { rows: last_columns.len(), parted, agreeing }
    }
}

fn delimited(text: &str, delimiter: char) -> Result<Grid, Refusal> {
    let read = if [',', ';'].contains(&delimiter) { csv(text, delimiter as u8)? } else { None };
    read.map_or_else(|| paste::grid(text, delimiter), Ok)
}

/// The cells of a CSV file, or `None` if its quotes show that it was typed or pasted and not saved.
fn csv(text: &str, delimiter: u8) -> Result<Option<Grid>, Refusal> {
    let mut reader = csv::ReaderBuilder::new();
    let reader =
        reader.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut grid, mut row, mut rest) = (Grid::default(), 0, text);
    for record in reader.into_records() {
        // The parser passes over empty lines, which a spreadsheet shows as rows.
        let start = rest.trim_start_matches('\n');
        (row, rest) = (row + rest.len() - start.len(), start);
        let Ok(record) = record else { return Ok(None) };
        for (column, field) in record.iter().enumerate() {
            let after = match rest.trim_start_matches(' ').starts_with('"') {
                true => rest.strip_prefix(&format!("\"{}\"", field.replace('"', "\"\""))),
                false => rest.strip_prefix(field).filter(|_| !field.starts_with(paste::FENCE)),
            };
            let Some(after) = after else { return Ok(None) };
            rest = after.get(1..).unwrap_or_default();
            grid.put(Place { row, column }, field)?;
        }
        row += 1;
    }
    Ok(Some(grid))
}
