//! The state through one viewer's eyes, a cell at a time.

use std::collections::{BTreeMap, BTreeSet};

use playsheet_interp::{Game, Sight, Viewer, show, tell};
use playsheet_ir::{Id, Program, Type, Value, Var, VarId, VarRole};
use playsheet_session::{cell_name, correctable};
use serde::Serialize;

use crate::Rules;
use crate::input::Input;

pub(super) struct Look<'a, 'm> {
    pub(super) rules: &'m Rules,
    pub(super) program: &'m Program,
    /// It has the secrets, so it is private to this file.
    game: &'a Game<'m>,
    viewer: Viewer,
    /// Empty for all but the umpire.
    correctable: BTreeSet<VarId>,
}

/// One cell of a variable.
pub(super) struct Cell<'m> {
    pub(super) id: VarId,
    pub(super) var: &'m Var,
    pub(super) indices: Vec<i64>,
    pub(super) sight: Sight,
}

/// A value under its name.
#[derive(Serialize)]
pub(super) struct Fact {
    pub(super) name: String,
    pub(super) text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) fix: Option<Fix>,
}

/// What the umpire needs to correct a [`Fact`].
#[derive(Serialize)]
pub(super) struct Fix {
    cell: String,
    value: String,
    /// Which of the scene's inputs asks for it.
    input: usize,
}

impl Cell<'_> {
    pub(super) fn value(&self) -> Option<&Value> {
        if let Sight::Seen(value) = &self.sight { Some(value) } else { None }
    }

    pub(super) fn scalar(&self) -> Option<i64> {
        if let Some(&Value::Scalar(value)) = self.value() { Some(value) } else { None }
    }

    /// Whether it is seen to hold `none`, `no`, 0 or an empty set.
    pub(super) fn is_blank(&self) -> bool {
        match &self.sight {
            Sight::Seen(Value::None) | Sight::Backs(0) => true,
            Sight::Seen(Value::Scalar(0)) => !matches!(self.var.ty.required(), Type::Member(_)),
            Sight::Seen(Value::Set(items)) => items.is_empty(),
            Sight::Seen(Value::List(items)) => items.is_empty(),
            _ => false,
        }
    }

    /// Its index of some type, if it has one.
    pub(super) fn index(&self, ty: &Type) -> Option<usize> {
        self.var.indices.iter().position(|it| it == ty).map(|at| self.indices[at] as usize)
    }
}

impl<'a, 'm> Look<'a, 'm> {
    pub(super) fn new(
        rules: &'m Rules,
        game: &'a Game<'m>,
        viewer: Viewer,
        may_correct: bool,
    ) -> Self {
        let program = &rules.program;
        let correctable = correctable(program).filter(|_| may_correct).collect();
        Self { rules, program, game, viewer, correctable }
    }

    pub(super) fn cells(&self, id: VarId) -> Vec<Cell<'m>> {
        let (var, sights) = (&self.program.vars[id], self.game.sights(self.viewer, id));
        let cell = |(indices, sight)| Cell { id, var, indices, sight };
        self.program.cells(id).zip(sights).map(cell).collect()
    }

    /// What a variable without indices holds, if that is seen.
    pub(super) fn value(&self, id: VarId) -> Option<Value> {
        self.cells(id).first()?.value().cloned()
    }

    /// Whether the rules can change it, as against an umpire.
    pub(super) fn changes(&self, id: VarId) -> bool {
        !self.rules.summary.is_constant(id)
    }

    pub(super) fn is_correcting(&self) -> bool {
        !self.correctable.is_empty()
    }

    pub(super) fn side_type(&self) -> Type {
        Type::Member(self.program.sides)
    }

    /// The side that a cell holds, if it holds one.
    pub(super) fn side_in(&self, cell: &Cell<'_>) -> Option<usize> {
        let side = cell.scalar().filter(|_| *cell.var.ty.required() == self.side_type());
        side.map(|side| side as usize)
    }

    pub(super) fn words(&self, cell: &Cell<'_>) -> String {
        match &cell.sight {
            Sight::Seen(Value::None) => "–".into(),
            Sight::Seen(Value::Set(items)) if items.is_empty() => "–".into(),
            &Sight::Seen(Value::Point(x, y)) => {
                // A tenth of a unit is as near as anyone measures.
                let tenth = playsheet_interp::unit(self.program).length().micrometres() / 10;
                let near = |it: i64| (it + tenth / 2).div_euclid(tenth) * tenth;
                tell(self.program, &cell.var.ty, &Value::Point(near(x), near(y)))
            }
            Sight::Seen(value) => tell(self.program, &cell.var.ty, value),
            Sight::Backs(1) => "1 card".into(),
            Sight::Backs(count) => format!("{count} cards"),
            Sight::Hidden => "?".into(),
        }
    }

    /// Its indices in words, but for the first of a type that is shown some other way.
    pub(super) fn owners(&self, cell: &Cell<'_>, but: &[Type]) -> String {
        let is_shown =
            |at| but.iter().any(|ty| cell.var.indices.iter().position(|it| it == ty) == Some(at));
        let indices = cell.var.indices.iter().zip(&cell.indices).enumerate();
        let words = indices.filter(|&(at, _)| !is_shown(at));
        let words = words.map(|(_, (ty, &index))| tell(self.program, ty, &Value::Scalar(index)));
        words.collect::<Vec<_>>().join(", ")
    }

    pub(super) fn fact(&self, name: String, cell: &Cell<'_>) -> Fact {
        let value = cell.value().filter(|_| self.correctable.contains(&cell.id));
        let fix = value.map(|value| Fix {
            cell: cell_name(self.program, cell.id, &cell.indices),
            value: show(self.program, &cell.var.ty, value),
            input: cell.id.index(),
        });
        Fact { name, text: self.words(cell), fix }
    }

    /// How each thing that can be corrected is asked for.
    pub(super) fn inputs(&self) -> BTreeMap<usize, Input> {
        let vars = self.correctable.iter().map(|&id| (id, &self.program.vars[id]));
        let vars = vars.filter(|(_, var)| var.role != VarRole::InPlay);
        vars.map(|(id, var)| (id.index(), Input::of(self.program, &var.ty))).collect()
    }
}
