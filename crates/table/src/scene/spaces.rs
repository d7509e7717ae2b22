//! The spaces of a map, with the state that they have.
//!
//! How a variable is drawn goes by its type. The first kind colours the ground, and the first side
//! that can change owns the space. What else can change is a token, and what cannot is a word.

use std::collections::HashMap;

use playsheet_interp::{Sight, label};
use playsheet_ir::{DomainId, DomainRole, Type, Value, VarId, VarRole};
use playsheet_session::caption;
use serde::Serialize;

use super::look::{Cell, Fact, Look};
use crate::input::key;
use crate::rules::Home;

#[derive(Default, Serialize)]
pub(super) struct Space {
    key: Option<String>,
    name: String,
    /// Its column and row, if it is an area.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) at: Option<(f64, f64)>,
    ground: Option<String>,
    owner: Option<usize>,
    words: Vec<String>,
    pub(super) tokens: Vec<Token>,
    facts: Vec<Fact>,
}

#[derive(Serialize)]
pub(super) struct Token {
    pub(super) side: Option<usize>,
    /// A figure or a word. A flag has none.
    pub(super) text: String,
    pub(super) title: String,
}

impl Look<'_, '_> {
    pub(super) fn spaces(&self, map: DomainId) -> Vec<Space> {
        let (place, vars) = (Type::Member(map), self.rules.vars_at(Home::With(map)));
        let members = self.program.domains[map].members.iter().zip(0..);
        let mut spaces: Vec<_> = members
            .map(|(member, at)| Space {
                key: key(self.program, &place, &Value::Scalar(at)),
                name: label(&member.about).into(),
                ..Space::default()
            })
            .collect();
        let first = |test: &dyn Fn(VarId, Option<&DomainRole>) -> bool| {
            let fits = |&id: &VarId| {
                let var = &self.program.vars[id];
                var.indices.len() == 1 && test(id, self.rules.role(&var.ty))
            };
            vars.iter().copied().find(fits)
        };
        let is_column = |id: VarId| self.program.vars[id].role == VarRole::Column;
        let ground = first(&|id, role| is_column(id) && role == Some(&DomainRole::Kind));
        let owner = first(&|id, role| self.changes(id) && role == Some(&DomainRole::Sides));
        for &id in vars {
            let (cells, name) = (self.cells(id), caption(&self.program.vars[id].about));
            let usual = usual(&cells).filter(|_| !self.changes(id));
            for cell in &cells {
                let Some(at) = cell.index(&place) else { continue };
                let (space, owners) =
                    (&mut spaces[at], self.owners(cell, std::slice::from_ref(&place)));
                let full_name =
                    if owners.is_empty() { name.clone() } else { format!("{name}: {owners}") };
                if !cell.is_blank() || self.is_correcting() {
                    space.facts.push(self.fact(full_name.clone(), cell));
                }
                if cell.is_blank() || (usual == Some(&cell.sight) && ground != Some(id)) {
                    continue;
                }
                match cell.value() {
                    Some(_) if ground == Some(id) => space.ground = Some(self.words(cell)),
                    Some(_) if owner == Some(id) => space.owner = self.side_in(cell),
                    _ => self.mark(space, cell, full_name),
                }
            }
        }
        spaces
    }

    fn mark(&self, space: &mut Space, cell: &Cell<'_>, name: String) {
        let (side, words) = (cell.index(&self.side_type()), self.words(cell));
        let (text, title) = match cell.var.ty.required() {
            _ if cell.sight == Sight::Hidden => (words, name),
            Type::Flag => (String::new(), name),
            _ if self.side_in(cell).is_some() => (String::new(), format!("{name}: {words}")),
            _ => (words.clone(), format!("{name}: {words}")),
        };
        let side = side.or(self.side_in(cell));
        if side.is_some() || (self.changes(cell.id) && !text.is_empty()) {
            space.tokens.push(Token { side, text, title });
        } else if self.rules.role(&cell.var.ty).is_some() {
            space.words.push(text);
        } else {
            space.words.push(title.replace(": ", " "));
        }
    }
}

/// What more than three quarters of some cells hold, which is not worth marking.
pub(super) fn usual<'c>(cells: &'c [Cell<'_>]) -> Option<&'c Sight> {
    let mut counts: HashMap<&Sight, usize> = HashMap::new();
    cells.iter().for_each(|cell| *counts.entry(&cell.sight).or_default() += 1);
    counts.into_iter().find(|(_, count)| count * 4 > cells.len() * 3).map(|(sight, _)| sight)
}
