//! The cells of a sheet, whatever file they came from.
//!
//! A few bytes of a workbook can stand for a billion cells, so every reader puts cells through
//! [`Grid::put`], which holds the limits. Blank cells cost nothing until the grid is finished.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;

use playsheet_source::{MAX_FILE_BYTES, Refusal, printable};
use unicode_normalization::UnicodeNormalization;

use crate::Outcome;
use crate::draft::{Draft, excerpt};
use crate::read::Shown;

const MAX_ROWS: usize = 20_000;
pub(crate) const MAX_COLUMNS: usize = 256;
const MAX_CELLS: usize = 100_000;
const MAX_CELL_BYTES: usize = 5_000;
/// Text is cleaned, named and checked, which costs far more than reading it.
const MAX_TEXT_BYTES: usize = MAX_FILE_BYTES / 4;

/// Where a cell is in the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// From 0.
    pub row: usize,
    /// From 0.
    pub column: usize,
}

impl Place {
    /// The cell with a name such as `B12`.
    pub(crate) fn of(name: &str) -> Option<Self> {
        let (letters, row) =
            name.split_at(name.find(|it: char| !it.is_ascii_uppercase()).filter(|&it| it < 5)?);
        let column = letters.bytes().fold(0_usize, |sum, it| sum * 26 + usize::from(it - b'A') + 1);
        Some(Self {
            row: row.parse::<usize>().ok()?.checked_sub(1)?,
            column: column.checked_sub(1)?,
        })
    }

    /// The column as a spreadsheet heads it.
    pub(crate) fn letters(self) -> String {
        let shorter = |rest: &usize| (rest / 26).checked_sub(1);
        let rests: Vec<_> = std::iter::successors(Some(self.column), shorter).collect();
        rests.iter().rev().map(|rest| char::from(b'A' + (rest % 26) as u8)).collect()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row.saturating_add(1), self.letters())
    }
}

/// Whether a cell's text is its own, or that of a merged cell which covers it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    #[default]
    Own,
    Left,
    Above,
}

#[derive(Clone, Default)]
pub(crate) struct Cell {
    /// With single spaces, and no space at either end of a line.
    pub(crate) text: String,
    pub(crate) origin: Origin,
    pub(crate) place: Place,
}

impl Cell {
    pub(crate) fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    /// Whether it adds anything to its row.
    pub(crate) fn is_filled(&self) -> bool {
        !self.is_blank() && self.origin != Origin::Left
    }

    pub(crate) fn with(&self, text: impl Into<String>) -> Self {
        Self { text: text.into(), origin: self.origin, place: self.place }
    }

    pub(crate) fn one_line(&self) -> String {
        self.text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Whether it is one of some words in lower case, as a heading might write it.
    pub(crate) fn is_among(&self, words: &[&str]) -> bool {
        let text = self.text.trim_end_matches([':', '.']);
        words.iter().any(|word| text.eq_ignore_ascii_case(word))
    }

    /// Whether it holds one of some words in lower case.
    pub(crate) fn mentions(&self, words: &[&str]) -> bool {
        let mut own = self.text.split(|it: char| !it.is_alphanumeric());
        own.any(|own| words.iter().any(|word| own.eq_ignore_ascii_case(word)))
    }
}

/// A row with something in it. All the rows of a sheet are equally wide.
#[derive(Clone)]
pub(crate) struct Row {
    pub(crate) cells: Vec<Cell>,
}

impl Row {
    pub(crate) fn number(&self) -> usize {
        self.cells[0].place.row
    }

    pub(crate) fn filled_cells(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| cell.is_filled())
    }

    pub(crate) fn repeats(&self, other: &Self) -> bool {
        self.cells.iter().zip(&other.cells).all(|(a, b)| a.text == b.text)
    }

    pub(crate) fn filled(&self) -> usize {
        self.filled_cells().count()
    }
}

/// A sheet that is being read.
#[derive(Default)]
pub(crate) struct Grid {
    cells: BTreeMap<Place, Cell>,
    /// These count a cell each time that it is written, since merged cells may overlap.
    written: usize,
    bytes: usize,
    hidden_rows: BTreeSet<usize>,
    hidden_columns: BTreeSet<usize>,
    remarks: Vec<(Outcome, Place, String)>,
}

impl Grid {
    pub(crate) fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Whether some row has several cells.
    pub(crate) fn has_table(&self) -> bool {
        let own =
            || self.cells.values().filter(|it| it.origin == Origin::Own).map(|it| it.place.row);
        own().zip(own().skip(1)).any(|(a, b)| a == b)
    }

