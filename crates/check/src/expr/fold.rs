//! `those`, `any`, `all`, and sums and counts over sets.

use playsheet_ir::{Expr, Op, Place, Range, Reduce, StmtKind, Type};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, Binder, Name};

use super::Bound;
use super::arithmetic::bounds;
use crate::body::{Body, is_none, present, unwrap};
use crate::checker::Lowered;

impl Body<'_, '_> {
    pub(super) fn those(&mut self, binder: &Binder) -> Lowered<Expr> {
        let bound = self.scoped(|body| body.bound(binder))?;
        self.gathered(bound, binder.source.span)
    }

    pub(super) fn quantified(
        &mut self,
        all: bool,
        binders: &[Binder],
        condition: Option<&ast::Expr>,
    ) -> Lowered<Expr> {
        let negated_if_all = |flag: Expr| if all { flag.negated() } else { flag };
        let innermost = &mut |body: &mut Self| match condition {
            Some(condition) => body.flag(condition).map(negated_if_all),
            None => Ok(Expr::flag(true)),
        };
        let any = &mut |_: &mut Self, mut bound: Bound, inner: Expr| {
            bound.restrict(inner);
            Ok(bound.fold(Reduce::Any, Type::Flag))
        };
        self.nest(binders, if all { "an `all`" } else { "an `any`" }, innermost, any)
            .map(negated_if_all)
    }

    /// Lowers `innermost` with every binder in scope, and folds it over each from the inside out.
    fn nest(
        &mut self,
        binders: &[Binder],
        what: &'static str,
        innermost: &mut dyn FnMut(&mut Self) -> Lowered<Expr>,
        fold: &mut dyn FnMut(&mut Self, Bound, Expr) -> Lowered<Expr>,
    ) -> Lowered<Expr> {
        let Some((binder, rest)) = binders.split_first() else { return innermost(self) };
        self.scoped(|body| {
            let bound = body.bound(binder);
            let inner = body.sealed(what, |body| body.nest(rest, what, innermost, fold));
            fold(body, bound?, inner?)
        })
    }

    pub(super) fn aggregate(
        &mut self,
        function: &Name,
        binders: &[Binder],
        value: Option<&ast::Expr>,
        span: Span,
    ) -> Lowered<Expr> {
        let total = &mut |body: &mut Self, bound: Bound, each: Expr| body.total(bound, each, span);
        match (function.text.as_str(), binders, value) {
            ("count", _, None) => {
                self.nest(binders, "a `count`", &mut |_| Ok(Expr::whole(1)), total)
            }
            ("count", _, Some(condition)) => {
                let (one, none, ty) = (Expr::whole(1), Expr::whole(0), Type::whole(0, 1));
                let counted = &mut |body: &mut Self| {
                    Ok(body.flag(condition)?.choose(one.clone(), none.clone(), ty.clone()))
                };
                self.nest(binders, "a `count`", counted, total)
            }
            ("sum", _, Some(value)) => {
                let term = &mut |body: &mut Self| {
                    let term = body.required(value, None)?;
                    if matches!(term.ty, Type::Set(_)) {
                        Ok(term)
                    } else {
                        body.numeric(term, value.span)
                    }
                };
                self.nest(binders, "a `sum`", term, total)
            }
            ("min" | "max", [binder], Some(value)) => {
                self.extreme(function.text == "max", binder, value)
            }
            (name @ ("sum" | "min" | "max"), ..) => {
                let message =
                    format!("`{name}` needs one set, and a value for each of its members");
                let help = format!("write it as in `{name}(x in things: x.size)`");
                Err(self.cx.error(Code::WrongArguments, span, message, help))
            }
            _ => {
                let known = ["count", "sum", "min", "max"].map(String::from).to_vec();
                let help = "only `count`, `sum`, `min` and `max` go through a set in this way";
                Err(self.cx.unknown("total", function, |_| known, help))
            }
        }
    }

    /// The sum of a term over a binder's values.
    pub(super) fn total(&mut self, bound: Bound, term: Expr, span: Span) -> Lowered<Expr> {
        let mut ty = term.ty.clone();
        if ty.range().is_some() {
            let each = Expr::read(
                Place::Local(bound.local),
                ty.with_range(bounds(&term).join(Range::only(0))),
            );
            let most = Expr::whole(bound.values.capacity.max(1) as i64);
            ty = self.compute(Op::Multiply, each, most, &ty, span)?.ty;
        }
        Ok(bound.fold(Reduce::Sum(term), ty))
    }

    /// The least or greatest of a value over a set, which is `none` if the set is empty.
    pub(super) fn extreme(
        &mut self,
        most: bool,
        binder: &Binder,
        key: &ast::Expr,
    ) -> Lowered<Expr> {
        let (best, sure) = self.best(binder, Some((key, most)))?;
        let best = self.store("best", best);
        let value = self.defer(|body| {
            let local = body.named_local(&binder.name, best.ty.required().clone());
            body.emit(StmtKind::Let(local, unwrap(best.clone())));
            body.key(key).map(|key| if sure { key } else { present(key) })
        })?;
        let ty = value.value.ty.clone();
        let absent = if sure { Expr::flag(false) } else { is_none(best) };
        Ok(self.select(absent, self.cx.blank(&ty).into(), value, ty))
    }
}
