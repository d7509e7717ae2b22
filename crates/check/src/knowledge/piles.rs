//! The piles of a deck by number, and the marks that lowering leaves where cards change pile.
//!
//! A deck's hidden piles are numbered from 1, one number for each cell, and its open piles after them.
//! So code can keep a pile in a variable. 0 stands for none.

use playsheet_ir::{
    Comparison, DomainId, Expr, ExprKind, Id, Op, Overflow, Range, Rounding, StmtKind, Type, VarId,
};
use playsheet_syntax::ast::Position;

use crate::body::{Body, cast};
use crate::checker::{Checker, made_up};
use crate::piles::PileRef;

/// How cards leave a pile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Passage {
    /// The next card is drawn.
    Drawn,
    /// A card that the rules have named is taken.
    Named,
    /// All of them go.
    Whole,
}

/// What a call of an empty function stands for. Its arguments are the indices of the piles, in
/// order, and then the cards. A move is marked before it is made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Marker {
    Move {
        from: VarId,
        to: VarId,
        how: Passage,
        end: Option<Position>,
    },
    /// Several cards have been moved, one at a time.
    Arrived(VarId),
    Shuffled(VarId),
}

impl Body<'_, '_> {
    /// Leaves a mark, if the deck has a hidden pile.
    pub(crate) fn mark_piles(&mut self, marker: Marker, piles: &[&PileRef], cards: Expr) {
        let Some(deck) = self.cx.piles.get(&piles[0].var).map(|pile| pile.deck) else { return };
        if !self.cx.piles_of(deck).into_iter().any(|pile| self.cx.is_secret(pile)) {
            return;
        }
        let known = self.cx.knowledge.markers.iter().find(|(_, it)| **it == marker);
        let function = known.map(|(id, _)| *id).unwrap_or_else(|| {
            self.cx.function(made_up("mark", "", self.span), |body| {
                piles.iter().for_each(|pile| drop(body.index_params(pile.var)));
                body.param("cards", cards.ty.clone());
                None
            })
        });
        self.cx.knowledge.markers.insert(function, marker);
        let indices = piles.iter().flat_map(|pile| pile.indices.iter().cloned());
        self.run(function, indices.chain([cards]).collect::<Vec<_>>());
    }

    /// The indices of the cell of a pile that has some number.
    fn indices_at(&self, var: VarId, first: i64, number: &Expr) -> Vec<Expr> {
        let mut stride = self.cx.program.cell_count(var) as i64;
        let offset = arithmetic(Op::Subtract, number.clone(), first);
        let offset = Expr::apply(Op::Fit(Overflow::Cap), [offset], Type::whole(0, stride - 1));
        let index = |ty: &Type| {
            let bounds = self.cx.program.bounds(ty).unwrap_or(Range::only(0));
            stride /= bounds.count() as i64;
            let row = arithmetic(Op::Divide(Rounding::Down), offset.clone(), stride);
            let place = arithmetic(Op::Remainder, row, bounds.count() as i64);
            cast(arithmetic(Op::Add, place, bounds.min), ty)
        };
        self.cx.program.vars[var].indices.iter().map(index).collect()
    }
}

/// A whole number worked out from another and a constant, which is above 0 unless it is added or
/// taken away. What is divided is not negative.
fn arithmetic(op: Op, number: Expr, by: i64) -> Expr {
    let Range { min, max } = number.ty.range().unwrap_or(Range::only(0));
    let (min, max) = match op {
        Op::Add | Op::Subtract if by == 0 => return number,
        Op::Multiply | Op::Divide(_) if by == 1 => return number,
        Op::Remainder if max < by => return number,
        Op::Add => (min + by, max + by),
        Op::Subtract => (min - by, max - by),
        Op::Multiply => (min * by, max * by),
        Op::Remainder => (0, by - 1),
        _ => (min / by, max / by),
    };
    match min == max {
        true => Expr::whole(min),
        false => Expr::apply(op, [number, Expr::whole(by)], Type::whole(min, max)),
    }
}

