//! Where control can go.

use std::collections::BTreeSet;

use super::Verdict;
use crate::{Program, Stmt, StmtKind, walk_stmts};

/// Only without a cycle can every function come after all that it calls.
pub(super) fn no_recursion(program: &Program) -> Verdict {
    let mut earlier = BTreeSet::new();
    for id in program.callees_first(program.functions.ids()) {
        for (callee, _) in program.functions[id].calls() {
            ensure!(earlier.contains(&callee), "{} is recursive", program.function_name(callee));
        }
        earlier.insert(id);
    }
    Ok(())
}

/// Whether control can reach the end of a block, taking every condition to go either way.
pub(super) fn runs_on(block: &[Stmt]) -> bool {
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
        | StmtKind::Tick
        | StmtKind::Boundary => true,
    })
}

/// Whether a block has a statement at any depth.
pub(super) fn holds(block: &[Stmt], wanted: &StmtKind) -> bool {
    let mut found = false;
    walk_stmts(block, &mut |stmt| found |= stmt.kind == *wanted);
    found
}
