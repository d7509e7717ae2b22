//! Calls. Each is worked out once for its arguments and the variables that it touches.

use std::rc::Rc;

use playsheet_ir::{FunctionId, FunctionRole, Id, Type};
use rustc_hash::FxHashMap;

use super::domain::Values;
use super::notes::Deeds;
use super::state::ColumnId;
use super::{Approximation, Flow, Frame, Precision, State};

/// Into how many shares the fuel is divided.
const SHARES: u64 = 20;

pub(super) type Calls = FxHashMap<Call, Rc<Outcome>>;

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Call {
    function: FunctionId,
    args: Vec<Values>,
    refining: bool,
    before: Touched,
}

/// The part of a state that a function touches.
#[derive(PartialEq, Eq, Hash)]
struct Touched {
    vars: Vec<ColumnId>,
    denied: u64,
}

pub(super) struct Outcome {
    /// Each way to return, with the result. A function without one gives 0.
    ends: Vec<(Touched, Values)>,
    deeds: Deeds,
}

impl Approximation<'_> {
    /// Each state in which a call can return, with its result. If it is `refining`, a flag that is
    /// given tells of the state that goes with it.
    pub(super) fn call(
        &mut self,
        function: FunctionId,
        args: Vec<Values>,
        state: &State,
        refining: bool,
    ) -> Vec<(State, Values)> {
        let outcome = self.outcome(function, args, state, refining);
        let end = |(touched, result): &(Touched, Values)| {
            let mut after = State { denied: touched.denied, ..state.clone() };
            for (var, &column) in self.plan.touched[function].iter().zip(&touched.vars) {
                after.vars[var.index()] = column;
            }
            (after, result.clone())
        };
        outcome.ends.iter().map(end).collect()
    }

    /// What a function that only reads can give.
    pub(super) fn result(
        &mut self,
        function: FunctionId,
        args: Vec<Values>,
        state: &State,
    ) -> Values {
        self.outcome(function, args, state, false).ends.iter().map(|end| end.1.clone()).collect()
    }

    fn touched(&self, function: FunctionId, state: &State) -> Touched {
        let vars = self.plan.touched[function].iter().map(|var| state.vars[var.index()]);
        Touched { vars: vars.collect(), denied: state.denied }
    }

    fn outcome(
        &mut self,
        function: FunctionId,
        args: Vec<Values>,
        state: &State,
        refining: bool,
    ) -> Rc<Outcome> {
        let call = Call { function, args, refining, before: self.touched(function, state) };
        self.charge(4 + call.args.iter().map(Values::weight).sum::<u64>());
        if let Some(outcome) = self.calls.get(&call).cloned() {
            self.notes.deeds.include(outcome.deeds);
            // Its pauses were noted with other values of the variables that it leaves alone.
            self.pause(state, outcome.deeds.paused);
            return outcome;
        }
        self.charge(32 + call.before.vars.len() as u64);
        let frame = Frame { function, refining, ..Frame::default() };
        let outer = (std::mem::replace(&mut self.frame, frame), std::mem::take(&mut self.folding));
        let (precision, fuel) = (self.precision, self.fuel);
        // A rule that has had its share of the fuel is worked out roughly from then on.
        let is_pure = self.machine.summary().of_function(function).is_pure();
        if is_pure && self.costs[function] > precision.fuel / SHARES {
            self.precision.listed = Precision::ROUGH.listed;
        }
        let (ends, deeds) = self.watching(|this| this.body(&call.args, state));
        self.precision = precision;
        self.costs[function] += fuel - self.fuel;
        (self.frame, self.folding) = outer;
        let outcome = Rc::new(Outcome { ends, deeds });
        if !self.is_spent() {
            self.calls.insert(call, outcome.clone());
        }
        outcome
    }

    fn body(&mut self, args: &[Values], caller: &State) -> Vec<(Touched, Values)> {
        let (id, mut flow) = (self.frame.function, vec![caller.without_locals()]);
        let function = &self.program.functions[id];
        let acts = matches!(
            function.role,
            FunctionRole::Action | FunctionRole::Table | FunctionRole::Chart
        );
        for (param, arg) in function.params.iter().zip(args) {
            if acts {
                self.use_pieces(&function.locals[param.local].ty, arg);
            }
            flow = flow.into_iter().filter_map(|it| it.with(param.local, arg.clone())).collect();
            flow = self.split(flow, param.local);
        }
        let ran_off = self.block(&function.body, flow);
        let mut returns = std::mem::take(&mut self.frame.returns);
        returns.extend(ran_off.into_iter().map(|state| (state, Values::only(0))));

        // A flag is the one result that is worth a state of its own.
        let mut groups: [(Flow, Values); 2] = Default::default();
        for (state, result) in returns {
            let is_yes = function.result == Some(Type::Flag) && result.exact() == Some(1);
            let (states, results) = &mut groups[usize::from(is_yes)];
            states.push(state.without_locals());
            *results = results.join(&result);
        }
        let mut ends = Vec::new();
        for (states, result) in groups {
            let states = self.limit(states, self.precision.cases);
            ends.extend(states.iter().map(|state| (self.touched(id, state), result.clone())));
        }
        ends
    }
}
