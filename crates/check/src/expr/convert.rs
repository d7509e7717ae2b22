//! Makes a value fit the type that is needed, or says why it cannot.

use playsheet_ir::{Expr, FaultKind, Op, Overflow, Range, Reduce, Rounding, Type, Value};
use playsheet_source::{Code, Diagnostic, Span};

use super::join::is_untyped;
use crate::body::{Body, is_none, present, unwrap};
use crate::checker::{Lowered, Reported};
use crate::types::Declared;

impl Body<'_, '_> {
    /// Converts a value for `subject`, which is a phrase such as "`hits`" or "a condition".
    pub(crate) fn convert(
        &mut self,
        value: Expr,
        to: &Declared,
        span: Span,
        subject: &str,
    ) -> Lowered<Expr> {
        if to.ty.accepts(&value.ty) {
            return Ok(value);
        }
        let inner = |ty: &Type| Declared { ty: ty.clone(), capped: to.capped };
        match (&value.ty, &to.ty) {
            (Type::Optional(_), Type::Optional(_))
            | (Type::Set(_) | Type::List(..), Type::Set(_) | Type::List(..))
                if is_untyped(&value) =>
            {
                Ok(self.cx.blank(&to.ty))
            }
            (Type::Optional(_), Type::Optional(wanted)) => {
                let value = self.share("value", value);
                let absent = is_none(value.clone());
                let converted = self.defer(|body| {
                    body.convert(unwrap(value), &inner(wanted), span, subject).map(present)
                })?;
                Ok(self.select(absent, self.cx.blank(&to.ty).into(), converted, to.ty.clone()))
            }
            (_, Type::Optional(wanted)) => {
                self.convert(value, &inner(wanted), span, subject).map(present)
            }
            (Type::Optional(_), _) => {
                let value = self.require(value, span)?;
                self.convert(value, to, span, subject)
            }
            (Type::Number { .. }, Type::Number { scale, .. }) => {
                let value = self.in_units(value, *scale, span, subject)?;
                self.fit(value, to, span, subject)
            }
            (Type::Length(_), Type::Length(_)) => self.fit(value, to, span, subject),
            (
                Type::Set(given) | Type::List(given, _),
                Type::Set(wanted) | Type::List(wanted, _),
            ) if given == wanted || self.common_of(given, wanted).is_some() => {
                self.convert_items(value, &to.ty, &inner(wanted), span, subject)
            }
            _ => Err(self.mismatch(&value, &to.ty, span, subject)),
        }
    }

    /// Converts a value to a type that was joined from its own and others.
    pub(crate) fn widen(&mut self, value: Expr, to: &Type, span: Span) -> Lowered<Expr> {
        self.convert(value, &to.clone().into(), span, "this")
    }

    fn convert_items(
        &mut self,
        items: Expr,
        to: &Type,
        element: &Declared,
        span: Span,
        subject: &str,
    ) -> Lowered<Expr> {
        let given = items.ty.element().unwrap_or(&items.ty).clone();
        let constants: Option<Vec<Expr>> = match items.as_literal() {
            Some(Value::Set(values)) => {
                Some(values.iter().map(|it| Expr::scalar(*it, &given)).collect())
            }
            Some(Value::List(values)) => {
                Some(values.iter().map(|it| constant(it, &given)).collect())
            }
            _ => None,
        };
        if let Some(constants) = constants {
            let converted =
                constants.into_iter().map(|it| self.convert(it, element, span, subject));
            let converted = converted.collect::<Lowered<_>>()?;
            return Ok(self.collect(converted, to.clone()));
        }
        let mut failed = Ok(());
        let collected = self.fold_items(items, to.clone(), |body, each| {
            let converted =
                body.sealed("a set", |body| body.convert(each.clone(), element, span, subject));
            failed = converted.as_ref().map(drop).map_err(|reported| *reported);
            (None, Reduce::Collect(converted.unwrap_or(each)))
        });
        failed.map(|()| collected)
    }

    /// A value without its `none`, which is a fault.
    pub(crate) fn require(&mut self, value: Expr, span: Span) -> Lowered<Expr> {
        let Type::Optional(inner) = &value.ty else { return Ok(value) };
        let inner = (**inner).clone();
        match value.as_literal() {
            Some(Value::None) => {
                let help = "write a value; or, if it may be missing, add `or none` to its type";
                Err(self.cx.error(Code::TypeMismatch, span, "`none` cannot stand here", help))
            }
            Some(present) => Ok(constant(present, &inner)),
            None => {
                let message = format!("`{}` is none", self.cx.quote(span));
                let fault = self.cx.fault_of(FaultKind::Missing, span, message);
                Ok(Expr::apply(Op::Unwrap(Some(fault)), [value], inner))
            }
        }
    }

    /// A number in units of `1/scale`, which must be exact.
    pub(crate) fn in_units(
        &mut self,
        value: Expr,
        scale: i64,
        span: Span,
        subject: &str,
    ) -> Lowered<Expr> {
        let Type::Number { scale: given, .. } = value.ty else { return Ok(value) };
        let ty = Type::Number { range: Range::only(0), scale };
        if scale % given == 0 {
            return self.scaled(value, scale / given, &ty, span);
        }
        let shared = num_integer::gcd(scale, given);
        if self.common_factor(&value) % (given / shared) == 0 {
            let by = Expr::whole(given / shared);
            let coarse = self.compute(Op::Divide(Rounding::Down), value, by, &ty, span)?;
            return self.scaled(coarse, scale / shared, &ty, span);
        }
        let steps = if scale == 1 {
            "a whole number".into()
        } else {
            format!("a multiple of {}", self.cx.show(&ty, 1))
        };
        let text = self.cx.quote(span);
        let is = if value.as_literal().is_some() { "is not" } else { "may not be" };
        let message = format!("{subject} must be {steps}, and `{text}` {is} one");
        let help = self.rounding_help(span, Some(&ty));
        Err(self.cx.error(Code::NeedsRounding, span, message, help))
    }

