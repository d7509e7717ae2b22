//! Which facts are still worth keeping.
//!
//! A fact about a draw, a throw or a choice is of no use once nothing depends on that value, and
//! most are of that kind by the time that their function returns.

use rustc_hash::{FxHashMap, FxHashSet};

use super::terms::{Kind, Renaming, Tag, Term, Terms};

pub(super) struct Relevance<'t> {
    terms: &'t mut Terms,
    live: FxHashSet<Tag>,
    stale: FxHashMap<Term, bool>,
    pruned: Renaming,
}

impl<'t> Relevance<'t> {
    /// Keeps what bears on these values.
    pub(super) fn to(terms: &'t mut Terms, values: &[Term]) -> Self {
        let values = terms.make(Kind::Mixed(Tag::default()), values);
        let parts = terms.within(values, |_| true);
        Self::to_parts(terms, parts)
    }

    /// Keeps what bears on these terms themselves, whatever they are made of.
    pub(super) fn to_parts(terms: &'t mut Terms, parts: impl IntoIterator<Item = Term>) -> Self {
        let live = parts.into_iter().filter_map(|part| varying_tag(terms, part)).collect();
        Relevance { terms, live, stale: FxHashMap::default(), pruned: Renaming::default() }
    }

    pub(super) fn prune_all(mut self, facts: &[Term]) -> Vec<Term> {
        let mut facts: Vec<Term> = facts.iter().map(|&fact| self.prune(fact)).collect();
        let mut seen = FxHashSet::default();
        facts.retain(|&fact| !self.terms.is_flag(fact, true) && seen.insert(fact));
        facts
    }

    /// A fact that follows from this one.
    fn prune(&mut self, fact: Term) -> Term {
        if let Some(&pruned) = self.pruned.get(&fact) {
            return pruned;
        }
        let (kind, operands) = self.terms.parts(fact);
        let pruned = match (kind, operands.as_slice()) {
            (Kind::If, &[a, b, no]) if self.terms.is_flag(no, false) => {
                let (a, b) = (self.prune(a), self.prune(b));
                self.terms.and(a, b)
            }
            (Kind::If, &[condition, then, otherwise])
                if self.terms.tells(fact) || self.is_stale(fact) =>
            {
                let operands = [condition, self.prune(then), self.prune(otherwise)];
                let says_nothing = operands[1..].iter().any(|&it| self.terms.is_flag(it, true));
                if says_nothing && self.is_stale(condition) {
                    self.terms.flag(true)
                } else {
                    self.terms.make(Kind::If, operands)
                }
            }
            (Kind::Every, &[set, each, inner]) if !self.is_stale(set) => {
                self.live.extend(varying_tag(self.terms, each));
                let operands = [set, each, self.prune(inner)];
                self.terms.make(Kind::Every, operands)
            }
            (Kind::Told, &[value, _]) if !self.is_stale(value) => fact,
            _ if self.is_stale(fact) => self.terms.flag(true),
            _ => fact,
        };
        self.pruned.insert(fact, pruned);
        pruned
    }

    /// Whether a term depends on a value that nothing else does any more.
    fn is_stale(&mut self, term: Term) -> bool {
        let term = self.terms.bare(term);
        if let Some(&stale) = self.stale.get(&term) {
            return stale;
        }
        let stale = match varying_tag(self.terms, term) {
            Some(tag) => !self.live.contains(&tag),
            None => self.terms.parts(term).1.into_iter().any(|it| self.is_stale(it)),
        };
        self.stale.insert(term, stale);
        stale
    }
}

pub(super) fn varying_tag(terms: &Terms, term: Term) -> Option<Tag> {
    match terms.kind(term) {
        Kind::Mixed(tag) | Kind::One(tag) | Kind::Part(tag) if tag.varies => Some(*tag),
        _ => None,
    }
}
