//! What can be made only when every body has been lowered.
//!
//! A function whose body depends on text that comes later is handed out empty, and filled here.
//! The order matters: each pass must see the writes and the decisions that those before it add.

use playsheet_ir::{Block, FunctionId, Stmt, StmtKind, Summary, walk_stmts};
use rustc_hash::FxHashSet;

use crate::body::Body;
use crate::checker::{Checker, made_up};
use crate::time::Timeline;

impl Checker<'_> {
    pub(crate) fn assemble(&mut self, timeline: Timeline) {
        let doc = "Discards the cards that are still held aside.";
        let discard =
            self.function(made_up("discard_drawn", doc, self.program.about.span), |body| {
                body.discard_drawn();
                None
            });
        self.assemble_piles();
        self.assemble_secrets();
        self.assemble_togethers();
        self.assemble_delays();
        self.unsettle_clauses(&timeline);
        let summary = Summary::new(&self.program);
        self.assemble_validation(&summary);
        self.hide_unused_piles(&summary);
        self.assemble_settling(&timeline, discard);
        self.assemble_setup(&timeline);
        self.count_turns(&timeline);
    }

    /// Gives a function that was handed out early its real body.
    pub(crate) fn fill(&mut self, function: FunctionId, build: impl FnOnce(&mut Body<'_, '_>)) {
        let span = self.program.functions[function].about.span;
        let mut body = Body::new(self, "", span);
        let block: Block = body.nested(build);
        let Body { params, locals, .. } = body;
        let function = &mut self.program.functions[function];
        (function.body, function.params, function.locals) = (block, params, locals);
    }

    /// Adds to the end of a function that runs off its end.
    pub(crate) fn extend(&mut self, function: FunctionId, build: impl FnOnce(&mut Body<'_, '_>)) {
        let old = self.program.functions[function].clone();
        self.fill(function, |body| {
            body.reopen(old);
            build(body);
        });
    }

    /// Removes every call of those of some functions that do nothing.
    pub(crate) fn drop_if_empty(&mut self, hooks: impl IntoIterator<Item = FunctionId>) {
        let functions = &mut self.program.functions;
        let empty: FxHashSet<_> =
            hooks.into_iter().filter(|&it| functions[it].body.is_empty()).collect();
        if !empty.is_empty() {
            functions
                .values_mut()
                .for_each(|it| remove_calls(&mut it.body, &|id| empty.contains(&id)));
        }
    }

    /// Visits every statement that some functions can run.
    pub(crate) fn walk_reached(&self, roots: &[FunctionId], visit: &mut impl FnMut(&Stmt)) {
        for function in self.program.callees_first(roots.iter().copied()) {
            walk_stmts(&self.program.functions[function].body, visit);
        }
    }
}

/// Removes every call of the functions that pass a test.
pub(crate) fn remove_calls(block: &mut Block, of: &impl Fn(FunctionId) -> bool) {
    block.retain(|stmt| !matches!(stmt.kind, StmtKind::Call { function, .. } if of(function)));
    block.iter_mut().for_each(|stmt| stmt.blocks_mut(&mut |inner| remove_calls(inner, of)));
}
