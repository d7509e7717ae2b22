//! What is asked: which code runs, what it need not remember, and what its end is called.

use std::collections::BTreeSet;

use playsheet_interp::{Game, Halt, Machine, Trace};
use playsheet_ir::{
    FunctionId, Overflow, Place, Program, StmtKind, Summary, Value, VarId, VarRole, walk_stmts,
};
use playsheet_runtime::{self as runtime, Element};

use crate::{Outcome, Subject};

/// A function to run on a game, or a game to play to its end.
pub(crate) struct Question<'m> {
    /// The game, about to begin the set-up or the function.
    pub(crate) origin: Game<'m>,
    subject: Subject,
    /// What follows a set-up that is a stage of its own.
    after_setup: Option<FunctionId>,
    /// The variables whose changes are the outcome.
    reported: Vec<VarId>,
    /// The variables that are written but make no difference, in the set-up and after it.
    idle: [Vec<VarId>; 2],
}

/// How far a run has got, which its game does not say.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Stage<'m> {
    /// Ahead of this function.
    SettingUp(FunctionId),
    /// In the function. The game has the values that the reported variables began with.
    Asked(Game<'m>),
}

/// Where a run stopped.
pub(crate) enum Reached<'m> {
    Chance,
    Decision,
    /// The set-up is over, and the run is ready to go on in this stage.
    Stage(Stage<'m>),
    End(Outcome),
    /// The fuel ran out.
    Spent,
}

impl<'m> Question<'m> {
    pub(crate) fn new(machine: &'m Machine, options: &[(VarId, Value)], subject: Subject) -> Self {
        let origin = machine.game(options);
        match subject {
            Subject::Function(function) => Self::on(origin, machine.program().setup, function),
            Subject::Game => Self::whole(origin),
        }
    }

    fn whole(origin: Game<'m>) -> Self {
        let (program, summary) = (origin.machine().program(), origin.machine().summary());
        let parts = || program.setup.into_iter().chain(program.sequence);
        let written: BTreeSet<_> =
            parts().flat_map(|part| summary.of_function(part).writes.iter()).collect();
        let needed = parts().flat_map(|part| consulted(program, summary, part));
        let idle = [Vec::new(), Vec::from_iter(&written - &needed.chain(program.score).collect())];
        Question { origin, subject: Subject::Game, after_setup: None, reported: Vec::new(), idle }
    }

    /// A function to run on any game, after a set-up if that writes something which it reads.
    pub(crate) fn on(
        mut origin: Game<'m>,
        setup: Option<FunctionId>,
        function: FunctionId,
    ) -> Self {
        let (program, summary) = (origin.machine().program(), origin.machine().summary());
        let writes = |function| summary.of_function(function).writes.iter();
        let mut needed = consulted(program, summary, function);
        let is_reported = |var: &VarId| {
            program.functions[function].result.is_none()
                && program.vars[*var].role != VarRole::Internal
        };
        let reported: Vec<_> = writes(function).filter(is_reported).collect();
        let read = &summary.of_function(function).reads;
        let setup = setup.filter(|&setup| writes(setup).any(|var| read.contains(var)));

        needed.extend(&reported);
        let written: BTreeSet<_> = setup.into_iter().chain([function]).flat_map(writes).collect();
        let idle_after = Vec::from_iter(&written - &needed);
        needed.extend(setup.into_iter().flat_map(|setup| consulted(program, summary, setup)));
        let idle = [Vec::from_iter(&written - &needed), idle_after];

        origin.call(setup.unwrap_or(function));
        let (subject, after_setup) = (Subject::Function(function), setup.and(Some(function)));
        Question { origin, subject, after_setup, reported, idle }
    }

    pub(crate) fn is_whole_game(&self) -> bool {
        self.subject == Subject::Game
    }

    pub(crate) fn first_stage(&self) -> Stage<'m> {
        self.after_setup.map_or_else(|| Stage::Asked(self.origin.clone()), Stage::SettingUp)
    }

    /// Runs a game until there is more than one way on, or none.
    pub(crate) fn advance(
        &self,
        game: &mut Game<'m>,
        stage: &Stage<'m>,
        trace: &mut Trace,
    ) -> Reached<'m> {
        Reached::End(match (game.explore(trace), stage) {
            (Halt::Chance, _) => return Reached::Chance,
            (Halt::Decision, _) => return Reached::Decision,
            (Halt::Spent, _) => return Reached::Spent,
            (Halt::Returned, Stage::SettingUp(function)) => {
                let mut start = self.origin.clone();
                start.copy_vars(game, &self.reported);
                game.call(*function);
                return Reached::Stage(Stage::Asked(start));
            }
            (Halt::Returned, Stage::Asked(start)) => match self.subject {
                Subject::Function(function) => {
                    game.result(function).map_or_else(|| self.changes(start, game), Outcome::Value)
                }
                Subject::Game => unreachable!("a sequence never returns"),
            },
            (Halt::Endless | Halt::Over(runtime::Outcome::Unfinished), _) => Outcome::Endless,
            (Halt::Over(runtime::Outcome::Fault(fault)), _) => Outcome::Fault(fault),
            (Halt::Over(ending), _) => {
                let score = game.machine().program().score.filter(|_| self.is_whole_game());
                Outcome::Ended {
                    winners: ending.winners().into_iter().map(Element::index).collect(),
                    scores: score.map(|score| game.cells(score)).unwrap_or_default(),
                }
            }
        })
    }

    /// Puts back what makes no difference, so that games that differ only there are equal.
    pub(crate) fn forget(&self, game: &mut Game<'m>, stage: &Stage<'m>) {
        game.copy_vars(&self.origin, &self.idle[usize::from(matches!(stage, Stage::Asked(_)))]);
    }

    fn changes(&self, start: &Game<'m>, game: &Game<'m>) -> Outcome {
        let cells = |&var: &VarId| {
            game.changes(start, var).map(move |(indices, value)| (var, indices, value))
        };
        Outcome::Changes(self.reported.iter().flat_map(cells).collect())
    }
}

/// The variables whose values can steer a function. Those that it only logs cannot, nor can those
/// that it only adds to, unless that may fault.
fn consulted(program: &Program, summary: &Summary, function: FunctionId) -> BTreeSet<VarId> {
    let mut vars = BTreeSet::new();
    for function in program.callees_first([function]) {
        walk_stmts(&program.functions[function].body, &mut |stmt| {
            if !matches!(stmt.kind, StmtKind::Emit(..)) {
                stmt.exprs(&mut |expr| vars.extend(summary.of_expr(expr).reads.iter()));
            }
            if let StmtKind::Change(change) = &stmt.kind
                && let (Place::Cell(var, _), Some(Overflow::Fault(_))) =
                    (&change.place, change.overflow)
            {
                vars.insert(*var);
            }
        });
    }
    vars
}
