//! The declarations of a program, and the functions that a driver calls.

use super::scope::Scope;
use super::types::{is_index, is_quantity};
use super::{Verdict, Verifier, Within};
use crate::{
    Arena, Domain, DomainRole, Effects, Event, EventRole, Expr, Field, FunctionId, Id, Map, Phrase,
    Pile, Record, RecordRole, StmtKind, Type, Var, VarId, VarRole, Visibility, any_stmt, runs_on,
};

/// A set of sides fits in 32 bits.
const MOST_SIDES: usize = 32;

impl<'a> Verifier<'a> {
    pub(super) fn declarations(&self) -> Verdict {
        let program = self.program;
        let sides = program.domains.values().nth(program.sides.index());
        let sides = sides.filter(|sides| sides.role == DomainRole::Sides).ok_or("no sides")?;
        ensure!(sides.members.len() <= MOST_SIDES, "there are more than {MOST_SIDES} sides");
        for (id, domain) in program.domains.iter() {
            let name = || format!("domain {}", domain.about.name);
            self.domain(domain, &Type::set_of(id)).within(name)?;
        }
        for record in program.records.values() {
            self.record(record).within(|| format!("record {}", record.about.name))?;
        }
        for choice in program.choices.values() {
            self.fields(&choice.fields).within(|| format!("choice {}", choice.about.name))?;
        }
        for event in program.events.values() {
            self.event(event).within(|| format!("event {}", event.about.name))?;
        }
        for id in program.vars.ids() {
            self.var(id).within(|| program.var_name(id))?;
        }
        for pile in &program.piles {
            self.pile(pile).within(|| format!("pile {}", program.var_name(pile.cards)))?;
        }
        self.known_vars()
    }

    fn domain(&self, domain: &Domain, set: &Type) -> Verdict {
        let count = domain.members.len();
        let are_single = domain.members.iter().all(|member| member.copies == 1);
        ensure!(are_single || domain.role == DomainRole::Cards, "only cards have copies");
        match &domain.role {
            DomainRole::Sides | DomainRole::Phases | DomainRole::Steps => return Ok(()),
            DomainRole::Kind | DomainRole::Cards => {}
            DomainRole::Pieces { in_play } => {
                let var = &self.program.vars[*in_play];
                let suits = var.role == VarRole::InPlay && var.indices.is_empty() && var.ty == *set;
                ensure!(suits, "its pieces in play are not a set of them");
            }
            DomainRole::Spaces(map) => ensure!(lays_out(map, count), "the map does not fit it"),
        }
        ensure!(count > 0, "it has no members");
        Ok(())
    }

    fn record(&self, record: &Record) -> Verdict {
        let most = if record.role == RecordRole::Kind { usize::MAX } else { 1 };
        ensure!((1..=most).contains(&record.cases.len()), "it has {} cases", record.cases.len());
        record.cases.iter().try_for_each(|case| self.fields(&case.fields))
    }

    fn fields(&self, fields: &[Field]) -> Verdict {
        fields.iter().try_for_each(|field| self.ty(&field.ty))
    }

    fn event(&self, event: &Event) -> Verdict {
        let missing = |part: &Phrase| matches!(part, Phrase::Field(n) if *n >= event.fields.len());
        ensure!(!event.sentence.iter().any(missing), "its sentence names a field that it lacks");
        let subject = match event.role {
            EventRole::Phase => Some(DomainRole::Phases),
            EventRole::Step => Some(DomainRole::Steps),
            EventRole::Card => Some(DomainRole::Cards),
            EventRole::Wasted
            | EventRole::Prose
            | EventRole::Change
            | EventRole::Chart
            | EventRole::Disclosure
            | EventRole::Story => None,
        };
        if let Some(role) = subject {
            let named = event.fields.first().is_some_and(|field| self.is_among(&field.ty, &role));
            ensure!(named, "its first field is not one of the {role:?}");
        }
        self.fields(&event.fields)
    }

    fn is_among(&self, ty: &Type, role: &DomainRole) -> bool {
        matches!(ty, Type::Member(domain) if self.program.domains[*domain].role == *role)
    }

    fn var(&self, id: VarId) -> Verdict {
        let var = &self.program.vars[id];
        var.indices.iter().chain([&var.ty]).try_for_each(|ty| self.ty(ty))?;
        ensure!(var.indices.iter().all(is_index), "an index is not of an index type");
        let count = var.initial.len() as u64;
        ensure!(count == 1 || count == self.program.cell_count(id), "it has {count} first values");
        var.initial.iter().try_for_each(|initial| self.initial(initial, &var.ty))?;
        if var.role == VarRole::Option {
            let literal = var.initial.iter().all(|initial| initial.as_literal().is_some());
            ensure!(var.indices.is_empty() && literal, "an option is one literal");
        }
        let column = matches!(var.indices[..], [Type::Member(_)]);
        ensure!(var.role != VarRole::Column || column, "a column has one domain as its index");
        self.observers(var)
    }

    fn initial(&self, initial: &Expr, ty: &Type) -> Verdict {
        Scope::new(self, None, &Arena::default()).expect(initial, ty)?;
        let effects = self.summary.of_expr(initial);
        ensure!(!effects.faults, "a first value can fault");
        let options = effects.reads.iter().all(|v| self.program.vars[v].role == VarRole::Option);
        ensure!(options, "a first value reads more than options");
        Ok(())
    }

