//! Piles. Each card is always in exactly one, so what is known of one pile tells of the rest.
//!
//! Between leaving one pile and joining another a card is in none, and while private branches are
//! merged it may be in two. So a card is known to be in no other pile except where branches write
//! its deck, and is known to be in some pile only between steps.

use playsheet_ir::{DomainId, Expr, ExprKind, Fold, Place, Range, Reduce, Source, StmtKind, VarId};

use super::domain::{Bag, Values};
use super::plan::local_of;
use super::{Approximation, State};
use crate::outline::SiteId;

/// A pile that a loop goes through, and that can only lose cards while it does.
pub(super) struct Drain<'p> {
    pub var: VarId,
    pub cell: usize,
    /// What picks the cards out, if the loop is not over them all.
    pub filter: Option<&'p Fold>,
}

impl<'p> Approximation<'p> {
    pub(super) fn deck_of(&self, var: VarId) -> Option<DomainId> {
        self.program.piles.iter().find(|pile| pile.cards == var).map(|pile| pile.deck)
    }

    /// Each pile of a deck, as a variable and a cell, unless some are not told apart.
    fn piles(&self, state: &State, deck: DomainId) -> Option<Vec<(VarId, usize, Bag)>> {
        let mut piles = Vec::new();
        for var in self.program.piles.iter().filter(|pile| pile.deck == deck).map(|pile| pile.cards)
        {
            if self.is_summarised(state, var) {
                return None;
            }
            for (cell, values) in self.column(state, var).iter().enumerate() {
                piles.push((var, cell, values.bag()?.clone()));
            }
        }
        Some(piles)
    }

    /// Takes out of the other piles the copies that one is now sure to hold.
    pub(super) fn nowhere_else(&mut self, state: State, var: VarId, cell: usize) -> Option<State> {
        let Some(deck) = self.deck_of(var) else { return Some(state) };
        let mut piles = self.program.piles.iter().filter(|pile| pile.deck == deck);
        let is_sure = self.column(&state, var)[cell].bag().is_some_and(|bag| bag.size.min > 0);
        if !is_sure || piles.any(|pile| self.program.vars[pile.cards].before_branch.is_some()) {
            return Some(state);
        }
        self.balance(state, deck, false)
    }

    /// Uses all that is known of where cards are. Only between steps.
    pub(super) fn balance_decks(&mut self, state: State) -> Option<State> {
        let mut decks: Vec<_> = self.program.piles.iter().map(|pile| pile.deck).collect();
        decks.sort_unstable();
        decks.dedup();
        decks.into_iter().try_fold(state, |state, deck| self.balance(state, deck, true))
    }

    /// No pile holds what the others are sure to. If the deck is `whole`, each holds what the
    /// others cannot.
    fn balance(&mut self, mut state: State, deck: DomainId, whole: bool) -> Option<State> {
        let Some(piles) = self.piles(&state, deck) else { return Some(state) };
        self.charge(8 * piles.len() as u64);
        // What the piles before each hold, and then what those after it do.
        let mut held = piles[0].2.or_less().with_size(Range::only(0))?;
        let (none, mut before) = (held.clone(), Vec::new());
        for (.., bag) in &piles {
            before.push(held.clone());
            held = held.plus(bag, true)?;
        }
        let mut after = none;
        for ((var, cell, bag), before) in piles.into_iter().zip(before).rev() {
            let left = before.plus(&after, true)?.complement()?;
            let narrower = bag.meet(&if whole { left } else { left.or_less() })?;
            after = after.plus(&bag, true)?;
            if narrower != bag {
                self.set_cell(&mut state, var, cell, Some(narrower).into());
            }
        }
        Some(state)
    }

    /// Narrows a state to where a pile holds the cards that are about to be taken from it.
    pub(super) fn about_to_take(
        &mut self,
        state: State,
        var: VarId,
        cell: usize,
        cards: &Bag,
    ) -> Option<State> {
        self.narrow_cell(state, var, cell, &Some(cards.or_more()).into())
    }

    /// The pile that a loop goes through, if its body never adds to it.
    pub(super) fn drain(&mut self, site: SiteId, state: &mut State) -> Option<Drain<'p>> {
        let plan = self.plan.clone();
        let StmtKind::For { source: Source::Items(items), body, .. } =
            &plan.outline.sites[site].stmt.kind
        else {
            return None;
        };
        let mut items: &'p Expr = items;
        // Only `let`s may stand between the reading of the pile and the loop.
        for earlier in plan.outline.back_from(site).skip(1) {
            let StmtKind::Let(local, value) = &plan.outline.sites[earlier].stmt.kind else { break };
            items = if local_of(items) == Some(*local) { value } else { items };
        }
        let mut filter = None;
        if let ExprKind::Fold(fold) = &items.kind
            && let (Source::Items(source), Reduce::Collect(each)) = (&fold.source, &fold.reduce)
            && local_of(each) == Some(fold.binder)
        {
            (items, filter) = (source, Some(&**fold));
        }
        let ExprKind::Read(Place::Cell(var, indices)) = &items.kind else { return None };
        self.deck_of(*var).filter(|_| !plan.grown_by(self.program, body).contains(var))?;
        let indices = self.indices(indices, state);
        Some(Drain { var: *var, cell: self.exact_cell(state, *var, &indices)?, filter })
    }

    /// Whether a loop meets every copy of a card that is in its pile. `start` is where it began.
    pub(super) fn takes_all(
        &mut self,
        drain: &Drain<'_>,
        card: &Values,
        start: &mut State,
    ) -> bool {
        let Some(Fold { binder, filter: Some(filter), .. }) = drain.filter else { return true };
        start.bind(*binder, card.clone());
        let passes = self.eval(filter, start);
        start.unbind(*binder);
        passes.exact() == Some(1)
    }

    /// Narrows a state to where a pile holds a card no more than so many times.
    pub(super) fn at_most(
        &mut self,
        state: State,
        drain: &Drain<'_>,
        card: i64,
        most: i64,
    ) -> Option<State> {
        let pile = self.column(&state, drain.var)[drain.cell].bag()?;
        let (fewer, mut state) = (pile.with_count(card, Range::new(0, most))?, state);
        self.set_cell(&mut state, drain.var, drain.cell, Some(fewer).into());
        Some(state)
    }
}

/// The lowering takes from a pile only what is in it, and adds only what is in no other.
pub(super) fn shift(pile: &Values, subtract: bool, cards: &Values) -> Values {
    let (Some(pile), Some(cards)) = (pile.bag(), cards.bag()) else { return Values::Never };
    if subtract { pile.minus(cards, true) } else { pile.plus(cards, true) }.into()
}
