//! Flags as jumps, so that a comparison and the branch on it are one instruction.

use playsheet_ir::{Comparison, Expr, ExprKind, Op, Reduce};

use super::Compiler;
use crate::code::{Instr, Pc};
use crate::memory::Slot;
use crate::operate::Kind;

impl Compiler<'_> {
    /// Jumps if a flag is as `when` says, and otherwise goes on.
    pub(super) fn jump_if(&mut self, flag: &Expr, when: bool, target: Pc) {
        self.scoped(|this| match &flag.kind {
            ExprKind::Literal(_) if (flag.as_scalar() == Some(1)) == when => {
                this.emit(Instr::Jump(target))
            }
            ExprKind::Literal(_) => {}
            ExprKind::Apply(Op::Not, operands) => this.jump_if(&operands[0], !when, target),
            ExprKind::Apply(Op::Compare(comparison), operands) => {
                let comparison = if when { *comparison } else { comparison.opposite() };
                this.compare(&operands[0], comparison, &operands[1], target);
            }
            ExprKind::Apply(Op::Contains, operands) => {
                this.jump_if_holds(&operands[0], &operands[1], when, target);
            }
            ExprKind::And(a, b) => this.short_circuit(a, b, false, when, target),
            ExprKind::Or(a, b) => this.short_circuit(a, b, true, when, target),
            ExprKind::Let(local, value, body) => {
                let home = this.introduce(*local);
                this.compute(home, value);
                this.jump_if(body, when, target);
            }
            ExprKind::Fold(fold) if fold.reduce == Reduce::Any => this.skippable(|this, end| {
                this.jump_if_any(fold, if when { target } else { end });
                if !when {
                    this.emit(Instr::Jump(target));
                }
            }),
            ExprKind::Read(_)
            | ExprKind::Call(..)
            | ExprKind::Apply(..)
            | ExprKind::If(..)
            | ExprKind::Fold(_)
            | ExprKind::Where(..)
            | ExprKind::Reach(_) => {
                let flag = this.operand(flag);
                this.jump_if_set(flag, when, target);
            }
        });
    }

    /// Compiles two alternatives, of which a flag chooses the first.
    pub(super) fn either(
        &mut self,
        flag: &Expr,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        self.skippable(|this, end| {
            this.skippable(|this, second| {
                this.jump_if(flag, false, second);
                then(this);
                this.emit(Instr::Jump(end));
            });
            otherwise(this);
        });
    }

    /// Stores a flag that is only known as a jump.
    pub(super) fn flag(&mut self, to: Slot, flag: &Expr) {
        self.set(to, 0);
        self.skippable(|this, end| {
            this.jump_if(flag, false, end);
            this.set(to, 1);
        });
    }

    /// Two flags, where the first settles the matter if it is `decisive`.
    fn short_circuit(&mut self, a: &Expr, b: &Expr, decisive: bool, when: bool, target: Pc) {
        self.skippable(|this, end| {
            this.jump_if(a, decisive, if when == decisive { target } else { end });
            this.jump_if(b, when, target);
        });
    }

    pub(super) fn jump_if_set(&mut self, flag: Slot, when: bool, target: Pc) {
        let no = self.number(0);
        self.jump_if_equal(flag, no, 1, !when, target);
    }

    pub(super) fn jump_if_equal(&mut self, a: Slot, b: Slot, width: u32, when: bool, target: Pc) {
        if width == 1 {
            let jump = if when { Instr::JumpEqual } else { Instr::JumpNotEqual };
            return self.emit(jump(a, b, target));
        }
        let equal = self.reserve(1);
        self.operate(Kind::Equal(width), equal, &[a, b]);
        self.jump_if_set(equal, when, target);
    }

    fn jump_if_holds(&mut self, collection: &Expr, element: &Expr, when: bool, target: Pc) {
        let (set, value) = (self.operand(collection), self.operand(element));
        if self.set_shape(&collection.ty).is_some_and(|shape| shape.is_plain()) {
            return self.emit(Instr::JumpHolds { set, value, when, target });
        }
        let holds = self.reserve(1);
        self.operate(Kind::Contains(self.walk_of(&collection.ty)), holds, &[set, value]);
        self.jump_if_set(holds, when, target);
    }

    fn compare(&mut self, left: &Expr, comparison: Comparison, right: &Expr, target: Pc) {
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        if let (ExprKind::Apply(Op::Distance, points), false) = (&left.kind, is_equality) {
            return self.compare_distance(points, comparison, right, target);
        }
        let (a, b, width) = (self.operand(left), self.operand(right), self.layout.width(&left.ty));
        match comparison {
            Comparison::Equal => self.jump_if_equal(a, b, width, true, target),
            Comparison::NotEqual => self.jump_if_equal(a, b, width, false, target),
            Comparison::Less => self.emit(Instr::JumpLess(a, b, target)),
            Comparison::AtMost => self.emit(Instr::JumpAtMost(a, b, target)),
            Comparison::Greater => self.emit(Instr::JumpLess(b, a, target)),
            Comparison::AtLeast => self.emit(Instr::JumpAtMost(b, a, target)),
        }
    }

    /// Needs no square root. Distances are whole, so to be less is to be at most one less.
    fn compare_distance(&mut self, points: &[Expr], comparison: Comparison, to: &Expr, target: Pc) {
        let (a, b, mut range) =
            (self.operand(&points[0]), self.operand(&points[1]), self.operand(to));
        if matches!(comparison, Comparison::Less | Comparison::AtLeast) {
            let one = self.number(1);
            range = self.temporary(|to| Instr::Subtract(to, range, one));
        }
        let when = matches!(comparison, Comparison::Less | Comparison::AtMost);
        self.emit(Instr::JumpWithin { a, b, range, when, target });
    }
}
