//! Expressions that evaluate only some of their parts.

use playsheet_ir::{Expr, StmtKind, Type};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, Condition, Name};

use crate::body::{Binding, Body, Deferred, is_none, unwrap};
use crate::checker::Lowered;

/// A lowered `if` condition, with what `if let` names when it holds.
pub(crate) struct Test<'t> {
    pub holds: Lowered<Expr>,
    binding: Option<(&'t Name, &'t ast::Expr, Lowered<Expr>)>,
}

impl Body<'_, '_> {
    pub(super) fn connective(&mut self, and: bool, a: &ast::Expr, b: &ast::Expr) -> Lowered<Expr> {
        let (first, second) = (self.flag(a), self.defer(|body| body.flag(b)));
        let (first, second, settled) = (first?, second?, Expr::flag(!and).into());
        Ok(if and {
            self.select(first, second, settled, Type::Flag)
        } else {
            self.select(first, settled, second, Type::Flag)
        })
    }

    pub(crate) fn test<'t>(&mut self, condition: &'t Condition) -> Test<'t> {
        let Some(name) = &condition.binding else {
            return Test { holds: self.flag(&condition.value), binding: None };
        };
        let value = self.expr(&condition.value, None).map(|value| self.share(&name.text, value));
        let holds = value.clone().map(|value| match value.ty {
            Type::Optional(_) => is_none(value).negated(),
            _ => Expr::flag(true),
        });
        Test { holds, binding: Some((name, &condition.value, value)) }
    }

    /// Names what an `if let` found, at the start of the branch in which it did.
    pub(crate) fn enter(&mut self, test: &Test<'_>) {
        match &test.binding {
            Some((name, written, Ok(value))) => {
                let origin =
                    self.cx.deck_of(value.ty.required()).and_then(|_| self.origin(written));
                let optional = matches!(value.ty, Type::Optional(_));
                let value = if optional { unwrap(value.clone()) } else { value.clone() };
                let local = self.named_local(name, value.ty.clone());
                self.origins.set(local, origin);
                self.emit(StmtKind::Let(local, value));
            }
            Some((name, _, Err(_))) => self.bind(name, Binding::Broken),
            None => {}
        }
    }

    pub(super) fn conditional(
        &mut self,
        condition: &Condition,
        a: &ast::Expr,
        b: &ast::Expr,
        hint: Option<&Type>,
    ) -> Lowered<Expr> {
        let hex = self.evident_hex(b);
        let (test, hint) = (self.test(condition), hint.or(hex.as_ref()));
        let then = self.defer(|body| {
            body.enter(&test);
            body.expr(a, hint)
        });
        let hint = hint.or(then.as_ref().ok().map(|it| &it.value.ty)).cloned();
        let otherwise = self.defer(|body| body.expr(b, hint.as_ref()));
        self.either(test.holds?, (then?, a.span), (otherwise?, b.span))
    }

    fn either(
        &mut self,
        condition: Expr,
        a: (Deferred, Span),
        b: (Deferred, Span),
    ) -> Lowered<Expr> {
        let ty = self.unify([(&a.0.value, a.1), (&b.0.value, b.1)].into_iter())?;
        let then = self.resume(a.0, |body, value| body.widen(value, &ty, a.1))?;
        let otherwise = self.resume(b.0, |body, value| body.widen(value, &ty, b.1))?;
        Ok(self.select(condition, then, otherwise, ty))
    }

    pub(super) fn or_else(
        &mut self,
        a: &ast::Expr,
        b: &ast::Expr,
        hint: Option<&Type>,
    ) -> Lowered<Expr> {
        let value = self.expr(a, hint).map(|value| self.share("value", value));
        let hint = value.as_ref().ok().map(|value| value.ty.required()).or(hint);
        let fallback = self.defer(|body| body.expr(b, hint));
        let value = value?;
        if !matches!(value.ty, Type::Optional(_)) {
            let message =
                format!("`{}` is never none, so this `else` is never used", self.cx.quote(a.span));
            let help = "leave it out; or, to choose by a condition, write `if … then … else …`";
            return Err(self.cx.error(Code::TypeMismatch, b.span, message, help));
        }
        self.either(
            is_none(value.clone()).negated(),
            (unwrap(value).into(), a.span),
            (fallback?, b.span),
        )
    }
}
