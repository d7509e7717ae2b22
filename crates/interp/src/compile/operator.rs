//! The strict operations.

use playsheet_ir::{Expr, Op, Overflow, Type};

use super::{Compiler, add};
use crate::code::Instr;
use crate::layout::SetShape;
use crate::memory::Slot;
use crate::operate::{Kind, Operation};
use crate::walk::Walk;

type Binary = fn(Slot, Slot, Slot) -> Instr;

impl Compiler<'_> {
    /// Compiles an operation that does more than pass on its operand.
    pub(super) fn apply(&mut self, to: Slot, expr: &Expr, op: Op, operands: &[Expr]) {
        let (ty, width) = (&expr.ty, self.layout.width(&expr.ty));
        let kind = match op {
            Op::Not | Op::Compare(_) | Op::Contains => return self.flag(to, expr),
            Op::Add | Op::Subtract => {
                let (a, b) = (self.operand(&operands[0]), self.operand(&operands[1]));
                return self.combine(to, ty, op == Op::Subtract, a, b);
            }
            Op::Multiply => return self.binary(to, width, Instr::Multiply, operands),
            Op::Min => return self.binary(to, width, Instr::Min, operands),
            Op::Max => return self.binary(to, width, Instr::Max, operands),
            Op::Intersect => return self.binary(to, width, Instr::And, operands),
            Op::Fit(overflow) => return self.fit(to, ty, overflow, &operands[0]),
            Op::Cast | Op::Unwrap(_) | Op::Field(_) => unreachable!("{op:?} is done in place"),
            Op::Present => return self.tagged(to, width, 1, operands),
            Op::Build(case) => return self.tagged(to, width, case, operands),
            Op::Collect => {
                self.clear(to, width);
                return operands.iter().for_each(|element| self.include(to, ty, element));
            }
            Op::Push => {
                self.compute(to, &operands[0]);
                return self.include(to, ty, &operands[1]);
            }
            Op::Without => {
                self.compute(to, &operands[0]);
                let item = self.operand(&operands[1]);
                return self.operate(Kind::Without(width - 1), to, &[item]);
            }
            Op::Count => return self.count(to, &operands[0]),
            Op::First => {
                let slots = [self.operand(&operands[0]), self.number(0)];
                return self.operate(Kind::Item(self.walk_of(&operands[0].ty)), to, &slots);
            }
            Op::Item => Kind::Item(self.walk_of(&operands[0].ty)),
            Op::Divide(rounding) => Kind::Divide(rounding),
            Op::Remainder => Kind::Remainder,
            Op::Abs => Kind::Abs,
            Op::Point => Kind::Point,
            Op::X => Kind::X,
            Op::Y => Kind::Y,
            Op::Distance => Kind::Distance,
            Op::Bearing => Kind::Bearing,
            Op::Toward => Kind::Toward,
            Op::StopShort => Kind::StopShort,
            Op::Adjacent(map) => {
                self.clear(to, width);
                Kind::Adjacent(map)
            }
            Op::Links(map) => Kind::Links(map),
            Op::InARow(map) => Kind::InARow(map),
        };
        let operands: Vec<_> = operands.iter().map(|operand| self.operand(operand)).collect();
        self.operate(kind, to, &operands);
    }

    pub(super) fn operate(&mut self, kind: Kind, to: Slot, operands: &[Slot]) {
        let operands = std::array::from_fn(|n| operands.get(n).copied().unwrap_or_default());
        let index = add(&mut self.code.operations, Operation { kind, to, operands });
        self.emit(Instr::Operate(index));
    }

    /// How to go through a set or a list.
    pub(super) fn walk_of(&self, ty: &Type) -> Walk {
        self.set_shape(ty).map_or_else(|| Walk::List(self.layout.width(ty) - 1), Walk::Set)
    }

    pub(super) fn set_shape(&self, ty: &Type) -> Option<SetShape> {
        if let Type::Set(element) = ty { Some(self.layout.shape(element)) } else { None }
    }

    fn binary(&mut self, to: Slot, width: u32, instr: Binary, operands: &[Expr]) {
        let (a, b) = (self.operand(&operands[0]), self.operand(&operands[1]));
        self.word_by_word(to, width, instr, a, b);
    }

    fn word_by_word(&mut self, to: Slot, width: u32, instr: Binary, a: Slot, b: Slot) {
        (0..width).for_each(|word| self.emit(instr(to + word, a + word, b + word)));
    }

    /// Adds or subtracts numbers, points or sets. The result may go where `a` is.
    pub(super) fn combine(&mut self, to: Slot, ty: &Type, subtract: bool, a: Slot, b: Slot) {
        match self.set_shape(ty) {
            Some(shape) if shape.has_copies() => {
                self.copy(to, a, shape.width);
                let kind = if subtract { Kind::RemoveAll } else { Kind::InsertAll };
                self.operate(kind(shape), to, &[b]);
            }
            Some(shape) => {
                self.word_by_word(
                    to,
                    shape.width,
                    if subtract { Instr::AndNot } else { Instr::Or },
                    a,
                    b,
                );
            }
            None if *ty == Type::Point => {
                self.operate(
                    if subtract { Kind::SubtractPoints } else { Kind::AddPoints },
                    to,
                    &[a, b],
                );
            }
            None => {
                self.word_by_word(to, 1, if subtract { Instr::Subtract } else { Instr::Add }, a, b)
            }
        }
    }

    /// Adds an element to the set or the list in `to`.
    pub(super) fn include(&mut self, to: Slot, ty: &Type, element: &Expr) {
        self.scoped(|this| {
            let element = this.operand(element);
            this.insert(to, ty, element);
        });
    }

    pub(super) fn insert(&mut self, to: Slot, ty: &Type, element: Slot) {
        match self.set_shape(ty) {
            Some(shape) if shape.is_plain() => self.emit(Instr::Insert(to, element)),
            Some(shape) => self.operate(Kind::Insert(shape), to, &[element]),
            None => self.operate(Kind::Push(self.layout.width(ty) - 1), to, &[element]),
        }
    }

    fn count(&mut self, to: Slot, collection: &Expr) {
        let slot = self.operand(collection);
        match self.set_shape(&collection.ty) {
            Some(shape) if shape.width == 1 => self.emit(Instr::Count(to, slot)),
            Some(shape) => self.operate(Kind::Count(Walk::Set(shape)), to, &[slot]),
            None => self.copy(to, slot, 1),
        }
    }

    /// Caps a number or a length, or fits a point to the field.
    fn fit(&mut self, to: Slot, ty: &Type, overflow: Overflow, value: &Expr) {
        let value = self.operand(value);
        if let Some(range) = ty.range() {
            let (min, max) = (self.number(range.min), self.number(range.max));
            self.emit(Instr::Max(to, value, min));
            return self.emit(Instr::Min(to, to, max));
        }
        self.operate(Kind::Nearest(self.field()), to, &[value]);
        if let Overflow::Fault(fault) = overflow {
            self.emit(Instr::Check { value, min: to, max: to, fault });
        }
    }

    /// Builds a value that is a tag, some values and then zeros.
    fn tagged(&mut self, to: Slot, width: u32, tag: u32, values: &[Expr]) {
        self.set(to, tag.into());
        let end = self.compute_each(to + 1, values);
        self.clear(end, (to + width).0.wrapping_sub(end.0));
    }
}
