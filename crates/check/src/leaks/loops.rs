//! Loops, each traced once.
//!
//! The body starts with a stand-in for every local that it assigns. When the body has shown what
//! flows into each, its stand-in is replaced by a value that depends on all of that.

use std::collections::BTreeMap;

use playsheet_ir::{
    Block, Change, LocalId, LoopId, Op, Place, Source, StmtKind, Type, Value, walk_stmts,
};

use super::relevance::varying_tag;
use super::terms::{Kind, Renaming, Term};
use super::trace::{Stage, State, Tracer};

/// A loop over no more sides than this is traced once for each, which keeps more of what it does.
const MAX_UNROLLED_SIDES: usize = 6;
const MAX_UNROLLED_DEPTH: u32 = 2;

/// How a loop changes a local.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Drift {
    /// It is a set, and only gains elements.
    Grows,
    Shrinks,
    Other,
}

/// A local that passes from one round to the next.
struct Carried {
    local: LocalId,
    drift: Drift,
    first: Term,
    stand_in: Term,
}

fn drifts(body: &Block) -> BTreeMap<LocalId, Drift> {
    let mut drifts = BTreeMap::new();
    walk_stmts(body, &mut |stmt| {
        let (local, drift) = match &stmt.kind {
            StmtKind::Change(Change { place: Place::Local(local), subtract, amount, .. }) => {
                match (&amount.ty, subtract) {
                    (Type::Set(_), false) => (local, Drift::Grows),
                    (Type::Set(_), true) => (local, Drift::Shrinks),
                    _ => (local, Drift::Other),
                }
            }
            StmtKind::Assign(Place::Local(local), _) => (local, Drift::Other),
            _ => return,
        };
        if *drifts.entry(*local).or_insert(drift) != drift {
            drifts.insert(*local, Drift::Other);
        }
    });
    drifts
}

