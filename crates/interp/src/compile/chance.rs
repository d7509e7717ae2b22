//! Chance statements: the operands are evaluated, and the rest is left to the caller of the loop.

use playsheet_ir::{Expr, LocalId, Range, Reading, Roll, Stmt};

use super::{Compiler, add};
use crate::code::{ChanceKind, ChanceSite, Instr, RollSite};
use crate::memory::Slot;

impl Compiler<'_> {
    pub(super) fn roll(&mut self, stmt: &Stmt, roll: &Roll) {
        let count = self.operand(&roll.count);
        let keep = roll.keep.as_ref().map_or(count, |keep| self.operand(&keep.count));
        let (modifier, target) = match &roll.reading {
            Reading::Total | Reading::Pool => (count, count),
            Reading::Successes(success) => {
                (self.operand(&success.modifier), self.operand(&success.target))
            }
        };
        let (hearers, sides) = self.audience(&roll.audience);
        let site = RollSite { roll: roll.clone(), count, keep, modifier, target, hearers, sides };
        let operands = [count, keep, modifier, target, sides].map(|slot| (slot, 1));
        self.chance(stmt, roll.into, ChanceKind::Roll(Box::new(site)), &operands);
    }

    pub(super) fn pick(&mut self, stmt: &Stmt, into: LocalId, set: &Expr) {
        let shape = self.set_shape(&set.ty).expect("a pick is from a set");
        let operand = (self.operand(set), shape.width);
        self.chance(stmt, into, ChanceKind::Pick(operand.0, shape), &[operand]);
    }

    pub(super) fn uniform(&mut self, stmt: &Stmt, into: LocalId) {
        self.chance(stmt, into, ChanceKind::Uniform(self.local_bounds(into)), &[]);
    }

    pub(super) fn umpire(&mut self, stmt: &Stmt, into: LocalId, question: &str, default: &Expr) {
        let (answers, default) = (self.local_bounds(into), self.operand(default));
        let kind = ChanceKind::Umpire { question: question.to_owned(), answers, default };
        self.chance(stmt, into, kind, &[(default, 1)]);
    }

    fn local_bounds(&self, local: LocalId) -> Range {
        self.program.bounds(self.local_type(local)).expect("the local is a scalar")
    }

    fn chance(&mut self, stmt: &Stmt, local: LocalId, kind: ChanceKind, operands: &[(Slot, u32)]) {
        let (into, ty) = (self.scope.homes[&local], self.local_type(local).clone());
        let frame = self.frame(stmt, operands);
        let site =
            add(&mut self.code.chances, ChanceSite { into, ty, kind, frame, span: stmt.span });
        self.emit(Instr::Chance(site));
    }
}
