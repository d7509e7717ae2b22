//! Where a function that can pause is cut, and which locals live across each cut.
//!
//! A paused game stores only live locals, so two games in the same position are equal. What
//! follows a pause is reached twice, by running on and by resuming. A short stretch is written out
//! both times; a longer one becomes a *join* that both jump to, as does the head of a loop that
//! pauses.

use std::collections::{BTreeSet, HashMap, HashSet};

use playsheet_ir::{
    Ask, FunctionId, Liveness, LocalId, LoopId, Stmt, StmtKind, runs_on, walk_stmts,
};

use crate::prepare::Prepared;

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
    liveness: Liveness,
    counters: HashMap<LoopId, LocalId>,
}

impl<'a> Cut<'a> {
    pub(crate) fn new(prepared: &'a Prepared, function: FunctionId) -> Self {
        let body = &prepared.program.functions[function].body;
        let counters = prepared.counters.iter().filter(|(owner, ..)| *owner == function);
        let counters = counters.map(|&(_, label, counter)| (label, counter)).collect();
        let mut cut = Cut {
            prepared,
            rests: HashMap::new(),
            nexts: HashMap::new(),
            loops: HashMap::new(),
            joins: HashSet::new(),
            liveness: Liveness::with_cursors(body, cursors(prepared, body, &counters)),
            counters,
        };
        cut.link(body, Next::End);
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
        match at {
            Next::Stmt(site) => self.liveness.before(&self.rest(site)[0]).collect(),
            Next::Head(label) => self.liveness.at_head(label).collect(),
            Next::End => Locals::new(),
        }
    }

    /// The locals that live while a side decides.
    pub(crate) fn live_while(&self, stmt: &Stmt, ask: &Ask) -> Locals {
        let mut live = ask.deciding_locals();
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
            let inner_next = stmt.label().map_or(next, Next::Head);
            self.loops.extend(stmt.label().map(|label| (label, stmt)));
            stmt.blocks(&mut |inner| self.link(inner, inner_next));
        }
    }

    /// Whether more than one part of the function can run on from a statement.
    fn is_left_twice(&self, stmt: &Stmt) -> bool {
        let pauses = |block: &[Stmt]| block.iter().any(|stmt| self.prepared.pauses(stmt));
        if let StmtKind::Ask(ask) = &stmt.kind {
            let is_skipped = !ask.always_asks() && runs_on(&ask.otherwise);
            return is_skipped || ask.offers.iter().any(|offer| pauses(&offer.body));
        }
        let is_whole = stmt.label().is_some() && !stmt.is_broken_out_of();
        self.prepared.pauses(stmt) && stmt.kind != StmtKind::Boundary && !is_whole
    }

    fn is_short(&self, mut next: Next) -> bool {
        let mut size = 0;
        while let Next::Stmt(site) = next {
            let stmt = &self.rests[&site][0];
            let is_cut = stmt.label().is_some() && self.prepared.pauses(stmt);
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
}

/// The locals in which each loop that pauses keeps its position.
fn cursors(
    prepared: &Prepared,
    body: &[Stmt],
    counters: &HashMap<LoopId, LocalId>,
) -> Vec<(LoopId, LocalId)> {
    let mut cursors: Vec<_> = counters.iter().map(|(&label, &counter)| (label, counter)).collect();
    walk_stmts(body, &mut |stmt| {
        if let StmtKind::For { label, source, .. } = &stmt.kind
            && prepared.pauses(stmt)
        {
            source.exprs(&mut |operand| cursors.extend(operand.as_local().map(|it| (*label, it))));
        }
    });
    cursors
}
