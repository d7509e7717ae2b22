//! Internal to Playsheet: a table from a spreadsheet, as rules.
//!
//! Any bytes give rules or a refusal, in time and memory that the limits in `grid` bound. No cell is
//! dropped: it is in the rules, or in a comment with a finding. No row is made up.
//!
//! `read` fills a grid from any kind of file, and `dates` undoes what a spreadsheet did to it.
//! `cards` takes it if it is a table of suits and ranks. Otherwise `layout` finds its tables, and
//! `table`, `modifiers` or `roster` writes each into a `draft`. The checker then reads the draft,
//! so a gap is whatever `check` will call one.

mod cards;
mod column;
mod dates;
mod draft;
mod faces;
mod grid;
mod keys;
mod layout;
mod modifiers;
mod names;
mod rates;
mod read;
mod roster;
mod table;
mod value;

use playsheet_source::{Encoding, Refusal};

use crate::draft::Draft;
pub use crate::grid::Place;
use crate::grid::Row;
use crate::layout::Layout;
use crate::names::Names;

/// What a table becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A deck, and what its cards do.
    Cards,
    /// A look-up.
    Table,
    /// A chart of modifiers.
    Modifiers,
    /// A roster.
    Pieces,
}

/// What the writer has said about a file. The rest is worked out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request<'a> {
    /// The file's name without its ending, which names a table that has no better name.
    pub stem: Option<&'a str>,
    /// What to make.
    pub shape: Option<Shape>,
    /// What to call it.
    pub name: Option<&'a str>,
    /// The name or number of a worksheet.
    pub sheet: Option<&'a str>,
    /// The encoding, if the file is text and does not say.
    pub encoding: Encoding,
    /// The phase in which a card table holds.
    pub phase: Option<&'a str>,
    /// A deck that is declared elsewhere, and which a card table is for.
    pub deck: Option<&'a str>,
    /// Whether the rules are a file of their own, and so open with `format` and `game`.
    pub whole_file: bool,
}

/// The rules for a file, and what the writer should know about them.
#[derive(Debug)]
pub struct Imported {
    /// The text.
    pub rules: String,
    /// What was made.
    pub tables: Vec<Made>,
    /// In the order of the source.
    pub findings: Vec<Finding>,
}

/// One table of the rules.
#[derive(Debug)]
pub struct Made {
    /// What it is.
    pub shape: Shape,
    /// Its name in the rules.
    pub name: String,
    /// Its form in a few words, such as "a look-up table of 5 rows".
    pub summary: String,
}

/// Something that was not simply copied.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    /// The cell of the source.
    pub place: Place,
    /// What became of it.
    pub outcome: Outcome,
    /// The same in words.
    pub message: String,
}

/// What became of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// It could be read in several ways, and was read in one.
    Read,
    /// It is kept as a comment, or is in another worksheet.
    Unplaced,
    /// The rules have an error here, which `check` will report.
    Gap,
}

/// Turns the bytes of a workbook, or of text with a table in it, into rules.
pub fn import(bytes: &[u8], request: &Request<'_>) -> Result<Imported, Refusal> {
    let mut draft = Draft::default();
    let read::Sheet { mut rows, name: sheet } = read::sheet(bytes, request, &mut draft)?;
    dates::restore(&mut rows, &mut draft);
    if !rows.iter().any(|row| row.filled() > 1) {
        let help = "it needs at least two columns, with tabs, commas, semicolons, bars or runs \
                    of spaces between them";
        return Err(Refusal::new("there is no table here", help));
    }
    let title = layout::title(&rows).map(|cell| cell.text.as_str());
    let name = request.deck.or(request.name).or(sheet.as_deref()).or(request.stem).or(title);
    let for_cards = request.phase.or(request.deck).is_some();
    let shape = request.shape.or(for_cards.then_some(Shape::Cards));

    let is_card_table = shape.is_none_or(|shape| shape == Shape::Cards)
        && cards::write(&rows, name, shape.is_some(), request, &mut draft)?;
    if !is_card_table && for_cards {
        let message = "`--phase` and `--deck` are for a card table with a column of ranks";
        return Err(Refusal::new(
            message,
            "leave them out, or add a column such as `1-2`, `3`, `J`",
        ));
    }
    if !is_card_table {
        write_tables(&rows, shape, name, request, &mut draft)?;
    }
    let game = request.whole_file.then(|| title.or(name).unwrap_or("New game"));
    Ok(draft.finish(game))
}

/// Writes each table of a sheet that is not a card table.
fn write_tables(
    rows: &[Row],
    shape: Option<Shape>,
    name: Option<&str>,
    request: &Request<'_>,
    draft: &mut Draft,
) -> Result<(), Refusal> {
    let layouts = Layout::all(rows);
    if let [Layout { body, has_header: false, .. }] = &layouts[..]
        && let [row] = &body[..]
        && !row.cells.iter().any(|cell| cell.text.contains(char::is_numeric))
    {
        return Err(Refusal::new("there is a header, but no row under it", "copy the whole table"));
    }
    let several = layouts.len() > 1;
    let mut names = Names::default();
    for mut layout in layouts {
        layout.report(draft);
        let own = layout.title.as_ref().filter(|_| several && request.name.is_none());
        let name = names.value(own.map(|cell| cell.text.as_str()).or(name), "chart");
        match shape.unwrap_or_else(|| infer(&layout)) {
            Shape::Table => table::write(layout, &name, draft)?,
            Shape::Modifiers => modifiers::write(&layout, &name, draft)?,
            shape => roster::write(&layout, shape, &name, draft),
        }
    }
    Ok(())
}

fn infer(layout: &Layout<'_>) -> Shape {
    let chart = modifiers::fits(layout).then_some(Shape::Modifiers);
    roster::shape(layout).or(chart).unwrap_or(Shape::Table)
}
