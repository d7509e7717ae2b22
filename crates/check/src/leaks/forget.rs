//! Keeps the state small along a long block, since each decision copies it and sifts its facts.
//!
//! A block forgets only what it added itself, so the state that it began with stays a prefix of
//! its own, which joins and loops count on. Forgetting can only make less seem known.

use playsheet_ir::{LocalId, Stmt};
use rustc_hash::FxHashSet;

use super::history::{History, MAX_DEPTH};
use super::relevance::Relevance;
use super::terms::Term;
use super::trace::{State, Tracer};
use crate::body::last_uses;

/// How many statements, at any depth, are traced before a block forgets.
const STRETCH: usize = 64;
/// The most facts, and the most separate conditions, that a block keeps of its own.
const MAX_KEPT: usize = 256;
/// The most parts of one value that facts are kept about. The latest parts come first.
const MAX_PARTS: usize = 1024;

/// How much of the state was there when a block began.
struct Outer {
    /// In rising order.
    locals: Vec<LocalId>,
    facts: usize,
    path: usize,
}

impl Outer {
    fn has(&self, local: LocalId) -> bool {
        self.locals.binary_search(&local).is_ok()
    }
}

impl Tracer<'_> {
    /// Traces a block, and says whether control reaches its end.
    pub(super) fn block(&mut self, block: &[Stmt]) -> bool {
        let Some((last, leading)) = block.split_last() else { return true };
        let State { locals, facts, path, .. } = &self.state;
        let outer = Outer {
            locals: locals.keys().copied().collect(),
            facts: facts.len(),
            path: path.len(),
        };
        let (mut due, mut recent, mut uses) = (self.traced + STRETCH, self.terms.horizon(), None);
        for (position, stmt) in leading.iter().enumerate() {
            if !self.stmt(stmt) {
                return false;
            }
            if self.traced >= due {
                let uses = uses.get_or_insert_with(|| last_uses(block));
                let is_live = |local: &LocalId| uses.get(local) > Some(&position);
                self.state.locals.retain(|local, _| is_live(local) || outer.has(*local));
                self.forget_facts(outer.facts);
                self.forget_history(&outer, recent);
                self.shorten_path(outer.path);
                (due, recent) = (self.traced + STRETCH, self.terms.horizon());
            }
        }
        self.stmt(last)
    }

    /// Cuts off what the variables held before a term was made, once one has a long past.
    fn forget_history(&mut self, outer: &Outer, recent: Term) {
        let State { locals, vars, facts, path, .. } = &mut self.state;
        if vars.values().all(|&var| self.terms.depth(var) <= 2 * MAX_DEPTH) {
            return;
        }
        let mut history = History::before(&mut self.terms, recent);
        vars.values_mut().for_each(|var| *var = history.variable(*var));
        let own = locals.iter_mut().filter(|(local, _)| !outer.has(**local)).map(|(_, it)| it);
        for term in own.chain(&mut facts[outer.facts..]).chain(&mut path[outer.path..]) {
            *term = history.value(*term);
        }
    }

    /// Drops those of the facts from a position on that nothing in the state depends on.
    fn forget_facts(&mut self, from: usize) {
        let state = &self.state;
        let mut parts = FxHashSet::<Term>::default();
        for &value in state.locals.values().chain(state.vars.values()).chain(&state.path) {
            let mut room = 0..MAX_PARTS;
            let new = self.terms.within(value, |it| !parts.contains(&it) && room.next().is_some());
            parts.extend(new);
        }
        let kept = Relevance::to_parts(&mut self.terms, parts).prune_all(&state.facts[from..]);
        self.state.facts.truncate(from);
        self.state.facts.extend(&kept[kept.len().saturating_sub(MAX_KEPT)..]);
    }

    /// Each early way out adds a condition. Many of those are made one.
    fn shorten_path(&mut self, from: usize) {
        if self.state.path.len() - from > MAX_KEPT {
            let conditions = self.state.path.split_off(from);
            self.state.path.push(self.terms.all(&conditions));
        }
    }
}
