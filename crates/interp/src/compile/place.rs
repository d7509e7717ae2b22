//! Reading and writing locals and cells.

use playsheet_ir::{Expr, Place, VarId, Visibility};

use super::Compiler;
use crate::code::{Hearers, Instr, NO_FRAME};
use crate::memory::Slot;

/// Where a place is: at `base`, or as far past it as another slot says.
#[derive(Clone, Copy)]
pub(super) struct Address {
    pub(super) base: Slot,
    pub(super) offset: Option<Slot>,
}

/// An index, and its value if that is known.
type Index = (Slot, Option<i64>);

impl Compiler<'_> {
    pub(super) fn address(&mut self, place: &Place) -> Address {
        match place {
            Place::Local(local) => Address { base: self.scope.homes[local], offset: None },
            Place::Cell(var, indices) => {
                let indices = self.indices(indices);
                self.cell(*var, &indices)
            }
        }
    }

    fn indices(&mut self, indices: &[Expr]) -> Vec<Index> {
        indices.iter().map(|index| (self.operand(index), index.as_scalar())).collect()
    }

    pub(super) fn cell(&mut self, id: VarId, indices: &[Index]) -> Address {
        let var = &self.program.vars[id];
        let mut address = Address { base: self.vars[id], offset: None };
        let mut stride = i64::from(self.layout.width(&var.ty));
        let bounds = var.indices.iter().filter_map(|ty| self.program.bounds(ty));
        for (bounds, &(index, known)) in bounds.rev().zip(indices.iter().rev()) {
            address.base =
                address.base.offset((known.unwrap_or(0) - bounds.min).wrapping_mul(stride));
            if known.is_none() {
                let words = self.times(index, stride);
                let sum = |offset| self.temporary(|to| Instr::Add(to, offset, words));
                address.offset = Some(address.offset.map_or(words, sum));
            }
            stride *= bounds.count() as i64;
        }
        address
    }

    fn times(&mut self, value: Slot, factor: i64) -> Slot {
        if factor == 1 {
            return value;
        }
        let factor = self.number(factor);
        self.temporary(|to| Instr::Multiply(to, value, factor))
    }

    /// A new slot, and the instruction that fills it.
    pub(super) fn temporary(&mut self, instr: impl FnOnce(Slot) -> Instr) -> Slot {
        let to = self.reserve(1);
        self.emit(instr(to));
        to
    }

    pub(super) fn load(&mut self, to: Slot, Address { base, offset }: Address, width: u32) {
        match offset {
            None => self.copy(to, base, width),
            Some(offset) if width == 1 => self.emit(Instr::Load { to, base, offset }),
            Some(offset) => self.emit(Instr::LoadWide { to, base, offset, width }),
        }
    }

    /// A slot that holds what is at an address, until that is next written.
    pub(super) fn fetch(&mut self, address: Address, width: u32) -> Slot {
        let to = if address.offset.is_some() { self.reserve(width) } else { address.base };
        self.load(to, address, width);
        to
    }

    fn store(&mut self, Address { base, offset }: Address, from: Slot, width: u32) {
        match offset {
            None => self.copy(base, from, width),
            Some(offset) => self.emit(Instr::Store { base, offset, from, width }),
        }
    }

    pub(super) fn assign(&mut self, place: &Place, value: &Expr) {
        let width = self.layout.width(self.place_type(place));
        let (address, var, indices) = match place {
            Place::Local(_) => (self.address(place), None, Vec::new()),
            Place::Cell(var, indices) => {
                let indices = self.indices(indices);
                (self.cell(*var, &indices), Some(*var), indices)
            }
        };
        let value = self.operand(value);
        self.skippable(|this, stored| {
            if let Some((var, event)) =
                var.and_then(|var| Some((var, this.program.vars[var].announce?)))
            {
                this.skippable(|this, quiet| {
                    this.emit(Instr::JumpQuiet(quiet));
                    if let Some(flag) = this.program.silencer(var) {
                        this.jump_if_set(this.vars[flag], true, quiet);
                    }
                    let old = this.fetch(address, width);
                    this.jump_if_equal(old, value, width, true, stored);
                    // An index may be read from the very cell that is about to change.
                    let arity = indices.len() as u32;
                    let args = this.reserve(arity + width);
                    indices.iter().zip(0..).for_each(|(index, n)| this.copy(args + n, index.0, 1));
                    this.copy(args + arity, value, width);
                    this.store(address, value, width);
                    let (hearers, sides) = this.seers(var, args);
                    this.emit(Instr::Emit { event, args, width: arity + width, hearers, sides });
                    this.emit(Instr::Jump(stored));
                });
            }
            this.store(address, value, width);
        });
    }

    /// Works out who sees the cell whose indices begin at a slot.
    fn seers(&mut self, var: VarId, indices: Slot) -> (Hearers, Slot) {
        let Visibility::Some(seers) = self.program.vars[var].visibility else {
            return (Hearers::All, self.number(0));
        };
        for (param, n) in self.functions[seers].params.clone().into_iter().zip(0..) {
            self.copy(param, indices + n, 1);
        }
        (Hearers::Only, self.jump_into(seers, NO_FRAME))
    }
}