    /// Checks the ways in which players learn of a variable.
    fn observers(&self, var: &Var) -> Verdict {
        if let Visibility::Some(function) = var.visibility {
            let sides = Type::set_of(self.program.sides);
            let effects = self.callable(function, &var.indices, Some(&sides))?;
            ensure!(effects.is_pure() && !effects.faults, "its visibility has effects or faults");
        }
        if let Some(event) = var.announce {
            let fields = self.program.events[event].fields.iter().map(|field| &field.ty);
            let given: Vec<_> = var.indices.iter().chain([&var.ty]).collect();
            self.accepts_each(fields, given.into_iter()).within(|| "its announcement".into())?;
        }
        if let Some(before) = var.before_branch {
            let before = &self.program.vars[before];
            let same = before.indices == var.indices && before.ty == var.ty;
            ensure!(same, "its copy from before a branch has another shape");
        }
        Ok(())
    }

    fn pile(&self, pile: &Pile) -> Verdict {
        let (cards, card) = (&self.program.vars[pile.cards], Type::Member(pile.deck));
        ensure!(self.is_among(&card, &DomainRole::Cards), "its deck is not of cards");
        self.accepts(&Type::set_of(pile.deck), &cards.ty)?;
        for known in pile.top.iter().chain(&pile.bottom).map(|var| &self.program.vars[*var]) {
            let list = matches!(&known.ty, Type::List(item, _) if **item == card);
            ensure!(
                list && known.indices == cards.indices,
                "its known cards are not lists of them"
            );
        }
        Ok(())
    }

    /// Checks the variables that drivers read by their meaning.
    fn known_vars(&self) -> Verdict {
        let program = self.program;
        let shaped = |var: Option<VarId>, indices: &[Type], suits: &dyn Fn(&Type) -> bool| {
            var.map(|var| &program.vars[var]).is_none_or(|v| v.indices == indices && suits(&v.ty))
        };
        let phase = |ty: &Type| self.is_among(ty, &DomainRole::Phases);
        let step =
            |ty: &Type| ty != ty.required() && self.is_among(ty.required(), &DomainRole::Steps);
        let by_side = [Type::Member(program.sides)];
        ensure!(shaped(program.phase, &[], &phase), "the phase is not one of the phases");
        ensure!(shaped(program.step, &[], &step), "the step is not an optional step");
        ensure!(shaped(program.score, &by_side, &is_quantity), "the score is not a number a side");
        let flag = |ty: &Type| *ty == Type::Flag;
        ensure!(shaped(program.in_branch, &[], &flag), "in_branch is not a flag");
        ensure!(shaped(program.late_turns, &[], &flag), "late_turns is not a flag");
        Ok(())
    }

    pub(super) fn entries(&self) -> Verdict {
        let program = self.program;
        if let Some(setup) = program.setup {
            self.callable(setup, &[], None)?;
        }
        if let Some(sequence) = program.sequence {
            self.callable(sequence, &[], None)?;
            let body = &program.functions[sequence].body;
            let returns = runs_on(body) || any_stmt(body, |it| it.kind == StmtKind::Return(None));
            ensure!(!returns, "the sequence can return");
        }
        if let Some(resample) = program.resample {
            let can = self.callable(resample, &[Type::Member(program.sides)], None)?;
            ensure!(!(can.asks || can.faults || can.ends), "resampling can pause, fault or end");
        }
        if let Some(validate) = program.validate {
            let effects = self.callable(validate, &[], Some(&Type::Flag))?;
            ensure!(effects.is_pure(), "validating has effects");
        }
        Ok(())
    }

    /// Checks that a function takes some arguments, and gives a result if one is wanted.
    pub(super) fn callable(
        &self,
        id: FunctionId,
        args: &[Type],
        result: Option<&Type>,
    ) -> Verdict<&Effects> {
        let call = || format!("a call of {}", self.program.function_name(id));
        self.accepts_each(self.params(id)?.into_iter(), args.iter()).within(call)?;
        if let Some(wanted) = result {
            let given = self.program.functions[id].result.iter();
            self.accepts_each([wanted].into_iter(), given).within(call)?;
        }
        Ok(self.summary.of_function(id))
    }

    /// The types of a function's parameters.
    pub(super) fn params(&self, id: FunctionId) -> Verdict<Vec<&'a Type>> {
        let function = &self.program.functions[id];
        let locals = function.params.iter().map(|p| function.locals.values().nth(p.local.index()));
        let types: Option<_> = locals.map(|local| Some(&local?.ty)).collect();
        types.ok_or_else(|| {
            format!("a parameter of {} has no local", self.program.function_name(id))
        })
    }
}

/// Whether a map has so many spaces, with links that go both ways.
fn lays_out(map: &Map, spaces: usize) -> bool {
    match map {
        Map::Squares { columns, rows, .. } | Map::Hexes { columns, rows } => {
            u64::from(*columns) * u64::from(*rows) == spaces as u64
        }
        Map::Areas(links) => {
            let back =
                |from: u32, to: u32| links.get(to as usize).is_some_and(|l| l.contains(&from));
            links.len() == spaces
                && (0..).zip(links).all(|(from, near)| {
                    near.is_sorted_by(|a, b| a < b) && near.iter().all(|to| back(from, *to))
                })
        }
    }
}

/// Only without a cycle can every function come after all that it calls.
pub(super) fn no_recursion(program: &crate::Program) -> Verdict {
    let mut earlier = std::collections::BTreeSet::new();
    for id in program.callees_first(program.functions.ids()) {
        for (callee, _) in program.functions[id].calls() {
            ensure!(earlier.contains(&callee), "{} is recursive", program.function_name(callee));
        }
        earlier.insert(id);
    }
    Ok(())
}
