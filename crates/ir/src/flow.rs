//! Where control can go.

use crate::{Stmt, StmtKind, walk_stmts};

/// Whether control can reach the end of a block, taking every condition to go either way.
pub fn runs_on(block: &[Stmt]) -> bool {
    block.iter().all(|stmt| match &stmt.kind {
        StmtKind::Return(_) | StmtKind::Break(_) | StmtKind::End(_) | StmtKind::Fault(_) => false,
        StmtKind::If(_, then, otherwise) => runs_on(then) || runs_on(otherwise),
        StmtKind::Match(_, arms) => arms.iter().any(|arm| runs_on(&arm.body)),
        StmtKind::Loop(label, body) => holds(body, &StmtKind::Break(*label)),
        StmtKind::Ask(ask) => {
            let certain = ask.offers.iter().any(|one| one.args.is_empty() && one.guard.is_none());
            ask.offers.iter().any(|offer| runs_on(&offer.body))
                || (!certain && runs_on(&ask.otherwise))
        }
        StmtKind::Let(..)
        | StmtKind::Assign(..)
        | StmtKind::Change(_)
        | StmtKind::Call { .. }
        | StmtKind::For { .. }
        | StmtKind::Roll(_)
        | StmtKind::Pick(..)
        | StmtKind::Uniform(_)
        | StmtKind::Umpire { .. }
        | StmtKind::Emit(..)
        | StmtKind::Branch(_)
        | StmtKind::Merge
        | StmtKind::Mark(..)
        | StmtKind::Tick
        | StmtKind::Boundary => true,
    })
}

/// Whether a block has a statement at any depth.
pub(crate) fn holds(block: &[Stmt], wanted: &StmtKind) -> bool {
    let mut found = false;
    walk_stmts(block, &mut |stmt| found |= stmt.kind == *wanted);
    found
}
