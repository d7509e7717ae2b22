//! What lies beside the map: the clock, scores, tracks and piles.

use playsheet_interp::{Side, tell};
use playsheet_ir::{Type, Value, VarId, VarRole};
use playsheet_runtime::Element;
use playsheet_session::caption;
use serde_json::{Value as Json, json};

use super::look::{Cell, Fact, Look};
use crate::input::key;
use crate::rules::Home;

/// A variable with more cells than this shows only those that hold something.
const FEW_CELLS: usize = 12;
/// A number with more values than this gets no bar.
const LONGEST_TRACK: u64 = 31;

impl Look<'_, '_> {
    pub(super) fn clock(&self) -> Json {
        let stages = |var: Option<VarId>| {
            let cell = self.cells(var?).pop()?;
            let Type::Member(domain) = cell.var.ty.required() else { return None };
            let members = &self.program.domains[*domain].members;
            let names: Vec<_> = members.iter().map(|member| caption(&member.about)).collect();
            let fix = self.fact(String::new(), &cell).fix;
            (names.len() > 1).then(|| json!({ "names": names, "now": cell.scalar(), "fix": fix }))
        };
        json!({
            "turn": self.program.turn.and_then(|turn| self.cells(turn).pop()?.scalar()),
            "phases": stages(self.program.phase),
            "steps": stages(self.program.step),
        })
    }

    pub(super) fn score(&self, side: Side) -> Option<Fact> {
        Some(self.fact("Score".into(), self.cells(self.program.score?).get(side.index())?))
    }

    /// What lies before a side, or in the middle.
    pub(super) fn holdings(&self, side: Option<Side>) -> Json {
        let (mut tracks, mut piles) = (Vec::new(), Vec::new());
        let (home, shown) = match side {
            Some(_) => (Home::Sides, vec![self.side_type()]),
            None => (Home::Middle, Vec::new()),
        };
        for &id in self.rules.vars_at(home) {
            let mut cells = self.cells(id);
            cells.retain(|cell| side.is_none_or(|side| cell.indices[0] == side.index() as i64));
            if cells.len() > FEW_CELLS && !self.is_correcting() {
                cells.retain(|cell| !cell.is_blank());
            }
            let var = &self.program.vars[id];
            let named = cells.iter().map(|cell| (self.owners(cell, &shown), cell));
            if var.role == VarRole::Pile {
                piles.extend(named.filter_map(|(owners, cell)| self.pile(&owners, cell)));
            } else if !cells.is_empty() {
                let cells: Vec<_> =
                    named.map(|(owners, cell)| self.reading(owners, cell)).collect();
                tracks.push(json!({ "name": caption(&var.about), "cells": cells }));
            }
        }
        json!({ "tracks": tracks, "piles": piles })
    }

    fn reading(&self, owners: String, cell: &Cell<'_>) -> Json {
        let ty = cell.var.ty.required();
        let chip = |value: &Value| {
            let ty = ty.element().unwrap_or(ty);
            json!({ "key": key(self.program, ty, value), "text": tell(self.program, ty, value) })
        };
        let chips: Option<Vec<_>> = match cell.value() {
            Some(Value::Set(items)) => {
                Some(items.iter().map(|&it| chip(&Value::Scalar(it))).collect())
            }
            Some(Value::List(items)) => Some(items.iter().map(chip).collect()),
            _ => None,
        };
        let range = ty.range().filter(|range| (2..=LONGEST_TRACK).contains(&range.count()));
        let share = range.zip(cell.scalar());
        let share =
            share.map(|(range, at)| (at - range.min) as f64 / (range.max - range.min) as f64);
        json!({
            "fact": self.fact(owners, cell),
            "chips": chips,
            "share": share,
            "side": self.side_in(cell),
            "number": ty.range().is_some(),
        })
    }
}
