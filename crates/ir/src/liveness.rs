//! Which locals a function still needs after each statement, and while the game pauses in one.
//!
//! One backward pass over the body is repeated until no loop's head learns of another local. That
//! takes a pass or so for each level of nesting, where solving each loop in turn would double.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::{Arm, Ask, Expr, ExprKind, LocalId, LoopId, Pattern, Place, Stmt, StmtKind};

type Locals = BTreeSet<LocalId>;

/// The live locals of one function. Those bound inside an expression may be among them, but are
/// never in scope at a pause.
#[derive(Default)]
pub struct Liveness {
    after: FxHashMap<*const Stmt, Locals>,
    paused: FxHashMap<*const Stmt, Locals>,
    heads: FxHashMap<LoopId, Locals>,
    exits: FxHashMap<LoopId, Locals>,
    changed: bool,
}

impl Liveness {
    /// Works them out for a body, which must not move while they are used.
    pub fn new(body: &[Stmt]) -> Self {
        let mut liveness = Liveness { changed: true, ..Liveness::default() };
        while std::mem::take(&mut liveness.changed) {
            liveness.block(body, Locals::new());
        }
        liveness
    }

    /// Whether a local may be read after the game pauses in a statement.
    pub fn keeps(&self, stmt: &Stmt, local: LocalId) -> bool {
        self.paused.get(&std::ptr::from_ref(stmt)).is_some_and(|live| live.contains(&local))
    }

    /// The locals that may be read once a statement has run to its end, in rising order.
    pub fn after(&self, stmt: &Stmt) -> impl Iterator<Item = LocalId> {
        self.after.get(&std::ptr::from_ref(stmt)).into_iter().flatten().copied()
    }

    /// What is live before a block, given what is live after it.
    fn block(&mut self, block: &[Stmt], after: Locals) -> Locals {
        block.iter().rev().fold(after, |live, stmt| {
            self.after.insert(stmt, live.clone());
            let mut live = self.once_evaluated(stmt, live);
            stmt.exprs(&mut |expr| read(expr, &mut live));
            live
        })
    }

    /// What is live once a statement's own expressions have been evaluated.
    fn once_evaluated(&mut self, stmt: &Stmt, mut live: Locals) -> Locals {
        match &stmt.kind {
            StmtKind::Let(local, _) | StmtKind::Assign(Place::Local(local), _) => {
                live.remove(local);
            }
            StmtKind::Change(change) => {
                if let Place::Local(local) = change.place {
                    live.insert(local);
                }
            }
            StmtKind::Call { into, .. } => return self.pause(stmt, *into, live),
            StmtKind::Roll(roll) => return self.pause(stmt, Some(roll.into), live),
            StmtKind::Pick(into, _) | StmtKind::Uniform(into) | StmtKind::Umpire { into, .. } => {
                return self.pause(stmt, Some(*into), live);
            }
            StmtKind::Boundary => return self.pause(stmt, None, live),
            StmtKind::Ask(ask) => {
                let live = self.ask(ask, live);
                return self.pause(stmt, None, live);
            }
            StmtKind::If(_, then, otherwise) => {
                return &self.block(then, live.clone()) | &self.block(otherwise, live);
            }
            StmtKind::Match(_, arms) => {
                return arms.iter().flat_map(|arm| self.arm(arm, live.clone())).collect();
            }
            StmtKind::For { label, binder, body, .. } => {
                self.heads.entry(*label).or_default().extend(&live);
                return self.repeat(*label, Some(*binder), body, live);
            }
            StmtKind::Loop(label, body) => return self.repeat(*label, None, body, live),
            StmtKind::Break(label) => return self.exits[label].clone(),
            StmtKind::Return(_) | StmtKind::End(_) | StmtKind::Fault(_) => live.clear(),
            StmtKind::Assign(Place::Cell(..), _)
            | StmtKind::Emit(..)
            | StmtKind::Branch(_)
            | StmtKind::Merge
            | StmtKind::Mark(..)
            | StmtKind::Tick => {}
        }
        live
    }

    fn pause(&mut self, stmt: &Stmt, introduced: Option<LocalId>, mut live: Locals) -> Locals {
        live.retain(|&local| Some(local) != introduced);
        self.paused.insert(stmt, live.clone());
        live
    }

    fn arm(&mut self, arm: &Arm, after: Locals) -> Locals {
        let mut live = self.block(&arm.body, after);
        for pattern in &arm.patterns {
            if let Pattern::Case(_, fields) = pattern {
                live.retain(|&local| !fields.contains(&Some(local)));
            }
        }
        live
    }

    /// The sources and guards stay live, since the actions are listed again after a resampling.
    fn ask(&mut self, ask: &Ask, after: Locals) -> Locals {
        let mut live = self.block(&ask.otherwise, after.clone());
        for offer in &ask.offers {
            live.extend(self.block(&offer.body, after.clone()));
            offer.guard.iter().for_each(|guard| read(guard, &mut live));
            for (local, source) in offer.args.iter().rev() {
                live.remove(local);
                source.exprs(&mut |expr| read(expr, &mut live));
            }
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
        let mut live = self.block(body, head.clone());
        live.retain(|&local| Some(local) != binder);
        live.extend(&head);
        self.changed |= live != head;
        self.heads.insert(label, live.clone());
        live
    }
}

fn read(expr: &Expr, live: &mut Locals) {
    expr.walk(&mut |expr| {
        if let ExprKind::Read(Place::Local(local)) = expr.kind {
            live.insert(local);
        }
    });
}
