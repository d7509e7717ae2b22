//! Splits states into those in which a condition fails and those in which it holds.

use playsheet_ir::{Comparison, Expr, ExprKind, Op, Reduce};

use super::domain::Values;
use super::operate::{comparing, membership};
use super::{Approximation, Flow, State};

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
        self.count_pieces(sides, &values);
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
}
