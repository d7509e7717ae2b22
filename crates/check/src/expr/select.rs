//! Picking from a set: `the` and `random`.

use playsheet_ir::{
    Ask, Comparison, Expr, LandmarkKind, Offer, Op, Place, Reduce, Source, StmtKind, Type,
};
use playsheet_source::Span;
use playsheet_syntax::ast::{self, Binder, The, Ties};

use super::Bound;
use super::arithmetic::WHOLE;
use super::join::is_untyped;
use crate::body::{Body, Deferred, Power, first, is_none, present, unwrap};
use crate::checker::{Lowered, unlabelled};

impl Body<'_, '_> {
    /// What `least` or `most` compares.
    pub(crate) fn key(&mut self, key: &ast::Expr) -> Lowered<Expr> {
        self.sealed("a comparison of many", |body| {
            body.expr(key, None).and_then(|it| body.ordered(it, key.span))
        })
    }

    /// The first value with the best key, as an optional, and whether there is sure to be one.
    pub(super) fn best(
        &mut self,
        binder: &Binder,
        key: Option<(&ast::Expr, bool)>,
    ) -> Lowered<(Expr, bool)> {
        self.scoped(|body| {
            let bound = body.bound(binder);
            let reduce = match key {
                Some((key, true)) => Reduce::Most(body.key(key)?),
                Some((key, false)) => Reduce::Least(body.key(key)?),
                None => Reduce::Least(Expr::whole(0)),
            };
            let bound = bound?;
            let (sure, ty) = (bound.is_never_empty(), bound.values.element.clone().or_none());
            Ok((bound.fold(reduce, ty), sure))
        })
    }

    pub(super) fn the(&mut self, the: &The, span: Span) -> Lowered<Expr> {
        let key = the.key.as_ref().map(|(key, most)| (key, *most));
        if let Ties::Unsaid = the.ties {
            self.mark_tie(the, key, span);
        }
        if let Ties::Unsaid | Ties::First = the.ties {
            return self
                .best(&the.binder, key)
                .map(|(best, sure)| if sure { unwrap(best) } else { best });
        }
        let tied = self.tied(&the.binder, key)?;
        let tied = self.store("tied", tied);
        let count = self.count_of(tied.clone());
        let ty = first(tied.clone()).ty;
        let several = self.defer(|body| match &the.ties {
            Ties::Random => {
                body.act("break a tie at random", span)?;
                Ok(present(body.pick(&the.binder.name.text, ty.required().clone(), tied.clone())))
            }
            Ties::ChosenBy(side) => body.break_tie(side, tied.clone(), span),
            Ties::None | Ties::Unsaid | Ties::First => Ok(body.cx.blank(&ty)),
        })?;
        Ok(self.select(
            count.compare(Comparison::Greater, Expr::whole(1)),
            several,
            first(tied).into(),
            ty,
        ))
    }

    /// Passes a landmark when different values share the best key. What is not a set, such as
    /// lengths or dice, has none.
    fn mark_tie(&mut self, the: &The, key: Option<(&ast::Expr, bool)>, span: Span) {
        if self.cx.landmarks.is_none() || matches!(self.power, Power::Fixed(_)) {
            return;
        }
        let (checkpoint, acted) = (self.cx.checkpoint(), self.acted);
        let power = std::mem::replace(&mut self.power, Power::Reads("a tie"));
        let several = self.sealed("a tie", |body| {
            let tied = body.tied(&the.binder, key)?;
            let tied = body.store("tied", tied);
            Ok(body.fold_items(tied.clone(), Type::Flag, |_, each| {
                (Some(present(each).equals(first(tied)).negated()), Reduce::Any)
            }))
        });
        self.cx.retract(checkpoint);
        (self.power, self.acted) = (power, acted);
        if let Ok(several) = several {
            let landmark =
                self.cx.landmark(LandmarkKind::Tie, self.cx.quote(span), [span; 2], None);
            self.pass_if(landmark, several);
        }
    }

