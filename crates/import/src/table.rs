//! Look-up tables: a grid, a table of named results, or a roll whose results are prose.

use std::collections::HashSet;

use playsheet_source::{Refusal, counted};

use crate::Shape;
use crate::column::{self, Field, Use, prose, titled};
use crate::draft::{Draft, Written};
use crate::grid::Cell;
use crate::keys::{self, Axis};
use crate::layout::Layout;
use crate::names::{Names, label_for, proper};
use crate::value::{Dice, Value, are_sentences, is_label};

/// The most columns that are taken as keys.
const MAX_KEYS: usize = 4;
/// What a column of remarks is called.
pub(crate) const REMARKS: [&str; 8] =
    ["note", "notes", "remark", "remarks", "comment", "comments", "example", "source"];

struct Key {
    name: String,
    /// Empty, or a space and a label.
    label: String,
    axis: Axis,
}

/// Everything to the right of the keys.
#[derive(Default)]
struct Results {
    /// The key that runs along the top of a grid.
    across: Option<Key>,
    /// The type, if the header does not give one to each column.
    ty: Option<String>,
    headings: Vec<Written>,
    columns: Vec<Vec<Written>>,
}

pub(crate) fn write(mut layout: Layout, name: &str, draft: &mut Draft) -> Result<(), Refusal> {
    if layout.header.len() < 2 {
        let message = format!("the table at {} has no column of results", layout.header[0].place);
        return Err(Refusal::new(message, "give each column a heading"));
    }
    layout.report_no_header(draft);
    if let Some(at) = lone_key(&layout).filter(|_| is_mere_list(&layout)) {
        layout.put_first(at);
    }
    set_odd_rows_aside(&mut layout, draft);
    let count = key_count(&layout);
    let is_grid = trim_to_grid(&mut layout, count, draft);
    let (corner, tops) = (&layout.header[count - 1].text, &layout.header[count..]);
    let (down, across) = corner.split_once('\\').unwrap_or((corner, &layout.groups[count]));

    let mut names = Names::default();
    let mut key = |heading: &str, fallback, cells: &[&Cell], draft: &mut Draft| {
        let rolled =
            Dice::named_in(heading).is_some() || heading.trim().eq_ignore_ascii_case("roll");
        let own = names.value(Some(if rolled { "die" } else { heading }), fallback);
        let kind = draft.types.next(proper(name) + &proper(&own));
        let label = match heading.trim() {
            "" if fallback == "column" => " \"\"".to_owned(),
            heading => label_for(&own, heading),
        };
        Key { axis: keys::axis(cells, heading, &kind, draft), name: own, label }
    };
    let heading = |at: usize| if at + 1 == count { down } else { &layout.header[at].text };
    let mut keys: Vec<_> =
        (0..count).map(|at| key(heading(at), "row", &layout.column(at), draft)).collect();
    let across = is_grid.then(|| key(across, "column", &tops.iter().collect::<Vec<_>>(), draft));

    let in_words = (count == 1 && !is_grid).then(|| sentences(&layout)).flatten();
    let is_prose = in_words.is_some();
    let mut results = match (across, in_words) {
        (Some(across), _) => grid(&layout, count, across, name, draft),
        (None, Some(cells)) => Results { columns: vec![cells], ..Results::default() },
        (None, None) => named(&layout, count, name, &mut names, draft),
    };

    let rows = counted(layout.body.len(), "row");
    let (label, place) = (layout.label(), layout.header[0].place);
    let ty = results.ty.as_ref().map(|ty| format!(": {ty}")).unwrap_or_default();
    // Only `results` has prose rows, or knows that a d66 never shows 17.
    let (first, dice) = (keys[0].name.clone(), keys[0].axis.dice);
    let has_gaps = count == 1 && !is_grid && dice.is_some_and(Dice::are_digits)
        // A result of `results` is never printed in another form.
        && matches!(&results.columns[..], [only] if !only.iter().any(|it| it.0.contains(" \"")));
    let is_action = is_prose || has_gaps;
    let is_thrown =
        is_action && dice.is_some_and(|it| it.are_digits() || keys[0].axis.faces.is_none());
    for Key { name: own, axis, .. } in keys.iter_mut().filter(|_| !is_thrown) {
        if let Some(faces) = &axis.faces {
            axis.ty = draft.types.next(proper(name) + &proper(own));
            draft.kind(&axis.ty, faces, place);
        }
    }
    let params = keys.iter().chain(&results.across);
    let params = params.map(|key| format!("{}{}: {}", key.name, key.label, key.axis.ty));
    let params = params.collect::<Vec<_>>().join(", ");
    if has_gaps {
        let thrown = results.columns[0]
            .iter_mut()
            .filter(|(text, _)| matches!(Value::of(text), Value::Dice(_)) && text.contains('d'));
        thrown.for_each(|(text, _)| text.insert_str(0, "roll "));
    }
    draft.comments_above(layout.top());
    if is_action {
        let (params, subject) = match dice.filter(|_| is_thrown) {
            Some(dice) => (String::new(), format!("roll {}", dice.written())),
            None => (format!("({params})"), first),
        };
        draft.open(&format!("action {name}{params}{ty}{label}"), place);
        draft.open(&format!("results {subject}"), place);
        draft.made(Shape::Table, name, format!("a table of results with {rows}"));
    } else {
        draft.open(&format!("table {name}({params}){ty}{label}"), place);
        let mut header: Vec<_> = keys.iter().map(|key| (key.name.clone(), place)).collect();
        if let Some(across) = &results.across {
            header[count - 1].0 += &format!(" \\ {}", across.name);
        }
        draft.row(&[header, results.headings].concat(), None);
        let form = if is_grid { "a look-up grid" } else { "a look-up table" };
        draft.made(Shape::Table, name, format!("{form} with {rows}"));
    }
    for (at, row) in layout.body.iter().enumerate() {
        let keys =
            keys.iter().zip(&row.cells).map(|(key, it)| (key.axis.keys[at].clone(), it.place));
        let values = results.columns.iter().map(|column| column[at].clone());
        draft.row(&keys.chain(values).collect::<Vec<_>>(), None);
    }
    (0..=usize::from(is_action)).for_each(|_| draft.close());
    Ok(())
}

