//! Tables in which each row names a thing: a roster of pieces, or a deck of named cards.

use std::collections::{HashMap, HashSet};

use playsheet_source::counted;

use crate::column::{Field, Use};
use crate::draft::{Draft, Written};
use crate::grid::{Cell, Place, Row};
use crate::layout::Layout;
use crate::names::{Names, labelled, proper, quoted};
use crate::roles::{Roles, copies_in};
use crate::value::{Value, affixed, is_label};
use crate::{Outcome, Shape};

/// So many different words in a column are text, unless they are often repeated.
const MOST_MEMBERS: usize = 24;
/// So many are text if none is repeated.
const MOST_UNIQUE: usize = 8;

pub(crate) fn write(
    mut layout: Layout,
    roles: &Roles,
    shape: Shape,
    name: &str,
    draft: &mut Draft,
) {
    layout.report_no_header(draft);
    let is_listed = shape == Shape::Cards && roles.copies.is_none();
    let repeats = is_listed
        .then(|| count_repeats(&mut layout, draft))
        .filter(|it| it.iter().any(|it| it.0 > 1));
    let layout = &layout;
    let (name, is_deck, place) =
        (draft.types.next(proper(name)), shape == Shape::Cards, layout.header[0].place);
    let (word, noun) = if is_deck { ("deck", "Card") } else { ("pieces", "Piece") };
    let mut names = Names::default();
    let [key, copies] = ["name", "copies"].map(|it| names.unique(it.into()));
    let mut header = vec![(key, place)];
    let mut columns = vec![members(layout, roles.name, [noun, &name], draft)];
    let mut summary = match is_deck {
        true => format!("a deck of {}", counted(layout.body.len(), "named card")),
        false => format!("a roster of {}", counted(layout.body.len(), "piece")),
    };
    roles.report_doubts(is_deck, draft);
    let mut add_copies = |counts: Vec<(usize, Place)>, from: &str| {
        summary +=
            &format!(", {} with copies from {from}", counts.iter().map(|it| it.0).sum::<usize>());
        header.push((copies.clone(), place));
        columns.push(counts.iter().map(|(count, place)| (count.to_string(), *place)).collect());
    };
    let could_count = |at: usize| layout.column(at).into_iter().all(|it| copies_in(it).is_some());
    let counted = roles.copies.filter(|_| is_deck);
    if let Some(at) = counted {
        let heading = &layout.header[at];
        let from = if heading.is_blank() { heading.place.letters() } else { heading.text.clone() };
        let counts = layout.column(at).into_iter().map(|it| (count(it, draft).into(), it.place));
        add_copies(counts.collect(), &format!("`{from}`"));
    } else if let Some(repeats) = repeats {
        add_copies(repeats, "rows that repeat");
    } else if is_deck && (0..layout.header.len()).any(could_count) {
        summary += ", one of each unless `--copies-column` names a column";
    }
    for at in (0..layout.header.len()).filter(|&at| ![roles.name, counted].contains(&Some(at))) {
        for field in Field::of(layout, at, &mut names, draft) {
            let texts = |blank: &str| field.cells.iter().map(|it| text(it, blank)).collect();
            let (heading, cells) = if is_deck && roles.texts.contains(&at) {
                (field.heading_with("()", ""), texts("-"))
            } else if is_text(&field.cells) {
                (field.heading_with("", ""), texts(""))
            } else {
                let column = field.typed(&name, Use::Property, draft);
                (field.heading_with("", &column.ty), column.cells)
            };
            header.push((heading, field.heading.place));
            columns.push(cells);
        }
    }
    draft.comments_above(layout.top());
    draft.open(&format!("{word} {name}{}", layout.label()), place);
    draft.row(&header, None);
    for at in 0..layout.body.len() {
        draft.row(&columns.iter().map(|column| column[at].clone()).collect::<Vec<_>>(), None);
    }
    draft.close();
    draft.made(shape, &name, summary);
}

/// Leaves one of each set of equal rows, and says how many it stands for.
fn count_repeats(layout: &mut Layout, draft: &Draft) -> Vec<(usize, Place)> {
    let (mut positions, mut counts) = (HashMap::new(), Vec::new());
    layout.body.retain(|row| {
        let texts: Vec<_> = row.cells.iter().map(|it| it.text.clone()).collect();
        let at =
            *positions.entry((texts, draft.set_aside_from(row.number()))).or_insert(counts.len());
        counts.resize(counts.len().max(at + 1), (0, row.cells[0].place));
        counts[at].0 += 1;
        counts[at].0 == 1
    });
    counts
}

