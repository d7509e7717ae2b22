//! The values that an expression can have.

use playsheet_ir::{DomainRole, Expr, ExprKind, Op, Place, Range, Type};
use smallvec::SmallVec;

use super::domain::{Ints, Values};
use super::{Approximation, State};

/// The most pieces that are each tried in play and out of it.
const MOST_SURVIVORS: usize = 32;

pub(super) type Indices = SmallVec<[Ints; 2]>;

impl Approximation<'_> {
    /// The state is borrowed for the expression's own locals, and is left as it was.
    pub(crate) fn eval(&mut self, expr: &Expr, state: &mut State) -> Values {
        if !self.charge(1) {
            return Values::Never;
        }
        let values = self.evaluate(expr, state);
        if singles_out(expr) {
            self.use_pieces(&expr.ty, &values);
        }
        values
    }

    fn evaluate(&mut self, expr: &Expr, state: &mut State) -> Values {
        match &expr.kind {
            ExprKind::Literal(value) => {
                let values = self.types.of(&expr.ty, value);
                self.charge(values.weight() - 1);
                values
            }
            ExprKind::Read(Place::Local(local)) => {
                state.local(*local).cloned().unwrap_or_else(|| self.types.any(&expr.ty))
            }
            ExprKind::Read(Place::Cell(var, written)) => {
                let indices = self.indices(written, state);
                self.read(state, *var, &indices)
            }
            ExprKind::Call(function, args) => match self.operands(args, state) {
                Some(args) => self.result(*function, args.into_vec(), state),
                None => Values::Never,
            },
            ExprKind::Apply(Op::Subtract, sides)
                if let Some(set) = self.survivors(sides, state) =>
            {
                set
            }
            ExprKind::Apply(op, operands) => match self.operands(operands, state) {
                Some(values) => {
                    if let Op::Count | Op::Compare(_) = op {
                        self.count_pieces(operands, &values);
                    }
                    self.operate(*op, &values, operands, &expr.ty)
                }
                None => Values::Never,
            },
            ExprKind::And(..) | ExprKind::Or(..) if self.folding == 0 => {
                let [no, yes] = self.test(expr, state.clone());
                Values::flag(!yes.is_empty(), !no.is_empty())
            }
            ExprKind::And(a, b) => self.unless(a, false, b, state),
            ExprKind::Or(a, b) => self.unless(a, true, b, state),
            ExprKind::If(condition, then, otherwise) => {
                self.either(condition, [otherwise, then], state)
            }
            ExprKind::Let(local, value, rest) => {
                let value = self.eval(value, state);
                if value.is_never() {
                    return value;
                }
                state.bind(*local, value);
                let values = self.eval(rest, state);
                state.unbind(*local);
                values
            }
            ExprKind::Fold(fold) => self.fold(fold, &expr.ty, state),
            ExprKind::Where(var, value) => {
                let value = self.eval(value, state);
                self.holders(*var, &value, state)
            }
            ExprKind::Reach(reach) => self.reach(reach, state),
        }
    }

    /// Gives nothing if one of them has no value.
    pub(super) fn operands(
        &mut self,
        operands: &[Expr],
        state: &mut State,
    ) -> Option<SmallVec<[Values; 2]>> {
        operands.iter().map(|it| Some(self.eval(it, state)).filter(|it| !it.is_never())).collect()
    }

    pub(super) fn indices(&mut self, indices: &[Expr], state: &mut State) -> Indices {
        indices.iter().map(|index| self.eval(index, state).ints()).collect()
    }

    /// One set of pieces without another, where both are picked from those in play. A piece that
    /// may have been removed is then in both or in neither, which the two sets alone do not say.
    fn survivors(&mut self, sides: &[Expr], state: &mut State) -> Option<Values> {
        let &Type::Member(roster) = sides[0].ty.element()? else { return None };
        let DomainRole::Pieces { in_play } = self.program.domains[roster].role else { return None };
        let is_picked = |side: &Expr| matches!(side.kind, ExprKind::Call(..) | ExprKind::Fold(_));
        (self.folding == 0 && is_picked(&sides[1])).then_some(())?;
        let difference = |this: &mut Self, state: &mut State| {
            let values = this.operands(sides, state)?;
            Some((values[0].bag()?.minus(values[1].bag()?, false)?, values[1].bag()?.possible()))
        };
        let ((mut left, taken), all) =
            (difference(self, state)?, self.column(state, in_play)[0].clone());
        for piece in taken.meet(&left.possible()).iter().take(MOST_SURVIVORS) {
            let mut cases =
                (0..=1).filter_map(|count| all.bag()?.with_count(piece, Range::only(count)));
            let is_left = cases.any(|case| {
                let mut state = state.clone();
                self.set_cell(&mut state, in_play, 0, Some(case).into());
                difference(self, &mut state).is_some_and(|(left, _)| left.count(piece).max > 0)
            });
            left = if is_left { left } else { left.with_count(piece, Range::only(0))? };
        }
        Some(Some(left).into())
    }

    /// The second flag, unless the first is `decisive`.
    fn unless(&mut self, a: &Expr, decisive: bool, b: &Expr, state: &mut State) -> Values {
        let first = self.eval(a, state);
        let second = if first.can_be(!decisive) { self.eval(b, state) } else { Values::Never };
        if first.can_be(decisive) { second.join(&Values::only(decisive.into())) } else { second }
    }

    /// The value for `no` or the one for `yes`.
    fn either(&mut self, condition: &Expr, values: [&Expr; 2], state: &mut State) -> Values {
        let mut all = Values::Never;
        if self.folding == 0 {
            for (flow, value) in self.test(condition, state.clone()).into_iter().zip(values) {
                if let Some(mut state) = self.joined(flow) {
                    all = all.join(&self.eval(value, &mut state));
                }
            }
        } else {
            for flag in self.eval(condition, state).ints().iter() {
                all = all.join(&self.eval(values[flag as usize], state));
            }
        }
        all
    }
}

/// Whether an expression comes up with one member of its own accord, as a name or a state does. A
/// local may only be going through candidates, and a set may only be about to be narrowed.
fn singles_out(expr: &Expr) -> bool {
    matches!(expr.ty.required(), Type::Member(_))
        && match expr.kind {
            ExprKind::Literal(_) | ExprKind::Read(Place::Cell(..)) => true,
            ExprKind::Apply(op, _) => !matches!(op, Op::Present | Op::Unwrap(_)),
            _ => false,
        }
}
