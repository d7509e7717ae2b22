//! Where lowered code uses its locals.

use playsheet_ir::{Change, Expr, ExprKind, LocalId, Place, Stmt, StmtKind, walk_stmts};
use rustc_hash::FxHashMap;

/// The local that an expression reads, if that is all it does.
pub(crate) fn as_local(expr: &Expr) -> Option<LocalId> {
    if let ExprKind::Read(Place::Local(local)) = expr.kind { Some(local) } else { None }
}

/// The position in a block of the last statement that reads or writes each local.
pub(crate) fn last_uses(block: &[Stmt]) -> FxHashMap<LocalId, usize> {
    let mut last = FxHashMap::default();
    for position in 0..block.len() {
        walk_stmts(&block[position..=position], &mut |stmt| {
            if let StmtKind::Assign(Place::Local(local), _)
            | StmtKind::Change(Change { place: Place::Local(local), .. }) = stmt.kind
            {
                last.insert(local, position);
            }
            stmt.exprs(&mut |expr| {
                expr.walk(&mut |part| last.extend(as_local(part).map(|it| (it, position))));
            });
        });
    }
    last
}
