//! Which locals a function still needs at each place in it.
//!
//! A paused game keeps only these, so that two games which will go on alike are equal.
//!
//! One backward pass over the body is repeated until no loop's head learns of another local. That
//! takes a pass or so for each level of nesting, where solving each loop in turn would double.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::{Ask, LocalId, LoopId, Place, Stmt, StmtKind};

type Locals = BTreeSet<LocalId>;

/// The locals of one function that may be read before they are next set. Each list of them is in
/// rising order.
#[derive(Default)]
pub struct Liveness {
    before: FxHashMap<*const Stmt, Locals>,
    after: FxHashMap<*const Stmt, Locals>,
    /// While each `Ask` waits.
    waiting: FxHashMap<*const Stmt, Locals>,
    heads: FxHashMap<LoopId, Locals>,
    exits: FxHashMap<LoopId, Locals>,
    changed: bool,
}

impl Liveness {
    /// Works them out for a body, which must not move while they are used.
    pub fn new(body: &[Stmt]) -> Self {
        Self::with_cursors(body, [])
    }

    /// As [`new`](Self::new), where each pass of some loops reads a local that holds its position.
    pub fn with_cursors(
        body: &[Stmt],
        cursors: impl IntoIterator<Item = (LoopId, LocalId)>,
    ) -> Self {
        let mut liveness = Liveness { changed: true, ..Liveness::default() };
        for (label, cursor) in cursors {
            liveness.heads.entry(label).or_default().insert(cursor);
        }
        while std::mem::take(&mut liveness.changed) {
            liveness.block(body, Locals::new());
        }
        liveness
    }

    /// Whether a local may be read after the game pauses in a statement.
    pub fn keeps(&self, stmt: &Stmt, local: LocalId) -> bool {
        let sets = if let StmtKind::Ask(_) = stmt.kind { &self.waiting } else { &self.after };
        let is_live = sets.get(&std::ptr::from_ref(stmt)).is_some_and(|it| it.contains(&local));
        is_live && stmt.introduced() != Some(local)
    }

    /// Those that are live when a statement begins.
    pub fn before(&self, stmt: &Stmt) -> impl Iterator<Item = LocalId> {
        self.before.get(&std::ptr::from_ref(stmt)).into_iter().flatten().copied()
    }

    /// Those that are live once a statement has run to its end.
    pub fn after(&self, stmt: &Stmt) -> impl Iterator<Item = LocalId> {
        self.after.get(&std::ptr::from_ref(stmt)).into_iter().flatten().copied()
    }

    /// Those that are live before each pass of a loop.
    pub fn at_head(&self, label: LoopId) -> impl Iterator<Item = LocalId> {
        self.heads.get(&label).into_iter().flatten().copied()
    }

    /// What is live before a block, given what is live after it.
    fn block(&mut self, block: &[Stmt], after: Locals) -> Locals {
        block.iter().rev().fold(after, |live, stmt| {
            self.after.insert(stmt, live.clone());
            let mut live = self.once_evaluated(stmt, live);
            if let StmtKind::Ask(ask) = &stmt.kind {
                // Its other expressions also read the arguments, which do not exist before it.
                live.extend(ask.side.free_locals());
            } else {
                stmt.exprs(&mut |expr| live.extend(expr.free_locals()));
            }
            self.before.insert(stmt, live.clone());
            live
        })
    }

    /// What is live once a statement's own expressions have been evaluated.
    fn once_evaluated(&mut self, stmt: &Stmt, mut live: Locals) -> Locals {
        if let Some(local) = stmt.introduced() {
            live.remove(&local);
        }
        match &stmt.kind {
            StmtKind::Assign(Place::Local(local), _) => {
                live.remove(local);
            }
            StmtKind::Change(change) => {
                if let Place::Local(local) = change.place {
                    live.insert(local);
                }
            }
            StmtKind::Ask(ask) => {
                live = self.ask(ask, &live);
                self.waiting.insert(stmt, live.clone());
            }
            StmtKind::If(_, then, otherwise) => {
                return &self.block(then, live.clone()) | &self.block(otherwise, live);
            }
            StmtKind::Match(_, arms) => {
                let arms = arms.iter().map(|arm| self.scope(arm.binders(), &arm.body, &live));
                return arms.flatten().collect();
            }
            StmtKind::For { label, binder, body, .. } => {
                self.heads.entry(*label).or_default().extend(&live);
                return self.repeat(*label, Some(*binder), body, live);
            }
            StmtKind::Loop(label, body) => return self.repeat(*label, None, body, live),
            StmtKind::Break(label) => return self.exits[label].clone(),
            StmtKind::Return(_) | StmtKind::End(_) | StmtKind::Fault(_) => live.clear(),
            StmtKind::Let(..)
            | StmtKind::Assign(Place::Cell(..), _)
            | StmtKind::Call { .. }
            | StmtKind::Roll(_)
            | StmtKind::Pick(..)
            | StmtKind::Uniform(_)
            | StmtKind::Umpire { .. }
            | StmtKind::Emit(..)
            | StmtKind::Branch(_)
            | StmtKind::Merge
            | StmtKind::Mark(..)
            | StmtKind::Tick
            | StmtKind::Boundary => {}
        }
        live
    }

    /// What is live before a block that is given some locals.
    fn scope(
        &mut self,
        binders: impl IntoIterator<Item = LocalId>,
        body: &[Stmt],
        after: &Locals,
    ) -> Locals {
        let mut live = self.block(body, after.clone());
        binders.into_iter().for_each(|binder| _ = live.remove(&binder));
        live
    }

    /// The sources and guards stay live, since the actions are listed again after a resampling.
    fn ask(&mut self, ask: &Ask, after: &Locals) -> Locals {
        let mut live = self.block(&ask.otherwise, after.clone());
        live.extend(ask.deciding_locals());
        for offer in &ask.offers {
            live.extend(self.scope(offer.args.iter().map(|(arg, _)| *arg), &offer.body, after));
        }
        live
    }

    fn repeat(
        &mut self,
        label: LoopId,
        binder: Option<LocalId>,
        body: &[Stmt],
        after: Locals,
    ) -> Locals {
        self.exits.insert(label, after);
        let head = self.heads.entry(label).or_default().clone();
        let mut live = self.scope(binder, body, &head);
        live.extend(&head);
        self.changed |= live != head;
        self.heads.insert(label, live.clone());
        live
    }
}
