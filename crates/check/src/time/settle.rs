//! Settling: what the game does by itself before each decision and after each step.

use playsheet_ir::{Block, Expr, FunctionId, Source, StmtKind, Type, VarId};

use super::Timeline;
use super::trigger::Trigger;
use crate::body::Body;
use crate::checker::{Checker, made_up};

/// Removes every call of a function.
pub(super) fn remove_calls(block: &mut Block, of: FunctionId) {
    block.retain(|stmt| !matches!(stmt.kind, StmtKind::Call { function, .. } if function == of));
    block.iter_mut().for_each(|stmt| stmt.blocks_mut(&mut |inner| remove_calls(inner, of)));
}

impl Checker<'_> {
    /// Puts the parts of time together. Every function must have been lowered.
    pub(crate) fn assemble(&mut self, timeline: Timeline) {
        let (settle, finish_step) = (self.clock.settle, self.clock.finish_step);
        let fires = timeline.triggers.iter().map(|trigger| trigger.fire);
        self.quieten(&fires.chain(timeline.endings.iter().copied()).collect::<Vec<_>>());
        self.fill(settle, |body| {
            body.run_triggers(&timeline.triggers);
            timeline.endings.iter().for_each(|&ending| body.run(ending, []));
        });
        self.fill(finish_step, |body| {
            body.discard_drawn();
            body.settle();
            timeline.change_phase.iter().chain(&timeline.claims).for_each(|&it| body.run(it, []));
        });
        for function in [settle, finish_step] {
            if self.program.functions[function].body.is_empty() {
                self.program
                    .functions
                    .values_mut()
                    .for_each(|it| remove_calls(&mut it.body, function));
            }
        }
        self.program.setup = match timeline.setups.as_slice() {
            [] | [_] => timeline.setups.first().copied(),
            several => Some(self.function(
                made_up("set_up_all", "Each file's `setup`.", self.program.about.span),
                |body| {
                    several.iter().for_each(|&setup| body.run(setup, []));
                    None
                },
            )),
        };
        self.count_turns();
    }
}

impl Body<'_, '_> {
    /// Settles the triggers and the endings here.
    pub(crate) fn settle(&mut self) {
        self.run(self.cx.clock.settle, []);
    }

    /// Fires the first newly true trigger and looks again, until there is none. That ends, because
    /// firing twice for one binding is a fault.
    fn run_triggers(&mut self, triggers: &[Trigger]) {
        let fire = match triggers {
            [] => return,
            [only] => only.fire,
            _ => self.cx.function(
                made_up("fire_trigger", "Fires the first trigger that is newly true.", self.span),
                |body| {
                    for trigger in triggers {
                        let fired = body.run_for("fired", Type::Flag, trigger.fire, Vec::new());
                        body.when(fired, |body| {
                            body.emit(StmtKind::Return(Some(Expr::flag(true))))
                        });
                    }
                    body.emit(StmtKind::Return(Some(Expr::flag(false))));
                    Some(Type::Flag)
                },
            ),
        };
        self.forever(|body, label| {
            triggers.iter().for_each(|trigger| body.run(trigger.look, []));
            let fired = body.run_for("fired", Type::Flag, fire, Vec::new());
            body.when(fired.negated(), |body| body.emit(StmtKind::Break(label)));
        });
        for trigger in triggers {
            self.for_each_cell(trigger.fired, &mut |body, indices| {
                let blank = body.cx.blank(&body.cx.declared_type(trigger.fired).ty);
                body.set(trigger.fired, indices, blank);
            });
        }
    }

    /// Loops over every cell of a variable, around what `each` emits for its indices.
    pub(crate) fn for_each_cell(&mut self, var: VarId, each: &mut dyn FnMut(&mut Self, Vec<Expr>)) {
        self.for_indices(&self.cx.program.vars[var].indices.clone(), Vec::new(), each);
    }

    fn for_indices(
        &mut self,
        types: &[Type],
        mut indices: Vec<Expr>,
        each: &mut dyn FnMut(&mut Self, Vec<Expr>),
    ) {
        let Some((ty, rest)) = types.split_first() else { return each(self, indices) };
        let mut values = self.cx.program.every(ty);
        if let playsheet_ir::Value::Set(values) = &mut values {
            values.dedup();
        }
        let source = Source::Items(Expr::literal(values, Type::Set(Box::new(ty.clone()))));
        self.for_each(&self.cx.noun(ty), ty.clone(), source, |body, index, _| {
            indices.push(index);
            body.for_indices(rest, indices, each);
        });
    }
}
