//! The known order of a pile: cards that were put on its top or at its bottom.
//!
//! Whether a pile's order matters is known only when every rule has been lowered. So each pile has
//! functions that moves, draws and shuffles call, which get their real bodies last and are removed if
//! they have nothing to do.

use playsheet_ir::{Comparison, Expr, FunctionId, Op, Source, StmtKind, Type, Var, VarId, VarRole};
use playsheet_source::{Code, Diagnostic, Span};
use playsheet_syntax::ast::{self, Position};

use super::PileRef;
use crate::body::{Body, combine, first, unwrap};
use crate::checker::{Checker, Lowered, Reported, made_up};
use crate::knowledge::Marker;

#[derive(Clone, Copy)]
pub(super) struct Order {
    /// The lists, which exist once something needs them.
    pub top: Option<VarId>,
    pub bottom: Option<VarId>,
    /// Where `.top` is read, which makes every card go on top.
    stacked: Option<Span>,
    /// Where the pile is used in a way that `.top` could not follow.
    mixed: Option<Span>,
    /// Each takes the indices. These two also take a card that has just come or gone.
    pub added: FunctionId,
    pub taken: FunctionId,
    /// Gives the card that a draw finds in a pile that is not empty, and takes it off the lists.
    pub next: FunctionId,
    /// Empties the lists.
    forget: FunctionId,
}

impl Checker<'_> {
    pub(super) fn new_order(&mut self, pile: VarId) -> Order {
        let about = self.program.vars[pile].about.clone();
        let mut function = |name: &str, doc: &str| {
            self.function(made_up(format!("{name} {}", about.name), doc, about.span), |_| None)
        };
        let added = function("stack on", "Notes that a card has been put on top.");
        let taken = function("unstack from", "Forgets the position of a card that has gone.");
        let next = function("next in", "The card that a draw finds.");
        let forget = function("shuffle", "Forgets the order of the pile.");

        self.program.functions[next].result = self.program.vars[pile].ty.element().cloned();
        Order { top: None, bottom: None, stacked: None, mixed: None, added, taken, next, forget }
    }

    pub(super) fn order(&mut self, pile: VarId) -> Lowered<&mut Order> {
        self.piles.get_mut(&pile).map(|pile| &mut pile.order).ok_or(Reported)
    }

    /// Whether a function is the one that a draw from some pile calls.
    pub(crate) fn is_draw(&self, function: FunctionId) -> bool {
        self.piles.values().any(|pile| pile.order.next == function)
    }

    /// The functions that keep the order of every pile.
    pub(crate) fn order_functions(&self) -> impl Iterator<Item = FunctionId> {
        let orders = self.piles.values().map(|pile| pile.order);
        orders.flat_map(|order| [order.added, order.taken, order.next, order.forget])
    }

    /// The list of the cards at one end of a pile.
    pub(super) fn end_list(&mut self, pile: VarId, end: Position) -> Lowered<VarId> {
        let info = self.piles.get(&pile).ok_or(Reported)?;
        let (known, word) = if end == Position::Top {
            (info.order.top, "top")
        } else {
            (info.order.bottom, "bottom")
        };
        let card = Type::Member(info.deck);
        let most = self.program.capacity(&card).min(info.holds.map_or(u64::MAX, |it| it as u64));
        let ty = Type::List(Box::new(card), most as u32);
        let list = known.unwrap_or_else(|| {
            self.shadow(
                pile,
                word,
                "The cards known to lie at this end, the outermost last.",
                Some(ty),
            )
        });
        let order = self.order(pile)?;
        Ok(*if end == Position::Top { &mut order.top } else { &mut order.bottom }.insert(list))
    }

    /// Notes a use of a pile after which nobody knows which card is on top.
    pub(crate) fn mix(&mut self, pile: VarId, span: Span) -> Lowered<()> {
        self.order(pile)?.mixed.get_or_insert(span);
        Ok(())
    }

    /// Refuses `.top` on a pile that has no known top.
    pub(crate) fn check_orders(&mut self) {
        for (var, pile) in self.piles.clone() {
            if let Some((stacked, mixed)) = pile.order.stacked.zip(pile.order.mixed) {
                let name = &self.program.vars[var].about.name;
                let diagnostic = Diagnostic::error(Code::UnknownOrder, stacked, format!("`{name}` is shuffled, so its top card is not known"))
                    .also(mixed, "it is treated as shuffled here")
                    .help(format!("to look at the next card, `draw` it and `move` it `to top of {name}`; to take the top card of a pile that is in order, `move {name}.top`"));
                self.report(diagnostic);
            }
        }
    }

    /// Puts the order of a pile whose top card counts in the views of those who see the pile.
    fn show_order(&mut self, pile: VarId, list: VarId) {
        let Var { about, visibility, .. } = self.program.vars[pile].clone();
        let doc = format!("The cards of `{}` from the bottom up: the last is on top.", about.name);
        let list = &mut self.program.vars[list];
        list.about = made_up(format!("{}_order", about.name), doc, about.span);
        (list.role, list.visibility) = (VarRole::Pile, visibility);
    }

    /// Gives each pile's functions their bodies, and lists the piles in the program.
    pub(crate) fn assemble_piles(&mut self) {
        for (cards, pile) in self.piles.clone() {
            let order = pile.order;
            self.program.piles.push(playsheet_ir::Pile {
                deck: pile.deck,
                cards,
                top: order.top,
                bottom: order.bottom,
            });
            if let Some(list) = order.stacked.and(order.top) {
                self.show_order(cards, list);
            }
            self.fill(order.next, |body| body.next_card(cards, &order));
            self.fill(order.added, |body| {
                let (at, card) =
                    (body.index_params(cards), body.param("card", Type::Member(pile.deck)));
                order
                    .stacked
                    .and(order.top)
                    .into_iter()
                    .for_each(|top| body.on_list(Op::Push, top, &at, card.clone()));
            });
            self.fill(order.taken, |body| {
                let (at, card) =
                    (body.index_params(cards), body.param("card", Type::Member(pile.deck)));
                body.unlist(&PileRef { var: cards, indices: at }, &order, card);
            });
            self.fill(order.forget, |body| {
                let at = body.index_params(cards);
                [order.top, order.bottom]
                    .into_iter()
                    .flatten()
                    .for_each(|list| body.clear(list, at.clone()));
            });
        }
        let hooks =
            self.piles.values().flat_map(|it| [it.order.added, it.order.taken, it.order.forget]);
        self.drop_if_empty(hooks.collect::<Vec<_>>());
    }
}

