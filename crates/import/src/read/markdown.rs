//! The tables of a Markdown page, each under the heading that stands above it.
//!
//! A parser drops the cells that a row has beyond its header, and takes a table with no ruled line for
//! a paragraph. So the page is parsed to find its tables, and each again under a header of its own.

use std::ops::Range;

use playsheet_source::Refusal;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::Section;
use super::paste::is_ruled;
use super::shown::{Setting, Shown};
use crate::draft::Draft;
use crate::grid::{Cell, Grid, MAX_COLUMNS, Place, clean, within_cells};
use crate::{Header, Outcome, keys};

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_OLD_FOOTNOTES)
    .union(Options::ENABLE_WIKILINKS);
/// A paragraph is a table's caption only if it is no longer than this.
const LONGEST_CAPTION: usize = 60;

pub(super) fn sections(page: &str, draft: &mut Draft) -> Result<Vec<Section>, Refusal> {
    let starts: Vec<_> = page.match_indices('\n').map(|(at, _)| at + 1).collect();
    let row_at = |at: usize| starts.partition_point(|&start| start <= at);
    let (mut sections, mut title, mut prose, mut end) = (Vec::new(), None, None, 0);
    // The bars of the page so far, which bound the cells of all its tables together.
    let mut bars = 0;
    for (event, Range { start, end: block_end }) in
        Parser::new_ext(page, OPTIONS).into_offset_iter()
    {
        if matches!(event, Event::Start(Tag::Item)) {
            prose.get_or_insert(Place { row: row_at(start), column: 0 });
        }
        let Event::Start(
            tag @ (Tag::Table(_) | Tag::Paragraph | Tag::CodeBlock(_) | Tag::Heading { .. }),
        ) = event
        else {
            continue;
        };
        let (text, place) = (&page[start..block_end], Place { row: row_at(start), column: 0 });
        if start < end {
            continue;
        }
        end = block_end;
        let is_table = matches!(tag, Tag::Table(_));
        if is_table || has_table(text) {
            bars += text.matches('|').count();
            within_cells(bars / 2)?;
            let rows = table(text, place.row)?.finish(draft)?;
            let first = rows.first().filter(|it| is_table && it.number() == place.row);
            let first = first.filter(|it| it.filled() > 1 && !keys::is_numeric(&it.cells[0].text));
            let header = first.map_or(Header::Sought, |it| Header::Row(it.number()));
            sections.push(Section { rows, title: title.take(), header, is_one_table: true });
        } else if matches!(tag, Tag::Heading { .. }) || is_caption(text.trim()) {
            let words = cells(Parser::new_ext(text, OPTIONS)).next().unwrap_or_default().text;
            title = Some(Cell { text: clean(&words).replace('\n', " "), place, ..Cell::default() });
            title = title.filter(|it| !it.is_blank());
        } else {
            prose.get_or_insert(place);
        }
    }
    if let Some(place) = prose {
        draft.find(Outcome::Read, place, "only the tables are read, and not the text around them");
    }
    Ok(sections)
}

fn is_caption(paragraph: &str) -> bool {
    let is_bold = paragraph.starts_with("**") && paragraph.ends_with("**");
    paragraph.len() <= LONGEST_CAPTION
        && !paragraph.contains('\n')
        && (is_bold || paragraph.starts_with("Table"))
}

/// The line without the marks of a quotation that it stands in.
fn bare(line: &str) -> &str {
    line.trim_start_matches(['>', ' ', '\t']).trim_end()
}

/// Whether some text has rows between bars.
pub(super) fn has_table(text: &str) -> bool {
    let lines = || text.lines().map(bare);
    lines().filter(|line| line.starts_with('|')).count() > 1
        || (text.contains('|') && lines().any(|line| line.contains(['|', '+']) && is_ruled(line)))
}

/// The cells of a table whose first line is row `top` of the page.
fn table(text: &str, top: usize) -> Result<Grid, Refusal> {
    let (mut grid, mut is_ruled_off) = (Grid::default(), false);
    for (row, line) in (top..).zip(text.lines().map(bare)) {
        // A row of single dashes is a row, once the header has been ruled off.
        let is_rule =
            is_ruled(line) && (!is_ruled_off || line.contains("---") || line.starts_with('+'));
        is_ruled_off |= is_rule;
        if is_rule || line.is_empty() || line.starts_with("```") {
            continue;
        }
        let width = line.matches('|').count().min(MAX_COLUMNS) + 1;
        let opening = if line.starts_with('|') { "" } else { "|" };
        let alone = format!("{}|\n{}|\n{opening}{line}", "| ".repeat(width), "|-".repeat(width));
        for (column, shown) in cells(Parser::new_ext(&alone, OPTIONS)).skip(width).enumerate() {
            grid.put_shown(Place { row, column }, &shown)?;
        }
    }
    Ok(grid)
}

/// Whether a tag only lays the page out. Any other, such as `<gold>`, is the writer's own mark.
fn is_markup(tag: &str) -> bool {
    const TAGS: &str = "a abbr center code div font img kbd mark nobr p span sub wbr !--";
    let name = tag.trim_start_matches(['<', '/']).split([' ', '/', '>']).next().unwrap_or_default();
    TAGS.split(' ').any(|it| it == name)
}

/// The words of each cell, heading or paragraph.
fn cells(mut events: Parser<'_>) -> impl Iterator<Item = Shown> {
    std::iter::from_fn(move || {
        let (mut shown, mut setting, mut is_product) = (Shown::default(), Setting::Plain, false);
        loop {
            match events.next()? {
                Event::End(TagEnd::TableCell | TagEnd::Heading(_) | TagEnd::Paragraph) => {
                    return Some(shown);
                }
                // In `2*X and 3*Y` the stars are signs, and no emphasis.
                Event::Start(Tag::Emphasis) if shown.text.ends_with(char::is_numeric) => {
                    is_product = true;
                    shown.push("*", setting);
                }
                Event::End(TagEnd::Emphasis) if std::mem::take(&mut is_product) => {
                    shown.push("*", setting)
                }
                Event::Start(Tag::Strikethrough) => setting = Setting::Struck,
                Event::End(TagEnd::Strikethrough) => setting = Setting::Plain,
                Event::FootnoteReference(mark) => shown.push(&mark, Setting::Struck),
                Event::Text(text) | Event::Code(text) => shown.push(&text, setting),
                Event::InlineHtml(tag) => match &*tag.to_lowercase() {
                    "<sup>" => setting = Setting::Raised,
                    "<s>" | "<del>" | "<strike>" => setting = Setting::Struck,
                    "</sup>" | "</s>" | "</del>" | "</strike>" => setting = Setting::Plain,
                    lower if is_markup(lower) => {}
                    _ => shown.push(&tag, setting),
                },
                _ => {}
            }
        }
    })
}
