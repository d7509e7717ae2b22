//! The cells under one heading, and the name that it is given.

use super::{Column, Use, typed};
use crate::Outcome;
use crate::draft::Draft;
use crate::grid::Cell;
use crate::layout::Layout;
use crate::names::{Names, label_for, proper};
use crate::value::{Dice, Value, bracketed};

/// The cells under one heading, before they have a type.
pub(crate) struct Field {
    pub(crate) name: String,
    /// What is printed for the name.
    label: String,
    pub(crate) heading: Cell,
    pub(crate) cells: Vec<Cell>,
}

impl Field {
    /// A column of a table; or two, if each of its cells holds two amounts, as in `4" (2D6)`.
    pub(crate) fn of(
        layout: &Layout,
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
        let field =
            |name, cells| Self { name, label: layout.heading(at), heading: heading.clone(), cells };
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
                vec![field(name, first), Self { label: String::new(), ..field(other, second) }]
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

    /// Its cell of a header: the name, any `inputs`, the sheet's words if they differ, and any type.
    pub(crate) fn heading_with(&self, inputs: &str, ty: &str) -> String {
        let ty = if ty.is_empty() { String::new() } else { format!(": {ty}") };
        format!("{}{inputs}{}{ty}", self.name, label_for(&self.name, &self.label))
    }

    /// Gives it a type. A kind is named after its table too, so that two tables never clash.
    pub(crate) fn typed(&self, table: &str, how: Use, draft: &mut Draft) -> Column {
        let kind = draft.types.next(proper(table) + &proper(&self.name));
        typed(&self.cells.iter().collect::<Vec<_>>(), &self.heading, &kind, how, draft)
    }
}

fn dice(cell: &Cell) -> Option<Dice> {
    if let Value::Dice(dice) = Value::of(&cell.text) { Some(dice) } else { None }
}
