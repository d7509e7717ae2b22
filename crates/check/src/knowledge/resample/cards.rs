//! Dealing the hidden piles again. Each keeps its size and the cards that the side knows are in it.
//! The others are gathered [pool](crate::knowledge::memory) by pool, and dealt back.

use playsheet_ir::{
    DomainId, Expr, Op, Overflow, Pile, Place, Reduce, Source, StmtKind, Type, VarId, VarRole,
};

use crate::body::{Body, combine, unwrap};
use crate::knowledge::memory::{Memory, at_least};

/// One deck, as one side knows it.
struct Deal<'d> {
    deck: DomainId,
    piles: &'d [VarId],
    viewer: &'d Expr,
    memory: Option<Memory>,
}

impl Body<'_, '_> {
    pub(super) fn redeal(&mut self, deck: DomainId, piles: &[VarId], viewer: &Expr) {
        if piles.is_empty() {
            return;
        }
        let deal =
            Deal { deck, piles, viewer, memory: self.cx.knowledge.memories.get(&deck).cloned() };
        match &deal.memory {
            Some(memory) => {
                self.recall_only(memory, viewer);
                let ty = self.cx.program.vars[memory.pool].ty.clone();
                let labels =
                    Source::Range(Expr::whole(0), Expr::whole(self.cx.last_hidden(deck)), 1);
                self.for_each("pool", ty, labels, |body, pool, _| {
                    body.deal_pool(&deal, Some(&pool))
                });
            }
            None => self.deal_pool(&deal, None),
        }
        let orders = self.cx.program.piles.iter().filter(|pile| piles.contains(&pile.cards));
        for pile in orders.cloned().collect::<Vec<_>>() {
            self.reorder(&deal, &pile);
        }
    }

    /// Leaves the side what it knew before any private branches, and the others nothing.
    fn recall_only(&mut self, memory: &Memory, viewer: &Expr) {
        for var in memory.vars() {
            let base = memory.bases.iter().find(|it| it.0 == var).map(|it| it.1);
            self.for_each_cell(var, &mut |body, at| {
                body.when(at[0].clone().equals(viewer.clone()).negated(), |body| {
                    [Some(var), base]
                        .into_iter()
                        .flatten()
                        .for_each(|it| body.clear(it, at.clone()));
                });
                if let Some((base, running)) = base.zip(body.cx.program.in_branch) {
                    body.when(body.cell(running, []), |body| {
                        body.set(var, at.clone(), body.cell(base, at));
                    });
                }
            });
        }
    }

    /// A side's cell of one of its memories.
    fn recalled(&self, deal: &Deal<'_>, var: VarId, pile: VarId, at: &[Expr]) -> Expr {
        self.cell(var, [deal.viewer.clone(), self.cx.pile_number(pile, at)])
    }

    /// The items of a list that are known, as a fold over them.
    fn known_items(&mut self, list: Expr, count: Expr, ty: Type) -> Expr {
        let most = self.capacity_of(&list.ty) as i64;
        let (length, wide) = (self.count_of(list.clone()), Type::whole(-most, most));
        let count = Expr::apply(Op::Fit(Overflow::Cap), [count], Type::whole(0, most));
        let first = Expr::apply(Op::Subtract, [length.clone(), count], wide.clone());
        let first = Expr::apply(Op::Fit(Overflow::Cap), [first], Type::whole(0, most));
        let last = Expr::apply(Op::Subtract, [length, Expr::whole(1)], wide);
        let binder = self.local("position", Type::whole(0, most));
        let card = list.ty.element().unwrap_or(&list.ty).clone().or_none();
        let reduce = Reduce::Collect(unwrap(Expr::apply(Op::Item, [list, self.get(binder)], card)));
        let source = Source::Range(first, last, 1);
        let fold = playsheet_ir::Fold { binder, source, filter: None, reduce };
        Expr { kind: playsheet_ir::ExprKind::Fold(Box::new(fold)), ty }
    }

    /// Each list of a pile, with the memory of how many of its cards are known.
    fn lists(memory: Option<&Memory>, pile: &Pile) -> Vec<(VarId, Option<VarId>)> {
        let ends = memory.and_then(|it| it.ends).map_or([None; 2], |it| it.map(Some));
        [pile.top, pile.bottom]
            .into_iter()
            .zip(ends)
            .filter_map(|(list, end)| Some((list?, end)))
            .collect()
    }

