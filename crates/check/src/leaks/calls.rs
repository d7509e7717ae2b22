//! Calls. Each function is traced once, before its callers, and leaves an outline in terms of its
//! arguments. An outline has a greatest size, so the time taken grows with the number of calls in
//! the text and not with the number of paths through them. What does not fit is forgotten, which
//! can only make less seem known.

use playsheet_ir::{FunctionId, LocalId, Span, Value, VarId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::asks::{Need, Purpose};
use super::relevance::Relevance;
use super::sight::{Blame, Cause, Sight};
use super::terms::{Kind, Renaming, Tag, Term, Terms};
use super::trace::{State, Tracer};

/// The most terms in a result.
const MAX_TERMS: usize = 4096;
/// The most terms in the facts that are handed on. No one fact may take over half of what is left.
const MAX_FACT_TERMS: usize = 1024;
/// The most terms in what a variable is left holding.
const MAX_STORED_TERMS: usize = 256;
/// The most needs that a function hands on for one purpose.
const MAX_NEEDS: usize = 64;

/// What a caller must know of a function.
#[derive(Clone, Default)]
pub(super) struct Outline {
    returns: bool,
    result: Option<Term>,
    vars: Vec<(VarId, Term)>,
    facts: Vec<Term>,
    /// What the function could not show by itself.
    pub needs: Vec<Need>,
}

/// One call: turns the terms of an outline into the caller's.
pub(super) struct Call<'c> {
    args: &'c [Term],
    state: &'c State,
    done: Renaming,
    tags: FxHashMap<Tag, Tag>,
}

impl<'c> Call<'c> {
    pub(super) fn new(args: &'c [Term], state: &'c State) -> Self {
        Call { args, state, done: Renaming::default(), tags: FxHashMap::default() }
    }

    pub(super) fn apply(&mut self, terms: &mut Terms, term: Term) -> Term {
        terms.rewrite(term, None, &mut self.done, &mut |terms, mut kind, operands| {
            match &mut kind {
                Kind::Param(position) => return self.args[*position],
                Kind::Entry(var) => return self.state.var(terms, *var),
                Kind::Mixed(tag) | Kind::One(tag) | Kind::Part(tag) if tag.varies => {
                    *tag = *self.tags.entry(*tag).or_insert_with(|| terms.tag(true));
                }
                _ => {}
            }
            terms.make(kind, operands)
        })
    }
}

