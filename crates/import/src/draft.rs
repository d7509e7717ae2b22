//! The rules as they are written, with the source of each line and the findings so far.
//!
//! What is set aside waits here by its row, and comes out as a comment beside the nearest row that
//! is written, so no writer of tables can lose it.

use std::collections::BTreeMap;
use std::ops::Range;

use playsheet_check::{NoFiles, Purpose};
use playsheet_source::{MAX_FILE_BYTES, Sources, list};

use crate::grid::{Cell, Place, Row};
use crate::names::{Names, quoted};
use crate::{Finding, Imported, Made, Outcome, Shape};

/// A cell of the rules, and the cell that it came from.
pub(crate) type Written = (String, Place);

#[derive(Default)]
pub(crate) struct Draft {
    text: String,
    depth: usize,
    /// Where in the source each stretch of the text is from, by its first byte.
    sources: BTreeMap<usize, Place>,
    /// Comments that have yet to be written.
    waiting: BTreeMap<Place, String>,
    /// What is there only so that the rest can be checked.
    scaffold: Range<usize>,
    tables: Vec<Made>,
    findings: Vec<Finding>,
    /// The names of the kinds, decks and rosters.
    pub(crate) types: Names,
    /// Whether the sheet's numbers show that a comma marks its decimals.
    pub(crate) has_decimal_commas: bool,
}

