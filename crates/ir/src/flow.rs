//! Where control can go.

use crate::{Stmt, StmtKind};

/// Whether control can reach the end of a block, taking every condition to go either way.
pub fn runs_on(block: &[Stmt]) -> bool {
    block.iter().all(|stmt| match &stmt.kind {
        StmtKind::Return(_) | StmtKind::Break(_) | StmtKind::End(_) | StmtKind::Fault(_) => false,
        StmtKind::If(_, then, otherwise) => runs_on(then) || runs_on(otherwise),
        StmtKind::Match(_, arms) => arms.iter().any(|arm| runs_on(&arm.body)),
        StmtKind::Loop(..) => stmt.is_broken_out_of(),
        StmtKind::Ask(ask) => {
            ask.offers.iter().any(|offer| runs_on(&offer.body))
                || (!ask.always_asks() && runs_on(&ask.otherwise))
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
