//! Comparisons and membership.

use playsheet_ir::{Comparison, Expr, Reduce, Type};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, BinaryOp, ExprKind};

use super::arithmetic::compared;
use super::join::is_untyped;
use crate::body::{Body, is_none, unwrap};
use crate::checker::Lowered;

pub(crate) fn comparison_of(op: BinaryOp) -> Comparison {
    match op {
        BinaryOp::IsNot => Comparison::NotEqual,
        BinaryOp::Less => Comparison::Less,
        BinaryOp::AtMost => Comparison::AtMost,
        BinaryOp::Greater => Comparison::Greater,
        BinaryOp::AtLeast => Comparison::AtLeast,
        _ => Comparison::Equal,
    }
}

impl Body<'_, '_> {
    pub(super) fn comparison(
        &mut self,
        op: BinaryOp,
        a: &ast::Expr,
        b: &ast::Expr,
    ) -> Lowered<Expr> {
        if let BinaryOp::Is | BinaryOp::IsNot = op {
            for (value, member) in [(a, b), (b, a)] {
                if let Some(name) = self.record_member_name(member) {
                    let is = self.is_member(value, member, &name)?;
                    return Ok(if op == BinaryOp::Is { is } else { is.negated() });
                }
            }
        }
        let (x, y) = self.operands(a, b, None)?;
        let (x, y) = self.cross_multiplied((x, a.span), (y, b.span))?;
        self.compare_values((x, a.span), comparison_of(op), (y, b.span))
    }

    pub(crate) fn compare_values(
        &mut self,
        (mut a, at_a): (Expr, Span),
        comparison: Comparison,
        (mut b, at_b): (Expr, Span),
    ) -> Lowered<Expr> {
        if !matches!(comparison, Comparison::Equal | Comparison::NotEqual) {
            let (x, y) = (self.ordered(a, at_a), self.ordered(b, at_b));
            (a, b) = (x?, y?);
        }
        let (a, b) = self.aligned((a, at_a), (b, at_b))?;
        Ok(compared(a, comparison, b))
    }

    /// A value that can be less or more than another.
    pub(crate) fn ordered(&mut self, value: Expr, span: Span) -> Lowered<Expr> {
        let value = self.require(value, span)?;
        if self.cx.program.bounds(&value.ty).is_some() {
            return Ok(value);
        }
        let message =
            format!("{} is neither less nor more than another", self.cx.describe(&value.ty));
        let help = match value.ty {
            Type::Point => "compare a `distance(…)`, or a point's `.x` or `.y`",
            Type::Set(_) | Type::List(..) => "compare its `count(…)`",
            _ => "compare it with `is` or `is not`",
        };
        Err(self.cx.error(Code::TypeMismatch, span, message, help))
    }

    pub(super) fn membership(&mut self, a: &ast::Expr, b: &ast::Expr) -> Lowered<Expr> {
        if let ExprKind::Range { low, high, step: None } = &b.kind {
            let value = self.required(a, None)?;
            let value = self.share("value", value);
            let hint = Some(&value.ty);
            let (min, max) =
                self.both(|body| body.expr(low, hint), |body| body.expr(high, hint))?;
            let above =
                self.compare_values((value.clone(), a.span), Comparison::AtLeast, (min, low.span))?;
            return Ok(above.and(self.compare_values(
                (value, a.span),
                Comparison::AtMost,
                (max, high.span),
            )?));
        }
        let (element, items) = if self.needs_hint(a) && !self.needs_hint(b) {
            let items = self.listed(b, None)?;
            (self.expr(a, items.ty.element())?, items)
        } else {
            let element = self.expr(a, None)?;
            let mark = self.mark();
            let items = self.listed(b, Some(element.ty.required()))?;
            (self.hold(element, mark), items)
        };
        self.holds((items, b.span), (element, a.span))
    }

    /// Whether a set or a list holds a value. Nothing holds `none`.
    pub(crate) fn holds(
        &mut self,
        (items, at): (Expr, Span),
        (element, span): (Expr, Span),
    ) -> Lowered<Expr> {
        if is_untyped(&items) || is_untyped(&element) {
            return Ok(Expr::flag(false));
        }
        if let Type::Optional(_) = element.ty {
            let element = self.share("value", element);
            let held =
                self.defer(|body| body.holds((items, at), (unwrap(element.clone()), span)))?;
            return Ok(self.select(
                is_none(element).negated(),
                held,
                Expr::flag(false).into(),
                Type::Flag,
            ));
        }
        let wanted = items.ty.element().unwrap_or(&items.ty).clone();
        let Some(common) = self.common_of(&wanted, &element.ty) else {
            return Err(self.mismatch(&element, &wanted, span, "this"));
        };
        let element = self.widen(element, &common, span)?;
        if common.accepts(&wanted) {
            return Ok(items.contains(element));
        }
        // The element is in finer units than the items.
        let element = self.share("value", element);
        Ok(self.fold_items(items, Type::Flag, |body, each| {
            (body.widen(each, &common, at).ok().map(|each| each.equals(element)), Reduce::Any)
        }))
    }
}