impl Draft {
    pub(crate) fn find(&mut self, outcome: Outcome, place: Place, message: impl Into<String>) {
        self.findings.push(Finding { place, outcome, message: message.into() });
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    pub(crate) fn made(&mut self, shape: Shape, name: &str, summary: String) {
        if matches!(shape, Shape::Cards | Shape::Pieces) {
            self.types.unique(name.to_owned());
        }
        self.tables.push(Made { shape, name: name.to_owned(), summary });
    }

    /// Keeps a cell as a comment, without a finding: for a title, which has no other place.
    pub(crate) fn keep(&mut self, cell: &Cell) {
        let comment = self.waiting.entry(cell.place).or_default();
        comment
            .extend([if comment.is_empty() { "" } else { " " }, &cell.text.replace('\n', " / ")]);
    }

    /// Keeps a cell as a comment, and says why.
    pub(crate) fn set_aside(&mut self, cell: &Cell, why: &str) {
        if cell.is_filled() {
            self.keep(cell);
            let message = format!("{} {why}, and is kept as a comment", excerpt(&cell.text));
            self.find(Outcome::Unplaced, cell.place, message);
        }
    }

    /// Keeps a cell as a comment below the rules, where it describes no row.
    pub(crate) fn keep_apart(&mut self, cell: &Cell) {
        if cell.is_filled() {
            let place = Place { row: cell.place.row + usize::MAX / 2, ..cell.place };
            self.keep(&Cell { place, ..cell.clone() });
        }
    }

    /// The same, and says why.
    pub(crate) fn set_apart(&mut self, cell: &Cell, why: &str) {
        self.keep_apart(cell);
        let message = format!("{} {why}, and is kept as a comment at the end", excerpt(&cell.text));
        self.find(Outcome::Unplaced, cell.place, message);
    }

    /// What has been set aside from a row so far.
    pub(crate) fn set_aside_from(&self, row: usize) -> Vec<String> {
        let cells = Place { row, column: 0 }..=Place { row, column: usize::MAX };
        self.waiting.range(cells).map(|(_, text)| text.clone()).collect()
    }

    pub(crate) fn set_row_aside(&mut self, row: &Row, why: &str) {
        let texts: Vec<_> = row.filled_cells().map(|cell| cell.text.as_str()).collect();
        if let Some(first) = row.filled_cells().next() {
            self.set_aside(&first.with(texts.join(" | ")), why);
        }
    }

    pub(crate) fn line(&mut self, line: &str) {
        self.text.extend([&"  ".repeat(self.depth), line, "\n"]);
    }

    /// Writes the comments that come from above a row.
    pub(crate) fn comments_above(&mut self, row: usize) {
        while let Some(first) = self.waiting.first_key_value().map(|(place, _)| place.row)
            && first < row
        {
            let comment = self.comment_on(first);
            self.line(comment.trim_start());
        }
    }

    fn comment_on(&mut self, row: usize) -> String {
        let cells = Place { row, column: 0 }..=Place { row, column: usize::MAX };
        let texts: Vec<_> = self.waiting.extract_if(cells, |_, _| true).map(|(_, it)| it).collect();
        if texts.is_empty() { String::new() } else { format!("  # {}", texts.join(" | ")) }
    }

    /// Opens a body, for what is at some place in the source.
    pub(crate) fn open(&mut self, head: &str, place: Place) {
        self.sources.insert(self.text.len(), place);
        self.line(&format!("{head} {{"));
        self.depth += 1;
    }

    pub(crate) fn close(&mut self) {
        self.depth -= 1;
        self.line("}");
        if self.depth == 0 {
            self.line("");
        }
    }

    pub(crate) fn row(&mut self, cells: &[Written], assumed: Option<&str>) {
        let row = cells.iter().map(|(_, place)| place.row).max().unwrap_or(0);
        self.comments_above(row);
        self.text.push_str(&"  ".repeat(self.depth));
        for (text, place) in cells {
            self.sources.insert(self.text.len(), *place);
            self.text.extend(["| ", text, " "]);
        }
        // Without a closing bar, a blank last cell would be no cell at all.
        match cells.last() {
            Some((text, _)) if text.is_empty() => self.text.push('|'),
            _ => self.text.truncate(self.text.len() - 1),
        }
        let assumed = assumed.map(|why| format!("  assumed {}", quoted(why))).unwrap_or_default();
        let comment = self.comment_on(row);
        self.text.extend([&assumed, &comment, "\n"]);
    }

    pub(crate) fn kind(&mut self, name: &str, members: &[String], place: Place) {
        const WIDTH: usize = 100;
        self.types.unique(name.to_owned());
        let line = format!("kind {name} {{ {} }}\n", members.join(", "));
        if line.len() <= WIDTH {
            self.sources.insert(self.text.len(), place);
            return self.line(&line);
        }
        self.open(&format!("kind {name}"), place);
        let are_short = members.iter().all(|member| member.len() <= 5);
        members.chunks(if are_short { 12 } else { 1 }).for_each(|it| self.line(&it.join(", ")));
        self.close();
    }

    /// Writes something that the checker needs and the writer already has.
    pub(crate) fn scaffold(&mut self, write: impl FnOnce(&mut Self)) {
        let start = self.text.len();
        write(self);
        self.scaffold = start..self.text.len();
    }

    /// Checks and aligns the rules. With the title of a game, they are a whole file.
    pub(crate) fn finish(mut self, game: Option<&str>) -> Imported {
        self.comments_above(usize::MAX);
        self.find_gaps();
        self.text.replace_range(self.scaffold, "");
        let opening = game.map(|title| format!("format 1\ngame {}\n\n", quoted(title)));
        let rules = format!("{}{}\n", opening.unwrap_or_default(), self.text.trim_end());
        // Each line may be padded to the longest.
        let widest = rules.lines().map(str::len).max().unwrap_or(0);
        let fits = widest.saturating_mul(rules.lines().count()) <= MAX_FILE_BYTES;
        let rules = fits.then(|| playsheet_syntax::format(&rules)).flatten().unwrap_or(rules);
        self.findings.sort();
        self.findings.dedup();
        Imported { rules, tables: self.tables, findings: merged(self.findings) }
    }

    fn find_gaps(&mut self) {
        let mut sources = Sources::default();
        let root = sources.add("import", self.text.clone());
        let checked = playsheet_check::check_with(&mut sources, root, &mut NoFiles, Purpose::Play);
        for error in checked.diagnostics.iter().filter(|it| it.is_error()) {
            let source = self.sources.range(..=error.span().start as usize).next_back();
            let place = source.map(|(_, place)| *place).unwrap_or_default();
            self.find(Outcome::Gap, place, error.message.clone());
        }
    }
}

/// Makes one finding of those in a column or a row that differ only in what they quote. Each gap stays.
fn merged(findings: Vec<Finding>) -> Vec<Finding> {
    const LISTED: usize = 8;
    let (mut firsts, mut all) = (BTreeMap::new(), Vec::<(Finding, Vec<Place>)>::new());
    for finding in findings {
        let words: String = finding.message.split('`').step_by(2).collect();
        let lines = [(true, finding.place.column), (false, finding.place.row)]
            .map(|it| (it, words.clone()));
        let known = lines.iter().find_map(|it| firsts.get(it).copied());
        let at = known.filter(|_| finding.outcome != Outcome::Gap).unwrap_or(all.len());
        firsts.extend(lines.map(|it| (it, at)));
        match all.get_mut(at) {
            Some((_, others)) => others.push(finding.place),
            None => all.push((finding, Vec::new())),
        }
    }
    let name = |at: &Place| format!("{}{}", at.letters(), at.row + 1);
    let whole = |(mut first, others): (Finding, Vec<Place>)| {
        first.message += &match &others[..] {
            [] => String::new(),
            [.., last] if others.len() > LISTED => {
                format!(" (likewise {} more, as far as {})", others.len(), name(last))
            }
            _ => format!(" (likewise {})", list(others.iter().map(name), "and")),
        };
        first
    };
    all.into_iter().map(whole).collect()
}

/// The start of a cell, for a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LETTERS: usize = 40;
    let text = text.replace('\n', " ").replace('`', "'");
    match text.char_indices().nth(LETTERS) {
        Some((end, _)) => format!("`{}…`", text[..end].trim_end()),
        None => format!("`{text}`"),
    }
}
