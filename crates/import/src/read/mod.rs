//! From bytes to rows. What a file is, is told by its content and never by its name.

mod markdown;
mod ods;
mod paste;
mod shown;
mod spaces;
mod styles;
mod text;
mod xlsx;
mod xml;

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use playsheet_source::{MAX_FILE_BYTES, Refusal, Undecodable, decode_as, list};
use zip::ZipArchive;

pub(crate) use self::shown::Shown;
use crate::draft::Draft;
use crate::grid::{Cell, Grid, Place, Row};
use crate::{Header, Outcome, Request};

const MAX_UNPACKED_BYTES: u64 = 32 << 20;
const MAX_PARTS: usize = 2_000;
const MAX_SHEETS: usize = 256;

pub(crate) struct Sheet {
    pub(crate) sections: Vec<Section>,
    /// Its name, if that tells it from others in its workbook.
    pub(crate) name: Option<String>,
}

/// A whole sheet, or one table of a page.
pub(crate) struct Section {
    pub(crate) rows: Vec<Row>,
    /// The heading of the page that it stands under.
    pub(crate) title: Option<Cell>,
    pub(crate) header: Header,
    pub(crate) is_one_table: bool,
}

impl Section {
    fn of(rows: Vec<Row>) -> Self {
        Self { rows, title: None, header: Header::Sought, is_one_table: false }
    }
}

/// A worksheet.
#[derive(Clone)]
struct Tab {
    name: String,
    is_hidden: bool,
}

trait Workbook {
    fn tabs(&self) -> Vec<Tab>;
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
        if let Ok(content) = archive.by_name("content.xml") {
            return pick(ods::Ods::open(content)?, wanted, draft);
        }
        return pick(xlsx::Xlsx::open(archive)?, wanted, draft);
    }
    if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        let message = "this is an old Office file, such as xls, or has a password";
        return Err(Refusal::new(message, "save it as xlsx, ods or CSV, without a password"));
    }
    let text = decode_as(bytes, request.encoding).map_err(undecodable)?;
    if wanted.is_some() {
        return Err(Refusal::new("this is text, and has no worksheets", "leave out `--sheet`"));
    }
    Ok(Sheet { sections: text::sections(&text, request, draft)?, name: None })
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
    }
    Ok(())
}

/// The worksheet that was asked for, or else the first that is visible and has a table.
fn pick(
    mut book: impl Workbook,
    wanted: Option<&str>,
    draft: &mut Draft,
) -> Result<Sheet, Refusal> {
    let tabs = book.tabs();
    let names: Vec<_> = tabs.iter().map(|tab| tab.name.clone()).collect();
    let visible: Vec<_> = (0..tabs.len()).filter(|&at| !tabs[at].is_hidden).collect();
    if names.len() > MAX_SHEETS {
        return Err(too_large(format!("has more than the limit of {MAX_SHEETS} worksheets")));
    }
    let quoted = |name: &String| format!("`{name}`");
    let candidates = match wanted {
        // Each try may cost a pass over the whole workbook.
        None => visible[..visible.len().min(3)].to_vec(),
        Some(wanted) => {
            let named = names.iter().position(|name| name.to_lowercase() == wanted.to_lowercase());
            let numbered = || wanted.parse::<usize>().ok()?.checked_sub(1);
            let at = named.or_else(numbered).filter(|&at| at < names.len()).ok_or_else(|| {
                let help =
                    format!("give `--sheet` one of {}", list(names.iter().map(quoted), "or"));
                Refusal::new(format!("there is no worksheet `{wanted}`"), help)
            })?;
            vec![at]
        }
    };
    let mut found = None;
    for at in candidates {
        let grid = book.grid(at)?;
        // A sheet of a few lines may be only a cover.
        if grid.has_table() {
            found = Some((at, grid));
            break;
        }
        found = found.or((!grid.is_empty()).then_some((at, grid)));
    }
    let Some((at, grid)) = found else {
        let help = format!(
            "give `--sheet` the one with the table: {}",
            list(names.iter().map(quoted), "or")
        );
        return Err(Refusal::new("the worksheet is empty", help));
    };
    if wanted.is_none() && names.len() > 1 {
        let others = list(names.iter().filter(|it| **it != names[at]).map(quoted), "or");
        let message =
            format!("only the worksheet `{}` was read; `--sheet` picks {others}", names[at]);
        draft.find(Outcome::Read, Place::default(), message);
    }
    // A name such as `Sheet1` was not chosen by anyone.
    let chosen = visible.len() > 1 && !names[at].ends_with(|it: char| it.is_ascii_digit());
    let sections = vec![Section::of(grid.finish(draft)?)];
    Ok(Sheet { sections, name: chosen.then(|| names[at].clone()) })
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
