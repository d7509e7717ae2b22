//! Cards that are drawn and held aside.

use playsheet_ir::{DomainId, Expr, Source, Type};
use playsheet_source::Span;
use playsheet_syntax::ast;

use crate::body::Body;
use crate::checker::{Lowered, Reported};
use crate::piles::PileRef;

impl Body<'_, '_> {
    /// `draw PILE`, whose card is held aside until it is moved or its step ends.
    pub(crate) fn draw(&mut self, pile: &ast::Expr, span: Span) -> Lowered<Expr> {
        self.act("draw a card", span)?;
        let pile = self.pile(pile, None)?;
        let domain = self.cx.piles.get(&pile.var).ok_or(Reported)?.deck;
        let deck = self.cx.decks.get_mut(&domain).ok_or(Reported)?;
        deck.lingers = true;
        let aside = PileRef::whole(deck.drawn);
        self.deal(&pile, &aside.into(), true)
    }

    /// Discards a card that is held aside.
    pub(super) fn discard(&mut self, domain: DomainId, card: Expr, log: bool) -> Lowered<()> {
        let deck = self.cx.decks.get(&domain).ok_or(Reported)?;
        let [aside, discards] = [deck.drawn, deck.discards].map(PileRef::whole);
        self.transfer(card, &aside, &discards.into(), log)
    }

    /// Discards every card that is still held aside, at the end of a step.
    pub(crate) fn discard_drawn(&mut self) {
        let lingering = self.cx.decks.iter().filter(|(_, deck)| deck.lingers);
        let mut decks: Vec<_> = lingering.map(|(domain, deck)| (*domain, deck.drawn)).collect();
        decks.sort_unstable();
        for (domain, aside) in decks {
            self.for_each(
                "card",
                Type::Member(domain),
                Source::Items(self.cell(aside, [])),
                |body, card, _| {
                    let _ = body.discard(domain, card, true);
                },
            );
        }
    }
}
