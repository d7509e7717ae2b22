//! Puts the charges into one function.
//!
//! Each method is told how many times its code can run, adds the charges that this calls for, and
//! gives the work of one run that is still uncharged.

use std::mem::{replace, take};

use playsheet_ir::{
    Arena, Block, Expr, Function, FunctionId, Local, LocalId, MAX_OPERATIONS, Op, Place, Program,
    Roll, Source, Stmt, StmtKind, Type, any_stmt,
};

use super::Meter;
use super::bounds::{Calls, Work, add_calls, most_values};

/// Code that cannot come to more operations than this is not charged for.
const LARGE: u64 = 10_000_000;
/// Code without a loop is worth a charge of its own if one run can be more than this.
pub(super) const LONG: u64 = 32;
/// A rule that is never more than this is left as it is, and its caller charges for it.
pub(super) const SMALL: u64 = 500;
/// The passes that the default budget allows a loop with no fixed end. If it holds a decision, one
/// pass is reckoned with, since the count starts again there, and its ticks still end it.
const PASSES: u64 = 100_000;
/// What the interpreter counts for one die.
const DIE: u64 = 4;
/// What it counts for an event, so that a log cannot use up the memory.
const EVENT: u64 = 200;
/// A store is logged only if it changes something, so it counts for a part of an event.
const STORE: u64 = EVENT / 8;

/// What came of charging a function.
pub(super) struct Charged {
    /// The function with its charges, if it or a rule that it calls has any.
    pub(super) function: Option<Function>,
    pub(super) uncharged: Work,
    pub(super) calls: Calls,
}

pub(super) struct Charger<'a> {
    pub(super) program: &'a Program,
    pub(super) meter: &'a Meter,
    pub(super) locals: Arena<LocalId, Local>,
    pub(super) calls: Calls,
    /// How many charges, and calls of rules that charge, have been written.
    pub(super) charges: usize,
}

