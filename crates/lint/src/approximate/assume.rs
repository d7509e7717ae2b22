//! Narrows a state to where an expression has some value, by working back to what it reads.
//!
//! Learning nothing is always sound, so whatever cannot be worked back through leaves the state
//! as it is. No state is given only if there can be none.

use playsheet_ir::{Expr, ExprKind, Fold, FunctionId, Op, Overflow, Place, Range, VarId};

use super::domain::{Area, Ints, Values, arithmetic};
use super::implication::sole_result;
use super::{Approximation, Flow, State};

/// The most members that an `any` is narrowed by.
const MOST_MEMBERS: usize = 16;

impl Approximation<'_> {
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

    /// Narrows the set if it is known which element is meant, and else the element.
    pub(super) fn assume_membership(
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
    pub(super) fn assume_any(
        &mut self,
        fold: &Fold,
        holds: bool,
        mut state: State,
    ) -> Option<State> {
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
}
