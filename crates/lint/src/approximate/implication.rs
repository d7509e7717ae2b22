//! Conditions that cannot hold because a weaker one has just been found false.
//!
//! Ranges cannot say that no two lines are within 20cm, so they cannot tell that none are within
//! 18cm either. The text can. A state remembers which such conditions it has failed, until
//! something that they read is written.

use playsheet_ir::{
    Arena, Expr, ExprKind, Function, LocalId, Op, Place, Program, Reduce, Source, Stmt, StmtKind,
    Summary, VarId,
};
use rustc_hash::FxHashMap;

use super::domain::{Ints, narrow};
use crate::outline::{Outline, SiteId};

/// The most conditions that are compared, each with each.
const MOST_CONDITIONS: usize = 200;
/// The most steps that one comparison may take.
const MOST_STEPS: u32 = 500;

/// Each condition that implies or is implied by another, as bits of a state's `denied`.
#[derive(Default)]
pub(crate) struct Denials {
    /// The bit that an `if` sets when it fails.
    pub sets: FxHashMap<SiteId, u64>,
    /// The bits with any of which it must fail.
    pub refuted_by: FxHashMap<SiteId, u64>,
    /// The bits that a write clears.
    pub spoilt_by: Arena<VarId, u64>,
    /// The `if` that each bit is for.
    pub sites: Vec<SiteId>,
}

impl Denials {
    pub(super) fn new(program: &Program, summary: &Summary, outline: &Outline<'_>) -> Self {
        let conditions = outline.sites.iter().filter_map(|(id, site)| {
            let StmtKind::If(condition, ..) = &site.stmt.kind else { return None };
            is_worth_remembering(condition).then_some((id, condition))
        });
        let conditions: Vec<_> = conditions.take(MOST_CONDITIONS).collect();
        let spoilt_by = program.vars.ids().map(|_| 0).collect();
        let mut denials = Denials { spoilt_by, ..Denials::default() };
        for &(site, weak) in &conditions {
            let Some(bit) = 1_u64.checked_shl(denials.sites.len() as u32) else { break };
            let implies =
                |strong| Prover { program, pairs: Vec::new(), steps: 0 }.implies(strong, weak);
            let others = conditions.iter().filter(|(other, it)| *other != site && implies(it));
            let others: Vec<_> = others.map(|(other, _)| *other).collect();
            if !others.is_empty() {
                others.into_iter().for_each(|it| *denials.refuted_by.entry(it).or_default() |= bit);
                summary.of_expr(weak).reads.iter().for_each(|var| denials.spoilt_by[var] |= bit);
                denials.sets.insert(site, bit);
                denials.sites.push(site);
            }
        }
        denials
    }
}

/// Whether a condition reads no local but its own, and says more than ranges can.
fn is_worth_remembering(condition: &Expr) -> bool {
    let (mut read, mut bound, mut relates) = (Vec::new(), Vec::new(), false);
    condition.walk(&mut |part| match &part.kind {
        ExprKind::Read(Place::Local(local)) => read.push(*local),
        ExprKind::Let(local, ..) => bound.push(*local),
        ExprKind::Fold(fold) => {
            bound.push(fold.binder);
            relates = true;
        }
        ExprKind::Apply(_, operands) => {
            relates |= operands.iter().filter(|it| it.as_literal().is_none()).count() > 1;
        }
        ExprKind::Call(..) | ExprKind::Where(..) | ExprKind::Reach(_) | ExprKind::Or(..) => {
            relates = true;
        }
        ExprKind::Literal(_) | ExprKind::Read(_) | ExprKind::And(..) | ExprKind::If(..) => {}
    });
    relates && read.iter().all(|local| bound.contains(local))
}

/// The expression that is the whole of a function.
pub(crate) fn sole_result(function: &Function) -> Option<&Expr> {
    if let [Stmt { kind: StmtKind::Return(result), .. }] = &function.body[..] {
        result.as_ref()
    } else {
        None
    }
}

struct Prover<'p> {
    program: &'p Program,
    /// The locals of the one expression and of the other that hold the same value.
    pairs: Vec<(LocalId, LocalId)>,
    steps: u32,
}