impl Body<'_, '_> {
    /// `Push` or `Without` on one of a pile's lists.
    pub(super) fn on_list(&mut self, op: Op, list: VarId, at: &[Expr], card: Expr) {
        self.set(list, at, combine(op, self.cell(list, at), card));
    }

    /// The cards on some of a pile's lists, as a set.
    pub(super) fn listed_cards(&mut self, pile: &PileRef, lists: &[Option<VarId>]) -> Option<Expr> {
        let ty = self.cards_in(pile).ty;
        let sets: Vec<Expr> = (lists.iter().flatten())
            .filter_map(|&list| {
                self.widen(self.cell(list, pile.indices.clone()), &ty, self.span).ok()
            })
            .collect();
        sets.into_iter().reduce(|a, b| combine(Op::Add, a, b))
    }

    /// A card that has gone leaves the lists, unless a copy from the unordered part can be meant.
    fn unlist(&mut self, pile: &PileRef, order: &Order, card: Expr) {
        let Some(listed) = self.listed_cards(pile, &[order.top, order.bottom]) else { return };
        let at = pile.indices.as_slice();
        self.when(
            combine(Op::Subtract, listed, self.cards_in(pile)).contains(card.clone()),
            |body| {
                for list in [order.top, order.bottom].into_iter().flatten() {
                    body.when(body.cell(list, at).contains(card.clone()), |body| {
                        body.on_list(Op::Without, list, at, card.clone());
                        body.emit(StmtKind::Return(None));
                    });
                }
            },
        );
    }

