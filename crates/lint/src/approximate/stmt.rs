//! Statements: each takes the states that come to it, and gives those that go on.

use playsheet_ir::{
    Audience, Expr, LandmarkId, LandmarkKind, LocalId, Place, Stmt, StmtKind, Type,
};

use super::domain::{Ints, Values};
use super::plan::is_prose;
use super::{Approximation, Flow, State};
use crate::outline::SiteId;

/// How many times the usual number of states may wait for a statement that is quick. That lets a
/// flag that has just been worked out be tested before its two cases are merged.
const LEEWAY: usize = 4;

impl Approximation<'_> {
    pub(super) fn block(&mut self, block: &[Stmt], mut flow: Flow) -> Flow {
        for (at, stmt) in block.iter().enumerate() {
            let is_slow = matches!(
                stmt.kind,
                StmtKind::Call { .. }
                    | StmtKind::For { .. }
                    | StmtKind::Loop(..)
                    | StmtKind::Ask(_)
            );
            flow = self.limit(flow, self.precision.cases * if is_slow { 1 } else { LEEWAY });
            if flow.is_empty() || !self.charge(2 * flow.len() as u64) {
                return Flow::new();
            }
            let site = self.plan.outline.site(stmt);
            self.visit(site, &flow);
            if let StmtKind::Mark(landmarks, which) = &stmt.kind
                && let LandmarkKind::Effect { .. } = self.program.landmarks[landmarks[0]].kind
            {
                let rest = &block[at + 1..];
                return flow
                    .into_iter()
                    .flat_map(|it| self.effect(landmarks, which, rest, it))
                    .collect();
            }
            flow = self.stmt(site, stmt, flow);
            let live = &self.plan.live[site];
            flow.iter_mut().for_each(|it| it.locals.retain(|(local, _)| live.contains(local)));
        }
        flow
    }

    /// Runs the effect of a card, and notes whether it does anything.
    fn effect(
        &mut self,
        cards: &[LandmarkId],
        which: &Expr,
        effect: &[Stmt],
        mut state: State,
    ) -> Flow {
        let cards = self.pass(cards, which, &mut state);
        let (flow, deeds) = self.watching(|this| this.block(effect, vec![state]));
        for card in cards {
            self.program.landmarks[card].within.iter().for_each(|&it| self.notes.passed[it] = true);
            let effect = self.notes.effects.entry(card).or_default();
            effect.changes |= deeds.changed;
            effect.tries |= deeds.tried;
        }
        flow
    }

    fn pass(
        &mut self,
        landmarks: &[LandmarkId],
        which: &Expr,
        state: &mut State,
    ) -> Vec<LandmarkId> {
        let positions =
            if self.notes.closed { Ints::default() } else { self.eval(which, state).ints() };
        let passed: Vec<_> = positions.iter().map(|at| landmarks[at as usize]).collect();
        passed.iter().for_each(|&landmark| self.notes.passed[landmark] = true);
        passed
    }

    fn stmt(&mut self, site: SiteId, stmt: &Stmt, flow: Flow) -> Flow {
        let program = self.program;
        let locals = &program.functions[self.frame.function].locals;
        self.notes.deeds.tried |= !matches!(
            stmt.kind,
            StmtKind::Call { .. } | StmtKind::Match(..) | StmtKind::Emit(..) | StmtKind::Mark(..)
        );
        match &stmt.kind {
            StmtKind::Let(local, value) => {
                let flow = self.assign_local(*local, value, flow);
                if flow.iter().any(|it| it.local(*local).is_some_and(|it| !it.is_nothing())) {
                    self.notes.eventful.insert(site);
                }
                flow
            }
            StmtKind::Assign(Place::Local(local), value) => self.assign_local(*local, value, flow),
            StmtKind::Assign(Place::Cell(var, indices), value) => {
                self.each(flow, |this, mut state| {
                    let value = this.eval(value, &mut state);
                    this.write(state, *var, indices, &mut |_, _| value.clone())
                })
            }
            StmtKind::Change(change) => self.each(flow, |this, state| this.change(change, state)),
            StmtKind::Call { into, function, args } => {
                let mut after = Flow::new();
                for mut state in flow {
                    let Some(args) = self.operands(args, &mut state) else { continue };
                    let ends = self.call(*function, args.into_vec(), &state, into.is_some());
                    after.extend(ends.into_iter().filter_map(|(state, result)| match into {
                        Some(into) => state.with(*into, result),
                        None => Some(state),
                    }));
                }
                into.iter().fold(after, |flow, into| self.split(flow, *into))
            }
            StmtKind::If(condition, then, otherwise) => {
                let [no, yes] = self.branch(site, condition, flow);
                [self.block(then, yes), self.block(otherwise, no)].into_iter().flatten().collect()
            }
            StmtKind::Match(subjects, arms) => self.arms(subjects, arms, flow),
            StmtKind::For { label, binder, source, body } => {
                self.for_each(site, (*label, *binder), source, body, flow)
            }
            StmtKind::Loop(label, body) => self.forever(*label, body, flow),
            StmtKind::Break(label) => {
                self.frame.breaks.extend(flow.into_iter().map(|state| (*label, state)));
                Flow::new()
            }
            StmtKind::Return(value) => {
                self.give(value.as_ref(), flow);
                Flow::new()
            }

            StmtKind::Roll(roll) => {
                self.introduce(roll.into, flow, |this, state| this.roll(roll, state))
            }
            StmtKind::Pick(into, set) => self.introduce(*into, flow, |this, state| {
                let values = this.eval(set, state);
                this.use_pieces(&set.ty, &values);
                values.bag().map(|bag| bag.possible()).unwrap_or_default().into()
            }),
            StmtKind::Uniform(into) => {
                self.introduce(*into, flow, |this, _| this.any_of(&locals[*into].ty))
            }
            StmtKind::Umpire { into, default, .. } => self.introduce(*into, flow, |this, state| {
                this.eval(default, state);
                this.any_of(&locals[*into].ty)
            }),
            StmtKind::Ask(ask) => self.ask(ask, flow),

            StmtKind::Emit(..) if is_prose(program, stmt) => self.each(flow, |this, mut state| {
                (this.notes.meets_prose, this.notes.deeds.changed) = (true, true);
                let plan = this.plan.clone();
                this.forget(&mut state, plan.prose_writes.iter().copied());
                Some(state)
            }),
            StmtKind::Emit(_, _, audience) => {
                // Showing a secret is a change in the game.
                self.notes.deeds.changed |= *audience != Audience::All;
                flow
            }
            StmtKind::Branch(_) | StmtKind::Merge => flow,
            StmtKind::Mark(landmarks, which) => self.each(flow, |this, mut state| {
                this.pass(landmarks, which, &mut state);
                Some(state)
            }),
            StmtKind::Tick | StmtKind::Boundary => self.each(flow, |this, state| {
                let is_boundary = stmt.kind == StmtKind::Boundary;
                let state = if is_boundary { this.balance_decks(state)? } else { state };
                this.pause(&state, this.phases(&state));
                Some(state)
            }),
            StmtKind::End(winners) => self.each(flow, |this, mut state| {
                this.eval(winners, &mut state);
                this.notes.deeds.changed = true;
                this.notes.endings.0 |= this.phases(&state).0;
                None
            }),
            StmtKind::Fault(fault) => {
                self.may_fault(*fault);
                Flow::new()
            }
        }
    }

    /// What chance or the umpire may come up with.
    fn any_of(&mut self, ty: &Type) -> Values {
        let values = self.types.any(ty);
        self.use_pieces(ty, &values);
        values
    }

    fn each(
        &mut self,
        flow: Flow,
        mut step: impl FnMut(&mut Self, State) -> Option<State>,
    ) -> Flow {
        flow.into_iter().filter_map(|state| step(self, state)).collect()
    }

    fn introduce(
        &mut self,
        local: LocalId,
        flow: Flow,
        mut value: impl FnMut(&mut Self, &mut State) -> Values,
    ) -> Flow {
        let flow = self.each(flow, |this, mut state| {
            let value = value(this, &mut state);
            state.with(local, value)
        });
        self.split(flow, local)
    }

    fn assign_local(&mut self, local: LocalId, value: &Expr, flow: Flow) -> Flow {
        if value.ty != Type::Flag {
            return self.introduce(local, flow, |this, state| this.eval(value, state));
        }
        let cases = (0..).zip(self.test_all(value, flow));
        let with = |(flag, flow): (i64, Flow)| {
            flow.into_iter().filter_map(move |it| it.with(local, Values::only(flag)))
        };
        cases.flat_map(with).collect()
    }

    fn give(&mut self, value: Option<&Expr>, flow: Flow) {
        if let Some(flag) = value.filter(|it| it.ty == Type::Flag && self.frame.refining) {
            for (flag, flow) in (0..).zip(self.test_all(flag, flow)) {
                self.frame
                    .returns
                    .extend(flow.into_iter().map(|state| (state, Values::only(flag))));
            }
            return;
        }
        for mut state in flow {
            let result = value.map_or(Values::only(0), |value| self.eval(value, &mut state));
            self.frame.returns.extend((!result.is_never()).then_some((state, result)));
        }
    }

    /// The two sides of an `if`.
    fn branch(&mut self, site: SiteId, condition: &Expr, flow: Flow) -> [Flow; 2] {
        let bits = |of: &rustc_hash::FxHashMap<SiteId, u64>| of.get(&site).copied().unwrap_or(0);
        let (sets, refuted_by) =
            (bits(&self.plan.denials.sets), bits(&self.plan.denials.refuted_by));
        let mut sides: [Flow; 2] = Default::default();
        for state in flow {
            let is_refuted = state.denied & refuted_by != 0;
            let [no, yes] = self.test(condition, state);
            sides[0].extend(no.into_iter().map(|it| State { denied: it.denied | sets, ..it }));
            sides[1].extend(yes.into_iter().filter(|_| !is_refuted));
        }
        sides
    }
}
