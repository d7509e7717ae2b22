//! The walk that adds the shadows to each function.
//!
//! It is made first as a survey, which changes nothing and notes what flows into each shadow and
//! which are read. With the [`Plan`] that comes of that, the same walk writes those that are kept.

mod calls;
mod cards;
mod conceal;
mod forks;
mod lines;
mod shadows;

use std::collections::{BTreeMap, BTreeSet};

use playsheet_ir::{
    Block, Change, EventId, Expr, ExprKind, FunctionId, Liveness, LocalId, LoopId, Op, Place, Span,
    Stmt, StmtKind, VarId, VarRole, walk_stmts,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::Facts;
use super::plan::{FACETS, Facet, Hidden, Named, Plan, Shadow, Survey};
use super::prepare::reassigned;
use super::reads::Locals;
use super::told::{plain, shown_by_store};
use crate::checker::{Checker, made_up};
pub(super) use calls::open_only;
use forks::Veil;
use shadows::Put;

/// The variables and events that the walk adds.
#[derive(Default)]
pub(super) struct Store {
    /// The shadows that are variables, since another function or resampling reads them.
    pub vars: BTreeMap<Shadow, VarId>,
    /// The variable of each held local.
    pub held: BTreeMap<Named, VarId>,
    /// Each function's parameters, and whether each keeps its value.
    pub params: FxHashMap<FunctionId, Vec<(LocalId, bool)>>,
    /// By what is due: from whom a delay's values are hidden, and which of them can be. The
    /// variable is indexed by the others.
    pub remembered: BTreeMap<VarId, (VarId, Vec<bool>)>,
    /// The functions that run delays, each with what is due.
    runners: BTreeSet<(FunctionId, VarId)>,
    /// Sentences without some of their values.
    veiled: FxHashMap<(EventId, Vec<bool>), EventId>,
}

struct Tracker<'t, 'a> {
    cx: &'t mut Checker<'a>,
    facts: &'t Facts,
    /// What an earlier survey found, which takes in all that this one can.
    rough: Option<&'t Plan>,
    /// Nothing is written without it.
    plan: Option<&'t Plan>,
    survey: &'t mut Survey,
    store: &'t mut Store,
    id: FunctionId,
    locals: Locals,
    at: Progress,
}

/// Where the walk has come to in a function.
#[derive(Default)]
struct Progress {
    out: Block,
    span: Span,
    /// How many numbers have been given out for [`Shadow::Branch`].
    numbers: u32,
    /// The shadows that are locals.
    shadows: FxHashMap<Shadow, LocalId>,
    /// The locals in scope that are assigned somewhere.
    changing: Vec<LocalId>,
    reassigned: FxHashSet<LocalId>,
    /// The arguments of the enclosing offers.
    chosen: Vec<LocalId>,
    /// Those of them that were chosen in secret.
    secretly_chosen: Vec<LocalId>,
    veil: Veil,
    /// For the function and each enclosing loop: who cannot tell whether it has been left early.
    exits: Vec<(Option<LoopId>, Shadow)>,
    /// The cell of a delay or a trigger that says whether the next call is due.
    due: Option<(VarId, Vec<Expr>)>,
}

impl Checker<'_> {
    pub(super) fn survey(
        &mut self,
        functions: &[FunctionId],
        facts: &Facts,
        rough: Option<&Plan>,
    ) -> Plan {
        self.walk(functions, facts, [rough, None], &mut Store::default()).plan()
    }

    pub(super) fn track(
        &mut self,
        functions: &[FunctionId],
        facts: &Facts,
        rough: &Plan,
        plan: &Plan,
    ) -> Store {
        let mut store = Store::default();
        for &(function, local) in &plan.held {
            let function_about = &self.program.functions[function].about;
            let held = self.program.functions[function].locals[local].clone();
            let doc =
                format!("The `{}` of `{}`, which may be a secret.", held.name, function_about.name);
            let about =
                made_up(format!("{}_{}", function_about.name, held.name), doc, function_about.span);
            store.held.insert(
                (function, local),
                self.add_var(about, VarRole::Internal, Vec::new(), held.ty),
            );
        }
        self.walk(functions, facts, [Some(rough), Some(plan)], &mut store);
        for &(function, due) in &store.runners {
            self.extend(function, |body| body.forget_delay(due, &store));
        }
        store
    }

    fn walk(
        &mut self,
        functions: &[FunctionId],
        facts: &Facts,
        [rough, plan]: [Option<&Plan>; 2],
        store: &mut Store,
    ) -> Survey {
        let mut survey = Survey::default();
        for &id in functions {
            let function = &self.program.functions[id];
            let changing = reassigned(&function.body);
            let params = function.params.iter().map(|it| (it.local, !changing.contains(&it.local)));
            store.params.insert(id, params.collect());
        }
        for &id in functions.iter().filter(|&&id| !facts.summary.of_function(id).is_pure()) {
            let function = self.program.functions[id].clone();
            let at = Progress {
                span: function.about.span,
                reassigned: reassigned(&function.body),
                ..Progress::default()
            };
            let (survey, locals) = (&mut survey, function.locals);
            let mut tracker =
                Tracker { cx: self, facts, rough, plan, survey, store, id, locals, at };
            tracker.function(&function.body);
            let Tracker { locals, at, .. } = tracker;
            if plan.is_some() {
                let function = &mut self.program.functions[id];
                (function.body, function.locals) = (at.out, locals);
            }
        }
        survey
    }
}

