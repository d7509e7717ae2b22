//! Whether a loaded state's piles make sense: every card is in exactly one.

use playsheet_ir::{Comparison, Expr, Op, Place, StmtKind, Summary, Type};

use super::PileRef;
use crate::body::{Body, combine};
use crate::checker::{Checker, made_up};

impl Checker<'_> {
    pub(crate) fn assemble_validation(&mut self, summary: &Summary) {
        let mut decks: Vec<_> = self
            .piles
            .iter()
            .filter(|(var, _)| !summary.is_constant(**var))
            .map(|(_, it)| it.deck)
            .collect();
        decks.sort_unstable();
        decks.dedup();
        if decks.is_empty() {
            return;
        }
        let about = made_up(
            "cards_are_conserved",
            "Whether each card is in exactly one pile, which has room for it.",
            self.program.about.span,
        );
        self.program.validate = Some(self.function(about, |body| {
            for deck in decks {
                let all = body.every(&Type::Member(deck));
                let missing = body.store_mutable("missing", all.ty.clone(), all);
                for var in body.cx.piles_of(deck) {
                    body.for_each_cell(var, &mut |body, indices| {
                        let pile = PileRef { var, indices };
                        body.reject_unless(body.within(body.cards_in(&pile), body.get(missing)));
                        body.change_set(Place::Local(missing), true, body.cards_in(&pile));
                        body.validate_pile(&pile);
                    });
                }
                body.reject_unless(body.is_empty(body.get(missing)));
            }
            body.emit(StmtKind::Return(Some(Expr::flag(true))));
            Some(Type::Flag)
        }));
    }
}

impl Body<'_, '_> {
    fn within(&self, part: Expr, whole: Expr) -> Expr {
        self.is_empty(combine(Op::Subtract, part, whole))
    }

    fn reject_unless(&mut self, condition: Expr) {
        self.when(condition.negated(), |body| body.emit(StmtKind::Return(Some(Expr::flag(false)))));
    }

    fn validate_pile(&mut self, pile: &PileRef) {
        let Some(info) = self.cx.piles.get(&pile.var).cloned() else { return };
        let size = self.count_of(self.cards_in(pile));
        if let Some(holds) = info.holds {
            self.reject_unless(size.compare(Comparison::AtMost, Expr::whole(holds)));
        }
        let lists = [info.order.top, info.order.bottom];
        let Some(listed) = self.listed_cards(pile, &lists) else { return };
        let listed = self.store("listed", listed);
        self.reject_unless(self.within(listed.clone(), self.cards_in(pile)));
        // A set drops a card that is listed more often than it has copies.
        let lengths: Vec<Expr> = lists
            .into_iter()
            .flatten()
            .map(|list| self.count_of(self.cell(list, pile.indices.clone())))
            .collect();
        let most = Type::whole(0, 2 * self.capacity_of(&listed.ty) as i64);
        let length = lengths.into_iter().reduce(|a, b| Expr::apply(Op::Add, [a, b], most.clone()));
        length
            .into_iter()
            .for_each(|length| self.reject_unless(length.equals(self.count_of(listed.clone()))));
    }
}
