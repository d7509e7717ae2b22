//! Exact division.
//!
//! Dividing by a constant only changes a number's units. Dividing by anything else keeps the
//! divisor aside, through any further arithmetic, until the result is compared, rounded or kept. A
//! length is simply divided to the micrometre.

use num_integer::Integer;
use playsheet_ir::{Comparison, Expr, Op, Overflow, Range, Rounding, Type};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, BinaryOp, ExprKind};

use super::arithmetic::{WHOLE, bounds, compared, retyped};
use crate::body::Body;
use crate::checker::{Lowered, Reported};
use crate::describe::micrometres;

/// The most parts that a unit is cut into, so that a quotient can be kept whatever its divisor is.
const MAX_PARTS: i64 = 1000;

/// A value, which if it is a number may still have to be divided.
pub(crate) struct Quotient {
    pub value: Expr,
    /// A whole number above zero that can be copied freely.
    pub divisor: Expr,
}

impl From<Expr> for Quotient {
    fn from(value: Expr) -> Self {
        Quotient { value, divisor: Expr::whole(1) }
    }
}

impl Quotient {
    pub(super) fn is_plain(&self) -> bool {
        self.divisor.as_scalar() == Some(1)
    }
}

impl Body<'_, '_> {
    pub(super) fn quotient(&mut self, expr: &ast::Expr, hint: Option<&Type>) -> Lowered<Quotient> {
        use BinaryOp::{Add, Divide, Multiply, Subtract};
        let span = expr.span;
        match &expr.kind {
            ExprKind::Negate(operand) => {
                let Quotient { value, divisor } = self.quotient(operand, None)?;
                Ok(Quotient { value: self.negate(value, operand.span)?, divisor })
            }
            ExprKind::Binary(op @ (Add | Subtract), a, b) => {
                let (x, y) = self.operands(a, b, hint.filter(|ty| ty.element().is_some()))?;
                let divisor = self.times_divisor(x.divisor.clone(), &y.divisor, span)?;
                let (x, y) = self.cross_multiplied((x, a.span), (y, b.span))?;
                let op = if *op == Add { Op::Add } else { Op::Subtract };
                let value = self.add(op, (x, a.span), (y, b.span))?;
                Ok(Quotient { value, divisor: self.share("divisor", divisor) })
            }
            ExprKind::Binary(op @ (Multiply | Divide), a, b) => {
                let (mut x, mut y) = self.operands(a, b, None)?;
                let (left, right) = (self.numeric(x.value, a.span), self.numeric(y.value, b.span));
                (x.value, y.value) = (left?, right?);
                if *op == Divide {
                    self.divide(x, y, span, b.span)
                } else {
                    self.product(x, y, span)
                }
            }
            _ => self.expr(expr, hint).map(Quotient::from),
        }
    }

    /// The two sides of an operator. Each is the other's hint, so `Light is cover` works too.
    pub(crate) fn operands(
        &mut self,
        a: &ast::Expr,
        b: &ast::Expr,
        hint: Option<&Type>,
    ) -> Lowered<(Quotient, Quotient)> {
        if hint.is_none() && self.needs_hint(a) && !self.needs_hint(b) {
            return self.operands(b, a, None).map(|(y, x)| (x, y));
        }
        let x = self.quotient(a, hint);
        let mark = self.mark();
        if x.is_err() && self.needs_hint(b) {
            return Err(Reported);
        }
        let y = self.quotient(b, x.as_ref().ok().map(|x| &x.value.ty));
        let Quotient { value, divisor } = x?;
        Ok((Quotient { value: self.hold(value, mark), divisor }, y?))
    }

    /// Two values over one divisor, which is left out.
    pub(crate) fn cross_multiplied(
        &mut self,
        a: (Quotient, Span),
        b: (Quotient, Span),
    ) -> Lowered<(Expr, Expr)> {
        if a.0.is_plain() && b.0.is_plain() {
            return Ok((a.0.value, b.0.value));
        }
        let (x, y) = (self.numeric(a.0.value, a.1)?, self.numeric(b.0.value, b.1)?);
        Ok((self.times_divisor(x, &b.0.divisor, a.1)?, self.times_divisor(y, &a.0.divisor, b.1)?))
    }

    fn times_divisor(&mut self, value: Expr, divisor: &Expr, span: Span) -> Lowered<Expr> {
        let like = value.ty.clone();
        self.compute(Op::Multiply, value, divisor.clone(), &like, span)
    }

    fn product(&mut self, a: Quotient, b: Quotient, span: Span) -> Lowered<Quotient> {
        let value = self.multiply(a.value, b.value, span)?;
        let divisor = self.times_divisor(a.divisor, &b.divisor, span)?;
        self.over(value, divisor, span)
    }

