//! The number of the turn, and the settling with which a turn begins.
//!
//! A game whose tests do not read `turn` settles no more than it would without it.

use playsheet_ir::{
    Block, Change, Expr, FunctionId, Overflow, Place, Stmt, StmtKind, Summary, Type, VarId,
    VarRole, Vars,
};

use super::Timeline;
use super::trigger::{Ending, Trigger};
use crate::checker::{Checker, made_up};

/// Where `turn` stops counting.
const LAST_TURN: i64 = 65_535;

impl Checker<'_> {
    pub(crate) fn turn_var(&mut self) -> VarId {
        let turn = self.program.turn.unwrap_or_else(|| {
            let about =
                made_up("turn", "Counts passes of the sequence, from 1.", self.program.about.span);
            self.add_var(about, VarRole::State, Vec::new(), Type::whole(1, LAST_TURN))
        });
        *self.program.turn.insert(turn)
    }

    /// Has each pass of the sequence end by counting, if anything reads the count, and then by
    /// settling, if any test does.
    pub(crate) fn count_turns(&mut self, timeline: &Timeline) {
        let Some((turn, sequence)) = self.program.turn.zip(self.program.sequence) else { return };
        let body = &mut self.program.functions[sequence].body;
        let Some(Stmt { kind: StmtKind::Loop(label, mut pass), span }) =
            body.pop_if(|last| matches!(last.kind, StmtKind::Loop(..)))
        else {
            return;
        };
        let (place, amount) = (Place::Cell(turn, Vec::new()), Expr::whole(1));
        let count = Change { place, subtract: false, amount, overflow: Some(Overflow::Cap) };
        pass.push(Stmt { kind: StmtKind::Change(count), span });

        // The summary must see what the loop writes.
        let looping = |pass: Block| Stmt { kind: StmtKind::Loop(label, pass), span };
        body.push(looping(pass.clone()));
        let watch = Watch { summary: Summary::new(&self.program), turn, phase: self.program.phase };
        let (first, later) = (self.first_turn(timeline, &watch), self.later_turn(timeline, &watch));
        // An example may open in a later turn, and `given` does not settle.
        let is_first = Expr::read(Place::Cell(turn, Vec::new()), Type::whole(1, LAST_TURN))
            .equals(Expr::whole(1));
        let first = self.unless_late(is_first, first);
        pass.extend(self.unless_late(Expr::flag(true), later));
        let body = &mut self.program.functions[sequence].body;
        body.pop();
        body.extend(first.into_iter().chain([looping(pass)]));
    }

    /// Nothing has been dealt or moved yet, so only what goes by the turn alone is looked at.
    fn first_turn(&mut self, timeline: &Timeline, watch: &Watch) -> Vec<FunctionId> {
        let triggers =
            timeline.triggers.iter().filter(|it| watch.is_calendar(&watch.of_trigger(it)));
        let triggers: Vec<_> = triggers.copied().collect();
        let mut calls = Vec::new();
        if !triggers.is_empty() {
            let about = made_up(
                "open_first_turn",
                "Runs the triggers that go by the turn alone.",
                self.program.about.span,
            );
            calls.push(self.function(about, |body| {
                body.run_triggers(&triggers);
                None
            }));
        }
        let endings = timeline.endings.iter().filter(|it| watch.is_calendar(&watch.of_ending(it)));
        calls.extend(endings.map(|it| it.function));
        calls.extend(timeline.change_phase.filter(|&it| {
            let reads = &watch.summary.of_function(it).reads;
            watch.is_calendar(&without(reads, watch.phase))
        }));
        calls.extend(watch.claims(timeline));
        calls
    }

    fn later_turn(&self, timeline: &Timeline, watch: &Watch) -> Vec<FunctionId> {
        let triggers = timeline.triggers.iter().map(|it| watch.of_trigger(it));
        let tests: Vec<_> =
            triggers.chain(timeline.endings.iter().map(|it| watch.of_ending(it))).collect();
        let is_tested = |var: VarId| tests.iter().any(|reads| reads.contains(var));
        let starts_phase =
            |it: FunctionId| watch.summary.of_function(it).reads.contains(watch.turn);
        let mut calls = Vec::new();
        if is_tested(watch.turn) || timeline.change_phase.is_some_and(starts_phase) {
            calls.extend((!tests.is_empty()).then_some(self.clock.settle));
            calls.extend(timeline.change_phase);
            // What waits for the phase must not be a step late either.
            if timeline.change_phase.and(watch.phase).is_some_and(is_tested) {
                calls.push(self.clock.settle);
            }
        }
        calls.extend(watch.claims(timeline));
        calls
    }

    /// Calls some functions on a condition, in all but a game that [notices the turn late](playsheet_ir::Program::late_turns).
    fn unless_late(&mut self, condition: Expr, calls: Vec<FunctionId>) -> Option<Stmt> {
        let span = self.program.functions[*calls.first()?].about.span;
        let late = self.program.late_turns.unwrap_or_else(|| {
            let doc = "Whether this game is from a save in which a new turn did not settle.";
            self.add_var(
                made_up("late_turns", doc, span),
                VarRole::Internal,
                Vec::new(),
                Type::Flag,
            )
        });
        self.program.late_turns = Some(late);
        let call = |function| Stmt {
            kind: StmtKind::Call { into: None, function, args: Vec::new() },
            span,
        };
        let is_late = Expr::read(Place::Cell(late, Vec::new()), Type::Flag);
        Some(Stmt {
            kind: StmtKind::If(
                is_late.negated().and(condition),
                calls.into_iter().map(call).collect(),
                Vec::new(),
            ),
            span,
        })
    }
}

/// Tells what the tests of triggers, endings and claims read.
struct Watch {
    summary: Summary,
    turn: VarId,
    phase: Option<VarId>,
}

impl Watch {
    fn of_trigger(&self, trigger: &Trigger) -> Vars {
        without(&self.summary.of_function(trigger.look).reads, Some(trigger.held))
    }

    fn of_ending(&self, ending: &Ending) -> Vars {
        self.summary.of_block(&ending.test).reads
    }

    /// Whether the turn is all that can change a test's answer.
    fn is_calendar(&self, reads: &Vars) -> bool {
        reads.contains(self.turn)
            && reads.iter().all(|it| it == self.turn || self.summary.is_constant(it))
    }

    /// Other claims, such as `count(played) is turn`, are promised only for the end of a step.
    fn claims<'t>(&'t self, timeline: &'t Timeline) -> impl Iterator<Item = FunctionId> + 't {
        timeline
            .claims
            .iter()
            .copied()
            .filter(|&it| self.is_calendar(&self.summary.of_function(it).reads))
    }
}

fn without(vars: &Vars, left_out: Option<VarId>) -> Vars {
    let mut rest = Vars::default();
    rest.extend(vars.iter().filter(|&it| Some(it) != left_out));
    rest
}
