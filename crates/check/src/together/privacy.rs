//! What resampling needs to know of private branches.

use std::collections::BTreeMap;

use playsheet_ir::{Expr, Place, VarId};

use crate::body::Body;

#[derive(Clone, Default)]
pub(crate) struct Privacy {
    /// For each `together` that can pause: the branches yet to run, and those that are over.
    pub(super) queues: Vec<(VarId, VarId)>,
    /// Everything that notes what the branches which are over did.
    pub(super) results: Vec<VarId>,
    /// What each variable that a branch can write held when the branches began.
    pub(super) bases: BTreeMap<VarId, VarId>,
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
    fn base_of(&self, var: VarId) -> Option<(VarId, Expr)> {
        let privacy = Some(&self.cx.clock.privacy).filter(|it| it.can_pause())?;
        Some((*privacy.bases.get(&var)?, self.cell(self.cx.program.in_branch?, [])))
    }

    /// Whether no running branch has changed a cell.
    pub(crate) fn is_untouched(&self, var: VarId, at: &[Expr]) -> Expr {
        self.base_of(var).map_or(Expr::flag(true), |(base, running)| {
            running.negated().or(self.cell(var, at).equals(self.cell(base, at)))
        })
    }

    /// Stores into a cell as if it had held the value since before any running branch began.
    pub(crate) fn set_with_base(&mut self, var: VarId, at: &[Expr], value: Expr) {
        self.set(var, at, value);
        if let Some((base, running)) = self.base_of(var) {
            self.when(running, |body| body.set(base, at, body.cell(var, at)));
        }
    }
}
