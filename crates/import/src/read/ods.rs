//! OpenDocument workbooks, which store each cell's text as it is shown.

use std::collections::{HashMap, HashSet};
use std::io::{self, Read};

use playsheet_source::Refusal;
use quick_xml::events::{BytesStart, Event};

use super::shown::{Setting, Shown, as_typed};
use super::xml::{self, Xml, attribute, local, next_child, next_tag, push_text, skip};
use super::{Tab, Workbook, damaged};
use crate::grid::{Grid, Place, within_cells};

pub(super) struct Ods {
    content: String,
    /// Each worksheet, and where its element begins.
    sheets: Vec<(Tab, usize)>,
    /// The styles that raise text or strike it out.
    settings: HashMap<String, Setting>,
}

/// A cell with something in it, which may stand for several side by side.
struct Stretch {
    column: usize,
    repeats: usize,
    /// The rows and columns that it covers.
    size: (usize, usize),
    shown: Shown,
}

impl Ods {
    pub(super) fn open(part: impl Read) -> Result<Self, Refusal> {
        let content = io::read_to_string(part).map_err(damaged)?;
        let (mut sheets, mut settings, mut hidden) = (Vec::new(), HashMap::new(), HashSet::new());
        let (mut style, xml) = (String::new(), &mut xml::reader(&content));
        while let Some(tag) = next_tag(xml)? {
            let has =
                |name, test: fn(&str) -> bool| attribute(&tag, name).is_some_and(|it| test(&it));
            match local(&tag) {
                "style" => style = attribute(&tag, "name").unwrap_or_default(),
                "table-properties" if has("display", |it| it == "false") => {
                    hidden.insert(style.clone());
                }
                "text-properties" if has("text-line-through-style", |it| it != "none") => {
                    settings.insert(style.clone(), Setting::Struck);
                }
                "text-properties" if has("text-position", is_raised) => {
                    settings.insert(style.clone(), Setting::Raised);
                }
                "table" => {
                    let name = attribute(&tag, "name").unwrap_or_default();
                    let is_hidden =
                        attribute(&tag, "style-name").is_some_and(|it| hidden.contains(&it));
                    let start = content[..xml.buffer_position() as usize].rfind('<').unwrap_or(0);
                    sheets.push((Tab { name, is_hidden }, start));
                    skip(xml, &tag)?;
                }
                _ => {}
            }
        }
        Ok(Self { content, sheets, settings })
    }

    fn setting(&self, tag: &BytesStart<'_>) -> Setting {
        let style = attribute(tag, "style-name");
        style.and_then(|it| self.settings.get(&it).copied()).unwrap_or_default()
    }

    /// The cells of the row that has just opened.
    fn row(&self, xml: &mut Xml<'_>) -> Result<Vec<Stretch>, Refusal> {
        let (mut cells, mut column) = (Vec::new(), 0_usize);
        while let Some(tag) = next_child(xml)? {
            let mut shown = self.shown(xml, self.setting(&tag))?;
            if let Some(stored) = stored(&tag, &shown) {
                shown.text = stored;
            }
            let repeats = count(&tag, "number-columns-repeated");
            if local(&tag) == "table-cell"
                && !(shown.text.trim().is_empty() && shown.passed_over.is_empty())
            {
                let size =
                    (count(&tag, "number-rows-spanned"), count(&tag, "number-columns-spanned"));
                cells.push(Stretch { column, repeats, size, shown });
                within_cells(cells.len())?;
            }
            column = column.saturating_add(repeats);
        }
        Ok(cells)
    }

