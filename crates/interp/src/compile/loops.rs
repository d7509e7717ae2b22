//! Loops over a source, and the folds that are made of them.

use playsheet_ir::{Expr, Fold, LocalId, Reduce, Source, Type, Value, VarId};
use playsheet_runtime::Length;

use super::{Compiler, Held, add};
use crate::code::{Instr, Pc};
use crate::layout::NONE;
use crate::memory::Slot;
use crate::walk::Walk;

impl Compiler<'_> {
    /// Evaluates a source into the state of a walk.
    pub(super) fn begin(&mut self, source: &Source) -> (Walk, Slot) {
        let walk = match source {
            Source::Items(items) => self.walk_of(&items.ty),
            Source::Range(.., step) => Walk::Range(*step),
            Source::Points { every, .. } => Walk::Points(Length::um(*every), self.field()),
        };
        let state = self.reserve(walk.width());
        let mut next = state;
        source.exprs(&mut |operand| next = self.compute_each(next, std::slice::from_ref(operand)));
        if let Source::Points { .. } = source {
            self.set(next, NONE);
        }
        (walk, state)
    }

    /// Runs a body for each value of a walk. The body is given the label of the next pass.
    pub(super) fn each(
        &mut self,
        to: Slot,
        (walk, state): (Walk, Slot),
        body: impl FnOnce(&mut Self, Pc),
    ) {
        self.scope.held.push(Held { slot: state, width: walk.width(), local: None });
        // With the test at the bottom, a pass takes one jump and not two.
        let target = self.label();
        self.skippable(|this, next| {
            this.emit(Instr::Jump(next));
            this.put(target);
            this.scoped(|this| body(this, next));
        });
        if matches!(&walk, Walk::Set(shape) if shape.is_plain()) {
            self.emit(Instr::NextPlain { to, rest: state, target });
        } else {
            let walk = add(&mut self.code.walks, walk);
            self.emit(Instr::Next { to, state, walk, target });
        }
    }

    pub(super) fn jump_if_any(&mut self, fold: &Fold, target: Pc) {
        self.each_passing(fold, |this, _, _| this.emit(Instr::Jump(target)));
    }

    pub(super) fn fold(&mut self, to: Slot, expr: &Expr, fold: &Fold) {
        let (ty, width) = (&expr.ty, self.layout.width(&expr.ty));
        match &fold.reduce {
            Reduce::Any => self.flag(to, expr),
            Reduce::Collect(element) => {
                let (walk, tests) = self.begin_sieved(fold);
                let same_type = matches!(&fold.source, Source::Items(items) if items.ty == *ty);
                if tests.is_empty() && same_type && element.as_local() == Some(fold.binder) {
                    return self.copy(to, walk.1, width);
                }
                self.clear(to, width);
                self.each_tested(fold.binder, walk, &tests, |this, _, _| {
                    this.include(to, ty, element)
                });
            }
            Reduce::Sum(term) => {
                self.clear(to, width);
                self.each_passing(fold, |this, _, _| {
                    let term = this.operand(term);
                    this.combine(to, ty, false, to, term);
                });
            }
            Reduce::Least(key) => self.best(to, fold, key, true),
            Reduce::Most(key) => self.best(to, fold, key, false),
        }
    }

    /// Runs a body for each value that passes the filter. It is given the value and the next pass.
    fn each_passing(&mut self, fold: &Fold, body: impl FnOnce(&mut Self, Slot, Pc)) {
        let (walk, tests) = self.begin_sieved(fold);
        self.each_tested(fold.binder, walk, &tests, body);
    }

    pub(super) fn each_tested(
        &mut self,
        binder: LocalId,
        walk: (Walk, Slot),
        tests: &[&Expr],
        body: impl FnOnce(&mut Self, Slot, Pc),
    ) {
        let value = self.introduce(binder);
        self.each(value, walk, |this, next| {
            tests.iter().for_each(|test| this.jump_if(test, false, next));
            body(this, value, next);
        });
    }

    fn best(&mut self, to: Slot, fold: &Fold, key: &Expr, least: bool) {
        let best = self.reserve(1);
        self.set(to, NONE);
        self.set(best, if least { i64::MAX } else { i64::MIN });
        self.each_passing(fold, |this, value, next| {
            let key = this.operand(key);
            let (low, high) = if least { (best, key) } else { (key, best) };
            this.emit(Instr::JumpAtMost(low, high, next));
            this.copy(best, key, 1);
            this.copy(to, value, 1);
        });
    }

    /// Finds the indices at which a variable holds a value, with one copy of each.
    pub(super) fn indices_holding(&mut self, to: Slot, ty: &Type, id: VarId, value: &Expr) {
        let (index, width) = (&self.program.vars[id].indices[0], self.layout.width(&value.ty));
        let value = self.operand(value);
        self.clear(to, self.layout.width(ty));
        let every = self.program.bounds(index).into_iter().flat_map(|all| all.min..=all.max);
        let every = Expr::literal(Value::Set(every.collect()), ty.clone());
        let (walk, index) = (self.begin(&Source::Items(every)), self.reserve(1));
        self.each(index, walk, |this, next| {
            let address = this.cell(id, &[(index, None)]);
            let held = this.fetch(address, width);
            this.jump_if_equal(held, value, width, false, next);
            this.insert(to, ty, index);
        });
    }
}
