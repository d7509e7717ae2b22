//! `resolve`: carrying out a card.
//!
//! A row may end by resolving another card of its own deck. That would be recursion, so the row
//! only asks for it, and whoever resolved the row goes round again.

use playsheet_ir::{DomainId, EventRole, Expr, Id, StmtKind, Type, VarId, VarRole};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, ExprKind};

use crate::body::Body;
use crate::checker::{Lowered, Reported, made_up};
use crate::piles::PileRef;

impl Body<'_, '_> {
    /// `resolve CARD` carries out its row. `resolve draw Deck` then discards it.
    pub(crate) fn resolve(&mut self, written: &ast::Expr, last: bool) -> Lowered<()> {
        let span = written.span;
        self.act("resolve a card", self.span)?;
        if let Some(effect) = self.column_call(written) {
            return effect?.map_or(Ok(()), |_| Err(self.unused(span)));
        }
        let domain = match &written.kind {
            ExprKind::Draw(pile) => {
                let pile = self.pile(pile, None)?;
                let domain = self.cx.piles.get(&pile.var).ok_or(Reported)?.deck;
                let from_stock = self.cx.decks.get(&domain).is_some_and(|it| it.stock == pile.var);
                if last && from_stock && self.table_of == Some(domain) {
                    let again = self.again(domain)?;
                    self.set(again, [], Expr::flag(true));
                    return Ok(());
                }
                self.resolve_next(domain, Some(pile), span)?;
                domain
            }
            _ => {
                let card = self.required(written, None)?;
                self.carry_out(card, span)?
            }
        };
        let Some(again) = self.cx.decks.get(&domain).and_then(|deck| deck.again) else {
            return Ok(());
        };
        let mut lowered = Ok(());
        self.forever(|body, label| {
            body.when(body.cell(again, []).negated(), |body| body.emit(StmtKind::Break(label)));
            body.clear(again, []);
            body.emit(StmtKind::Tick);
            lowered = body.resolve_next(domain, None, span);
        });
        lowered
    }

    /// The flag by which a row asks for another card.
    fn again(&mut self, domain: DomainId) -> Lowered<VarId> {
        let again = self.cx.decks.get(&domain).ok_or(Reported)?.again.unwrap_or_else(|| {
            let name = format!("{}_again", self.cx.type_name(&Type::Member(domain)));
            let about =
                made_up(name, "Whether the card just resolved calls for another.", self.span);
            self.cx.add_var(about, VarRole::Internal, Vec::new(), Type::Flag)
        });
        self.cx.decks.entry(domain).and_modify(|deck| deck.again = Some(again));
        Ok(again)
    }

    /// Draws a card, from the deck itself unless a pile is given, carries it out, and discards it
    /// unless it has gone elsewhere.
    fn resolve_next(&mut self, domain: DomainId, pile: Option<PileRef>, span: Span) -> Lowered<()> {
        let deck = self.cx.decks.get(&domain).ok_or(Reported)?;
        let (pile, aside) =
            (pile.unwrap_or(PileRef::whole(deck.stock)), PileRef::whole(deck.drawn));
        let card = self.deal(&pile, &aside.clone().into(), false)?;
        self.show_cards(&aside, card.clone(), None);
        self.carry_out(card.clone(), span)?;
        let mut lowered = Ok(());
        self.when(self.cards_in(&aside).contains(card.clone()), |body| {
            lowered = body.discard(domain, card, false)
        });
        lowered
    }

    /// Runs a card's row, and gives its deck.
    fn carry_out(&mut self, card: Expr, span: Span) -> Lowered<DomainId> {
        let domain = if let Type::Member(domain) = card.ty { Some(domain) } else { None };
        let Some((domain, deck)) = domain.and_then(|it| Some((it, self.cx.decks.get(&it)?))) else {
            let message =
                format!("only a card can be resolved, and this is {}", self.cx.describe(&card.ty));
            return Err(self.cx.error(
                Code::TypeMismatch,
                span,
                message,
                "write `resolve draw` and a deck",
            ));
        };
        if deck.tables.is_empty() {
            if self.cx.names.excuses("cards") || self.cx.names.excuses("phase") {
                return Err(Reported);
            }
            let name = self.cx.type_name(&card.ty);
            let message =
                format!("the cards of {name} can be drawn here, but no table says what they do");
            let help = format!("add `cards {name} {{ … }}`, with a row for each card");
            return Err(self.cx.error(Code::CardWithoutRow, span, message, help));
        }
        let function = self.cx.callable(deck.routine, span)?.function;
        self.run(function, [card]);
        Ok(domain)
    }

    /// Logs that a card is about to be carried out.
    pub(crate) fn log_resolved(&mut self, card: Expr) {
        let Some(deck) = self.cx.deck_of(&card.ty) else { return };
        let about = made_up(
            format!("{} resolved", self.cx.type_name(&card.ty)),
            "A card is about to be carried out.",
            self.span,
        );
        let (key, fields) = (("resolved", deck.index()), std::slice::from_ref(&card.ty));
        let event = self.cx.shared_event(key, about, EventRole::Card, "Card: {}.", fields);
        self.log(event, [card]);
    }
}
