//! Dealing again all that one side does not know.
//!
//! Nothing of what it replaces has any bearing on the result, so two games that the side cannot tell
//! apart come out alike. Private branches that are over are forgotten and played again, which changes
//! nothing else, since each starts from the same state.

mod cards;
mod delays;
mod locals;
mod values;

use playsheet_ir::{Expr, Summary, Type, VarId};

use super::plan::Shadow;
use super::track::Store;
use crate::body::Body;
use crate::checker::{Checker, made_up};

impl Checker<'_> {
    pub(super) fn assemble_resampling(&mut self, store: &Store) {
        let summary = Summary::new(&self.program);
        let secrets: Vec<VarId> =
            self.secrets.keys().copied().filter(|var| !summary.is_constant(*var)).collect();
        let is_due = store.vars.keys().any(|it| matches!(it, Shadow::Due(_)));
        let has_others = is_due || !(store.held.is_empty() && store.remembered.is_empty());
        if secrets.is_empty() && !has_others && !self.clock.privacy.can_pause() {
            return;
        }
        let about = made_up(
            "deal_again",
            "Deals again what a side does not know.",
            self.program.about.span,
        );
        self.program.resample = Some(self.function(about, |body| {
            let viewer = body.param("viewer", Type::Member(body.cx.program.sides));
            body.forget_branches();
            let (piles, cells): (Vec<_>, Vec<_>) =
                secrets.iter().partition(|var| body.cx.piles.contains_key(var));
            for deck in body.cx.program.domains.ids() {
                let piles = piles.iter().copied().filter(|var| body.cx.piles[var].deck == deck);
                body.redeal(deck, &piles.collect::<Vec<_>>(), &viewer);
            }
            cells.into_iter().for_each(|var| body.redraw(var, &viewer));
            body.redraw_locals(store, &viewer);
            body.redraw_delays(store, &viewer);
            body.look_again(store, &summary, &viewer);
            None
        }));
    }
}

impl Body<'_, '_> {
    /// Whether a side does not see a cell.
    fn is_blind(&self, viewer: &Expr, var: VarId, at: &[Expr]) -> Expr {
        self.seers(var, at).map_or(Expr::flag(false), |it| it.contains(viewer.clone()).negated())
    }

    /// Whether a side sees a cell only when it is revealed.
    fn is_outsider(&self, viewer: &Expr, var: VarId, at: &[Expr]) -> Expr {
        let owners = self.cx.owners_of(var, at);
        owners.map_or(Expr::flag(false), |it| it.contains(viewer.clone()).negated())
    }

    /// Whether a side is among those in a shadow, if that is kept.
    fn is_among(&self, viewer: &Expr, shadow: Option<&VarId>) -> Expr {
        shadow.map_or(Expr::flag(false), |&var| self.cx.includes(self.cell(var, []), viewer))
    }

    /// Gives any value to each cell that a side does not see, and to what an `until` will put back.
    fn redraw(&mut self, var: VarId, viewer: &Expr) {
        let ty = self.cx.declared_type(var).ty;
        self.for_each_cell(var, &mut |body, at| {
            body.when(body.is_blind(viewer, var, &at), |body| {
                let value = body.any_value(&ty);
                body.set_with_base(var, &at, value);
                body.forget_change(var, &at);
            });
            let Some((saved, overrides)) = body.cx.clock.overrides_of(var) else { return };
            // How many overlap may be a secret too. With none counted, the first to end restores it.
            body.when(body.is_outsider(viewer, var, &at), |body| {
                let value = body.any_value(&ty);
                body.set_with_base(saved, &at, value);
                body.set_with_base(overrides, &at, Expr::whole(0));
            });
        });
    }
}
