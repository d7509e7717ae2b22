//! Arithmetic on values that are already lowered.
//!
//! Every result gets the bounds that its operands allow. Those bounds decide which stores need a
//! range check, and prove that no engine can overflow.

use playsheet_ir::{Comparison, Expr, Op, Range, Reduce, Rounding, Type, Value};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast;

use crate::body::{Body, combine, single};
use crate::checker::{Lowered, Reported};

/// No value may pass this, so that the sum of any two still fits an `i64`.
const LARGEST: i128 = 1 << 61;

/// What a result is `like` when it is a whole number. The bounds are not read.
pub(crate) const WHOLE: Type = Type::whole(0, 0);

fn apply(op: Op, a: i128, b: i128) -> i128 {
    let (over, under) = if b < 0 { (-a, -b) } else { (a, b) };
    match op {
        Op::Add => a + b,
        Op::Subtract => a - b,
        Op::Multiply => a * b,
        Op::Min => a.min(b),
        Op::Max => a.max(b),
        Op::Remainder => a.rem_euclid(b),
        Op::Divide(Rounding::Down) => over.div_euclid(under),
        Op::Divide(Rounding::Up) => -(-over).div_euclid(under),
        Op::Divide(Rounding::Nearest) => (2 * over + under).div_euclid(2 * under),
        _ => a,
    }
}

/// The raw bounds of a number or a length.
pub(super) fn bounds(value: &Expr) -> Range {
    value.ty.range().unwrap_or(Range::only(0))
}

/// The same raw value as another kind of number or length.
pub(crate) fn retyped(value: Expr, like: &Type) -> Expr {
    let ty = like.with_range(bounds(&value));
    match value.as_scalar() {
        _ if ty == value.ty => value,
        Some(constant) => Expr::scalar(constant, &ty),
        None => Expr::apply(Op::Cast, [value], ty),
    }
}

impl Body<'_, '_> {
    /// An operation on raw units, whose result is a number or length like `like`. A divisor must
    /// be above zero.
    pub(crate) fn compute(
        &mut self,
        op: Op,
        a: Expr,
        b: Expr,
        like: &Type,
        span: Span,
    ) -> Lowered<Expr> {
        let (x, y) = (bounds(&a), bounds(&b));
        let constant = a.as_scalar().zip(b.as_scalar()).is_some();
        // Every operation but the remainder has its extremes at the corners.
        let corners = [(x.min, y.min), (x.min, y.max), (x.max, y.min), (x.max, y.max)]
            .map(|(a, b)| apply(op, a.into(), b.into()));
        let (min, max) = match op {
            Op::Remainder if !constant => (0, i128::from(y.max) - 1),
            _ => (corners.into_iter().min().unwrap_or(0), corners.into_iter().max().unwrap_or(0)),
        };
        if min < -LARGEST || max > LARGEST {
            return Err(self.too_large(span));
        }
        let ty = like.with_range(Range::new(min as i64, max as i64));
        Ok(match (op, a.as_scalar(), b.as_scalar()) {
            _ if constant => Expr::scalar(min as i64, &ty),
            (Op::Multiply, Some(1), _) | (Op::Add, Some(0), _) => retyped(b, like),
            (Op::Multiply | Op::Divide(_), _, Some(1)) | (Op::Add | Op::Subtract, _, Some(0)) => {
                retyped(a, like)
            }
            _ => Expr::apply(op, [a, b], ty),
        })
    }

    pub(super) fn too_large(&mut self, span: Span) -> Reported {
        let message = "this could grow past the limit of 18 digits";
        self.cx.error(Code::Limit, span, message, "narrow the ranges of what goes into it")
    }

    /// A value's raw units times a constant.
    pub(crate) fn scaled(
        &mut self,
        value: Expr,
        factor: i64,
        like: &Type,
        span: Span,
    ) -> Lowered<Expr> {
        self.compute(Op::Multiply, value, Expr::whole(factor), like, span)
    }

    pub(crate) fn negate(&mut self, value: Expr, span: Span) -> Lowered<Expr> {
        let value = self.numeric(value, span)?;
        let like = value.ty.clone();
        self.compute(Op::Subtract, Expr::scalar(0, &like), value, &like, span)
    }

    /// A value that must be a number or a length.
    pub(crate) fn numeric(&mut self, value: Expr, span: Span) -> Lowered<Expr> {
        let value = self.require(value, span)?;
        match value.ty {
            Type::Number { .. } | Type::Length(_) => Ok(value),
            _ => Err(self.mismatch(&value, &Type::whole(1, 1), span, "this")),
        }
    }

    /// A whole number, with whatever bounds it has.
    pub(crate) fn whole_number(&mut self, written: &ast::Expr, subject: &str) -> Lowered<Expr> {
        let most = LARGEST as i64;
        self.value(written, &Type::whole(-most, most).into(), subject)
    }

    /// A whole number of things. Fewer than none count as none.
    pub(crate) fn how_many(&mut self, written: &ast::Expr, subject: &str) -> Lowered<Expr> {
        let count = self.whole_number(written, subject)?;
        if bounds(&count).min >= 0 {
            return Ok(count);
        }
        self.compute(Op::Max, count, Expr::whole(0), &WHOLE, written.span)
    }

