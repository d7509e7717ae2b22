//! What a condition says of the state on each of its sides.

use playsheet_ir::{
    Comparison, Expr, ExprKind, Fold, FunctionId, Op, Overflow, Place, Range, Reduce, VarId,
};

use super::domain::{Area, Ints, Values, arithmetic};
use super::implication::sole_result;
use super::operate::{comparing, membership};
use super::{Approximation, Flow, State};

/// The most members that an `any` is narrowed by.
const MOST_MEMBERS: usize = 16;

/// Sends a state to each side that a flag can take, narrowing it only if that is both.
fn fork(
    flag: &Values,
    state: State,
    mut narrow: impl FnMut(State, bool) -> Option<State>,
) -> [Flow; 2] {
    match (flag.can_be(false), flag.can_be(true)) {
        (true, true) => [narrow(state.clone(), false), narrow(state, true)].map(Flow::from_iter),
        (true, false) => [vec![state], Flow::new()],
        (false, true) => [Flow::new(), vec![state]],
        (false, false) => Default::default(),
    }
}

impl Approximation<'_> {
    /// The states in which a flag is `no`, and those in which it is `yes`.
    pub(crate) fn test(&mut self, flag: &Expr, mut state: State) -> [Flow; 2] {
        self.charge(2);
        match &flag.kind {
            ExprKind::Apply(Op::Not, operands) => {
                let [no, yes] = self.test(&operands[0], state);
                [yes, no]
            }
            ExprKind::And(a, b) => self.test_unless(a, false, b, state),
            ExprKind::Or(a, b) => self.test_unless(a, true, b, state),
            ExprKind::If(condition, then, otherwise) => {
                let [no, yes] = self.test(condition, state);
                let [[a, b], [c, d]] = [self.test_all(otherwise, no), self.test_all(then, yes)];
                [[a, c], [b, d]].map(|flows| self.limit(flows.concat(), self.precision.cases))
            }
            ExprKind::Let(local, value, rest) => {
                let value = self.eval(value, &mut state);
                let mut flows =
                    self.test_all(rest, state.with(*local, value).into_iter().collect());
                flows.iter_mut().flatten().for_each(|state| state.unbind(*local));
                flows
            }
            ExprKind::Apply(Op::Compare(comparison), sides) => {
                self.test_comparison(*comparison, sides, state)
            }
            ExprKind::Apply(Op::Contains, operands) => {
                let Some(values) = self.operands(operands, &mut state) else {
                    return Default::default();
                };
                fork(&membership(&values[0], &values[1]), state, |state, holds| {
                    self.assume_membership(operands, &values, holds, state)
                })
            }
            ExprKind::Call(function, args) => {
                let mut flows: [Flow; 2] = Default::default();
                let Some(args) = self.operands(args, &mut state) else { return flows };
                for (state, result) in self.call(*function, args.into_vec(), &state, true) {
                    result.ints().iter().for_each(|flag| flows[flag as usize].push(state.clone()));
                }
                flows
            }
            ExprKind::Fold(fold) if fold.reduce == Reduce::Any && self.precision.rounds > 0 => {
                let value = self.eval(flag, &mut state);
                fork(&value, state, |state, holds| self.assume_any(fold, holds, state))
            }
            ExprKind::Literal(_)
            | ExprKind::Read(_)
            | ExprKind::Apply(..)
            | ExprKind::Fold(_)
            | ExprKind::Where(..)
            | ExprKind::Reach(_) => {
                let value = self.eval(flag, &mut state);
                fork(&value, state, |state, holds| {
                    self.assume(flag, &Values::only(holds.into()), state)
                })
            }
        }
    }

    pub(crate) fn test_all(&mut self, flag: &Expr, flow: Flow) -> [Flow; 2] {
        let mut all: [Flow; 2] = Default::default();
        for state in flow {
            all.iter_mut().zip(self.test(flag, state)).for_each(|(all, flow)| all.extend(flow));
        }
        all
    }

    fn test_unless(&mut self, a: &Expr, decisive: bool, b: &Expr, state: State) -> [Flow; 2] {
        let mut first = self.test(a, state);
        let mut flows = self.test_all(b, std::mem::take(&mut first[usize::from(!decisive)]));
        flows[usize::from(decisive)].append(&mut first[usize::from(decisive)]);
        flows.map(|flow| self.limit(flow, 2 * self.precision.cases))
    }

    fn test_comparison(
        &mut self,
        comparison: Comparison,
        sides: &[Expr],
        mut state: State,
    ) -> [Flow; 2] {
        let Some(values) = self.operands(sides, &mut state) else { return Default::default() };
        let ways = [comparison.opposite(), comparison];
        let left = ways.map(|way| comparing(&values[0], way, &values[1]));
        self.charge(2 * values[0].weight());
        fork(&Values::flag(!left[1].is_never(), !left[0].is_never()), state, |mut state, holds| {
            let right = comparing(&values[1], ways[usize::from(holds)].mirrored(), &values[0]);
            for (side, (old, new)) in
                sides.iter().zip(values.iter().zip([&left[usize::from(holds)], &right]))
            {
                if old != new {
                    state = self.assume(side, new, state)?;
                }
            }
            Some(state)
        })
    }

    fn assume_membership(
        &mut self,
        operands: &[Expr],
        values: &[Values],
        holds: bool,
        state: State,
    ) -> Option<State> {
        let (Some(bag), elements) = (values[0].bag(), values[1].ints()) else { return Some(state) };
        let Some(element) = elements.exact() else {
            let left = if holds {
                elements.meet(&bag.possible())
            } else {
                elements.outside(bag.certain().ranges())
            };
            return self.assume(&operands[1], &left.into(), state);
        };
        let count = if holds { Range::new(1, i64::MAX) } else { Range::only(0) };
        self.assume(&operands[0], &bag.with_count(element, count).into(), state)
    }

    /// If no member passes, none that is sure to be there does. If one does, it is one of them.
    fn assume_any(&mut self, fold: &Fold, holds: bool, mut state: State) -> Option<State> {
        let items = self.items(&fold.source, &mut state)?;
        let Some(filter) =
            fold.filter.as_ref().filter(|_| items.is_listed && items.each.len() <= MOST_MEMBERS)
        else {
            return Some(state);
        };
        let mut found = Flow::new();
        for (item, times) in items.each.into_iter().filter(|(_, times)| holds || times.min > 0) {
            let [no, yes] = self.test(filter, state.clone().with(fold.binder, item)?);
            found.extend(yes);
            if !holds && times.min > 0 {
                state = self.joined(no)?;
            }
        }
        let mut state = if holds { self.joined(found)? } else { state };
        state.unbind(fold.binder);
        Some(state)
    }

    /// Narrows a state to where an expression has one of some values.
    pub(super) fn assume(
        &mut self,
        expr: &Expr,
        wanted: &Values,
        mut state: State,
    ) -> Option<State> {
        self.charge(wanted.weight());
        match &expr.kind {
            _ if wanted.is_never() => None,
            ExprKind::Read(Place::Local(local)) => {
                let values = self.eval(expr, &mut state).meet(wanted);
                state.with(*local, values)
            }
            ExprKind::Read(Place::Cell(var, indices)) => {
                self.assume_cell(*var, indices, wanted, state)
            }
            ExprKind::Apply(op, operands) => {
                self.assume_operands(*op, operands, expr, wanted, state)
            }
            ExprKind::Call(function, args) => self.assume_result(*function, args, wanted, state),
            ExprKind::Literal(_)
            | ExprKind::And(..)
            | ExprKind::Or(..)
            | ExprKind::If(..)
            | ExprKind::Let(..)
            | ExprKind::Fold(_)
            | ExprKind::Where(..)
            | ExprKind::Reach(_) => Some(state),
        }
    }

    /// Narrows the cell if it is known which is meant, and else the indices.
    fn assume_cell(
        &mut self,
        var: VarId,
        written: &[Expr],
        wanted: &Values,
        mut state: State,
    ) -> Option<State> {
        let indices = self.indices(written, &mut state);
        if self.is_summarised(&state, var) {
            return Some(state);
        }
        let (mut candidates, cells) =
            (self.candidates(&state, var, &indices), self.column(&state, var).clone());
        candidates.retain(|(cell, _)| !cells[*cell].meet(wanted).is_never());
        for (at, (index, old)) in written.iter().zip(&indices).enumerate() {
            let left: Ints = candidates.iter().map(|(_, indices)| indices[at]).collect();
            if left != *old {
                state = self.assume(index, &left.into(), state)?;
            }
        }
        match candidates[..] {
            [] => None,
            [(cell, _)] => self.narrow_cell(state, var, cell, wanted),
            _ => Some(state),
        }
    }

    pub(super) fn narrow_cell(
        &mut self,
        mut state: State,
        var: VarId,
        cell: usize,
        wanted: &Values,
    ) -> Option<State> {
        let old = self.column(&state, var)[cell].clone();
        let new = Some(old.meet(wanted)).filter(|new| !new.is_never())?;
        if new != old {
            self.set_cell(&mut state, var, cell, new);
            return self.nowhere_else(state, var, cell);
        }
        Some(state)
    }

    fn assume_operands(
        &mut self,
        op: Op,
        operands: &[Expr],
        whole: &Expr,
        wanted: &Values,
        mut state: State,
    ) -> Option<State> {
        let ints = wanted.ints();
        let inner: Values = match op {
            Op::Cast | Op::Fit(Overflow::Fault(_)) => wanted.clone(),
            Op::Unwrap(_) => Values::optional(false, wanted.clone()),
            Op::Present => {
                if let Values::Optional(_, it) = wanted {
                    Values::clone(it)
                } else {
                    Values::Never
                }
            }
            Op::Fit(Overflow::Cap) if let Some(Range { min, max }) = whole.ty.range() => {
                let beyond = [(min, Range::new(i64::MIN, min)), (max, Range::new(max, i64::MAX))];
                let beyond =
                    beyond.into_iter().filter(|(end, _)| ints.contains(*end)).map(|it| it.1);
                ints.join(&Ints::of_ranges(beyond)).into()
            }
            Op::Count => match self.eval(&operands[0], &mut state) {
                Values::List(items, _) => Values::list(Values::clone(&items), ints.hull()),
                set => set.bag().and_then(|bag| bag.with_size(ints.hull())).into(),
            },
            Op::X => Values::Points(Area { x: ints.hull(), ..Area::EVERYWHERE }),
            Op::Y => Values::Points(Area { y: ints.hull(), ..Area::EVERYWHERE }),
            Op::Multiply if let Some(by @ 1..) = operands[1].as_scalar() => {
                let divide = |it: &Range| {
                    Range::new(-it.min.saturating_neg().div_euclid(by), it.max.div_euclid(by))
                };
                Ints::of_ranges(ints.ranges().iter().map(divide)).into()
            }
            // What is missing from a roster says what is in it.
            Op::Subtract
                if operands[0].as_literal()
                    == whole.ty.element().map(|it| self.program.every(it)).as_ref()
                    && wanted.bag().is_some() =>
            {
                return self.assume(&operands[1], &wanted.bag()?.complement().into(), state);
            }
            Op::Add | Op::Subtract if !ints.is_empty() => {
                let values = self.operands(operands, &mut state)?;
                let (a, b) = (values[0].ints(), values[1].ints());
                let (left, right) = if op == Op::Add {
                    (arithmetic(Op::Subtract, &ints, &b), arithmetic(Op::Subtract, &ints, &a))
                } else {
                    (arithmetic(Op::Add, &ints, &b), arithmetic(Op::Subtract, &a, &ints))
                };
                state = self.assume(&operands[1], &right.into(), state)?;
                left.into()
            }
            // Learning nothing is always sound.
            _ => return Some(state),
        };
        self.assume(&operands[0], &inner, state)
    }

    /// Looks through a rule that is one expression.
    fn assume_result(
        &mut self,
        id: FunctionId,
        args: &[Expr],
        wanted: &Values,
        mut state: State,
    ) -> Option<State> {
        let function = &self.program.functions[id];
        let Some(result) = sole_result(function) else { return Some(state) };
        let mut inner = state.without_locals();
        for (param, arg) in function.params.iter().zip(self.operands(args, &mut state)?) {
            inner.bind(param.local, arg);
        }
        let caller = std::mem::replace(&mut self.frame.function, id);
        let inner = self.assume(result, wanted, inner);
        self.frame.function = caller;
        Some(State { vars: inner?.vars, ..state })
    }
}
