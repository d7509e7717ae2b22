//! Which shadows are worth keeping: those that can be other than empty, and that something reads.
//!
//! So a game pays only where a secret can reach a line of the log, a hidden pile or a pause.

use std::collections::BTreeSet;

use playsheet_ir::{DomainId, Expr, FunctionId, LocalId, VarId};
use rustc_hash::{FxHashMap, FxHashSet};

/// What a shadow says of a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Facet {
    /// From whom it is hidden.
    Value,
    /// From whom even its size is hidden, or whether it is `none`.
    Size,
    /// The number of the pile that its cards lie in, or 0.
    Home,
}

pub(super) const FACETS: [Facet; 3] = [Facet::Value, Facet::Size, Facet::Home];

/// A local, with its function.
pub(super) type Named = (FunctionId, LocalId);

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Shadow {
    Local(Named, Facet),
    Result(FunctionId, Facet),
    /// Who cannot tell that the function was called.
    Call(FunctionId),
    /// Who cannot tell which way the statement with this number went.
    Branch(FunctionId, u32),
    /// Who cannot tell whether a delay or a trigger is due, which this variable says.
    Due(VarId),
    /// Who does not know one of the values that the delay remembers.
    Remembered(VarId, usize),
}

/// Viewers, as the parts that add up to them.
#[derive(Clone, Default)]
pub(super) struct Hidden {
    pub shadows: Vec<Shadow>,
    /// Expressions that read secret cells.
    pub reads: Vec<Expr>,
    /// Sets of viewers.
    pub sets: Vec<Expr>,
}

impl Hidden {
    pub(super) fn shadow(shadow: Shadow) -> Self {
        Hidden { shadows: vec![shadow], ..Hidden::default() }
    }

    pub(super) fn set(viewers: Expr) -> Self {
        Hidden { sets: vec![viewers], ..Hidden::default() }
    }

    pub(super) fn and(mut self, mut other: Hidden) -> Self {
        self.shadows.append(&mut other.shadows);
        self.reads.append(&mut other.reads);
        self.sets.append(&mut other.sets);
        self
    }

    fn is_direct(&self) -> bool {
        !(self.reads.is_empty() && self.sets.is_empty())
    }
}

/// What a walk over the game found.
#[derive(Default)]
pub(super) struct Survey {
    /// Pairs of a shadow and another that takes it in.
    feeds: Vec<(Shadow, Shadow)>,
    sources: Vec<Shadow>,
    wanted: Vec<Shadow>,
    /// The locals that outlast a pause.
    pub lasting: FxHashSet<Named>,
    /// Those that are shown or moved.
    pub touched: FxHashSet<Named>,
    /// Locals that are passed as they are, each with its parameter and whether the callee pauses.
    pub passes: Vec<(Named, Named, bool)>,
    /// The decks of whose hidden piles a side can learn more than it sees.
    pub decks: BTreeSet<DomainId>,
}

#[derive(Default)]
pub(super) struct Plan {
    possible: FxHashSet<Shadow>,
    kept: FxHashSet<Shadow>,
    /// The locals that may be secret and that outlast a pause.
    pub held: BTreeSet<Named>,
    pub decks: BTreeSet<DomainId>,
}

impl Survey {
    pub(super) fn feed(&mut self, shadow: Shadow, from: &Hidden) {
        self.sources.extend(from.is_direct().then_some(shadow));
        self.feeds.extend(from.shadows.iter().map(|&it| (it, shadow)));
    }

    pub(super) fn want(&mut self, hidden: &Hidden) {
        self.wanted.extend(&hidden.shadows);
    }

    pub(super) fn plan(self) -> Plan {
        let possible = reached(self.sources, self.feeds.iter().copied());
        let is_secret = |it: &Named| possible.contains(&Shadow::Local(*it, Facet::Value));
        // While a call waits, the callee holds its caller's value, so that there is one to deal again.
        let waiting = self.passes.iter().filter(|it| it.2).map(|&(arg, param, _)| (arg, param));
        let held = reached(self.lasting.into_iter().filter(is_secret).collect(), waiting);
        let held: BTreeSet<Named> = held.into_iter().filter(is_secret).collect();

        // What a callee shows of a parameter is known of the argument too.
        let back = self.passes.iter().map(|&(arg, param, _)| (param, arg));
        let touched = reached(self.touched.into_iter().collect(), back);
        let returns = self.passes.iter().filter(|(_, param, _)| touched.contains(param));
        let returns = returns.flat_map(|&(arg, param, _)| {
            FACETS.map(|facet| (Shadow::Local(arg, facet), Shadow::Local(param, facet)))
        });
        let needs = self.feeds.iter().map(|&(from, to)| (to, from)).chain(returns);
        let needs = needs.filter(|(to, _)| possible.contains(to));
        let of_held = held.iter().flat_map(|&it| FACETS.map(|facet| Shadow::Local(it, facet)));
        let mut kept = reached(self.wanted.into_iter().chain(of_held).collect(), needs);
        kept.retain(|it| possible.contains(it));
        Plan { possible, kept, held, decks: self.decks }
    }
}

impl Plan {
    pub(super) fn is_possible(&self, shadow: Shadow) -> bool {
        self.possible.contains(&shadow)
    }

    pub(super) fn keeps(&self, shadow: Shadow) -> bool {
        self.kept.contains(&shadow)
    }

    /// Whether there can be any such viewers.
    pub(super) fn may_hide(&self, hidden: &Hidden) -> bool {
        hidden.is_direct() || hidden.shadows.iter().any(|&it| self.is_possible(it))
    }
}

/// Some nodes, and all that edges lead to from them.
fn reached<T: Copy + Eq + std::hash::Hash>(
    mut pending: Vec<T>,
    edges: impl Iterator<Item = (T, T)>,
) -> FxHashSet<T> {
    let mut next: FxHashMap<T, Vec<T>> = FxHashMap::default();
    edges.for_each(|(from, to)| next.entry(from).or_default().push(to));
    let mut reached = FxHashSet::default();
    while let Some(node) = pending.pop() {
        if reached.insert(node) {
            pending.extend(next.get(&node).into_iter().flatten());
        }
    }
    reached
}
