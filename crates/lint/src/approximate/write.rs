//! Statements that store into the state.

use playsheet_ir::{Change, Expr, Place, Type, VarId, VarRole};

use super::domain::{Ints, Values};
use super::notes::Phases;
use super::operate::sum;
use super::piles::shift;
use super::{Approximation, State};

impl Approximation<'_> {
    pub(super) fn change(&mut self, change: &Change, mut state: State) -> Option<State> {
        let amount = Some(self.eval(&change.amount, &mut state)).filter(|it| !it.is_never())?;
        let changed = |this: &mut Self, old: &Values, ty: &Type| {
            let sum = sum(old, change.subtract, &amount);
            match change.overflow {
                Some(overflow) => this.fit(&sum, overflow, ty),
                None => sum.meet(&this.types.any(ty)),
            }
        };
        let (var, indices) = match &change.place {
            Place::Cell(var, indices) => (*var, indices),
            Place::Local(local) => {
                let ty = &self.program.functions[self.frame.function].locals[*local].ty;
                let old = state.local(*local).cloned().unwrap_or_else(|| self.types.any(ty));
                let new = changed(self, &old, ty);
                return state.with(*local, new);
            }
        };
        let ty = &self.program.vars[var].ty;
        if amount.is_nothing() {
            self.indices(indices, &mut state);
            return Some(state);
        } else if let VarRole::InPlay = self.program.vars[var].role {
            self.use_pieces(ty, &amount);
        } else if self.deck_of(var).is_some() {
            let at = self.indices(indices, &mut state);
            if let Some(cell) = self.exact_cell(&state, var, &at).filter(|_| change.subtract) {
                state = self.about_to_take(state, var, cell, amount.bag()?)?;
            }
            return self
                .write(state, var, indices, &mut |_, old| shift(old, change.subtract, &amount));
        }
        self.write(state, var, indices, &mut |this, old| changed(this, old, ty))
    }

    /// Stores into a cell what a function makes of its value. If it is not known which cell is
    /// meant, each that may be keeps its old value too.
    pub(super) fn write(
        &mut self,
        mut state: State,
        var: VarId,
        written: &[Expr],
        update: &mut dyn FnMut(&mut Self, &Values) -> Values,
    ) -> Option<State> {
        let (declared, before) = (&self.program.vars[var], self.phases(&state));
        let indices = self.indices(written, &mut state);
        let is_sure = self.exact_cell(&state, var, &indices).is_some();
        let (mut cells, mut can_go_on) = (self.column(&state, var).to_vec(), false);
        for (cell, at) in self.candidates(&state, var, &indices) {
            let new = update(self, &cells[cell]);
            can_go_on |= !new.is_never();
            if !(new.is_never() || new.is_exact() && new == cells[cell]) {
                self.notes.deeds.changed = true;
                if declared.role != VarRole::Internal {
                    let at = at
                        .iter()
                        .map(|&it| Ints::only(it))
                        .chain(indices.iter().skip(at.len()).cloned());
                    declared
                        .indices
                        .iter()
                        .zip(at)
                        .for_each(|(ty, it)| self.use_pieces(ty, &it.into()));
                }
                if let VarRole::State | VarRole::Column = declared.role {
                    self.use_pieces(&declared.ty, &new);
                }
            }
            cells[cell] = if is_sure { new } else { cells[cell].join(&new) };
        }
        can_go_on.then_some(())?;
        self.set_column(&mut state, var, cells);
        state.denied &= !self.plan.denials.spoilt_by[var];
        if self.program.phase == Some(var) {
            let Phases(after) = self.phases(&state);
            before.each().for_each(|it| self.notes.successors.entry(it).or_default().0 |= after);
        }
        Some(state)
    }
}
