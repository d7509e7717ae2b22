//! Tables that are laid out with runs of spaces.
//!
//! A row with every cell filled is simply read in order. One with blanks is lined up under the
//! first full row, by where its cells stand on the screen.

use std::ops::Range;

use playsheet_source::Refusal;
use unicode_width::UnicodeWidthStr;

use super::paste::{FENCE, is_ruled};
use crate::grid::{Grid, MAX_COLUMNS, Place};

pub(super) fn grid(text: &str) -> Result<Grid, Refusal> {
    let lines = || {
        text.lines()
            .enumerate()
            .filter(|(_, line)| !line.is_empty() && !is_ruled(line) && !line.starts_with(FENCE))
    };
    let mut columns = Vec::new();
    for (_, line) in lines() {
        let cells = cells(line);
        if cells.len() > columns.len() {
            columns = cells.into_iter().map(|(extent, _)| extent).collect();
        }
    }
    let mut grid = Grid::default();
    for (row, line) in lines() {
        let cells = cells(line);
        let mut free = 0;
        for (index, (extent, text)) in cells.iter().enumerate() {
            // It must leave a column for each cell to its right.
            let possible = free..=columns.len() - (cells.len() - index);
            let distance = |&column: &usize| {
                let Range { start, end } = columns[column];
                start.abs_diff(extent.start).min(end.abs_diff(extent.end) + 1)
            };
            let column = possible.min_by_key(distance).unwrap_or(free);
            grid.put(Place { row, column }, text)?;
            free = column + 1;
        }
    }
    Ok(grid)
}

/// The cells of a line, each with the screen columns that it takes up. One past the limit is enough
/// for the line to be refused.
fn cells(line: &str) -> Vec<(Range<usize>, &str)> {
    let mut at = 0;
    let parts = line.split("  ").filter_map(|part| {
        let start = at + usize::from(part.starts_with(' '));
        at += part.width() + 2;
        let text = part.trim();
        (!text.is_empty()).then(|| (start..start + text.width(), text))
    });
    parts.take(MAX_COLUMNS + 1).collect()
}