impl Tracer<'_> {
    /// The result of a function that only reads.
    pub(super) fn result_of(&mut self, function: FunctionId, args: &[Term]) -> Term {
        match self.outlines.get(&function).and_then(|outline| outline.result) {
            Some(result) => Call::new(args, &self.state).apply(&mut self.terms, result),
            None => self.terms.mixed(args),
        }
    }

    pub(super) fn call(
        &mut self,
        into: Option<LocalId>,
        function: FunctionId,
        args: &[Term],
    ) -> bool {
        let Outline { returns, mut result, mut vars, mut facts, mut needs } =
            self.outlines[&function].clone();
        let mut call = Call::new(args, &self.state);
        let terms = result.iter_mut().chain(vars.iter_mut().map(|(_, it)| it)).chain(&mut facts);
        for term in terms.chain(needs.iter_mut().flat_map(Need::terms)) {
            *term = call.apply(&mut self.terms, *term);
        }
        needs.into_iter().for_each(|need| self.need(need));
        self.state.locals.extend(into.zip(result));
        self.state.vars.extend(vars);
        facts.into_iter().for_each(|fact| self.learn(fact));
        returns
    }

    /// Traces a function, whose callees have been traced.
    pub(super) fn outline(&mut self, id: FunctionId) {
        let function = &self.program.functions[id];
        let params: Vec<Term> =
            (0..function.params.len()).map(|it| self.terms.make(Kind::Param(it), [])).collect();
        let locals = function.params.iter().map(|it| it.local).zip(params.iter().copied());
        self.state = State { locals: locals.collect(), ..State::default() };
        if self.block(&function.body) {
            self.leave(None);
        }
        let exits = self.exits.drain(..).map(|(_, state)| state).collect();
        let returns = self.resume(exits);
        let State { vars, facts, result, .. } = std::mem::take(&mut self.state);

        let result =
            result.filter(|_| returns).map(|it| self.bounded(it, &params, function.about.span));
        let vars = vars.into_iter().map(|(var, value)| match self.fits(value, MAX_STORED_TERMS) {
            true => (var, value),
            false => (var, self.terms.unknown([])),
        });
        let vars: Vec<_> = vars.collect();
        let lasting: Vec<Term> = vars.iter().map(|(_, value)| *value).chain(result).collect();
        let (facts, needs) = (self.latest(&facts, &lasting), self.open_needs(&params));
        self.outlines.insert(id, Outline { returns, result, vars, facts, needs });
    }

    fn fits(&self, term: Term, mut room: usize) -> bool {
        self.terms.within(term, |_| room.checked_sub(1).map(|left| room = left).is_some());
        room > 0
    }

    /// A value, or if it is too large, a smaller one that is at least as secret.
    fn bounded(&mut self, value: Term, params: &[Term], span: Span) -> Term {
        if self.fits(value, MAX_TERMS) {
            return value;
        }
        let (mut seen, mut pending) = (FxHashSet::default(), vec![value]);
        let mut secrets = params.to_vec();
        while let Some(part) = pending.pop() {
            match (self.terms.kind(part), self.terms.operands(part)) {
                _ if !self.terms.may_be_secret(part) || !seen.insert(part) => {}
                (Kind::Hidden { .. } | Kind::Secret(_), _) => secrets.push(part),
                (Kind::Shown | Kind::Given, [_, parts @ ..]) | (_, parts) => pending.extend(parts),
            }
        }
        let smaller = self.terms.unknown(secrets);
        if self.fits(smaller, MAX_TERMS) {
            return smaller;
        }
        let secret = self.terms.make(Kind::Secret(span), []);
        self.terms.unknown([params, &[secret]].concat())
    }

    /// As many of the latest facts that bear on some values as can be handed on.
    fn latest(&mut self, facts: &[Term], values: &[Term]) -> Vec<Term> {
        let facts = Relevance::to(&mut self.terms, values).prune_all(facts);
        let (mut counted, mut kept) = (FxHashSet::default(), Vec::new());
        for &fact in facts.iter().rev() {
            let mut room = (MAX_FACT_TERMS - counted.len()) / 2;
            let new = self.terms.within(fact, |it| {
                !counted.contains(&it) && room.checked_sub(1).map(|left| room = left).is_some()
            });
            if room > 0 {
                counted.extend(new);
                kept.push(fact);
            }
        }
        kept.reverse();
        kept
    }

    pub(super) fn judge(&mut self, need: &Need, last_chance: bool) -> Result<(), Blame> {
        let sides = self.sides();
        let sight = Sight::new(&mut self.terms, sides, need.viewer, &need.facts);
        if last_chance { sight.trusting_params() } else { sight }.sees(need.value)
    }

    /// The needs of the function just traced that only its callers can meet.
    fn open_needs(&mut self, params: &[Term]) -> Vec<Need> {
        let mut counts: FxHashMap<Purpose, usize> = FxHashMap::default();
        let (mut seen, mut open) = (FxHashSet::default(), Vec::new());
        for mut need in std::mem::take(&mut self.needs) {
            // Most are met without any facts, which are slow to sift.
            if self.judge(&Need { facts: Vec::new(), ..need }, false).is_ok() {
                continue;
            }
            need.facts = self.latest(&need.facts, &[need.viewer, need.value]);
            if !seen.insert(need.clone()) || self.judge(&need, false).is_ok() {
                continue;
            }
            let count = counts.entry(need.purpose).or_default();
            *count += 1;
            if *count > MAX_NEEDS || !self.fits(need.value, MAX_TERMS) {
                need = self.coarse(&need, params);
                if !seen.insert(need.clone()) {
                    continue;
                }
            }
            open.push(need);
        }
        open
    }

    /// A need that is no easier to meet, and of which there are few.
    fn coarse(&mut self, need: &Need, params: &[Term]) -> Need {
        let nobody = self.terms.constant(Value::Set(Vec::new()));
        let secret = match self.judge(need, true).map_err(|blame| blame.cause) {
            Err(Cause::Var(var)) => self.terms.make(Kind::Hidden { var, pile: false }, [nobody; 2]),
            Err(Cause::Moment(span)) => self.terms.make(Kind::Secret(span), []),
            Ok(()) | Err(Cause::Param) => nobody,
        };
        let value = self.terms.make(Kind::Mixed(Tag::default()), [params, &[secret]].concat());
        Need { purpose: need.purpose, viewer: self.anyone, value, facts: Vec::new() }
    }
}
