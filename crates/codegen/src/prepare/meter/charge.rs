//! Puts the charges into one function.
//!
//! Each method is told how many times its code can run, adds the charges that this calls for, and
//! gives the work of one run that is still uncharged.

use std::mem::{replace, take};

use playsheet_ir::{
    Arena, Block, Expr, ExprKind, Fold, Function, FunctionId, Local, LocalId, MAX_OPERATIONS, Op,
    Place, Program, Reduce, Roll, Source, Stmt, StmtKind, Type, any_stmt,
};

use super::Meter;
use super::bounds::{Calls, Work, add_calls, most_values};

/// Code that cannot come to more operations than this is not charged for.
const LARGE: u64 = 10_000_000;
/// Code without a loop is worth a charge of its own if one run can be more than this.
const LONG: u64 = 32;
/// The passes that the default budget allows a loop with no fixed end. If it holds a decision, one
/// pass is reckoned with, since the count starts again there, and its ticks still end it.
const PASSES: u64 = 100_000;
/// The interpreter sifts a set of up to so many members in one instruction.
const SIFTED: u64 = 64;
/// The most neighbours that a space is reckoned to have.
const NEIGHBOURS: u64 = 8;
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
    meter: &'a Meter,
    pub(super) locals: Arena<LocalId, Local>,
    calls: Calls,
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
                let rounds = most_values(self.program, source);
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
        let operands = [roll.count.clone(), Expr::whole(DIE as i64)];
        let amount = Expr::apply(Op::Multiply, operands, Type::whole(0, work.most as i64));
        before.push(self.spend(vec![amount, Expr::whole(0)]));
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

    pub(super) fn expr(&mut self, expr: &mut Expr, runs: u64) -> Work {
        match &mut expr.kind {
            ExprKind::Fold(fold) => return self.fold(fold, runs),
            ExprKind::And(first, second) | ExprKind::Or(first, second) => {
                return self.expr(first, runs).then(self.branch(second, runs).at_most(1));
            }
            ExprKind::If(condition, then, otherwise) => {
                let either = self.branch(then, runs).or(self.branch(otherwise, runs));
                return self.expr(condition, runs).then(either);
            }
            _ => {}
        }
        let mut operands = Work::default();
        expr.exprs_mut(&mut |operand| operands = operands.then(self.expr(operand, runs)));
        operands.then(match &mut expr.kind {
            ExprKind::Call(function, _) => self.call(function, runs),
            ExprKind::Reach(reach) => {
                let spaces = self.program.domains[reach.map].members.len() as u64;
                let steps = spaces * NEIGHBOURS;
                let step = self.call(&mut reach.cost, runs.saturating_mul(steps));
                Work::exactly(1).then(step.at_most(steps))
            }
            ExprKind::Where(var, _) => {
                Work::exactly(self.program.cell_count(*var).div_ceil(SIFTED))
            }
            ExprKind::Apply(Op::Not | Op::Cast | Op::Present | Op::Unwrap(_), _) => Work::default(),
            ExprKind::Apply(..) => Work::exactly(1),
            _ => Work::default(),
        })
    }

    fn fold(&mut self, fold: &mut Fold, runs: u64) -> Work {
        let mut source = Work::exactly(1);
        fold.source.exprs_mut(&mut |operand| source = source.then(self.expr(operand, runs)));
        let each = match &mut fold.reduce {
            Reduce::Any if fold.filter.is_none() => return source,
            Reduce::Any => None,
            Reduce::Collect(each)
            | Reduce::Sum(each)
            | Reduce::Least(each)
            | Reduce::Most(each) => Some(each),
        };
        let rounds = most_values(self.program, &fold.source);
        let runs = runs.saturating_mul(rounds);
        let each = each.map(|each| self.expr(each, runs)).unwrap_or_default();
        let mut round = Work::exactly(1).then(match &mut fold.filter {
            Some(filter) => self.expr(filter, runs).then(each.at_most(1)),
            None => each,
        });
        let is_sifted = matches!(fold.source, Source::Items(_)) && rounds <= SIFTED;
        if is_large(round, runs, if is_sifted { LONG / 4 } else { 0 }) {
            self.pay_before(fold.filter.get_or_insert(Expr::flag(true)), take(&mut round));
        }
        source.then(round.at_most(rounds))
    }

    /// An operand that may not be worked out.
    fn branch(&mut self, expr: &mut Expr, runs: u64) -> Work {
        let mut work = self.expr(expr, runs);
        if is_large(work, runs, LONG) {
            self.pay_before(expr, take(&mut work));
        }
        work
    }

    fn pay_before(&mut self, expr: &mut Expr, work: Work) {
        self.charges += 1;
        let charge = Expr { kind: ExprKind::Call(self.meter.spend, amounts(work)), ty: Type::Flag };
        let unread = self.locals.push(Local { name: "spent".into(), ty: Type::Flag });
        let (ty, body) = (expr.ty.clone(), replace(expr, Expr::flag(true)));
        *expr = Expr { kind: ExprKind::Let(unread, Box::new(charge), Box::new(body)), ty };
    }

    fn call(&mut self, function: &mut FunctionId, runs: u64) -> Work {
        add_calls(&mut self.calls, [(*function, runs)]);
        let work = self.meter.uncharged.get(function).copied().unwrap_or_default();
        if let Some(&charging) = self.meter.charging.get(function) {
            *function = charging;
            self.charges += 1;
        }
        work.then(Work::exactly(1))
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
fn is_large(work: Work, runs: u64, above: u64) -> bool {
    (work.most > above || work.logged.is_some()) && work.most.saturating_mul(runs) > LARGE
}

/// The arguments of a charge.
pub(super) fn amounts(work: Work) -> Vec<Expr> {
    let amount = |operations: u64| Expr::whole(operations.min(MAX_OPERATIONS + 1) as i64);
    vec![amount(work.least.max(1)), amount(work.logged.unwrap_or(0))]
}
