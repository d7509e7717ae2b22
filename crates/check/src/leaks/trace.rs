//! Runs statements on terms. Every branch is taken, and the states are joined where they meet.

use std::collections::{BTreeMap, BTreeSet};

use playsheet_ir::{
    Arm, Audience, Block, Expr, ExprKind, FunctionId, LocalId, LoopId, Op, Pattern, Place, Program,
    Roll, Span, Stmt, StmtKind, Summary, Type, Value, VarId, VarRole,
};
use rustc_hash::FxHashMap;

use super::asks::Need;
use super::calls::Outline;
use super::terms::{Kind, Term, Terms};
use crate::knowledge::is_sentence;
use crate::time::Schedules;

/// What is known at one point of a function.
#[derive(Clone, Default)]
pub(super) struct State {
    pub locals: BTreeMap<LocalId, Term>,
    /// The variables that were written since the function was entered.
    pub vars: BTreeMap<VarId, Term>,
    /// The conditions that led here and not elsewhere.
    pub path: Vec<Term>,
    /// All that is known to hold, those conditions included.
    pub facts: Vec<Term>,
    pub result: Option<Term>,
}

impl State {
    pub(super) fn var(&self, terms: &mut Terms, var: VarId) -> Term {
        self.vars.get(&var).copied().unwrap_or_else(|| terms.make(Kind::Entry(var), []))
    }
}

/// What the game is traced for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// To find the arguments to hide, and the asks that need a `Pass`. Saved games hold each `Pass`, so
    /// this must not grow more or less exact. It takes every sentence and throw to be heard in full.
    Guarding,
    /// To prove the rest, from what each side is really told.
    Proving,
}

pub(super) struct Tracer<'p> {
    pub stage: Stage,
    pub program: &'p Program,
    pub summary: &'p Summary,
    pub schedules: &'p Schedules,
    pub terms: Terms,
    /// Stands for each side in turn.
    pub anyone: Term,
    pub outlines: FxHashMap<FunctionId, Outline>,
    /// What each delayed block needs of the values that it is handed.
    pub handed: FxHashMap<FunctionId, Vec<Need>>,
    pub state: State,
    /// The states that left a loop, or else the function, and wait to be joined.
    pub exits: Vec<(Option<LoopId>, State)>,
    pub needs: Vec<Need>,
    /// How many of the enclosing loops are traced once for each side.
    pub unrolled: u32,
    /// How many statements have been traced.
    pub traced: usize,
}

impl<'p> Tracer<'p> {
    pub(super) fn new(
        program: &'p Program,
        summary: &'p Summary,
        schedules: &'p Schedules,
        stage: Stage,
    ) -> Self {
        let mut terms = Terms::default();
        let anyone = terms.mixed([]);
        let anyone = terms.make(Kind::Side { optional: false }, [anyone]);
        let (outlines, handed, state, exits, needs) = Default::default();
        Tracer {
            stage,
            program,
            schedules,
            handed,
            summary,
            terms,
            anyone,
            outlines,
            state,
            exits,
            needs,
            unrolled: 0,
            traced: 0,
        }
    }

    pub(super) fn sides(&self) -> i64 {
        self.program.capacity(&Type::Member(self.program.sides)) as i64
    }

