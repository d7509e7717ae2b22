//! Look-up tables: a grid, a table of named results, or a roll whose results are prose.

use std::collections::HashSet;

use playsheet_source::{Refusal, counted};

use crate::Shape;
use crate::column::{self, Field, prose, titled};
use crate::draft::{Draft, Written};
use crate::grid::Cell;
use crate::keys::{self, Axis};
use crate::layout::Layout;
use crate::names::{Names, proper};
use crate::value::{Dice, Value, are_sentences};

/// The most columns that are taken as keys.
const MAX_KEYS: usize = 4;

struct Key {
    name: String,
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

pub(crate) fn write(mut layout: Layout<'_>, name: &str, draft: &mut Draft) -> Result<(), Refusal> {
    if layout.header.len() < 2 {
        let message = format!("the table at {} has no column of results", layout.header[0].place);
        return Err(Refusal::new(message, "give each column a heading"));
    }
    layout.report_no_header(draft);
    set_odd_rows_aside(&mut layout, draft);
    let count = key_count(&layout);
    let corner = &layout.header[count - 1].text;
    let split = corner.split_once('\\');
    let tops = &layout.header[count..];
    let is_key = |cell: &Cell| keys::is_numeric(&cell.text) || keys::wildcard(cell).is_some();
    let is_grid = split.is_some() || (tops.len() > 1 && tops.iter().all(is_key));
    let (down, across) = split.unwrap_or((corner, layout.groups[count]));

    let mut names = Names::default();
    let mut key = |heading: &str, fallback, cells: &[&Cell], draft: &mut Draft| {
        let rolled =
            Dice::named_in(heading).is_some() || heading.trim().eq_ignore_ascii_case("roll");
        let own = names.value(Some(if rolled { "die" } else { heading }), fallback);
        let kind = format!("{}{}", proper(name), proper(&own));
        Key { axis: keys::axis(cells, heading, &kind, draft), name: own }
    };
    let heading = |at: usize| if at + 1 == count { down } else { &layout.header[at].text };
    let keys: Vec<_> =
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
    let params =
        keys.iter().chain(&results.across).map(|key| format!("{}: {}", key.name, key.axis.ty));
    let params = params.collect::<Vec<_>>().join(", ");
    let ty = results.ty.as_ref().map(|ty| format!(": {ty}")).unwrap_or_default();
    // Only `results` has prose rows, or knows that a d66 never shows 17.
    let Key { name: first, axis: Axis { dice, .. } } = &keys[0];
    let has_gaps =
        count == 1 && !is_grid && results.columns.len() == 1 && dice.is_some_and(Dice::are_digits);
    let is_action = is_prose || has_gaps;
    if has_gaps {
        let thrown = results.columns[0]
            .iter_mut()
            .filter(|(text, _)| matches!(Value::of(text), Value::Dice(_)) && text.contains('d'));
        thrown.for_each(|(text, _)| text.insert_str(0, "roll "));
    }
    draft.comments_above(layout.top());
    if is_action {
        let (params, subject) = match dice {
            Some(dice) => (String::new(), format!("roll {}", dice.written())),
            None => (format!("({params})"), first.clone()),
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

/// The results as prose, if they are a column of sentences, perhaps after one of titles.
fn sentences(layout: &Layout<'_>) -> Option<Vec<Written>> {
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
fn set_odd_rows_aside(layout: &mut Layout<'_>, draft: &mut Draft) {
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
fn key_count(layout: &Layout<'_>) -> usize {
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

fn grid(layout: &Layout<'_>, keys: usize, across: Key, name: &str, draft: &mut Draft) -> Results {
    let cells: Vec<_> = layout.body.iter().flat_map(|row| &row.cells[keys..]).collect();
    let all =
        column::typed(&cells, &Cell::default(), &format!("{}Result", proper(name)), true, draft);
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
    layout: &Layout<'_>,
    keys: usize,
    name: &str,
    names: &mut Names,
    draft: &mut Draft,
) -> Results {
    let fields: Vec<_> =
        (keys..layout.header.len()).flat_map(|at| Field::of(layout, at, names, draft)).collect();
    let mut results = Results::default();
    for field in &fields {
        let column = field.typed(name, true, draft);
        let heading = if fields.len() == 1 {
            results.ty = Some(column.ty);
            field.name.clone()
        } else {
            format!("{}: {}", field.name, column.ty)
        };
        results.headings.push((heading, field.heading.place));
        results.columns.push(column.cells);
    }
    results
}
