//! Abstract states, and reading and writing their cells.
//!
//! The cells of each variable are interned, so a state is a short list of numbers that is cheap to
//! copy, compare and use as a key.

use std::rc::Rc;

use indexmap::IndexSet;
use playsheet_ir::{Id, LocalId, Type, VarId};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::Approximation;
use super::domain::{Ints, Values};

/// A variable that is written and has more cells than this gets one that stands for them all.
const MOST_CELLS: u64 = 512;
/// What a word of memory that is kept costs in fuel.
const RENT: u64 = 8;

/// The cells of one variable, in a [`Store`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct ColumnId(u32);

#[derive(Default)]
pub(super) struct Store {
    columns: IndexSet<Rc<[Values]>, FxBuildHasher>,
    joins: FxHashMap<(ColumnId, ColumnId), ColumnId>,
}

/// A set of states of the game, in which each cell varies independently of the others.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(super) vars: Vec<ColumnId>,
    /// Those of the running function, in rising order. One that is missing can have any value.
    pub(super) locals: Vec<(LocalId, Values)>,
    /// The conditions that are known to be false, as `implication` numbers them.
    pub(super) denied: u64,
}

/// All the states that can come to one place in the code.
pub(crate) type Flow = Vec<State>;

/// A cell that some indices may mean: its position, and those indices.
pub(super) type Candidate = (usize, SmallVec<[i64; 2]>);

impl State {
    pub(crate) fn local(&self, local: LocalId) -> Option<&Values> {
        self.locals.iter().find(|(it, _)| *it == local).map(|(_, values)| values)
    }

    pub(crate) fn bind(&mut self, local: LocalId, values: Values) {
        match self.locals.binary_search_by_key(&local, |(it, _)| *it) {
            Ok(at) => self.locals[at].1 = values,
            Err(at) => self.locals.insert(at, (local, values)),
        }
    }

    pub(super) fn unbind(&mut self, local: LocalId) {
        self.locals.retain(|(it, _)| *it != local);
    }

    pub(crate) fn with(mut self, local: LocalId, values: Values) -> Option<State> {
        (!values.is_never()).then(|| {
            self.bind(local, values);
            self
        })
    }

    /// The same game, as another function sees it.
    pub(crate) fn without_locals(&self) -> State {
        State { vars: self.vars.clone(), locals: Vec::new(), denied: self.denied }
    }
}