impl Checker<'_> {
    /// The piles of a deck that are in use, each with its first number, and the last number of all.
    fn numbered(&self, deck: DomainId) -> (Vec<(VarId, i64)>, i64) {
        let piles = self.program.piles.iter().filter(|pile| pile.deck == deck);
        let mut piles: Vec<_> = piles.map(|pile| (pile.cards, 0)).collect();
        piles.sort_by_key(|(var, _)| self.secret_behind(*var).is_none());
        let mut last = 0;
        for (var, first) in &mut piles {
            *first = last + 1;
            last += self.program.cell_count(*var) as i64;
        }
        (piles, last)
    }

    /// The hidden piles of a deck.
    pub(super) fn hidden_piles(&self, deck: DomainId) -> Vec<VarId> {
        let piles = self.numbered(deck).0.into_iter().map(|(var, _)| var);
        piles.filter(|&var| self.secret_behind(var).is_some()).collect()
    }

    /// The last number of a hidden pile.
    pub(super) fn last_hidden(&self, deck: DomainId) -> i64 {
        self.hidden_piles(deck).iter().map(|&var| self.program.cell_count(var) as i64).sum()
    }

    /// The type of the number of any pile of a deck, or of none.
    pub(super) fn home_type(&self, deck: DomainId) -> Type {
        Type::whole(0, self.numbered(deck).1)
    }

    /// The deck, if a type holds its cards and it has a hidden pile.
    pub(super) fn hidden_deck(&self, ty: &Type) -> Option<DomainId> {
        let &Type::Member(deck) = ty.element().unwrap_or(ty.required()) else { return None };
        let is_hidden = |pile: &VarId| self.secret_behind(*pile).is_some();
        self.piles_by_deck.get(&deck)?.iter().any(is_hidden).then_some(deck)
    }

    pub(super) fn pile_number(&self, var: VarId, at: &[Expr]) -> Expr {
        let (piles, _) = self.numbered(self.piles[&var].deck);
        let mut first = piles.iter().find(|it| it.0 == var).map_or(0, |it| it.1);
        let (mut stride, mut parts) = (self.program.cell_count(var) as i64, Vec::new());
        for (index, ty) in at.iter().zip(&self.program.vars[var].indices) {
            let bounds = self.program.bounds(ty).unwrap_or(Range::only(0));
            stride /= bounds.count() as i64;
            first -= bounds.min * stride;
            let raw = cast(index.clone(), &Type::whole(bounds.min, bounds.max));
            parts.push(arithmetic(Op::Multiply, raw, stride));
        }
        let sum = parts.into_iter().reduce(|a, b| {
            let [x, y] = [&a, &b].map(|it| it.ty.range().unwrap_or(Range::only(0)));
            Expr::apply(Op::Add, [a, b], Type::whole(x.min + y.min, x.max + y.max))
        });
        arithmetic(Op::Add, sum.unwrap_or(Expr::whole(0)), first)
    }

    /// The cards of the pile that has some number. For 0 it gives the whole deck.
    pub(super) fn cards_at(&mut self, deck: DomainId, number: Expr) -> Expr {
        let about = &self.program.domains[deck].about;
        let doc = "The cards of the pile with this number, or the whole deck for 0.";
        let about = made_up(format!("{} in pile", about.name), doc, about.span);
        let function = self.helper(("cards at", deck.index()), about, |body| {
            let number = body.param("pile", body.cx.home_type(deck));
            for (var, first) in body.cx.numbered(deck).0.into_iter().rev() {
                body.when(
                    number.clone().compare(Comparison::AtLeast, Expr::whole(first)),
                    |body| {
                        let cards = body.cell(var, body.indices_at(var, first, &number));
                        body.emit(StmtKind::Return(Some(cards)));
                    },
                );
            }
            body.emit(StmtKind::Return(Some(body.every(&Type::Member(deck)))));
            Some(Type::set_of(deck))
        });
        Expr { kind: ExprKind::Call(function, vec![number]), ty: Type::set_of(deck) }
    }
}
