//! A column of values, and the narrowest type that holds them all.
//!
//! Words become the members of a kind, and are kept whole as their labels. A value that is printed
//! with more than the language can write, such as `4+` or `3 gold`, has the cell's own text after it.

mod field;
mod reading;

pub(crate) use self::field::Field;
use self::reading::{clear_odd_cells, lend_unit, read};
use crate::draft::{Draft, Written, excerpt};
use crate::grid::Cell;
use crate::names::{Members, quoted};
use crate::value::{ONE, Value, are_codes, doubt, figure, range_of};
use crate::{Outcome, faces};

pub(crate) struct Column {
    pub(crate) ty: String,
    pub(crate) cells: Vec<Written>,
}

/// What a column is for, which settles how an odd cell is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Use {
    /// Of a card or a piece. Dice are words here, since they cannot be thrown when it is read.
    Property,
    /// One of several results of a row.
    Field,
    /// The only result of a row, where words are results like any number, and a blank is a gap.
    Result,
    /// The cells of a grid.
    Grid,
    /// Those of a grid under odds, where `D2` is a code.
    Combat,
}

/// An effect, after its title if it has one.
pub(crate) fn titled(title: &Cell, effect: &Cell) -> Cell {
    match (title.is_filled(), effect.is_filled()) {
        (true, true) => effect.with(format!("{}: {}", title.text, effect.text)),
        (true, false) => title.clone(),
        (false, _) => effect.clone(),
    }
}

/// A cell of a column of effects. A dash says that nothing happens, and a blank is a gap.
pub(crate) fn prose(cell: &Cell) -> Written {
    let text = match Value::of(&cell.text) {
        Value::Blank => String::new(),
        Value::None => "nothing".to_owned(),
        _ => quoted(&cell.text),
    };
    (text, cell.place)
}

/// Writes some cells, and declares the kind that they need, if any.
pub(crate) fn typed(
    cells: &[&Cell],
    heading: &Cell,
    kind: &str,
    how: Use,
    draft: &mut Draft,
) -> Column {
    if let Some(column) = faces::column(cells, heading, draft) {
        return column;
    }
    let commas = faces::decimal_commas(cells).unwrap_or(draft.has_decimal_commas);
    let mut values = read(cells, commas, how, draft);
    let thrown = how != Use::Property;
    lend_unit(&mut values, cells, thrown, draft);
    if matches!(how, Use::Property | Use::Field) {
        clear_odd_cells(&mut values, cells, draft);
    }
    let given = || values.iter().copied().filter(|it| !matches!(it, Value::Blank | Value::None));
    let texts = cells.iter().zip(&values).filter(|it| !matches!(it.1, Value::Blank | Value::None));
    let has_codes = are_codes(texts.map(|it| it.0.text.as_str()));
    let plain = plain_type(&given().collect::<Vec<_>>(), thrown).filter(|_| !has_codes);

    let mut members = Members::default();
    let is_kind = plain.is_none() && !has_codes;
    let held: Vec<_> = given().filter(|it| matches!(it, Value::Number(_))).flat_map(ends).collect();
    let is_named = |it: &Value| {
        is_kind && !matches!(it, Value::Number(_) | Value::Length(..) | Value::Blank | Value::None)
    };
    let named = cells.iter().zip(&values).filter(|(_, value)| is_named(value));
    members.meet(named.map(|(cell, _)| *cell), draft);
    let numbers = (is_kind && !held.is_empty()).then(|| members.holder("Number", &range_of(&held)));
    let lengths = (is_kind && given().any(|it| matches!(it, Value::Length(..))))
        .then(|| members.holder("Distance", "Length"));
    let written = cells.iter().zip(&values).map(|(cell, &value)| {
        let holder = if matches!(value, Value::Length(..)) { &lengths } else { &numbers };
        let text = match (value, holder) {
            (Value::Blank, _) if how != Use::Result => "-".to_owned(),
            (Value::Blank | Value::None, _) => printed(value, cell),
            _ if has_codes => members.figure(&cell.text, ""),
            (Value::Number(_) | Value::Length(..), Some(holder)) => {
                format!("{holder}({}) {}", literal(value, cell), quoted(&cell.text))
            }
            _ if plain.is_some() => printed(value, cell),
            _ => return (members.name(&cell.text), cell.place),
        };
        if let Some(why) = doubt(&cell.text, commas).filter(|_| value.is_amount()) {
            let message = format!("`{}` is read as `{}`: {why}", cell.text, literal(value, cell));
            draft.find(Outcome::Read, cell.place, message);
        }
        (text, cell.place)
    });
    let written = written.collect();
    if let Some((holder, at)) = numbers.or(lengths).zip(values.iter().position(is_named)) {
        let text = excerpt(&cells[at].text);
        let message = format!(
            "{text} stands among amounts, so each cell is a member of `{kind}`, and an amount is `{holder}(…)`"
        );
        draft.find(Outcome::Read, cells[at].place, message);
    }
    let ty = plain.unwrap_or_else(|| {
        draft.kind(kind, &members.declared, cells[0].place);
        kind.to_owned()
    });
    let is_optional =
        values.contains(&Value::None) || (values.contains(&Value::Blank) && how != Use::Result);
    Column { ty: format!("{ty}{}", if is_optional { " or none" } else { "" }), cells: written }
}