impl Approximation<'_> {
    /// The state before the set-up.
    pub(super) fn start(&mut self, options: &[(VarId, Values)]) -> State {
        let program = self.program;
        let mut state = State { vars: vec![ColumnId(0); program.vars.len()], ..State::default() };
        for (var, values) in options {
            self.set_column(&mut state, *var, vec![values.clone()]);
        }
        for (id, var) in program.vars.iter().filter(|it| options.iter().all(|set| set.0 != it.0)) {
            let first: Vec<_> = var.initial.iter().map(|it| self.eval(it, &mut state)).collect();
            let count = program.cell_count(id);
            let is_fixed = self.machine.summary().is_constant(id) && first.len() > 1;
            let cells = if count <= MOST_CELLS || is_fixed {
                first.iter().cycle().take(count as usize).cloned().collect()
            } else {
                vec![first.into_iter().collect()]
            };
            self.set_column(&mut state, id, cells);
        }
        state
    }

    pub(crate) fn column(&self, state: &State, var: VarId) -> &Rc<[Values]> {
        self.cells(state.vars[var.index()])
    }

    pub(super) fn cells(&self, column: ColumnId) -> &Rc<[Values]> {
        &self.store.columns[column.0 as usize]
    }

    pub(super) fn intern(&mut self, cells: Vec<Values>) -> ColumnId {
        let weight: u64 = cells.iter().map(Values::weight).sum();
        let known = self.store.columns.get_index_of(cells.as_slice());
        self.charge(if known.is_some() { weight } else { RENT * weight });
        ColumnId(known.unwrap_or_else(|| self.store.columns.insert_full(cells.into()).0) as u32)
    }

    pub(super) fn set_column(&mut self, state: &mut State, var: VarId, cells: Vec<Values>) {
        state.vars[var.index()] = self.intern(cells);
    }

    pub(super) fn set_cell(&mut self, state: &mut State, var: VarId, cell: usize, values: Values) {
        if self.column(state, var)[cell] != values {
            let mut cells = self.column(state, var).to_vec();
            cells[cell] = values;
            self.set_column(state, var, cells);
        }
    }

    /// Whether one cell stands for all those of a variable.
    pub(super) fn is_summarised(&self, state: &State, var: VarId) -> bool {
        self.column(state, var).len() as u64 != self.plan.cell_counts[var]
    }

    /// The cells that some indices can mean.
    pub(super) fn candidates(
        &mut self,
        state: &State,
        var: VarId,
        indices: &[Ints],
    ) -> SmallVec<[Candidate; 1]> {
        let mut all: SmallVec<[Candidate; 1]> = [(0, SmallVec::new())].into();
        if self.is_summarised(state, var) {
            return all;
        }
        for (ty, values) in self.program.vars[var].indices.iter().zip(indices) {
            let Some(bounds) = self.program.bounds(ty) else { continue };
            let values = values.among(&[bounds]);
            let extend = |(cell, indices): &Candidate, value: i64| {
                let cell = cell * bounds.count() as usize + (value - bounds.min) as usize;
                (cell, indices.iter().copied().chain([value]).collect())
            };
            all = all
                .iter()
                .flat_map(|it| values.iter().map(move |value| extend(it, value)))
                .collect();
        }
        self.charge(all.len() as u64);
        all
    }

    /// The one cell that some indices mean, if they mean just one.
    pub(super) fn exact_cell(&self, state: &State, var: VarId, indices: &[Ints]) -> Option<usize> {
        let position = |cell: usize, (ty, values): (&Type, &Ints)| {
            let (bounds, value) = (self.program.bounds(ty)?, values.exact()?);
            let offset = bounds.contains(value).then(|| (value - bounds.min) as usize)?;
            Some(cell * bounds.count() as usize + offset)
        };
        let cell = self.program.vars[var].indices.iter().zip(indices).try_fold(0, position);
        cell.filter(|_| !self.is_summarised(state, var))
    }

    pub(super) fn read(&mut self, state: &State, var: VarId, indices: &[Ints]) -> Values {
        if let Some(cell) = self.exact_cell(state, var, indices) {
            return self.column(state, var)[cell].clone();
        }
        let candidates = self.candidates(state, var, indices);
        let cells = self.column(state, var);
        candidates.iter().map(|(cell, _)| cells[*cell].clone()).collect()
    }

    /// Lets some variables have any value.
    pub(super) fn forget(&mut self, state: &mut State, vars: impl IntoIterator<Item = VarId>) {
        for var in vars {
            let any = self.types.any(&self.program.vars[var].ty);
            self.set_column(state, var, vec![any; self.column(state, var).len()]);
        }
        state.denied = 0;
    }

    pub(super) fn join_columns(&mut self, a: ColumnId, b: ColumnId) -> ColumnId {
        if let Some(&joined) = if a == b { Some(&a) } else { self.store.joins.get(&(a, b)) } {
            return joined;
        }
        let cells = self.cells(a).iter().zip(&**self.cells(b)).map(|(a, b)| a.join(b)).collect();
        let joined = self.intern(cells);
        self.store.joins.insert((a, b), joined);
        joined
    }

    /// Makes a state hold all that another does.
    pub(super) fn absorb(&mut self, into: &mut State, other: &State) {
        self.charge(1 + into.vars.len() as u64 / 4);
        for (own, &theirs) in into.vars.iter_mut().zip(&other.vars) {
            *own = self.join_columns(*own, theirs);
        }
        into.locals.retain_mut(|(local, own)| {
            other.local(*local).map(|theirs| *own = own.join(theirs)).is_some()
        });
        into.denied &= other.denied;
    }

    /// One state that holds all of some.
    pub(super) fn joined(&mut self, flow: impl IntoIterator<Item = State>) -> Option<State> {
        let mut flow = Flow::from_iter(flow);
        // What lies between the first state and the last is not worth a place in the store.
        let vars = if flow.len() > 2 { self.program.vars.len() } else { 0 };
        for var in 0..vars {
            let mut columns: Vec<_> = flow.iter().map(|state| state.vars[var]).collect();
            columns.dedup();
            if columns.len() > 2 {
                let mut cells = self.cells(columns[0]).to_vec();
                for &column in &columns[1..] {
                    cells
                        .iter_mut()
                        .zip(&**self.cells(column))
                        .for_each(|(all, it)| all.include(it));
                }
                self.charge((columns.len() * cells.len()) as u64);
                let joined = self.intern(cells);
                flow.iter_mut().for_each(|state| state.vars[var] = joined);
            }
        }
        flow.into_iter().reduce(|mut all, state| {
            self.absorb(&mut all, &state);
            all
        })
    }

    pub(super) fn covers(&self, wide: &State, narrow: &State) -> bool {
        let column = |(&a, &b): (&ColumnId, &ColumnId)| {
            a == b || self.cells(a).iter().zip(&**self.cells(b)).all(|(a, b)| a.covers(b))
        };
        let local = |(local, own): &(LocalId, Values)| {
            narrow.local(*local).is_some_and(|theirs| own.covers(theirs))
        };
        wide.denied & !narrow.denied == 0
            && wide.vars.iter().zip(&narrow.vars).all(column)
            && wide.locals.iter().all(local)
    }
}