    /// The set of values that share the best key.
    fn tied(&mut self, binder: &Binder, key: Option<(&ast::Expr, bool)>) -> Lowered<Expr> {
        self.scoped(|body| {
            let bound = body.bound(binder)?;
            let candidates = body.gathered(bound, binder.source.span)?;
            let candidates = body.as_set(candidates, binder.source.span)?;
            let Some((key, most)) = key else { return Ok(candidates) };
            let candidates = body.store("candidates", candidates);
            body.best_of(candidates, most, &mut |body, each| {
                body.sealed("a comparison of many", |body| {
                    body.name_value(&binder.name, each);
                    body.key(key)
                })
            })
        })
    }

    /// Those of a stored set whose key is the least or the greatest. `key` makes one expression.
    pub(crate) fn best_of(
        &mut self,
        set: Expr,
        most: bool,
        key: &mut dyn FnMut(&mut Self, Expr) -> Lowered<Expr>,
    ) -> Lowered<Expr> {
        let values = self.values_of(set.clone());
        let (local, ty) =
            (self.local("each", values.element.clone()), values.element.clone().or_none());
        let each = key(self, self.get(local))?;
        let reduce = if most { Reduce::Most(each) } else { Reduce::Least(each) };
        let best = self.store("best", Bound { local, values, filter: None }.fold(reduce, ty));
        let equals = self.defer(|body| {
            let wanted = key(body, unwrap(best.clone()))?;
            let wanted = body.store("key", wanted);
            Ok(body.fold_items(set.clone(), set.ty.clone(), |body, each| {
                (key(body, each.clone()).ok().map(|key| key.equals(wanted)), Reduce::Collect(each))
            }))
        })?;
        Ok(self.select(is_none(best), set.clone().into(), equals, set.ty))
    }

    /// Asks a side to pick one of a set. Nothing is settled first, so the set stays as it is.
    fn break_tie(&mut self, side: &ast::Expr, tied: Expr, span: Span) -> Lowered<Expr> {
        self.act("ask anyone", span)?;
        let side = self.side(side)?;
        let element = tied.ty.element().unwrap_or(&tied.ty).clone();
        let noun = self.cx.noun(&element);
        let name =
            ast::Name { text: heck::AsUpperCamelCase(format!("prefer {noun}")).to_string(), span };
        let choice = self.cx.choice(&unlabelled(&name), &[(noun.clone(), element.clone())])?;
        let ty = element.clone().or_none();
        let chosen = self.store_mutable("chosen", ty.clone(), self.cx.blank(&ty));
        let local = self.local(&noun, element);
        let body = self.nested(|body| {
            body.emit(StmtKind::Assign(Place::Local(chosen), present(body.get(local))))
        });
        let args = vec![(local, Source::Items(tied))];
        let offers = vec![Offer {
            choice,
            args,
            guard: None,
            secrecy: playsheet_ir::Secrecy::Open,
            body,
            span,
        }];
        self.emit(StmtKind::Ask(Box::new(Ask { side, offers, otherwise: Vec::new() })));
        Ok(self.get(chosen))
    }

    /// `random S` is one member, or `none` if there are none. `random N of S` is a set.
    pub(super) fn random(
        &mut self,
        count: Option<&ast::Expr>,
        from: &ast::Expr,
        span: Span,
    ) -> Lowered<Expr> {
        self.act("pick at random", span)?;
        let (wanted, set) = self.both(
            |body| {
                count
                    .map_or(Ok(Expr::whole(1)), |count| body.how_many(count, "how many are picked"))
            },
            |body| body.items(from, None).and_then(|items| body.as_set(items, from.span)),
        )?;
        let (ty, element) = (set.ty.clone(), set.ty.element().unwrap_or(&set.ty).clone());
        if count.is_none() {
            if set.as_literal().is_some() && !is_untyped(&set) {
                return Ok(self.pick("picked", element, set));
            }
            let set = self.share("from", set);
            let one: Deferred =
                self.defer(|body| Ok(present(body.pick("picked", element, set.clone()))))?;
            let ty = one.value.ty.clone();
            return Ok(self.select(self.is_empty(set), self.cx.blank(&ty).into(), one, ty));
        }
        let left = self.store_mutable("left", ty.clone(), set);
        let picked = self.store_mutable("picked", ty.clone(), self.cx.blank(&ty));
        let available = self.count_of(self.get(left));
        let rounds = self.compute(Op::Min, wanted, available, &WHOLE, span)?;
        self.pick_several(rounds, left, |body, one| body.insert(Place::Local(picked), one));
        Ok(self.get(picked))
    }
}
