//! Cuts off the distant past of the variables that say who sees what.
//!
//! After `active = other(active)` has been written a thousand times, its term is a thousand deep.
//! What it held long ago becomes one unknown, the same wherever it stands, so recent values keep
//! their relations. Only what a public cell held is replaced, so nothing becomes less secret.

use super::terms::{Kind, Renaming, Term, Terms};

/// A term that is no deeper than this is left whole.
pub(super) const MAX_DEPTH: u32 = 64;

pub(super) struct History<'t> {
    terms: &'t mut Terms,
    /// Terms from this one on are recent.
    recent: Term,
    unknowns: Renaming,
    values: Renaming,
    variables: Renaming,
}

impl<'t> History<'t> {
    pub(super) fn before(terms: &'t mut Terms, recent: Term) -> Self {
        let (unknowns, values, variables) = Default::default();
        History { terms, recent, unknowns, values, variables }
    }

    /// A value or a fact, without its past.
    pub(super) fn value(&mut self, term: Term) -> Term {
        if self.terms.depth(term) <= MAX_DEPTH {
            return term;
        }
        if let Some(&cut) = self.values.get(&term) {
            return cut;
        }
        let (kind, mut operands) = self.terms.parts(term);
        for (at, operand) in operands.iter_mut().enumerate() {
            let is_held = kind == Kind::Shown && at == 0;
            *operand = if is_held { self.held(*operand) } else { self.value(*operand) };
        }
        let cut = self.terms.make(kind, operands);
        self.values.insert(term, cut);
        cut
    }

    /// A whole variable, without its past.
    pub(super) fn variable(&mut self, term: Term) -> Term {
        if self.terms.depth(term) <= MAX_DEPTH {
            return term;
        }
        if let Some(&cut) = self.variables.get(&term) {
            return cut;
        }
        let (kind, mut operands) = self.terms.parts(term);
        for (at, operand) in operands.iter_mut().enumerate() {
            *operand = match (&kind, at) {
                (Kind::Store, 0) | (Kind::If, 1 | 2) => {
                    self.forgotten(*operand).unwrap_or_else(|| self.variable(*operand))
                }
                (Kind::Store, 1) => self.held(*operand),
                _ => self.value(*operand),
            };
        }
        let cut = self.terms.make(kind, operands);
        self.variables.insert(term, cut);
        cut
    }

    /// What a public cell held.
    fn held(&mut self, term: Term) -> Term {
        self.forgotten(term).unwrap_or_else(|| self.value(term))
    }

    /// The unknown that stands for a term, if that is both old and deep.
    fn forgotten(&mut self, term: Term) -> Option<Term> {
        let term = self.terms.bare(term);
        (term < self.recent && self.terms.depth(term) > MAX_DEPTH)
            .then(|| *self.unknowns.entry(term).or_insert_with(|| self.terms.unknown([])))
    }
}
