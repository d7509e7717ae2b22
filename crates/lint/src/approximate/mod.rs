//! Works out a superset of every state that a game can be in, by abstract interpretation.
//!
//! It must be sound for every value of the options, every answer of an umpire and all that prose
//! can do. It may be as coarse as it likes, and a run that is out of fuel says nothing at all.
//!
//! The IR is run on sets of values (`domain`). Calls are followed with their own arguments, and
//! remembered. Several states are carried at once: always one for each phase and for each card
//! that is being resolved, and as many more as the [`Precision`] allows (`merge`). A condition
//! splits a state (`condition`) and narrows each part (`assume`), and a loop runs until it brings
//! nothing new (`loops`). What is passed on the way is written in the [`Notes`].

mod arms;
mod ask;
mod assume;
mod call;
mod chance;
mod condition;
pub(crate) mod domain;
mod expr;
mod fold;
mod implication;
mod loops;
mod maps;
mod merge;
mod notes;
mod operate;
mod piles;
mod plan;
mod precision;
mod state;
mod stmt;
mod write;

use std::rc::Rc;

use playsheet_interp::{Game, Machine};
use playsheet_ir::{
    Arena, FunctionId, FunctionRole, LandmarkId, LoopId, Param, Program, Value, VarId, VarRole,
    Visibility,
};

pub(crate) use self::arms::matching;
use self::call::Calls;
use self::domain::{Types, Values};
pub(crate) use self::notes::{Notes, Phases};
pub(crate) use self::operate::comparing;
pub(crate) use self::plan::{Plan, local_of, written};
pub(crate) use self::precision::Precision;
use self::state::Store;
pub(crate) use self::state::{Flow, State};

/// A superset of the states of a game, and of what can happen in it.
pub struct Approximation<'p> {
    pub(crate) machine: &'p Machine,
    pub(crate) program: &'p Program,
    pub(crate) plan: Rc<Plan<'p>>,
    types: Types<'p>,
    precision: Precision,
    store: Store,
    calls: Calls,
    /// The fuel that has gone on each function, with all that it calls.
    costs: Arena<FunctionId, u64>,
    frame: Frame,
    /// How many folds are running. Inside one, conditions narrow nothing, since that is slow.
    folding: u32,
    fuel: u64,
    pub(crate) notes: Notes,
}

/// The function that is running.
#[derive(Default)]
struct Frame {
    function: FunctionId,
    /// Whether its caller wants to know what a flag that it gives says of the state.
    refining: bool,
    /// The states that have left a loop or the function, and have not yet gone on.
    breaks: Vec<(LoopId, State)>,
    returns: Vec<(State, Values)>,
}

/// Each approximation of a game that can be finished, from the roughest to the finest.
pub fn approximations<'p>(
    machine: &'p Machine,
    pinned: &[(VarId, Value)],
) -> impl Iterator<Item = Approximation<'p>> {
    let plan = Rc::new(Plan::new(machine));
    let all = [Precision::ROUGH, Precision::PLAIN].into_iter().chain(Precision::FINER);
    all.filter_map(move |precision| Approximation::new(machine, plan.clone(), pinned, precision))
}

impl<'p> Approximation<'p> {
    /// Gives nothing if the fuel runs out.
    pub(crate) fn new(
        machine: &'p Machine,
        plan: Rc<Plan<'p>>,
        pinned: &[(VarId, Value)],
        precision: Precision,
    ) -> Option<Self> {
        let program = machine.program();
        let mut this = Approximation {
            machine,
            program,
            notes: Notes::new(program, &plan.outline),
            plan,
            types: Types::new(program),
            precision,
            store: Store::default(),
            calls: Calls::default(),
            costs: program.functions.ids().map(|_| 0).collect(),
            frame: Frame::default(),
            folding: 0,
            fuel: precision.fuel,
        };
        for options in this.option_cases(pinned) {
            let start = this.start(&options);
            this.consult(start.clone());
            this.play(start);
        }
        (!this.is_spent()).then_some(this)
    }