/// A value, and then the cell's own text if that says more.
fn printed(value: Value, cell: &Cell) -> String {
    let says_more = match value {
        Value::Marked(_) => true,
        Value::None => Value::of(&cell.text) != Value::None,
        Value::Number(number)
            if number.abs() >= 1000 * ONE && cell.text.contains([',', '.', ' ']) =>
        {
            true
        }
        Value::Dice(_) if cell.text.to_lowercase().starts_with("1d") => {
            return format!("1{}", literal(value, cell));
        }
        _ => {
            cell.text.contains('½')
                || cell.text.starts_with('0')
                    && cell.text[1..].starts_with(|it: char| it.is_ascii_digit())
        }
    };
    let own = if says_more { format!(" {}", quoted(&cell.text)) } else { String::new() };
    literal(value, cell) + &own
}

/// The range, `Length` or `Flag` that holds all of some values, if one does.
fn plain_type(values: &[Value], thrown: bool) -> Option<String> {
    let all = |test: &dyn Fn(Value) -> bool| values.iter().copied().all(test);
    let is_thrown = |value, are_lengths: bool| match value {
        Value::Dice(dice) => thrown && dice.unit.is_empty() != are_lengths,
        _ => false,
    };
    if all(&|it| matches!(it, Value::Number(_) | Value::Marked(..)) || is_thrown(it, false)) {
        Some(range_of(&values.iter().copied().flat_map(ends).collect::<Vec<_>>()))
    } else if all(&|it| matches!(it, Value::Length(..)) || is_thrown(it, true)) {
        Some("Length".to_owned())
    } else {
        all(&|it| matches!(it, Value::Flag(_))).then(|| "Flag".to_owned())
    }
}

/// The least and the most that a number or some dice can be.
fn ends(value: Value) -> Vec<i64> {
    match value {
        Value::Number(number) | Value::Marked(number) => vec![number],
        Value::Dice(dice) => dice.ends().to_vec(),
        _ => Vec::new(),
    }
}

/// A value that is not words, as the language writes it.
pub(crate) fn literal(value: Value, cell: &Cell) -> String {
    let sign = if cell.text.starts_with('+') { "+" } else { "" };
    match value {
        Value::Blank | Value::Words => String::new(),
        Value::None => "-".to_owned(),
        Value::Flag(flag) => if flag { "yes" } else { "no" }.to_owned(),
        Value::Number(number) | Value::Marked(number) => format!("{sign}{}", figure(number)),
        Value::Length(number, unit) => format!("{sign}{}{unit}", figure(number)),
        Value::Dice(dice) => dice.written(),
    }
}
