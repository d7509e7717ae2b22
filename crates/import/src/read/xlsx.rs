//! Excel's workbooks.
//!
//! The libraries that read these give neither a cell's number format nor the runs of its text, and
//! without those `4` with a footnote is 41. So the XML is read here.

use std::collections::HashMap;
use std::io::{self, Cursor};

use playsheet_source::Refusal;
use quick_xml::events::BytesStart;
use ssfmt::DateSystem;
use zip::ZipArchive;

use super::shown::{Setting, Shown};
use super::styles::{Styles, font, is_on};
use super::xml::{self, Xml, attribute, content, local, next_child, next_tag, number, skip};
use super::{Tab, Workbook, damaged};
use crate::Outcome;
use crate::draft::excerpt;
use crate::grid::{Grid, Place};

type Archive<'b> = ZipArchive<Cursor<&'b [u8]>>;

pub(super) struct Xlsx<'b> {
    archive: Archive<'b>,
    /// Each worksheet, with the path of its part.
    sheets: Vec<(Tab, String)>,
    strings: Vec<Shown>,
    styles: Styles,
}

fn part(archive: &mut Archive<'_>, path: &str) -> Result<String, Refusal> {
    io::read_to_string(archive.by_name(path).map_err(damaged)?).map_err(damaged)
}

/// The parts that one links to, by their ids: the kind of each, and its path.
fn links(archive: &mut Archive<'_>, of: &str) -> Result<HashMap<String, [String; 2]>, Refusal> {
    let (folder, name) = of.split_at(of.rfind('/').map_or(0, |at| at + 1));
    let text = part(archive, &format!("{folder}_rels/{name}.rels"))?;
    let (mut links, xml) = (HashMap::new(), &mut xml::reader(&text));
    while let Some(tag) = next_tag(xml)? {
        let [id, kind, target] =
            ["Id", "Type", "Target"].map(|it| attribute(&tag, it).unwrap_or_default());
        let path =
            target.strip_prefix('/').map_or_else(|| format!("{folder}{target}"), str::to_owned);
        links.insert(id, [kind.rsplit('/').next().unwrap_or_default().to_owned(), path]);
    }
    Ok(links)
}

impl<'b> Xlsx<'b> {
    pub(super) fn open(mut archive: Archive<'b>) -> Result<Self, Refusal> {
        let main =
            links(&mut archive, "")?.into_values().find(|[kind, _]| kind == "officeDocument");
        let [_, main] = main
            .filter(|[_, it]| it.contains("workbook"))
            .ok_or_else(|| damaged("it has no worksheets"))?;
        let links = links(&mut archive, &main)?;
        let mut optional = |kind: &str| {
            let path = links.values().find(|it| it[0] == kind);
            let path = path.map_or(format!("xl/{kind}.xml"), |it| it[1].clone());
            archive.index_for_name(&path).map_or(Ok(String::new()), |_| part(&mut archive, &path))
        };
        let (mut styles, shared) =
            (Styles::read(&optional("styles")?)?, optional("sharedStrings")?);
        let (mut strings, xml) = (Vec::new(), &mut xml::reader(&shared));
        while let Some(tag) = next_tag(xml)? {
            if local(&tag) == "si" {
                strings.push(runs(xml)?);
            }
        }
        let book = part(&mut archive, &main)?;
        let (mut sheets, xml) = (Vec::new(), &mut xml::reader(&book));
        while let Some(tag) = next_tag(xml)? {
            if is_on(&tag, "date1904") == Some(true) {
                styles.dates = DateSystem::Date1904;
            }
            // A tab may hold only a chart.
            let link = attribute(&tag, "id").and_then(|id| links.get(&id));
            if let Some([_, path]) = link.filter(|[kind, _]| kind == "worksheet") {
                let name = attribute(&tag, "name").unwrap_or_default();
                let is_hidden = attribute(&tag, "state").is_some_and(|it| it != "visible");
                sheets.push((Tab { name, is_hidden }, path.clone()));
            }
        }
        Ok(Self { archive, sheets, strings, styles })
    }