impl Tracker<'_, '_> {
    fn function(&mut self, body: &Block) {
        self.note_lasting(body);
        for (position, (param, _)) in self.store.params[&self.id].clone().into_iter().enumerate() {
            self.at.changing.extend(self.at.reassigned.get(&param));
            if self.facts.told.shows_param(self.id, position) {
                self.show(&self.get(param), None);
            }
        }
        if let Some(&(_, _, due)) = self.cx.knowledge.triggers.iter().find(|it| it.0 == self.id) {
            self.put(Shadow::Due(due), Hidden::default(), Put::Replace);
        }
        self.enter(None);
        self.statements(body);
    }

    fn note_lasting(&mut self, body: &Block) {
        if !body.iter().any(|stmt| self.facts.pauses(stmt)) {
            return;
        }
        let liveness = Liveness::new(body);
        walk_stmts(body, &mut |stmt| {
            let waits = match stmt.kind {
                StmtKind::Call { .. } => self.facts.pauses(stmt),
                _ => matches!(stmt.kind, StmtKind::Ask(_) | StmtKind::Boundary),
            };
            let live = liveness.before(stmt).filter(|&it| waits && liveness.keeps(stmt, it));
            self.survey.lasting.extend(live.map(|local| (self.id, local)));
        });
    }

    fn push(&mut self, kind: StmtKind) {
        self.at.out.push(Stmt { kind, span: self.at.span });
    }

    fn get(&self, local: LocalId) -> Expr {
        Expr::read(Place::Local(local), self.locals[local].ty.clone())
    }

    /// Gives the statements that something pushes, in a scope of their own.
    fn nested(&mut self, fill: impl FnOnce(&mut Self)) -> Block {
        let (outer, changing, span) =
            (std::mem::take(&mut self.at.out), self.at.changing.len(), self.at.span);
        fill(self);
        self.at.changing.truncate(changing);
        self.at.span = span;
        std::mem::replace(&mut self.at.out, outer)
    }

    fn statements(&mut self, block: &[Stmt]) {
        for (position, stmt) in block.iter().enumerate() {
            self.at.span = stmt.span;
            self.stmt(stmt, &block[position + 1..]);
        }
    }

    /// `rest` is what follows the statement in its block.
    fn stmt(&mut self, stmt: &Stmt, rest: &[Stmt]) {
        self.before(stmt);
        match &stmt.kind {
            StmtKind::Let(local, value) => {
                self.define(*local, rest, |it, facet| it.facet(value, facet))
            }
            StmtKind::Pick(local, set) => self.pick(*local, set, rest),
            StmtKind::Assign(Place::Local(local), value) => self.assign(*local, value),
            StmtKind::Change(change @ Change { place: Place::Local(local), .. }) => {
                self.change(*local, change);
            }
            StmtKind::Assign(Place::Cell(var, at), _)
            | StmtKind::Change(Change { place: Place::Cell(var, at), .. }) => {
                self.store(stmt, *var, at);
            }
            StmtKind::Return(Some(value)) => {
                for facet in self.facets_of(&value.ty) {
                    let hidden = self.facet_here(value, facet);
                    self.put(Shadow::Result(self.id, facet), hidden, Put::New);
                }
            }
            StmtKind::End(winners) => self.show(winners, None),
            StmtKind::Call { into, function, args } => {
                return self.call(stmt, *into, *function, args, rest);
            }
            StmtKind::Emit(event, args, audience) => {
                return self.emit(*event, args, audience, rest);
            }
            StmtKind::Roll(roll) => return self.roll(roll, rest),
            StmtKind::If(..) | StmtKind::Match(..) => return self.branch(stmt, rest),
            StmtKind::For { label, binder, source, body } => {
                return self.for_each(stmt, *label, *binder, source, body);
            }
            StmtKind::Loop(label, body) => return self.repeat(stmt, *label, body),
            StmtKind::Ask(ask) => return self.ask(stmt, ask, rest),
            StmtKind::Uniform(local) | StmtKind::Umpire { into: local, .. } => {
                self.define(*local, rest, |_, _| Hidden::default());
            }
            StmtKind::Break(_)
            | StmtKind::Return(None)
            | StmtKind::Branch(_)
            | StmtKind::Merge
            | StmtKind::Mark(..)
            | StmtKind::Tick
            | StmtKind::Boundary
            | StmtKind::Fault(_) => {}
        }
        self.push(stmt.kind.clone());
    }

