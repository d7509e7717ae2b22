//! Calls, and what delays and triggers carry to the calls that they make later.
//!
//! No function is recursive, so the shadows of its parameters and result are variables. The caller
//! fills and clears them, and takes back what the callee has shown of an argument.

use playsheet_ir::{
    Change, Comparison, Expr, ExprKind, FunctionId, LocalId, Place, Stmt, StmtKind, Type, VarId,
    VarRole,
};

use super::{Put, Store, Tracker};
use crate::body::Body;
use crate::checker::made_up;
use crate::knowledge::plan::{Facet, Hidden, Shadow};
use crate::knowledge::reads::copied;

impl Tracker<'_, '_> {
    pub(super) fn call(
        &mut self,
        stmt: &Stmt,
        into: Option<LocalId>,
        callee: FunctionId,
        args: &[Expr],
        rest: &[Stmt],
    ) {
        if let Some(&marker) = self.cx.knowledge.markers.get(&callee) {
            return self.mark(marker, args);
        }
        let due = self.at.due.clone().map(|it| it.0);
        if self.facts.summary.of_function(callee).is_pure() {
            if let Some(into) = into {
                let kind = ExprKind::Call(callee, args.to_vec());
                let value = Expr { kind, ty: self.locals[into].ty.clone() };
                self.define(into, rest, |it, facet| it.facet(&value, facet));
            }
            self.at.due = None;
            return self.push(stmt.kind.clone());
        }
        let (params, pauses) = (self.store.params[&callee].clone(), self.facts.pauses(stmt));
        let (mut veil, mut pairs) = (self.veil(), Vec::new());
        for (position, (arg, &(param, is_fixed))) in args.iter().zip(&params).enumerate() {
            let own = arg.as_local().filter(|_| is_fixed);
            self.survey.passes.extend(own.map(|own| ((self.id, own), (callee, param), pauses)));
            for facet in self.facets_of(&arg.ty) {
                let (shadow, hidden) = (
                    Shadow::Local((callee, param), facet),
                    self.argument(callee, position, arg, facet),
                );
                self.put(shadow, hidden, Put::New);
                pairs.push((own.map(|own| self.shadow(own, facet)), shadow));
            }
            // A card that was chosen in secret is not turned up by being resolved.
            if own.is_some_and(|it| self.at.secretly_chosen.contains(&it))
                && self.facts.told.resolves(callee, position)
            {
                veil = veil.and(self.value_of([arg]));
            }
        }
        if !self
            .facts
            .signs
            .of_block(&self.cx.program, std::slice::from_ref(stmt))
            .is_sure_to_show()
        {
            veil.shadows.extend(due.map(Shadow::Due));
        }
        self.put(Shadow::Call(callee), veil, Put::New);
        self.at.due = None;
        let lent: Vec<_> = pairs.iter().filter_map(|&(own, param)| Some((own?, param))).collect();
        let lent: Vec<_> =
            lent.into_iter().filter(|it| self.keeps(it.0) && self.keeps(it.1)).collect();
        lent.iter().filter(|_| pauses).for_each(|&(own, _)| self.clear(own));
        self.push(stmt.kind.clone());
        lent.iter().for_each(|&(own, param)| self.put(own, Hidden::shadow(param), Put::Replace));
        self.take_result(into, callee, rest);
        pairs.iter().for_each(|&(_, param)| self.clear(param));
        self.clear(Shadow::Call(callee));
    }

    fn argument(&self, callee: FunctionId, position: usize, arg: &Expr, facet: Facet) -> Hidden {
        let hidden = self.facet(arg, facet);
        match &self.at.due {
            _ if facet != Facet::Value => hidden,
            Some((due, at)) if self.cx.clock.counts().any(|it| it.due == *due) => {
                let params = self.store.params[&callee].len();
                Hidden::shadow(Shadow::Remembered(*due, position + at.len() - params))
            }
            Some((due, _)) => Hidden::shadow(Shadow::Due(*due)),
            // Which constant it is would tell which branch made the call.
            None if arg.as_literal().is_some()
                && self.facts.varied.contains(&(callee, position)) =>
            {
                self.at.veil.within()
            }
            None => hidden,
        }
    }

    fn take_result(&mut self, into: Option<LocalId>, callee: FunctionId, rest: &[Stmt]) {
        if let Some(into) = into {
            let is_secret = self.cx.knowledge.secret_picks.contains(&(self.id, into));
            self.define(into, rest, |it, facet| match facet {
                Facet::Value if is_secret => Hidden::set(it.cx.all_viewers()),
                _ => Hidden::shadow(Shadow::Result(callee, facet)),
            });
        }
        for facet in crate::knowledge::plan::FACETS {
            self.clear(Shadow::Result(callee, facet));
        }
    }

