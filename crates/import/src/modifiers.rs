//! Charts of modifiers: a column of circumstances, and one of amounts.
//!
//! Each circumstance becomes an input that is off unless it is given, and keeps its words as a label.

use playsheet_source::counted;

use crate::column::literal;
use crate::draft::Draft;
use crate::grid::Cell;
use crate::keys;
use crate::layout::Layout;
use crate::names::{Names, quoted};
use crate::value::{Value, bracketed, plain};
use crate::{Outcome, Refusal, Shape};

/// The most times that a row such as "for each stand lost" can count, until the writer says.
const MOST_TIMES: u32 = 20;

/// The amount in a cell such as `+1` or `+1 (or see the scenario)`.
fn amount(cell: &Cell) -> Option<Value> {
    let value = Value::of(bracketed(&cell.text).map_or(&cell.text, |(before, _)| before));
    matches!(value, Value::Number(_) | Value::Length(..)).then_some(value)
}

/// The columns in which most cells pass a test.
fn columns_of(layout: &Layout<'_>, test: fn(&Cell) -> bool) -> Vec<usize> {
    let passes = |&at: &usize| layout.body.iter().filter(|row| test(&row.cells[at])).count();
    (0..layout.header.len()).filter(|at| 2 * passes(at) > layout.body.len()).collect()
}

fn is_words(cell: &Cell) -> bool {
    Value::of(&cell.text) == Value::Words && amount(cell).is_none() && !keys::is_numeric(&cell.text)
}

/// Whether a table is words beside one column of amounts that are plainly to be added.
pub(crate) fn fits(layout: &Layout<'_>) -> bool {
    let [amounts] = columns_of(layout, |cell| amount(cell).is_some())[..] else { return false };
    let Some(&words) = columns_of(layout, is_words).first() else { return false };
    let cells = layout.column(amounts);
    let signed = |sign| cells.iter().filter(|cell| plain(&cell.text).starts_with(sign)).count();
    let headed = layout.header[amounts].mentions(&["modifier", "modifiers", "mod", "drm", "bonus"]);
    // Numbers at the left are more often keys, and a spreadsheet drops the `+` of a number.
    let added = match amounts < words {
        true => signed('+') + signed('-') == cells.len(),
        false => signed('+') + signed('-') > 0,
    };
    amounts.max(words) < 2 && (headed || added)
}

pub(crate) fn write(layout: &Layout<'_>, name: &str, draft: &mut Draft) -> Result<(), Refusal> {
    let amounts = columns_of(layout, |cell| amount(cell).is_some());
    let (Some(&amounts), Some(&words)) = (amounts.first(), columns_of(layout, is_words).first())
    else {
        let message =
            "a chart of modifiers needs a column of words and one of amounts such as `-1`";
        return Err(Refusal::new(message, "leave out `--as`, or try `--as table`"));
    };
    let mut names = Names::default();
    let (mut inputs, mut rows) = (Vec::new(), Vec::new());
    for row in &layout.body {
        let (cell, why) = (&row.cells[amounts], &row.cells[words]);
        let Some(value) = amount(cell).filter(|_| !why.is_blank()) else {
            draft.set_row_aside(row, "is not a circumstance with an amount");
            continue;
        };
        let others = row.cells.iter().enumerate().filter(|(at, _)| ![amounts, words].contains(at));
        others.for_each(|(_, cell)| draft.set_aside(cell, "is a remark on a modifier"));
        if bracketed(&cell.text).is_some() {
            draft.set_aside(cell, "has more than an amount");
        }
        let lower = why.text.to_lowercase();
        let each = ["for each ", "for every ", "each ", "per "]
            .iter()
            .find_map(|it| lower.strip_prefix(it));
        let input = names.value(Some(each.unwrap_or(&lower)), "case");
        let applies = if each.is_some() {
            let message = format!("`{input}` is read as a count, from 0 to {MOST_TIMES}");
            draft.find(Outcome::Read, why.place, message);
            inputs.push(format!("{input}: 0..{MOST_TIMES} = 0"));
            format!("per {input}")
        } else {
            inputs.push(format!("{input}: Flag = no"));
            format!("if {input}")
        };
        let amount = literal(value, cell);
        let sign = if amount.starts_with(['+', '-']) || amount == "0" { "" } else { "+" };
        rows.push([
            (format!("{sign}{amount}"), cell.place),
            (applies, why.place),
            (quoted(&why.text), why.place),
        ]);
    }
    draft.comments_above(layout.top());
    let inputs: String = inputs.iter().map(|input| format!("\n  {input},")).collect();
    draft.open(&format!("modifiers {name}({inputs}\n){}", layout.label()), layout.header[0].place);
    rows.iter().for_each(|row| draft.row(row, None));
    draft.close();
    draft.made(Shape::Modifiers, name, format!("a chart of {}", counted(rows.len(), "modifier")));
    Ok(())
}