    /// Notes the picks that a statement is the first to read, and the delay or trigger that it tests.
    fn before(&mut self, stmt: &Stmt) {
        let (mut read, mut due) = (BTreeSet::new(), None);
        stmt.exprs(&mut |expr| {
            expr.walk(&mut |part| match &part.kind {
                ExprKind::Read(Place::Local(local)) => drop(read.insert(*local)),
                ExprKind::Read(Place::Cell(var, at)) if self.is_due(*var) => {
                    due = Some((*var, at.clone()));
                }
                _ => {}
            });
        });
        read.retain(|&it| self.facts.unread.contains(&(self.id, it)));
        for local in read {
            self.disclose(Hidden::shadow(self.shadow(local, Facet::Value)), None);
            self.show(&self.get(local), None);
        }
        if let Some(due) = due.filter(|_| stmt.stored().is_none()) {
            self.disclose_due(due.0);
            self.at.due = Some(due);
        }
    }

    fn pick(&mut self, local: LocalId, set: &Expr, rest: &[Stmt]) {
        let from = self.facet(set, Facet::Value);
        // A pick from one takes no chance, so undo would tell how many there were.
        self.disclose(self.facet(set, Facet::Size), None);
        let is_secret = self.cx.knowledge.secret_picks.contains(&(self.id, local))
            || self.rough.is_some_and(|plan| plan.may_hide(&from));
        // Nobody is told of a pick, so even those who see the set do not know it.
        let hidden = if is_secret { Hidden::set(self.cx.all_viewers()) } else { from };
        self.define(local, rest, |it, facet| match facet {
            Facet::Value => hidden.clone(),
            Facet::Size | Facet::Home => it.facet(set, facet),
        });
    }

    fn assign(&mut self, local: LocalId, value: &Expr) {
        for facet in self.facets_of(&value.ty) {
            let hidden = self.facet_here(value, facet);
            self.put(self.shadow(local, facet), hidden, Put::Replace);
        }
    }

    fn change(&mut self, local: LocalId, change: &Change) {
        let amount = &change.amount;
        let value = self.facet_here(amount, Facet::Value);
        // One that is chosen from a set, or taken from it in turn, changes its size by one.
        let is_one = matches!(amount.kind, ExprKind::Apply(Op::Collect, _))
            && plain(amount).is_some_and(|one| change.subtract || self.at.chosen.contains(&one));
        for facet in self.facets_of(&self.locals[local].ty) {
            let (hidden, how) = match facet {
                Facet::Value => (value.clone(), Put::Add),
                Facet::Size if is_one => (self.at.veil.within(), Put::Add),
                Facet::Size => {
                    (value.clone().and(self.facet(&self.get(local), Facet::Value)), Put::Add)
                }
                Facet::Home if change.subtract => continue,
                Facet::Home => (self.facet(amount, facet), Put::Replace),
            };
            self.put(self.shadow(local, facet), hidden, how);
        }
    }

    /// A store shows its value to those who see the cell.
    fn store(&mut self, stmt: &Stmt, var: VarId, at: &[Expr]) {
        let mut parts = Vec::new();
        stmt.exprs(&mut |expr| parts.push(expr));
        if self.cx.program.vars[var].role == VarRole::Internal {
            return self.store_internal(stmt, var, &parts);
        }
        let seers = self.seers(var, at);
        self.disclose(self.value_of(parts), seers.clone());
        for reads in self.facts.watched.iter().filter(|reads| reads.contains(var)) {
            self.disclose_any(&self.cx.secrets_among(reads));
        }
        self.disclose_any(&self.cx.owned_through(var));
        // The log of a move says who learns its card.
        let is_pile = self.cx.program.pile_behind(var).is_some();
        for (position, part) in shown_by_store(stmt).into_iter().enumerate() {
            match (is_pile, position < at.len()) {
                (true, true) => self.tell(part, None),
                (true, false) => {}
                (false, _) => self.show(part, seers.clone()),
            }
        }
        self.conceal_others(var, at);
    }

    fn facets_of(&self, ty: &playsheet_ir::Type) -> Vec<Facet> {
        let has = |facet: &Facet| match facet {
            Facet::Value => true,
            Facet::Size => ty.element().is_some() || ty.required() != ty,
            Facet::Home => self.cx.hidden_deck(ty).is_some(),
        };
        FACETS.into_iter().filter(has).collect()
    }
}
