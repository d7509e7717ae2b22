//! The one type that several values share.

use num_integer::Integer;
use playsheet_ir::{Expr, Range, Type, Value};
use playsheet_source::{Code, Diagnostic, Span};

use crate::body::Body;
use crate::checker::{Lowered, Reported};
use crate::types::MAX_MEMBERS;

/// Whether a value is `none` or `[]`, which take their type from what they meet.
pub(super) fn is_untyped(value: &Expr) -> bool {
    match value.as_literal() {
        Some(Value::None) => true,
        Some(Value::Set(items)) => items.is_empty(),
        Some(Value::List(items)) => items.is_empty(),
        _ => false,
    }
}

impl Body<'_, '_> {
    /// The least type that values of both types convert to without loss.
    pub(crate) fn common_of(&self, a: &Type, b: &Type) -> Option<Type> {
        Some(match (a, b) {
            (Type::Optional(_), _) | (_, Type::Optional(_)) => {
                self.common_of(a.required(), b.required())?.or_none()
            }
            (Type::Number { range: a, scale: per_a }, Type::Number { range: b, scale: per_b }) => {
                let scale = (per_a / per_a.gcd(per_b)).checked_mul(*per_b)?;
                let times = |range: &Range, factor: i64| {
                    Range::new(range.min.saturating_mul(factor), range.max.saturating_mul(factor))
                };
                Type::Number { range: times(a, scale / per_a).join(times(b, scale / per_b)), scale }
            }
            (Type::Length(a), Type::Length(b)) => Type::Length(a.join(*b)),
            (Type::List(x, m), Type::List(y, n)) => {
                Type::List(Box::new(self.common_of(x, y)?), *m.max(n))
            }
            (Type::Set(x) | Type::List(x, _), Type::Set(y) | Type::List(y, _)) => {
                let element = self.common_of(x, y)?;
                let fits = self.cx.program.capacity(&element) <= MAX_MEMBERS;
                fits.then(|| Type::Set(Box::new(element)))?
            }
            _ => (a == b).then(|| a.clone())?,
        })
    }

    /// The type that some values share, or the positions of two that share none.
    pub(crate) fn common_type<'e>(
        &self,
        values: impl Iterator<Item = &'e Expr>,
    ) -> Result<Type, (usize, usize)> {
        let (untyped, typed): (Vec<_>, Vec<_>) =
            values.enumerate().partition(|(_, it)| is_untyped(it));
        let Some(&(first, start)) = typed.first().or(untyped.first()) else {
            return Ok(Type::Flag);
        };
        let mut ty = start.ty.clone();
        for (position, value) in typed {
            ty = self.common_of(&ty, &value.ty).ok_or((first, position))?;
        }
        for (position, value) in untyped {
            if matches!(value.ty, Type::Optional(_)) {
                ty = ty.or_none();
            } else if ty.required().element().is_none() {
                return Err((first, position));
            }
        }
        Ok(ty)
    }

    /// The type that some values must share.
    pub(crate) fn unify<'e>(
        &mut self,
        values: impl Iterator<Item = (&'e Expr, Span)>,
    ) -> Lowered<Type> {
        let values: Vec<_> = values.collect();
        self.common_type(values.iter().map(|(value, _)| *value))
            .map_err(|(a, b)| self.disagreement(values[a], values[b]))
    }

    /// Two values, both converted to the type that they share.
    pub(crate) fn aligned(&mut self, a: (Expr, Span), b: (Expr, Span)) -> Lowered<(Expr, Expr)> {
        let ty = self.unify([(&a.0, a.1), (&b.0, b.1)].into_iter())?;
        Ok((self.widen(a.0, &ty, a.1)?, self.widen(b.0, &ty, b.1)?))
    }

    pub(super) fn disagreement(&mut self, a: (&Expr, Span), b: (&Expr, Span)) -> Reported {
        let (odd, other) = match (a.0.ty.required(), b.0.ty.required()) {
            (Type::Number { .. }, Type::Length(_)) => (a, b),
            _ => (b, a),
        };
        let (code, help) = match (odd.0.ty.required(), other.0.ty.required()) {
            (Type::Number { .. }, Type::Length(_)) => {
                (Code::LengthAndNumber, self.unit_help(odd.0, odd.1))
            }
            (Type::Set(element), one) if **element == *one => {
                (Code::TypeMismatch, "to ask whether a set holds something, write `in`".into())
            }
            (_, wanted) => (Code::TypeMismatch, format!("write {}", self.cx.sample(wanted))),
        };
        let (this, that) = (self.cx.describe(&odd.0.ty), self.cx.describe(&other.0.ty));
        let diagnostic = Diagnostic::error(code, odd.1, format!("this mixes {that} with {this}"));
        self.cx.report(diagnostic.label(this).also(other.1, that).help(help))
    }
}
