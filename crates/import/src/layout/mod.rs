//! The tables of a sheet, and the title, header and body of each.

mod header;
mod turn;

use playsheet_source::Refusal;

use self::header::{is_data, is_of_units, is_wide, left_edge};
use crate::draft::Draft;
use crate::grid::{Cell, Origin, Row};
use crate::names::quoted;
use crate::read::Section;
use crate::value::is_label;
use crate::{Header, Outcome, headings, keys};

#[derive(Clone)]
pub(crate) struct Layout {
    pub(crate) title: Option<Cell>,
    /// A cell for each column, on one line, which is blank if it has no heading.
    pub(crate) header: Vec<Cell>,
    /// Whether it was looked for and not found.
    pub(crate) lacks_header: bool,
    /// For each column, the heading above its own that it may share with its neighbours.
    pub(crate) groups: Vec<String>,
    /// At least one row, with a cell for each column.
    pub(crate) body: Vec<Row>,
}

/// The cell that stands alone at the top of a sheet that has a table.
pub(crate) fn title(rows: &[Row]) -> Option<&Cell> {
    let first = rows.first().filter(|row| row.filled() == 1 && rows.iter().any(|it| is_wide(&it)));
    first?.filled_cells().next().filter(|it| !it.text.starts_with(['#', '/']))
}

/// Parts the rows from `top` down that belong to a table from all the others but its header.
fn body_and_notes<'g>(
    rows: &'g [Row],
    top: usize,
    left: usize,
    header: Option<&Row>,
) -> [Vec<&'g Row>; 2] {
    let last = rows.iter().rfind(is_wide);
    let width = header.map_or(usize::MAX, Row::filled);
    let named = header.and_then(|it| it.cells.iter().position(headings::is_name_heading));
    // Where many cells may be blank, a name alone is a row like the others, and not a subheading.
    let is_alone = |it: &Row| it.filled() == 1 && it.number() >= top;
    let is_sparse = width <= 2
        || rows.windows(3).any(|it| it.iter().all(is_alone))
        || rows.iter().any(|it| it.filled() == 2 && it.number() >= top);
    let (mut body, mut notes) = (Vec::<&Row>::new(), Vec::new());
    for (at, row) in
        rows.iter().enumerate().filter(|(_, row)| !header.is_some_and(|it| it.repeats(row)))
    {
        // A key without results is a gap, where a line of words is a remark.
        let is_keyed = |row: &Row| keys::is_numeric(&row.cells[left].text);
        let is_inside = last.is_some_and(|last| row.number() < last.number());
        let lacks_results =
            is_keyed(row) && (is_inside || body.last().is_some_and(|it| is_keyed(it)));
        let follows = at > 0 && rows[at - 1].number() + 1 == row.number();
        let name = named.map(|it| &row.cells[it]).filter(|it| it.is_filled() && is_label(&it.text));
        let is_bare_name = is_sparse
            && follows
            && name.is_some_and(|it| !it.text.starts_with(['#', '/', '-', '=']));
        let first = row.filled_cells().next();
        let is_total = !is_inside
            && !body.is_empty()
            && first.is_some_and(|it| it.is_among(&["total", "totals", "sum"]));
        let belongs = row.filled() > 1 || last.is_none() || lacks_results || is_bare_name;
        if belongs && row.number() >= top && !is_total { &mut body } else { &mut notes }.push(row);
    }
    [body, notes]
}

/// The words that stand alone above each run of rows from `top` down, if there are several such runs.
fn subheadings(rows: &[Row], top: usize, left: usize) -> Option<Vec<&Cell>> {
    let rows = &rows[rows.partition_point(|it| it.number() < top)..];
    let is_alone = |row: &Row| {
        let cell = &row.cells[left];
        row.filled() == 1 && cell.is_filled() && !is_data(cell) && is_label(&cell.text)
    };
    let heads = rows.windows(2).filter(|it| is_alone(&it[0]) && is_wide(&&it[1]));
    let heads: Vec<_> = heads.map(|it| &it[0].cells[left]).collect();
    // In a short list they may as well be names whose cells are blank.
    let are_runs = heads.len() > 1 && rows.len() >= 3 * heads.len();
    (are_runs && heads[0].place.row == rows[0].number()).then_some(heads)
}

