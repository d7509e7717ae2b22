//! What private branches did to one variable, and how their writes come to be noted.
//!
//! A number's or a point's changes are summed as they are made, because the value that the branch
//! sees may have stopped at a bound. A set's gains and losses are read off when the branch closes.
//! An `=` notes its line, so that a clash can name both.

use std::collections::BTreeMap;

use playsheet_ir::{
    Block, Change, Expr, FunctionId, Id, Op, Overflow, Place, Range, Stmt, StmtKind, Type, VarId,
    VarRole, walk_stmts_mut,
};
use playsheet_source::Span;

use crate::body::Body;
use crate::checker::{Checker, made_up};

/// The bounds of a sum of changes: wide, and still stored in 32 bits.
const SUM: Range = Range::new(-2_000_000_000, 2_000_000_000);

pub(super) type Ledgers = BTreeMap<VarId, Ledger>;

/// Each variable here has the indices of the one that it is kept for.
#[derive(Clone)]
pub(super) struct Ledger {
    /// The value that every branch starts from.
    pub base: VarId,
    pub changes: Changes,
    pub assigned: Option<Assigned>,
}

#[derive(Clone, Copy)]
pub(super) enum Changes {
    None,
    /// `own` holds the running branch's, if an `=` could wipe them out, or resampling the total.
    Summed {
        total: VarId,
        own: Option<VarId>,
    },
    Compared {
        gained: VarId,
        lost: VarId,
    },
}

#[derive(Clone)]
pub(super) struct Assigned {
    /// Each `=` that a branch can run. The variables number them from 1, and hold 0 for none.
    pub sites: Vec<Span>,
    /// The running branch's last.
    pub site: VarId,
    /// An earlier branch's, and the value that it left.
    pub first_site: VarId,
    pub value: VarId,
}

impl Ledger {
    /// The variables that note what the running branch has done.
    pub(super) fn running(&self) -> impl Iterator<Item = VarId> + use<> {
        let own = if let Changes::Summed { own, .. } = self.changes { own } else { None };
        own.into_iter().chain(self.assigned.as_ref().map(|it| it.site))
    }

    /// The variables that note what the branches which are over did.
    pub(super) fn results(&self) -> impl Iterator<Item = VarId> + use<> {
        let changes = match self.changes {
            Changes::None => vec![],
            Changes::Summed { total, .. } => vec![total],
            Changes::Compared { gained, lost } => vec![gained, lost],
        };
        changes
            .into_iter()
            .chain(self.assigned.as_ref().map(|it| [it.first_site, it.value]).into_iter().flatten())
    }
}

/// The variable that a statement writes, and whether it does so with `=`.
pub(super) fn written(stmt: &Stmt) -> Option<(VarId, bool)> {
    match &stmt.kind {
        StmtKind::Assign(Place::Cell(var, _), _) => Some((*var, true)),
        StmtKind::Change(Change { place: Place::Cell(var, _), .. }) => Some((*var, false)),
        _ => None,
    }
}

