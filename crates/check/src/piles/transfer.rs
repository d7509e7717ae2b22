//! `move`: the only way that a card changes pile, so that none is lost or doubled.

use playsheet_ir::{
    Audience, Comparison, DomainId, EventRole, Expr, FunctionId, Id, Op, Source, StmtKind, Type,
};
use playsheet_source::Code;
use playsheet_syntax::ast::{self, BinaryOp, ExprKind, Position};

use super::PileRef;
use crate::body::{Body, combine};
use crate::checker::{Lowered, Reported, made_up};
use crate::expr::compared;
use crate::knowledge::{Marker, Passage};
use crate::names::Symbol;

/// Where a card is put.
#[derive(Clone)]
pub(crate) struct Destination {
    pub pile: PileRef,
    pub end: Option<Position>,
    /// Whether the card comes with all the rest of its pile.
    whole: bool,
}

impl From<PileRef> for Destination {
    fn from(pile: PileRef) -> Self {
        Destination { pile, end: None, whole: false }
    }
}

impl Body<'_, '_> {
    pub(crate) fn move_cards(
        &mut self,
        what: &ast::Expr,
        from: Option<&ast::Expr>,
        end: Option<Position>,
        to: &ast::Expr,
    ) -> Lowered<()> {
        self.act("move cards", self.span)?;
        if let (ExprKind::Binary(BinaryOp::Add, first, second), None) = (&what.kind, from) {
            // Each part may come from a pile of its own.
            let first = self.move_cards(first, None, end, to);
            return first.and(self.move_cards(second, None, end, to));
        }
        let hint = self.origin_deck(to);
        if let (ExprKind::Draw(pile), None) = (&what.kind, from) {
            let from = self.pile(pile, None)?;
            let to =
                self.destination(to, end, self.cx.piles.get(&from.var).ok_or(Reported)?.deck)?;
            return self.deal(&from, &to, true).map(drop);
        }
        let cards = self.required(what, hint.map(Type::Member).as_ref())?;
        let Some(deck) = self.cx.deck_of(cards.ty.element().unwrap_or(&cards.ty)) else {
            let message =
                format!("only cards go to a pile, and this is {}", self.cx.describe(&cards.ty));
            let help = "a piece moves with `move … toward …`, or by giving its `at` a new value";
            return Err(self.cx.error(Code::TypeMismatch, what.span, message, help));
        };
        // A whole pile is its own origin, whatever it takes to work out its indices.
        let whole = self.as_pile(&cards).map(|pile| self.pinned(pile));
        let cards = whole.as_ref().map_or(cards, |pile| self.cards_in(pile));
        let cards = self.share(if cards.ty.element().is_some() { "cards" } else { "card" }, cards);
        let is_whole = whole.is_some() && from.is_none();
        let from = match from {
            Some(from) => Some(self.pile(from, Some(deck))?),
            None => whole.or_else(|| self.origin(what).map(|origin| self.recall(origin))),
        };
        let to = Destination { whole: is_whole, ..self.destination(to, end, deck)? };
        if from.is_none() {
            self.must_be_unique(&cards, deck, what)?;
        }
        self.origins.moved(&cards, Some(to.pile.clone()));
        if cards.ty.element().is_none() {
            return self.move_one(cards, from.as_ref(), &to);
        }
        if let Some(from) = from.as_ref().filter(|_| to.whole) {
            self.mark_move(from, &to, Passage::Whole, cards.clone());
        }
        let mut lowered = Ok(());
        self.for_each("card", Type::Member(deck), Source::Items(cards.clone()), |body, card, _| {
            lowered = body.move_one(card, from.as_ref(), &to);
        });
        if let Type::Set(_) = cards.ty {
            self.mark_piles(Marker::Arrived(to.pile.var), &[&to.pile], cards);
        }
        lowered
    }

    /// The deck of the pile that an expression names, to tell which `7` or `Aid` is meant.
    pub(crate) fn origin_deck(&mut self, pile: &ast::Expr) -> Option<DomainId> {
        let owner = if let ExprKind::Index(owner, _) = &pile.kind { owner } else { pile };
        match self.symbol_of(owner)? {
            Symbol::Var(var) => self.cx.piles.get(&var).map(|pile| pile.deck),
            Symbol::Domain(domain) => self.cx.deck_of(&Type::Member(domain)),
            _ => None,
        }
    }

    fn destination(
        &mut self,
        written: &ast::Expr,
        end: Option<Position>,
        deck: DomainId,
    ) -> Lowered<Destination> {
        let pile = self.pile(written, Some(deck))?;
        if end == Some(Position::Bottom) {
            self.cx.mix(pile.var, self.span)?;
        }
        Ok(Destination { end, ..pile.into() })
    }

