//! Time: the sequence and its steps, phases, triggers, endings, and settling between them.
//!
//! Asks and steps call two functions, `settle` and `finish_step`. Their ids are handed out early,
//! and their bodies are assembled last, when every trigger has been lowered.

mod delay;
mod phase;
mod sequence;
mod settle;
mod trigger;
mod turn;
mod variant;

use playsheet_ir::{DomainId, FunctionId, LandmarkId, VarId};
use playsheet_syntax::ast::{Decl, DeclKind};
use rustc_hash::FxHashMap;

pub(crate) use delay::Schedules;

use crate::checker::{Checker, made_up};
use crate::together::{Privacy, Together};

/// What the rest of the checker needs to know of time.
#[derive(Default)]
pub(crate) struct Clock {
    pub phases: Option<DomainId>,
    pub steps: Option<DomainId>,
    pub phase_landmarks: Vec<Option<LandmarkId>>,
    pub togethers: Vec<Together>,
    pub privacy: Privacy,
    pub schedules: Schedules,
    delays: Vec<delay::Delay>,
    hooks: Vec<delay::Hooks>,
    /// For each variable that `=` sets `until` some time: its saved values, and its counts.
    overridden: FxHashMap<VarId, (VarId, VarId)>,
    pub settle: FunctionId,
    finish_step: FunctionId,
}

/// The lowered parts that settling is assembled from, each in file order.
#[derive(Default)]
pub(crate) struct Timeline {
    triggers: Vec<trigger::Trigger>,
    endings: Vec<trigger::Ending>,
    change_phase: Option<FunctionId>,
    claims: Vec<FunctionId>,
    setups: Vec<FunctionId>,
}

impl Checker<'_> {
    /// Declares the phases and the steps, which any rule may name.
    pub(crate) fn declare_time(&mut self, decls: &[Decl]) {
        self.declare_phases(decls);
        self.declare_steps(decls);
        let span = self.program.about.span;
        let about = made_up(
            "settle",
            "Runs the triggers that have become true, and then the endings.",
            span,
        );
        self.clock.settle = self.function(about, |_| None);
        self.clock.finish_step = self
            .function(made_up("finish_step", "What follows every innermost step.", span), |_| None);
    }

    pub(crate) fn lower_timeline(&mut self, decls: &[Decl]) -> Timeline {
        let mut timeline =
            Timeline { change_phase: self.lower_phase_changes(decls), ..Timeline::default() };
        self.knowledge.watchers.extend(timeline.change_phase);
        for decl in decls {
            match &decl.kind {
                DeclKind::When(when) => timeline.triggers.extend(self.lower_trigger(decl, when)),
                DeclKind::EndWhen(when) => timeline.endings.push(self.lower_ending(decl, when)),
                DeclKind::Always { claim, condition } => {
                    timeline.claims.push(self.lower_claim(claim, condition))
                }
                DeclKind::Setup(block) => {
                    let about = made_up("set_up", "The `setup` of the rules.", decl.span);
                    timeline.setups.push(
                        self.function(about, |body| body.statements(block, false).ok().and(None)),
                    );
                }
                DeclKind::Sequence { once, body } => self.lower_sequence(decl, *once, body),
                _ => {}
            }
        }
        timeline
    }

    /// Gives the program one `setup`, which runs that of each file.
    pub(crate) fn assemble_setup(&mut self, timeline: &Timeline) {
        self.program.setup = match timeline.setups.as_slice() {
            [] | [_] => timeline.setups.first().copied(),
            several => {
                let about = made_up("set_up_all", "Each file's `setup`.", self.program.about.span);
                Some(self.function(about, |body| {
                    several.iter().for_each(|&setup| body.run(setup, []));
                    None
                }))
            }
        };
    }
}
