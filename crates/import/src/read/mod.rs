//! From bytes to rows. What a file is, is told by its content and never by its name.

mod excel;
mod ods;
mod spaces;
mod text;

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use playsheet_source::{MAX_FILE_BYTES, Refusal, Undecodable, decode_as, list};
use zip::ZipArchive;

use crate::draft::Draft;
use crate::grid::{Grid, Place, Row};
use crate::{Outcome, Request};

const MAX_UNPACKED_BYTES: u64 = 32 << 20;
const MAX_PARTS: usize = 2_000;
const MAX_SHEETS: usize = 256;

pub(crate) struct Sheet {
    pub(crate) rows: Vec<Row>,
    /// Its name, if that tells it from others in its workbook.
    pub(crate) name: Option<String>,
}

trait Workbook {
    fn sheets(&self) -> Vec<String>;
    fn grid(&mut self, sheet: usize) -> Result<Grid, Refusal>;
}

pub(crate) fn sheet(
    bytes: &[u8],
    request: &Request<'_>,
    draft: &mut Draft,
) -> Result<Sheet, Refusal> {
    let wanted = request.sheet;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(undecodable(Undecodable::TooLarge));
    }
    if bytes.starts_with(b"PK\x03\x04") {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        weigh(&mut archive)?;
        return match archive.by_name("content.xml") {
            Ok(content) => pick(ods::Ods::open(content)?, wanted, draft),
            Err(_) => pick(excel::open(bytes)?, wanted, draft),
        };
    }
    if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        let message = "this is an old Office file, such as xls, or has a password";
        return Err(Refusal::new(message, "save it as xlsx, ods or CSV, without a password"));
    }
    let text = decode_as(bytes, request.encoding).map_err(undecodable)?;
    if wanted.is_some() {
        return Err(Refusal::new("this is text, and has no worksheets", "leave out `--sheet`"));
    }
    Ok(Sheet { rows: text::grid(&text)?.finish(draft)?, name: None })
}

/// Unpacks every part and counts its bytes, since the sizes that an archive declares may be false.
fn weigh(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<(), Refusal> {
    if archive.len() > MAX_PARTS {
        return Err(too_large(format!("has more than the limit of {MAX_PARTS} parts")));
    }
    let past_limit = format!("more than the limit of {} MiB", MAX_UNPACKED_BYTES >> 20);
    let mut room = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?;
        let size = match part.size() {
            declared if declared > room => declared,
            _ => io::copy(&mut part.by_ref().take(room + 1), &mut io::sink()).map_err(|error| {
                too_large(format!("is damaged, or may unpack to {past_limit}: {error}"))
            })?,
        };
        room =
            room.checked_sub(size).ok_or_else(|| too_large(format!("unpacks to {past_limit}")))?;
        if part.name_raw().to_ascii_lowercase().ends_with(b"styles.xml") {
            drop(part);
            excel::weigh_styles(archive.by_index(index).map_err(damaged)?)?;
        }
    }
    Ok(())
}

/// The worksheet that was asked for, or else the first with anything in it.
fn pick(
    mut book: impl Workbook,
    wanted: Option<&str>,
    draft: &mut Draft,
) -> Result<Sheet, Refusal> {
    let names = book.sheets();
    if names.len() > MAX_SHEETS {
        return Err(too_large(format!("has more than the limit of {MAX_SHEETS} worksheets")));
    }
    let quoted = |name: &String| format!("`{name}`");
    let candidates = match wanted {
        // Each try may cost a pass over the whole workbook.
        None => 0..names.len().min(3),
        Some(wanted) => {
            let named = names.iter().position(|name| name.to_lowercase() == wanted.to_lowercase());
            let numbered = || wanted.parse::<usize>().ok()?.checked_sub(1);
            let at = named.or_else(numbered).filter(|&at| at < names.len()).ok_or_else(|| {
                let help =
                    format!("give `--sheet` one of {}", list(names.iter().map(quoted), "or"));
                Refusal::new(format!("there is no worksheet `{wanted}`"), help)
            })?;
            at..at + 1
        }
    };
    for at in candidates {
        let grid = book.grid(at)?;
        if grid.is_empty() {
            continue;
        }
        if wanted.is_none() && at + 1 < names.len() {
            let (read, others) = (&names[at], list(names[at + 1..].iter().map(quoted), "or"));
            let message = format!("only the worksheet `{read}` was read; `--sheet` picks {others}");
            draft.find(Outcome::Read, Place::default(), message);
        }
        // A name such as `Sheet1` was not chosen by anyone.
        let chosen = names.len() > 1 && !names[at].ends_with(|it: char| it.is_ascii_digit());
        return Ok(Sheet { rows: grid.finish(draft)?, name: chosen.then(|| names[at].clone()) });
    }
    let help =
        format!("give `--sheet` the one with the table: {}", list(names.iter().map(quoted), "or"));
    Err(Refusal::new("the worksheet is empty", help))
}

fn too_large(how: String) -> Refusal {
    let help = "copy the table to a new workbook, or save its worksheet as CSV";
    Refusal::new(format!("the workbook {how}"), help)
}

fn damaged(error: impl Display) -> Refusal {
    let help = "save it again as xlsx, ods or CSV, without a password; from a document, copy the \
                table and paste it into `playsheet import -`";
    Refusal::new(format!("this is not a workbook that can be read: {error}"), help)
}

fn undecodable(why: Undecodable) -> Refusal {
    let help = match why {
        Undecodable::TooLarge => "copy the table that you want to a file of its own".into(),
        Undecodable::Binary => {
            "copy the table, and paste it into `playsheet import -`; for UTF-16, \
                                add `--encoding utf-16`"
                .into()
        }
        Undecodable::Malformed { .. } | Undecodable::AlreadyUtf8 => {
            why.help("playsheet import FILE")
        }
    };
    Refusal::new(why.to_string(), help)
}

/// A stored number as it was typed, without the error of its last binary digit.
fn as_typed(number: f64) -> String {
    let text = format!("{number:.9}");
    let text = text.trim_end_matches('0').trim_end_matches('.');
    // A fourth decimal shows that the point does not mark thousands.
    let padding = if text.rfind('.').is_some_and(|at| at + 4 == text.len()) { "0" } else { "" };
    format!("{text}{padding}")
}