/// Whether a column is for reading, and not of values that a rule could test.
fn is_text(cells: &[Cell]) -> bool {
    let given: Vec<_> = cells
        .iter()
        .filter(|it| !matches!(Value::of(&it.text), Value::Blank | Value::None))
        .collect();
    let has_figure = |it: &Cell| {
        affixed(&it.text, false).is_some()
            || (it.text.len() < 20
                && it.text.trim_start_matches(['+', '-']).starts_with(char::is_numeric))
    };
    let words: HashSet<_> = given.iter().filter(|it| !has_figure(it)).map(|it| &it.text).collect();
    let is_varied = (words.len() > MOST_MEMBERS && 2 * words.len() > given.len())
        || (words.len() > MOST_UNIQUE && words.len() == given.len());
    let is_word = |it: &&String| {
        is_label(it) && it.split(' ').count() <= 3 && !it.contains(['\n', '\\', '.'])
    };
    2 * given.iter().filter(|it| has_figure(it)).count() < given.len()
        && (is_varied || !words.iter().all(is_word))
}

fn text(cell: &Cell, blank: &str) -> Written {
    let is_blank = matches!(Value::of(&cell.text), Value::Blank | Value::None);
    (if is_blank { blank.to_owned() } else { quoted(&cell.text) }, cell.place)
}

/// A name for each row. Two rows with the same words are still two things.
fn members(
    layout: &Layout,
    column: Option<usize>,
    [noun, table]: [&str; 2],
    draft: &mut Draft,
) -> Vec<Written> {
    let (mut names, mut seen) = (Names::default(), HashSet::new());
    names.member(table);

    if let Some(pairs) = paired_names(layout).filter(|_| column.is_none()) {
        return pairs
            .iter()
            .map(|it| (labelled(&names.member(&it.text), &it.text), it.place))
            .collect();
    }
    let member = |(cell, number): (&Cell, usize)| {
        if column.is_none() || cell.is_blank() {
            let name = names.member(&format!("{noun}{number}"));
            if column.is_some() {
                draft.find(
                    Outcome::Read,
                    cell.place,
                    format!("this row has no name, so it is `{name}`"),
                );
            }
            return (name, cell.place);
        }
        let name = names.member(&cell.text);
        if !seen.insert(cell.text.clone()) {
            let message = format!("an earlier row has the same name, so this one is `{name}`");
            draft.find(Outcome::Read, cell.place, message);
        }
        (labelled(&name, &cell.one_line()), cell.place)
    };
    layout.column(column.unwrap_or(0)).into_iter().zip(1..).map(member).collect()
}

/// The first two cells of each row, if they are words and no two rows share both.
fn paired_names(layout: &Layout) -> Option<Vec<Cell>> {
    let mut seen = HashSet::new();
    let is_word = |it: &Cell| Value::of(&it.text) == Value::Words && is_label(&it.text);
    let name = |row: &Row| {
        let [first, second, ..] = &row.cells[..] else { return None };
        let name = format!("{} {}", first.one_line(), second.one_line());
        (is_word(first) && is_word(second) && seen.insert(name.clone())).then(|| first.with(name))
    };
    layout.body.iter().map(name).collect()
}

fn count(cell: &Cell, draft: &mut Draft) -> u16 {
    let count = copies_in(cell);
    match (count, Value::of(&cell.text)) {
        (Some(_), _) => {}
        (None, Value::Blank) => {
            draft.find(Outcome::Read, cell.place, "a blank is read as one copy")
        }
        (None, Value::None) => {
            draft.find(Outcome::Read, cell.place, "a dash is read as no copies");
            return 0;
        }
        (None, _) => {
            let first = cell.text.split(' ').next().and_then(|it| it.parse().ok()).unwrap_or(1);
            draft.set_aside(
                cell,
                &format!("is not just a number of copies, so the deck is given `{first}`"),
            );
            return first;
        }
    }
    count.unwrap_or(1)
}