/// Whether the headings after the keys are keys themselves. A last column that is headed by a word
/// belongs to the grid if it holds the same results, and is otherwise taken out as remarks.
fn trim_to_grid(layout: &mut Layout, count: usize, draft: &mut Draft) -> bool {
    let is_key = |cell: &&Cell| keys::is_numeric(&cell.text) || keys::wildcard(cell).is_some();
    let has_corner = layout.header[count - 1].text.contains('\\');
    let (tops, width) =
        (layout.header[count..].iter().take_while(is_key).count(), layout.header.len());
    if tops < 2 || (2 * tops <= width - count && !has_corner) {
        return has_corner;
    }
    let results: HashSet<_> = layout
        .body
        .iter()
        .flat_map(|row| &row.cells[count..count + tops])
        .map(|it| it.text.clone())
        .collect();
    let longest = results.iter().map(String::len).max().unwrap_or(0);
    for at in (count + tops..width).rev() {
        let cells = layout.column(at);
        // Wide charts repeat their keys at the right.
        if cells.iter().zip(layout.column(0)).all(|(a, b)| a.text == b.text) {
            draft.keep(&layout.remove_column(at)[0]);
            continue;
        }
        let is_alike = cells.iter().all(|it| Value::of(&it.text).is_amount())
            || 2 * cells.iter().filter(|it| results.contains(&it.text)).count() >= cells.len()
            || cells.iter().all(|it| it.is_filled() && it.text.len() <= longest);
        if !is_alike || layout.header[at].is_blank() || layout.header[at].mentions(&REMARKS) {
            layout
                .remove_column(at)
                .iter()
                .for_each(|it| draft.set_aside(it, "is in a column of remarks"));
        }
    }
    true
}

/// A column of words near the left that alone tells each row from the others.
pub(crate) fn lone_key(layout: &Layout) -> Option<usize> {
    (1..layout.header.len().min(MAX_KEYS)).find(|&at| {
        let mut seen = HashSet::new();
        let is_name = |it: &Cell| Value::of(&it.text) == Value::Words && is_label(&it.text);
        layout.column(at).into_iter().all(|it| is_name(it) && seen.insert(&it.text))
    })
}

/// Whether the rows are things with words for keys, and a look-up would lack or repeat some.
pub(crate) fn is_mere_list(layout: &Layout) -> bool {
    if layout.header.len() < 2 {
        return true;
    }
    let count = key_count(layout);
    let distinct = |at: usize| {
        layout
            .column(at)
            .iter()
            .filter(|it| !it.is_blank())
            .map(|it| &it.text)
            .collect::<HashSet<_>>()
            .len()
    };
    let rows = (0..count).map(distinct).fold(1, usize::saturating_mul);
    let is_numeric = |at: usize| {
        2 * layout.column(at).iter().filter(|it| keys::is_numeric(&it.text)).count() >= distinct(at)
    };
    rows != layout.body.len()
        && !is_numeric(count - 1)
        && !(count == 1 && rows + 1 == layout.body.len() && layout.header.len() == 2)
}

