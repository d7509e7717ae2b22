//! Internal to Playsheet: a table from a spreadsheet, as rules.
//!
//! Any bytes give rules or a refusal, in time and memory that the limits in `grid` bound. No cell is
//! dropped: it is in the rules, or in a comment with a finding. No row is made up.
//!
//! `read` fills a grid with what any kind of file shows, and `dates` undoes what a spreadsheet did to
//! it. `cards` takes it if it is a table of suits and ranks. Otherwise `layout` finds its tables,
//! `roles` says what each is, and `table`, `modifiers` or `roster` writes it into a `draft`. The checker
//! then reads the draft, so a gap is whatever `check` will call one.

mod cards;
mod column;
mod dates;
mod draft;
mod faces;
mod grid;
mod headings;
mod keys;
mod layout;
mod modifiers;
mod names;
mod rates;
mod read;
mod roles;
mod roster;
mod table;
mod value;

use playsheet_source::{Encoding, Refusal};

use crate::draft::Draft;
pub use crate::grid::Place;
use crate::layout::Layout;
use crate::names::{Names, proper};
use crate::read::Section;
use crate::roles::Roles;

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

/// Which row is the header.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Header {
    /// It is worked out.
    #[default]
    Sought,
    /// There is none.
    None,
    /// This one, from 0.
    Row(usize),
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
    /// What parts the cells of a text. A space stands for runs of them.
    pub delimiter: Option<char>,
    /// Which row is the header.
    pub header: Header,
    /// The heading or the letter of the column of names, or `none`.
    pub name_column: Option<&'a str>,
    /// The same for the copies.
    pub copies_column: Option<&'a str>,
    /// The same for each column of effects.
    pub text_columns: &'a [String],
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
    let read::Sheet { mut sections, name: sheet } = read::sheet(bytes, request, &mut draft)?;
    keep_tables(&mut sections, request)?;
    let title = sections[0].title.as_ref().or(layout::title(&sections[0].rows));
    let title = title.map(|cell| cell.one_line());
    let name =
        request.deck.or(request.name).or(sheet.as_deref()).or(request.stem).or(title.as_deref());
    let mut writer = Writer {
        request,
        name,
        several: sections.len() > 1,
        names: Names::default(),
        draft,
        has_met: false,
        unmet: None,
    };
    for section in &mut sections {
        writer.section(section)?;
    }
    writer.unmet.map_or(Ok(()), Err)?;
    if writer.draft.is_empty() {
        return Err(Refusal::new("there is a header, but no row under it", "copy the whole table"));
    }
    let game = request.whole_file.then(|| title.as_deref().or(name).unwrap_or("New game"));
    Ok(writer.draft.finish(game))
}

/// Leaves the sections that hold a table, or else refuses, and gives one the header that was asked for.
fn keep_tables(sections: &mut Vec<Section>, request: &Request<'_>) -> Result<(), Refusal> {
    let may_be_list = matches!(request.shape, Some(Shape::Cards | Shape::Pieces))
        || request.stem.is_some_and(headings::speaks_of_cards);
    sections.retain(|Section { rows, is_one_table, .. }| {
        let is_named = || rows[0].cells.iter().any(headings::is_name_heading);
        rows.iter().any(|row| row.filled() > 1)
            || (!rows.is_empty() && (may_be_list || *is_one_table || is_named()))
    });
    if sections.is_empty() {
        let help = "it needs at least two columns; `--delimiter` says what parts them, and `--as cards` reads a list of names";
        return Err(Refusal::new("there is no table here", help));
    }
    match request.header {
        Header::Sought => {}
        Header::None => sections.iter_mut().for_each(|it| it.header = Header::None),
        Header::Row(row) => {
            let section =
                sections.iter_mut().find(|it| it.rows.iter().any(|it| it.number() == row));
            let help = "give `--header` the number of the row with the headings, from 1";
            section
                .ok_or_else(|| Refusal::new(format!("row {} has no cells", row + 1), help))?
                .header = request.header;
        }
    }
    Ok(())
}

struct Writer<'w> {
    request: &'w Request<'w>,
    /// For a table that has none of its own.
    name: Option<&'w str>,
    /// Whether there are several tables, which are then named by their titles.
    several: bool,
    names: Names,
    draft: Draft,
    /// Whether some table has the columns that the flags name; and until one has, why not.
    has_met: bool,
    unmet: Option<Refusal>,
}

impl Writer<'_> {
    fn name_for(&mut self, title: Option<&grid::Cell>) -> String {
        let own = title.filter(|_| self.several && self.request.name.is_none());
        self.names.value(own.map(|cell| cell.text.as_str()).or(self.name), "chart")
    }

    fn section(&mut self, section: &mut Section) -> Result<(), Refusal> {
        dates::restore(&mut section.rows, &mut self.draft);
        let column = |at| section.rows.iter().map(|row| &row.cells[at]).collect::<Vec<_>>();
        let marks: Vec<_> = (0..section.rows[0].cells.len())
            .filter_map(|at| faces::decimal_commas(&column(at)))
            .collect();
        self.draft.has_decimal_commas = marks.contains(&true) && !marks.contains(&false);
        if self.card_table(section)? {
            return Ok(());
        }
        let layouts = Layout::all(section, &mut self.draft)?;
        self.several |= layouts.len() > 1;
        layouts.into_iter().try_for_each(|layout| self.table(layout))
    }

    /// Writes a table of suits and ranks, if the section is one.
    fn card_table(&mut self, section: &Section) -> Result<bool, Refusal> {
        let request = self.request;
        let is_for_ranks = request.phase.or(request.deck).is_some();
        let names_columns = request.name_column.or(request.copies_column).is_some()
            || !request.text_columns.is_empty();
        let may_be = request.shape.is_none_or(|shape| shape == Shape::Cards) && !names_columns;
        let said = request.shape.is_some() || is_for_ranks;
        let own = section.title.as_ref().filter(|_| self.several).map(|it| it.text.as_str());
        let name = request.deck.or(request.name).or(own).or(self.name).unwrap_or("Cards");
        let name = self.draft.types.next(proper(name));
        if may_be && cards::write(&section.rows, &name, said, request, &mut self.draft)? {
            return Ok(true);
        }
        if is_for_ranks && !self.several {
            let message = "`--phase` and `--deck` are for a card table with a column of ranks";
            return Err(Refusal::new(
                message,
                "leave them out, or add a column such as `1-2`, `3`, `J`",
            ));
        }
        Ok(false)
    }

    fn table(&mut self, layout: Layout) -> Result<(), Refusal> {
        let (name, draft) = (self.name_for(layout.title.as_ref()), &mut self.draft);
        // Among several tables, flags that name columns are for those that have them.
        let mut request = *self.request;
        if roles::has_named_columns(&layout, &request) {
            self.unmet = None;
            self.has_met = true;
        } else if self.several {
            self.unmet = Roles::of(&layout, &request).err().filter(|_| !self.has_met);
            (request.name_column, request.copies_column, request.text_columns) = (None, None, &[]);
        }
        let roles = Roles::of(&layout, &request)?;
        match request.shape.unwrap_or_else(|| roles.shape(&layout, &request, draft)) {
            Shape::Table => table::write(layout, &name, draft)?,
            Shape::Modifiers => modifiers::write(&layout, &name, draft)?,
            shape @ (Shape::Cards | Shape::Pieces) => {
                roster::write(layout, &roles, shape, &name, draft)
            }
        }
        Ok(())
    }
}
