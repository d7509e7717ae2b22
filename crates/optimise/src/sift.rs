//! Tests of constants in a filter become masks.
//!
//! `those r in Regiment where r.side is side` then looks up a set and intersects it, and whatever
//! tests are left are put only to the members that remain.

use playsheet_ir::{Expr, ExprKind, Op, Program, Reduce, Source, Type};

use crate::tables::Tables;
use crate::terms::{each_expr, edit_each, is_inhabited};

pub(crate) fn sift(program: &mut Program) {
    let mut tables = Tables::new();
    edit_each(program, |program, summary, _, function| {
        let mut body = std::mem::take(&mut function.body);
        each_expr(&mut body, &mut |expr| {
            let ExprKind::Fold(fold) = &mut expr.kind else { return };
            let (Source::Items(set), Some(filter)) = (&mut fold.source, &fold.filter) else {
                return;
            };
            if set.ty != Type::Set(Box::new(function.locals[fold.binder].ty.clone())) {
                return;
            }
            let (mut tests, mut has_faulted) = (filter.conjuncts(), false);
            let before = tests.len();
            tests.retain(|test| {
                // A mask must not spare a member an earlier test that could fault.
                has_faulted |= summary.faults(test);
                let mask = (!has_faulted)
                    .then(|| tables.passing(program, summary, function, test, fold.binder));
                let Some(Some(mask)) = mask else { return true };
                *set = Expr::apply(Op::Intersect, [set.clone(), mask], set.ty.clone());
                false
            });
            if tests.len() < before {
                fold.filter = tests.into_iter().cloned().reduce(Expr::and);
                shorten(expr);
            }
        });
        function.body = body;
    });
}

/// Does without a fold that only hands on its set, or asks whether that is empty.
fn shorten(expr: &mut Expr) {
    let ExprKind::Fold(fold) = &expr.kind else { return };
    let (Source::Items(set), None) = (&fold.source, &fold.filter) else { return };
    match &fold.reduce {
        Reduce::Any => *expr = is_inhabited(set.clone()),
        Reduce::Collect(each) if each.as_local() == Some(fold.binder) && set.ty == expr.ty => {
            *expr = set.clone();
        }
        Reduce::Collect(_) | Reduce::Sum(_) | Reduce::Least(_) | Reduce::Most(_) => {}
    }
}
