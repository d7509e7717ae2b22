//! The charges inside an expression.

use std::mem::{replace, take};

use playsheet_ir::{Expr, ExprKind, Fold, FunctionId, Local, Op, Place, Reduce, Source, Type};

use super::bounds::{Work, add_calls};
use super::charge::{Charger, LONG, SMALL, amounts, each_of, is_large};

/// The interpreter sifts a set of up to so many members in one instruction.
const SIFTED: u64 = 64;
/// The most neighbours that a space is reckoned to have.
const NEIGHBOURS: u64 = 8;

impl Charger<'_> {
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
                self.search(expr, spaces, step, runs)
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
        let rounds = self.most_values(&fold.source);
        let runs = runs.saturating_mul(rounds);
        let each = each.map(|each| self.expr(each, runs)).unwrap_or_default();
        let mut round = Work::exactly(1).then(match &mut fold.filter {
            Some(filter) => self.expr(filter, runs).then(each.at_most(1)),
            None => each,
        });
        let is_sifted = matches!(fold.source, Source::Items(_)) && rounds <= SIFTED;
        if is_large(round, runs, if is_sifted { LONG / 4 } else { 0 }) {
            self.pay_before(fold.filter.get_or_insert(Expr::flag(true)), amounts(take(&mut round)));
        }
        source.then(round.at_most(rounds))
    }

    /// A `reach` is charged afterwards, by what it found, since one whose cost cannot fail is faster.
    fn search(&mut self, reach: &mut Expr, spaces: u64, step: Work, runs: u64) -> Work {
        let work = Work::exactly(1).then(step.at_most(spaces * NEIGHBOURS));
        if !is_large(work, runs, LONG) {
            return work;
        }
        let ty = reach.ty.clone();
        let found = self.locals.push(Local { name: "reached".into(), ty: ty.clone() });
        let mut rest = Expr::read(Place::Local(found), ty.clone());
        let count = Expr::apply(Op::Count, [rest.clone()], Type::whole(0, spaces as i64));
        self.pay_before(&mut rest, each_of(count, step.least.min(SMALL)));
        let search = replace(reach, Expr::flag(true));
        *reach = Expr { kind: ExprKind::Let(found, Box::new(search), Box::new(rest)), ty };
        Work::default()
    }

    /// An operand that may not be worked out.
    fn branch(&mut self, expr: &mut Expr, runs: u64) -> Work {
        let mut work = self.expr(expr, runs);
        if is_large(work, runs, LONG) {
            self.pay_before(expr, amounts(take(&mut work)));
        }
        work
    }

    fn pay_before(&mut self, expr: &mut Expr, args: Vec<Expr>) {
        self.charges += 1;
        let charge = Expr { kind: ExprKind::Call(self.meter.spend, args), ty: Type::Flag };
        let unread = self.locals.push(Local { name: "spent".into(), ty: Type::Flag });
        let (ty, body) = (expr.ty.clone(), replace(expr, Expr::flag(true)));
        *expr = Expr { kind: ExprKind::Let(unread, Box::new(charge), Box::new(body)), ty };
    }

    pub(super) fn call(&mut self, function: &mut FunctionId, runs: u64) -> Work {
        if let Some(work) = self.meter.small.get(function) {
            return work.then(Work::exactly(1));
        }
        add_calls(&mut self.calls, [(*function, runs)]);
        let work = self.meter.uncharged.get(function).copied().unwrap_or_default();
        if let Some(&charging) = self.meter.charging.get(function) {
            *function = charging;
            self.charges += 1;
        }
        work.then(Work::exactly(1))
    }
}
