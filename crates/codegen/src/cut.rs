//! Where a function that can pause is cut, and which locals live across each cut.
//!
//! A paused game stores only live locals, so two games in the same position are equal. What
//! follows a pause is reached twice, by running on and by resuming. A short stretch is written out
//! both times; a longer one becomes a *join* that both jump to, as does the head of a loop that
//! pauses.

use std::collections::{BTreeSet, HashMap, HashSet};

use playsheet_ir::{
    Ask, Expr, ExprKind, LocalId, LoopId, Pattern, Place, Source, Stmt, StmtKind, runs_on,
    walk_stmts,
};

use crate::prepare::{Prepared, always_asks};

/// The most statements and expressions that are written twice to save a join.
const SHORT: usize = 24;

/// A set of locals, in the order of their declaration.
pub(crate) type Locals = BTreeSet<LocalId>;

/// Tells statements apart by where they are, since two may be equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Site(usize);

impl Site {
    pub(crate) fn of(stmt: &Stmt) -> Site {
        Site(std::ptr::from_ref(stmt).addr())
    }
}

/// Where control goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Next {
    /// To a statement.
    Stmt(Site),
    /// To the next pass of a loop.
    Head(LoopId),
    /// Out of the function.
    End,
}

/// The control flow of one function.
pub(crate) struct Cut<'a> {
    prepared: &'a Prepared,
    /// Each statement with those after it in its block.
    rests: HashMap<Site, &'a [Stmt]>,
    nexts: HashMap<Site, Next>,
    loops: HashMap<LoopId, &'a Stmt>,
    joins: HashSet<Site>,
    live: HashMap<Next, Locals>,
    counters: HashMap<LoopId, LocalId>,
}

impl<'a> Cut<'a> {
    pub(crate) fn new(prepared: &'a Prepared, function: playsheet_ir::FunctionId) -> Self {
        let body = &prepared.program.functions[function].body;
        let counters = prepared.counters.iter().filter(|(owner, ..)| *owner == function);
        let mut cut = Cut {
            prepared,
            rests: HashMap::new(),
            nexts: HashMap::new(),
            loops: HashMap::new(),
            joins: HashSet::new(),
            live: HashMap::new(),
            counters: counters.map(|&(_, label, counter)| (label, counter)).collect(),
        };
        cut.link(body, Next::End);
        while cut.spread(body) {}
        cut
    }

    /// What follows a statement.
    pub(crate) fn after(&self, stmt: &Stmt) -> Next {
        self.nexts[&Site::of(stmt)]
    }

