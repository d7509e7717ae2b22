//! The value of each cell of a column, as the cells around it show it.

use std::collections::HashSet;

use super::{Use, ends, literal};
use crate::draft::{Draft, excerpt};
use crate::grid::Cell;
use crate::value::{Dice, ONE, Value, affixed, fraction, step_of};
use crate::{Outcome, faces};

/// The most steps of its type that a number can be from 0.
const MOST_STEPS: i64 = 1_000_000_000;

/// The value of each cell, as the others in its column show it.
pub(super) fn read(cells: &[&Cell], commas: bool, how: Use, draft: &mut Draft) -> Vec<Value> {
    let mut values: Vec<_> = cells.iter().map(|it| Value::in_column(&it.text, commas)).collect();
    let numbers: Vec<_> = values.iter().copied().flat_map(ends).collect();
    let step = step_of(&numbers);
    let is_too_fine = numbers.iter().any(|it| (it / step).abs() >= MOST_STEPS);
    if faces::are_lists(cells) || is_too_fine {
        return values.iter().map(|&it| if it.is_amount() { Value::Words } else { it }).collect();
    }
    faces::doubt_decimals(cells, draft);
    // No game has a d1 or a d5, and few a d2, so `D2` and its fellows are more likely results.
    let is_code = |at: usize| {
        matches!(values[at], Value::Dice(Dice { count: 1, bonus: 0, .. }))
            && cells[at].text.starts_with('D')
    };
    let codes: Vec<_> = (0..cells.len()).filter(|&at| is_code(at)).collect();
    if how == Use::Combat
        || codes
            .iter()
            .any(|&at| matches!(values[at], Value::Dice(Dice { sides: 1 | 2 | 5 | 7 | 9, .. })))
    {
        codes.into_iter().for_each(|at| values[at] = Value::Words);
    }
    // `2 gp` and `5 sp` do not compare, so amounts are numbers only if all are of one thing.
    let is_open = |it: &Value| matches!(it, Value::Words | Value::Marked(_));
    let has_bare = values.iter().any(|it| matches!(it, Value::Number(_)));
    // `1/2` is a half only among numbers, and not beside `2/2`.
    let are_fractions =
        has_bare && cells.iter().all(|it| !it.text.contains('/') || fraction(&it.text).is_some());
    let amounts: Vec<_> = cells
        .iter()
        .zip(&values)
        .map(|(cell, it)| {
            let share = || Some((fraction(&cell.text).filter(|_| are_fractions)?, String::new()));
            affixed(&cell.text, commas).or_else(share).filter(|_| is_open(it))
        })
        .collect();
    let units: HashSet<_> =
        amounts.iter().flatten().map(|it| &it.1).filter(|it| !it.is_empty()).collect();
    let words = values.iter().filter(|it| is_open(it)).count() - amounts.iter().flatten().count();
    let is_share = |it: &Value| matches!(it, Value::Number(1..=ONE));
    if let Some(at) = values.iter().position(is_share).filter(|_| units.iter().any(|it| *it == "%"))
    {
        let message =
            format!("`{0}` stands among percentages, and is read as `{0}%`", cells[at].text);
        draft.find(Outcome::Read, cells[at].place, message);
    }
    let are_numbers = units.len() <= 1
        && !(has_bare && units.iter().any(|it| ["x", "×"].contains(&it.as_str())))
        && !values.iter().any(|it| matches!(it, Value::Length(..)))
        && (words == 0
            || (matches!(how, Use::Property | Use::Field)
                && amounts.iter().flatten().count() > words.min(1)));
    for (value, amount) in values.iter_mut().zip(&amounts).filter(|it| is_open(it.0)) {
        *value =
            amount.as_ref().filter(|_| are_numbers).map_or(Value::Words, |it| Value::Marked(it.0));
    }
    values
}

/// Where at least half the cells are numbers, or lengths, the others are `none` so that those stay so.
pub(super) fn clear_odd_cells(values: &mut [Value], cells: &[&Cell], draft: &mut Draft) {
    let is_given = |it: &Value| !matches!(it, Value::Blank | Value::None);
    let kinds: [fn(&Value) -> bool; 2] = [
        |it| matches!(it, Value::Number(_) | Value::Marked(_)),
        |it| matches!(it, Value::Length(..)),
    ];
    let count = |test: fn(&Value) -> bool| values.iter().filter(|it| test(it)).count();
    let Some(is_usual) = kinds.into_iter().find(|&it| 2 * count(it) >= count(is_given)) else {
        return;
    };
    let given: Vec<_> = values.iter().copied().filter(is_given).collect();
    if given.iter().any(|it| matches!(it, Value::Dice(_))) && given.iter().all(|it| it.is_amount())
    {
        return;
    }
    for (value, cell) in values.iter_mut().zip(cells).filter(|it| is_given(it.0) && !is_usual(it.0))
    {
        *value = Value::None;
        if cell.is_among(&["none"]) {
            continue;
        }
        let message = format!(
            "{} stands among amounts, so it is printed, but a rule reads it as `none`",
            excerpt(&cell.text)
        );
        draft.find(Outcome::Read, cell.place, message);
    }
}

/// Gives bare numbers the unit of the lengths around them, if those agree and are no fewer.
pub(super) fn lend_unit(values: &mut [Value], cells: &[&Cell], thrown: bool, draft: &mut Draft) {
    let unit = |value: &Value| match *value {
        Value::Length(_, unit) | Value::Dice(Dice { unit, .. }) if !unit.is_empty() => Some(unit),
        _ => None,
    };
    let units: Vec<_> = values.iter().filter_map(unit).collect();
    let bare = values.iter().filter(|it| matches!(it, Value::Number(1..))).count();
    let Some(&unit) = units.first() else { return };
    let is_agreed = bare <= units.len() && units.iter().all(|it| *it == unit);
    for (value, cell) in values.iter_mut().zip(cells) {
        *value = match *value {
            // Nought is the same in any unit.
            Value::Number(number) if is_agreed || (number == 0 && bare == 0) => {
                Value::Length(number, unit)
            }
            Value::Dice(dice @ Dice { bonus: 0, unit: "", .. }) if is_agreed && thrown => {
                Value::Dice(Dice { unit, ..dice })
            }
            _ => continue,
        };
        let (text, length) = (&cell.text, literal(*value, cell));
        let message =
            format!("`{text}` has no unit, and is read as `{length}` like its neighbours");
        draft.find(Outcome::Read, cell.place, message);
    }
}
