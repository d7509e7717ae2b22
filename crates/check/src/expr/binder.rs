//! `x in SOURCE where CONDITION`, wherever it stands.

use playsheet_ir::{Expr, ExprKind, Fold, LocalId, Range, Reduce, Source, Type};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, Binder};

use super::arithmetic::bounds;
use super::join::is_untyped;
use crate::body::{Binding, Body};
use crate::checker::Lowered;
use crate::types::MAX_MEMBERS;

/// The most values that one loop or one choice may go through.
const MAX_VALUES: u64 = 1_000_000;

/// Values to go through.
pub(crate) struct Values {
    pub source: Source,
    pub element: Type,
    /// The most that there can be.
    pub capacity: u64,
}

/// A lowered binder, whose name is in scope.
pub(crate) struct Bound {
    pub local: LocalId,
    pub values: Values,
    pub filter: Option<Expr>,
}

impl Bound {
    pub(crate) fn fold(self, reduce: Reduce, ty: Type) -> Expr {
        let fold =
            Fold { binder: self.local, source: self.values.source, filter: self.filter, reduce };
        Expr { kind: ExprKind::Fold(Box::new(fold)), ty }
    }

    /// Keeps only the values that also meet a condition.
    pub(crate) fn restrict(&mut self, condition: Expr) {
        self.filter = Some(self.filter.take().unwrap_or(Expr::flag(true)).and(condition));
    }

    /// Whether there is sure to be a value.
    pub(crate) fn is_never_empty(&self) -> bool {
        self.filter.is_none()
            && match &self.values.source {
                Source::Items(items) => items.as_literal().is_some() && !is_untyped(items),
                Source::Range(low, high, _) => bounds(low).max <= bounds(high).min,
                Source::Points { .. } => false,
            }
    }
}

impl Body<'_, '_> {
    /// Lowers a binder, and brings its name into the current scope.
    pub(crate) fn bound(&mut self, binder: &Binder) -> Lowered<Bound> {
        let values = self.values(&binder.source);
        let origin = values
            .as_ref()
            .ok()
            .and_then(|it| self.cx.deck_of(&it.element))
            .and_then(|_| self.origin(&binder.source));
        let local = self.bind_values(&binder.name, &values);
        local.iter().for_each(|local| self.origins.set(*local, origin.clone()));
        let filter =
            binder.filter.as_ref().map(|it| self.sealed("a `where`", |body| body.flag(it)));
        Ok(Bound { local: local?, values: values?, filter: filter.transpose()? })
    }

    /// Gives a name to each of some values in turn.
    pub(crate) fn bind_values(
        &mut self,
        name: &ast::Name,
        values: &Lowered<Values>,
    ) -> Lowered<LocalId> {
        match values {
            Ok(values) => {
                let local = self.named_local(name, values.element.clone());
                self.definitions.bind(local, &values.source);
                Ok(local)
            }
            Err(reported) => {
                self.bind(name, Binding::Broken);
                Err(*reported)
            }
        }
    }

    pub(crate) fn values(&mut self, written: &ast::Expr) -> Lowered<Values> {
        let values = match &written.kind {
            ast::ExprKind::Range { low, high, step } => self.range(low, high, step.as_deref())?,
            ast::ExprKind::Points { within, centre, every } => {
                self.lattice(within, centre, every)?
            }
            _ => {
                let items = self.items(written, None)?;
                self.values_of(items)
            }
        };
        self.cx.within_limit(values.capacity, MAX_VALUES, "values to go through", written.span)?;
        Ok(values)
    }

    pub(crate) fn values_of(&self, items: Expr) -> Values {
        let element = items.ty.element().unwrap_or(&items.ty).clone();
        Values { capacity: self.capacity_of(&items.ty), source: Source::Items(items), element }
    }

    fn range(
        &mut self,
        low: &ast::Expr,
        high: &ast::Expr,
        step: Option<&ast::Expr>,
    ) -> Lowered<Values> {
        let end = |body: &mut Self, end: &ast::Expr| {
            body.expr(end, None).and_then(|it| body.numeric(it, end.span))
        };
        let (from, to) = self.both(|body| end(body, low), |body| end(body, high))?;
        let span = low.span.to(high.span);
        let (by, at) = match step {
            Some(step) => (self.constant(step, None)?, step.span),
            None if matches!((&from.ty, &to.ty), (Type::Length(_), Type::Length(_))) => {
                let help = format!("write `{} by 1{}`", self.cx.quote(span), self.cx.unit_mark());
                return Err(self.cx.error(
                    Code::MissingValue,
                    span,
                    "a range of lengths needs a step",
                    help,
                ));
            }
            None => (Expr::whole(1), span),
        };
        let ty = self.unify([(&from, low.span), (&to, high.span), (&by, at)].into_iter())?;
        let (from, to) = (self.widen(from, &ty, low.span)?, self.widen(to, &ty, high.span)?);
        let step = self.widen(by, &ty, at)?;
        let step = self.positive(&step, at)?;
        if from.as_scalar().zip(to.as_scalar()).is_some_and(|(from, to)| from > to) {
            return Err(self.cx.backward(low.span, high.span));
        }
        let range = Range::new(bounds(&from).min, bounds(&to).max.max(bounds(&from).min));
        let capacity = (range.count() - 1) / step as u64 + 1;
        Ok(Values {
            source: Source::Range(from, to, step),
            element: ty.with_range(range),
            capacity,
        })
    }

    /// The raw value of a constant step.
    pub(super) fn positive(&mut self, step: &Expr, span: Span) -> Lowered<i64> {
        step.as_scalar().filter(|step| *step > 0).ok_or_else(|| {
            self.cx.error(
                Code::OutOfRange,
                span,
                "a step must be above zero",
                "write a larger step",
            )
        })
    }

    /// The values that a binder lets through, as a set if they can be one and else as a list.
    pub(crate) fn gathered(&mut self, bound: Bound, span: Span) -> Lowered<Expr> {
        let Values { element, capacity, source } = &bound.values;
        let from_list =
            matches!(source, Source::Items(items) if matches!(items.ty, Type::List(..)));
        let listable = !matches!(element, Type::Length(_) | Type::Point);
        let ty = if listable && !from_list && self.cx.program.capacity(element) <= MAX_MEMBERS {
            Type::Set(Box::new(element.clone()))
        } else {
            self.cx.within_limit(*capacity, MAX_MEMBERS, "members in a set", span)?;
            Type::List(Box::new(element.clone()), *capacity as u32)
        };
        let each = self.get(bound.local);
        Ok(bound.fold(Reduce::Collect(each), ty))
    }

    /// A range or a lattice, where a value is needed.
    pub(super) fn collected(&mut self, written: &ast::Expr) -> Lowered<Expr> {
        let values = self.values(written)?;
        if let Source::Range(from, to, step) = &values.source
            && let Some((from, to)) = from.as_scalar().zip(to.as_scalar())
            && matches!(values.element, Type::Number { .. })
            && self.cx.program.capacity(&values.element) <= MAX_MEMBERS
        {
            let each =
                (from..=to).step_by(*step as usize).map(|it| Expr::scalar(it, &values.element));
            return Ok(self.collect(each.collect(), Type::Set(Box::new(values.element.clone()))));
        }
        let local = self.local("each", values.element.clone());
        self.gathered(Bound { local, values, filter: None }, written.span)
    }
}