    /// The values of the options, as separate cases while there are few enough.
    fn option_cases(&self, pinned: &[(VarId, Value)]) -> Vec<Vec<(VarId, Values)>> {
        let mut cases = vec![Vec::new()];
        for (id, var) in self.program.vars.iter().filter(|(_, var)| var.role == VarRole::Option) {
            let values = match pinned.iter().find(|(pinned, _)| *pinned == id) {
                Some((_, value)) => self.types.of(&var.ty, value),
                None => self.types.any(&var.ty),
            };
            let count = values.ints().count().saturating_mul(cases.len() as u64);
            let each = if (1..=self.precision.options).contains(&count) {
                values.ints().iter().map(Values::only).collect()
            } else {
                vec![values]
            };
            let extend =
                |case: &Vec<_>, values: &Values| [case, &[(id, values.clone())][..]].concat();
            cases = cases.iter().flat_map(|case| each.iter().map(|it| extend(case, it))).collect();
        }
        cases
    }

    /// Runs, on any state, what is called from outside the rules: the tests of who sees a secret,
    /// and everything in a ruleset that has no sequence.
    fn consult(&mut self, mut anything: State) {
        let program = self.program;
        let mut outside: Vec<_> = (program.vars.values())
            .filter_map(
                |var| if let Visibility::Some(it) = var.visibility { Some(it) } else { None },
            )
            .collect();
        if program.sequence.is_none() {
            let functions = program.functions.iter();
            outside =
                functions.filter(|it| it.1.role != FunctionRole::Script).map(|it| it.0).collect();
        }
        let plan = self.plan.clone();
        let written = program.vars.ids().filter(|&var| !self.machine.summary().is_constant(var));
        self.forget(&mut anything, written.chain(plan.prose_writes.iter().copied()));
        for id in outside {
            let function = &program.functions[id];
            let any = |param: &Param| self.types.any(&function.locals[param.local].ty);
            self.call(id, function.params.iter().map(any).collect(), &anything, false);
        }
    }

    fn play(&mut self, start: State) {
        let mut flow = vec![start];
        for function in self.program.setup.into_iter().chain(self.program.sequence) {
            let ends = flow.iter().flat_map(|state| self.call(function, Vec::new(), state, false));
            flow = ends.map(|(state, _)| state).collect();
        }
    }

    /// The first variable of a game, paused at a decision or after a step, that has a value which
    /// the approximation leaves out. There is none unless the approximation is unsound.
    pub fn excludes(&self, game: &Game<'_>) -> Option<VarId> {
        let program = self.program;
        let phase =
            program.phase.map(|var| self.types.of(&program.vars[var].ty, &game.cells(var)[0]));
        let state = self.notes.pauses.get(&Phases::of(phase.as_ref()));
        program.vars.ids().find(|&var| {
            let Some(state) = state else { return true };
            let cells = self.column(state, var).iter().cycle();
            let holds = |(values, value): (&Values, &Value)| {
                values.covers(&self.types.of(&program.vars[var].ty, value))
            };
            !cells.zip(&game.cells(var)).all(holds)
        })
    }

    /// Whether this proves that no game comes to a landmark.
    pub fn rules_out(&self, landmark: LandmarkId) -> bool {
        !self.notes.passed[landmark]
    }

    /// Pays for some work, and says whether there was fuel for it.
    fn charge(&mut self, work: u64) -> bool {
        self.fuel = self.fuel.saturating_sub(work);
        !self.is_spent()
    }

    fn is_spent(&self) -> bool {
        self.fuel == 0
    }

    /// Gives fuel for looking at what has been found, and stops that from counting as play.
    pub(crate) fn inspect(&mut self, function: FunctionId) {
        self.fuel = Precision::FUEL_TO_EXPLAIN;
        self.frame = Frame { function, ..Frame::default() };
        self.notes.closed = true;
    }

    /// The function whose expressions are being worked out.
    pub(crate) fn function(&self) -> FunctionId {
        self.frame.function
    }

    pub(crate) fn enter(&mut self, function: FunctionId) {
        self.frame.function = function;
    }
}
