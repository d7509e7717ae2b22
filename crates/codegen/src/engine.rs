//! What every part of the generator knows: the program, its names, and where each thing lives.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use playsheet_ir::{
    Arena, Ask, DomainId, Effects, Expr, FunctionId, FunctionRole, Program, RecordId, Summary,
    VarId, VarRole, Vars, Visibility,
};

use crate::found::Found;
use crate::naming::{Names, column_of};
use crate::prepare::{Prepared, ask_positions};

/// One engine that is being generated.
pub(crate) struct Engine<'a> {
    pub(crate) prepared: &'a Prepared,
    pub(crate) program: &'a Program,
    pub(crate) plan: Plan,
    pub(crate) names: Names,
    pub(crate) ask_positions: HashMap<*const Ask, usize>,
    pub(crate) found: RefCell<Found>,
    /// The records that code has mentioned, and those that it has held to their bounds. They are
    /// not in `found`, which may be borrowed while a type is written.
    pub(crate) records_used: RefCell<BTreeSet<RecordId>>,
    pub(crate) records_clamped: RefCell<BTreeSet<RecordId>>,
}

/// Where a variable's cells are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Home {
    /// In `Options`.
    Option,
    /// In the state.
    State,
    /// In a function that gives the same in every game.
    Constant,
    /// In a function of the options.
    Derived,
    /// Nowhere, since nothing reads it.
    Unused,
}

/// What a function must be handed to reach the variables that it uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Access {
    Nothing,
    Options,
    Read,
    Write,
}

/// The error type of a function. Each converts to those after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    Never,
    Fault,
    Outcome,
    Stop,
}

/// How a function is called.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Signature {
    pub(crate) access: Access,
    pub(crate) failure: Failure,
    pub(crate) chance: bool,
    pub(crate) log: bool,
    pub(crate) budget: bool,
    pub(crate) asks: bool,
    /// Whether it makes its decisions at random, with the same dice as it rolls, and counts them.
    pub(crate) is_at_random: bool,
    /// Whether callers outside the rules can use it without a game.
    pub(crate) is_public: bool,
}

/// Which variables and functions are written, and in what form.
pub(crate) struct Plan {
    pub(crate) homes: Arena<VarId, Home>,
    pub(crate) signatures: Arena<FunctionId, Signature>,
    /// The functions to write, in the order of the rules.
    pub(crate) functions: Vec<FunctionId>,
    /// What those functions write.
    pub(crate) written: Vars,
    /// The variables that hold the cards of piles.
    pub(crate) piles: Vars,
    pub(crate) columns: Arena<DomainId, Vec<VarId>>,
}

impl<'a> Engine<'a> {
    /// `original` decides what is constant, as it does for the interpreter.
    pub(crate) fn new(prepared: &'a Prepared, original: &Summary) -> Self {
        let plan = Plan::new(prepared, original);
        let names = Names::new(prepared, &plan);
        let (found, records_used, records_clamped) = Default::default();
        let program = &prepared.program;
        let ask_positions = ask_positions(program);
        Engine {
            prepared,
            program,
            plan,
            names,
            ask_positions,
            found,
            records_used,
            records_clamped,
        }
    }

    pub(crate) fn faults(&self, expr: &Expr) -> bool {
        self.prepared.summary.faults(expr)
    }

    /// The variables that have a home, in order.
    pub(crate) fn vars_in(&self, home: Home) -> impl Iterator<Item = VarId> + use<'_, 'a> {
        self.program.vars.ids().filter(move |&var| self.plan.homes[var] == home)
    }

    /// The variables that a game and its views display.
    pub(crate) fn shown_vars(&self) -> impl Iterator<Item = VarId> + use<'_, 'a> {
        self.vars_in(Home::State).filter(|&var| self.program.vars[var].role != VarRole::Internal)
    }

