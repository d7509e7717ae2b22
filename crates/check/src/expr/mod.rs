//! Expressions, one file per family.
//!
//! Types flow both ways. A `hint` goes down, to tell which `Light` or which `none` is meant, and
//! never rejects anything. The type that comes back up is then converted to what is needed.

mod arithmetic;
mod binder;
mod builtin;
mod call;
mod column;
mod compare;
mod convert;
mod dice;
mod explode;
mod fold;
mod geometry;
mod join;
mod literal;
mod logic;
mod name;
mod ordinal;
mod quotient;
mod reference;
mod select;
mod sets;
mod umpire;

use playsheet_ir::{Expr, Type, Value};
use playsheet_syntax::ast::{self, BinaryOp, ExprKind};

pub(crate) use arithmetic::{WHOLE, compared};
pub(crate) use binder::{Bound, Values};
pub(crate) use builtin::{BUILTIN_NAMES, builtin_functions};
pub(crate) use column::field_of;
pub(crate) use compare::comparison_of;
pub(crate) use geometry::LENGTH;
pub(crate) use literal::fraction;
pub(crate) use reference::Reference;

use crate::body::Body;
use crate::checker::{Lowered, Reported};
use crate::totals::Total;
use crate::types::Declared;

impl Body<'_, '_> {
    pub(crate) fn expr(&mut self, expr: &ast::Expr, hint: Option<&Type>) -> Lowered<Expr> {
        self.expr_or_items(expr, hint).map(|value| self.totalled(value))
    }

    /// Like [`Self::expr`], but what a chart of modifiers gives keeps its rows.
    pub(crate) fn expr_or_items(&mut self, expr: &ast::Expr, hint: Option<&Type>) -> Lowered<Expr> {
        self.cx.has_room()?;
        let value = self.by_form(expr, hint);
        self.cx.note_form(expr);
        if let Some(Value::Set(members)) = value.as_ref().ok().and_then(Expr::as_literal) {
            self.cx.tally(Total::Listed, members.len() as u64, expr.span)?;
        }
        self.cx.note_value(expr, value.as_ref().ok());
        value.inspect(|value| self.cx.note_type(expr.span, &value.ty))
    }

    fn by_form(&mut self, expr: &ast::Expr, hint: Option<&Type>) -> Lowered<Expr> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Literal(literal) => self.literal(literal, span, hint),
            ExprKind::Name(_) | ExprKind::Field(..) | ExprKind::Index(..) => {
                let reference = self.reference(expr, hint)?;
                Ok(self.read(reference))
            }
            ExprKind::Call(..) if let Some(value) = self.column_call(expr) => {
                self.column_value(value?, span)
            }
            ExprKind::Call(callee, args) => self.call_value(callee, args, span, hint),
            ExprKind::Point(x, y) => self.point(x, y),
            ExprKind::List(items) => {
                let list = self.list(items, hint)?;
                Ok(self.still_in_play(list))
            }
            ExprKind::Range { .. } | ExprKind::Points { .. } => self.collected(expr),
            ExprKind::Negate(_)
            | ExprKind::Binary(
                BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide,
                ..,
            ) => {
                let quotient = self.quotient(expr, hint)?;
                self.exact(quotient, hint, span)
            }
            ExprKind::Binary(BinaryOp::Remainder, a, b) => self.remainder(a, b),
            ExprKind::Round(value, rounding) => self.round(value, *rounding),
            ExprKind::Binary(BinaryOp::And, a, b) => self.connective(true, a, b),
            ExprKind::Binary(BinaryOp::Or, a, b) => self.connective(false, a, b),
            ExprKind::Binary(BinaryOp::Else, a, b) => self.or_else(a, b, hint),
            ExprKind::Binary(BinaryOp::In, a, b) => self.membership(a, b),
            ExprKind::Binary(BinaryOp::Shifted, member, by) => self.shifted(member, by, hint),
            ExprKind::Odds { attack, defence, kind, rounding } => {
                self.odds_column([attack, defence], kind, *rounding)
            }
            ExprKind::Binary(op, a, b) => self.comparison(*op, a, b),
            ExprKind::Not(value) => Ok(self.flag(value)?.negated()),
            ExprKind::IsEmpty(items) => {
                let items = self.items(items, None)?;
                Ok(self.is_empty(items))
            }
            ExprKind::If(condition, a, b) => self.conditional(condition, a, b, hint),
            ExprKind::Those(binder) => self.those(binder),
            ExprKind::Quantified { all, binders, condition } => {
                self.quantified(*all, binders, condition.as_deref())
            }
            ExprKind::Aggregate { function, binders, value } => {
                self.aggregate(function, binders, value.as_deref(), span)
            }
            ExprKind::The(the) => self.the(the, span),
            ExprKind::Random { count, from } => self.random(count.as_deref(), from, span),
            ExprKind::Draw(pile) => self.draw(pile, span),
            ExprKind::Roll(roll) => self.roll(roll, span),
            ExprKind::Count(pool, successes) => self.count_pool(pool, successes),
            ExprKind::Umpire { question, ty, default } => self.umpire(question, ty, default, span),
            ExprKind::UmpireCall(call) => self.umpire_call(call, span),
            ExprKind::Broken => Err(Reported),
        }
    }

    /// A value of a type. `subject` names what needs it, for messages.
    pub(crate) fn value(
        &mut self,
        expr: &ast::Expr,
        to: &Declared,
        subject: &str,
    ) -> Lowered<Expr> {
        let value = self.expr(expr, Some(&to.ty))?;
        self.convert(value, to, expr.span, subject)
    }

    /// A value of a type that nothing in particular needs.
    pub(crate) fn typed(&mut self, expr: &ast::Expr, ty: Type) -> Lowered<Expr> {
        self.value(expr, &ty.into(), "this")
    }

    pub(crate) fn flag(&mut self, expr: &ast::Expr) -> Lowered<Expr> {
        self.value(expr, &Type::Flag.into(), "a condition")
    }

    /// A value that is not `none`.
    pub(crate) fn required(&mut self, expr: &ast::Expr, hint: Option<&Type>) -> Lowered<Expr> {
        let value = self.expr(expr, hint)?;
        self.require(value, expr.span)
    }
}
