//! A revealed cell goes out of view when it is set, which would tell that it was.
//!
//! So those who cannot tell whether a cell is set, or which, lose sight of each that might be.

use playsheet_ir::{
    Expr, FunctionId, Id, LocalId, Place, Reduce, Stmt, StmtKind, Type, VarId, walk_stmts,
};

use super::Tracker;
use crate::body::Body;
use crate::checker::{Checker, made_up};
use crate::knowledge::plan::Hidden;

/// Some cells of a secret: for each index, its value or else any.
pub(super) type Cells = (VarId, Vec<Option<Expr>>);

impl Tracker<'_, '_> {
    /// The cells that some code may set, of the secrets that a rule reveals.
    pub(super) fn revealed_cells_set_by(&self, block: &[Stmt]) -> Vec<Cells> {
        let (mut own, mut cells) = (Vec::<LocalId>::new(), Vec::new());
        walk_stmts(block, &mut |stmt| {
            own.extend(stmt.introduced());
            match &stmt.kind {
                StmtKind::For { binder, .. } => own.push(*binder),
                StmtKind::Match(_, arms) => own.extend(arms.iter().flat_map(|it| it.binders())),
                StmtKind::Ask(ask) => {
                    own.extend(ask.offers.iter().flat_map(|it| &it.args).map(|it| it.0));
                }
                StmtKind::Call { function, .. } => {
                    let writes = self.facts.summary.of_function(*function).writes.iter();
                    let any = |var| (var, vec![None; self.cx.program.vars[var].indices.len()]);
                    cells.extend(writes.filter(|&var| self.cx.is_ever_revealed(var)).map(any));
                }
                _ => {}
            }
            if let Some(Place::Cell(var, at)) = stmt.stored()
                && self.cx.is_ever_revealed(*var)
            {
                let is_fixed = |it| !own.contains(&it) && !self.at.reassigned.contains(&it);
                let is_given = |it: &Expr| {
                    it.as_literal().is_some()
                        || it.as_local().is_some_and(is_fixed) && !self.may_be_hidden(it)
                };
                cells.push((*var, at.iter().map(|it| is_given(it).then(|| it.clone())).collect()));
            }
        });
        cells.dedup();
        cells
    }

    fn may_be_hidden(&self, value: &Expr) -> bool {
        self.rough.is_none_or(|plan| plan.may_hide(&self.value_of([value])))
    }

    /// Minds a store whose indices may be a secret.
    pub(super) fn conceal_others(&mut self, var: VarId, at: &[Expr]) {
        if self.cx.is_ever_revealed(var) && at.iter().any(|it| self.may_be_hidden(it)) {
            let given = at.iter().map(|it| (!self.may_be_hidden(it)).then(|| it.clone()));
            self.conceal(&[(var, given.collect())], &self.value_of(at));
        }
    }

    pub(super) fn conceal(&mut self, cells: &[Cells], from: &Hidden) {
        for (var, given) in cells {
            let Some(viewers) = self.for_log(from) else { return };
            let function = self.cx.concealer(*var, given);
            let mut args: Vec<Expr> = given.iter().flatten().cloned().collect();
            args.iter_mut().for_each(|it| it.renew_locals(&mut self.locals));
            args.push(viewers);
            self.push(StmtKind::Call { into: None, function, args });
        }
    }
}

impl Checker<'_> {
    /// The function that takes the indices that are given, and the viewers.
    fn concealer(&mut self, var: VarId, given: &[Option<Expr>]) -> FunctionId {
        let (about, types) = (&self.program.vars[var].about, &self.program.vars[var].indices);
        let doc = "Takes cells out of the view of those who cannot tell which of them was set.";
        let (about, types) =
            (made_up(format!("conceal {}", about.name), doc, about.span), types.clone());
        let which = given.iter().fold(0, |bits, it| bits * 2 + usize::from(it.is_some()));
        self.helper(("conceal", which * (1 << 20) + var.index()), about, |body| {
            let given = given.iter().zip(types);
            let given: Vec<_> =
                given.map(|(it, ty)| it.is_some().then(|| body.param("index", ty))).collect();
            let viewers = body.param("viewers", body.cx.viewers_type());
            body.when(body.is_empty(viewers.clone()).negated(), |body| {
                body.conceal_cells(var, &given, viewers);
            });
            None
        })
    }
}

impl Body<'_, '_> {
    fn conceal_cells(&mut self, var: VarId, given: &[Option<Expr>], viewers: Expr) {
        let all = self.every(&Type::Member(self.cx.program.sides));
        let sides = self.fold_items(all.clone(), all.ty.clone(), |body, side| {
            (Some(body.cx.includes(viewers, &side)), Reduce::Collect(side))
        });
        let lists = [
            self.cx.revealed_to(var).zip(Some(self.store("sides", sides))),
            self.cx.program.shown_to_all.get(&var).copied().zip(Some(all)),
        ];
        self.for_each_cell(var, &mut |body, at| {
            let equal =
                given.iter().zip(&at).filter_map(|(a, b)| Some(a.clone()?.equals(b.clone())));
            body.when(equal.fold(Expr::flag(true), Expr::and), |body| {
                for (list, sides) in lists.iter().flatten() {
                    body.change_set(Place::Cell(*list, at.clone()), true, sides.clone());
                    // A private branch is undone as it closes, which would bring the cell back.
                    if let Some((base, running)) = body.base_of(*list) {
                        body.when(running, |body| {
                            body.change_set(Place::Cell(base, at.clone()), true, sides.clone());
                        });
                    }
                }
            });
        });
    }
}
