//! Charts of modifiers: a column of circumstances, and one of amounts.
//!
//! Each circumstance becomes an input that is off unless it is given, and keeps its words as a label.

use playsheet_source::{Refusal, counted};

use crate::column::literal;
use crate::draft::{Draft, excerpt};
use crate::grid::Cell;
use crate::keys;
use crate::layout::Layout;
use crate::names::{Names, quoted};
use crate::rates::Rate;
use crate::table::REMARKS;
use crate::value::{Value, bracketed, plain};
use crate::{Outcome, Shape};

/// Words that speak of a limit.
const LIMITS: [&str; 6] = ["max", "maximum", "min", "minimum", "limit", "cap"];
const UNAPPLIED: &str = "has a limit that is not applied";

/// The amount in a cell such as `+1` or `+1 (or see the scenario)`.
fn amount(cell: &Cell) -> Option<Value> {
    let value = Value::of(bracketed(&cell.text).map_or(&cell.text, |(before, _)| before));
    // A bare `½` halves, and is not added.
    (matches!(value, Value::Number(_) | Value::Length(..)) && cell.text != "½").then_some(value)
}

/// The columns in which most cells pass a test.
fn columns_of(layout: &Layout, test: fn(&Cell) -> bool) -> Vec<usize> {
    let passes = |&at: &usize| layout.body.iter().filter(|row| test(&row.cells[at])).count();
    (0..layout.header.len()).filter(|at| 2 * passes(at) > layout.body.len()).collect()
}

fn is_words(cell: &Cell) -> bool {
    Value::of(&cell.text) == Value::Words && amount(cell).is_none() && !keys::is_numeric(&cell.text)
}

/// Whether a table is words beside one column of amounts that are plainly to be added.
pub(crate) fn fits(layout: &Layout) -> bool {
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
    // A chart has no room for another column, unless that holds only remarks.
    let are_remarks =
        |at: usize| layout.header[at].mentions(&REMARKS) || layout.header[at].is_blank();
    cells.iter().all(|it| it.is_blank() || amount(it).is_some())
        && amounts.max(words) < 2
        && (headed || added)
        && (2..layout.header.len()).all(are_remarks)
}

pub(crate) fn write(layout: &Layout, name: &str, draft: &mut Draft) -> Result<(), Refusal> {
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
        if why.mentions(&LIMITS)
            && why.mentions(&["total", "modifier", "modifiers", "net"])
            && Rate::of(&why.text).is_none()
        {
            draft.set_aside(&why.with(format!("{} {}", why.text, cell.text)), UNAPPLIED);
            continue;
        }
        let amount = literal(value, cell);
        let sign = if amount.starts_with(['+', '-']) || amount == "0" { "" } else { "+" };
        let amount = format!("{sign}{amount}");
        let [amount, applies] = if let Some(rate) = Rate::of(&why.text) {
            let input = names.value(Some(&rate.noun), "case");
            inputs.push(format!("{input}: 0..{} = 0", rate.most()));
            let limited = rate.limited(&input, value, &amount);
            if rate.has_limit() && limited.is_none() {
                draft.set_aside(why, UNAPPLIED);
            }
            let cells = limited.unwrap_or_else(|| [amount, format!("per {}", rate.times(&input))]);
            let message = format!(
                "{} is read as `{}`, where `{input}` is a count from 0 to {}",
                excerpt(&why.text),
                cells.join(" ").trim_end_matches(" always"),
                rate.most()
            );
            draft.find(Outcome::Read, why.place, message);
            cells
        } else {
            if why.mentions(&["per", "each", "every", "apiece"]) {
                let message = format!(
                    "{} is read as applying once; to count it, begin it with `Per`",
                    excerpt(&why.text)
                );
                draft.find(Outcome::Read, why.place, message);
            }
            let input = names.value(Some(&why.text), "case");
            inputs.push(format!("{input}: Flag = no"));
            [amount, format!("if {input}")]
        };
        rows.push([(amount, cell.place), (applies, why.place), (quoted(&why.text), why.place)]);
    }
    for cell in layout.title.iter().chain(&layout.header) {
        if cell.mentions(&LIMITS) && cell.text.contains(char::is_numeric) {
            draft.set_aside(cell, UNAPPLIED);
        }
    }
    draft.comments_above(layout.top());
    let inputs: String = inputs.iter().map(|input| format!("\n  {input},")).collect();
    draft.open(&format!("modifiers {name}({inputs}\n){}", layout.label()), layout.header[0].place);
    rows.iter().for_each(|row| draft.row(row, None));
    draft.close();
    draft.made(Shape::Modifiers, name, format!("a chart of {}", counted(rows.len(), "modifier")));
    Ok(())
}
