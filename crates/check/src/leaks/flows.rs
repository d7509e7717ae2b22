//! Which locals of a function end up in a secret, and which in its result.
//!
//! The order of statements is ignored: a local flows wherever any assignment takes it.

use std::collections::{BTreeMap, BTreeSet};

use playsheet_ir::{
    Block, Change, Expr, Function, FunctionId, LocalId, Pattern, Place, Program, Stmt, StmtKind,
    VarId, VarRole, Visibility,
};
use rustc_hash::FxHashMap;

use crate::body::as_local;
use crate::knowledge::Signs;
use crate::time::Schedules;

/// The most stores that a function tells its callers of. One is enough to hide a throw from most.
const MAX_WRITES: usize = 16;

/// Whether a variable is hidden state or a hidden column.
pub(super) fn is_secret_state(program: &Program, var: VarId) -> bool {
    let var = &program.vars[var];
    var.visibility != Visibility::All && matches!(var.role, VarRole::State | VarRole::Column)
}

/// A hidden cell that is stored into.
#[derive(Clone, PartialEq)]
pub(super) struct Sink {
    pub var: VarId,
    /// Its indices, if the function can name them.
    pub indices: Option<Vec<Expr>>,
}

#[derive(Default)]
pub(super) struct Flows {
    /// Where each local ends up, with the position of the statement that puts it there.
    pub sinks: BTreeMap<LocalId, Vec<(usize, Sink)>>,
    /// The secrets of which each local only decides whether, or in which cell, they are stored into.
    decided: BTreeMap<LocalId, Vec<(usize, Sink)>>,
    /// The locals that have a bearing on something open.
    open: BTreeSet<LocalId>,
    /// The secrets that the function stores into.
    writes: Vec<Sink>,
    pub returned: BTreeSet<LocalId>,
    /// Where each local is introduced. Parameters are left out.
    pub positions: BTreeMap<LocalId, usize>,
    pub reassigned: BTreeSet<LocalId>,
}

impl Flows {
    /// Where a throw or a pick ends up, and the secrets that it decides if it does nothing else.
    pub(super) fn of_chance(&self, local: LocalId) -> impl Iterator<Item = &(usize, Sink)> {
        let is_covert = !(self.open.contains(&local) || self.returned.contains(&local));
        let decided = self.decided.get(&local).filter(|_| is_covert);
        self.sinks.get(&local).into_iter().chain(decided).flatten()
    }
}

pub(super) type AllFlows = FxHashMap<FunctionId, Flows>;

/// A delayed block may come after those that schedule it, so this goes round again for as long as
/// more of what such blocks are handed is found to end up in secrets.
pub(super) fn follow(program: &Program, schedules: &Schedules, signs: &Signs) -> AllFlows {
    let (mut all, mut known) = (AllFlows::default(), 0);
    loop {
        for id in program.callees_first(program.functions.ids()) {
            let mut graph = Graph::default();
            graph.block(
                &Around { program, schedules, signs, all: &all },
                &program.functions[id].body,
            );
            all.insert(id, graph.finish());
        }
        let sinks = schedules.effects().flat_map(|effect| {
            let sinks = &all[&effect].sinks;
            program.functions[effect].params.iter().filter_map(|param| sinks.get(&param.local))
        });
        let count = sinks.map(Vec::len).sum();
        if count <= known {
            return all;
        }
        known = count;
    }
}

pub(super) fn locals_in(expr: &Expr) -> Vec<LocalId> {
    let mut locals = Vec::new();
    expr.walk(&mut |part| locals.extend(as_local(part)));
    locals
}

/// What is known outside the function that is being followed.
struct Around<'p> {
    program: &'p Program,
    schedules: &'p Schedules,
    signs: &'p Signs,
    all: &'p AllFlows,
}

