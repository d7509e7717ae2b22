//! The code that runs before the branches of a `together`, after each, and at the merge.

use std::collections::BTreeSet;

use playsheet_ir::{Comparison, Expr, Op, Place, StmtKind, Type, VarId, VarRole};
use playsheet_source::list;

use super::Together;
use super::ledger::{Assigned, Changes, Ledger, Ledgers, written};
use crate::body::{Body, combine};
use crate::checker::{Checker, made_up};
use crate::stmt::Target;

/// With more `=`s than this on one variable, a clash lists them all instead of naming the two.
const MOST_NAMED_SITES: usize = 8;

impl Checker<'_> {
    /// Makes every branch private, and gives each `together` its three functions.
    pub(crate) fn assemble_togethers(&mut self) {
        let togethers = std::mem::take(&mut self.clock.togethers);
        let Some(span) = togethers.first().map(|first| first.span) else { return };
        let about = made_up("in_branch", "Whether a branch of simultaneous play is running.", span);
        let in_branch = self.add_var(about, VarRole::Internal, Vec::new(), Type::Flag);
        self.program.in_branch = Some(in_branch);

        let branches: Vec<_> = togethers.iter().flat_map(|it| &it.branches).copied().collect();
        let ledgers = self.ledgers(&branches);
        for (&var, ledger) in &ledgers {
            self.clock.privacy.bases.insert(var, ledger.base);
            self.clock.privacy.changes.insert(var, ledger.running().collect());
            self.clock.privacy.results.extend(ledger.results());
            let var = &mut self.program.vars[var];
            var.before_branch = (var.role != VarRole::Internal).then_some(ledger.base);
        }
        togethers.iter().for_each(|together| self.assemble_together(together, &ledgers, in_branch));
        self.specialise(&branches, "_privately", &mut |cx, block| cx.note_writes(block, &ledgers));
    }

    fn assemble_together(&mut self, together: &Together, ledgers: &Ledgers, in_branch: VarId) {
        let mut writes = BTreeSet::new();
        self.walk_reached(&together.branches, &mut |stmt| {
            writes.extend(written(stmt).map(|(var, _)| var))
        });
        // Views and resampling read every base, even of what this `together` leaves alone.
        let noted: Vec<_> =
            ledgers.iter().filter(|(var, _)| together.pauses || writes.contains(var)).collect();
        let changed = || noted.iter().filter(|(var, _)| writes.contains(var));

        self.clock
            .privacy
            .bounds
            .extend(together.pauses.then_some((together.begin, together.merge)));
        self.fill(together.begin, |body| {
            for &(&var, ledger) in &noted {
                body.for_each_cell(var, &mut |body, at| {
                    body.set(ledger.base, at.clone(), body.cell(var, at))
                });
            }
            body.set(in_branch, [], Expr::flag(true));
        });
        self.fill(together.close, |body| {
            for &(&var, ledger) in changed() {
                body.for_each_cell(var, &mut |body, at| body.close_cell(var, ledger, &at));
            }
        });
        self.fill(together.merge, |body| {
            body.set(in_branch, [], Expr::flag(false));
            // Who may hear of a change depends on what has been revealed, so that is merged first.
            let mut in_order = noted.clone();
            in_order.sort_by_key(|(var, _)| body.cx.program.vars[**var].role != VarRole::Internal);
            for (&var, ledger) in in_order {
                body.for_each_cell(var, &mut |body, at| {
                    if writes.contains(&var) {
                        body.merge_cell(var, ledger, &at);
                    }
                    body.clear(ledger.base, at);
                });
            }
        });
    }
}

impl Body<'_, '_> {
    fn is_noted(&self, site: VarId, at: &[Expr]) -> Expr {
        self.cell(site, at).compare(Comparison::NotEqual, Expr::whole(0))
    }

    /// Enters what the running branch did to one cell in the ledger, and puts the cell back.
    fn close_cell(&mut self, var: VarId, ledger: &Ledger, at: &[Expr]) {
        let changes = self.nested(|body| body.close_changes(var, ledger, at));
        match &ledger.assigned {
            None => self.append(changes),
            Some(assigned) => {
                let assignment = self.nested(|body| body.close_assignment(var, assigned, at));
                self.branch(self.is_noted(assigned.site, at), assignment, changes);
            }
        }
        if let Changes::Summed { own: Some(own), .. } = ledger.changes {
            self.clear(own, at);
        }
        self.set(var, at, self.cell(ledger.base, at));
    }

