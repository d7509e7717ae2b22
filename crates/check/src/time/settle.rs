//! Settling: what the game does by itself before each decision and after each step.

use playsheet_ir::{Expr, FunctionId, StmtKind, Type};

use super::Timeline;
use super::trigger::Trigger;
use crate::body::Body;
use crate::checker::{Checker, made_up};

impl Checker<'_> {
    /// Has triggers and endings run without settling, since they are part of it.
    pub(crate) fn unsettle_clauses(&mut self, timeline: &Timeline) {
        let fires = timeline.triggers.iter().map(|trigger| trigger.fire);
        let roots: Vec<_> =
            fires.chain(timeline.endings.iter().map(|ending| ending.function)).collect();
        self.specialise(&roots, "_unsettled", &mut |_, _| {});
    }

    /// Fills `settle` and `finish_step`. A step ends by running `discard`.
    pub(crate) fn assemble_settling(&mut self, timeline: &Timeline, discard: FunctionId) {
        let (settle, finish_step) = (self.clock.settle, self.clock.finish_step);
        self.fill(settle, |body| {
            body.run_triggers(&timeline.triggers);
            timeline.endings.iter().for_each(|ending| body.run(ending.function, []));
        });
        self.fill(finish_step, |body| {
            body.run(discard, []);
            body.settle();
            timeline.change_phase.iter().chain(&timeline.claims).for_each(|&it| body.run(it, []));
        });
        // One at a time, since each may be left empty by the one before.
        [discard, settle, finish_step].into_iter().for_each(|it| self.drop_if_empty([it]));
    }
}

impl Body<'_, '_> {
    /// Settles the triggers and the endings here.
    pub(crate) fn settle(&mut self) {
        self.run(self.cx.clock.settle, []);
    }

    /// Fires the first newly true trigger and looks again, until there is none. That ends, because
    /// firing twice for one binding is a fault.
    pub(super) fn run_triggers(&mut self, triggers: &[Trigger]) {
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