#[derive(Default)]
struct Graph {
    flows: Flows,
    /// The locals that each local's value is made from.
    inflows: BTreeMap<LocalId, BTreeSet<LocalId>>,
    stores: Vec<(Vec<LocalId>, usize, Sink)>,
    decisions: Vec<(Vec<LocalId>, usize, Sink)>,
    shown: Vec<LocalId>,
    /// The locals that decide whether the function or a loop has been left by now.
    exits: Vec<LocalId>,
    results: Vec<LocalId>,
    /// The locals that decide whether the current statement runs.
    deciding: Vec<LocalId>,
    position: usize,
}

impl Graph {
    fn introduce(&mut self, local: LocalId, from: &[LocalId]) {
        self.flows.positions.insert(local, self.position);
        self.inflows.entry(local).or_default().extend(from);
    }

    fn block(&mut self, around: &Around<'_>, block: &Block) {
        for stmt in block {
            self.position += 1;
            self.stmt(around, stmt);
        }
    }

    fn stmt(&mut self, around: &Around<'_>, stmt: &Stmt) {
        let Around { program, all, .. } = *around;
        let (mut read, outer) = (Vec::new(), self.deciding.len());
        stmt.exprs(&mut |expr| read.extend(locals_in(expr)));
        if around.signs.shows_itself(program, stmt) {
            self.shown.extend(self.deciding.iter().chain(&self.exits));
            self.shown.extend(if matches!(stmt.kind, StmtKind::Call { .. }) {
                &[][..]
            } else {
                &read
            });
        }
        match &stmt.kind {
            StmtKind::Break(_) => self.exits.extend(&self.deciding),
            StmtKind::Let(local, _)
            | StmtKind::Pick(local, _)
            | StmtKind::For { binder: local, .. } => {
                self.introduce(*local, &read);
            }
            StmtKind::Uniform(into) | StmtKind::Umpire { into, .. } => self.introduce(*into, &[]),
            StmtKind::Roll(roll) => self.introduce(roll.into, &[]),
            StmtKind::Assign(place, value) => self.store(program, place, value, true),
            StmtKind::Change(change @ Change { place, amount, subtract, .. }) => {
                self.schedule(around, change);
                self.store(program, place, amount, !subtract);
            }
            StmtKind::Call { into, function, args } => {
                let (callee, flows) = (&program.functions[*function], &all[function]);
                let returned = self.call(callee, flows, args);
                into.iter().for_each(|&into| self.introduce(into, &returned));
            }
            StmtKind::Return(result) => {
                self.exits.extend(&self.deciding);
                self.results
                    .extend(read.iter().chain(self.deciding.iter().filter(|_| result.is_some())));
            }
            StmtKind::Ask(ask) => {
                for offer in &ask.offers {
                    self.position += 1;
                    offer.args.iter().for_each(|(local, _)| self.introduce(*local, &[]));
                    self.block(around, &offer.body);
                }
                return self.block(around, &ask.otherwise);
            }
            StmtKind::Match(_, arms) => {
                self.deciding.extend(&read);
                for arm in arms {
                    self.position += 1;
                    for pattern in &arm.patterns {
                        let Pattern::Case(_, fields) = pattern else { continue };
                        fields.iter().flatten().for_each(|&field| self.introduce(field, &read));
                    }
                    self.block(around, &arm.body);
                }
                return self.deciding.truncate(outer);
            }
            _ => {}
        }
        self.deciding.extend(read);
        stmt.blocks(&mut |inner| self.block(around, inner));
        self.deciding.truncate(outer);
    }

    fn store(&mut self, program: &Program, place: &Place, value: &Expr, adds: bool) {
        match place {
            Place::Local(local) => {
                self.flows.reassigned.insert(*local);
                let inflows = self.inflows.entry(*local).or_default();
                inflows.extend(locals_in(value).iter().chain(&self.deciding));
            }
            Place::Cell(var, indices) => {
                let hidden_pile = program.vars[*var].visibility != Visibility::All
                    && program.piles.iter().any(|pile| pile.cards == *var);
                if is_secret_state(program, *var) || (adds && hidden_pile) {
                    let sink = Sink { var: *var, indices: Some(indices.clone()) };
                    self.stores.push((locals_in(value), self.position, sink.clone()));
                    if !hidden_pile {
                        self.decide(indices.iter().flat_map(locals_in).collect(), sink);
                    }
                }
            }
        }
    }

