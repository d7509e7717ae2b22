//! Expressions as values.
//!
//! No expression writes, so an operand can be read from wherever it already lies. A result goes to
//! slots that the expression does not read, and may be built there piece by piece.

use playsheet_ir::{Expr, ExprKind, FunctionId, Op, Overflow, Reach, Type};

use super::{Compiler, add};
use crate::code::{self, Instr, NO_FRAME};
use crate::layout::{NONE, needs_flag};
use crate::memory::Slot;

impl Compiler<'_> {
    /// Slots that hold the value of an expression until the next store.
    pub(super) fn operand(&mut self, expr: &Expr) -> Slot {
        let width = self.layout.width(&expr.ty);
        if let Some(value) = expr.as_literal() {
            return self.constant(self.layout.encode(&expr.ty, value));
        } else if let ExprKind::Read(place) = &expr.kind {
            let address = self.address(place);
            return self.fetch(address, width);
        } else if let ExprKind::Apply(op, operands) = &expr.kind
            && let Some(slot) = self.in_place(*op, operands, &expr.ty)
        {
            return slot;
        }
        let to = self.reserve(width);
        self.compute(to, expr);
        to
    }

    /// Compiles an operation whose result is its operand or a part of it. Others are left alone.
    fn in_place(&mut self, op: Op, operands: &[Expr], ty: &Type) -> Option<Slot> {
        let inner = operands.first()?;
        if op == Op::Cast || (op == Op::Present && !needs_flag(&inner.ty)) {
            Some(self.operand(inner))
        } else if let (Op::Field(field), Type::Record(record)) = (op, &inner.ty) {
            Some(self.operand(inner) + self.layout.field_offset(*record, 0, field as usize))
        } else if let Op::Unwrap(fault) = op {
            let (value, flagged) = (self.operand(inner), needs_flag(ty));
            if let Some(fault) = fault {
                let (min, max) =
                    (self.number(if flagged { 1 } else { NONE + 1 }), self.number(i64::MAX));
                self.emit(Instr::Check { value, min, max, fault });
            }
            Some(value + u32::from(flagged))
        } else if let (Op::Fit(Overflow::Fault(fault)), Some(range)) = (op, ty.range()) {
            let (value, min, max) =
                (self.operand(inner), self.number(range.min), self.number(range.max));
            self.emit(Instr::Check { value, min, max, fault });
            Some(value)
        } else {
            None
        }
    }

    /// Puts the value of an expression in slots that it does not read.
    pub(super) fn compute(&mut self, to: Slot, expr: &Expr) {
        let width = self.layout.width(&expr.ty);
        self.scoped(|this| match &expr.kind {
            ExprKind::Literal(_) => {
                let from = this.operand(expr);
                this.copy(to, from, width);
            }
            ExprKind::Read(place) => {
                let address = this.address(place);
                this.load(to, address, width);
            }
            ExprKind::Call(function, args) => {
                let result = this.call(*function, args, NO_FRAME);
                this.copy(to, result, width);
            }
            ExprKind::Apply(op, operands) => match this.in_place(*op, operands, &expr.ty) {
                Some(from) => this.copy(to, from, width),
                None => this.apply(to, expr, *op, operands),
            },
            ExprKind::And(..) | ExprKind::Or(..) => this.flag(to, expr),
            ExprKind::If(condition, then, otherwise) => {
                this.either(
                    condition,
                    |this| this.compute(to, then),
                    |this| this.compute(to, otherwise),
                );
            }
            ExprKind::Let(local, value, body) => {
                let home = this.introduce(*local);
                this.compute(home, value);
                this.compute(to, body);
            }
            ExprKind::Fold(fold) => this.fold(to, expr, fold),
            ExprKind::Where(var, value) => this.indices_holding(to, &expr.ty, *var, value),
            ExprKind::Reach(reach) => this.reach(to, width, reach),
        });
    }

    /// Puts values one after another, and gives the slot after the last.
    pub(super) fn compute_each(&mut self, to: Slot, exprs: &[Expr]) -> Slot {
        exprs.iter().fold(to, |to, expr| {
            self.compute(to, expr);
            to + self.layout.width(&expr.ty)
        })
    }

    /// Calls a function, and gives the slots of its result, which the next call may reuse.
    pub(super) fn call(&mut self, function: FunctionId, args: &[Expr], frame: u32) -> Slot {
        let params = self.functions[function].params.clone();
        // The frame of a function called for one argument may overlap the other parameters.
        if args.iter().any(makes_calls) {
            let values: Vec<_> = args.iter().map(|arg| self.operand(arg)).collect();
            for ((param, value), arg) in params.into_iter().zip(values).zip(args) {
                self.copy(param, value, self.layout.width(&arg.ty));
            }
        } else {
            params.into_iter().zip(args).for_each(|(param, arg)| self.compute(param, arg));
        }
        self.jump_into(function, frame)
    }

    /// Calls a function whose parameters are filled.
    pub(super) fn jump_into(&mut self, function: FunctionId, frame: u32) -> Slot {
        let code::Callable { entry, link, result, .. } = self.functions[function];
        self.emit(Instr::Call { entry, link, frame });
        result
    }

    fn reach(&mut self, to: Slot, width: u32, reach: &Reach) {
        let (start, budget) = (self.operand(&reach.start), self.operand(&reach.budget));
        let args = reach.args.iter().map(|arg| (self.operand(arg), self.layout.width(&arg.ty)));
        let (map, cost, args) = (reach.map, reach.cost, args.collect());
        let index =
            add(&mut self.code.reaches, code::Reach { to, width, map, start, budget, cost, args });
        self.emit(Instr::Reach(index));
    }
}

fn makes_calls(expr: &Expr) -> bool {
    expr.has(|part| matches!(part.kind, ExprKind::Call(..) | ExprKind::Reach(_)))
}