    /// The paragraphs of the cell that has just opened. A comment or a drawing is no part of it.
    fn shown(&self, xml: &mut Xml<'_>, own: Setting) -> Result<Shown, Refusal> {
        let (mut shown, mut settings) = (Shown::default(), vec![own]);
        while let Some(&setting) = settings.last() {
            let mut text = String::new();
            match xml.read_event().map_err(damaged)? {
                Event::Start(tag) => {
                    match local(&tag) {
                        "p" | "line-break" if !shown.text.is_empty() => shown.text.push('\n'),
                        "s" | "tab" => shown.text.push(' '),
                        "p" | "line-break" | "span" | "a" | "sheet-name" | "date" | "title" => {}
                        _ => {
                            skip(xml, &tag)?;
                            continue;
                        }
                    }
                    settings.push(setting.max(self.setting(&tag)));
                }
                Event::End(_) => drop(settings.pop()),
                Event::Eof => break,
                event => push_text(&mut text, &event)?,
            }
            shown.push(&text, setting);
        }
        Ok(shown)
    }
}

impl Workbook for Ods {
    fn tabs(&self) -> Vec<Tab> {
        self.sheets.iter().map(|(tab, _)| tab.clone()).collect()
    }

    fn grid(&mut self, sheet: usize) -> Result<Grid, Refusal> {
        let xml = &mut xml::reader(&self.content[self.sheets[sheet].1..]);
        let (mut grid, mut merged, mut next) = (Grid::default(), Vec::new(), Place::default());
        let is_hidden =
            |tag: &BytesStart<'_>| attribute(tag, "visibility").is_some_and(|it| it != "visible");
        loop {
            match xml.read_event().map_err(damaged)? {
                Event::Start(tag) if local(&tag) == "table-column" => {
                    let first = next.column;
                    next.column = first.saturating_add(count(&tag, "number-columns-repeated"));
                    if is_hidden(&tag) {
                        grid.hide_columns(first..next.column);
                    }
                }
                Event::Start(tag) if local(&tag) == "table-row" => {
                    let rows =
                        next.row..next.row.saturating_add(count(&tag, "number-rows-repeated"));
                    next.row = rows.end;
                    if is_hidden(&tag) {
                        grid.hide_rows(rows.clone());
                    }
                    for Stretch { column, repeats, size, shown } in self.row(xml)? {
                        let columns = column..column.saturating_add(repeats);
                        let across = |row| columns.clone().map(move |column| Place { row, column });
                        for first in rows.clone().flat_map(across) {
                            grid.put_shown(first, &shown)?;
                            let row = first.row.saturating_add(size.0 - 1);
                            let last =
                                Place { row, column: first.column.saturating_add(size.1 - 1) };
                            merged.extend((last != first).then_some((first, last)));
                        }
                    }
                }
                Event::Start(tag) if local(&tag) == "shapes" => skip(xml, &tag)?,
                Event::End(tag) if tag.local_name().into_inner() == "table" => break,
                Event::Eof => break,
                _ => {}
            }
        }
        grid.merge(&merged)?;
        Ok(grid)
    }
}

fn is_raised(position: &str) -> bool {
    position.starts_with("super") || position.starts_with(|it| matches!(it, '1'..='9'))
}

/// The stored value of a date, or of a number that is shown whole, since that has no local form.
fn stored(tag: &BytesStart<'_>, shown: &Shown) -> Option<String> {
    let digits =
        |text: &str| text.replace(['.', ',', ' ', '\u{a0}'], "").trim_end_matches('0').to_owned();
    match attribute(tag, "value-type")?.as_str() {
        _ if !shown.passed_over.is_empty() => None,
        "date" => attribute(tag, "date-value"),
        "float" => {
            let value = as_typed(attribute(tag, "value")?.parse().ok()?);
            let is_lost = shown.text.trim_matches('#').is_empty();
            (is_lost || digits(&shown.text) == digits(&value)).then_some(value)
        }
        _ => None,
    }
}

/// At least 1. A count that is too large to hold is past every limit.
fn count(tag: &BytesStart<'_>, name: &str) -> usize {
    attribute(tag, name).map_or(1, |text| text.parse().unwrap_or(usize::MAX).max(1))
}