impl Checker<'_> {
    /// Opens a ledger for each variable that some functions can write.
    pub(super) fn ledgers(&mut self, branches: &[FunctionId]) -> Ledgers {
        let mut writes: BTreeMap<VarId, (Vec<Span>, bool)> = BTreeMap::new();
        self.walk_reached(branches, &mut |stmt| {
            let Some((var, assigns)) = written(stmt) else { return };
            let (sites, changed) = writes.entry(var).or_default();
            // However a pile is written, it only ever gains or loses cards.
            let is_pile = self.program.vars[var].role == VarRole::Pile
                && matches!(self.program.vars[var].ty, Type::Set(_));
            if !assigns || is_pile {
                *changed = true;
            } else if !sites.contains(&stmt.span) {
                sites.push(stmt.span);
            }
        });
        writes
            .into_iter()
            .map(|(var, (sites, changed))| (var, self.ledger(var, sites, changed)))
            .collect()
    }

    fn ledger(&mut self, var: VarId, sites: Vec<Span>, changed: bool) -> Ledger {
        let ty = self.program.vars[var].ty.clone();
        let changes = match ty {
            _ if !changed => Changes::None,
            Type::Set(_) => Changes::Compared {
                gained: self.shadow(var, "gained", "What the branches put in.", None),
                lost: self.shadow(var, "lost", "What the branches took out.", None),
            },
            _ => {
                let separate = !sites.is_empty() || self.clock.privacy.can_pause();
                let mut sum = |word, doc| self.shadow(var, word, doc, Some(ty.with_range(SUM)));
                let total = sum("change", "The sum of the branches' changes.");
                Changes::Summed {
                    total,
                    own: separate.then(|| sum("own_change", "The running branch's changes.")),
                }
            }
        };
        let number = Some(Type::whole(0, sites.len() as i64));
        let assigned = (!sites.is_empty()).then(|| Assigned {
            sites,
            site: self.shadow(
                var,
                "set_by",
                "Which `=` the running branch ran last.",
                number.clone(),
            ),
            first_site: self.shadow(
                var,
                "first_set_by",
                "Which `=` an earlier branch ran.",
                number,
            ),
            value: self.shadow(var, "set_to", "What an earlier branch left here with `=`.", None),
        });
        Ledger {
            base: self.shadow(var, "before", "What every branch starts from.", None),
            changes,
            assigned,
        }
    }

    /// Turns each write that must be noted into a call that makes it and notes it.
    pub(super) fn note_writes(&mut self, block: &mut Block, ledgers: &Ledgers) {
        walk_stmts_mut(block, &mut |stmt| {
            let Some(ledger) = written(stmt).and_then(|(var, _)| ledgers.get(&var)) else { return };
            let (function, indices, rest) = match (&stmt.kind, &ledger.assigned, ledger.changes) {
                (StmtKind::Assign(Place::Cell(var, indices), value), Some(assigned), _) => {
                    let site =
                        assigned.sites.iter().position(|site| *site == stmt.span).unwrap_or(0);
                    (
                        self.private_set(*var, ledger),
                        indices,
                        vec![value.clone(), Expr::whole(site as i64 + 1)],
                    )
                }
                (StmtKind::Change(change), _, Changes::Summed { total, own }) => {
                    let Place::Cell(var, indices) = &change.place else { return };
                    let mut amount = change.amount.clone();
                    if amount.ty.range().is_some_and(|range| !SUM.covers(range)) {
                        amount = Expr::apply(
                            Op::Fit(Overflow::Cap),
                            [amount.clone()],
                            amount.ty.with_range(SUM),
                        );
                    }
                    (
                        self.private_change(*var, own.unwrap_or(total), change.subtract),
                        indices,
                        vec![amount],
                    )
                }
                _ => return,
            };
            stmt.kind =
                StmtKind::Call { into: None, function, args: [indices.clone(), rest].concat() };
        });
    }

    fn private_set(&mut self, var: VarId, ledger: &Ledger) -> FunctionId {
        let about = &self.program.vars[var].about;
        let about = made_up(
            format!("set_{}_privately", about.name),
            "`=` in a branch of simultaneous play.",
            about.span,
        );
        self.helper(("private set", var.index()), about, |body| {
            let indices = body.index_params(var);
            let value = body.param("value", body.cx.declared_type(var).ty);
            body.set(var, indices.clone(), value);
            let noted = ledger.assigned.as_ref()?.site;
            let site = body.param("site", body.cx.declared_type(noted).ty);
            body.set(noted, indices, site);
            None
        })
    }

    fn private_change(&mut self, var: VarId, sum: VarId, subtract: bool) -> FunctionId {
        let (verb, about) =
            (if subtract { "lower" } else { "raise" }, &self.program.vars[var].about);
        let about = made_up(
            format!("{verb}_{}_privately", about.name),
            "A change in a branch of simultaneous play.",
            about.span,
        );
        self.helper((verb, var.index()), about, |body| {
            let indices = body.index_params(var);
            let amount = body.param("amount", body.cx.declared_type(sum).ty);
            body.change_capped(var, indices.clone(), subtract, amount.clone());
            body.change_capped(sum, indices, subtract, amount);
            None
        })
    }
}

impl Body<'_, '_> {
    /// Changes a number, a length or a point, which stops at its bounds. A sum of points is an
    /// offset, and so is not kept on the field.
    pub(super) fn change_capped(
        &mut self,
        var: VarId,
        indices: Vec<Expr>,
        subtract: bool,
        amount: Expr,
    ) {
        let declared = &self.cx.program.vars[var];
        let is_free = declared.ty == Type::Point
            && (declared.role == VarRole::Internal || self.cx.program.field.is_none());
        let overflow = (!is_free).then_some(Overflow::Cap);
        self.emit(StmtKind::Change(Change {
            place: Place::Cell(var, indices),
            subtract,
            amount,
            overflow,
        }));
    }
}