    /// Traces a statement, and says whether control goes on to the next.
    pub(super) fn stmt(&mut self, stmt: &Stmt) -> bool {
        self.traced += 1;
        match &stmt.kind {
            StmtKind::Let(local, value) => {
                let value = self.value(value);
                self.state.locals.insert(*local, value);
            }
            StmtKind::Assign(place, value) => {
                let value = self.value(value);
                self.store(place, value);
            }
            StmtKind::Change(change) => {
                self.schedule(change);
                self.change(change);
            }
            StmtKind::Call { into, function, args } => {
                let args = self.values(args);
                return self.call(*into, *function, &args);
            }
            StmtKind::If(condition, then, _) if self.hides_nothing(condition, then) => {}
            StmtKind::If(condition, then, otherwise) => {
                let holds = self.value(condition);
                let branches = [(holds, then), (self.terms.not(holds), otherwise)];
                return self.fork(branches, |tracer, (holds, block)| tracer.branch(holds, block));
            }
            StmtKind::Match(subjects, arms) => {
                let subjects = self.values(subjects);
                return self.fork(arms, |tracer, arm| tracer.arm(&subjects, arm));
            }
            StmtKind::For { label, binder, source, body } => {
                return self.for_each(*label, *binder, source, body);
            }
            StmtKind::Loop(label, body) => return self.repeat(*label, None, body),
            StmtKind::Break(label) => return self.leave(Some(*label)),
            StmtKind::Return(result) => {
                self.state.result = result.as_ref().map(|it| self.value(it));
                return self.leave(None);
            }
            StmtKind::Roll(roll) => self.roll(roll, stmt.span),
            StmtKind::Pick(local, set) => {
                let (tag, set) = (self.terms.tag(true), self.value(set));
                self.state.locals.insert(*local, self.terms.make(Kind::One(tag), [set]));
            }
            StmtKind::Uniform(into) | StmtKind::Umpire { into, .. } => {
                self.state.locals.insert(*into, self.terms.unknown([]));
            }
            StmtKind::Ask(ask) => return self.ask(ask, stmt.span),
            StmtKind::Emit(event, ..)
                if self.stage == Stage::Proving && is_sentence(self.program, *event) => {}
            StmtKind::Emit(_, args, audience) => {
                let audience = self.audience(audience);
                self.values(args).into_iter().for_each(|arg| self.tell(arg, audience));
            }
            StmtKind::Branch(_)
            | StmtKind::Mark(..)
            | StmtKind::Merge
            | StmtKind::Tick
            | StmtKind::Boundary => {}
            StmtKind::End(_) | StmtKind::Fault(_) => return false,
        }
        true
    }

    /// Whether an `if` only ends the `reveal` of a pile that is empty, which all can still see.
    fn hides_nothing(&self, condition: &Expr, then: &[Stmt]) -> bool {
        let [Stmt { kind: StmtKind::Assign(Place::Cell(told, _), _), .. }] = then else {
            return false;
        };
        let ExprKind::Apply(Op::Compare(_), operands) = &condition.kind else { return false };
        let ExprKind::Read(Place::Cell(pile, _)) = operands[0].kind else { return false };
        let role = |var: VarId| self.program.vars[var].role;
        role(pile) == VarRole::Pile && role(*told) == VarRole::Internal && self.is_followed(*told)
    }

    fn audience(&mut self, audience: &Audience) -> Term {
        match audience {
            Audience::All => self.everyone(),
            Audience::Only(sides) => self.value(sides),
            Audience::Others(sides) => {
                let operands = [self.everyone(), self.value(sides)];
                self.terms.make(Kind::Apply(Op::Subtract), operands)
            }
        }
    }

    fn roll(&mut self, roll: &Roll, span: Span) {
        let secret =
            (roll.audience != Audience::All).then(|| self.terms.make(Kind::Secret(span), []));
        let (reading, audience) =
            (self.terms.unknown(secret.as_slice()), self.audience(&roll.audience));
        self.tell(reading, audience);
        let parts: Vec<_> = roll.operands().map(|it| self.value(it)).chain([reading]).collect();
        let reading =
            if self.stage == Stage::Proving { self.terms.unknown(parts) } else { reading };
        self.state.locals.insert(roll.into, reading);
    }

    pub(super) fn tell(&mut self, value: Term, sides: Term) {
        let told = self.terms.make(Kind::Told, [value, sides]);
        self.learn(told);
    }

    pub(super) fn learn(&mut self, fact: Term) {
        if !self.terms.is_flag(fact, true) {
            self.state.facts.push(fact);
        }
    }

    pub(super) fn leave(&mut self, label: Option<LoopId>) -> bool {
        self.exits.push((label, self.state.clone()));
        false
    }