    /// A card can be looked for only if it has no copy that could be found instead.
    fn must_be_unique(&mut self, cards: &Expr, deck: DomainId, written: &ast::Expr) -> Lowered<()> {
        let members = &self.cx.program.domains[deck].members;
        let mut possible = self
            .possible(cards)
            .into_iter()
            .flat_map(|it| &members[it.min as usize..=it.max as usize]);
        let Some(doubled) = possible.find(|card| card.copies > 1) else {
            return Ok(());
        };
        let message = format!(
            "this does not say which pile the card leaves, and `{}` has copies",
            doubled.about.name
        );
        let help = format!("write `move {} from PILE to …`", self.cx.quote(written.span));
        Err(self.cx.error(Code::UnknownPile, written.span, message, help))
    }

    fn move_one(&mut self, card: Expr, from: Option<&PileRef>, to: &Destination) -> Lowered<()> {
        let Some(from) = from else {
            self.check_room(&to.pile, self.cards_in(&to.pile).contains(card.clone()))?;
            return self.fetch(card, to);
        };
        let name = self.cx.program.vars[from.var].about.name.clone();
        self.fault_if(
            self.cards_in(from).contains(card.clone()).negated(),
            format!("the card to be moved is not in `{name}`"),
        );
        self.check_room(&to.pile, same(from, &to.pile))?;
        self.transfer(card, from, to, true)
    }

    /// Faults if a pile is full, unless the card is `already` in it.
    pub(crate) fn check_room(&mut self, pile: &PileRef, already: Expr) -> Lowered<()> {
        if let Some(holds) = self.cx.piles.get(&pile.var).ok_or(Reported)?.holds {
            let full =
                self.count_of(self.cards_in(pile)).compare(Comparison::AtLeast, Expr::whole(holds));
            let name = &self.cx.program.vars[pile.var].about.name;
            self.fault_if(
                full.and(already.negated()),
                format!("`{name}` is full: it holds {holds}"),
            );
        }
        Ok(())
    }

    /// Moves a card from wherever it is.
    fn fetch(&mut self, card: Expr, to: &Destination) -> Lowered<()> {
        let (var, end) = (to.pile.var, to.end);
        let verb = match end {
            None => "fetch to",
            Some(Position::Top) => "fetch to top of",
            Some(Position::Bottom) => "fetch to bottom of",
        };
        let name = format!("{verb} {}", self.cx.program.vars[var].about.name);
        let (deck, mut lowered) = (self.cx.piles.get(&var).ok_or(Reported)?.deck, Ok(()));
        let about = made_up(name, "Moves a card here from wherever it is.", self.span);
        let function = self.cx.helper((verb, var.index()), about, |body| {
            let to = Destination { end, ..PileRef { var, indices: body.index_params(var) }.into() };
            let card = body.param("card", Type::Member(deck));
            for var in body.cx.piles_of(deck) {
                body.for_each_cell(var, &mut |body, indices| {
                    let from = PileRef { var, indices };
                    body.when(body.cards_in(&from).contains(card.clone()), |body| {
                        lowered = lowered.and(body.transfer(card.clone(), &from, &to, true));
                        body.emit(StmtKind::Return(None));
                    });
                });
            }
            None
        });
        self.run(function, [to.pile.indices.as_slice(), &[card]].concat());
        lowered
    }

    /// Moves a card that is in `from` to a pile that has room.
    pub(crate) fn transfer(
        &mut self,
        card: Expr,
        from: &PileRef,
        to: &Destination,
        log: bool,
    ) -> Lowered<()> {
        let taken = self.cx.order(from.var)?.taken;
        self.relocate(card, from, to, log, Some(taken))
    }

    /// Draws a card from one pile into another, and gives it.
    pub(crate) fn deal(&mut self, from: &PileRef, to: &Destination, log: bool) -> Lowered<Expr> {
        let deck = self.cx.piles.get(&from.var).ok_or(Reported)?.deck;
        self.cx.mix(from.var, self.span)?;
        self.reshuffle_if_empty(deck, from)?;
        let name = &self.cx.program.vars[from.var].about.name;
        self.fault_if(
            self.is_empty(self.cards_in(from)),
            format!("{name} has no card left to draw"),
        );
        self.check_room(&to.pile, same(from, &to.pile))?;
        let next = self.cx.order(from.var)?.next;
        let card = self.run_for("card", Type::Member(deck), next, from.indices.clone());
        self.relocate(card.clone(), from, to, log, None).map(|()| card)
    }

