//! Refuses a rule or an action that could never be run to its end.
//!
//! Sixty rules that each call the last twice are short to write, and so are two loops of a million
//! rounds. This counts the operations that a function is *sure* to do: the cheapest branch, the
//! fewest rounds, and nothing after a way out. So no game that can be played is refused. What is
//! slow only in some positions is cut off by the interpreter instead.

use playsheet_ir::{
    Arena, Expr, ExprKind, Fold, FunctionId, FunctionRole, MAX_OPERATIONS, Reduce, Source, Span,
    Stmt, StmtKind, Value,
};
use playsheet_source::Code;

use crate::checker::Checker;

/// The least that some code does.
#[derive(Clone, Copy, Default)]
struct Work {
    operations: u64,
    /// Whether it may leave its loop or its function, so that what follows may not run.
    leaves: bool,
    /// Whether it may end the game, so that what follows a call of it may not run either.
    ends: bool,
}

impl Work {
    fn of(operations: u64) -> Self {
        Work { operations, ..Work::default() }
    }

    fn then(self, next: Work) -> Self {
        let sure = if self.leaves || self.ends { 0 } else { next.operations };
        Work { operations: self.operations.saturating_add(sure), ..self.or(next) }
    }

    fn or(self, other: Work) -> Self {
        Work {
            operations: self.operations.min(other.operations),
            leaves: self.leaves || other.leaves,
            ends: self.ends || other.ends,
        }
    }

    fn times(self, rounds: u64) -> Self {
        let rounds = if self.leaves || self.ends { rounds.min(1) } else { rounds };
        Work { operations: self.operations.saturating_add(1).saturating_mul(rounds), ..self }
    }
}

struct Counter {
    functions: Arena<FunctionId, Work>,
    /// The first statement that was found to be too much work.
    excess: Option<Span>,
}

impl Checker<'_> {
    pub(crate) fn limit_work(&mut self) {
        let all = &self.program.functions;
        let functions = all.values().map(|_| Work::default()).collect();
        let mut counter = Counter { functions, excess: None };
        // An example or a question has a budget of its own.
        let played = all.ids().filter(|&id| all[id].role != FunctionRole::Script);
        for id in self.program.callees_first(played) {
            counter.functions[id] = Work { leaves: false, ..counter.block(&all[id].body) };
        }
        if let Some(span) = counter.excess {
            let message = format!(
                "this is too much work: the limit is {MAX_OPERATIONS} operations at a stretch"
            );
            let help = "give its loops fewer rounds, or name with `let` what it works out twice";
            self.error(Code::Limit, span, message, help);
        }
    }
}

impl Counter {
    fn block(&mut self, block: &[Stmt]) -> Work {
        block.iter().fold(Work::default(), |before, stmt| {
            let work = before.then(self.stmt(stmt));
            if work.operations > MAX_OPERATIONS {
                self.excess.get_or_insert(stmt.span);
            }
            work
        })
    }

    fn stmt(&mut self, stmt: &Stmt) -> Work {
        let mut branches = Vec::new();
        stmt.blocks(&mut |block| branches.push(self.block(block)));
        let inside = branches.into_iter().reduce(Work::or).unwrap_or_default();
        let mut operands = Work::of(1);
        stmt.exprs(&mut |expr| operands = operands.then(self.expr(expr)));
        match &stmt.kind {
            StmtKind::Call { function, .. } => operands.then(self.functions[*function]),
            StmtKind::For { source, .. } => operands.then(inside.times(fewest(source))),
            StmtKind::Break(_) | StmtKind::Return(_) => Work { leaves: true, ..operands },
            StmtKind::End(_) => Work { ends: true, ..operands },
            StmtKind::Ask(ask) => {
                let offers = ask.offers.iter().map(|offer| {
                    let guard = offer.guard.as_ref().map(|guard| self.expr(guard));
                    let counts = offer.args.iter().map(|(_, source)| fewest(source));
                    counts.fold(guard.unwrap_or_default(), Work::times)
                });
                offers.fold(Work::of(1), Work::then).then(inside)
            }
            _ => operands.then(inside),
        }
    }

    fn expr(&self, expr: &Expr) -> Work {
        let mut work = Work::of(1);
        match &expr.kind {
            ExprKind::And(first, _) | ExprKind::Or(first, _) => work.then(self.expr(first)),
            ExprKind::If(condition, a, b) => {
                work.then(self.expr(condition)).then(self.expr(a).or(self.expr(b)))
            }
            ExprKind::Fold(fold) => {
                fold.source.exprs(&mut |operand| work = work.then(self.expr(operand)));
                let rounds = self.round(fold).times(fewest(&fold.source));
                work.then(Work::of(rounds.operations))
            }
            kind => {
                expr.exprs(&mut |operand| work = work.then(self.expr(operand)));
                match kind {
                    ExprKind::Call(function, _) => work.then(self.functions[*function]),
                    _ => work,
                }
            }
        }
    }

    /// What a fold does for one value.
    fn round(&self, fold: &Fold) -> Work {
        let filter = fold.filter.as_ref().map(|filter| self.expr(filter));
        match &fold.reduce {
            Reduce::Any => Work { leaves: true, ..filter.unwrap_or_default() },
            Reduce::Collect(each)
            | Reduce::Sum(each)
            | Reduce::Least(each)
            | Reduce::Most(each) => filter.unwrap_or_else(|| self.expr(each)),
        }
    }
}

/// How many values a source is sure to have.
fn fewest(source: &Source) -> u64 {
    match source {
        Source::Items(items) => match items.as_literal() {
            Some(Value::Set(members)) => members.len() as u64,
            Some(Value::List(items)) => items.len() as u64,
            _ => 0,
        },
        Source::Range(first, last, step) => match (first.ty.range(), last.ty.range()) {
            (Some(first), Some(last)) if last.min >= first.max => {
                last.min.abs_diff(first.max) / step.unsigned_abs() + 1
            }
            _ => 0,
        },
        Source::Points { .. } => 0,
    }
}
