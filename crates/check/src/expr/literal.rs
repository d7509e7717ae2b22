//! Values that are written out.

use num_integer::Integer;
use playsheet_ir::{Expr, Range, Type, Unit, Value};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, Literal};

use crate::body::Body;
use crate::checker::Lowered;
use crate::describe::micrometres;
use crate::types::Declared;

/// The largest number that may be written.
const MAX_NUMBER: i64 = 1_000_000_000;
const MAX_DECIMALS: usize = 6;

/// Digits with at most one point, as a fraction in its lowest terms.
pub(crate) fn fraction(digits: &str) -> Option<(i64, i64)> {
    let (whole, decimals) = digits.split_once('.').unwrap_or((digits, ""));
    let decimals = decimals.trim_end_matches('0');
    let scale = (decimals.len() <= MAX_DECIMALS).then(|| 10_i64.pow(decimals.len() as u32))?;
    let units =
        format!("0{whole}{decimals}").parse::<i64>().ok().filter(|it| it / scale <= MAX_NUMBER)?;
    let common = units.gcd(&scale);
    Some((units / common, scale / common))
}

pub(super) fn unit(written: ast::Unit) -> Unit {
    match written {
        ast::Unit::Millimetres => Unit::Millimetres,
        ast::Unit::Centimetres => Unit::Centimetres,
        ast::Unit::Inches => Unit::Inches,
    }
}

impl Body<'_, '_> {
    pub(crate) fn literal(
        &mut self,
        literal: &Literal,
        span: Span,
        hint: Option<&Type>,
    ) -> Lowered<Expr> {
        let hint = hint.map(|ty| ty.element().unwrap_or(ty).required());
        match literal {
            Literal::Flag(flag) => Ok(Expr::flag(*flag)),
            // Until something says which `none` it is, any type will do.
            Literal::None => Ok(Expr::literal(Value::None, Type::Flag.or_none())),
            Literal::Odds(name) => self.named_member(name, span, hint),
            Literal::Number(digits) if self.names_a_member(digits, hint) => {
                self.named_member(digits, span, hint)
            }
            Literal::Number(digits) => {
                self.not_off_the_map(digits, hint, span)?;
                let (units, scale) = self.within_reason(fraction(digits), span)?;
                Ok(Expr::scalar(units, &Type::Number { range: Range::only(units), scale }))
            }
            Literal::Length(digits, written) => {
                let per_unit = self.use_unit(*written);
                let length = fraction(digits)
                    .map(|(units, scale)| {
                        i128::from(units) * i128::from(per_unit) / i128::from(scale)
                    })
                    .and_then(|length| i64::try_from(length).ok())
                    .filter(|length| Range::LENGTH.contains(*length));
                Ok(Expr::scalar(self.within_reason(length, span)?, &Type::Length(Range::LENGTH)))
            }
        }
    }

    /// Micrometres in a unit. The first unit that a ruleset uses is the one that it is shown in.
    pub(super) fn use_unit(&mut self, written: ast::Unit) -> i64 {
        if !std::mem::replace(&mut self.cx.unit_known, true) {
            self.cx.program.unit = unit(written);
        }
        micrometres(unit(written))
    }

    /// Whether digits are a name: that of a member of the type expected, or one like `0305`.
    fn names_a_member(&self, digits: &str, hint: Option<&Type>) -> bool {
        match hint {
            Some(ty @ Type::Member(_)) => self.cx.names.member_of(digits, ty).is_some(),
            _ => {
                digits.len() > 1
                    && digits.starts_with('0')
                    && !self.cx.names.members(digits).is_empty()
            }
        }
    }

    fn within_reason<T>(&mut self, value: Option<T>, span: Span) -> Lowered<T> {
        value.ok_or_else(|| {
            let message = format!(
                "the limit for a number is {MAX_NUMBER}, with {MAX_DECIMALS} decimals, and for a length a kilometre"
            );
            self.cx.error(Code::Limit, span, message, "count in larger units")
        })
    }

    /// A value that is known when the rules are compiled.
    pub(crate) fn constant(&mut self, written: &ast::Expr, hint: Option<&Type>) -> Lowered<Expr> {
        let value = self.sealed("a fixed value", |body| body.expr(written, hint))?;
        if value.as_literal().is_some() {
            return Ok(value);
        }
        let message = format!("`{}` can vary, and this must be fixed", self.cx.quote(written.span));
        Err(self.cx.error(Code::NotConstant, written.span, message, "write the value out"))
    }

    /// The raw value of a constant of a scalar type.
    pub(crate) fn constant_scalar(
        &mut self,
        written: &ast::Expr,
        ty: &Type,
        subject: &str,
    ) -> Lowered<i64> {
        let value = self.constant(written, Some(ty))?;
        let to = Declared { ty: ty.clone(), capped: false };
        Ok(self.convert(value, &to, written.span, subject)?.as_scalar().unwrap_or_default())
    }
}