    /// The cards that the side knows to be in a pile, with those that it knows at either end.
    fn known_in(&mut self, deal: &Deal<'_>, memory: &Memory, pile: VarId, at: &[Expr]) -> Expr {
        let order = self.cx.program.piles.iter().find(|it| it.cards == pile);
        let lists = order.map_or(Vec::new(), |it| Self::lists(Some(memory), it));
        let ends = lists.into_iter().filter_map(|(list, end)| {
            let count = self.recalled(deal, end?, pile, at);
            Some(self.known_items(self.cell(list, at), count, Type::set_of(deal.deck)))
        });
        let ends = ends.reduce(|a, b| combine(Op::Add, a, b));
        ends.into_iter().fold(self.recalled(deal, memory.known, pile, at), at_least)
    }

    /// Goes through the piles of a pool that the side does not see, each with the cards to deal again.
    fn for_each_loose(
        &mut self,
        deal: &Deal<'_>,
        pool: Option<&Expr>,
        mut each: impl FnMut(&mut Self, VarId, &[Expr], Expr),
    ) {
        for &pile in deal.piles {
            self.for_each_cell(pile, &mut |body, at| {
                let (mut is_loose, mut cards) =
                    (body.is_blind(deal.viewer, pile, &at), body.untouched_cards(pile, &at));
                if let Some((memory, pool)) = deal.memory.as_ref().zip(pool) {
                    is_loose = body
                        .recalled(deal, memory.pool, pile, &at)
                        .equals(pool.clone())
                        .and(is_loose);
                    cards = combine(Op::Subtract, cards, body.known_in(deal, memory, pile, &at));
                }
                body.when(is_loose, |body| each(body, pile, &at, cards));
            });
        }
    }

    fn deal_pool(&mut self, deal: &Deal<'_>, pool: Option<&Expr>) {
        let ty = Type::set_of(deal.deck);
        let unseen = self.store_mutable("unseen", ty.clone(), self.cx.blank(&ty));
        self.for_each_loose(deal, pool, |body, _, _, cards| {
            body.change_set(Place::Local(unseen), false, cards);
        });
        self.when(self.is_empty(self.get(unseen)).negated(), |body| {
            body.for_each_loose(deal, pool, |body, pile, at, cards| {
                let old = body.store("old", cards);
                let new = body.store_mutable("dealt", ty.clone(), body.cx.blank(&ty));
                body.pick_several(body.count_of(old.clone()), unseen, |body, card| {
                    body.insert(Place::Local(new), card)
                });
                body.exchange_with_base(pile, at, old, body.get(new));
            });
        });
    }

    /// Keeps the known part of each list. Where the top card counts, the rest lie under it at random.
    fn reorder(&mut self, deal: &Deal<'_>, pile: &Pile) {
        for (list, end) in Self::lists(deal.memory.as_ref(), pile) {
            let (ty, is_stacked) = (
                self.cx.program.vars[list].ty.clone(),
                self.cx.program.vars[list].role == VarRole::Pile,
            );
            self.for_each_cell(pile.cards, &mut |body, at| {
                let is_unknown = match is_stacked {
                    true => body.is_blind(deal.viewer, pile.cards, &at),
                    false => body.is_outsider(deal.viewer, pile.cards, &at),
                };
                body.when(is_unknown, |body| {
                    let count =
                        end.map_or(Expr::whole(0), |it| body.recalled(deal, it, pile.cards, &at));
                    let kept = body.known_items(body.cell(list, at.clone()), count, ty.clone());
                    let order =
                        if is_stacked { body.stack_under(kept, pile.cards, &at) } else { kept };
                    body.set_with_base(list, &at, order);
                });
            });
        }
    }

    /// The cards of a pile as a list that ends with those given, and is otherwise in any order.
    fn stack_under(&mut self, kept: Expr, pile: VarId, at: &[Expr]) -> Expr {
        let (kept, cards) = (self.store("kept", kept), self.cell(pile, at));
        let card = cards.ty.element().unwrap_or(&cards.ty).clone();
        let order = self.store_mutable("order", kept.ty.clone(), self.cx.blank(&kept.ty));
        let rest = self.store_mutable("rest", cards.ty.clone(), cards);
        let put = |body: &mut Self, card| {
            body.emit(StmtKind::Assign(
                Place::Local(order),
                combine(Op::Push, body.get(order), card),
            ));
        };
        self.for_each("card", card.clone(), Source::Items(kept.clone()), |body, card, _| {
            body.take(Place::Local(rest), card);
        });
        self.pick_several(self.count_of(self.get(rest)), rest, put);
        self.for_each("card", card, Source::Items(kept), |body, card, _| put(body, card));
        self.get(order)
    }
}
