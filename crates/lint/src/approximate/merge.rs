//! Which states are kept apart, and which are merged when there are too many.

use indexmap::{IndexMap, IndexSet};
use playsheet_ir::{Id, LocalId, Type, VarId, VarRole};
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

use super::domain::Values;
use super::{Approximation, Flow, State};

/// A local is not split by value if that would make more states than this.
const MOST_STATES: u64 = 4096;

/// States with different keys are never merged.
pub(super) type Key = SmallVec<[Option<i64>; 4]>;

/// Something in which states can differ.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Feature {
    Var(VarId),
    Local(LocalId),
}

impl Approximation<'_> {
    /// The phase, the pivots, and the cards that are being resolved.
    pub(super) fn key(&self, state: &State) -> Key {
        let exact = |var| self.column(state, var)[0].exact();
        let mut key: Key = self.program.phase.map(exact).into_iter().collect();
        let mut room = self.precision.pivots;
        for &var in &self.plan.pivots {
            let declared = &self.program.vars[var];
            let size = self.program.bounds(&declared.ty).map_or(u64::MAX, |it| it.count().max(1));
            if room < 2 {
                break;
            } else if size <= room.min(8) {
                key.push(exact(var));
                room /= size;
            } else {
                // Of a wide counter, only whether it is still as it began.
                key.push(exact(var).filter(|&it| Some(it) == declared.initial[0].as_scalar()));
                room /= 2;
            }
        }
        let resolved = &self.plan.resolved[self.frame.function];
        let cards = state.locals.iter().filter(|(local, _)| resolved.contains(local));
        key.extend(cards.map(|(_, card)| card.exact()));
        key
    }

    /// Merges states until no key has more than so many.
    pub(super) fn limit(&mut self, flow: Flow, most: usize) -> Flow {
        if flow.len() <= most {
            return flow;
        }
        self.charge(4 * flow.len() as u64);
        let mut groups: IndexMap<Key, Flow, FxBuildHasher> = IndexMap::default();
        flow.into_iter().for_each(|state| groups.entry(self.key(&state)).or_default().push(state));
        groups.into_values().flat_map(|group| self.thin(group, most)).collect()
    }

    /// Keeps states apart by as many features as fit, the most telling first.
    fn thin(&mut self, group: Flow, most: usize) -> Flow {
        if most == 1 {
            return self.joined(group).into_iter().collect();
        }
        let group: Flow = IndexSet::<_, FxBuildHasher>::from_iter(group).into_iter().collect();
        if group.len() <= most {
            return group;
        }
        let mut classes = vec![0; group.len()];
        for feature in self.features(&group[0]) {
            self.charge(group.len() as u64);
            let mut finer = IndexSet::<_, FxBuildHasher>::default();
            let class = |(state, class): (&State, &usize)| match feature {
                Feature::Var(var) => (*class, Some(state.vars[var.index()]), None),
                Feature::Local(local) => (*class, None, state.local(local).cloned()),
            };
            let refined: Vec<_> =
                group.iter().zip(&classes).map(|it| finer.insert_full(class(it)).0).collect();
            if finer.len() <= most {
                classes = refined;
            }
        }
        let mut merged: Vec<Flow> = vec![Vec::new(); most];
        group.into_iter().zip(classes).for_each(|(state, class)| merged[class].push(state));
        merged.into_iter().filter_map(|class| self.joined(class)).collect()
    }

    fn features(&self, state: &State) -> Vec<Feature> {
        let (program, summary) = (self.program, self.machine.summary());
        let locals = &program.functions[self.frame.function].locals;
        let is_flag = |local: &LocalId| locals[*local].ty == Type::Flag;
        let (flags, others): (Vec<_>, Vec<_>) =
            state.locals.iter().map(|it| it.0).partition(is_flag);
        let changing = program.vars.ids().filter(|&var| !summary.is_constant(var));
        let (mut rest, mut seen) = (Vec::from_iter(changing), FxHashSet::default());
        // A trigger's memory decides what runs next, and piles differ most and tell least.
        rest.sort_by_key(|&var| match program.vars[var].role {
            VarRole::Internal => 0,
            VarRole::Option | VarRole::State | VarRole::Column | VarRole::InPlay => 1,
            VarRole::Pile => 2,
        });
        let vars = self.plan.pivots.iter().copied().chain(rest).filter(|&var| seen.insert(var));
        let [flags, others] = [flags, others].map(|it| it.into_iter().map(Feature::Local));
        flags.chain(vars.map(Feature::Var)).chain(others).collect()
    }

    /// Gives each value of a local a state of its own, if it is a card that will be resolved or a
    /// member with few values.
    pub(super) fn split(&mut self, flow: Flow, local: LocalId) -> Flow {
        let function = self.frame.function;
        let most = if self.plan.resolved[function].contains(&local) {
            self.precision.listed.min(MOST_STATES / flow.len().max(1) as u64)
        } else if let Type::Member(_) = self.program.functions[function].locals[local].ty {
            self.precision.cases as u64
        } else {
            return flow;
        };
        let mut apart = Flow::new();
        for state in flow {
            let values = state.local(local).map(Values::ints).unwrap_or_default();
            if (2..=most).contains(&values.count()) {
                apart.extend(
                    values.iter().filter_map(|it| state.clone().with(local, Values::only(it))),
                );
            } else {
                apart.push(state);
            }
        }
        apart
    }
}
