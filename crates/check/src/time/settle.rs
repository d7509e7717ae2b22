//! Settling: what the game does by itself before each decision and after each step.

use playsheet_ir::{Block, Expr, FunctionId, StmtKind, Summary, Type};
use rustc_hash::FxHashSet;

use super::Timeline;
use super::trigger::Trigger;
use crate::body::Body;
use crate::checker::{Checker, made_up};

/// Removes every call of the functions that pass a test.
pub(super) fn remove_calls(block: &mut Block, of: &impl Fn(FunctionId) -> bool) {
    block.retain(|stmt| !matches!(stmt.kind, StmtKind::Call { function, .. } if of(function)));
    block.iter_mut().for_each(|stmt| stmt.blocks_mut(&mut |inner| remove_calls(inner, of)));
}

impl Checker<'_> {
    /// Removes every call of those of some functions that do nothing.
    pub(crate) fn drop_if_empty(&mut self, hooks: impl IntoIterator<Item = FunctionId>) {
        let functions = &mut self.program.functions;
        let empty: FxHashSet<_> =
            hooks.into_iter().filter(|&it| functions[it].body.is_empty()).collect();
        if !empty.is_empty() {
            functions
                .values_mut()
                .for_each(|it| remove_calls(&mut it.body, &|id| empty.contains(&id)));
        }
    }

    /// Puts the parts of time together. Every function must have been lowered.
    pub(crate) fn assemble(&mut self, timeline: Timeline) {
        let (settle, finish_step) = (self.clock.settle, self.clock.finish_step);
        let fires = timeline.triggers.iter().map(|trigger| trigger.fire);
        // Filled now, so that the passes on piles and secrets see its moves.
        let discard = self.function(
            made_up(
                "discard_drawn",
                "Discards the cards that are still held aside.",
                self.program.about.span,
            ),
            |body| {
                body.discard_drawn();
                None
            },
        );
        self.assemble_piles();
        self.assemble_secrets();
        let held = self.hold_named_cards();
        self.assemble_togethers();
        self.assemble_delays();
        let roots: Vec<_> = fires.chain(timeline.endings.iter().copied()).collect();
        self.specialise(&roots, "_unsettled", &mut |_, _| {});
        let summary = Summary::new(&self.program);
        self.assemble_resampling(&held, &summary);
        self.assemble_validation(&summary);
        self.hide_unused_piles(&summary);
        self.fill(settle, |body| {
            body.run_triggers(&timeline.triggers);
            timeline.endings.iter().for_each(|&ending| body.run(ending, []));
        });
        self.fill(finish_step, |body| {
            body.run(discard, []);
            held.values()
                .filter(|var| !summary.is_constant(**var))
                .for_each(|&var| body.clear(var, []));
            body.settle();
            timeline.change_phase.iter().chain(&timeline.claims).for_each(|&it| body.run(it, []));
        });
        // One at a time, since each may be left empty by the one before.
        [discard, settle, finish_step].into_iter().for_each(|it| self.drop_if_empty([it]));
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
            self.for_each_cell(trigger.fired, &mut |body, at| body.clear(trigger.fired, at));
        }
    }
}