    /// Reads the cell that has just opened.
    fn cell(
        &self,
        xml: &mut Xml<'_>,
        tag: &BytesStart<'_>,
        at: Place,
        grid: &mut Grid,
    ) -> Result<(), Refusal> {
        let (kind, style) =
            (attribute(tag, "t").unwrap_or_default(), number(tag, "s").unwrap_or(0));
        let (mut formula, mut value, mut shown) = (None, String::new(), Shown::default());
        while let Some(child) = next_child(xml)? {
            match local(&child) {
                "f" => formula = Some(content(xml)?),
                "v" => value = content(xml)?,
                "is" => shown = runs(xml)?,
                _ => skip(xml, &child)?,
            }
        }
        if let Some(formula) = formula.filter(|_| value.is_empty() && kind != "str") {
            let message = format!(
                "the formula {} has no stored value, so it is read as blank; open the workbook in a \
                 spreadsheet and save it",
                excerpt(&format!("={formula}"))
            );
            return grid.remark(Outcome::Unplaced, at, message);
        }
        match (kind.as_str(), value.parse::<f64>()) {
            _ if value.is_empty() => {}
            ("s", _) => {
                let string = value.parse().ok().and_then(|it: usize| self.strings.get(it));
                shown = string.ok_or_else(|| damaged(format!("{at} has lost its text")))?.clone();
            }
            ("b", _) => shown.text = if value == "0" { "FALSE" } else { "TRUE" }.into(),
            ("" | "n", Ok(number)) => shown.text = self.styles.show(number, style),
            _ => shown.text = unescaped(&value),
        }
        // A text with struck runs of its own has the font of its first.
        if self.styles.setting(style) == Setting::Struck && shown.passed_over.is_empty() {
            shown = Shown::new(&shown.text, Setting::Struck);
        }
        grid.put_shown(at, &shown)
    }
}

impl Workbook for Xlsx<'_> {
    fn tabs(&self) -> Vec<Tab> {
        self.sheets.iter().map(|(tab, _)| tab.clone()).collect()
    }

    fn grid(&mut self, sheet: usize) -> Result<Grid, Refusal> {
        let text = part(&mut self.archive, &self.sheets[sheet].1)?;
        let (mut grid, mut merged, xml) = (Grid::default(), Vec::new(), &mut xml::reader(&text));
        // A row or a cell that does not say where it is follows the last.
        let (mut rows, mut next) = (0_usize, Place::default());
        while let Some(tag) = next_tag(xml)? {
            let is_hidden = || is_on(&tag, "hidden") == Some(true);
            match local(&tag) {
                "col" if is_hidden() => {
                    let [first, last] = ["min", "max"].map(|it| number(&tag, it).unwrap_or(0));
                    grid.hide_columns(first.saturating_sub(1)..last);
                }
                "row" => {
                    rows = number(&tag, "r").unwrap_or(rows.saturating_add(1)).max(1);
                    next = Place { row: rows - 1, column: 0 };
                    if is_hidden() {
                        grid.hide_rows(next.row..rows);
                    }
                }
                "c" => {
                    let at = attribute(&tag, "r").and_then(|it| Place::of(&it)).unwrap_or(next);
                    next = Place { column: at.column + 1, ..at };
                    self.cell(xml, &tag, at, &mut grid)?;
                }
                "mergeCell" => {
                    let area = attribute(&tag, "ref").unwrap_or_default();
                    let corners = area.split_once(':');
                    merged.extend(corners.and_then(|(a, b)| Place::of(a).zip(Place::of(b))));
                }
                _ => {}
            }
        }
        grid.merge(&merged)?;
        Ok(grid)
    }
}

/// Reads the text that has just opened, which may be in several runs.
fn runs(xml: &mut Xml<'_>) -> Result<Shown, Refusal> {
    let mut shown = Shown::default();
    while let Some(tag) = next_child(xml)? {
        match local(&tag) {
            "t" => shown.push(&unescaped(&content(xml)?), Setting::Plain),
            "r" => {
                let mut setting = Setting::Plain;
                while let Some(tag) = next_child(xml)? {
                    match local(&tag) {
                        "rPr" => setting = font(xml)?,
                        "t" => shown.push(&unescaped(&content(xml)?), setting),
                        _ => skip(xml, &tag)?,
                    }
                }
            }
            _ => skip(xml, &tag)?,
        }
    }
    Ok(shown)
}

/// Text in which `_x000D_` and its like stand for characters.
fn unescaped(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some((before, after)) = text.split_once("_x") {
        let code =
            after.get(..5).and_then(|it| u32::from_str_radix(it.strip_suffix('_')?, 16).ok());
        plain.push_str(before);
        match code.and_then(char::from_u32) {
            Some(letter) => (plain.push(letter), text = &after[5..]),
            None => (plain.push_str("_x"), text = after),
        };
    }
    plain + text
}
