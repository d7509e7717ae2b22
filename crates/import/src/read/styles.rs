//! The styles of an xlsx: how each shows a number, and whether it strikes its cell out.

use std::collections::HashMap;

use playsheet_source::Refusal;
use quick_xml::events::BytesStart;
use ssfmt::date_serial::serial_to_date;
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

use super::shown::{Setting, as_typed};
use super::xml::{self, Xml, attribute, local, next_child, next_tag, number, skip};

/// Excel's own limit on the code of a number format.
const LONGEST_CODE: usize = 255;

#[derive(Default)]
pub(super) struct Styles {
    /// For each style: the number of its format, and its font.
    cells: Vec<(usize, Setting)>,
    codes: HashMap<usize, String>,
    pub(super) dates: DateSystem,
}

/// Whether an attribute that may be left out says yes.
pub(super) fn is_on(tag: &BytesStart<'_>, name: &str) -> Option<bool> {
    attribute(tag, name).map(|it| it == "1" || it == "true")
}

/// Reads the font, or the properties of a run, that has just opened.
pub(super) fn font(xml: &mut Xml<'_>) -> Result<Setting, Refusal> {
    let mut setting = Setting::Plain;
    while let Some(tag) = next_child(xml)? {
        setting = setting.max(match local(&tag) {
            "strike" if is_on(&tag, "val").unwrap_or(true) => Setting::Struck,
            "vertAlign" if attribute(&tag, "val").is_some_and(|it| it == "superscript") => {
                Setting::Raised
            }
            _ => Setting::Plain,
        });
        skip(xml, &tag)?;
    }
    Ok(setting)
}

impl Styles {
    pub(super) fn read(part: &str) -> Result<Self, Refusal> {
        let (mut styles, mut fonts, xml) = (Self::default(), Vec::new(), &mut xml::reader(part));
        while let Some(tag) = next_tag(xml)? {
            match local(&tag) {
                "numFmt" => {
                    styles
                        .codes
                        .extend(number(&tag, "numFmtId").zip(attribute(&tag, "formatCode")));
                }
                "font" => fonts.push(font(xml)?),
                "xf" => {
                    let font = number(&tag, "fontId").and_then(|it| fonts.get(it).copied());
                    styles
                        .cells
                        .push((number(&tag, "numFmtId").unwrap_or(0), font.unwrap_or_default()));
                }
                "cellStyleXfs" | "dxfs" => skip(xml, &tag)?,
                _ => {}
            }
        }
        Ok(styles)
    }

    pub(super) fn setting(&self, style: usize) -> Setting {
        self.cells.get(style).map(|it| it.1).unwrap_or_default()
    }

    /// A number as a style shows it. A date is written out, so that it is put right like any other.
    pub(super) fn show(&self, value: f64, style: usize) -> String {
        /// The days to the year 10000.
        const LAST_DAY: f64 = 2_958_466.0;
        let id = self.cells.get(style).map_or(0, |it| it.0);
        let code = self.codes.get(&id).map(String::as_str);
        let code = code.or_else(|| ssfmt::format_code_from_id(id.try_into().ok()?));
        let is_general = |code: &str| code == "@" || code.eq_ignore_ascii_case("general");
        let code =
            code.filter(|it| it.len() <= LONGEST_CODE && !is_general(it) && value.abs() < 1e15);
        let Some((code, format)) = code.and_then(|it| Some((it, NumberFormat::parse(it).ok()?)))
        else {
            return as_typed(value);
        };
        if format.is_date_format() {
            // The formatter overflows on a second with many decimals.
            if !(0.0..LAST_DAY).contains(&value) || code.matches('0').count() > 9 {
                return as_typed(value);
            }
            let has_day = code.contains(['d', 'D', 'y', 'Y']) && value >= 1.0;
            if let Some((year, month, day)) = serial_to_date(value, self.dates).filter(|_| has_day)
            {
                return format!("{year}-{month:02}-{day:02}");
            }
        }
        format.format(value, &FormatOptions { date_system: self.dates, ..FormatOptions::default() })
    }
}