    pub(crate) fn put(&mut self, place: Place, text: &str) -> Result<(), Refusal> {
        if text.is_empty() {
            return Ok(());
        }
        if text.len() > MAX_CELL_BYTES {
            let message =
                format!("the text at {place} is over the limit of {MAX_CELL_BYTES} bytes");
            return Err(Refusal::new(message, "shorten it, or see whether a quote is left open"));
        }
        self.spend(text)?;
        let text = clean(text);
        if text.is_empty() {
            return Ok(());
        }
        if place.row >= MAX_ROWS || place.column >= MAX_COLUMNS {
            let limit = format!("{MAX_ROWS} rows and {MAX_COLUMNS} columns");
            let help = "delete that cell if it is a stray, or copy the table to a sheet of its own";
            return Err(Refusal::new(format!("{place} is past the limit of {limit}"), help));
        }
        self.cells.insert(place, Cell { text, origin: Origin::Own, place });
        Ok(())
    }

    pub(crate) fn put_shown(&mut self, place: Place, shown: &Shown) -> Result<(), Refusal> {
        if !shown.passed_over.trim().is_empty() {
            let words = excerpt(&clean(&shown.passed_over));
            self.remark(
                Outcome::Read,
                place,
                format!("{words} is struck out or marks a footnote, and is left out"),
            )?;
            self.spend(&shown.passed_over)?;
        }
        self.put(place, &shown.text)
    }

    /// Keeps a finding, in case this is the sheet that is read.
    pub(crate) fn remark(
        &mut self,
        outcome: Outcome,
        place: Place,
        message: String,
    ) -> Result<(), Refusal> {
        self.remarks.push((outcome, place, printable(&message)));
        within_cells(self.remarks.len())
    }

    pub(crate) fn hide_rows(&mut self, rows: Range<usize>) {
        self.hidden_rows.extend(rows.start..rows.end.min(MAX_ROWS));
    }

    pub(crate) fn hide_columns(&mut self, columns: Range<usize>) {
        if !self.hidden_columns.contains(&columns.start) {
            self.hidden_columns.extend(columns.start..columns.end.min(MAX_COLUMNS));
        }
    }

    /// Takes out what the sheet does not show.
    fn set_hidden_aside(&mut self, draft: &mut Draft) {
        let is_hidden = |at: &Place| {
            self.hidden_rows.contains(&at.row) || self.hidden_columns.contains(&at.column)
        };
        let hidden = self.cells.extract_if(.., |at, _| is_hidden(at));
        let hidden: Vec<_> =
            hidden.map(|(_, cell)| cell).filter(|it| it.origin == Origin::Own).collect();
        for cells in hidden.chunk_by(|a, b| a.place.row == b.place.row) {
            if self.hidden_rows.contains(&cells[0].place.row) {
                let texts: Vec<_> = cells.iter().map(|it| it.text.as_str()).collect();
                draft.set_apart(&cells[0].with(texts.join(" | ")), "is in a hidden row");
            } else {
                cells.iter().for_each(|cell| draft.set_apart(cell, "is in a hidden column"));
            }
        }
    }

    fn spend(&mut self, text: &str) -> Result<(), Refusal> {
        self.written += 1;
        self.bytes += text.len();
        if self.bytes > MAX_TEXT_BYTES {
            return Err(too_much(&format!("{} MiB of text", MAX_TEXT_BYTES >> 20)));
        }
        within_cells(self.written)
    }

    /// Copies the text of each merged cell, given by its corners, to the cells that it covers.
    pub(crate) fn merge(&mut self, merged: &[(Place, Place)]) -> Result<(), Refusal> {
        let bottom = self.cells.keys().map(|place| place.row).max().unwrap_or(0);
        let right = self.cells.keys().map(|place| place.column).max().unwrap_or(0);
        for &(first, last) in merged {
            let Some(text) = self.cells.get(&first).map(|cell| cell.text.clone()) else { continue };
            for row in first.row..=last.row.clamp(first.row, bottom) {
                for column in first.column..=last.column.clamp(first.column, right) {
                    self.spend(&text)?;
                    let place = Place { row, column };
                    let origin = if column == first.column { Origin::Above } else { Origin::Left };
                    self.cells.entry(place).or_insert(Cell { text: text.clone(), origin, place });
                }
            }
        }
        Ok(())
    }

