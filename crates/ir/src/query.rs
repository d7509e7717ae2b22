//! Questions about one piece of code that need nothing else of the program.

use std::collections::BTreeSet;

use crate::{
    Arm, Ask, Expr, ExprKind, LocalId, LoopId, Pattern, Place, Stmt, StmtKind, walk_stmts,
};

impl Expr {
    /// The local, if this only reads one.
    pub fn as_local(&self) -> Option<LocalId> {
        if let ExprKind::Read(Place::Local(local)) = self.kind { Some(local) } else { None }
    }

    /// Whether this expression, or one inside it, passes a test.
    pub fn has(&self, mut test: impl FnMut(&Expr) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |part| found = found || test(part));
        found
    }

    /// Whether it reads a local anywhere.
    pub fn mentions(&self, local: LocalId) -> bool {
        self.has(|part| part.as_local() == Some(local))
    }

    /// The locals that it reads and does not itself introduce.
    pub fn free_locals(&self) -> BTreeSet<LocalId> {
        let mut free = BTreeSet::new();
        // The walk comes to a binder after all that is in its scope.
        self.walk(&mut |part| {
            if let ExprKind::Let(local, ..) = &part.kind {
                free.remove(local);
            } else if let ExprKind::Fold(fold) = &part.kind {
                free.remove(&fold.binder);
            } else {
                free.extend(part.as_local());
            }
        });
        free
    }

    /// The local that it introduces itself, if it does.
    pub fn introduced_mut(&mut self) -> Option<&mut LocalId> {
        match &mut self.kind {
            ExprKind::Let(local, ..) => Some(local),
            ExprKind::Fold(fold) => Some(&mut fold.binder),
            ExprKind::Literal(_)
            | ExprKind::Read(_)
            | ExprKind::Call(..)
            | ExprKind::Apply(..)
            | ExprKind::And(..)
            | ExprKind::Or(..)
            | ExprKind::If(..)
            | ExprKind::Where(..)
            | ExprKind::Reach(_) => None,
        }
    }

    /// The tests that a flag makes in turn, all of which must hold.
    pub fn conjuncts(&self) -> Vec<&Expr> {
        let ExprKind::And(first, second) = &self.kind else { return vec![self] };
        let mut tests = first.conjuncts();
        tests.extend(second.conjuncts());
        tests
    }
}

impl Stmt {
    /// The local that it brings into the rest of its block.
    pub fn introduced(&self) -> Option<LocalId> {
        match &self.kind {
            StmtKind::Let(local, _)
            | StmtKind::Pick(local, _)
            | StmtKind::Uniform(local)
            | StmtKind::Umpire { into: local, .. } => Some(*local),
            StmtKind::Call { into, .. } => *into,
            StmtKind::Roll(roll) => Some(roll.into),
            StmtKind::Assign(..)
            | StmtKind::Change(_)
            | StmtKind::If(..)
            | StmtKind::Match(..)
            | StmtKind::For { .. }
            | StmtKind::Loop(..)
            | StmtKind::Break(_)
            | StmtKind::Return(_)
            | StmtKind::Ask(_)
            | StmtKind::Emit(..)
            | StmtKind::Branch(_)
            | StmtKind::Merge
            | StmtKind::Mark(..)
            | StmtKind::Tick
            | StmtKind::Boundary
            | StmtKind::End(_)
            | StmtKind::Fault(_) => None,
        }
    }

    /// The place that it stores into.
    pub fn stored(&self) -> Option<&Place> {
        if let StmtKind::Change(change) = &self.kind {
            return Some(&change.place);
        }
        if let StmtKind::Assign(place, _) = &self.kind { Some(place) } else { None }
    }

    /// Its label, if it is a loop.
    pub fn label(&self) -> Option<LoopId> {
        if let StmtKind::For { label, .. } | StmtKind::Loop(label, _) = self.kind {
            Some(label)
        } else {
            None
        }
    }

    /// Whether it is a loop that a `Break` leaves.
    pub fn is_broken_out_of(&self) -> bool {
        let is_left = |label| {
            any_stmt(std::slice::from_ref(self), |inner| inner.kind == StmtKind::Break(label))
        };
        self.label().is_some_and(is_left)
    }
}

/// Whether a statement of a block, at any depth, passes a test.
pub fn any_stmt(block: &[Stmt], mut test: impl FnMut(&Stmt) -> bool) -> bool {
    let mut found = false;
    walk_stmts(block, &mut |stmt| found = found || test(stmt));
    found
}

impl Arm {
    /// The locals that its patterns introduce.
    pub fn binders(&self) -> impl Iterator<Item = LocalId> {
        let fields = self.patterns.iter().flat_map(|pattern| match pattern {
            Pattern::Case(_, locals) => locals.as_slice(),
            Pattern::Any | Pattern::None | Pattern::Among(_) => &[],
        });
        fields.flatten().copied()
    }
}

impl Ask {
    /// Whether something is legal whatever the state.
    pub fn always_asks(&self) -> bool {
        self.offers.iter().any(|offer| offer.args.is_empty() && offer.guard.is_none())
    }

    /// The locals from outside that decide what is legal.
    pub fn deciding_locals(&self) -> BTreeSet<LocalId> {
        let mut locals = BTreeSet::new();
        for offer in &self.offers {
            locals.extend(offer.guard.iter().flat_map(Expr::free_locals));
            for (arg, source) in offer.args.iter().rev() {
                locals.remove(arg);
                source.exprs(&mut |operand| locals.extend(operand.free_locals()));
            }
        }
        locals
    }
}