    /// A number or length of the right units, within the bounds of a type.
    fn fit(&mut self, value: Expr, to: &Declared, span: Span, subject: &str) -> Lowered<Expr> {
        let Some((given, bounds)) = value.ty.range().zip(to.ty.range()) else { return Ok(value) };
        let Some(overflow) = self.overflow(given, to, span, subject)? else { return Ok(value) };
        let clamp = |it: i64| it.clamp(bounds.min, bounds.max);
        Ok(match value.as_scalar() {
            Some(constant) => Expr::scalar(clamp(constant), &to.ty),
            None => {
                let ty = to.ty.with_range(Range::new(clamp(given.min), clamp(given.max)));
                Expr::apply(Op::Fit(overflow), [value], ty)
            }
        })
    }

    /// What becomes of values in `given` that are outside a type, if there are any.
    pub(crate) fn overflow(
        &mut self,
        given: Range,
        to: &Declared,
        span: Span,
        subject: &str,
    ) -> Lowered<Option<Overflow>> {
        let Some(bounds) = to.ty.range().filter(|bounds| !bounds.covers(given)) else {
            return Ok(None);
        };
        if to.capped {
            return Ok(Some(Overflow::Cap));
        }
        let allowed = self.cx.show_range(&to.ty, bounds);
        if given.max < bounds.min || given.min > bounds.max {
            let (low, high) = (self.cx.show(&to.ty, given.min), self.cx.show(&to.ty, given.max));
            let is = if low == high { low } else { format!("between {low} and {high}") };
            let message = format!("{subject} must be within {allowed}, and this is {is}");
            let wider = self.cx.show_range(&to.ty, bounds.join(given));
            let help = format!("write a value within `{allowed}`, or widen the range to `{wider}`");
            return Err(self.cx.error(Code::OutOfRange, span, message, help));
        }
        let message = format!("{subject} went outside {allowed}");
        Ok(Some(Overflow::Fault(self.cx.fault_of(FaultKind::Range, span, message))))
    }

    pub(crate) fn mismatch(
        &mut self,
        value: &Expr,
        wanted: &Type,
        span: Span,
        subject: &str,
    ) -> Reported {
        let text = self.cx.quote(span);
        let (given, needed) = (self.cx.describe(&value.ty), self.cx.describe(wanted));
        let (code, help) = match (&value.ty, wanted) {
            (Type::Number { .. }, Type::Length(_)) => {
                (Code::LengthAndNumber, self.unit_help(value, span))
            }
            (Type::Length(_), Type::Number { .. }) => {
                let unit = self.cx.unit_mark();
                let help =
                    format!("leave out the unit, or divide by one: `{text} / 1{unit} round down`");
                (Code::LengthAndNumber, help)
            }
            (Type::Number { .. }, _) if self.cx.map_of(wanted).is_some() => {
                let (name, sample) = (self.cx.type_name(wanted), self.cx.sample(wanted));
                (
                    Code::TypeMismatch,
                    format!("write {sample}; or add `: {name}` where it is declared"),
                )
            }
            (Type::Number { .. }, Type::Flag) => {
                (Code::TypeMismatch, format!("compare it, as in `{text} > 0`"))
            }
            (Type::Member(_), Type::Number { .. }) if value.as_literal().is_none() => {
                (Code::TypeMismatch, format!("for its place in its list, write `position({text})`"))
            }
            (Type::Set(_), Type::Flag) => {
                (Code::TypeMismatch, format!("write `{text} is not empty`"))
            }
            (Type::Set(element), _) if **element == *wanted => {
                let help = format!(
                    "to call an action for every one, write `each {text}`; or pick one with `the` or `ask`"
                );
                (Code::TypeMismatch, help)
            }
            (given, Type::Set(element)) if given == &**element => {
                (Code::TypeMismatch, format!("write `[{text}]`"))
            }
            _ => (Code::TypeMismatch, format!("write {}", self.cx.sample(wanted))),
        };
        let message = match subject {
            "this" => format!("`{text}` is {given}, where {needed} is needed"),
            _ => format!("{subject} must be {needed}, and `{text}` is {given}"),
        };
        self.cx.report(Diagnostic::error(code, span, message).help(help))
    }

    /// How to make a length of a number.
    pub(super) fn unit_help(&self, number: &Expr, span: Span) -> String {
        let (text, unit) = (self.cx.quote(span), self.cx.unit_mark());
        if number.as_literal().is_some() && text.ends_with(|it: char| it.is_ascii_digit()) {
            format!("give it a unit: `{text}{unit}`")
        } else {
            format!("multiply it by a length: `{text} * 1{unit}`")
        }
    }
}

/// A constant of a type, with the bounds of its one value.
fn constant(value: &Value, ty: &Type) -> Expr {
    match value {
        Value::Scalar(scalar) => Expr::scalar(*scalar, ty),
        other => Expr::literal(other.clone(), ty.clone()),
    }
}
