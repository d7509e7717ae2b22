//! Cards: which pile a local's card lies in, and what each side learns as cards are moved or shown.

use playsheet_ir::{DomainId, Expr, ExprKind, Op, Place, Stmt, StmtKind, Type, VarId, VarRole};
use playsheet_syntax::ast::Position;

use super::{Put, Tracker};
use crate::body::{combine, is_none, single, unwrap};
use crate::knowledge::memory::Update;
use crate::knowledge::piles::{Marker, Passage};
use crate::knowledge::plan::{Facet, Hidden, Shadow};
use crate::knowledge::reads::copied;

/// A pile and its indices.
type Cell<'e> = (VarId, &'e [Expr]);

impl Tracker<'_, '_> {
    pub(super) fn mark(&mut self, marker: Marker, args: &[Expr]) {
        let (cards, indices) = args.split_last().expect("a mark has cards");
        let deck = self.cx.hidden_deck(&cards.ty).expect("only such cards are marked");
        match marker {
            Marker::Move { from, to, how, end } => {
                let (from_at, to_at) = indices.split_at(self.cx.program.vars[from].indices.len());
                let (from, to) = ((from, from_at), (to, to_at));
                self.note_move(deck, [from, to], how, end, cards);
                match how {
                    Passage::Whole => self.rehouse_held(deck, from, to),
                    Passage::Drawn | Passage::Named => self.rehouse(cards, to),
                }
            }
            Marker::Arrived(to) => {
                self.rehouse(cards, (to, indices));
                let seers = self.seers(to, indices);
                self.tell(cards, seers);
            }
            Marker::Shuffled(pile) if self.is_hidden(pile) => {
                self.update(deck, Update::Shuffled, vec![self.cx.pile_number(pile, indices)]);
            }
            Marker::Shuffled(_) => {}
        }
    }

    fn is_hidden(&self, pile: VarId) -> bool {
        self.cx.secret_behind(pile).is_some()
    }

    fn update(&mut self, deck: DomainId, update: Update, args: Vec<Expr>) {
        if let Some(function) = self.plan.and_then(|_| self.cx.updater(deck, update)) {
            self.push(StmtKind::Call { into: None, function, args });
        }
    }

    /// The number of a pile, or 0 if it is open.
    fn hidden_number(&self, (pile, at): Cell<'_>) -> Expr {
        if self.is_hidden(pile) { self.cx.pile_number(pile, at) } else { Expr::whole(0) }
    }

    fn rehouse(&mut self, cards: &Expr, to: Cell<'_>) {
        let Some(local) = cards.as_local() else { return };
        self.survey.touched.insert((self.id, local));
        let sets = Vec::from_iter(self.is_hidden(to.0).then(|| self.hidden_number(to)));
        self.put(
            self.shadow(local, Facet::Home),
            Hidden { sets, ..Hidden::default() },
            Put::Replace,
        );
    }

    /// The cards that waiting rules have named go along with their pile.
    fn rehouse_held(&mut self, deck: DomainId, from: Cell<'_>, to: Cell<'_>) {
        for &(function, local) in self.plan.into_iter().flat_map(|plan| &plan.held) {
            let ty = &self.cx.program.functions[function].locals[local].ty;
            let home = Shadow::Local((function, local), Facet::Home);
            if self.cx.hidden_deck(ty) == Some(deck)
                && let Some(place) = self.place(home)
            {
                let [from, to] = [from, to].map(|(pile, at)| self.cx.pile_number(pile, at));
                let is_there = Expr::read(place.clone(), self.cx.home_type(deck)).equals(from);
                let moved = Stmt { kind: StmtKind::Assign(place, to), span: self.at.span };
                self.push(StmtKind::If(is_there, vec![moved], Vec::new()));
            }
        }
    }

    fn note_move(
        &mut self,
        deck: DomainId,
        [from, to]: [Cell<'_>; 2],
        how: Passage,
        end: Option<Position>,
        cards: &Expr,
    ) {
        // Cards that are only dealt from a deck that nobody sees are all in one pool.
        let stock = self.cx.decks[&deck].stock;
        let is_dealt = how == Passage::Drawn && from.0 == stock && self.cx.is_seen_by_nobody(stock);
        if self.is_hidden(to.0) && !(is_dealt && to.0 != stock && end.is_none()) {
            self.survey.decks.insert(deck);
        }
        if !(self.is_hidden(from.0) || self.is_hidden(to.0))
            || self.rough.is_none_or(|plan| !plan.decks.contains(&deck))
        {
            return;
        }
        let unseen = match self.is_hidden(from.0) && self.is_hidden(to.0) {
            true => self.unseen_by([from, to], how, cards),
            false => None,
        };
        let mut piles = self.cx.program.piles.iter();
        let top = piles.find(|pile| pile.cards == to.0).and_then(|pile| pile.top);
        let is_stacked = top.is_some_and(|top| self.cx.program.vars[top].role == VarRole::Pile);
        let end = end.or(is_stacked.then_some(Position::Top)).filter(|_| self.is_hidden(to.0));
        let update = match how {
            Passage::Whole => Update::Whole { end },
            Passage::Drawn | Passage::Named => Update::Card { drawn: how == Passage::Drawn, end },
        };
        let [from, to] = [from, to].map(|pile| self.hidden_number(pile));
        self.update(
            deck,
            update,
            vec![from, to, unseen.unwrap_or(self.cx.no_viewers()), cards.clone()],
        );
    }

    /// Those who see neither of two hidden piles, and do not otherwise know what passes.
    fn unseen_by(&mut self, [from, to]: [Cell<'_>; 2], how: Passage, cards: &Expr) -> Option<Expr> {
        let hidden = match how {
            Passage::Named => self.value_of([cards]).and(self.veil()),
            Passage::Drawn | Passage::Whole => Hidden::set(self.cx.all_viewers()),
        };
        self.survey.want(&hidden);
        let hidden = self.work_out(&hidden)?;
        // A pile that gains a card is hidden again from those whom it was revealed to.
        let seers =
            [self.seers(from.0, from.1), self.cx.owners_of(to.0, to.1).map(|it| self.viewers(&it))];
        Some(seers.into_iter().flatten().fold(hidden, |rest, it| combine(Op::Subtract, rest, it)))
    }

    /// Has some viewers, or else all, remember that cards are in the hidden pile where they lie.
    pub(super) fn note_sight(&mut self, cards: &Expr, viewers: Option<&Expr>) {
        let Some(deck) = self.cx.hidden_deck(&cards.ty) else { return };
        // A pile of one card stays in view for as long as that is in it.
        let holds_one = matches!(&cards.kind, ExprKind::Read(Place::Cell(var, _))
            if self.cx.piles.get(var).is_some_and(|pile| pile.holds == Some(1)));
        let home = self.facet(cards, Facet::Home);
        if holds_one || self.rough.is_some_and(|plan| !plan.may_hide(&home)) {
            return;
        }
        self.survey.decks.insert(deck);
        self.survey.want(&home);
        let Some(home) = self.work_out(&home) else { return };
        let mut copy = || copied(cards, &mut self.locals);
        let set = match cards.ty {
            Type::Member(_) => single(copy()),
            Type::Optional(_) => {
                let none = self.cx.blank(&Type::set_of(deck));
                is_none(copy()).choose(none, single(unwrap(copy())), Type::set_of(deck))
            }
            Type::Set(_) => copy(),
            _ => return,
        };
        let viewers = viewers.map_or(self.cx.all_viewers(), |it| copied(it, &mut self.locals));
        self.update(deck, Update::Shown, vec![home, viewers, set]);
    }
}