    fn close_changes(&mut self, var: VarId, ledger: &Ledger, at: &[Expr]) {
        match ledger.changes {
            Changes::None | Changes::Summed { own: None, .. } => {}
            Changes::Summed { total, own: Some(own) } => {
                self.change_capped(total, at.to_vec(), false, self.cell(own, at))
            }
            Changes::Compared { gained, lost } => {
                let (now, base) = (self.cell(var, at), self.cell(ledger.base, at));
                let taken = combine(Op::Subtract, base.clone(), now.clone());
                if self.cx.program.vars[var].role == VarRole::Pile {
                    let left = combine(Op::Subtract, base.clone(), self.cell(lost, at));
                    let doubled =
                        self.is_empty(combine(Op::Subtract, taken.clone(), left)).negated();
                    let name = &self.cx.program.vars[var].about.name;
                    self.fault_if(
                        doubled,
                        format!("two branches took the same card from `{name}`"),
                    );
                }
                self.change_set(
                    Place::Cell(gained, at.to_vec()),
                    false,
                    combine(Op::Subtract, now, base),
                );
                self.change_set(Place::Cell(lost, at.to_vec()), false, taken);
            }
        }
    }

    fn close_assignment(&mut self, var: VarId, assigned: &Assigned, at: &[Expr]) {
        let differs = self.cell(assigned.value, at).equals(self.cell(var, at)).negated();
        self.when(self.is_noted(assigned.first_site, at).and(differs), |body| {
            body.clash(var, assigned, at)
        });
        self.set(assigned.first_site, at, self.cell(assigned.site, at));
        self.set(assigned.value, at, self.cell(var, at));
        self.clear(assigned.site, at);
    }

    /// The fault of two branches that set one cell to different values.
    fn clash(&mut self, var: VarId, assigned: &Assigned, at: &[Expr]) {
        let name = self.cx.program.vars[var].about.name.clone();
        let lines: Vec<u32> =
            assigned.sites.iter().map(|site| self.cx.program.sources.line(*site)).collect();
        let message = |lines: String| {
            format!("branches of `together` gave `{name}` different values, on lines {lines}")
        };
        if lines.len() > MOST_NAMED_SITES {
            return self.fault_if(Expr::flag(true), message(list(&lines, "or")));
        }
        let is =
            |body: &Self, var, site: usize| body.cell(var, at).equals(Expr::whole(site as i64 + 1));
        for (first, second) in
            (0..lines.len()).flat_map(|first| (0..lines.len()).map(move |second| (first, second)))
        {
            let is_last = first + 1 == lines.len() && second == first;
            let these = Expr::flag(is_last).or(is(self, assigned.first_site, first).and(is(
                self,
                assigned.site,
                second,
            )));
            let fault = self.cx.fault(
                assigned.sites[second],
                message(format!("{} and {}", lines[first], lines[second])),
            );
            self.when(these, |body| body.emit(StmtKind::Fault(fault)));
        }
    }

    /// Stores into one cell what the branches together made of it, and clears the ledger.
    fn merge_cell(&mut self, var: VarId, ledger: &Ledger, at: &[Expr]) {
        let declared = self.cx.declared_type(var);
        let mut value = self.cell(var, at);
        if let Some(assigned) = &ledger.assigned {
            value = self.is_noted(assigned.first_site, at).choose(
                self.cell(assigned.value, at),
                value,
                declared.ty.clone(),
            );
        }
        let merged = match ledger.changes {
            Changes::None => Ok(value),
            Changes::Summed { total, .. } => {
                self.add(Op::Add, (value, self.span), (self.cell(total, at), self.span))
            }
            Changes::Compared { gained, lost } => Ok(combine(
                Op::Add,
                combine(Op::Subtract, value, self.cell(lost, at)),
                self.cell(gained, at),
            )),
        };
        let subject = format!("`{}`", self.cx.program.vars[var].about.name);
        let target = Target { place: Place::Cell(var, at.to_vec()), declared, subject };
        let _ = merged.and_then(|merged| self.store_into(target, merged, self.span));
        if let Some(holds) = self.cx.piles.get(&var).and_then(|pile| pile.holds) {
            let over =
                self.count_of(self.cell(var, at)).compare(Comparison::Greater, Expr::whole(holds));
            self.fault_if(
                over,
                format!("`{}` is full: it holds {holds}", self.cx.program.vars[var].about.name),
            );
        }
        ledger.results().for_each(|var| self.clear(var, at));
    }
}
