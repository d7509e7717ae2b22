//! Drawing and discarding.

use playsheet_ir::{DomainId, EventRole, Expr, Id, Place, Type, VarId};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast;

use crate::body::Body;
use crate::checker::{Lowered, Reported, made_up};
use crate::names::Symbol;

pub(super) fn whole(pile: VarId) -> Place {
    Place::Cell(pile, Vec::new())
}

impl Body<'_, '_> {
    /// `draw Deck`, whose card is held aside until it is moved or its step ends.
    pub(crate) fn draw(&mut self, pile: &ast::Expr, span: Span) -> Lowered<Expr> {
        self.act("draw a card", span)?;
        let domain = self.deck_named(pile)?;
        self.cx.decks.entry(domain).and_modify(|deck| deck.lingers = true);
        self.draw_card(domain, span)
    }

    pub(super) fn deck_named(&mut self, pile: &ast::Expr) -> Lowered<DomainId> {
        match self.symbol_of(pile) {
            Some(Symbol::Domain(domain)) if self.cx.decks.contains_key(&domain) => Ok(domain),
            _ => {
                self.expr(pile, None)?;
                let message = format!("`{}` is not a deck", self.cx.quote(pile.span));
                let help = "write the name of a deck; to pick from a set, write `random`";
                Err(self.cx.error(Code::TypeMismatch, pile.span, message, help))
            }
        }
    }

    pub(super) fn draw_card(&mut self, domain: DomainId, span: Span) -> Lowered<Expr> {
        let deck = self.cx.decks.get(&domain).ok_or(Reported)?;
        let (stock, drawn, discards, reshuffles) =
            (deck.stock, deck.drawn, deck.discards, deck.reshuffles);
        let (ty, name) = (Type::Member(domain), self.cx.type_name(&Type::Member(domain)));
        if reshuffles {
            self.when(self.is_empty(self.cell(stock, [])), |body| {
                let about = made_up(
                    format!("{name} reshuffled"),
                    "The discards became the draw pile.",
                    span,
                );
                let wording = format!("The discards of {name} are shuffled.");
                let event = body.cx.shared_event(
                    ("reshuffled", domain.index()),
                    about,
                    EventRole::Story,
                    &wording,
                    &[],
                );
                body.move_all(discards, stock);
                body.log(event, []);
            });
        }
        self.fault_if(
            self.is_empty(self.cell(stock, [])),
            format!("{name} has no card left to draw"),
        );
        let card = self.pick("card", ty, self.cell(stock, []));
        self.take(whole(stock), card.clone());
        self.insert(whole(drawn), card.clone());
        Ok(card)
    }

    fn move_all(&mut self, from: VarId, to: VarId) {
        let cards = self.cell(from, []);
        let none = self.cx.blank(&cards.ty);
        self.change_set(whole(to), false, cards);
        self.set(from, [], none);
    }

    /// Discards every card that is still held aside, at the end of a step.
    pub(crate) fn discard_drawn(&mut self) {
        let decks = self.cx.decks.values().filter(|deck| deck.lingers);
        let mut piles: Vec<_> = decks.map(|deck| (deck.drawn, deck.discards)).collect();
        piles.sort_unstable();
        for (drawn, discards) in piles {
            self.move_all(drawn, discards);
        }
    }
}
