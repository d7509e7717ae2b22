//! Tables in a terminal.

use unicode_width::UnicodeWidthStr;

/// The width of each column.
pub(crate) fn widths(rows: &[Vec<String>]) -> Vec<usize> {
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    (0..rows.first().map_or(0, Vec::len)).map(widest).collect()
}

/// Rows as lines, each cell against the right of its column. A column of blanks is left out.
pub(crate) fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let widths = widths(rows);
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).filter(|(_, width)| **width > 0);
        cells.map(|(cell, width)| format!("  {}{cell}", " ".repeat(width - cell.width()))).collect()
    };
    rows.iter().map(line).collect()
}

/// As [`aligned`], but with the first column against the left, and its heading in the margin.
pub(crate) fn titled(mut rows: Vec<Vec<String>>) -> Vec<String> {
    rows.iter_mut().skip(1).for_each(|row| row[0].insert_str(0, "  "));
    let widest = widths(&rows)[0];
    for row in &mut rows {
        let padding = " ".repeat(widest - row[0].width());
        row[0] += &padding;
    }
    aligned(&rows).iter().map(|line| line[2..].trim_end().to_owned()).collect()
}
