//! The chart panel: each chart as a form, and what comes of filling one in.
//!
//! What a browser sends is read as values of the inputs' types, and never as rules. The chart is
//! then called from a function that is built here, in a copy of the program that starts from as
//! much of the position as that browser can see.

mod answer;
mod call;

use std::collections::HashSet;

use playsheet_interp::{Sight, Viewer};
use playsheet_ir::{
    About, Expr, Function, FunctionId, FunctionRole, Id, Program, Type, VarId, VarRole,
};
use playsheet_session::caption;
use playsheet_source::Refusal;
use serde::Deserialize;
use serde_json::{Value as Json, json};

pub use self::answer::Calculation;
use self::call::{Call, is_whole, total_of, usual_dice};
use crate::input::Field;
use crate::{Browser, Table};

/// A chart's form, filled in.
#[derive(Deserialize)]
pub struct Consultation {
    edition: u64,
    chart: usize,
    values: Vec<String>,
}

fn charts(program: &Program) -> impl Iterator<Item = (FunctionId, &Function)> {
    // A trigger has copies of the actions that it calls.
    let mut seen = HashSet::new();
    program.functions.iter().filter(move |(_, function)| {
        use FunctionRole::{Action, Chart, Table};
        let is_chart = matches!(function.role, Chart | Table | Action) && function.result.is_some();
        is_chart && seen.insert(function.about.span)
    })
}

/// The inputs of a chart, by name and type.
fn inputs(chart: &Function) -> impl Iterator<Item = (About, &Type)> {
    chart.params.iter().map(|param| {
        let local = &chart.locals[param.local];
        (About { name: local.name.clone(), ..About::default() }, &local.ty)
    })
}

/// Whether its total can be added to a throw, which is then the last field of its form.
fn modifies_dice(program: &Program, chart: &Function) -> bool {
    chart.result.as_ref().and_then(|ty| total_of(program, ty)).is_some_and(is_whole)
}

impl Table<'_> {
    /// The form of each chart. It is the same for every browser and every game.
    pub fn charts(&self) -> Json {
        let program = &self.rules.program;
        let form = |(id, chart): (FunctionId, &Function)| {
            let field = |((about, ty), param): ((About, &Type), &playsheet_ir::Param)| {
                let value = param.default.clone().unwrap_or_else(|| program.blank(ty));
                let field = Field::new(program, &about, ty, &value);
                let dice =
                    usual_dice(&about.name, ty).filter(|_| chart.role == FunctionRole::Table);
                Field { value: dice.unwrap_or(field.value), ..field }
            };
            json!({
                "id": id.index(),
                "name": caption(&About { label: None, ..chart.about.clone() }),
                "kind": match chart.role {
                    FunctionRole::Chart => "Modifiers",
                    FunctionRole::Table => "Tables",
                    _ => "Actions",
                },
                "doc": chart.about.doc.split("\n\n").next(),
                "fields": inputs(chart).zip(&chart.params).map(field).collect::<Vec<_>>(),
                "modifies": modifies_dice(program, chart),
            })
        };
        json!({ "edition": self.controls.edition, "charts": charts(program).map(form).collect::<Vec<_>>() })
    }

    /// Sets up the work of answering a form, which can then be done on another thread.
    pub fn consult(&self, browser: Browser, form: &Consultation) -> Result<Calculation, Refusal> {
        let rules = &self.rules.program;
        let is_filled = |chart: &Function| {
            form.values.len() == chart.params.len() + usize::from(modifies_dice(rules, chart))
        };
        let (id, chart) = charts(rules)
            .find(|(id, chart)| id.index() == form.chart && is_filled(chart))
            .filter(|_| form.edition == self.controls.edition)
            .ok_or_else(|| Refusal::new("the rules have no such chart now", "pick it again"))?;

        let mut call = Call::default();
        for ((about, ty), text) in inputs(chart).zip(&form.values) {
            call.argument(rules, &about, ty, text)?;
        }
        let dice = form.values.get(chart.params.len()).filter(|it| !it.trim().is_empty());
        let (mut program, mut notes) = (rules.clone(), std::mem::take(&mut call.notes));
        let function = call.add_to(&mut program, id, dice.map(String::as_str))?;
        notes.extend(self.set_out(&mut program, self.viewer(browser), id));
        Ok(Calculation { program, function, notes })
    }

    /// Makes a program start from the present position, unless the chart reads something that the
    /// viewer cannot see. Gives a note if that is so, or if the position matters.
    fn set_out(&self, program: &mut Program, viewer: Viewer, chart: FunctionId) -> Option<String> {
        let (game, summary) = (self.session.game(), &self.rules.summary);
        let seen = |id: VarId| {
            let value = |sight| if let Sight::Seen(value) = sight { Some(value) } else { None };
            game.sights(viewer, id).into_iter().map(value).collect::<Option<Vec<_>>>()
        };
        // The compiler's own variables say nothing of who may see them.
        let is_ours =
            |id: &VarId| self.has_secrets() && program.vars[*id].role == VarRole::Internal;
        let reads = summary.of_function(chart).reads.iter().filter(|id| !is_ours(id));
        let options = crate::input::options(program).map(|(id, _)| id);
        let cells: Vec<_> = reads.chain(options).map(|id| (id, seen(id))).collect();
        let is_hidden = cells.iter().any(|(_, values)| values.is_none());
        let is_moving = cells.iter().any(|(id, _)| !summary.is_constant(*id));
        for (id, values) in cells {
            let var = &mut program.vars[id];
            if let Some(values) = values.filter(|_| !is_hidden || var.role == VarRole::Option) {
                var.initial =
                    values.into_iter().map(|it| Expr::literal(it, var.ty.clone())).collect();
            }
        }
        if is_hidden {
            return Some(
                "It reads something that you cannot see, so this is for a new game.".into(),
            );
        }
        program.setup = None;
        is_moving.then(|| "This is for the game as it stands.".into())
    }
}