/// The header of a table, and the row of shared headings above it.
fn headers<'g>(rows: &'g [Row], wide: &[&'g Row], said: Header) -> [Option<&'g Row>; 2] {
    let at = match said {
        Header::Row(number) => return [rows.iter().find(|it| it.number() == number), None],
        Header::None => None,
        Header::Sought if wide[0].filled() == 1 => {
            wide[0].cells.iter().any(headings::is_name_heading).then_some(0)
        }
        Header::Sought => {
            header::among(wide).or(header::may_head(wide[0], &wide[1..]).then_some(0))
        }
    };
    let upper = at.and_then(|at| Some((wide[at.checked_sub(1)?], wide[at])));
    [
        at.map(|at| wide[at]),
        upper.filter(|(it, header)| it.number() + 1 == header.number()).map(|it| it.0),
    ]
}

impl Layout {
    /// The tables of a section. All that is in none of them is set aside.
    pub(crate) fn all(section: &Section, draft: &mut Draft) -> Result<Vec<Self>, Refusal> {
        let (rows, mut all) = (&section.rows, Vec::new());
        let is_one = section.is_one_table || section.header != Header::Sought;
        let mut starts = if is_one { vec![0] } else { header::starts(rows) };
        starts.push(rows.len());
        for ends in starts.windows(2) {
            let Some(mut layout) = Self::new(&rows[ends[0]..ends[1]], section.header, draft) else {
                continue;
            };
            layout.title = layout.title.or_else(|| section.title.clone());
            all.extend(layout.unfolded(draft).into_iter().map(|it| it.upright(draft).keys_first()));
        }
        match all.is_empty() && !section.is_one_table {
            true => {
                Err(Refusal::new("there is a header, but no row under it", "copy the whole table"))
            }
            false => Ok(all),
        }
    }

    fn new(rows: &[Row], said: Header, draft: &mut Draft) -> Option<Self> {
        let mut wide: Vec<_> = rows.iter().filter(is_wide).collect();
        if wide.is_empty() {
            wide.extend(rows);
        }
        let [header, upper] = headers(rows, &wide, said);
        let top = header.map_or(wide[0].number(), |header| header.number() + 1);
        wide.retain(|row| row.number() >= header.map_or(0, Row::number));
        let left = left_edge(&wide);
        let title = title(rows).filter(|it| it.place.row < header.map_or(top, Row::number));
        let [mut body, mut notes] = body_and_notes(rows, top, left, header);
        let subheadings =
            subheadings(rows, top, left).filter(|_| header.is_some()).unwrap_or_default();
        let is_subheading =
            |row: &&Row| subheadings.binary_search_by_key(&row.number(), |it| it.place.row).is_ok();
        [&mut body, &mut notes].into_iter().for_each(|it| it.retain(|row| !is_subheading(row)));
        if header.is_some() && body.len() > 1 && is_of_units(body[0], &body[1..], left) {
            notes.push(body.remove(0));
        }
        let placed = [title.map(|it| it.place.row), upper.map(Row::number)];
        notes.retain(|row| !placed.contains(&Some(row.number())));
        notes.iter().for_each(|row| draft.set_row_aside(row, "is not a row of the table"));
        if body.is_empty() {
            header.into_iter().for_each(|row| draft.set_row_aside(row, "has no row under it"));
            return None;
        }

        // A heading of its own above each, as `Range` is above `(cm)`, is the first line of it.
        let first_lines = upper.zip(header).is_some_and(|(upper, header)| {
            let mut pairs = upper.cells.iter().zip(&header.cells);
            pairs.all(|(above, own)| own.is_blank() || (above.is_filled() && !is_data(own)))
        });
        let heading = |column: usize| {
            let Some(own) = header.map(|header| &header.cells[column]) else {
                return body[0].cells[column].with("");
            };
            let whole = match upper.map(|upper| &upper.cells[column]).filter(|it| it.is_filled()) {
                Some(above) if own.is_blank() => above.clone(),
                Some(above) if first_lines && own.origin == Origin::Own => {
                    own.with(format!("{} {}", above.text, own.text))
                }
                _ => own.clone(),
            };
            whole.with(whole.one_line())
        };
        let is_column = |&column: &usize| {
            let filled = body.iter().filter(|row| row.cells[column].is_filled()).count();
            let is_headed =
                heading(column).is_filled() && (filled > 0 || is_data(&heading(column)));
            column == left
                || 2 * filled > body.len()
                || (header.is_none() && filled > 0 && column > left)
                || (is_headed && column > left)
        };
        let (columns, others): (Vec<_>, Vec<_>) = (0..rows[0].cells.len()).partition(is_column);
        for &column in &others {
            draft.keep_apart(&heading(column));
            body.iter().for_each(|row| {
                draft.set_aside(&row.cells[column], "is in no column of the table")
            });
        }
        let mut group = "";
        let groups = columns.iter().map(|&column| {
            let above = upper.map(|upper| upper.cells[column].text.as_str());
            group = above.filter(|text| !text.is_empty() && column > left).unwrap_or(group);
            group.to_owned()
        });
        let narrowed =
            |row: &&Row| Row { cells: columns.iter().map(|&at| row.cells[at].clone()).collect() };
        let mut layout = Self {
            title: title.map(|it| it.with(it.one_line())),
            groups: groups.collect(),
            header: columns.iter().map(|&column| heading(column)).collect(),
            lacks_header: header.is_none() && said == Header::Sought,
            body: body.iter().map(narrowed).collect(),
        };
        layout.add_groups(&subheadings);
        layout.place_upper(upper.filter(|_| !first_lines), draft);
        Some(layout)
    }

