//! Dealing again what one side cannot see.
//!
//! Hidden cards are pooled by deck and dealt back, so that each pile keeps its size. A hidden value
//! is drawn evenly from its type. Private branches that are over are forgotten and played again,
//! which changes nothing else, since each starts from the same state.

use playsheet_ir::{Expr, LocalId, Op, Place, Range, Source, StmtKind, Summary, Type, VarId};

use super::held::Held;
use crate::body::{Body, combine, present};
use crate::checker::{Checker, made_up};

impl Checker<'_> {
    pub(crate) fn assemble_resampling(&mut self, held: &Held, summary: &Summary) {
        let secrets: Vec<VarId> =
            self.secrets.keys().copied().filter(|var| !summary.is_constant(*var)).collect();
        if secrets.is_empty() && !self.clock.privacy.can_pause() {
            return;
        }
        let about =
            made_up("deal_again", "Deals again what a side cannot see.", self.program.about.span);
        self.program.resample = Some(self.function(about, |body| {
            let viewer = body.param("viewer", Type::Member(body.cx.program.sides));
            body.forget_branches();
            for (&deck, &held) in held {
                let piles =
                    body.cx.piles_of(deck).into_iter().filter(|pile| secrets.contains(pile));
                body.redeal(&piles.collect::<Vec<_>>(), held, &viewer);
            }
            for &var in &secrets {
                if !body.cx.piles.contains_key(&var) {
                    body.for_each_unseen(var, &viewer, &mut |body, at| {
                        let value = body.any_value(&body.cx.declared_type(var).ty);
                        body.set_with_base(var, at, value);
                    });
                }
            }
            None
        }));
    }
}

impl Body<'_, '_> {
    /// Goes through the cells that a side does not see, but for any that the running private
    /// branch has changed.
    fn for_each_unseen(
        &mut self,
        var: VarId,
        viewer: &Expr,
        each: &mut dyn FnMut(&mut Self, &[Expr]),
    ) {
        self.for_each_cell(var, &mut |body, at| {
            let seen = body
                .seers(var, &at)
                .map_or(Expr::flag(true), |seers| seers.contains(viewer.clone()));
            body.when(seen.negated().and(body.is_untouched(var, &at)), |body| each(body, &at));
        });
    }

    fn redeal(&mut self, piles: &[VarId], held: VarId, viewer: &Expr) {
        let held = self.cell(held, []);
        let pool = self.store_mutable("unseen", held.ty.clone(), self.cx.blank(&held.ty));
        let loose = |body: &Self, pile, at: &[Expr]| {
            combine(Op::Subtract, body.cell(pile, at), held.clone())
        };
        for &pile in piles {
            self.for_each_unseen(pile, viewer, &mut |body, at| {
                body.change_set(Place::Local(pool), false, loose(body, pile, at))
            });
        }
        for &pile in piles {
            self.for_each_unseen(pile, viewer, &mut |body, at| {
                let kept = combine(Op::Intersect, body.cell(pile, at), held.clone());
                let dealt = body.store_mutable("dealt", held.ty.clone(), kept);
                body.pick_several(body.count_of(loose(body, pile, at)), pool, |body, card| {
                    body.insert(Place::Local(dealt), card)
                });
                body.set_with_base(pile, at, body.get(dealt));
                body.reorder(pile, at, dealt);
            });
        }
    }

    /// Refills a pile's lists from its new cards.
    fn reorder(&mut self, pile: VarId, at: &[Expr], cards: LocalId) {
        let lists = self
            .cx
            .program
            .piles
            .iter()
            .filter(|it| it.cards == pile)
            .flat_map(|it| [it.top, it.bottom]);
        for list in lists.flatten().collect::<Vec<_>>() {
            let old = self.cell(list, at);
            let new = self.store_mutable("order", old.ty.clone(), self.cx.blank(&old.ty));
            self.pick_several(self.count_of(old), cards, |body, card| {
                body.emit(StmtKind::Assign(
                    Place::Local(new),
                    combine(Op::Push, body.get(new), card),
                ));
            });
            self.set_with_base(list, at, self.get(new));
        }
    }

    fn uniform(&mut self, ty: Type) -> Expr {
        let local = self.local("any", ty);
        self.emit(StmtKind::Uniform(local));
        self.get(local)
    }

    /// Any value of a type. Each case of a record, and `none`, counts as one value.
    fn any_value(&mut self, ty: &Type) -> Expr {
        match ty {
            Type::Flag | Type::Number { .. } | Type::Length(_) | Type::Member(_) => {
                self.uniform(ty.clone())
            }
            Type::Point => {
                let (width, depth) =
                    self.cx.program.field.unwrap_or((Range::LENGTH.max, Range::LENGTH.max));
                let halves =
                    [width, depth].map(|edge| self.uniform(Type::Length(Range::new(0, edge))));
                Expr::apply(Op::Point, halves, Type::Point)
            }
            Type::Optional(inner) => {
                let values = self.cx.program.bounds(inner).map_or(1, |it| it.count().min(1 << 31));
                let absent = self.uniform(Type::whole(0, values as i64)).equals(Expr::whole(0));
                absent.choose(self.cx.blank(ty), present(self.any_value(inner)), ty.clone())
            }
            Type::Set(element) => {
                let set = self.store_mutable("some", ty.clone(), self.cx.blank(ty));
                let all = Source::Items(self.every(element));
                self.for_each("each", (**element).clone(), all, |body, one, _| {
                    let included = body.uniform(Type::Flag);
                    body.when(included, |body| body.insert(Place::Local(set), one));
                });
                self.get(set)
            }
            Type::Record(record) => {
                let cases = self.cx.program.records[*record].cases.clone();
                let which = self.uniform(Type::whole(0, cases.len() as i64 - 1));
                let value = self.store_mutable("value", ty.clone(), self.cx.blank(ty));
                for (case, number) in cases.iter().zip(0..) {
                    self.when(which.clone().equals(Expr::whole(number.into())), |body| {
                        let fields: Vec<Expr> =
                            case.fields.iter().map(|field| body.any_value(&field.ty)).collect();
                        body.emit(StmtKind::Assign(
                            Place::Local(value),
                            Expr::apply(Op::Build(number), fields, ty.clone()),
                        ));
                    });
                }
                self.get(value)
            }
            // No state can be declared as a list.
            Type::List(..) => self.cx.blank(ty),
        }
    }
}
