//! Prints the lines, with the bars of each table under one another.
//!
//! Widths are those on a screen, where an accent takes no room and a Chinese character takes two
//! columns. A cell that is far wider than the rest of its column sticks out instead of widening it,
//! so the result is never more than a fixed multiple of the text.

use std::collections::HashMap;

use unicode_width::UnicodeWidthStr;

use super::lines::{Content, Line, Row};

const INDENT: &str = "  ";

pub(super) fn print(lines: &[Line]) -> String {
    let widths = widths(lines);
    let mut text = String::new();
    for line in lines {
        text.extend(std::iter::repeat_n('\n', line.blanks_above));
        text.extend(std::iter::repeat_n(INDENT, line.level));
        match &line.content {
            Content::Code(code) => text.push_str(code),
            Content::Row(row) => {
                print_row(row, widths.get(&row.table).map_or(&[], Vec::as_slice), &mut text);
            }
        }
        text.push_str(&line.comment);
        text.push('\n');
    }
    text
}

/// For each table, the width of each column that has a bar after it.
fn widths(lines: &[Line]) -> HashMap<usize, Vec<usize>> {
    let mut tables: HashMap<usize, Vec<Vec<usize>>> = HashMap::new();
    for line in lines {
        let Content::Row(Row { table, cells, is_ruled: false }) = &line.content else { continue };
        let (columns, closed) = (tables.entry(*table).or_default(), &cells[..cells.len() - 1]);
        columns.resize(columns.len().max(closed.len()), Vec::new());
        columns.iter_mut().zip(closed).for_each(|(column, cell)| column.push(cell.width()));
    }
    let settle = |columns: Vec<_>| columns.into_iter().map(column_width).collect();
    tables.into_iter().map(|(table, columns)| (table, settle(columns))).collect()
}

fn column_width(mut cells: Vec<usize>) -> usize {
    let middle = (cells.len() - 1) / 2;
    let widest = 64 + 3 * *cells.select_nth_unstable(middle).1;
    cells.into_iter().filter(|&width| width <= widest).max().unwrap_or(0)
}

fn print_row(row: &Row, widths: &[usize], text: &mut String) {
    for (index, cell) in row.cells.iter().enumerate() {
        let (is_last, width) = (index + 1 == row.cells.len(), widths.get(index).copied());
        text.push('|');
        if row.is_ruled && !cell.is_empty() {
            text.push_str(&ruled(cell, width.unwrap_or(1) + 2));
        } else if !is_last {
            let padding = width.unwrap_or(0).saturating_sub(cell.width());
            let margin = if cell.is_empty() && padding == 0 { "" } else { " " };
            text.extend([margin, cell, &" ".repeat(padding + 1)]);
        } else if !cell.is_empty() {
            text.extend([" ", cell]);
        }
    }
}

/// Stretches `---` or `:-:` to a width.
fn ruled(cell: &str, width: usize) -> String {
    let colon = |is_there| if is_there { ":" } else { "" };
    let (left, right) = (colon(cell.starts_with(':')), colon(cell.ends_with(':')));
    [left, &"-".repeat((width - left.len() - right.len()).max(1)), right].concat()
}