/// The results as prose, if they are a column of sentences, perhaps after one of titles.
fn sentences(layout: &Layout) -> Option<Vec<Written>> {
    let reads = |at| are_sentences(layout.column(at).iter().map(|cell| cell.text.as_str()));
    let titles = layout.column(1);
    let are_titles = titles.iter().all(|title| Value::of(&title.text) == Value::Words)
        && titles.iter().map(|title| &title.text).collect::<HashSet<_>>().len() == titles.len();
    match layout.header.len() {
        2 if reads(1) => Some(titles.into_iter().map(prose).collect()),
        3 if are_titles && !reads(1) && reads(2) => Some(
            layout.body.iter().map(|row| prose(&titled(&row.cells[1], &row.cells[2]))).collect(),
        ),
        _ => None,
    }
}

/// Among keys that are numbers, a row such as `Total` must not turn them all into words.
fn set_odd_rows_aside(layout: &mut Layout, draft: &mut Draft) {
    let fits = |key: &Cell| keys::is_numeric(&key.text) || keys::wildcard(key).is_some();
    let given: Vec<_> = layout.column(0).into_iter().filter(|key| !key.is_blank()).collect();
    if 4 * given.iter().filter(|key| fits(key)).count() >= 3 * given.len() {
        for row in
            layout.body.extract_if(.., |row| !row.cells[0].is_blank() && !fits(&row.cells[0]))
        {
            draft.set_row_aside(&row, "has no number for its key");
        }
    }
}

/// The fewest columns that tell each row from the others. A blank is the same as the key above.
fn key_count(layout: &Layout) -> usize {
    let most = MAX_KEYS.min(layout.header.len() - 1);
    let tells_apart = |&count: &usize| {
        let (mut seen, mut current) = (HashSet::new(), vec![""; count]);
        layout.body.iter().all(|row| {
            let cells = current.iter_mut().zip(&row.cells).filter(|(_, cell)| !cell.is_blank());
            cells.for_each(|(key, cell)| *key = &cell.text);
            seen.insert(current.clone())
        })
    };
    // One key that was typed twice is a slip for `check` to report, and not a sign of a second key.
    let firsts = layout.column(0);
    let distinct =
        firsts.iter().filter(|it| !it.is_blank()).map(|it| &it.text).collect::<HashSet<_>>();
    let is_slip = distinct.len() + 1 == firsts.len()
        && firsts.len() > 3
        && firsts.iter().all(|it| !it.is_blank());
    let corner = layout.header[..most].iter().position(|cell| cell.text.contains('\\'));
    corner
        .map(|at| at + 1)
        .or_else(|| (1..=most).find(tells_apart).filter(|_| !is_slip))
        .unwrap_or(1)
}

fn grid(layout: &Layout, keys: usize, across: Key, name: &str, draft: &mut Draft) -> Results {
    let cells: Vec<_> = layout.body.iter().flat_map(|row| &row.cells[keys..]).collect();
    let how = if across.axis.are_odds { Use::Combat } else { Use::Grid };
    let kind = draft.types.next(proper(name) + "Result");
    let all = column::typed(&cells, &Cell::default(), &kind, how, draft);
    let tops = &layout.header[keys..];
    let column = |at| all.cells.iter().skip(at).step_by(tops.len()).cloned().collect();
    Results {
        headings: across.axis.keys.iter().cloned().zip(tops.iter().map(|top| top.place)).collect(),
        columns: (0..tops.len()).map(column).collect(),
        across: Some(across),
        ty: Some(all.ty),
    }
}

fn named(
    layout: &Layout,
    keys: usize,
    name: &str,
    names: &mut Names,
    draft: &mut Draft,
) -> Results {
    let fields: Vec<_> =
        (keys..layout.header.len()).flat_map(|at| Field::of(layout, at, names, draft)).collect();
    let mut results = Results::default();
    for field in &fields {
        let column =
            field.typed(name, if fields.len() == 1 { Use::Result } else { Use::Field }, draft);
        let heading = if fields.len() == 1 {
            results.ty = Some(column.ty);
            field.heading_with("", "")
        } else {
            field.heading_with("", &column.ty)
        };
        results.headings.push((heading, field.heading.place));
        results.columns.push(column.cells);
    }
    results
}