    fn relocate(
        &mut self,
        card: Expr,
        from: &PileRef,
        to: &Destination,
        log: bool,
        unlist: Option<FunctionId>,
    ) -> Lowered<()> {
        let with_card =
            |pile: &PileRef| [pile.indices.as_slice(), std::slice::from_ref(&card)].concat();
        // Who sees a pile can change as cards come and go.
        let is_secret = log && self.cx.is_secret(to.pile.var);
        let saw = self
            .seers(from.var, &from.indices)
            .filter(|_| is_secret)
            .map(|it| self.store("watching", it));
        if !to.whole {
            let how = if unlist.is_some() { Passage::Named } else { Passage::Drawn };
            self.mark_move(from, to, how, card.clone());
        }
        self.take(from.place(), card.clone());
        unlist.into_iter().for_each(|function| self.run(function, with_card(from)));
        self.insert(to.pile.place(), card.clone());
        match to.end {
            Some(end) => {
                let list = self.cx.end_list(to.pile.var, end)?;
                self.on_list(Op::Push, list, &to.pile.indices, card.clone());
            }
            None => {
                let added = self.cx.order(to.pile.var)?.added;
                self.run(added, with_card(&to.pile));
            }
        }
        if log {
            let seers = saw.zip(self.seers(to.pile.var, &to.pile.indices));
            self.log_move(card, from, &to.pile, seers.map(|(a, b)| combine(Op::Add, a, b)));
        }
        Ok(())
    }

    fn mark_move(&mut self, from: &PileRef, to: &Destination, how: Passage, cards: Expr) {
        let marker = Marker::Move { from: from.var, to: to.pile.var, how, end: to.end };
        self.mark_piles(marker, &[from, &to.pile], cards);
    }

    /// Names the card to those who see either pile, and tells the rest only that one moved.
    fn log_move(&mut self, card: Expr, from: &PileRef, to: &PileRef, seers: Option<Expr>) {
        let route = format!(
            "goes from {} to {}.",
            self.cx.cell_wording(from.var),
            self.cx.cell_wording(to.var)
        );
        let [source, target] =
            [from, to].map(|pile| self.cx.program.vars[pile.var].about.name.clone());
        let id = from.var.index() << 24 | to.var.index();
        let types = [from, to].map(|pile| self.cx.program.vars[pile.var].indices.clone()).concat();
        let indices = [from.indices.as_slice(), &to.indices].concat();

        let about = made_up(format!("{source} to {target}"), "A card changed pile.", self.span);
        let fields = [std::slice::from_ref(&card.ty), &types].concat();
        let named = self.cx.shared_event(
            ("moved", id),
            about,
            EventRole::Story,
            &format!("{{}} {route}"),
            &fields,
        );
        self.cx.knowledge.moves.insert(named);
        let args = [&[card], indices.as_slice()].concat();
        let Some(seers) = seers else { return self.log(named, args) };
        self.emit(StmtKind::Emit(named, args, Audience::Only(seers.clone())));
        let about = made_up(
            format!("{source} to {target} unseen"),
            "A card changed pile face down.",
            self.span,
        );
        let unseen = self.cx.shared_event(
            ("moved unseen", id),
            about,
            EventRole::Story,
            &format!("A card {route}"),
            &types,
        );
        self.emit(StmtKind::Emit(unseen, indices, Audience::Others(seers)));
    }

    fn reshuffle_if_empty(&mut self, domain: DomainId, pile: &PileRef) -> Lowered<()> {
        let deck = self.cx.decks.get(&domain).ok_or(Reported)?;
        if !deck.reshuffles || deck.stock != pile.var {
            return Ok(());
        }
        let (discards, name) =
            (PileRef::whole(deck.discards), self.cx.type_name(&Type::Member(domain)));
        let about =
            made_up(format!("{name} reshuffled"), "The discards became the draw pile.", self.span);
        let wording = format!("The discards of {name} are shuffled.");
        let event = self.cx.shared_event(
            ("reshuffled", domain.index()),
            about,
            EventRole::Story,
            &wording,
            &[],
        );
        let mut lowered = Ok(());
        self.when(self.is_empty(self.cards_in(pile)), |body| {
            let to = pile.clone().into();
            body.mark_move(&discards, &to, Passage::Whole, body.cards_in(&discards));
            body.change_set(pile.place(), false, body.cards_in(&discards));
            body.clear(discards.var, []);
            lowered = body.forget_order(&discards);
            body.log(event, []);
        });
        lowered
    }
}

/// Whether two references name one pile.
pub(super) fn same(a: &PileRef, b: &PileRef) -> Expr {
    let equal = a
        .indices
        .iter()
        .zip(&b.indices)
        .map(|(a, b)| compared(a.clone(), Comparison::Equal, b.clone()));
    if a.var == b.var { equal.fold(Expr::flag(true), Expr::and) } else { Expr::flag(false) }
}