    /// Traces a block that runs if a condition holds.
    pub(super) fn branch(&mut self, condition: Term, block: &Block) -> bool {
        self.state.path.push(condition);
        self.learn(condition);
        !self.terms.is_flag(condition, false) && self.block(block)
    }

    fn arm(&mut self, subjects: &[Term], arm: &Arm) -> bool {
        let mut matches = Vec::new();
        for (&subject, pattern) in subjects.iter().zip(&arm.patterns) {
            match pattern {
                Pattern::Any => {}
                Pattern::Among(ranges) if ranges.len() == 1 && ranges[0].count() == 1 => {
                    let only = self.terms.constant(Value::Scalar(ranges[0].min));
                    matches.push(self.terms.equal(subject, only));
                }
                Pattern::None | Pattern::Among(_) => matches.push(self.terms.mixed([subject])),
                Pattern::Case(_, fields) => {
                    matches.push(self.terms.mixed([subject]));
                    for &field in fields.iter().flatten() {
                        self.state.locals.insert(field, self.terms.mixed([subject]));
                    }
                }
            }
        }
        let matches = self.terms.all(&matches);
        self.branch(matches, &arm.body)
    }

    /// Traces each of several ways on from here, and joins those that come out at the end.
    pub(super) fn fork<T>(
        &mut self,
        ways: impl IntoIterator<Item = T>,
        mut trace: impl FnMut(&mut Self, T) -> bool,
    ) -> bool {
        let (start, exits) = (self.state.clone(), self.exits.len());
        let mut ends = Vec::new();
        for way in ways {
            self.state.clone_from(&start);
            if trace(self, way) {
                ends.push(std::mem::take(&mut self.state));
            }
        }
        let runs_on = self.resume(ends);
        if self.exits.len() == exits {
            self.state.path = start.path;
        }
        runs_on
    }

    /// Goes on from the first of some states whose conditions hold, if there are any.
    pub(super) fn resume(&mut self, states: Vec<State>) -> bool {
        let joined = states.into_iter().rev().reduce(|later, earlier| self.join(earlier, later));
        joined.map(|state| self.state = state).is_some()
    }

    fn join(&mut self, mut a: State, mut b: State) -> State {
        let split = |a: &mut Vec<Term>, b: &mut Vec<Term>| {
            let shared = a.iter().zip(&*b).take_while(|(a, b)| a == b).count();
            [a.split_off(shared), b.split_off(shared)]
        };
        let paths = split(&mut a.path, &mut b.path);
        let [in_a, in_b] = paths.each_ref().map(|path| self.terms.all(path));
        a.path.push(self.terms.or(in_a, in_b));

        let [of_a, of_b] = split(&mut a.facts, &mut b.facts).map(|mut facts| {
            facts.retain(|fact| !paths.iter().any(|path| path.contains(fact)));
            self.terms.all(&facts)
        });
        if !(self.terms.is_flag(of_a, true) && self.terms.is_flag(of_b, true)) {
            a.facts.push(self.terms.make(Kind::If, [in_a, of_a, of_b]));
        }

        let changed =
            a.vars.iter().filter(|&(var, x)| b.vars.get(var) != Some(x)).map(|(var, _)| var);
        let added = b.vars.keys().filter(|var| !a.vars.contains_key(var));
        let written: BTreeSet<VarId> = changed.chain(added).copied().collect();
        for var in written {
            let [x, y] = [&a, &b].map(|state| state.var(&mut self.terms, var));
            let joined = match x == y || self.is_followed(var) {
                true => self.terms.make(Kind::If, [in_a, x, y]),
                false => self.terms.unknown([]),
            };
            a.vars.insert(var, joined);
        }
        let mut either = |x, y| if x == y { x } else { self.terms.make(Kind::If, [in_a, x, y]) };
        a.locals.retain(|local, x| b.locals.get(local).map(|&y| *x = either(*x, y)).is_some());
        a.result = a.result.zip(b.result).map(|(x, y)| either(x, y));
        a
    }
}
