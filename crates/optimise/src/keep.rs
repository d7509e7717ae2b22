//! The search that an `ask` offers is made once, and kept while the game waits.
//!
//! An engine holds no list of legal actions. It goes back to the source to count them, to pick one
//! and to check it, and would search the map each time. A waiting game changes only by being
//! resampled or loaded, and then the memo is empty and the source is used.

use std::collections::BTreeSet;
use std::mem::take;

use playsheet_ir::{
    Block, Expr, ExprKind, FunctionId, Program, Source, Stmt, StmtKind, Type, walk_stmts,
};

use crate::memos::Memo;
use crate::terms::{edit_each, played};

/// Each memo makes every game larger by a set of spaces.
const MOST_BITS: u64 = 1024;

pub(crate) fn keep(program: &mut Program) {
    let mut searchers = BTreeSet::new();
    for id in played(program) {
        let mut is_searcher = false;
        walk_stmts(&program.functions[id].body, &mut |stmt| {
            stmt.exprs(&mut |expr| is_searcher |= searches(expr, &searchers));
        });
        searchers.extend(is_searcher.then_some(id));
    }
    let (mut memos, mut bits) = (Vec::new(), 0);
    edit_each(program, |program, summary, _, function| {
        before_asks(&mut function.body, &mut |source| {
            let Type::Set(element) = &source.ty else { return None };
            let total = program.capacity(element).saturating_add(bits);
            if total > MOST_BITS || !searches(source, &searchers) || summary.faults(source) {
                return None;
            }
            bits = total;
            let doc = format!("What `{}` last offered.", function.about.name);
            let memo = Memo::add(program, &function.about, doc, &source.ty);
            let mut search = source.clone();
            search.renew_locals(&mut function.locals);
            *source = memo.is_empty().choose(source.clone(), memo.value(), source.ty.clone());
            let fill = memo.fill(search);
            memos.push(memo);
            Some(fill)
        });
    });
    if let Some(resample) = program.resample {
        let function = &mut program.functions[resample];
        let span = function.about.span;
        function.body.splice(0..0, memos.iter().map(|memo| Stmt { kind: memo.forget(), span }));
    }
}

fn searches(expr: &Expr, searchers: &BTreeSet<FunctionId>) -> bool {
    expr.has(|part| match &part.kind {
        ExprKind::Call(function, _) => searchers.contains(function),
        kind => matches!(kind, ExprKind::Reach(_)),
    })
}

/// Visits the set that each offer's first argument comes from, and puts what it gives before the
/// `ask`.
fn before_asks(block: &mut Block, visit: &mut impl FnMut(&mut Expr) -> Option<StmtKind>) {
    for mut stmt in take(block) {
        stmt.blocks_mut(&mut |inner| before_asks(inner, visit));
        if let StmtKind::Ask(ask) = &mut stmt.kind {
            for offer in &mut ask.offers {
                if let Some((_, Source::Items(source))) = offer.args.first_mut() {
                    block.extend(visit(source).map(|kind| Stmt { kind, span: stmt.span }));
                }
            }
        }
        block.push(stmt);
    }
}
