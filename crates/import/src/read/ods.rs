//! OpenDocument workbooks.
//!
//! calamine reads these too, but it does not give their merged cells, and it writes out repeated
//! cells before anything can count them. So their one XML part is read here.

use std::io::{self, Read};

use playsheet_source::Refusal;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Workbook, as_typed, damaged};
use crate::grid::{Grid, Place, within_cells};

pub(super) struct Ods {
    content: String,
    /// The name of each worksheet, and where its element begins.
    sheets: Vec<(String, usize)>,
}

/// A cell with something in it, which may stand for several side by side.
struct Stretch {
    column: usize,
    repeats: usize,
    /// The rows and columns that it covers.
    size: (usize, usize),
    text: String,
}

impl Ods {
    pub(super) fn open(part: impl Read) -> Result<Self, Refusal> {
        let content = io::read_to_string(part).map_err(damaged)?;
        let mut reader = Reader::from_str(&content);
        let mut sheets = Vec::new();
        loop {
            let start = reader.buffer_position() as usize;
            match reader.read_event().map_err(damaged)? {
                Event::Start(tag) if local(&tag) == "table" => {
                    sheets.push((attribute(&tag, "name").unwrap_or_default(), start));
                    reader.read_to_end(tag.name()).map_err(damaged)?;
                }
                Event::Eof => return Ok(Self { content, sheets }),
                _ => {}
            }
        }
    }
}

impl Workbook for Ods {
    fn sheets(&self) -> Vec<String> {
        self.sheets.iter().map(|(name, _)| name.clone()).collect()
    }

    fn grid(&mut self, sheet: usize) -> Result<Grid, Refusal> {
        let mut reader = Reader::from_str(self.content.get(self.sheets[sheet].1..).unwrap_or(""));
        reader.config_mut().expand_empty_elements = true;
        let (mut grid, mut merged, mut top) = (Grid::default(), Vec::new(), 0_usize);
        loop {
            match reader.read_event().map_err(damaged)? {
                Event::Start(tag) if local(&tag) == "table-row" => {
                    let rows = top..top.saturating_add(count(&tag, "number-rows-repeated"));
                    top = rows.end;
                    for Stretch { column, repeats, size, text } in row(&mut reader)? {
                        let columns = column..column.saturating_add(repeats);
                        let across = |row| columns.clone().map(move |column| Place { row, column });
                        for first in rows.clone().flat_map(across) {
                            grid.put(first, &text)?;
                            let row = first.row.saturating_add(size.0 - 1);
                            let last =
                                Place { row, column: first.column.saturating_add(size.1 - 1) };
                            merged.extend((last != first).then_some((first, last)));
                        }
                    }
                }
                Event::End(tag) if tag.local_name().into_inner() == "table" => break,
                Event::Eof => break,
                _ => {}
            }
        }
        grid.merge(&merged)?;
        Ok(grid)
    }
}

/// The cells of the row that has just opened.
fn row(reader: &mut Reader<&[u8]>) -> Result<Vec<Stretch>, Refusal> {
    let (mut cells, mut column) = (Vec::new(), 0_usize);
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => {
                let shown = shown(reader)?;
                let stored = match attribute(&tag, "value-type").as_deref() {
                    Some("date") => attribute(&tag, "date-value"),
                    Some("float") => {
                        attribute(&tag, "value").and_then(|it| it.parse().ok()).map(as_typed)
                    }
                    _ => None,
                };
                let text = stored.unwrap_or(shown);
                let repeats = count(&tag, "number-columns-repeated");
                if local(&tag) == "table-cell" && !text.trim().is_empty() {
                    let size =
                        (count(&tag, "number-rows-spanned"), count(&tag, "number-columns-spanned"));
                    cells.push(Stretch { column, repeats, size, text });
                    within_cells(cells.len())?;
                }
                column = column.saturating_add(repeats);
            }
            Event::End(_) | Event::Eof => return Ok(cells),
            _ => {}
        }
    }
}

/// The text of the cell that has just opened, without any comment on it.
fn shown(reader: &mut Reader<&[u8]>) -> Result<String, Refusal> {
    let (mut text, mut depth) = (String::new(), 0_usize);
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) if local(&tag) == "annotation" => {
                reader.read_to_end(tag.name()).map_err(damaged)?;
            }
            Event::Start(tag) => {
                depth += 1;
                text.extend(matches!(local(&tag), "p" | "s" | "tab" | "line-break").then_some(' '));
            }
            Event::Text(words) => text.push_str(&words),
            Event::CData(words) => text.push_str(&words),
            Event::GeneralRef(name) => {
                text.extend(name.resolve_char_ref().map_err(damaged)?);
                text.extend(resolve_xml_entity(&name));
            }
            Event::End(_) if depth > 0 => depth -= 1,
            Event::End(_) | Event::Eof => return Ok(text),
            _ => {}
        }
    }
}

fn local<'t>(tag: &'t BytesStart<'_>) -> &'t str {
    tag.local_name().into_inner()
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let mut all = tag.attributes();
    let mut sound = all.with_checks(false).map_while(Result::ok);
    let found = sound.find(|it| it.key.local_name().into_inner() == name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

/// At least 1. A count that is too large to hold is past every limit.
fn count(tag: &BytesStart<'_>, name: &str) -> usize {
    attribute(tag, name).map_or(1, |text| text.parse().unwrap_or(usize::MAX).max(1))
}