    /// The function that says who sees a variable, unless everyone does.
    pub(crate) fn seers(&self, var: VarId) -> Option<FunctionId> {
        match self.program.vars[var].visibility {
            Visibility::Some(seers) if self.plan.homes[var] == Home::State => Some(seers),
            Visibility::Some(_) | Visibility::All => None,
        }
    }
}

impl Plan {
    fn new(prepared: &Prepared, original: &Summary) -> Self {
        let Prepared { program, summary, .. } = prepared;
        let home = |(id, var): (VarId, &playsheet_ir::Var)| match var.role {
            VarRole::Option => Home::Option,
            _ if !original.is_constant(id) => Home::State,
            _ if original.is_fixed(id) => Home::Constant,
            _ => Home::Derived,
        };
        let homes = program.vars.iter().map(home).collect();
        let signatures = program.functions.ids().map(|id| signature(prepared, &homes, id));
        let (signatures, (functions, written, piles)) = (signatures.collect(), Default::default());
        let columns = program.domains.values().map(|_| Vec::new()).collect();
        let mut plan = Plan { homes, signatures, functions, written, piles, columns };
        plan.piles.extend(program.piles.iter().map(|pile| pile.cards));

        let mut roots = vec![prepared.play, prepared.play_at_random];
        roots.extend(program.resample.into_iter().chain(program.validate));
        roots.extend(program.functions.ids().filter(|&id| plan.signatures[id].is_public));
        for (id, var) in program.vars.iter() {
            if let (Visibility::Some(seers), Home::State) = (var.visibility, plan.homes[id])
                && (var.role != VarRole::Internal || var.announce.is_some())
            {
                roots.push(seers);
            }
            var.initial.iter().for_each(|cell| cell.walk(&mut |part| roots.extend(part.callee())));
        }
        plan.functions = program.callees_first(roots);
        plan.functions.retain(|&id| id != prepared.spend);
        plan.functions.sort_by_key(|&id| (program.functions[id].about.span, id));

        let mut effects = Effects::default();
        plan.functions.iter().for_each(|&id| effects.include(summary.of_function(id)));
        effects.reads.extend(program.vars.values().filter_map(|var| var.before_branch));
        effects.reads.extend(program.in_branch);
        for (id, var) in program.vars.iter() {
            if let Some(domain) = column_of(program, id) {
                plan.columns[domain].push(id);
            }
            let is_used = effects.reads.contains(id) || effects.writes.contains(id);
            if var.role == VarRole::Internal && !is_used && plan.homes[id] != Home::State {
                plan.homes[id] = Home::Unused;
            }
        }
        Plan { written: effects.writes, ..plan }
    }
}

fn signature(prepared: &Prepared, homes: &Arena<VarId, Home>, id: FunctionId) -> Signature {
    let effects = prepared.summary.of_function(id);
    let reads = |wanted: &[Home]| effects.reads.iter().any(|var| wanted.contains(&homes[var]));
    let pauses = prepared.can_pause(id);
    let is_at_random = prepared.is_at_random(id);
    let access = if pauses || is_at_random || !effects.writes.is_empty() {
        Access::Write
    } else if reads(&[Home::State]) {
        Access::Read
    } else if reads(&[Home::Option, Home::Derived]) {
        Access::Options
    } else {
        Access::Nothing
    };
    let failure = match (pauses, effects.ends || effects.ticks || is_at_random, effects.faults) {
        (true, ..) => Failure::Stop,
        (_, true, _) => Failure::Outcome,
        (.., true) => Failure::Fault,
        _ => Failure::Never,
    };
    let is_lookup = match prepared.program.functions[id].role {
        FunctionRole::Rule | FunctionRole::Table | FunctionRole::Chart => true,
        FunctionRole::Action | FunctionRole::Internal | FunctionRole::Script => false,
    };
    Signature {
        access,
        failure,
        chance: effects.chance || (is_at_random && effects.asks),
        log: effects.logs,
        budget: effects.ticks || (is_at_random && effects.asks),
        asks: effects.asks,
        is_at_random,
        is_public: is_lookup && access <= Access::Options && failure != Failure::Outcome,
    }
}
