//! `given PILE = CARDS`, in an example.

use playsheet_ir::{Expr, Op, Place, Source, Type};
use playsheet_syntax::ast;

use super::PileRef;
use super::transfer::same;
use crate::body::{Body, combine};
use crate::checker::{Lowered, Reported};

impl Body<'_, '_> {
    /// Makes a pile hold just these cards. What it had too many of goes back to the deck, or from
    /// the deck to the discards. What it lacks comes from the deck, or else from the first pile
    /// that has it.
    pub(crate) fn stock_pile(&mut self, target: &ast::Expr, cards: &ast::Expr) -> Lowered<()> {
        let pile = self.pile(target, None)?;
        let domain = self.cx.piles.get(&pile.var).ok_or(Reported)?.deck;
        let deck = self.cx.decks.get(&domain).ok_or(Reported)?;
        let spare = PileRef::whole(if deck.stock == pile.var { deck.discards } else { deck.stock });
        let card = Type::Member(domain);
        let wanted = self.set_or_one(cards, Some(&card))?;
        let wanted = self.store("wanted", wanted);

        let mut lowered = Ok(());
        let extra = combine(Op::Subtract, self.cards_in(&pile), wanted.clone());
        self.for_each("card", card.clone(), Source::Items(extra), |body, card, _| {
            lowered = body.transfer(card, &pile, &spare.into(), false);
        });
        let lacking = combine(Op::Subtract, wanted, self.cards_in(&pile));
        let lacking = self.store_mutable("lacking", lacking.ty.clone(), lacking);
        for var in self.cx.piles_of(domain) {
            self.for_each_cell(var, &mut |body, indices| {
                let from = PileRef { var, indices };
                let found = combine(Op::Intersect, body.get(lacking), body.cards_in(&from));
                body.when(same(&from, &pile).negated(), |body| {
                    body.for_each("card", card.clone(), Source::Items(found), |body, card, _| {
                        body.take(Place::Local(lacking), card.clone());
                        let room = lowered.and(body.check_room(&pile, Expr::flag(false)));
                        lowered = room.and(body.transfer(card, &from, &pile.clone().into(), false));
                    });
                });
            });
        }
        lowered
    }
}