impl Charger<'_> {
    pub(super) fn charge(program: &Program, meter: &Meter, id: FunctionId) -> Charged {
        let mut function = program.functions[id].clone();
        let locals = take(&mut function.locals);
        let mut charger = Charger { program, meter, locals, calls: Calls::new(), charges: 0 };
        let runs = meter.runs.get(&id).copied().unwrap_or_default();
        let uncharged = charger.block(&mut function.body, runs, false);
        let Charger { locals, calls, charges, .. } = charger;
        let function = (charges > 0).then_some(Function { locals, ..function });
        Charged { function, uncharged, calls }
    }

    pub(super) fn most_values(&self, source: &Source) -> u64 {
        most_values(self.program, &self.meter.summary, source)
    }

    fn block(&mut self, block: &mut Block, runs: u64, is_repeated: bool) -> Work {
        let span = block.first().map(|first| first.span).unwrap_or_default();
        // It goes backwards, so that what follows a way out is charged for only if it is reached.
        let (mut reversed, mut rest) = (Vec::new(), Work::default());
        for mut stmt in take(block).into_iter().rev() {
            let (span, mut before) = (stmt.span, Vec::new());
            let leaves = |it: &Stmt| matches!(it.kind, StmtKind::Break(_) | StmtKind::Return(_));
            if rest.most > 0 && any_stmt(std::slice::from_ref(&stmt), leaves) {
                reversed.extend(self.pay(&mut rest, runs, LONG).map(|kind| Stmt { kind, span }));
                rest = rest.at_most(1);
            }
            rest = rest.then(self.stmt(&mut stmt, runs, &mut before));
            reversed.push(stmt);
            reversed.extend(before.into_iter().rev().map(|kind| Stmt { kind, span }));
        }
        let mut work = rest.then(Work::exactly(is_repeated.into()));
        let charge = self.pay(&mut work, runs, if is_repeated { 0 } else { LONG });
        block.extend(charge.map(|kind| Stmt { kind, span }));
        block.extend(reversed.into_iter().rev());
        work
    }

    /// `before` takes the statements that must run first.
    fn stmt(&mut self, stmt: &mut Stmt, runs: u64, before: &mut Vec<StmtKind>) -> Work {
        let mut work = Work::default();
        if let StmtKind::Ask(ask) = &mut stmt.kind {
            work = self.ask(ask, runs, before);
        } else if let StmtKind::Emit(..) = stmt.kind {
            // An event is made in a closure, which cannot fail.
            stmt.exprs_mut(&mut |told| work = work.then(self.first(told, "told", runs, before)));
            work = work.at_most(1).then(Work::logging(EVENT));
        } else {
            stmt.exprs_mut(&mut |operand| work = work.then(self.expr(operand, runs)));
        }
        if let Some(Place::Cell(var, _)) = stmt.stored()
            && self.program.vars[*var].announce.is_some()
        {
            work = work.then(Work::logging(STORE));
        }
        work.then(match &mut stmt.kind {
            StmtKind::For { source, body, .. } => {
                let rounds = self.most_values(source);
                self.block(body, runs.saturating_mul(rounds), true).at_most(rounds)
            }
            StmtKind::Loop(_, body) => {
                let effects = self.meter.summary.of_block(body);
                let passes = if effects.ticks && !effects.asks { PASSES } else { 1 };
                self.block(body, runs.saturating_mul(passes), true).at_most(passes)
            }
            StmtKind::Call { function, .. } => self.call(function, runs),
            StmtKind::Roll(roll) => self.roll(roll, runs, before).then(Work::logging(EVENT)),
            StmtKind::Let(..) | StmtKind::Emit(..) | StmtKind::Mark(..) => Work::default(),
            _ => self.branches(stmt, runs).then(Work::exactly(1)),
        })
    }

    /// The blocks of a statement that runs one of them.
    fn branches(&mut self, stmt: &mut Stmt, runs: u64) -> Work {
        let (before, mut most, mut works) = (take(&mut self.calls), Calls::new(), Vec::new());
        stmt.blocks_mut(&mut |branch| {
            works.push(self.block(branch, runs, false));
            for (callee, runs) in take(&mut self.calls) {
                most.entry(callee).and_modify(|most| *most = runs.max(*most)).or_insert(runs);
            }
        });
        self.calls = before;
        add_calls(&mut self.calls, most);
        works.into_iter().reduce(Work::or).unwrap_or_default()
    }

    fn roll(&mut self, roll: &mut Roll, runs: u64, before: &mut Vec<StmtKind>) -> Work {
        let Some(dice) = roll.count.ty.range() else { return Work::exactly(DIE) };
        let cost = |dice: i64| dice.unsigned_abs() * DIE;
        let work = Work { least: cost(dice.min), most: cost(dice.max), logged: None };
        if dice.min == dice.max || !is_large(work, runs, LONG) {
            return work;
        }
        self.name(&mut roll.count, "dice", before);
        before.push(self.spend(each_of(roll.count.clone(), DIE)));
        Work::default()
    }

    /// As [`expr`](Self::expr), but if it charges, it is worked out before its statement.
    pub(super) fn first(
        &mut self,
        expr: &mut Expr,
        name: &str,
        runs: u64,
        before: &mut Vec<StmtKind>,
    ) -> Work {
        let charges = self.charges;
        let work = self.expr(expr, runs);
        if self.charges > charges {
            self.name(expr, name, before);
        }
        work
    }

    pub(super) fn name(&mut self, expr: &mut Expr, name: &str, before: &mut Vec<StmtKind>) {
        if !crate::prepare::is_atom(expr) {
            let ty = expr.ty.clone();
            let local = self.locals.push(Local { name: name.into(), ty: ty.clone() });
            before.push(StmtKind::Let(local, replace(expr, Expr::read(Place::Local(local), ty))));
        }
    }

    /// The statement that charges for some work, if it [is large](is_large). None is then left.
    fn pay(&mut self, work: &mut Work, runs: u64, above: u64) -> Option<StmtKind> {
        is_large(*work, runs, above).then(|| self.spend(amounts(take(work))))
    }

    pub(super) fn spend(&mut self, args: Vec<Expr>) -> StmtKind {
        self.charges += 1;
        StmtKind::Call { into: None, function: self.meter.spend, args }
    }
}

/// Whether one run can log or be `above` so many operations, and all its runs [`LARGE`].
pub(super) fn is_large(work: Work, runs: u64, above: u64) -> bool {
    (work.most > above || work.logged.is_some()) && work.most.saturating_mul(runs) > LARGE
}

/// The arguments of a charge.
pub(super) fn amounts(work: Work) -> Vec<Expr> {
    let amount = |operations: u64| Expr::whole(operations.min(MAX_OPERATIONS + 1) as i64);
    vec![amount(work.least.max(1)), amount(work.logged.unwrap_or(0))]
}

/// The arguments of a charge for a number of things that cost so much each.
pub(super) fn each_of(count: Expr, each: u64) -> Vec<Expr> {
    let most = count.ty.range().map_or(0, |range| range.max) * each as i64;
    let operands = [count, Expr::whole(each as i64)];
    vec![Expr::apply(Op::Multiply, operands, Type::whole(0, most)), Expr::whole(0)]
}