    /// A statement and the rest of its block.
    pub(crate) fn rest(&self, site: Site) -> &'a [Stmt] {
        self.rests[&site]
    }

    /// The loop with a label.
    pub(crate) fn looping(&self, label: LoopId) -> &'a Stmt {
        self.loops[&label]
    }

    /// The local that counts the passes of a loop over points.
    pub(crate) fn counter(&self, label: LoopId) -> LocalId {
        self.counters[&label]
    }

    /// Whether a statement is jumped to instead of being written out again.
    pub(crate) fn is_join(&self, site: Site) -> bool {
        self.joins.contains(&site)
    }

    /// The locals that may be read from here on, before they are set.
    pub(crate) fn live(&self, at: Next) -> Locals {
        self.live.get(&at).cloned().unwrap_or_default()
    }

    /// The locals that live while a side decides.
    pub(crate) fn live_while(&self, stmt: &Stmt, ask: &Ask) -> Locals {
        let mut live = offered(ask);
        if self.prepared.can_lapse(ask) {
            live.extend(self.live(self.entry(&ask.otherwise, self.after(stmt))));
        }
        for offer in &ask.offers {
            let mut inside = self.live(self.entry(&offer.body, self.after(stmt)));
            inside.retain(|local| offer.args.iter().all(|(arg, _)| arg != local));
            live.extend(inside);
        }
        live
    }

    fn entry(&self, block: &[Stmt], after: Next) -> Next {
        block.first().map_or(after, |first| Next::Stmt(Site::of(first)))
    }

    /// Goes backward, because whether a stretch is short depends on the joins after it.
    fn link(&mut self, block: &'a [Stmt], after: Next) {
        for (index, stmt) in block.iter().enumerate().rev() {
            let next = self.entry(&block[index + 1..], after);
            self.rests.insert(Site::of(stmt), &block[index..]);
            self.nexts.insert(Site::of(stmt), next);
            if let Some(following) = block.get(index + 1)
                && self.is_left_twice(stmt)
                && !self.is_short(next)
            {
                self.joins.insert(Site::of(following));
            }
            let inner_next = label_of(stmt).map_or(next, Next::Head);
            self.loops.extend(label_of(stmt).map(|label| (label, stmt)));
            stmt.blocks(&mut |inner| self.link(inner, inner_next));
        }
    }

    /// Whether more than one part of the function can run on from a statement.
    fn is_left_twice(&self, stmt: &Stmt) -> bool {
        let pauses = |block: &[Stmt]| block.iter().any(|stmt| self.prepared.pauses(stmt));
        if let StmtKind::Ask(ask) = &stmt.kind {
            let is_skipped = !always_asks(ask) && runs_on(&ask.otherwise);
            return is_skipped || ask.offers.iter().any(|offer| pauses(&offer.body));
        }
        let is_whole = label_of(stmt).is_some_and(|label| !crate::prepare::breaks(stmt, label));
        self.prepared.pauses(stmt) && stmt.kind != StmtKind::Boundary && !is_whole
    }

    fn is_short(&self, mut next: Next) -> bool {
        let mut size = 0;
        while let Next::Stmt(site) = next {
            let stmt = &self.rests[&site][0];
            let is_cut = label_of(stmt).is_some() && self.prepared.pauses(stmt);
            if self.is_join(site) || is_cut || stmt.kind == StmtKind::Boundary {
                break;
            }
            walk_stmts(std::slice::from_ref(stmt), &mut |inner| {
                size += 6;
                inner.exprs(&mut |expr| expr.walk(&mut |_| size += 1));
            });
            if size > SHORT {
                return false;
            }
            next = self.nexts[&site];
        }
        true
    }

    /// One backward pass of liveness. Says whether a loop needs another.
    fn spread(&mut self, block: &[Stmt]) -> bool {
        let mut grew = false;
        for stmt in block.iter().rev() {
            stmt.blocks(&mut |inner| grew |= self.spread(inner));
            if let Some(label) = label_of(stmt) {
                let head = self.live_at_head(stmt, label);
                grew |= self.live.insert(Next::Head(label), head.clone()) != Some(head);
            }
            let live = self.live_before(stmt);
            self.live.insert(Next::Stmt(Site::of(stmt)), live);
        }
        grew
    }

    fn live_at_head(&self, stmt: &Stmt, label: LoopId) -> Locals {
        let mut live = Locals::new();
        stmt.blocks(&mut |body| live = self.live(self.entry(body, Next::Head(label))));
        if let StmtKind::For { binder, source, .. } = &stmt.kind {
            live.remove(binder);
            live.extend(self.live(self.after(stmt)));
            if self.prepared.pauses(stmt) {
                source.exprs(&mut |cursor| reads(cursor, &mut live));
                live.extend(self.counters.get(&label));
            }
        }
        live
    }

    fn live_before(&self, stmt: &Stmt) -> Locals {
        let after = self.after(stmt);
        let mut live = match &stmt.kind {
            StmtKind::If(..) | StmtKind::Match(..) => {
                let mut live = Locals::new();
                stmt.blocks(&mut |inner| live.extend(self.live(self.entry(inner, after))));
                live
            }
            StmtKind::Ask(ask) => {
                let mut live = self.live_while(stmt, ask);
                live.extend(self.live(self.entry(&ask.otherwise, after)));
                reads(&ask.side, &mut live);
                return live;
            }
            StmtKind::For { label, .. } | StmtKind::Loop(label, _) => self.live(Next::Head(*label)),
            StmtKind::Break(label) => self.live(self.after(self.looping(*label))),
            StmtKind::Return(_) | StmtKind::End(_) | StmtKind::Fault(_) => Locals::new(),
            StmtKind::Let(..)
            | StmtKind::Assign(..)
            | StmtKind::Change(_)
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
            | StmtKind::Boundary => self.live(after),
        };
        for local in sets(stmt) {
            live.remove(&local);
        }
        if let StmtKind::Change(change) = &stmt.kind
            && let Place::Local(local) = change.place
        {
            live.insert(local);
        }
        stmt.exprs(&mut |expr| reads(expr, &mut live));
        live
    }
}

/// The label of a statement that is a loop.
pub(crate) fn label_of(stmt: &Stmt) -> Option<LoopId> {
    if let StmtKind::For { label, .. } | StmtKind::Loop(label, _) = stmt.kind {
        Some(label)
    } else {
        None
    }
}

/// The locals that a statement itself introduces or overwrites.
fn sets(stmt: &Stmt) -> Vec<LocalId> {
    match &stmt.kind {
        StmtKind::Let(local, _)
        | StmtKind::Assign(Place::Local(local), _)
        | StmtKind::Pick(local, _)
        | StmtKind::Uniform(local)
        | StmtKind::Umpire { into: local, .. }
        | StmtKind::For { binder: local, .. } => vec![*local],
        StmtKind::Call { into, .. } => into.iter().copied().collect(),
        StmtKind::Roll(roll) => vec![roll.into],
        StmtKind::Match(_, arms) => {
            let patterns = arms.iter().flat_map(|arm| &arm.patterns);
            let fields = patterns.filter_map(|pattern| match pattern {
                Pattern::Case(_, fields) => Some(fields),
                Pattern::Any | Pattern::None | Pattern::Among(_) => None,
            });
            fields.flatten().flatten().copied().collect()
        }
        StmtKind::Assign(Place::Cell(..), _)
        | StmtKind::Change(_)
        | StmtKind::If(..)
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
        | StmtKind::Fault(_) => Vec::new(),
    }
}

/// The locals from outside an ask that decide what is legal.
pub(crate) fn offered(ask: &Ask) -> Locals {
    let mut locals = Locals::new();
    for offer in &ask.offers {
        let sources = offer.args.iter().map(|(_, source)| source);
        sources.for_each(|source: &Source| source.exprs(&mut |expr| reads(expr, &mut locals)));
        offer.guard.iter().for_each(|guard| reads(guard, &mut locals));
        locals.retain(|local| offer.args.iter().all(|(arg, _)| arg != local));
    }
    locals
}

/// Adds the locals that an expression reads and does not itself introduce.
pub(crate) fn reads(expr: &Expr, locals: &mut Locals) {
    expr.walk(&mut |expr| {
        if let ExprKind::Read(Place::Local(local)) = expr.kind {
            locals.insert(local);
        } else if let ExprKind::Let(local, ..) = &expr.kind {
            locals.remove(local);
        } else if let ExprKind::Fold(fold) = &expr.kind {
            locals.remove(&fold.binder);
        }
    });
}
