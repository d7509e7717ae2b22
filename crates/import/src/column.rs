//! A column of values, and the narrowest type that holds them all.
//!
//! The language has no type for text, so words become the members of a kind, and are kept whole as
//! their labels. Numbers or lengths among words are held by one more member, and so stay what they are.

use playsheet_source::list;

use crate::draft::{Draft, Written, excerpt};
use crate::grid::Cell;
use crate::layout::Layout;
use crate::names::{Members, Names, proper, quoted};
use crate::value::{Dice, Value, bracketed, doubt, figure, has_decimal_comma, range_of};
use crate::{Outcome, faces};

pub(crate) struct Column {
    pub(crate) ty: String,
    /// A blank stays blank.
    pub(crate) cells: Vec<Written>,
}

/// The cells under one heading, before they have a type.
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) heading: Cell,
    pub(crate) cells: Vec<Cell>,
}

impl Field {
    /// A column of a table; or two, if each of its cells holds two amounts, as in `4" (2D6)`.
    pub(crate) fn of(
        layout: &Layout<'_>,
        at: usize,
        names: &mut Names,
        draft: &mut Draft,
    ) -> Vec<Self> {
        let (heading, cells) = (&layout.header[at], layout.column(at));
        let fallback = if layout.header.len() == 2 {
            "result".into()
        } else {
            format!("column_{}", heading.place.letters().to_lowercase())
        };
        let name = names.value(Some(&layout.heading(at)), &fallback);
        let halves = |cell: &&Cell| match Value::of(&cell.text) {
            Value::Blank | Value::None => Some(((*cell).clone(), (*cell).clone())),
            _ => bracketed(&cell.text)
                .filter(|(a, b)| Value::of(a).is_amount() && Value::of(b).is_amount())
                .map(|(a, b)| (cell.with(a), cell.with(b))),
        };
        let pairs: Option<(Vec<_>, Vec<_>)> = cells.iter().map(halves).collect();
        let field = |name, cells| Self { name, heading: heading.clone(), cells };
        let mut fields = match pairs.filter(|_| cells.iter().any(|cell| cell.text.contains('('))) {
            None => vec![field(name, cells.into_iter().cloned().collect())],
            Some((first, second)) => {
                let ending =
                    if second.iter().any(|cell| dice(cell).is_some()) { "dice" } else { "second" };
                let other = names.unique(format!("{name}_{ending}"));
                let message = format!(
                    "this column has two values in each cell, which become `{name}` and `{other}`"
                );
                draft.find(Outcome::Read, heading.place, message);
                vec![field(name, first), field(other, second)]
            }
        };
        if format!("{} {}", layout.groups[at], heading.text).to_lowercase().contains("number of") {
            fields.iter_mut().for_each(|field| field.count_dice(draft));
        }
        fields
    }

    /// Makes `3D6` the number 3, under a heading that says how many dice, and not what they total.
    fn count_dice(&mut self, draft: &mut Draft) {
        let all: Vec<_> = self.cells.iter().filter_map(dice).collect();
        let Some(&Dice { sides, .. }) = all.first() else { return };
        if all.iter().all(|it| it.sides == sides && it.bonus == 0 && it.unit.is_empty()) {
            let message =
                format!("`{}` is how many d{sides} are rolled, as the heading says", self.name);
            draft.find(Outcome::Read, self.heading.place, message);
            for cell in &mut self.cells {
                if let Some(dice) = dice(cell) {
                    cell.text = dice.count.to_string();
                }
            }
        }
    }

    /// Gives it a type. A kind is named after its table too, so that two tables never clash.
    pub(crate) fn typed(&self, table: &str, thrown: bool, draft: &mut Draft) -> Column {
        let kind = format!("{}{}", proper(table), proper(&self.name));
        typed(&self.cells.iter().collect::<Vec<_>>(), &self.heading, &kind, thrown, draft)
    }
}