    /// Whether a variable says that a delay or a trigger is due.
    pub(super) fn is_due(&self, var: VarId) -> bool {
        self.cx.knowledge.triggers.iter().any(|it| it.2 == var)
            || self.cx.clock.counts().any(|it| it.due == var)
    }

    /// A delay's step has come. A trigger's test is minded where what it reads is written.
    pub(super) fn disclose_due(&mut self, due: VarId) {
        if self.cx.clock.counts().any(|it| it.due == due) {
            self.store.runners.insert((self.id, due));
            self.disclose(Hidden::shadow(Shadow::Due(due)), None);
        }
    }

    /// A store into the compiler's own bookkeeping. `parts` are the indices and then the value.
    pub(super) fn store_internal(&mut self, stmt: &Stmt, var: VarId, parts: &[&Expr]) {
        let (value, at) = parts.split_last().expect("a store has a value");
        let adds = matches!(stmt.kind, StmtKind::Change(Change { subtract: false, .. }));
        let delay = self.cx.clock.counts().find(|it| it.waiting == var).filter(|_| adds);
        if let Some(due) = delay.map(|it| it.due) {
            self.schedule(due, at);
        } else if self.cx.knowledge.triggers.iter().any(|it| it.2 == var) {
            self.survey.want(&Hidden::shadow(Shadow::Due(var)));
            self.put(Shadow::Due(var), self.value_of([*value]), Put::Add);
        } else if let Some(secret) = self.cx.revealed_in(var).filter(|_| adds) {
            let at = at.iter().map(|&it| it.clone()).collect();
            let cell = Expr::read(Place::Cell(secret, at), self.cx.program.vars[secret].ty.clone());
            let told = self.viewers(value);
            self.disclose(self.value_of([&cell]), Some(told));
        }
    }

    fn schedule(&mut self, due: VarId, at: &[&Expr]) {
        for (position, &index) in at.iter().enumerate() {
            let shadow = Shadow::Remembered(due, position);
            self.survey.feed(shadow, &self.value_of([index]));
            self.survey
                .want(&Hidden { shadows: vec![shadow, Shadow::Due(due)], ..Hidden::default() });
        }
        self.survey.want(&Hidden::shadow(Shadow::Due(due)));
        let indices: Vec<Expr> = at.iter().map(|&it| it.clone()).collect();
        let hidden = self.work_out(&self.value_of(at.iter().copied()));
        if let Some((hidden, place)) =
            hidden.and_then(|it| Some((it, self.remembered(due, &indices)?)))
        {
            self.change_set(place, false, hidden);
        }
    }

    /// The cell that says from whom a delay's values are hidden, given the indices of its count.
    pub(super) fn remembered(&mut self, due: VarId, at: &[Expr]) -> Option<Place> {
        let secret: Vec<_> =
            (0..at.len()).map(|it| self.keeps(Shadow::Remembered(due, it))).collect();
        if !secret.contains(&true) {
            return None;
        }
        let (var, _) = *self.store.remembered.entry(due).or_insert_with(|| {
            let counts = &self.cx.program.vars[due];
            let indices = open_only(&counts.indices, &secret);
            let doc = "Those who do not know what the delay remembers.";
            let about = made_up(
                format!("{} values hidden from", counts.about.name),
                doc,
                counts.about.span,
            );
            (
                self.cx.add_var(about, VarRole::Internal, indices, self.cx.viewers_type()),
                secret.clone(),
            )
        });
        let at = open_only(at, &secret).iter().map(|it| copied(it, &mut self.locals)).collect();
        Some(Place::Cell(var, at))
    }
}

/// Those of a delay's indices that are never secret.
pub(in crate::knowledge) fn open_only<T: Clone>(indices: &[T], secret: &[bool]) -> Vec<T> {
    indices.iter().zip(secret).filter(|it| !it.1).map(|it| it.0.clone()).collect()
}

impl Body<'_, '_> {
    /// Clears the shadows of a delay that has run, unless it has been scheduled again.
    pub(super) fn forget_delay(&mut self, due: VarId, store: &Store) {
        let remembered = store.remembered.get(&due).map(|it| &it.0);
        let shadows: Vec<_> =
            remembered.into_iter().chain(store.vars.get(&Shadow::Due(due))).collect();
        let counts = self.cx.clock.counts().find(|it| it.due == due);
        let Some(counts) = counts.filter(|_| !shadows.is_empty()) else { return };
        let is_over = self.store_mutable("is_over", Type::Flag, Expr::flag(true));
        self.for_each_cell(counts.waiting, &mut |body, at| {
            let waits = body.cell(counts.waiting, at).compare(Comparison::Greater, Expr::whole(0));
            body.when(waits, |body| {
                body.emit(StmtKind::Assign(Place::Local(is_over), Expr::flag(false)))
            });
        });
        self.when(self.get(is_over), |body| {
            shadows
                .iter()
                .for_each(|&&var| body.for_each_cell(var, &mut |body, at| body.clear(var, at)));
        });
    }
}
