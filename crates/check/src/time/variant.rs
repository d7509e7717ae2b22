//! Copies of actions for the places where they must behave differently.
//!
//! An `ask` inside a trigger or a private branch starts no settling, and a branch logs its writes.
//! The same action may also be called from the sequence, and may even be waiting for the settling
//! in which it is called again. So such places get copies, which also keeps the call graph free of
//! cycles. Only an action that differs, or calls one that does, is copied.

use playsheet_ir::{Block, FunctionId, FunctionRole, StmtKind, walk_stmts_mut};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::assemble::remove_calls;
use crate::checker::Checker;

impl Checker<'_> {
    /// Makes the roots, which nothing else calls, run without settling and with `rewrite` applied
    /// to all that they reach. The names of the copies end in `suffix`.
    pub(crate) fn specialise(
        &mut self,
        roots: &[FunctionId],
        suffix: &str,
        rewrite: &mut dyn FnMut(&mut Self, &mut Block),
    ) {
        let mut copies: FxHashMap<FunctionId, FunctionId> = FxHashMap::default();
        let is_root: FxHashSet<_> = roots.iter().collect();
        for id in self.program.callees_first(roots.iter().copied()) {
            let mut copy = self.program.functions[id].clone();
            remove_calls(&mut copy.body, &|it| it == self.clock.settle);
            walk_stmts_mut(&mut copy.body, &mut |stmt| {
                if let StmtKind::Call { function, .. } = &mut stmt.kind {
                    *function = copies.get(function).copied().unwrap_or(*function);
                }
            });
            rewrite(self, &mut copy.body);
            if is_root.contains(&id) {
                self.program.functions[id] = copy;
            } else if copy.body != self.program.functions[id].body {
                copy.about.name += suffix;
                copy.role = FunctionRole::Internal;
                copies.insert(id, self.program.functions.push(copy));
            }
        }
    }
}
