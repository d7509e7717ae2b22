//! What resampling needs to know of private branches.

use std::collections::BTreeMap;

use playsheet_ir::{Expr, FunctionId, Op, Place, VarId};

use crate::body::{Body, combine};

#[derive(Clone, Default)]
pub(crate) struct Privacy {
    /// For each `together` that can pause: the branches yet to run, and those that are over.
    pub(super) queues: Vec<(VarId, VarId)>,
    /// Everything that notes what the branches which are over did.
    pub(super) results: Vec<VarId>,
    /// What each variable that a branch can write held when the branches began.
    pub(super) bases: BTreeMap<VarId, VarId>,
    /// What notes the running branch's changes to each of those.
    pub(super) changes: BTreeMap<VarId, Vec<VarId>>,
    /// For each `together` that can pause: what runs before the branches, and after them.
    pub bounds: Vec<(FunctionId, FunctionId)>,
}

impl Privacy {
    pub(crate) fn can_pause(&self) -> bool {
        !self.queues.is_empty()
    }
}

impl Body<'_, '_> {
    /// Makes the branches that are over count as not yet played.
    pub(crate) fn forget_branches(&mut self) {
        let Privacy { queues, results, .. } = self.cx.clock.privacy.clone();
        for &(waiting, over) in &queues {
            self.change_set(Place::Cell(waiting, Vec::new()), false, self.cell(over, []));
            self.clear(over, []);
        }
        for var in results.into_iter().filter(|_| !queues.is_empty()) {
            self.for_each_cell(var, &mut |body, at| body.clear(var, at));
        }
    }

    /// A variable's base, and whether a branch is running, if one can be waiting now.
    pub(crate) fn base_of(&self, var: VarId) -> Option<(VarId, Expr)> {
        let privacy = Some(&self.cx.clock.privacy).filter(|it| it.can_pause())?;
        Some((*privacy.bases.get(&var)?, self.cell(self.cx.program.in_branch?, [])))
    }

    /// The cards of a pile that no running branch has put there.
    pub(crate) fn untouched_cards(&self, pile: VarId, at: &[Expr]) -> Expr {
        let cards = self.cell(pile, at);
        let Some((base, running)) = self.base_of(pile) else { return cards };
        let common = combine(Op::Intersect, cards.clone(), self.cell(base, at));
        running.choose(common, cards.clone(), cards.ty)
    }

    /// Stores into a cell as if it had held the value since before any running branch began.
    pub(crate) fn set_with_base(&mut self, var: VarId, at: &[Expr], value: Expr) {
        self.set(var, at, value);
        if let Some((base, running)) = self.base_of(var) {
            self.when(running, |body| body.set(base, at, body.cell(var, at)));
        }
    }

    /// Makes the running branch count as not having changed a cell.
    pub(crate) fn forget_change(&mut self, var: VarId, at: &[Expr]) {
        let notes = self.base_of(var).and(self.cx.clock.privacy.changes.get(&var).cloned());
        notes.into_iter().flatten().for_each(|note| self.clear(note, at));
    }

    /// Puts some cards in place of others that a pile has held since before any running branch began.
    pub(crate) fn exchange_with_base(&mut self, pile: VarId, at: &[Expr], old: Expr, new: Expr) {
        let exchange = |body: &mut Self, var| {
            let rest = combine(Op::Subtract, body.cell(var, at), old.clone());
            body.set(var, at, combine(Op::Add, rest, new.clone()));
        };
        exchange(self, pile);
        if let Some((base, running)) = self.base_of(pile) {
            self.when(running, |body| exchange(body, base));
        }
    }
}
