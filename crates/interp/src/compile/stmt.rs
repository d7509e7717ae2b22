//! Statements.

use playsheet_ir::{Arm, Audience, Expr, LocalId, LoopId, Pattern, Range, Stmt, StmtKind, Type};

use super::Compiler;
use crate::code::{Hearers, Instr, NO_FRAME, Pc};
use crate::layout::{NONE, needs_flag};
use crate::memory::Slot;

/// A match with fewer arms than this tries them all in turn.
const ARMS_FOR_A_SWITCH: usize = 4;
/// The most entries in a table of jumps.
const WIDEST_SWITCH: u64 = 1024;

impl Compiler<'_> {
    pub(super) fn block(&mut self, block: &[Stmt]) {
        self.scoped(|this| {
            for stmt in block {
                let into = stmt.introduced().map(|local| this.introduce(local));
                this.scoped(|this| this.stmt(stmt, into.unwrap_or_default()));
            }
        });
    }

    /// `into` is the home of the local that the statement introduces.
    fn stmt(&mut self, stmt: &Stmt, into: Slot) {
        match &stmt.kind {
            StmtKind::Let(_, value) => self.compute(into, value),
            StmtKind::Assign(place, value) => self.assign(place, value),
            StmtKind::Change(change) => {
                self.assign(&change.place, &change.value(self.place_type(&change.place)));
            }
            StmtKind::Call { into: local, function, args } => {
                let frame =
                    if self.can_pause(*function) { self.frame(stmt, &[]) } else { NO_FRAME };
                let result = self.call(*function, args, frame);
                if let Some(local) = local {
                    self.copy(into, result, self.layout.width(self.local_type(*local)));
                }
            }
            StmtKind::If(condition, then, otherwise) if otherwise.is_empty() => {
                self.skippable(|this, end| {
                    this.jump_if(condition, false, end);
                    this.block(then);
                });
            }
            StmtKind::If(condition, then, otherwise) => {
                self.either(condition, |this| this.block(then), |this| this.block(otherwise));
            }
            StmtKind::Match(subjects, arms) => self.arms(subjects, arms),
            StmtKind::For { label, binder, source, body } => self.breakable(*label, |this| {
                let walk = this.begin(source);
                this.each_tested(*binder, walk, &[], |this, _, _| this.block(body));
            }),
            StmtKind::Loop(label, body) => self.breakable(*label, |this| {
                let top = this.label();
                this.put(top);
                this.block(body);
                this.emit(Instr::Jump(top));
            }),
            StmtKind::Break(label) => self.emit(Instr::Jump(self.scope.exits[label])),
            StmtKind::Return(value) => {
                self.compute_each(self.scope.result, value.as_slice());
                self.emit(Instr::Return { link: self.scope.link });
            }

            StmtKind::Roll(roll) => self.roll(stmt, roll),
            StmtKind::Pick(local, set) => self.pick(stmt, *local, set),
            StmtKind::Uniform(local) => self.uniform(stmt, *local),
            StmtKind::Umpire { into, question, default } => {
                self.umpire(stmt, *into, question, default)
            }
            StmtKind::Ask(ask) => self.ask(stmt, ask),

            StmtKind::Emit(event, fields, audience) => self.skippable(|this, quiet| {
                this.emit(Instr::JumpQuiet(quiet));
                let width = this.layout.total_width(fields.iter().map(|field| &field.ty));
                let args = this.reserve(width);
                this.compute_each(args, fields);
                let (hearers, sides) = this.audience(audience);
                this.emit(Instr::Emit { event: *event, args, width, hearers, sides });
            }),
            StmtKind::Branch(owner) => {
                let owner = owner.as_ref().map(|owner| self.operand(owner));
                let owner = owner.unwrap_or_else(|| self.number(NONE));
                self.emit(Instr::Branch(owner));
            }
            StmtKind::Merge => self.emit(Instr::Merge),
            StmtKind::Mark(landmarks, which) => {
                let (first, which) = (self.code.landmarks.len() as u32, self.operand(which));
                self.code.landmarks.extend(landmarks);
                self.emit(Instr::Mark { first, which });
            }
            StmtKind::Tick => {
                self.emit(Instr::Tick);
                self.code.ticks.push((self.here(), stmt.span));
            }
            StmtKind::Boundary => {
                let frame = self.frame(stmt, &[]);
                self.emit(Instr::Boundary { frame });
            }
            StmtKind::End(winners) => {
                let winners = self.operand(winners);
                self.emit(Instr::End(winners));
            }
            StmtKind::Fault(fault) => self.emit(Instr::Fault(*fault)),
        }
    }

    pub(super) fn audience(&mut self, audience: &Audience) -> (Hearers, Slot) {
        match audience {
            Audience::All => (Hearers::All, self.number(0)),
            Audience::Only(sides) => (Hearers::Only, self.operand(sides)),
            Audience::Others(sides) => (Hearers::Others, self.operand(sides)),
        }
    }

    fn breakable(&mut self, label: LoopId, body: impl FnOnce(&mut Self)) {
        self.skippable(|this, exit| {
            this.scope.exits.insert(label, exit);
            body(this);
        });
    }

    fn arms(&mut self, subjects: &[Expr], arms: &[Arm]) {
        let values: Vec<_> = subjects.iter().map(|subject| self.operand(subject)).collect();
        // One label for each arm's tests, and one for the end.
        let starts: Vec<_> = (0..=arms.len()).map(|_| self.label()).collect();
        if let Some(subject) = subjects.first() {
            self.switch(values[0], &subject.ty, arms, &starts);
        }
        for (arm, labels) in arms.iter().zip(starts.windows(2)) {
            self.put(labels[0]);
            self.scoped(|this| {
                for ((pattern, &value), subject) in arm.patterns.iter().zip(&values).zip(subjects) {
                    this.pattern(pattern, value, &subject.ty, labels[1]);
                }
                this.block(&arm.body);
            });
            self.emit(Instr::Jump(starts[arms.len()]));
        }
        self.put(starts[arms.len()]);
    }

    /// Skips to the first arm that the first subject allows.
    fn switch(&mut self, value: Slot, ty: &Type, arms: &[Arm], starts: &[Pc]) {
        let Some(bounds) = self.program.bounds(ty) else { return };
        if arms.len() < ARMS_FOR_A_SWITCH || bounds.count() > WIDEST_SWITCH {
            return;
        }
        let base = (self.code.targets.len() as u32).wrapping_sub(bounds.min as u32);
        self.code.targets.extend((bounds.min..=bounds.max).map(|value| {
            let allows = |arm: &Arm| {
                let Pattern::Among(ranges) = &arm.patterns[0] else { return true };
                ranges.iter().any(|range| range.contains(value))
            };
            starts[arms.iter().position(allows).unwrap_or(arms.len())]
        }));
        self.emit(Instr::Switch { value, base });
    }

    /// Jumps unless a value matches, and fills the pattern's locals if it does.
    fn pattern(&mut self, pattern: &Pattern, value: Slot, ty: &Type, mismatch: Pc) {
        let flagged = matches!(ty, Type::Optional(inner) if needs_flag(inner));
        let none = self.number(if flagged { 0 } else { NONE });
        match pattern {
            Pattern::Any => {}
            Pattern::None => self.emit(Instr::JumpNotEqual(value, none, mismatch)),
            Pattern::Among(ranges) => self.among(ranges, value, mismatch),
            Pattern::Case(case, locals) => {
                if flagged {
                    self.emit(Instr::JumpEqual(value, none, mismatch));
                }
                self.case(*case, locals, value + u32::from(flagged), ty.required(), mismatch);
            }
        }
    }

    /// The ranges rise, so a value below one is in none of the rest. `none` is below them all.
    fn among(&mut self, ranges: &[Range], value: Slot, mismatch: Pc) {
        self.skippable(|this, matched| {
            for range in ranges {
                let (min, max) = (this.number(range.min), this.number(range.max));
                this.emit(Instr::JumpLess(value, min, mismatch));
                this.emit(Instr::JumpAtMost(value, max, matched));
            }
            this.emit(Instr::Jump(mismatch));
        });
    }

    fn case(
        &mut self,
        case: u32,
        locals: &[Option<LocalId>],
        value: Slot,
        ty: &Type,
        mismatch: Pc,
    ) {
        let Type::Record(record) = *ty else { unreachable!("only a record has cases") };
        let tag = self.number(case.into());
        self.emit(Instr::JumpNotEqual(value, tag, mismatch));
        for (field, local) in locals.iter().enumerate() {
            let Some(local) = *local else { continue };
            let (home, offset) =
                (self.introduce(local), self.layout.field_offset(record, case, field));
            self.copy(home, value + offset, self.layout.width(self.local_type(local)));
        }
    }
}
