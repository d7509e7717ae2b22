//! The order of members: `position`, `next`, `previous` and `sides_from`.

use playsheet_ir::{Expr, Op, Type};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast;

use super::arithmetic::WHOLE;
use crate::body::{Body, cast};
use crate::checker::Lowered;

impl Body<'_, '_> {
    /// A member's position from 0, and how many members there are.
    fn ordinal(&mut self, member: Expr, span: Span) -> Lowered<(Expr, i64)> {
        if !matches!(member.ty, Type::Member(_)) {
            let message =
                format!("{} is not one of a list of members", self.cx.describe(&member.ty));
            return Err(self.cx.error(
                Code::TypeMismatch,
                span,
                message,
                "write a side, a rank, or a member of a kind",
            ));
        }
        let last = self.cx.program.bounds(&member.ty).map_or(0, |bounds| bounds.max);
        Ok((cast(member, &Type::whole(0, last)), last + 1))
    }

    pub(super) fn position_among(&mut self, written: &ast::Expr) -> Lowered<Expr> {
        let member = self.required(written, None)?;
        let (position, _) = self.ordinal(member, written.span)?;
        self.compute(Op::Add, position, Expr::whole(1), &WHOLE, written.span)
    }

    /// The member so many places on, where the first follows the last.
    fn places_on(&mut self, member: Expr, places: i64, span: Span) -> Lowered<Expr> {
        let ty = member.ty.clone();
        let (position, count) = self.ordinal(member, span)?;
        let moved =
            self.compute(Op::Add, position, Expr::whole(places.rem_euclid(count)), &WHOLE, span)?;
        let wrapped = self.compute(Op::Remainder, moved, Expr::whole(count), &WHOLE, span)?;
        Ok(cast(wrapped, &ty))
    }

    pub(super) fn neighbour(&mut self, written: &ast::Expr, places: i64) -> Lowered<Expr> {
        let member = self.required(written, None)?;
        self.places_on(member, places, written.span)
    }

    /// Every side in playing order, as a list.
    pub(super) fn sides_from(&mut self, written: &ast::Expr) -> Lowered<Expr> {
        let leader = self.side(written).map(|side| self.share("leader", side))?;
        let count = self.cx.program.capacity(&leader.ty);
        let mut sides = vec![leader.clone()];
        for places in 1..count {
            sides.push(self.places_on(leader.clone(), places as i64, written.span)?);
        }
        Ok(self.collect(sides, Type::List(Box::new(leader.ty), count as u32)))
    }
}