fn dice(cell: &Cell) -> Option<Dice> {
    if let Value::Dice(dice) = Value::of(&cell.text) { Some(dice) } else { None }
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

/// Writes some cells, and declares the kind that they need, if any. Dice are words unless they can
/// be `thrown` each time that the cell is read.
pub(crate) fn typed(
    cells: &[&Cell],
    heading: &Cell,
    kind: &str,
    thrown: bool,
    draft: &mut Draft,
) -> Column {
    if let Some(column) = faces::column(cells, heading, draft) {
        return column;
    }
    faces::doubt_decimals(cells, draft);
    let commas = cells.iter().any(|cell| has_decimal_comma(&cell.text));
    let mut values: Vec<_> =
        cells.iter().map(|cell| Value::in_column(&cell.text, commas)).collect();
    lend_unit(&mut values, cells, thrown, draft);
    let given = || values.iter().copied().filter(|it| !matches!(it, Value::Blank | Value::None));
    let plain = plain_type(&given().collect::<Vec<_>>(), thrown);
    if plain.is_some()
        && let Some(at) = values.iter().position(|it| matches!(it, Value::Marked(..)))
    {
        let (text, number) = (&cells[at].text, literal(values[at], cells[at]));
        let message = format!("`{text}` is read as the number {number}, and so are those like it");
        draft.find(Outcome::Read, cells[at].place, message);
    }

    let mut members = Members::default();
    let held: Vec<_> = given().filter(|it| matches!(it, Value::Number(_))).flat_map(ends).collect();
    let is_kind = plain.is_none();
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
            (Value::Number(_) | Value::Length(..), Some(holder)) => {
                format!("{holder}({})", literal(value, cell))
            }
            (Value::Blank | Value::None, _) => literal(value, cell),
            _ if plain.is_some() => literal(value, cell),
            _ => return (members.name(&cell.text), cell.place),
        };
        if let Some(why) = doubt(&cell.text, commas) {
            draft.find(
                Outcome::Read,
                cell.place,
                format!("`{}` is read as {text}: {why}", cell.text),
            );
        }
        (text, cell.place)
    });
    let written = written.collect();
    if is_kind {
        report_mixture(
            &values,
            cells,
            kind,
            &Vec::from_iter(numbers.iter().chain(&lengths)),
            draft,
        );
    }
    let ty = plain.unwrap_or_else(|| {
        draft.kind(kind, &members.declared, cells[0].place);
        kind.to_owned()
    });
    let or_none = if values.contains(&Value::None) { " or none" } else { "" };
    Column { ty: format!("{ty}{or_none}"), cells: written }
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
        Value::Number(number) | Value::Marked(number, _) => vec![number],
        Value::Dice(dice) => dice.ends().to_vec(),
        _ => Vec::new(),
    }
}

/// Gives bare numbers the unit of the lengths around them, if those agree and are no fewer.
fn lend_unit(values: &mut [Value], cells: &[&Cell], thrown: bool, draft: &mut Draft) {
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
        let message = format!("`{text}` has no unit, and is read as {length} like its neighbours");
        draft.find(Outcome::Read, cell.place, message);
    }
}

/// Says why a column with amounts in it is a kind, at the cell that is the odd one out.
fn report_mixture(
    values: &[Value],
    cells: &[&Cell],
    kind: &str,
    holders: &[&String],
    draft: &mut Draft,
) {
    let count = |test: fn(&Value) -> bool| values.iter().filter(|it| test(it)).count();
    let is_number: fn(&Value) -> bool = |it| matches!(it, Value::Number(_) | Value::Marked(..));
    let is_length: fn(&Value) -> bool = |it| matches!(it, Value::Length(..));
    let (is_usual, usual) = match (count(is_number), count(is_length)) {
        (0, 0) => return,
        (numbers, lengths) if numbers > lengths => (is_number, "numbers"),
        _ => (is_length, "lengths"),
    };
    let is_odd = |it: &Value| !is_usual(it) && !matches!(it, Value::Blank | Value::None);
    let Some(at) = values.iter().position(is_odd) else { return };
    let amounts = match holders {
        [] => "the numbers are only names".to_owned(),
        _ => format!("an amount is {}", list(holders.iter().map(|it| format!("`{it}(…)`")), "or")),
    };
    let text = excerpt(&cells[at].text);
    let message =
        format!("{text} stands among {usual}, so each cell is a member of `{kind}`, and {amounts}");
    draft.find(Outcome::Read, cells[at].place, message);
}

/// A value that is not words, as the language writes it.
pub(crate) fn literal(value: Value, cell: &Cell) -> String {
    let sign = if cell.text.starts_with('+') { "+" } else { "" };
    match value {
        Value::Blank | Value::Words => String::new(),
        Value::None => "-".to_owned(),
        Value::Flag(flag) => if flag { "yes" } else { "no" }.to_owned(),
        Value::Number(number) | Value::Marked(number, _) => format!("{sign}{}", figure(number)),
        Value::Length(number, unit) => format!("{sign}{}{unit}", figure(number)),
        Value::Dice(dice) => dice.written(),
    }
}
