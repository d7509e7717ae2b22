//! Expressions, places and sources.

use super::scope::Scope;
use super::types::{alike, is_length, is_quantity, is_scalar};
use super::{Verdict, Within};
use crate::{Expr, ExprKind, Fold, FunctionId, LocalId, Place, Reach, Reduce, Source, Type, VarId};

impl<'a> Scope<'a> {
    /// Checks an expression whose value must suit a type.
    pub(super) fn expect(&mut self, expr: &Expr, wanted: &Type) -> Verdict {
        self.expr(expr)?;
        self.verifier.accepts(wanted, &expr.ty).within(|| self.printer().expr(expr))
    }

    /// Checks an expression for each of some types.
    pub(super) fn expect_each<'t>(
        &mut self,
        exprs: &'t [Expr],
        wanted: impl ExactSizeIterator<Item = &'t Type>,
    ) -> Verdict {
        exprs.iter().try_for_each(|expr| self.expr(expr))?;
        self.verifier.accepts_each(wanted, exprs.iter().map(|expr| &expr.ty))
    }

    pub(super) fn expr(&mut self, expr: &Expr) -> Verdict {
        self.verifier.ty(&expr.ty)?;
        self.gives(&expr.kind, &expr.ty).within(|| self.printer().expr(expr))
    }

    fn gives(&mut self, kind: &ExprKind, ty: &Type) -> Verdict {
        match kind {
            ExprKind::Literal(value) => self.verifier.value(value, ty),
            ExprKind::Read(place) => self.verifier.accepts(ty, self.place(place)?),
            ExprKind::Call(function, args) => {
                self.arguments(*function, args)?;
                self.verifier.accepts(ty, self.pure_result(*function)?)
            }
            ExprKind::Apply(op, operands) => {
                operands.iter().try_for_each(|operand| self.expr(operand))?;
                self.verifier.op(*op, operands, ty)
            }
            ExprKind::And(a, b) | ExprKind::Or(a, b) => {
                self.expect(a, &Type::Flag)?;
                self.expect(b, &Type::Flag)?;
                self.verifier.accepts(ty, &Type::Flag)
            }
            ExprKind::If(condition, then, otherwise) => {
                self.expect(condition, &Type::Flag)?;
                self.expect(then, ty)?;
                self.expect(otherwise, ty)
            }
            ExprKind::Let(local, value, body) => self.nested(|scope| {
                scope.expr(value)?;
                scope.bind(*local, &value.ty)?;
                scope.expect(body, ty)
            }),
            ExprKind::Fold(fold) => self.nested(|scope| scope.fold(fold, ty)),
            ExprKind::Where(var, value) => self.search(*var, value, ty),
            ExprKind::Reach(reach) => self.reach(reach, ty),
        }
    }

    /// Gives the type of what a place holds.
    pub(super) fn place(&mut self, place: &Place) -> Verdict<&'a Type> {
        match place {
            Place::Local(local) => self.local(*local),
            Place::Cell(var, indices) => {
                let var = &self.verifier.program.vars[*var];
                self.expect_each(indices, var.indices.iter())?;
                Ok(&var.ty)
            }
        }
    }

    pub(super) fn arguments(&mut self, function: FunctionId, args: &[Expr]) -> Verdict {
        self.expect_each(args, self.verifier.params(function)?.into_iter())
    }

    fn pure_result(&self, function: FunctionId) -> Verdict<&'a Type> {
        let program = self.verifier.program;
        let name = || program.function_name(function);
        ensure!(self.verifier.summary.of_function(function).is_pure(), "{} has effects", name());
        program.functions[function]
            .result
            .as_ref()
            .ok_or_else(|| format!("{} has no result", name()))
    }

    /// Checks a source, and introduces the local that goes through it.
    pub(super) fn binder(&mut self, binder: LocalId, source: &Source) -> Verdict {
        match source {
            Source::Items(items) => {
                self.expr(items)?;
                self.bind(binder, items.ty.element().ok_or("the source is not a set or list")?)
            }
            Source::Range(low, high, step) => {
                self.expr(low)?;
                self.expr(high)?;
                ensure!(*step > 0, "the step of a range is {step}");
                let ty = self.introduce(binder)?;
                let agree = is_quantity(ty) && alike(ty, &low.ty) && alike(ty, &high.ty);
                ensure!(agree, "a range's ends and its binder are not one kind of quantity");
                Ok(())
            }
            Source::Points { centre, within, every } => {
                self.expect(centre, &Type::Point)?;
                self.expr(within)?;
                ensure!(is_length(&within.ty), "the reach of a lattice is not a length");
                ensure!(*every > 0, "the spacing of a lattice is {every}");
                ensure!(self.verifier.program.field.is_some(), "a lattice needs a field");
                self.bind(binder, &Type::Point)
            }
        }
    }

    fn fold(&mut self, fold: &Fold, ty: &Type) -> Verdict {
        self.binder(fold.binder, &fold.source)?;
        fold.filter.iter().try_for_each(|filter| self.expect(filter, &Type::Flag))?;
        match &fold.reduce {
            Reduce::Any => self.verifier.accepts(ty, &Type::Flag),
            Reduce::Collect(each) => {
                self.expect(each, ty.element().ok_or("the result is not a set or list")?)
            }
            Reduce::Sum(each) => {
                self.expr(each)?;
                let adds = is_quantity(ty) || matches!(ty, Type::Set(_));
                ensure!(
                    adds && alike(ty, &each.ty),
                    "the terms do not add up to the result's type"
                );
                Ok(())
            }
            Reduce::Least(key) | Reduce::Most(key) => {
                self.expr(key)?;
                ensure!(is_scalar(&key.ty), "the key is not a scalar");
                self.verifier.accepts(ty, &self.local(fold.binder)?.clone().or_none())
            }
        }
    }

    fn search(&mut self, var: VarId, value: &Expr, ty: &Type) -> Verdict {
        let var = &self.verifier.program.vars[var];
        let [index] = &var.indices[..] else { return Err("the variable needs one index".into()) };
        self.expr(value)?;
        ensure!(alike(&var.ty, &value.ty), "the variable cannot hold such a value");
        self.verifier.accepts(ty, &Type::Set(Box::new(index.clone())))
    }

    fn reach(&mut self, reach: &Reach, ty: &Type) -> Verdict {
        let space = self.verifier.space(reach.map)?;
        self.expect(&reach.start, &space)?;
        self.expr(&reach.budget)?;
        reach.args.iter().try_for_each(|arg| self.expr(arg))?;
        let given: Vec<_> = reach.args.iter().map(|arg| &arg.ty).chain([&space, &space]).collect();
        let wanted = self.verifier.params(reach.cost)?;
        self.verifier.accepts_each(wanted.into_iter(), given.into_iter())?;
        let cost = self.pure_result(reach.cost)?;
        let priced = matches!(cost, Type::Optional(price)
            if matches!(**price, Type::Number { range, .. } if range.min >= 0));
        ensure!(priced, "the cost is not an optional number from 0 up");
        ensure!(alike(cost.required(), &reach.budget.ty), "the budget is not in the cost's units");
        self.verifier.accepts(ty, &Type::set_of(reach.map))
    }
}