    fn list_item(&self, list: Expr, position: Expr) -> Expr {
        let ty = list.ty.element().unwrap_or(&list.ty).clone().or_none();
        Expr::apply(Op::Item, [list, position], ty)
    }

    fn last_item(&self, list: Expr) -> Expr {
        self.list_item(list.clone(), self.last_position(list))
    }

    fn last_position(&self, list: Expr) -> Expr {
        let ty = Type::whole(-1, self.capacity_of(&list.ty) as i64 - 1);
        Expr::apply(Op::Subtract, [self.count_of(list), Expr::whole(1)], ty)
    }

    fn next_card(&mut self, cards: VarId, order: &Order) {
        let pile = PileRef { var: cards, indices: self.index_params(cards) };
        let at = pile.indices.as_slice();
        if let Some(top) = order.top {
            self.when(self.is_empty(self.cell(top, at)).negated(), |body| {
                let card = body.store("card", unwrap(body.last_item(body.cell(top, at))));
                body.on_list(Op::Without, top, at, card.clone());
                body.emit(StmtKind::Return(Some(card)));
            });
        }
        let mut pool = self.cards_in(&pile);
        if let Some((bottom, below)) = order.bottom.zip(self.listed_cards(&pile, &[order.bottom])) {
            pool = self.store("pool", combine(Op::Subtract, pool, below));
            let listed =
                self.count_of(self.cell(bottom, at)).compare(Comparison::Greater, Expr::whole(0));
            self.when(self.is_empty(pool.clone()).and(listed), |body| {
                body.take_uppermost(bottom, at)
            });
        }
        let card = self.pick("card", pool.ty.element().unwrap_or(&pool.ty).clone(), pool);
        self.emit(StmtKind::Return(Some(card)));
    }

    /// Gives the first card of the bottom list, and leaves the rest on it.
    fn take_uppermost(&mut self, bottom: VarId, at: &[Expr]) {
        let list = self.store("list", self.cell(bottom, at));
        let most = self.capacity_of(&list.ty) as i64;
        let last = self.last_position(list.clone());
        self.clear(bottom, at);
        self.for_each(
            "position",
            Type::whole(1, most),
            Source::Range(Expr::whole(1), last, 1),
            |body, position, _| {
                body.on_list(Op::Push, bottom, at, unwrap(body.list_item(list.clone(), position)));
            },
        );
        self.emit(StmtKind::Return(Some(unwrap(self.list_item(list, Expr::whole(0))))));
    }

    /// `pile.top`, which is `none` if the pile is empty.
    pub(crate) fn top_card(&mut self, pile: PileRef, span: Span) -> Lowered<Expr> {
        let info = self.cx.piles.get(&pile.var).ok_or(Reported)?;
        if info.holds == Some(1) {
            return Ok(first(self.cards_in(&pile)));
        }
        if self.cx.decks.get(&info.deck).is_some_and(|deck| deck.stock == pile.var) {
            self.cx.mix(pile.var, self.cx.program.vars[pile.var].about.span)?;
        }
        self.cx.order(pile.var)?.stacked.get_or_insert(span);
        let (list, pile) = (self.cx.end_list(pile.var, Position::Top)?, self.pinned(pile));
        Ok(self.last_item(self.cell(list, pile.indices)))
    }

    pub(crate) fn shuffle(&mut self, written: &ast::Expr) -> Lowered<()> {
        self.act("shuffle", self.span)?;
        let pile = self.pile(written, None)?;
        self.cx.mix(pile.var, self.span)?;
        self.mark_piles(Marker::Shuffled(pile.var), &[&pile], self.cards_in(&pile));
        self.forget_order(&pile)
    }

    /// Empties a pile's lists.
    pub(super) fn forget_order(&mut self, pile: &PileRef) -> Lowered<()> {
        let forget = self.cx.order(pile.var)?.forget;
        self.run(forget, pile.indices.clone());
        Ok(())
    }
}
