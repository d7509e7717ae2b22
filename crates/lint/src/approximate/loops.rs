//! Loops: one solver, which runs a body until it brings nothing new.

use indexmap::IndexMap;
use playsheet_ir::{
    Change, Id, LocalId, LoopId, Place, Range, Source, Stmt, StmtKind, Type, walk_stmts,
};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::domain::Values;
use super::merge::{Feature, Key};
use super::{Approximation, Flow, Phases, State};
use crate::outline::SiteId;

/// A value that comes more often than this is not followed once for each time.
const MOST_COPIES: i64 = 8;
/// How much longer a member is waited for, since widening it loses all.
const PATIENCE_WITH_MEMBERS: u8 = 16;

/// All that has come to the head of a loop with one key, after the rounds that are kept apart.
struct Summit {
    state: State,
    /// How often each variable and local has grown.
    growth: FxHashMap<Feature, u8>,
}

impl Approximation<'_> {
    /// Every state that comes to the head of a loop.
    fn solve(&mut self, mut fresh: Flow, body: &mut dyn FnMut(&mut Self, Flow) -> Flow) -> Flow {
        let mut apart: IndexMap<Key, Flow, FxBuildHasher> = IndexMap::default();
        let mut summits: IndexMap<Key, Summit, FxBuildHasher> = IndexMap::default();
        for round in 0.. {
            let cases = if round <= self.precision.rounds { self.precision.cases } else { 1 };
            let mut next = Flow::new();
            for state in self.limit(fresh, cases) {
                let key = self.key(&state);
                let earlier = apart.entry(key.clone()).or_default();
                self.charge(2 * earlier.len() as u64);
                if earlier.iter().any(|earlier| self.covers(earlier, &state)) {
                    continue;
                } else if round <= self.precision.rounds {
                    earlier.push(state.clone());
                    next.push(state);
                } else if let Some(summit) = summits.get_mut(&key) {
                    next.extend(self.raise(summit, &state));
                } else {
                    summits
                        .insert(key, Summit { state: state.clone(), growth: FxHashMap::default() });
                    next.push(state);
                }
            }
            if next.is_empty() || !self.charge(1) {
                break;
            }
            fresh = body(self, next);
        }
        apart.into_values().flatten().chain(summits.into_values().map(|it| it.state)).collect()
    }

    /// Makes a summit hold a state, and gives it if it has grown.
    fn raise(&mut self, summit: &mut Summit, state: &State) -> Option<State> {
        if self.covers(&summit.state, state) {
            return None;
        }
        let (program, plan, old) = (self.program, self.plan.clone(), summit.state.clone());
        self.absorb(&mut summit.state, state);
        let Summit { state: new, growth } = summit;
        let patience = self.precision.patience;
        // A plain join follows each widening, so that a bound just past a stop is found exactly.
        let mut is_due = |what, ty: &Type| {
            let is_member = matches!(ty.required(), Type::Member(_));
            let patience = patience + if is_member { PATIENCE_WITH_MEMBERS } else { 0 };
            let times = growth.entry(what).or_default();
            *times = if *times > patience { patience } else { *times + 1 };
            *times > patience
        };
        let edges = if self.precision.places { &plan.places } else { &plan.edges };
        for (id, var) in program.vars.iter() {
            if old.vars[id.index()] != new.vars[id.index()] && is_due(Feature::Var(id), &var.ty) {
                let any = self.types.any(&var.ty);
                let stops = if *var.ty.required() == Type::Point { edges } else { &plan.stops[id] };
                let pairs = self.column(&old, id).iter().zip(&**self.column(new, id));
                let cells = pairs.map(|(old, new)| old.widened(new, &any, stops)).collect();
                self.set_column(new, id, cells);
            }
        }
        for (local, new) in &mut new.locals {
            let ty = &program.functions[self.frame.function].locals[*local].ty;
            if let Some(old) =
                old.local(*local).filter(|old| *old != new && is_due(Feature::Local(*local), ty))
            {
                let stops = if *ty.required() == Type::Point { &edges[..] } else { &[] };
                *new = old.widened(new, &self.types.any(ty), stops);
            }
        }
        Some(new.clone())
    }

    pub(super) fn forever(&mut self, label: LoopId, body: &[Stmt], flow: Flow) -> Flow {
        self.solve(flow, &mut |this, flow| this.block(body, flow));
        self.broken_out(label)
    }

    fn broken_out(&mut self, label: LoopId) -> Flow {
        self.frame.breaks.extract_if(.., |(it, _)| *it == label).map(|(_, state)| state).collect()
    }

    pub(super) fn for_each(
        &mut self,
        site: SiteId,
        (label, binder): (LoopId, LocalId),
        source: &Source,
        body: &[Stmt],
        flow: Flow,
    ) -> Flow {
        let ty = &self.program.functions[self.frame.function].locals[binder].ty;
        let mut has_result = false;
        walk_stmts(body, &mut |stmt| {
            has_result |= matches!(
                stmt.kind,
                StmtKind::Assign(Place::Local(_), _)
                    | StmtKind::Change(Change { place: Place::Local(_), .. })
                    | StmtKind::Return(_)
                    | StmtKind::Break(_)
            );
        });
        let once = |this: &mut Self, flow: Flow, item: &Values| {
            let flow =
                flow.into_iter().filter_map(|state| state.with(binder, item.clone())).collect();
            let flow = this.split(flow, binder);
            let (mut flow, deeds) = this.watching(|this| this.block(body, flow));
            if deeds.changed || deeds.paused.meets(Phases::ALL) || has_result {
                this.use_pieces(ty, item);
            }
            flow.iter_mut().for_each(|state| state.unbind(binder));
            this.limit(flow, this.precision.cases)
        };
        let mut after = Flow::new();
        for mut start in flow {
            let Some(mut items) = self.items(source, &mut start) else { continue };
            let drain = if items.is_listed { self.drain(site, &mut start) } else { None };
            // A few out of many are better counted than named.
            if drain.is_none()
                && items.total.max <= MOST_COPIES
                && 2 * items.total.max < items.each.len() as i64
            {
                items.each = vec![(items.any(), items.total)];
            }
            let mut flow = vec![start.clone()];
            for (item, times) in &items.each {
                if times.max > MOST_COPIES {
                    flow = self.solve(flow, &mut |this, flow| once(this, flow, item));
                    continue;
                }
                let drain = drain
                    .as_ref()
                    .filter(|it| times.count() > 1 && self.takes_all(it, item, &mut start));
                flow = match drain.zip(item.exact()) {
                    // A card that the loop meets so many times was in the pile no more often.
                    Some((drain, card)) => (times.min..=times.max)
                        .flat_map(|count| {
                            let few = flow
                                .iter()
                                .filter_map(|it| self.at_most(it.clone(), drain, card, count));
                            let few = few.collect();
                            self.repeat(few, Range::only(count), &mut |this, flow| {
                                once(this, flow, item)
                            })
                        })
                        .collect(),
                    None => self.repeat(flow, *times, &mut |this, flow| once(this, flow, item)),
                };
                flow = self.limit(flow, self.precision.cases);
            }
            after.extend(flow);
        }
        after.extend(self.broken_out(label));
        after
    }

    /// What is left after running something any of some numbers of times.
    fn repeat(
        &mut self,
        mut flow: Flow,
        times: Range,
        once: &mut dyn FnMut(&mut Self, Flow) -> Flow,
    ) -> Flow {
        let mut stopped = Flow::new();
        for done in 0..times.max {
            if done >= times.min {
                stopped.extend(flow.iter().cloned());
            }
            flow = once(self, flow);
        }
        stopped.extend(flow);
        stopped
    }
}
