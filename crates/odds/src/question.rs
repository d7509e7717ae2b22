//! What is asked: which code runs, what it need not remember, and what its end is called.

use std::collections::BTreeSet;

use playsheet_interp::{Game, Halt, Machine, Trace};
use playsheet_ir::{
    FunctionId, Overflow, Place, Program, StmtKind, Summary, Value, VarId, VarRole, walk_stmts,
};
use playsheet_runtime::{self as runtime, Element};

use crate::Outcome;

/// A function to run on a game.
pub(crate) struct Question<'m> {
    /// The game, about to begin the set-up or the function.
    pub(crate) origin: Game<'m>,
    function: FunctionId,
    has_setup: bool,
    /// The variables whose changes are the outcome.
    reported: Vec<VarId>,
    /// The variables that are written but make no difference, in the set-up and after it.
    idle: [Vec<VarId>; 2],
}

/// How far a run has got, which its game does not say.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Stage<'m> {
    SettingUp,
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
    pub(crate) fn new(
        machine: &'m Machine,
        options: &[(VarId, Value)],
        function: FunctionId,
    ) -> Self {
        Self::on(machine.game(options), machine.program().setup, function)
    }

    /// A function to run on any game, after a set-up if that writes something which it reads.
    pub(crate) fn on(
        mut origin: Game<'m>,
        setup: Option<FunctionId>,
        function: FunctionId,
    ) -> Self {
        let (program, summary) = (origin.machine().program(), origin.machine().summary());
        let writes = |function| &summary.of_function(function).writes;
        let mut needed = consulted(program, summary, function);
        let is_reported = |var: &VarId| {
            program.functions[function].result.is_none()
                && program.vars[*var].role != VarRole::Internal
        };
        let reported: Vec<_> = writes(function).iter().copied().filter(is_reported).collect();
        let read = &summary.of_function(function).reads;
        let setup = setup.filter(|&setup| !writes(setup).is_disjoint(read));

        needed.extend(&reported);
        let written: BTreeSet<_> =
            setup.into_iter().chain([function]).flat_map(writes).copied().collect();
        let idle_after = Vec::from_iter(&written - &needed);
        needed.extend(setup.into_iter().flat_map(|setup| consulted(program, summary, setup)));
        let idle = [Vec::from_iter(&written - &needed), idle_after];

        origin.call(setup.unwrap_or(function));
        Question { origin, function, has_setup: setup.is_some(), reported, idle }
    }

    pub(crate) fn first_stage(&self) -> Stage<'m> {
        if self.has_setup { Stage::SettingUp } else { Stage::Asked(self.origin.clone()) }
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
            (Halt::Returned, Stage::SettingUp) => {
                let mut start = self.origin.clone();
                start.copy_vars(game, &self.reported);
                game.call(self.function);
                return Reached::Stage(Stage::Asked(start));
            }
            (Halt::Returned, Stage::Asked(start)) => match game.result(self.function) {
                Some(value) => Outcome::Value(value),
                None => self.changes(start, game),
            },
            (Halt::Endless | Halt::Over(runtime::Outcome::Unfinished), _) => Outcome::Endless,
            (Halt::Over(runtime::Outcome::Fault(fault)), _) => Outcome::Fault(fault),
            (Halt::Over(ending), _) => {
                Outcome::Ended(ending.winners().into_iter().map(Element::index).collect())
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
                stmt.exprs(&mut |expr| vars.extend(summary.of_expr(expr).reads));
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