impl<'p> Prover<'p> {
    /// Whether `b` is sure to hold if `a` does.
    fn implies(&mut self, a: &'p Expr, b: &'p Expr) -> bool {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return false;
        }
        let (a, b) = (self.unfolded(a), self.unfolded(b));
        match (&a.kind, &b.kind) {
            _ if self.same(a, b) => true,
            (_, ExprKind::And(x, y)) => self.implies(a, x) && self.implies(a, y),
            (ExprKind::Or(x, y), _) => self.implies(x, b) && self.implies(y, b),
            (ExprKind::And(x, y), _) if self.implies(x, b) || self.implies(y, b) => true,
            (_, ExprKind::Or(x, y)) => self.implies(a, x) || self.implies(a, y),
            (ExprKind::Apply(Op::Not, x), ExprKind::Apply(Op::Not, y)) => {
                let flip =
                    |pairs: &mut Vec<_>| pairs.iter_mut().for_each(|(a, b)| std::mem::swap(a, b));
                flip(&mut self.pairs);
                let implies = self.implies(&y[0], &x[0]);
                flip(&mut self.pairs);
                implies
            }
            (ExprKind::Apply(Op::Compare(p), x), ExprKind::Apply(Op::Compare(q), y)) => {
                let all = Ints::between(i64::MIN, i64::MAX);
                let allowed = |comparison, limit| narrow(&all, comparison, &Ints::only(limit));
                let limits = x[1].as_scalar().zip(y[1].as_scalar());
                let limits = limits.or_else(|| self.same(&x[1], &y[1]).then_some((0, 0)));
                self.program.bounds(&x[0].ty).is_some()
                    && limits.is_some_and(|(m, n)| allowed(*q, n).covers(&allowed(*p, m)))
                    && self.same(&x[0], &y[0])
            }
            (ExprKind::Fold(x), ExprKind::Fold(y)) => {
                let (Source::Items(xs), Source::Items(ys)) = (&x.source, &y.source) else {
                    return false;
                };
                [&x.reduce, &y.reduce] == [&Reduce::Any; 2]
                    && self.same(xs, ys)
                    && self.paired((x.binder, y.binder), |this| match (&x.filter, &y.filter) {
                        (Some(x), Some(y)) => this.implies(x, y),
                        (_, y) => y.is_none(),
                    })
            }
            _ => false,
        }
    }

    /// What a rule without inputs stands for.
    fn unfolded(&self, expr: &'p Expr) -> &'p Expr {
        let ExprKind::Call(function, args) = &expr.kind else { return expr };
        let result = sole_result(&self.program.functions[*function]).filter(|_| args.is_empty());
        result.map_or(expr, |result| self.unfolded(result))
    }

    fn paired(&mut self, pair: (LocalId, LocalId), test: impl FnOnce(&mut Self) -> bool) -> bool {
        self.pairs.push(pair);
        let passes = test(self);
        self.pairs.pop();
        passes
    }

    /// Whether two expressions differ only in the names of their locals.
    fn same(&mut self, a: &'p Expr, b: &'p Expr) -> bool {
        let operands = |this: &mut Self| {
            let (mut xs, mut ys) = (Vec::new(), Vec::new());
            a.exprs(&mut |it| xs.push(it));
            b.exprs(&mut |it| ys.push(it));
            xs.len() == ys.len() && xs.into_iter().zip(ys).all(|(x, y)| this.same(x, y))
        };
        use std::mem::discriminant;
        match (&a.kind, &b.kind) {
            _ if a.ty != b.ty => false,
            (ExprKind::Literal(x), ExprKind::Literal(y)) => x == y,
            (ExprKind::Read(Place::Local(x)), ExprKind::Read(Place::Local(y))) => {
                self.pairs.iter().rfind(|(a, b)| a == x || b == y) == Some(&(*x, *y))
            }
            (ExprKind::Read(Place::Cell(x, _)), ExprKind::Read(Place::Cell(y, _)))
            | (ExprKind::Where(x, _), ExprKind::Where(y, _)) => x == y && operands(self),
            (ExprKind::Call(x, _), ExprKind::Call(y, _)) => x == y && operands(self),
            (ExprKind::Apply(x, _), ExprKind::Apply(y, _)) => x == y && operands(self),
            (ExprKind::And(..), ExprKind::And(..))
            | (ExprKind::Or(..), ExprKind::Or(..))
            | (ExprKind::If(..), ExprKind::If(..)) => operands(self),
            (ExprKind::Let(x, v, rest), ExprKind::Let(y, w, more)) => {
                self.same(v, w) && self.paired((*x, *y), |this| this.same(rest, more))
            }
            (ExprKind::Fold(x), ExprKind::Fold(y)) => {
                matches!((&x.source, &y.source), (Source::Items(_), Source::Items(_)))
                    && discriminant(&x.reduce) == discriminant(&y.reduce)
                    && self.paired((x.binder, y.binder), operands)
            }
            _ => false,
        }
    }
}
