//! Drawing, resolving and discarding.

use playsheet_ir::{DomainId, EventRole, Expr, Id, Place, Type, VarId};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, ExprKind};

use crate::body::Body;
use crate::checker::{Lowered, Reported, made_up};
use crate::names::Symbol;

fn whole(pile: VarId) -> Place {
    Place::Cell(pile, Vec::new())
}

impl Body<'_, '_> {
    /// `draw Deck`, whose card is held aside until it is moved or its step ends.
    pub(crate) fn draw(&mut self, pile: &ast::Expr, span: Span) -> Lowered<Expr> {
        let (deck, card) = self.draw_card(pile, span)?;
        self.cx.decks.entry(deck).and_modify(|deck| deck.lingers = true);
        Ok(card)
    }

    fn draw_card(&mut self, pile: &ast::Expr, span: Span) -> Lowered<(DomainId, Expr)> {
        self.act("draw a card", span)?;
        let domain = match self.symbol_of(pile) {
            Some(Symbol::Domain(domain)) if self.cx.decks.contains_key(&domain) => domain,
            _ => {
                self.expr(pile, None)?;
                let message = format!("`{}` is not a deck", self.cx.quote(pile.span));
                let help = "write the name of a deck; to pick from a set, write `random`";
                return Err(self.cx.error(Code::TypeMismatch, pile.span, message, help));
            }
        };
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
        Ok((domain, card))
    }

    fn move_all(&mut self, from: VarId, to: VarId) {
        let cards = self.cell(from, []);
        let none = self.cx.blank(&cards.ty);
        self.change_set(whole(to), false, cards);
        self.set(from, [], none);
    }

    /// `resolve CARD` carries out its row. `resolve draw Deck` then discards it.
    pub(crate) fn resolve(&mut self, written: &ast::Expr) -> Lowered<()> {
        self.act("resolve a card", self.span)?;
        let (card, fresh) = match &written.kind {
            ExprKind::Draw(pile) => (self.draw_card(pile, written.span)?.1, true),
            _ => (self.required(written, None)?, false),
        };
        let deck =
            if let Type::Member(domain) = &card.ty { self.cx.decks.get(domain) } else { None };
        let Some(deck) = deck else {
            let message =
                format!("only a card can be resolved, and this is {}", self.cx.describe(&card.ty));
            return Err(self.cx.error(
                Code::TypeMismatch,
                written.span,
                message,
                "write `resolve draw` and a deck",
            ));
        };
        let (routine, drawn, discards) = (deck.routine, deck.drawn, deck.discards);
        if deck.tables.is_empty() {
            if self.cx.names.excuses("cards") || self.cx.names.excuses("phase") {
                return Err(Reported);
            }
            let name = self.cx.type_name(&card.ty);
            let message =
                format!("the cards of {name} can be drawn here, but no table says what they do");
            let help = format!("add `cards {name} {{ … }}`, with a row for each card");
            return Err(self.cx.error(Code::CardWithoutRow, written.span, message, help));
        }
        let function = self.cx.callable(routine, written.span)?.function;
        self.run(function, [card.clone()]);
        if fresh {
            self.when(self.cell(drawn, []).contains(card.clone()), |body| {
                body.take(whole(drawn), card.clone());
                body.insert(whole(discards), card);
            });
        }
        Ok(())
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