impl Tracer<'_> {
    pub(super) fn for_each(
        &mut self,
        label: LoopId,
        binder: LocalId,
        source: &Source,
        body: &Block,
    ) -> bool {
        let set = self.source(source);
        let of_sides =
            matches!(source, Source::Items(it) if it.ty == Type::set_of(self.program.sides));
        let sides = match self.terms.value(set) {
            Some(Value::Set(sides))
                if of_sides
                    && sides.len() <= MAX_UNROLLED_SIDES
                    && self.unrolled < MAX_UNROLLED_DEPTH =>
            {
                sides.clone()
            }
            _ => return self.repeat(label, Some((binder, set)), body),
        };
        let (path, exits) = (self.state.path.len(), self.exits.len());
        self.unrolled += 1;
        let runs_on = sides.into_iter().all(|side| {
            self.state.locals.insert(binder, self.terms.constant(Value::Scalar(side)));
            self.block(body)
        });
        self.unrolled -= 1;
        if runs_on {
            self.leave(Some(label));
        }
        self.after_loop(label, path, exits)
    }

    /// Traces a loop over the elements of a set, or one that runs until it is left.
    pub(super) fn repeat(
        &mut self,
        label: LoopId,
        over: Option<(LocalId, Term)>,
        body: &Block,
    ) -> bool {
        let (path, facts) = (self.state.path.len(), self.state.facts.len());
        let (exits, needs) = (self.exits.len(), self.needs.len());
        let effects = self.summary.of_block(body);
        let (start, mut written) = (self.terms.horizon(), Vec::new());
        for var in effects.writes.iter() {
            let stand_in = self.terms.unknown([]);
            if self.stage == Stage::Proving && self.is_followed(var) {
                written.push((var, self.state.var(&mut self.terms, var), stand_in));
            }
            self.state.vars.insert(var, stand_in);
        }
        let carried = self.stand_in(body);
        let mut head = self.state.clone();

        let mut more = self.terms.flag(true);
        let mut each = None;
        if let Some((binder, set)) = over {
            let (tag, size) = (self.terms.tag(true), self.terms.size(set));
            let element = self.terms.make(Kind::One(tag), [set]);
            self.state.locals.insert(binder, element);
            (more, each) = (self.terms.unknown([size]), Some([set, element]));
        }
        let end = self.branch(more, body).then(|| self.state.clone());
        let learnt = self.terms.all(end.as_ref().map_or(&[], |end| &end.facts[facts..]));
        if let Some([set, element]) = each {
            if self.exits.len() == exits {
                head.facts.push(self.terms.make(Kind::Every, [set, element, learnt]));
            }
            head.path.push(self.terms.not(more));
            self.exits.push((Some(label), head));
        }

        // Everyone can count the rounds of a loop that asks.
        let rounds =
            end.as_ref().filter(|_| !effects.asks).map_or(&[][..], |end| &end.path[path..]);
        let rounds = self.terms.all(rounds);
        let mut renaming = self.close(&carried, end.as_ref(), learnt, rounds);
        for (var, before, stand_in) in written {
            let after = end.as_ref().map_or(stand_in, |end| end.vars[&var]);
            renaming
                .extend(self.with_stores(before, stand_in, after, start).map(|it| (stand_in, it)));
        }
        let floor = renaming.keys().copied().min();
        if floor.is_some() {
            let mut rename = |term: &mut Term| {
                *term =
                    self.terms.rewrite(*term, floor, &mut renaming, &mut |it, k, o| it.make(k, o));
            };
            self.needs[needs..].iter_mut().flat_map(|need| need.terms()).for_each(&mut rename);
            for (_, State { locals, vars, path, facts, result }) in &mut self.exits[exits..] {
                let values = locals.values_mut().chain(vars.values_mut()).chain(result);
                values.chain(path).chain(facts).for_each(&mut rename);
            }
        }
        self.after_loop(label, path, exits)
    }

    /// A variable as any round finds it, if each round stores only into the same cells. The others
    /// are as they were `before`. A round makes `after` of `stand_in`, and began with the term `start`.
    fn with_stores(
        &mut self,
        before: Term,
        stand_in: Term,
        after: Term,
        start: Term,
    ) -> Option<Term> {
        let (mut pending, mut seen, mut found) = (vec![after], vec![stand_in], before);
        while let Some(term) = pending.pop() {
            if seen.contains(&term) {
                continue;
            }
            seen.push(term);
            match self.terms.parts(term) {
                (Kind::If, operands) => pending.extend(&operands[1..]),
                (Kind::Store, mut operands) => {
                    let parts = operands[2..]
                        .iter()
                        .flat_map(|&it| self.terms.within(it, |it| it >= start));
                    if parts.into_iter().any(|it| varying_tag(&self.terms, it).is_some()) {
                        return None;
                    }
                    pending.push(std::mem::replace(&mut operands[0], found));
                    operands[1] = self.terms.unknown([]);
                    found = self.terms.make(Kind::Store, operands);
                }
                _ => return None,
            }
        }
        Some(found)
    }

    fn stand_in(&mut self, body: &Block) -> Vec<Carried> {
        let mut carried = Vec::new();
        for (local, drift) in drifts(body) {
            let Some(&first) = self.state.locals.get(&local) else { continue };
            let (tag, empty) = (self.terms.tag(true), self.terms.constant(Value::Set(Vec::new())));
            let stand_in = match drift {
                Drift::Grows => self.terms.make(Kind::Part(tag), [empty, first]),
                Drift::Shrinks => self.terms.make(Kind::Part(tag), [first]),
                Drift::Other => self.terms.make(Kind::Mixed(tag), [first]),
            };
            self.state.locals.insert(local, stand_in);
            carried.push(Carried { local, drift, first, stand_in });
        }
        carried
    }

    /// What each stand-in turns out to be, given the state at the end of a round.
    fn close(
        &mut self,
        carried: &[Carried],
        end: Option<&State>,
        learnt: Term,
        rounds: Term,
    ) -> Renaming {
        let next = |it: &Carried| end.map_or(it.first, |end| end.locals[&it.local]);
        let floor = carried.iter().map(|it| it.stand_in).min();
        let mut renaming = Renaming::default();
        for one in carried {
            let mut inflows = vec![next(one), rounds];
            let mut pending = inflows.clone();
            while let Some(inflow) = pending.pop() {
                let parts = self.terms.within(inflow, |part| Some(part) >= floor);
                for other in carried.iter().filter(|it| parts.contains(&it.stand_in)).map(next) {
                    if !inflows.contains(&other) {
                        inflows.push(other);
                        pending.push(other);
                    }
                }
            }
            let inflows = self.terms.mixed(inflows);
            let inflows = self.terms.make(Kind::Given, [learnt, inflows]);
            let tag = self.terms.tag(true);
            let value = match one.drift {
                Drift::Grows => {
                    let most = self.terms.make(Kind::Apply(Op::Add), [one.first, next(one)]);
                    let most = self.terms.make(Kind::Given, [learnt, most]);
                    self.terms.make(Kind::Part(tag), [most, inflows])
                }
                Drift::Shrinks => self.terms.make(Kind::Part(tag), [one.first, inflows]),
                Drift::Other => self.terms.make(Kind::Mixed(tag), [one.first, inflows]),
            };
            renaming.insert(one.stand_in, value);
        }
        renaming
    }

    /// Goes on from the states that left a loop, which began with so many conditions and exits.
    fn after_loop(&mut self, label: LoopId, path: usize, exits: usize) -> bool {
        let left = self.exits.extract_if(exits.., |(to, _)| *to == Some(label));
        let left = left.map(|(_, state)| state).collect();
        let runs_on = self.resume(left);
        if self.exits.len() == exits {
            self.state.path.truncate(path);
        }
        runs_on
    }
}
