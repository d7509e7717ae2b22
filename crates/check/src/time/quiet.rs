//! An `ask` inside a trigger starts no new settling.
//!
//! An action may be called both from a trigger and from the sequence, and may even be waiting for
//! a settling in which it is called again. So triggers get copies of the actions that settle,
//! without the settling. That also keeps the call graph free of cycles.

use playsheet_ir::{FunctionId, StmtKind, walk_stmts_mut};
use rustc_hash::FxHashMap;

use super::settle::remove_calls;
use crate::checker::Checker;

impl Checker<'_> {
    /// Makes the roots, which nothing else calls, run without settling.
    pub(super) fn quieten(&mut self, roots: &[FunctionId]) {
        let settle = self.clock.settle;
        let mut quiet: FxHashMap<FunctionId, FunctionId> = FxHashMap::default();
        for id in self.program.callees_first(roots.iter().copied()) {
            let calls = self.program.functions[id].calls();
            if !calls.iter().any(|(callee, _)| *callee == settle || quiet.contains_key(callee)) {
                continue;
            }
            let mut copy = self.program.functions[id].clone();
            remove_calls(&mut copy.body, settle);
            walk_stmts_mut(&mut copy.body, &mut |stmt| {
                if let StmtKind::Call { function, .. } = &mut stmt.kind {
                    *function = quiet.get(function).copied().unwrap_or(*function);
                }
            });
            if roots.contains(&id) {
                self.program.functions[id] = copy;
            } else {
                copy.about.name += "_unsettled";
                copy.role = playsheet_ir::FunctionRole::Internal;
                quiet.insert(id, self.program.functions.push(copy));
            }
        }
    }
}
