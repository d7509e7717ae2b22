//! Dealing again what delays remember, and whether secret tests have set delays and triggers off.

use playsheet_ir::{Expr, Place, Summary, Type, VarId};

use crate::body::Body;
use crate::knowledge::plan::Shadow;
use crate::knowledge::track::{Store, open_only};

impl Body<'_, '_> {
    pub(super) fn redraw_delays(&mut self, store: &Store, viewer: &Expr) {
        for counts in self.cx.clock.counts().collect::<Vec<_>>() {
            if let Some((shadow, secret)) = store.remembered.get(&counts.due) {
                self.for_each_cell(*shadow, &mut |body, open| {
                    body.when(body.cx.includes(body.cell(*shadow, open.clone()), viewer), |body| {
                        for var in [counts.waiting, counts.due] {
                            let count = body.gather(var, &open, secret);
                            body.scatter(var, &open, secret, count);
                        }
                    });
                });
            }
            // The side cannot tell whether it was scheduled at all.
            self.when(self.is_among(viewer, store.vars.get(&Shadow::Due(counts.due))), |body| {
                let secret = vec![true; body.cx.program.vars[counts.due].indices.len()];
                for var in [counts.waiting, counts.due] {
                    body.gather(var, &[], &secret);
                }
                let count = body.uniform(Type::whole(0, 1));
                body.scatter(counts.waiting, &[], &secret, count);
            });
        }
    }

    /// Empties the counts that have some open indices, and gives their sum.
    fn gather(&mut self, var: VarId, open: &[Expr], secret: &[bool]) -> Expr {
        let sum =
            self.store_mutable("scheduled", self.cx.program.vars[var].ty.clone(), Expr::whole(0));
        self.for_each_cell(var, &mut |body, at| {
            let same =
                open_only(&at, secret).into_iter().zip(open).map(|(a, b)| a.equals(b.clone()));
            body.when(same.fold(Expr::flag(true), Expr::and), |body| {
                body.times(body.cell(var, at.clone()), |body, _| {
                    body.count_in(Place::Local(sum), false)
                });
                body.set_with_base(var, &at, Expr::whole(0));
            });
        });
        self.get(sum)
    }

    /// Schedules a delay so many times, with any values for its secret indices.
    fn scatter(&mut self, var: VarId, open: &[Expr], secret: &[bool], count: Expr) {
        self.times(count, |body, _| {
            let (types, mut open) = (body.cx.program.vars[var].indices.clone(), open.iter());
            let index = |(ty, &is_secret): (Type, &bool)| match is_secret {
                true => Some(body.uniform(ty)),
                false => open.next().cloned(),
            };
            let at: Vec<Expr> = types.into_iter().zip(secret).filter_map(index).collect();
            body.count_in(Place::Cell(var, at.clone()), false);
            body.set_with_base(var, &at, body.cell(var, at.clone()));
        });
    }

    /// Has each trigger whose test the side cannot follow take the new secrets as dealt with.
    pub(super) fn look_again(&mut self, store: &Store, summary: &Summary, viewer: &Expr) {
        for (look, held, due) in self.cx.knowledge.triggers.clone() {
            self.when(self.is_among(viewer, store.vars.get(&Shadow::Due(due))), |body| {
                // Resampling must not fault. Such a trigger will fire afresh if its test holds.
                let can_look = !summary.of_function(look).faults;
                body.for_each_cell(held, &mut |body, at| body.clear(held, at));
                can_look.then(|| body.run(look, []));
                body.for_each_cell(held, &mut |body, at| {
                    can_look.then(|| body.set(held, at.clone(), body.cell(due, at.clone())));
                    body.clear(due, at);
                });
            });
        }
    }
}
