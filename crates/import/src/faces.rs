//! Cells that list the faces of a die, such as `4,5,6`.
//!
//! Half the world writes four and a half as `4,5`, so one cell settles nothing. The column and its
//! heading decide, and either reading is reported.

use crate::Outcome;
use crate::column::Column;
use crate::draft::Draft;
use crate::grid::Cell;
use crate::names::quoted;
use crate::value::{Value, has_decimal_comma, has_decimal_point, plain};

const MOST_SIDES: u8 = 20;
/// Words in the heading of a column that says what must be rolled.
const ROLLED: [&str; 9] = ["on", "hit", "save", "saves", "roll", "rolls", "die", "faces", "d6"];

/// The rising faces in a cell such as `6`, `5,6`, `5 or 6` or `1, 4-6`.
fn faces(cell: &Cell) -> Option<Vec<u8>> {
    let face = |text: &str| {
        let text = Some(text.trim()).filter(|it| !it.starts_with(['0', '+']))?;
        text.parse().ok().filter(|&it| it <= MOST_SIDES)
    };
    let mut all = Vec::new();
    for part in plain(&cell.text).replace(" or ", ",").split(',') {
        let (low, high) = part.split_once('-').unwrap_or((part, part));
        let (low, high) = (face(low)?, face(high)?);
        if high < low || all.last() >= Some(&low) {
            return None;
        }
        all.extend(low..=high);
    }
    Some(all)
}

/// The cells as sets of numbers, if that is the likelier reading.
pub(crate) fn column(cells: &[&Cell], heading: &Cell, draft: &mut Draft) -> Option<Column> {
    let read = |cell: &&Cell| match Value::of(&cell.text) {
        Value::Blank | Value::None => Some(Vec::new()),
        _ => faces(cell),
    };
    let all: Vec<_> = cells.iter().map(read).collect::<Option<_>>()?;
    let is_list = |cell: &Cell| cell.text.contains(',') || cell.text.contains(" or ");
    let lists = || cells.iter().zip(&all).filter(|(cell, _)| is_list(cell));
    let (first, first_faces) = lists().next()?;
    let is_certain = lists().any(|(cell, _)| !has_decimal_comma(&cell.text));
    let is_likely = lists().all(|(_, faces)| matches!(faces[..], [a, b] if a + 1 == b))
        && (heading.mentions(&ROLLED) || lists().any(|(_, faces)| faces[..] == [5, 6]));
    if !is_certain && !is_likely {
        return None;
    }
    let written = |faces: &[u8]| format!("{faces:?}");
    let fix = if is_certain { "" } else { "; for decimals, write a point" };
    let message = format!(
        "`{}` is read as the set {}, and each cell of this column as a set{fix}",
        first.text,
        written(first_faces)
    );
    draft.find(Outcome::Read, first.place, message);
    let cell = |(cell, faces): (&&Cell, &Vec<u8>)| {
        (
            format!(
                "{} {}",
                written(faces),
                quoted(if cell.is_blank() { "–" } else { &cell.text })
            ),
            cell.place,
        )
    };
    let ty = format!("set of 1..{}", all.iter().flatten().max()?);
    Some(Column { ty, cells: cells.iter().zip(&all).map(cell).collect() })
}

/// Whether a column has a cell such as `1,1,2`, which shows that none of its commas marks decimals.
pub(crate) fn are_lists(cells: &[&Cell]) -> bool {
    let is_figure = |it: &str| it.trim().parse::<u16>().is_ok();
    let is_list = |it: &str| {
        it.contains(',') && it.split(',').all(is_figure) && Value::of(it) == Value::Words
    };
    cells.iter().any(|cell| is_list(&cell.text))
}

/// Whether the commas in some numbers mark decimals, if the numbers show it.
pub(crate) fn decimal_commas(cells: &[&Cell]) -> Option<bool> {
    let any = |test: fn(&str) -> bool| cells.iter().any(|cell| test(&cell.text));
    let has_commas = any(has_decimal_comma) && !are_lists(cells);
    (has_commas || any(has_decimal_point)).then_some(has_commas)
}

/// Reports that commas are read as decimals, if every one of them could as well part two faces.
pub(crate) fn doubt_decimals(cells: &[&Cell], draft: &mut Draft) {
    let decimals = || cells.iter().filter(|cell| has_decimal_comma(&cell.text));
    if let Some(Cell { text, place, .. }) = decimals().next()
        && decimals().all(|cell| faces(cell).is_some())
    {
        let (number, list) = (text.replace(',', "."), text.replace(',', ", "));
        let message = format!(
            "`{text}` is read as {number}, and so are those like it; for two numbers, write `{list}`"
        );
        draft.find(Outcome::Read, *place, message);
    }
}