    /// Adds a column that gives each row the subheading above it.
    fn add_groups(&mut self, subheadings: &[&Cell]) {
        let Some(first) = subheadings.first() else { return };
        self.header.push(first.with("Group"));
        self.groups.push(String::new());
        for row in &mut self.body {
            let above =
                subheadings[subheadings.partition_point(|it| it.place.row < row.number()) - 1];
            row.cells.push(row.cells[0].with(above.one_line()));
        }
    }

    /// Keeps the words above the headings that have found no use.
    fn place_upper(&mut self, upper: Option<&Row>, draft: &mut Draft) {
        // A corner such as `Melee Table` names the whole, and not its first column.
        let corner = &mut self.header[0];
        if corner.mentions(&["table", "chart"]) {
            self.title.replace(corner.clone()).iter().for_each(|outer| draft.keep(outer));
            corner.text.clear();
        }
        for cell in upper.iter().flat_map(|row| row.filled_cells()) {
            let is_used =
                (0..self.header.len()).any(|at| self.heading(at).starts_with(&cell.one_line()));
            if !is_used && self.title.as_ref().is_none_or(|it| it.text != cell.one_line()) {
                draft.set_aside(cell, "stands above the header");
            }
        }
    }

    /// Says that the columns' names are made up, if they are.
    pub(crate) fn report_no_header(&self, draft: &mut Draft) {
        if self.lacks_header {
            let message =
                "no header was found, so this is the first row of the table; `--header` names one";
            draft.find(Outcome::Read, self.header[0].place, message);
        }
    }

    pub(crate) fn column(&self, column: usize) -> Vec<&Cell> {
        self.body.iter().map(|row| &row.cells[column]).collect()
    }

    /// Takes a column out, and gives its cells, the heading first.
    pub(crate) fn remove_column(&mut self, column: usize) -> Vec<Cell> {
        self.groups.remove(column);
        let cells = self.body.iter_mut().map(|row| row.cells.remove(column));
        [self.header.remove(column)].into_iter().chain(cells).collect()
    }

    /// The title, as a label that follows a name.
    pub(crate) fn label(&self) -> String {
        self.title.as_ref().map(|it| format!(" {}", quoted(&it.text))).unwrap_or_default()
    }

    /// The row of the source at which the table itself begins.
    pub(crate) fn top(&self) -> usize {
        self.header.iter().map(|cell| cell.place.row).min().unwrap_or(0)
    }

    /// A column's heading, with the one above it if its own does not tell it from the others.
    pub(crate) fn heading(&self, column: usize) -> String {
        let own = &self.header[column].text;
        match self.header.iter().filter(|other| other.text == *own).count() {
            1 => own.clone(),
            _ => format!("{} {own}", self.groups[column]).trim().to_owned(),
        }
    }
}
