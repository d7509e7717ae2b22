//! Tables. One that is wider than the page is printed in slices, each with the keys.

use std::ops::Range;

use maud::{Markup, html};
use playsheet_ir::sheet::{Table, Text};

use crate::lines::text;
use crate::measure::width;
use crate::page::PAGE;

const SIZE: f64 = 8.2;
const PADDING: f64 = 1.7;
/// A cell wider than this wraps, and its column is set as text and not as figures.
const WIDEST_FIGURE: f64 = 24.0;
/// What a column of sentences is allowed.
const PROSE: f64 = 40.0;
/// The column that holds a piece's counter.
const MARK: f64 = 7.0;

/// Whether a cell is kept on one line.
fn is_short(words: &str) -> bool {
    width(words, SIZE) < 16.0
}

fn cells(table: &Table, column: usize) -> impl Iterator<Item = &Text> {
    table.rows.iter().filter_map(move |row| row.get(column))
}

/// The width that each column wants. A heading may wrap.
fn widths(table: &Table) -> Vec<f64> {
    let count = table.rows.iter().map(Vec::len).max().unwrap_or(0).max(table.head.len());
    let column = |at: usize| {
        let head = table.head.get(at).into_iter().flat_map(|it| it.split(' '));
        let head = head.map(|word| width(word, SIZE * 0.92));
        let widest = cells(table, at).map(|it| width(&it.plain(), SIZE)).chain(head);
        widest.fold(0.0, f64::max).min(PROSE) + PADDING
    };
    (0..count).map(column).collect()
}

/// Whether it fits some room with no more than a little wrapping.
pub(crate) fn fits(table: &Table, room: f64) -> bool {
    let room = room - if table.roster.is_some() { MARK } else { 0.0 };
    let word = |at: usize| {
        let parts = |it: &Text| if at >= table.keys && is_short(&it.main) { 1 } else { usize::MAX };
        let words = cells(table, at).flat_map(|it| it.main.splitn(parts(it), ' '));
        let head = table.head.get(at).into_iter().flat_map(|it| it.split(' '));
        let widest = words.chain(head).map(|it| width(it, SIZE)).fold(0.0, f64::max);
        widest + PADDING
    };
    let widths = widths(table);
    widths.iter().sum::<f64>() <= room + 4.0
        && (0..widths.len()).map(word).sum::<f64>() <= room + 2.0
}

/// About how many lines it takes in some room.
pub(crate) fn height(table: &Table, room: f64) -> usize {
    let row = |row: &Vec<Text>| {
        let ink: f64 = row.iter().map(|it| width(&it.plain(), SIZE) + PADDING).sum();
        1 + (1.5 * ink / room - 0.4) as usize
    };
    1 + table.rows.iter().map(row).sum::<usize>()
}

/// `marks` gives what stands before each row, if the rows are pieces on a map.
pub(crate) fn table(table: &Table, marks: &[Markup]) -> Markup {
    let widths = widths(table);
    let keys = table.keys.min(widths.len());
    // Sentences can be squeezed a little, which is better than a second slice.
    let least = |at: usize| widths[at].min(WIDEST_FIGURE + PADDING);
    let room = PAGE - (0..keys).map(least).sum::<f64>() - if marks.is_empty() { 0.0 } else { MARK };
    let (mut slices, mut used) = (vec![Range { start: keys, end: keys }], 0.0);
    for at in keys..widths.len() {
        used += least(at);
        match slices.last_mut() {
            Some(slice) if used <= room || slice.start == slice.end => slice.end = at + 1,
            _ => {
                slices.push(at..at + 1);
                used = least(at);
            }
        }
    }
    let is_text = |at: usize| {
        let is_word = |it: &Text| it.main.chars().filter(|it| it.is_alphabetic()).count() > 4;
        widths[at] > WIDEST_FIGURE + PADDING
            || (table.over.is_empty() && cells(table, at).any(is_word))
    };
    let is_text: Vec<_> = (0..widths.len()).map(is_text).collect();
    html! { @for columns in slices { (slice(table, (0..keys).chain(columns).collect(), &is_text, marks)) } }
}

fn slice(table: &Table, columns: Vec<usize>, is_text: &[bool], marks: &[Markup]) -> Markup {
    let keys = table.keys.min(columns.len());
    let has_head = table.head.iter().any(|it| !it.is_empty());
    let starts_group = |row: &[Text]| keys > 1 && row.first().is_some_and(|it| !it.main.is_empty());
    html! { table.bare[!has_head].pair[has_head && keys == 1 && columns.len() <= 3 && marks.is_empty()] {
        @if has_head { thead {
            @if !table.over.is_empty() {
                tr { td colspan=(keys.max(1)) {} th.over scope="colgroup" colspan=(columns.len() - keys) { (table.over) } }
            }
            tr {
                @if !marks.is_empty() { td {} }
                @for &at in &columns {
                    th.text[at < keys || is_text[at]] scope="col" { (table.head.get(at).map_or("", String::as_str)) }
                }
            }
        } }
        tbody { @for (position, row) in table.rows.iter().enumerate() {
            tr.group[position > 0 && starts_group(row)] {
                @if let Some(mark) = marks.get(position) { td.mark { (mark) } }
                @for (at, cell) in columns.iter().filter_map(|&at| Some((at, row.get(at)?))) {
                    @if at < keys {
                        th.text[has_head || is_text[at]] scope="row" { (text(cell)) }
                    } @else {
                        td.text[is_text[at]].short[is_short(&cell.plain())].quiet[cell.main == "no" || cell.main == "–"] { (text(cell)) }
                    }
                }
            }
        } }
    } }
}
