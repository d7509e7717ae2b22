//! The pieces as a game begins. Each has a number, which ties its counter to its roster.

use std::collections::HashMap;

use maud::{Markup, html};
use playsheet_interp::{Game, label, show};
use playsheet_ir::{DomainId, DomainRole, Program, Type, Value, Var, VarId, VarRole};

use crate::measure::mm;

/// Black, white and two greys tell four sides apart without colour.
const SHADES: usize = 4;
pub(crate) const WIDTH: f64 = 5.0;
pub(crate) const HEIGHT: f64 = 3.6;

/// A piece that has a position.
pub(crate) struct Counter {
    pub roster: DomainId,
    pub number: usize,
    pub side: Option<usize>,
    /// The map that it is on, unless it is on the field.
    pub map: Option<DomainId>,
    pub at: Value,
}

/// A game before anything has happened in it.
pub(crate) struct Start<'g> {
    pub program: &'g Program,
    game: Game<'g>,
    columns: HashMap<DomainId, Vec<VarId>>,
    pub counters: Vec<Counter>,
}

impl<'g> Start<'g> {
    pub(crate) fn new(game: Game<'g>) -> Self {
        let program = game.machine().program();
        let mut columns: HashMap<_, Vec<_>> = HashMap::new();
        for (id, var) in program.vars.iter().filter(|(_, it)| it.role == VarRole::Column) {
            if let [Type::Member(owner)] = var.indices[..] {
                columns.entry(owner).or_default().push(id);
            }
        }
        let mut start = Start { program, game, columns, counters: Vec::new() };
        for (roster, domain) in program.domains.iter() {
            if matches!(domain.role, DomainRole::Pieces { .. }) {
                start.place(roster);
            }
        }
        start
    }

    /// The columns of a roster or a map, with their cells.
    pub(crate) fn columns(&self, owner: DomainId) -> Vec<(&'g Var, Vec<Value>)> {
        let columns = self.columns.get(&owner).into_iter().flatten();
        columns.map(|&id| (&self.program.vars[id], self.game.cells(id))).collect()
    }

    fn place(&mut self, roster: DomainId) {
        let (program, columns) = (self.program, self.columns(roster));
        let map = |var: &Var| match *var.ty.required() {
            Type::Point if program.field.is_some() => Some(None),
            Type::Member(it) if matches!(program.domains[it].role, DomainRole::Spaces(_)) => {
                Some(Some(it))
            }
            _ => None,
        };
        let spots = columns.iter().filter_map(|(var, cells)| Some((var, map(var)?, cells)));
        let Some((_, map, spots)) = spots.min_by_key(|(var, ..)| var.about.name != "at") else {
            return;
        };
        if spots.iter().all(|it| *it == Value::None) {
            return;
        }
        let sides =
            columns.iter().find(|(var, _)| *var.ty.required() == Type::Member(program.sides));
        for (piece, at) in spots.iter().enumerate() {
            let side = sides.and_then(|(_, it)| {
                if let Value::Scalar(side) = it[piece] { Some(side as usize) } else { None }
            });
            let number = self.counters.len() + 1;
            self.counters.push(Counter { roster, number, side, map, at: at.clone() });
        }
    }

    /// The counters of a roster, to stand before its rows.
    pub(crate) fn marks(&self, roster: DomainId) -> Vec<Markup> {
        let first = self.counters.partition_point(|it| it.roster < roster);
        let own = self.counters[first..].iter().take_while(|it| it.roster == roster);
        own.map(|it| html! { span class={ "counter " (shade(it.side)) } { (it.number) } }).collect()
    }

    /// Which shade is which side's.
    pub(crate) fn key(&self, map: Option<DomainId>) -> Markup {
        let has_sides = self.counters.iter().any(|it| it.map == map && it.side.is_some());
        let side = Type::Member(self.program.sides);
        let count =
            if has_sides { self.program.domains[self.program.sides].members.len() } else { 0 };
        html! { @for at in 0..count {
            span.entry { span class={ "counter " (shade(Some(at))) } { "\u{a0}" } " " (self.words(&side, &Value::Scalar(at as i64))) }
        } }
    }

    /// A value by its label.
    pub(crate) fn words(&self, ty: &Type, value: &Value) -> String {
        match (ty.required(), value) {
            (Type::Member(domain), &Value::Scalar(at)) => {
                label(&self.program.domains[*domain].members[at as usize].about).to_owned()
            }
            _ => show(self.program, ty, value),
        }
    }

    /// The counters in each space of a map.
    pub(crate) fn stacks(&self, map: DomainId) -> HashMap<usize, Vec<&Counter>> {
        let mut stacks: HashMap<_, Vec<_>> = HashMap::new();
        for counter in self.counters.iter().filter(|it| it.map == Some(map)) {
            if let Value::Scalar(space) = counter.at {
                stacks.entry(space as usize).or_default().push(counter);
            }
        }
        stacks
    }
}

fn shade(side: Option<usize>) -> String {
    side.map_or("neutral".into(), |side| format!("side{}", side % SHADES))
}

impl Counter {
    pub(crate) fn draw(&self, x: f64, y: f64) -> Markup {
        let round = if self.side.is_some() { 0.4 } else { HEIGHT / 2.0 };
        html! { g class=(shade(self.side)) {
            rect x=(mm(x - WIDTH / 2.0)) y=(mm(y - HEIGHT / 2.0)) width=(WIDTH) height=(HEIGHT) rx=(round) {}
            text x=(mm(x)) y=(mm(y + 0.9)) font-size=(if self.number < 1000 { 2.5 } else { 2.0 }) { (self.number) }
        } }
    }
}

/// Counters side by side, within some room.
pub(crate) fn stack(counters: Option<&Vec<&Counter>>, x: f64, y: f64, room: f64) -> Markup {
    let counters = counters.map_or(&[][..], Vec::as_slice);
    let gaps = counters.len().saturating_sub(1) as f64;
    let step = ((room - WIDTH) / gaps.max(1.0)).min(WIDTH + 0.3);
    html! { @for (at, counter) in counters.iter().enumerate() { (counter.draw(x + (at as f64 - gaps / 2.0) * step, y)) } }
}