    /// `Add`, `Subtract`, `Min` or `Max` on two numbers or two lengths.
    pub(crate) fn on_alike(&mut self, op: Op, a: (Expr, Span), b: (Expr, Span)) -> Lowered<Expr> {
        let span = a.1.to(b.1);
        let (x, y) = (self.numeric(a.0, a.1), self.numeric(b.0, b.1));
        let (x, y) = self.aligned((x?, a.1), (y?, b.1))?;
        let like = x.ty.clone();
        self.compute(op, x, y, &like, span)
    }

    /// `+` or `-` on numbers, lengths, points or sets.
    pub(crate) fn add(&mut self, op: Op, a: (Expr, Span), b: (Expr, Span)) -> Lowered<Expr> {
        let (x, y) = (self.require(a.0, a.1), self.require(b.0, b.1));
        let (x, mut y) = (x?, y?);
        match &x.ty {
            Type::Point => {
                let y = self.convert(y, &Type::Point.into(), b.1, "what is added to a point")?;
                if let (Some(&Value::Point(x0, y0)), Some(&Value::Point(x1, y1))) =
                    (x.as_literal(), y.as_literal())
                {
                    let along = |a: i64, b: i64| {
                        (apply(op, a.into(), b.into()) as i64)
                            .clamp(Range::LENGTH.min, Range::LENGTH.max)
                    };
                    return Ok(Expr::literal(
                        Value::Point(along(x0, x1), along(y0, y1)),
                        Type::Point,
                    ));
                }
                Ok(Expr::apply(op, [x, y], Type::Point))
            }
            Type::Set(element) => {
                if y.ty.element().is_none() && self.common_of(element, &y.ty).is_some() {
                    y = single(y);
                }
                let (x, y) = self.aligned((x, a.1), (y, b.1))?;
                Ok(combine(op, x, y))
            }
            // Sides in playing order stay in that order when some are left out.
            Type::List(element, _) if matches!(**element, Type::Member(_)) => {
                let (ty, set) = (x.ty.clone(), Type::Set(element.clone()));
                if op == Op::Add {
                    let x = self.widen(x, &set, a.1)?;
                    return self.add(op, (x, a.1), (y, b.1));
                }
                let (x, y) = (self.share("sides", x), self.as_set(y, b.1)?);
                let y = self.widen(y, &set, b.1).map(|y| self.share("others", y))?;
                Ok(self.fold_items(x, ty, |_, each| {
                    (Some(y.contains(each.clone()).negated()), Reduce::Collect(each))
                }))
            }
            _ => self.on_alike(op, (x, a.1), (y, b.1)),
        }
    }

    pub(crate) fn multiply(&mut self, a: Expr, b: Expr, span: Span) -> Lowered<Expr> {
        match (a.ty.clone(), b.ty.clone()) {
            (Type::Number { scale: x, range }, Type::Number { scale: y, .. }) => {
                let scale = x
                    .checked_mul(y)
                    .filter(|it| *it <= 1 << 30)
                    .ok_or_else(|| self.too_large(span))?;
                self.compute(Op::Multiply, a, b, &Type::Number { range, scale }, span)
            }
            (like @ Type::Length(_), Type::Number { scale, .. })
            | (Type::Number { scale, .. }, like @ Type::Length(_)) => {
                let product = self.compute(Op::Multiply, a, b, &like, span)?;
                self.compute(Op::Divide(Rounding::Down), product, Expr::whole(scale), &like, span)
            }
            _ => {
                let help = "multiply a length by a plain number, as in `2 * 6cm`";
                Err(self.cx.error(
                    Code::LengthAndNumber,
                    span,
                    "two lengths cannot be multiplied",
                    help,
                ))
            }
        }
    }

    pub(super) fn remainder(&mut self, a: &ast::Expr, b: &ast::Expr) -> Lowered<Expr> {
        let (x, y) = self.both(
            |body| body.whole_number(a, "what `mod` divides"),
            |body| body.value(b, &Type::whole(1, 1_000_000_000).into(), "what `mod` divides by"),
        )?;
        self.compute(Op::Remainder, x, y, &WHOLE, a.span.to(b.span))
    }

    pub(crate) fn absolute(&mut self, value: Expr) -> Expr {
        let Range { min, max } = bounds(&value);
        let ty = value.ty.with_range(Range::new(0.clamp(min, max).abs(), min.abs().max(max.abs())));
        match value.as_scalar() {
            Some(constant) => Expr::scalar(constant.abs(), &ty),
            None if min >= 0 => value,
            None => Expr::apply(Op::Abs, [value], ty),
        }
    }
}

/// Compares two values of one type, at once if both are constants.
pub(crate) fn compared(a: Expr, comparison: Comparison, b: Expr) -> Expr {
    match (a.as_literal(), b.as_literal()) {
        (Some(Value::Scalar(x)), Some(Value::Scalar(y))) => Expr::flag(comparison.holds(*x, *y)),
        (Some(x), Some(y)) => Expr::flag((x == y) == (comparison == Comparison::Equal)),
        _ => a.compare(comparison, b),
    }
}