    /// Gives each ditto mark the text of the nearest cell above it.
    fn copy_dittos(&mut self, draft: &mut Draft) -> Result<(), Refusal> {
        let mut cells = std::mem::take(&mut self.cells);
        let mut above: BTreeMap<usize, &str> = BTreeMap::new();
        for Cell { text, place, .. } in cells.values_mut() {
            if is_ditto(text) {
                let Some(&meant) = above.get(&place.column) else {
                    let message = format!("`{text}` has nothing above it, and is kept as words");
                    draft.find(Outcome::Read, *place, message);
                    continue;
                };
                self.spend(meant)?;
                let message = format!("`{text}` is read as {}, from above", excerpt(meant));
                draft.find(Outcome::Read, *place, message);
                *text = meant.to_owned();
            }
            above.insert(place.column, text);
        }
        self.cells = cells;
        Ok(())
    }

    /// The rows and columns that hold something of their own.
    pub(crate) fn finish(mut self, draft: &mut Draft) -> Result<Vec<Row>, Refusal> {
        self.remarks.drain(..).for_each(|(outcome, place, it)| draft.find(outcome, place, it));
        self.set_hidden_aside(draft);
        self.copy_dittos(draft)?;
        let own = || self.cells.values().filter(|cell| cell.origin == Origin::Own);
        let rows: BTreeSet<_> = own().map(|cell| cell.place.row).collect();
        let columns: BTreeSet<_> = own().map(|cell| cell.place.column).collect();
        within_cells(rows.len() * columns.len())?;
        let mut take =
            |place| self.cells.remove(&place).unwrap_or(Cell { place, ..Cell::default() });
        let row = |row| Row {
            cells: columns.iter().map(|&column| take(Place { row, column })).collect(),
        };
        Ok(rows.into_iter().map(row).collect())
    }
}

/// Whether a cell says only that it is the same as the one above.
fn is_ditto(text: &str) -> bool {
    const WORDS: [&str; 7] = ["ditto", "do.", "-do-", "idem", "as above", "same as above", ",,"];
    let marks = text.trim_matches(['-', '–', '—', ' ']);
    let is_word = |word: &str| WORDS.iter().any(|it| it.eq_ignore_ascii_case(word));
    (!marks.is_empty() && marks.chars().all(|it| "\"”“„″〃'’ ".contains(it)))
        || is_word(text)
        || text.strip_suffix('.').is_some_and(is_word)
}

pub(crate) fn within_cells(count: usize) -> Result<(), Refusal> {
    if count > MAX_CELLS { Err(too_much(&format!("{MAX_CELLS} cells"))) } else { Ok(()) }
}

fn too_much(limit: &str) -> Refusal {
    let message = format!("the sheet is over the limit of {limit}");
    Refusal::new(message, "copy the table that you want to a sheet of its own")
}

/// A cell's text without what only styles it or protects it from a spreadsheet.
pub(crate) fn clean(text: &str) -> String {
    let text: String = text.nfc().filter(|it| !"\u{ad}\u{200b}\u{feff}".contains(*it)).collect();
    let text = without_styles(&text).replace("&nbsp;", " ").replace("&amp;", "&");
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{b}', '\u{2028}'], "\n");
    let lines =
        text.trim().lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    let text = lines.collect::<Vec<_>>().join("\n");
    let figure = |rest: &&str| {
        rest.starts_with(|it: char| it.is_ascii_digit() || "+-".contains(it))
            && !rest.contains(|it: char| it.is_alphabetic() || "'\"".contains(it))
    };
    let guarded = text.strip_prefix('\'').or_else(|| text.strip_prefix("=\"")?.strip_suffix('"'));
    printable(guarded.filter(figure).unwrap_or(&text))
}

/// Takes out the HTML tags that set a style. Any other is text.
fn without_styles(text: &str) -> String {
    const STYLES: [&str; 7] = ["b", "br", "em", "i", "small", "strong", "u"];
    let mut parts = text.split('<');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let tag = part.split_once('>').map(|(tag, rest)| (tag.trim_matches(['/', ' ']), rest));
        match tag.filter(|(tag, _)| STYLES.iter().any(|style| tag.eq_ignore_ascii_case(style))) {
            Some((tag, rest)) if tag.eq_ignore_ascii_case("br") => plain.extend(["\n", rest]),
            Some((_, rest)) => plain.push_str(rest),
            None => plain.extend(["<", part]),
        }
    }
    plain
}