    /// Notes a store into a secret, which some locals decide along with those that led here.
    fn decide(&mut self, mut locals: Vec<LocalId>, sink: Sink) {
        locals.extend(self.deciding.iter().chain(&self.exits));
        if !self.flows.writes.contains(&sink) && self.flows.writes.len() < MAX_WRITES {
            self.flows.writes.push(sink.clone());
        }
        self.decisions.push((locals, self.position, sink));
    }

    /// Notes the arguments that the callee stores in secrets, and gives the locals that it returns.
    fn call(&mut self, callee: &Function, flows: &Flows, args: &[Expr]) -> Vec<LocalId> {
        let for_caller = |index: &Expr| match as_local(index) {
            Some(local) => {
                callee.params.iter().position(|it| it.local == local).map(|at| args[at].clone())
            }
            None => locals_in(index).is_empty().then(|| index.clone()),
        };
        let here = |Sink { var, indices }: &Sink| {
            let indices = indices.as_ref().and_then(|it| it.iter().map(for_caller).collect());
            Sink { var: *var, indices }
        };
        flows.writes.iter().for_each(|sink| self.decide(Vec::new(), here(sink)));
        let mut returned = Vec::new();
        for (param, arg) in callee.params.iter().zip(args) {
            for (_, sink) in flows.sinks.get(&param.local).into_iter().flatten() {
                self.stores.push((locals_in(arg), self.position, here(sink)));
            }
            for (_, sink) in flows.decided.get(&param.local).into_iter().flatten() {
                self.decisions.push((locals_in(arg), self.position, here(sink)));
            }
            if flows.open.contains(&param.local) {
                self.shown.extend(locals_in(arg));
            }
            if flows.returned.contains(&param.local) {
                returned.extend(locals_in(arg));
            }
        }
        returned
    }

    /// Notes the arguments that a delayed block will store in secrets, if a change schedules one.
    fn schedule(&mut self, around: &Around<'_>, change: &Change) {
        let Some((effect, args)) = around.schedules.call(change) else { return };
        let Some(flows) = around.all.get(&effect) else { return };
        let earlier = (self.stores.len(), self.decisions.len());
        self.call(&around.program.functions[effect], flows, args);
        // An index that reads the game may be another by the time that the block runs.
        let lasts = |index: &Expr| index.as_literal().is_some() || as_local(index).is_some();
        for (.., sink) in
            self.stores[earlier.0..].iter_mut().chain(&mut self.decisions[earlier.1..])
        {
            sink.indices.take_if(|indices| !indices.iter().all(lasts));
        }
    }

    fn origins(&self, mut pending: Vec<LocalId>) -> BTreeSet<LocalId> {
        let mut origins = BTreeSet::new();
        while let Some(local) = pending.pop() {
            if origins.insert(local) {
                pending.extend(self.inflows.get(&local).into_iter().flatten());
            }
        }
        origins
    }

    fn by_origin(
        &self,
        stores: &[(Vec<LocalId>, usize, Sink)],
    ) -> BTreeMap<LocalId, Vec<(usize, Sink)>> {
        let mut by_origin = BTreeMap::<_, Vec<(usize, Sink)>>::new();
        for (locals, position, sink) in stores {
            for origin in self.origins(locals.clone()) {
                let sinks = by_origin.entry(origin).or_default();
                if sinks.iter().all(|(_, known)| known != sink) {
                    sinks.push((*position, sink.clone()));
                }
            }
        }
        by_origin
    }

    fn finish(mut self) -> Flows {
        self.flows.returned = self.origins(self.results.clone());
        self.flows.open = self.origins(self.shown.clone());
        self.flows.sinks = self.by_origin(&self.stores);
        self.flows.decided = self.by_origin(&self.decisions);
        self.flows
    }
}