    fn divide(&mut self, a: Quotient, b: Quotient, span: Span, at: Span) -> Lowered<Quotient> {
        let mut value = match (&a.value.ty, &b.value.ty) {
            (Type::Length(_), Type::Length(_)) => retyped(a.value, &WHOLE),
            (like, Type::Number { scale, .. }) => {
                self.scaled(a.value.clone(), *scale, like, span)?
            }
            _ => return Err(self.mismatch(&b.value, &WHOLE, at, "what a number is divided by")),
        };
        value = self.times_divisor(value, &b.divisor, span)?;
        let mut divisor = retyped(b.value, &WHOLE);
        if bounds(&divisor) == Range::only(0) {
            let help = "divide by something that is not 0";
            return Err(self.cx.error(Code::OutOfRange, at, "this divides by zero", help));
        }
        if bounds(&divisor).min < 0 {
            divisor = self.share("divisor", divisor);
            let negative = compared(divisor.clone(), Comparison::Less, Expr::whole(0));
            let sign = negative.choose(Expr::whole(-1), Expr::whole(1), Type::whole(-1, 1));
            value = self.times_divisor(value, &sign, span)?;
            divisor = self.absolute(divisor);
        }
        if bounds(&divisor).min == 0 {
            let fault =
                self.cx.fault(at, format!("`{}` is zero, and cannot divide", self.cx.quote(at)));
            let ty = Type::whole(1, bounds(&divisor).max);
            divisor = Expr::apply(Op::Fit(Overflow::Fault(fault)), [divisor], ty);
        }
        let divisor = self.times_divisor(divisor, &a.divisor, span)?;
        self.over(value, divisor, span)
    }

    /// A value over a whole divisor that is above zero.
    fn over(&mut self, value: Expr, divisor: Expr, span: Span) -> Lowered<Quotient> {
        let like = value.ty.clone();
        let Type::Number { range, scale } = like else {
            return self
                .compute(Op::Divide(Rounding::Down), value, divisor, &like, span)
                .map(Quotient::from);
        };
        match divisor.as_scalar().and_then(|it| it.checked_mul(scale)).filter(|it| *it <= 1 << 30) {
            Some(scale) => {
                let common = value.as_scalar().map_or(1, |units| units.gcd(&scale));
                let like = Type::Number { range, scale: scale / common };
                self.compute(Op::Divide(Rounding::Down), value, Expr::whole(common), &like, span)
                    .map(Quotient::from)
            }
            None => Ok(Quotient { value, divisor: self.share("divisor", divisor) }),
        }
    }

    /// A quotient as a value, in units so small that every divisor it can have leaves nothing over.
    pub(super) fn exact(
        &mut self,
        quotient: Quotient,
        hint: Option<&Type>,
        span: Span,
    ) -> Lowered<Expr> {
        if quotient.is_plain() {
            return Ok(quotient.value);
        }
        let Quotient { value, divisor } = quotient;
        let least_multiple = |multiple: i64, divisor: i64| {
            (divisor <= MAX_PARTS).then(|| multiple.lcm(&divisor)).filter(|it| *it <= MAX_PARTS)
        };
        let mut divisors = self.possible(&divisor).into_iter().flat_map(|it| it.min..=it.max);
        let Some(parts) = divisors.try_fold(1, least_multiple) else {
            let message = format!("`{}` may not come out even", self.cx.quote(span));
            let help = self.rounding_help(span, hint);
            return Err(self.cx.error(Code::NeedsRounding, span, message, help));
        };
        let divide = Op::Divide(Rounding::Down);
        let factor = self.compute(divide, Expr::whole(parts), divisor, &WHOLE, span)?;
        let fraction = retyped(factor, &Type::Number { range: Range::only(0), scale: parts });
        self.multiply(value, fraction, span)
    }

    /// A number that divides every raw value of an expression.
    pub(super) fn common_factor(&self, value: &Expr) -> i64 {
        match &value.kind {
            playsheet_ir::ExprKind::Apply(Op::Cast | Op::Multiply, factors) => factors
                .iter()
                .try_fold(1_i64, |all, it| all.checked_mul(self.common_factor(it)))
                .unwrap_or(1),
            _ => self
                .possible(value)
                .iter()
                .fold(0, |gcd, it| if it.count() > 1 { 1 } else { it.min.gcd(&gcd) }),
        }
    }

    /// How to round the number at a span, without losing the fractions that `wanted` has room for.
    pub(super) fn rounding_help(&self, span: Span, wanted: Option<&Type>) -> String {
        let text = self.cx.quote(span);
        let rounded = match wanted.map(Type::required) {
            Some(Type::Number { scale, .. }) if *scale > 1 => {
                format!("({scale} * ({text}) round down) / {scale}")
            }
            _ => format!("({text} round down)"),
        };
        format!("write `{rounded}`, or `round up` or `round nearest`")
    }

    /// Rounds a number to a whole one, or a length to whole units of the ruleset.
    pub(super) fn round(&mut self, written: &ast::Expr, rounding: ast::Rounding) -> Lowered<Expr> {
        let span = written.span;
        let Quotient { value, divisor } = self.quotient(written, None)?;
        let value = self.numeric(value, span)?;
        let divide = Op::Divide(match rounding {
            ast::Rounding::Down => Rounding::Down,
            ast::Rounding::Up => Rounding::Up,
            ast::Rounding::Nearest => Rounding::Nearest,
        });
        if let Type::Number { scale, .. } = value.ty {
            let divisor = self.scaled(divisor, scale, &WHOLE, span)?;
            return self.compute(divide, value, divisor, &WHOLE, span);
        }
        let (like, unit) = (value.ty.clone(), micrometres(self.cx.program.unit));
        let units = self.compute(divide, value, Expr::whole(unit), &WHOLE, span)?;
        self.scaled(units, unit, &like, span)
    }
}
